"""What a pack allows, but can hardly mean."""

from collections.abc import Iterator

from hexfront.games.freezing_inferno.constants import SIDES, SOVIET, nation
from hexfront.games.freezing_inferno.world import War


def doubts(war: War) -> Iterator[str]:
    board, grid, aims = war.board, war.grid, war.aims
    cities, title = board.cities.values(), war.plan.row.text("title")
    start = war.troops[SOVIET] if war.plan.placed else board.home[SOVIET]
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
    for side in SIDES if war.plan.placed else ():
        if not war.units_of(side, "hq"):
            yield f"{nation(side)} has no HQ in {title}, so none of its units can be in supply."
