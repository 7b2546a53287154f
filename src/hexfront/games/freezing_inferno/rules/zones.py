"""Zones of control (4.6)."""

from hexfront.games.freezing_inferno.constants import ENEMY
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import War
from hexfront.hexmap.hex_sets import HexSet


def zone_against(war: War, side: str, leaving: HexSet = 0) -> HexSet:
    """Where the enemy's zone binds this side: empty hexes next to at least as many of its units as ours.

    A unit that is `leaving` its hex has no say in the count.
    """
    enemy = ENEMY[side]
    zone = war.grid.outnumbered(war.guards[side] & ~leaving, war.guards[enemy])
    return zone & ~(war.troops[side] & ~leaving | war.troops[enemy])


def zone_for_mover(war: War, unit: Unit, *, whole: bool = True) -> HexSet:
    """The hexes that stop this unit or, if not `whole`, a part of it that leaves the rest behind."""
    if unit.kind == "infantry" and war.has_advance(unit.side, "motti"):  # 11.4
        return 0
    return zone_against(war, unit.side, war.grid.bit[unit.hex] if whole else 0)
