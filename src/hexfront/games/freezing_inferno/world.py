"""The state together with its components, and the indexes that make rule questions cheap."""

from typing import Any, Self

from msgspec.structs import replace

from hexfront.engine.dice import Dice
from hexfront.engine.steps import Step
from hexfront.engine.world import World, with_key_in_order
from hexfront.games.freezing_inferno.components import Components
from hexfront.games.freezing_inferno.components.cards import NO_CARD, Card
from hexfront.games.freezing_inferno.constants import AIRCRAFT, ENEMY, FINNISH, SIDES, Kind, Recruit
from hexfront.games.freezing_inferno.state import InfernoState, Unit
from hexfront.hexmap.coordinates import Hex, label

_ID_LETTER = {"aa": "g"}  # for gun, since artillery has the a


class InfernoWorld(World[InfernoState]):
    def __init__(
        self,
        components: Components,
        scenario: str,
        options: dict[str, str],
        state: InfernoState,
        steps: list[Step[Any]],
        dice: Dice,
    ) -> None:
        super().__init__(state, steps, dice)
        self.components = components
        self.board = components.board
        self.grid = components.board.grid
        self.options = options
        self.scenario, self.aims = components.plans[scenario], components.aims[scenario]
        self.last_round = self.scenario.last_turn
        self.ground: dict[Hex, Unit] = {}
        self.air: dict[Hex, Unit] = {}
        self.troops = dict.fromkeys(SIDES, 0)  # the hexes of each side's ground units
        self.guards = dict.fromkeys(SIDES, 0)  # of those that have a zone of control
        self.planes = dict.fromkeys(SIDES, 0)
        self.cities = self._cities_held()
        state.units = dict(sorted(state.units.items()))
        for unit in state.units.values():
            self._index(unit)

    def copy(self) -> Self:
        twin = super().copy()
        twin.ground, twin.air = self.ground.copy(), self.air.copy()
        twin.troops, twin.guards, twin.planes = self.troops.copy(), self.guards.copy(), self.planes.copy()
        return twin

    def standing_order(self, side: str, order: str) -> tuple[str, ...]:
        """For a prompt: the standing order that can answer it, which none does in the side's own turn."""
        return () if side == self.state.side else (order,)

    def plays(self, module: str) -> bool:
        return self.options[module] == "on"

    @property
    def card(self) -> Card:
        state = self.state
        return NO_CARD if state.card is None else self.components.calendar[state.round - 1][state.card]

    @property
    def turn(self) -> int:
        """The number of this player turn in the whole game."""
        return 2 * self.state.round + (self.state.side == FINNISH)

    @property
    def setting_up_in_secret(self) -> bool:
        return self.options["setup"] == "secret" and len(self.state.ready) < len(SIDES)

    def enemy_has_turn_left(self, side: str) -> bool:
        """After this side's turn of this round."""
        return side != FINNISH or self.state.round < self.last_round

    def has_advance(self, side: str, column: str) -> bool:
        return f"{side} {column}" in self.state.advances

    def markers(self, side: str, kind: str) -> int:
        return self.state.markers.get(f"{side} {kind}", 0)

    def add_markers(self, side: str, kind: str, count: int) -> None:
        self.state.markers[f"{side} {kind}"] = self.markers(side, kind) + count

    def units_of(self, side: str, kind: Kind | None = None) -> list[Unit]:
        units = self.state.units.values()
        if kind is None:
            return [unit for unit in units if unit.side == side]
        return [unit for unit in units if unit.kind == kind and unit.side == side]

    def defender_at(self, hex_: Hex) -> Unit | None:
        """A ground unit shields the aircraft in its hex (4.9)."""
        return self.ground.get(hex_) or self.air.get(hex_)

    def holder(self, hex_: Hex) -> str | None:
        """Who controls this city, or the airport that this hex is part of (4.8, 4.9)."""
        if city := self.board.cities.get(hex_):
            return self.state.control.get(label(hex_), city.home)
        if airport := self.board.airport_at.get(hex_):
            return self.state.control.get(label(airport.tower), airport.home)
        return None

    def hand_over(self, hex_: Hex) -> None:
        """Pass a city or a tower to the side that does not hold it."""
        if self.state.control.pop(label(hex_), None) is None:
            self.state.control[label(hex_)] = ENEMY[self.holder(hex_) or ""]
        self.cities = self._cities_held()
        self.memo = {}

    def enlist(self, side: str, recruit: Recruit, hex_: Hex, **status: Any) -> Unit:
        """Put a new unit on the map, under the first free id of its side and kind."""
        units = self.state.units
        prefix = side[0] + _ID_LETTER.get(recruit.kind, recruit.kind[0])
        number = 1
        while f"{prefix}{number}" in units:
            number += 1
        unit = Unit(f"{prefix}{number}", side, recruit.kind, recruit.strength, hex_, **status)
        self.state.units = with_key_in_order(units, unit.id, unit)
        self._index(unit)
        return unit

    def update(self, unit: Unit, **changes: Any) -> Unit:
        """Change the unit that has this one's id."""
        old = self.state.units[unit.id]
        new = self.state.units[unit.id] = replace(old, **changes)
        if new.hex == old.hex:
            (self.air if new.kind in AIRCRAFT else self.ground)[new.hex] = new
            self.memo = {}
        else:
            self._unindex(old)
            self._index(new)
        return new

    def remove(self, unit: Unit) -> None:
        self._unindex(self.state.units.pop(unit.id))

    def weaken(self, unit: Unit, loss: int) -> Unit | None:
        """Take Strength from a unit. None if that destroys it (6.2)."""
        if loss < unit.strength:
            return self.update(unit, strength=unit.strength - loss) if loss else unit
        self.remove(unit)
        return None

    def _index(self, unit: Unit) -> None:
        (self.air if unit.kind in AIRCRAFT else self.ground)[unit.hex] = unit
        self._toggle(unit)

    def _unindex(self, unit: Unit) -> None:
        del (self.air if unit.kind in AIRCRAFT else self.ground)[unit.hex]
        self._toggle(unit)

    def _toggle(self, unit: Unit) -> None:
        bit = self.grid.bit[unit.hex]
        if unit.kind in AIRCRAFT:
            self.planes[unit.side] ^= bit
        else:
            self.troops[unit.side] ^= bit
            if unit.kind != "aa":  # 4.6
                self.guards[unit.side] ^= bit
        self.memo = {}

    def _cities_held(self) -> dict[str, int]:
        cities = self.board.cities
        return {
            side: self.grid.set_of(hex_ for hex_ in cities if self.holder(hex_) == side) for side in SIDES
        }
