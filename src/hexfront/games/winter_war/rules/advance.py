"""Advance after combat (14.4), and the skiers' withdrawal before it (19.1)."""

from collections.abc import Sequence
from operator import attrgetter

from hexfront.errors import Refusal
from hexfront.games.winter_war.constants import ENEMY, FINNISH, SOVIET
from hexfront.games.winter_war.rules.movement import screens
from hexfront.games.winter_war.rules.retreat import open_steps, refuse_ground
from hexfront.games.winter_war.rules.routes import Path, distinct
from hexfront.games.winter_war.rules.stacking import fit, refuse_room
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex, distance
from hexfront.view.text import token


def may_advance(world: WinterWarWorld, side: str, targets: Sequence[Hex]) -> list[Unit]:
    """In the withdrawal phase it is the Soviet pursuit, open to any neighbour that has not made one."""
    pursuit, beside = world.state.phase == "withdrawal", world.grid.around(world.grid.set_of(targets))
    units = [
        unit
        for hex_ in world.grid.members(beside & world.occupied[side])
        for unit in world.stacks[hex_]
        if (not unit.fought if pursuit else unit.engaged)
        and not (world.counter(unit).static or hex_ in world.state.laagers)
    ]
    return sorted(units, key=attrgetter("id"))


def advance_paths(world: WinterWarWorld, unit: Unit, targets: Sequence[Hex], hexes: int) -> list[Path]:
    steps = open_steps(world, unit, unit.hex)
    vacated = [to for to in targets if to in steps]
    paths: list[Path] = [(unit.hex, to) for to in vacated]
    for first in vacated if hexes > 1 else ():
        paths += [(unit.hex, first, to) for to in open_steps(world, unit, first)]
    return [path for path in distinct(world, unit, paths) if fit(world, path[-1], [unit])]


def refuse_advance(
    world: WinterWarWorld, unit: Unit, to: Hex, targets: Sequence[Hex], hexes: int
) -> Refusal | None:
    if to not in world.board.terrain:
        return None
    origin = unit.hex if to in targets else min(targets, key=lambda hex_: distance(hex_, to))
    if to not in targets and (hexes == 1 or distance(origin, to) > 1):
        further = ", and one further" if hexes > 1 else ""
        return Refusal("14.4", f"An advance goes into the hex that the enemy left{further}")
    if world.occupied[ENEMY[unit.side]] & world.grid.bit[to]:
        return Refusal("14.4", f"The enemy holds {token(to)}")
    return refuse_ground(world, unit, origin, to) or refuse_room(world, to, world.counter(unit))


def arctic_front(world: WinterWarWorld) -> list[Unit]:
    """The Finnish units that stand where a withdrawal is possible, whatever they are."""
    front = world.occupied[FINNISH] & world.board.arctic & world.grid.around(world.occupied[SOVIET])
    return (
        []
        if world.state.low_morale
        else [unit for hex_ in world.grid.members(front) for unit in world.stack(hex_)]
    )


def refuse_withdrawal(world: WinterWarWorld, unit: Unit) -> Refusal | None:
    bit, section = world.grid.bit[unit.hex], "19.1/ski"
    if world.state.low_morale:
        return Refusal("23.0", "With morale low, no unit withdraws")
    if not bit & world.board.arctic or not bit & world.grid.around(world.occupied[SOVIET]):
        return Refusal(section, "Only units north of the A Line and next to the enemy withdraw")
    if any(each.suppressed or world.counter(each).arm != "ski" for each in world.stack(unit.hex)):
        return Refusal(
            section, "Units withdraw only from a hex that holds nothing but unsuppressed ski units"
        )
    if unit.hex in world.state.laagers:
        return Refusal("24.1", "Units in a laager do not withdraw")
    if any(distance(screen.hex, unit.hex) == 1 for screen in screens(world)):
        return Refusal("24.5", "Soviet skiers or cavalry are too close")
    return Refusal(section, "A unit withdraws once in a phase") if unit.fought else None
