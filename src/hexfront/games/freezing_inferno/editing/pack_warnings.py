"""Warnings for likely mistakes in a pack."""

from collections.abc import Iterator

from hexfront.games.freezing_inferno.constants import SIDES, SOVIET, nation
from hexfront.games.freezing_inferno.world import InfernoWorld


def pack_warnings(world: InfernoWorld) -> Iterator[str]:
    board, grid, aims = world.board, world.grid, world.aims
    cities, title = board.cities.values(), world.scenario.row.text("title")
    start = world.troops[SOVIET] if world.scenario.placed else board.home[SOVIET]
    within_reach = grid.flood(start, board.passable(lakes=True, ice=True))
    keys = sum(city.key and bool(within_reach & grid.bit[city.hex]) for city in cities)
    if keys < aims.key_cities:
        yield (
            f"In {title}, the USSR cannot win: "
            f"it can reach {keys} of the Key Cities, and needs {aims.key_cities}."
        )
    if (own := sum(city.home == SOVIET for city in cities)) < aims.home_cities:
        yield (
            f"In {title}, the USSR cannot win: it must keep {aims.home_cities} of its cities, and has {own}."
        )
    for side in SIDES if world.scenario.placed else ():
        if not world.units_of(side, "hq"):
            yield f"{nation(side)} has no HQ in {title}, so none of its units can be in supply."
