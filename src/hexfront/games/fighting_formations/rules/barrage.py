"""Where a spotting round lands, and where aircraft go from there (26.2, 26.24)."""

from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex, distance, step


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
