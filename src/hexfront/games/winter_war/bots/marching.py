"""A movement phase, played through on a sample of the game and written down as actions."""

from collections.abc import Callable, Iterable
from functools import partial

from hexfront.engine.scripted_player import Why
from hexfront.games.winter_war.bots.fighting import Assaults
from hexfront.games.winter_war.bots.parameters import Orders
from hexfront.games.winter_war.constants import ENEMY
from hexfront.games.winter_war.rules.movement import march, moves, refuse_moving
from hexfront.games.winter_war.rules.stacking import crowding, excess, has_room
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import War
from hexfront.hexmap.coordinates import Hex, distance, label
from hexfront.hexmap.hex_sets import HexSet


class Staff:
    """What both sides' plans share."""

    def __init__(self, war: War, side: str, doctrine: Orders) -> None:
        self.war, self.doctrine = war, doctrine
        self.side = side
        self.orders: list[str | Why] = []
        self.pending = {
            unit.id
            for unit in war.units_of(side)
            if not unit.spent and not unit.afloat and not refuse_moving(war, unit)
        }

    def waiting(self) -> list[Unit]:
        """The units that have no orders yet, the strongest first."""
        units = (self.war.state.units[id_] for id_ in self.pending)
        return sorted(units, key=lambda unit: (-self.war.counter(unit).attack, unit.id))

    def reach(self, unit: Unit) -> HexSet:
        return moves(self.war, unit).reached | self.war.grid.bit[unit.hex]

    def settled(self, hex_: Hex) -> list[Unit]:
        """The units that are to end the phase here."""
        return [unit for unit in self.war.stack(hex_) if unit.id not in self.pending]

    def send(self, unit: Unit, to: Hex, why: str) -> None:
        self.pending.discard(unit.id)
        unit = self.war.state.units[unit.id]
        if to != unit.hex:
            march(self.war, unit, moves(self.war, unit).leg(to))
            self.orders += [Why(why), f"select {unit.id}", f"move {label(to)}"]

    def send_to_best(
        self, unit: Unit, hexes: Iterable[Hex], score: Callable[[Hex], float], why: Callable[[Hex], str]
    ) -> None:
        """To the best of these hexes that has room; failing that, anywhere that has."""
        war = self.war
        for choices in (hexes, war.grid.members(self.reach(unit))):
            for hex_ in sorted(choices, key=lambda hex_: (-score(hex_), hex_ != unit.hex, hex_)):
                if (
                    not excess(war, hex_, [*self.settled(hex_), unit])
                    and war.board.country[hex_] != "neutral"
                ):
                    self.send(unit, hex_, why(hex_))
                    return
        self.pending.discard(unit.id)

    def assault(self, units: Iterable[Unit], allowed: Callable[[Unit], HexSet], least: float) -> None:
        reach = {
            unit.id: self.reach(unit) & allowed(unit) & ~self.war.board.home["neutral"] for unit in units
        }
        stuck = set()
        for id_, hexes in reach.items():
            # A unit with no way out stays, so no other may count on its place.
            unit, war = self.war.state.units[id_], self.war
            exits = (
                war.grid.members(moves(war, unit).reached)
                if hexes & war.zone(ENEMY[self.side]) & war.grid.bit[unit.hex]
                else None
            )
            if exits is not None and not any(has_room(war, at, war.counter(unit)) for at in exits):
                stuck.add(id_)
        for unit, target in list(Assaults(self.war, self.side, self.doctrine, reach, stuck).choose(least)):
            self.send(
                unit,
                unit.hex,
                f"It joins an attack on {self.war.board.place_name(target)}, which is worth its risks.",
            )

    def finish(self) -> list[str | Why]:
        """Units that had nowhere to go may have left a hex overstacked, so any that still can make way."""
        for unit in crowding(self.war, self.side):
            if unit in crowding(self.war, self.side) and not refuse_moving(self.war, unit):
                self.pending.add(unit.id)
                self.send_to_best(unit, (), partial(_nearness, unit.hex), lambda _: "Its hex is overstacked.")
        return [*self.orders, Why("No other unit has a better hex to go to."), "end"]


def _nearness(origin: Hex, hex_: Hex) -> float:
    return -distance(origin, hex_)
