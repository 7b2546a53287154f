"""Looking into enemy stacks, by recon (23.5) or by an event (15.2)."""

from hexfront.games.finnish_front.constants import ENEMY
from hexfront.games.finnish_front.state import Unit
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, distance
from hexfront.view.text import token
from hexfront.view.words import listed

_RECON_RANGE = 2


def examine(world: FinnishFrontWorld, side: str, at: Hex, section: str) -> None:
    """The stack stays face up until the phase ends."""
    units = [world.update(unit, seen=True) for unit in world.stack(at)]
    world.revealed = True
    world.say(f"Seen at {token(at)}: {listed(map(world.counter, units))}.", section, side, path=[at])


def in_view(world: FinnishFrontWorld, unit: Unit) -> list[Hex]:
    """The enemy stacks that are near enough for this unit to scout."""
    enemies = world.grid.members(world.occupied[ENEMY[world.counter(unit).side]])
    return [at for at in enemies if distance(at, unit.hex) <= _RECON_RANGE]
