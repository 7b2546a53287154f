"""A unit's turn as the bot intends it."""

from functools import cached_property, reduce
from operator import or_

from msgspec import Struct

from hexfront.games.freezing_inferno.bots.appraisal import circle
from hexfront.games.freezing_inferno.bots.enemy import Enemy
from hexfront.games.freezing_inferno.components.board import City
from hexfront.games.freezing_inferno.constants import FIGHTING, FINNISH
from hexfront.games.freezing_inferno.rules.activation import selectable
from hexfront.games.freezing_inferno.rules.control import cities_held
from hexfront.games.freezing_inferno.rules.movement import open_reach
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex, label
from hexfront.hexmap.hex_sets import HexSet

# Hexes from an enemy at which a city needs a garrison.
_DANGER_TO_CITY = 5
_DANGER_TO_KEY_CITY = 9
_MAJOR_CITY = 5  # capacity: the USSR spares no garrison for a lesser city of its own


class Task(Struct, frozen=True):
    unit: Unit
    actions: tuple[str, ...]  # after selecting it
    reason: str


def go(unit: Unit, to: Hex) -> tuple[str, ...]:
    return () if to == unit.hex else (f"move {label(to)}",)


def march_task(unit: Unit, to: Hex, reason: str) -> Task:
    """A unit that stays where it is gives no reason."""
    return Task(unit, go(unit, to), "" if to == unit.hex else reason)


class Survey:
    """The position as the side to move sees it, worked out once for each choice of a unit."""

    def __init__(self, world: InfernoWorld, side: str, enemy: Enemy, *, keys_only: bool = False) -> None:
        self.world = world
        self.side = side
        self.enemy = enemy
        self.ready = selectable(world, side)
        self.endangered = [
            city
            for city in cities_held(world, side)
            if (city.key or not keys_only) and self._needs_garrison(city)
        ]
        self.posts = {city.hex for city in self.endangered}
        self.fighters = [unit for unit in self.ready if unit.kind in FIGHTING]
        self.free = [unit for unit in self.fighters if unit.hex not in self.posts]  # not a garrison

    def open_reach(self, unit: Unit) -> HexSet:
        if (hexes := self.enemy.open_reach.get(unit)) is None:
            hexes = self.enemy.open_reach[unit] = open_reach(self.world, unit)
        return hexes

    @cached_property
    def within_reach(self) -> HexSet:
        """No fighting unit can get beyond these hexes."""
        return reduce(or_, map(self.open_reach, self.fighters), 0)

    def _needs_garrison(self, city: City) -> bool:
        if self.side == FINNISH and city.key:
            return True
        if self.side != FINNISH and not city.key and (city.home != self.side or city.capacity < _MAJOR_CITY):
            return False
        radius = _DANGER_TO_KEY_CITY if city.key else _DANGER_TO_CITY
        return bool(self.enemy.foe_hexes & circle(self.world.grid, city.hex, radius))
