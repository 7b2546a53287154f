"""A unit's turn as the bot intends it."""

from msgspec import Struct

from hexfront.games.freezing_inferno.bots.appraisal import foes, nearest
from hexfront.games.freezing_inferno.components.board import City
from hexfront.games.freezing_inferno.constants import ENEMY, FIGHTING, FINNISH
from hexfront.games.freezing_inferno.rules.activation import selectable
from hexfront.games.freezing_inferno.rules.control import cities_held
from hexfront.games.freezing_inferno.rules.values import fire_range
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex, label
from hexfront.hexmap.hex_sets import HexSet

# Hexes from an enemy at which a city needs a garrison.
_DANGER_TO_CITY = 5
_DANGER_TO_KEY_CITY = 9
_MAJOR_CITY = 5  # capacity: the USSR spares no garrison for a lesser city of its own


class UnitPlan(Struct, frozen=True):
    unit: Unit
    actions: tuple[str, ...]  # after selecting it
    reason: str


def go(unit: Unit, to: Hex) -> tuple[str, ...]:
    return () if to == unit.hex else (f"move {label(to)}",)


def march_plan(unit: Unit, to: Hex, reason: str) -> UnitPlan:
    """A unit that stays where it is gives no reason."""
    return UnitPlan(unit, go(unit, to), "" if to == unit.hex else reason)


class Survey:
    """The position as the side to move sees it, worked out once for each choice of a unit."""

    def __init__(self, world: InfernoWorld, side: str, *, keys_only: bool = False) -> None:
        self.world = world
        self.side = side
        self.foes = foes(world, side)
        self.ready = selectable(world, side)
        self.endangered = [
            city
            for city in cities_held(world, side)
            if (city.key or not keys_only) and self._needs_garrison(city)
        ]
        posts = {city.hex for city in self.endangered}
        self.fighters = [unit for unit in self.ready if unit.kind in FIGHTING]
        self.free = [unit for unit in self.fighters if unit.hex not in posts]  # not a garrison

    def shelled(self) -> HexSet:
        """The hexes within range of enemy artillery."""
        hexes = 0
        for guns in self.world.units_of(ENEMY[self.side], "artillery"):
            hexes |= self.world.grid.disc(guns.hex, fire_range(self.world, guns))
        return hexes

    def bombed(self) -> HexSet:
        """About where enemy aircraft can strike."""
        hexes = 0
        for plane in self.world.air.values():
            if plane.side != self.side:
                hexes |= self.world.grid.disc(plane.hex, self.world.components.stats[plane.kind].move // 2)
        return hexes

    def _needs_garrison(self, city: City) -> bool:
        if self.side == FINNISH and city.key:
            return True
        if self.side != FINNISH and not city.key and (city.home != self.side or city.capacity < _MAJOR_CITY):
            return False
        return nearest(city.hex, self.foes) <= (_DANGER_TO_KEY_CITY if city.key else _DANGER_TO_CITY)
