"""Choosing the order, the units for it, and where Command goes."""

from collections.abc import Iterable
from functools import cached_property

from msgspec.structs import replace

from hexfront.games.fighting_formations.bots import support
from hexfront.games.fighting_formations.bots.appraisal import (
    Attacks,
    hit_worth,
)
from hexfront.games.fighting_formations.bots.goals import Goals
from hexfront.games.fighting_formations.bots.movement import Mover
from hexfront.games.fighting_formations.bots.parameters import FormationsParameters
from hexfront.games.fighting_formations.bots.prospects import Prospects
from hexfront.games.fighting_formations.components.charts import cards_drawn, order_kind
from hexfront.games.fighting_formations.constants import CUBES, ENEMY
from hexfront.games.fighting_formations.rules.firer import Firer
from hexfront.games.fighting_formations.rules.rally import rally_chance
from hexfront.games.fighting_formations.state import Unit
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex, distance

_FULL_HAND = 6


class Staff:
    def __init__(self, world: FormationsWorld, side: str, parameters: FormationsParameters) -> None:
        self.world, self.side, self.parameters = world, side, parameters
        self.goals, self.prospects = Goals(world, side, parameters), Prospects(world, side, parameters)
        self.units = world.units_of(side)
        # A point of Initiative buys a share of an order, and a large army does more with one.
        self.price = parameters.initiative * (0.6 + len(self.units) / 14)
        self._attacks = Attacks(world, parameters)
        self._gains: dict[str, dict[str, float]] = {}
        self._movers: dict[str, Mover] = {}

    def mover(self, unit: Unit) -> Mover:
        if unit.id not in self._movers:
            self._movers[unit.id] = Mover(self.world, unit, self.goals, self.prospects)
        return self._movers[unit.id]

    def gains(self, order: str) -> dict[str, float]:
        """By unit, what its part in the order would be worth."""
        if order not in self._gains:
            gains = self._gains.setdefault(order, {})
            for unit, first in zip(self.units, self._first_alike, strict=True):
                gains[unit.id] = gains[first] if first in gains else self._gain(order, unit)
        return self._gains[order]

    @cached_property
    def _first_alike(self) -> list[str]:
        """For each unit, the first that differs only in its id. In an objective, each has its own task."""
        objectives, firsts = self.world.scenario.objectives, dict[Unit, str]()
        return [
            unit.id if unit.hex in objectives else firsts.setdefault(replace(unit, id=""), unit.id)
            for unit in self.units
        ]

    def _gain(self, order: str, unit: Unit) -> float:
        world, parameters = self.world, self.parameters
        if order == "fire":
            worth = self._attacks.best(Firer(self.side, unit.id, "fire"))[0]
            worth = worth and max(0.0, worth - self.prospects.answer(unit))
            armed = (
                unit.hit is None and world.state.armies[self.side].hand and world.types[unit.type].specials
            )
            return worth * (1.15 if armed else 0.9) * parameters.fire
        if order == "move":
            return self.mover(unit).move_gain() * parameters.move
        if order == "advance":
            return self.mover(unit).best_advance()[0] * parameters.advance
        if order == "assault":
            return (
                0.5 * self.gains("move")[unit.id] + 0.55 * self.gains("fire")[unit.id]
            ) * parameters.assault
        if unit.hit is None:
            return 0.0
        face, chance = world.marker(unit), rally_chance(world, unit)
        return (
            parameters.rally
            * hit_worth(world, unit, parameters)
            * (chance * (0.3 + 0.25 * face.no_fire + 0.2 * face.no_move) - 0.7 * (1 - chance) * face.red)
        )

    @cached_property
    def card(self) -> tuple[float, str]:
        return support.best_card(self.world, self.side, self.goals.attacking, self.parameters)

    def worth(self, order: str) -> float:
        world, side = self.world, self.side
        army, column = world.state.armies[side], world.components.matrix[side]
        if order == "asset":
            return self.card[0] - self.parameters.card / 2
        if order_kind(order) == "support":
            useful = min(cards_drawn(order), max(0, _FULL_HAND - len(army.hand)))
            return useful * self.parameters.card * world.scenario.decks
        if order == "sniper":
            exposed = sum(each.side == ENEMY[side] for each in world.state.commands.values())
            below = [self.worth(each) for each in column[: column.index("sniper")]]
            return max(below, default=0.0) + (0.01 + 0.05 * exposed) * (world.state.sniper != side) - 0.001
        gains, discount = self.gains(order), 0.4 if army.available else 1
        return sum(
            max(0.0, gains[u.id] - self.price * discount * world.command_cost(side, u.hex))
            for u in self.units
        )

    def best_order(self, orders: Iterable[str]) -> str:
        worth, order = max(((self.worth(order), order) for order in orders), default=(0.0, ""))
        return order if worth > 0 else "pass"

    def best_cube(self) -> tuple[int, str]:
        """The row, and the order to give with it."""
        column = self.world.components.matrix[self.side]
        worths = [(self.worth(order), order) for order in column[: max(self.world.state.cubes)]]
        row = max(
            self.world.state.cubes,
            key=lambda row: max(0, *(worth for worth, _ in worths[:row])) - self.price * row,
        )
        worth, order = max(worths[:row])
        return row, order if worth > 0 else "pass"

    def best_post(self, gains: dict[str, float]) -> tuple[float, Hex]:
        """Where a Command marker saves the most Initiative. Units that may act later count a little."""
        world, side = self.world, self.side
        radius, grid = world.state.armies[side].radius, world.board.grid
        savings = [
            (unit.hex, world.command_cost(side, unit.hex) * (1.0 if gains.get(unit.id, 0) > 0.03 else 0.35))
            for unit in self.units
            if not unit.active
        ]
        hexes = sorted({to for at, saving in savings if saving for to in (at, *grid.neighbours[at])})
        safe = [
            at
            for at in hexes
            if world.holds(side, at)
            or not any(world.holds(ENEMY[side], to) for to in (at, *grid.neighbours[at]))
        ]
        return max(
            (
                (
                    sum(saving for where, saving in savings if distance(where, at) <= radius)
                    + 0.9 * world.holds(side, at),
                    at,
                )
                for at in safe
            ),
            default=(0.0, 0),
        )

    def wants_command(self, gains: dict[str, float]) -> bool:
        """Markers are out for two turns and away for a third, so the last is kept for a real need."""
        available = self.world.state.armies[self.side].available
        if not available:
            return False
        fresh = sum(
            each.side == self.side and not each.tactical for each in self.world.state.commands.values()
        )
        need = 2.5 + 2.0 * fresh / available + 0.12 * len(self.units) if self.goals.orders_left > 8 else 2
        if available == 1 and 2 * self.goals.orders_left > CUBES:
            need *= self.parameters.last_marker
        return self.best_post(gains)[0] >= need * self.parameters.command_need
