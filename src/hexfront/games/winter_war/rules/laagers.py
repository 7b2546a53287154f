"""Laagers (24.1)."""

from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex


def _own_hexes(world: WinterWarWorld, side: str) -> list[Hex]:
    return (
        world.grid.members(world.occupied[side] & ~world.board.home["neutral"])
        if world.plays("laagers")
        else []
    )


def laagers_of(world: WinterWarWorld, side: str) -> list[Hex]:
    return [hex_ for hex_ in _own_hexes(world, side) if hex_ in world.state.laagers]


def laager_sites(world: WinterWarWorld, side: str) -> list[Hex]:
    return [
        hex_
        for hex_ in _own_hexes(world, side)
        if hex_ not in world.state.laagers and not all(unit.suppressed for unit in world.stack(hex_))
    ]
