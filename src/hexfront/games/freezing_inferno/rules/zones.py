"""Zones of control (4.6)."""

from hexfront.games.freezing_inferno.constants import ENEMY
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.hex_sets import HexSet


def zone_against(world: InfernoWorld, side: str, leaving: HexSet = 0) -> HexSet:
    """Where the enemy's zone binds this side: empty hexes next to at least as many of its units as ours.

    A unit that is `leaving` its hex has no say in the count.
    """
    enemy = ENEMY[side]
    zone = world.grid.outnumbered(world.guards[side] & ~leaving, world.guards[enemy])
    return zone & ~(world.troops[side] & ~leaving | world.troops[enemy])


def zone_for_mover(world: InfernoWorld, unit: Unit, *, whole: bool = True) -> HexSet:
    """The hexes that stop this unit or, if not `whole`, a part of it that leaves the rest behind."""
    if unit.kind == "infantry" and world.has_advance(unit.side, "motti"):  # 11.4
        return 0
    return zone_against(world, unit.side, world.grid.bit[unit.hex] if whole else 0)
