"""A movement phase, played through on a sample of the game and written down as actions."""

from collections.abc import Callable, Iterable
from functools import partial

from hexfront.engine.scripted_player import Why
from hexfront.games.winter_war.bots.fighting import Assaults
from hexfront.games.winter_war.bots.parameters import WinterWarParameters
from hexfront.games.winter_war.constants import ENEMY
from hexfront.games.winter_war.rules.movement import march, moves, refuse_moving
from hexfront.games.winter_war.rules.stacking import crowding, excess, has_room
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex, distance, label
from hexfront.hexmap.hex_sets import Hexes, HexSet


class Staff:
    """What both sides' movement shares."""

    def __init__(self, world: WinterWarWorld, side: str, parameters: WinterWarParameters) -> None:
        self.world, self.parameters = world, parameters
        self.side = side
        self.orders: list[str | Why] = []
        self.moves: list[tuple[str, Hex]] = []  # those among the orders
        self.pending = {
            unit.id
            for unit in world.units_of(side)
            if not unit.spent and not unit.afloat and not refuse_moving(world, unit)
        }

    def waiting(self) -> list[Unit]:
        """The units that have no orders yet, the strongest first."""
        units = (self.world.state.units[id_] for id_ in self.pending)
        return sorted(units, key=lambda unit: (-self.world.counter(unit).attack, unit.id))

    def reach(self, unit: Unit) -> HexSet:
        return moves(self.world, unit).reached | self.world.grid.bit[unit.hex]

    def settled(self, hex_: Hex) -> list[Unit]:
        """The units that are to end the phase here."""
        return [unit for unit in self.world.stack(hex_) if unit.id not in self.pending]

    def send(self, unit: Unit, to: Hex, why: str) -> None:
        self.pending.discard(unit.id)
        unit = self.world.state.units[unit.id]
        if to != unit.hex:
            march(self.world, unit, moves(self.world, unit).leg(to))
            self.moves.append((unit.id, to))
            self.orders += [Why(why), f"select {unit.id}", f"move {label(to)}"]

    def send_to_best(
        self, unit: Unit, hexes: Iterable[Hex], score: Callable[[Hex], float], why: Callable[[Hex], str]
    ) -> None:
        """To the best of these hexes that has room; failing that, anywhere that has."""
        world = self.world
        for choices in (hexes, Hexes(world.grid, self.reach(unit))):
            for hex_ in sorted(choices, key=lambda hex_: (-score(hex_), hex_ != unit.hex, hex_)):
                if (
                    not excess(world, hex_, [*self.settled(hex_), unit])
                    and world.board.country[hex_] != "neutral"
                ):
                    self.send(unit, hex_, why(hex_))
                    return
        self.pending.discard(unit.id)

    def assault(self, units: Iterable[Unit], allowed: Callable[[Unit], HexSet], least: float) -> None:
        reach = {
            unit.id: self.reach(unit) & allowed(unit) & ~self.world.board.home["neutral"] for unit in units
        }
        stuck = set()
        for id_, hexes in reach.items():
            # A unit with no way out stays, so no other may count on its place.
            unit, world = self.world.state.units[id_], self.world
            exits = (
                world.grid.members(moves(world, unit).reached)
                if hexes & world.zone(ENEMY[self.side]) & world.grid.bit[unit.hex]
                else None
            )
            if exits is not None and not any(has_room(world, at, world.counter(unit)) for at in exits):
                stuck.add(id_)
        for unit, target in list(
            Assaults(self.world, self.side, self.parameters, reach, stuck).choose(least)
        ):
            self.send(
                unit,
                unit.hex,
                f"It joins an attack on {self.world.board.place_name(target)}, which is worth its risks.",
            )

    def finish(self) -> list[str | Why]:
        """Units that had nowhere to go may have left a hex overstacked, so any that still can make way."""
        for unit in crowding(self.world, self.side):
            if unit in crowding(self.world, self.side) and not refuse_moving(self.world, unit):
                self.pending.add(unit.id)
                self.send_to_best(unit, (), partial(_nearness, unit.hex), lambda _: "Its hex is overstacked.")
        return [*self.orders, Why("No other unit has a better hex to go to."), "end"]


def _nearness(origin: Hex, hex_: Hex) -> float:
    return -distance(origin, hex_)
