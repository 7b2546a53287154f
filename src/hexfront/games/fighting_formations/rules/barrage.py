"""Where a spotting round lands, and where aircraft go from there (26.2, 26.24)."""

from hexfront.games.fighting_formations.world import Field
from hexfront.hexmap.coordinates import Hex, distance, step


def drift(field: Field, roll: int) -> tuple[int, ...]:
    grid = field.kit.accuracy
    return grid[max(1, min(roll, len(grid))) - 1]


def landing(field: Field, aim: Hex, roll: int) -> Hex | None:
    at: Hex | None = aim
    for way in drift(field, roll):
        at = step(at, way) if at is not None else None
    return at if at in field.board.terrain else None


def nearest_occupied(field: Field, at: Hex) -> tuple[Hex, ...]:
    occupied = sorted({*field.stacks, *(each.hex for each in field.state.sightings.values())})
    nearest = min((distance(at, each) for each in occupied), default=0)
    return tuple(each for each in occupied if distance(at, each) == nearest)
