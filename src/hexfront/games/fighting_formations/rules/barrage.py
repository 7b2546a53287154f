"""Barrages: what a spotter sees, where the round lands, and the number to hit each piece (26)."""

from hexfront.games.fighting_formations.components.cards import Ability
from hexfront.games.fighting_formations.components.sight import in_front
from hexfront.games.fighting_formations.rules import targets
from hexfront.games.fighting_formations.rules.cover import cover
from hexfront.games.fighting_formations.state import Sighting, Unit, Work
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex, distance, step
from hexfront.hexmap.hex_sets import HexSet
from hexfront.view.text import token


def drift(world: FormationsWorld, roll: int) -> tuple[int, ...]:
    grid = world.components.accuracy
    return grid[max(1, min(roll, len(grid))) - 1]


def landing(world: FormationsWorld, aim: Hex, roll: int) -> Hex | None:
    at: Hex | None = aim
    for way in drift(world, roll):
        at = step(at, way) if at is not None else None
    return at if at in world.board.terrain else None


def nearest_occupied(world: FormationsWorld, at: Hex) -> tuple[Hex, ...]:
    occupied = sorted({*world.stacks, *(each.hex for each in world.state.sightings.values())})
    nearest = min((distance(at, each) for each in occupied), default=0)
    return tuple(each for each in occupied if distance(at, each) == nearest)


Target = Unit | Sighting | Work


def target_number(world: FormationsWorld, weapon_name: str, piece: Target) -> int | None:
    weapon = world.components.weapons[weapon_name]
    if isinstance(piece, Work):
        return weapon.numbers.get(piece.kind)
    number = weapon.numbers.get(world.types[piece.type].barrage if isinstance(piece, Unit) else "soft")
    if number is None:
        return None
    return (
        number + cover(world, piece, barrage=True)[0] + weapon.terrain.get(world.board.terrain[piece.hex], 0)
    )


def pieces_at(world: FormationsWorld, at: Hex) -> list[Target]:
    return [*world.works_at(at), *world.stack(at), *world.sightings_at(at)]


def describe_target(world: FormationsWorld, piece: Target) -> str:
    return (
        f"{piece.kind} at {token(piece.hex)}" if isinstance(piece, Work) else targets.describe(world, piece)
    )


def spotted(world: FormationsWorld, side: str, ability: Ability, spotter: str = "") -> HexSet:
    """What the side's Command sees, and its infantry if the card says so; or else the one unit (26.1)."""
    sight, grid, seen = world.board.sight, world.board.grid, 0
    units = world.among([spotter])
    if not spotter:
        for command in world.state.commands.values():
            seen |= sight.seen_from(command.hex) if command.side == side else 0
        if ability.infantry_spots:
            units = [
                u for u in world.units_of(side) if u.hit is None and world.types[u.type].kind == "infantry"
            ]
    for unit in units:
        view = sight.seen_from(unit.hex)
        if work := world.casemate(unit):
            view = grid.set_of(at for at in grid.members(view) if in_front(unit.hex, work.facing or 0, at))
        seen |= view
    return seen
