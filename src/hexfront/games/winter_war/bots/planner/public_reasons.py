"""Reasons for the log under fog of war (24.2).

They read only the action itself, where units stand, and who holds each place. They never read a counter or
the plan, which would show what a face-down unit is.
"""

from collections.abc import Sequence

from hexfront.games.winter_war.constants import ENEMY, FINNISH, SOVIET
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex, distance
from hexfront.view.text import token
from hexfront.view.words import listed

_NEAR = 3  # hexes


def name_of(world: WinterWarWorld, at: Hex) -> str:
    place = world.board.places.get(at)
    if place is None:
        return token(at)
    return f"the {place.name} at {token(at)}" if place.kind == "fortification" else place.name


def for_move(world: WinterWarWorld, side: str, origin: Hex, to: Hex) -> str:
    """A unit that is being placed has no origin."""
    grid, enemies, theirs = world.grid, world.occupied[ENEMY[side]], world.held[ENEMY[side]]
    if theirs & grid.bit[to]:
        return f"Takes {name_of(world, to)}."
    if world.held[side] & grid.bit[to]:
        return f"Holds {name_of(world, to)}" + (
            ": the enemy is near." if enemies & grid.disc(to, _NEAR) else "."
        )
    if beside := grid.members(enemies & grid.disc(to, 1)):
        return f"Faces the enemy at {listed(name_of(world, at) for at in beside)}."
    if origin and enemies & grid.disc(origin, 1):
        return "Breaks contact with the enemy."
    places = sorted(grid.members(theirs | world.held[side]), key=lambda at: distance(at, to))
    for at in places:
        if origin and distance(at, to) < distance(at, origin):
            return f"Moves {'towards' if theirs & grid.bit[at] else 'closer to'} {name_of(world, at)}."
        if distance(at, to) <= 2 and not theirs & grid.bit[at]:
            return f"Covers a way to {name_of(world, at)}."
    return "Takes up a new post."


def for_attack(world: WinterWarWorld, side: str, targets: Sequence[Hex]) -> str:
    where = listed(name_of(world, at) for at in targets)
    if any(at in world.board.places and world.board.places[at].side == side for at in targets):
        return f"Attacks {where}, to drive the enemy out."
    if side == SOVIET and any(world.board.country[at] == FINNISH for at in targets):
        return f"Attacks {where}, where the enemy bars its way."
    return f"Attacks the enemy at {where}."


def for_strike(world: WinterWarWorld, side: str, at: Hex) -> str:
    front = world.occupied[side] & world.grid.disc(at, 1)
    return f"Strikes {name_of(world, at)}, {'in front of its own troops' if front else 'behind the front'}."
