"""Offers that several steps make."""

from hexfront.games.winter_war.rules import pool
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.view.scene import Offer


def breakdown_offer(world: WinterWarWorld, way: pool.Breakdown, action: str) -> Offer:
    return Offer(
        action,
        pool.brief(world, way.parts),
        group="Break down into",
        detail=pool.describe(world, way.parts),
        confirm=pool.loss_warning(world, way),
        section="11.0",
    )
