"""Warnings for likely mistakes in a pack."""

from collections.abc import Iterator

from hexfront.games.finnish_front.constants import SIDE_NAME, SIDES
from hexfront.games.finnish_front.rules.victory import conditions
from hexfront.games.finnish_front.world import FinnishFrontWorld


def pack_warnings(world: FinnishFrontWorld) -> Iterator[str]:
    title = world.scenario.row.text("title")
    for side in SIDES:
        aims = [each for each in conditions(world, side) if each.text]
        if not aims:
            yield (
                f"In {title}, the {SIDE_NAME[side]} player has no "
                "condition in objectives.csv, and cannot win."
            )
        for each in aims:
            if not each.need or 0 < each.hexes.bit_count() < each.need:
                yield f"In {title}, the map has too few places for the condition “{each.text}”."
        if not world.board.areas[f"{side} supply"]:
            yield f"areas.csv gives no {side} supply, so no unit of that side can be in supply."
