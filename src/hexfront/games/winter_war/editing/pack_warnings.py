"""Warnings for likely mistakes in a pack."""

from collections.abc import Iterator

from hexfront.games.winter_war.constants import FINNISH, NATION, SIDES, SOVIET
from hexfront.games.winter_war.rules.reinforcements import arrival_cities
from hexfront.games.winter_war.rules.victory import level_for
from hexfront.games.winter_war.world import WinterWarWorld


def pack_warnings(world: WinterWarWorld) -> Iterator[str]:
    board, title = world.board, world.scenario.row.text("title")
    worth = {
        side: sum(points for at, points in world.components.worth.items() if board.places[at].side == side)
        for side in SIDES
    }
    for side, best in ((SOVIET, worth[FINNISH]), (FINNISH, -worth[SOVIET])):
        if level_for(world, best).winner != side:
            yield (
                f"In {title}, {NATION[side]} cannot win on points: "
                f"its best score is {best}. See victory_levels.csv."
            )
    if any(arrival.due > 1 for arrival in world.state.track.get(SOVIET, ())) and not arrival_cities(world):
        yield (
            f"In {title}, Soviet reinforcements have nowhere to arrive. They need a city called Leningrad, "
            "or one with a railway to the south edge (8.2)."
        )
    if not board.supply_cities:
        yield "No Soviet city has a supply capacity, so no Soviet unit can be in supply."
