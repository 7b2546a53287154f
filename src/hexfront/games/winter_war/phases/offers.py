"""Offers that several steps make."""

from collections.abc import Callable, Iterator
from typing import Literal

from hexfront.games.winter_war.rules import pool
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex, label
from hexfront.view.scene import Offer


def stack_offers(units: list[Unit], opening: str) -> Iterator[Offer]:
    """For each stack of these units, an offer that takes the first with `opening` and adds the rest."""
    stacks: dict[Hex, list[str]] = {}
    for unit in units:
        if not unit.afloat:
            stacks.setdefault(unit.hex, []).append(unit.id)
    for hex_, ids in stacks.items():
        if len(ids) > 1:
            action = f"{opening} {'; add '.join(ids)}"
            yield Offer(action, "Whole stack", "select", hex=label(hex_), involves=tuple(ids))


def breakdown_offer(world: WinterWarWorld, way: pool.Breakdown, action: str) -> Offer:
    return Offer(
        action,
        pool.brief(world, way.parts),
        group="Break down into",
        detail=pool.describe(world, way.parts),
        confirm=pool.loss_warning(world, way),
        section="11.0",
    )


def unit_offer(text: str, *, only_selects: bool = False) -> Callable[[WinterWarWorld, str, str], Offer]:
    """For a verb whose value is a unit's id. The unit's name takes the place of "{}"."""
    return lambda world, id_, action: Offer(
        action, text.format(world.name(world.state.units[id_])), "select", id_, only_selects=only_selects
    )


def hex_offer(
    text: str, kind: Literal["move", "place"] = "place"
) -> Callable[[WinterWarWorld, Hex, str], Offer]:
    """For a verb whose value is a hex. The hex's name takes the place of "{}"."""
    return lambda world, hex_, action: Offer(
        action, text.format(world.board.place_name(hex_)), kind, hex=label(hex_)
    )
