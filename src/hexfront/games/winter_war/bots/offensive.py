"""The Soviet movement phase: HQs forward, assaults, and the rest close up within supply."""

from hexfront.core.grid import HexSet
from hexfront.core.hexes import Hex
from hexfront.core.waves import union
from hexfront.games.winter_war.bots.appraisal import FAR, cover, march_costs
from hexfront.games.winter_war.bots.marching import Staff
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.supply import LINE_LENGTH, self_supplied, soviet_areas
from hexfront.games.winter_war.terms import FINNISH, SOVIET
from hexfront.games.winter_war.war import War

_WORTH_AN_ASSAULT = 0.5
# Scores are in half movement points towards the objective.
_OUT_OF_SUPPLY = 14
_UNPLANNED_ATTACK = 25
_NEARNESS = 5


def objective(war: War, origin: Hex, area: HexSet) -> Hex | None:
    """The Finnish place that is nearest for its points. One beyond supply counts for little."""
    frozen, bit = war.state.frozen, war.grid.bit

    def appeal(hex_: Hex) -> float:
        cost = march_costs(war.board, hex_, frozen).get(origin, FAR)
        return war.kit.worth[hex_] * (1 if area & bit[hex_] else 0.3) / (cost + _NEARNESS) ** 2

    return max((hex_ for hex_ in war.kit.worth if not war.controls(SOVIET, hex_)), key=appeal, default=None)


class Offensive(Staff):
    def plan(self) -> list[str]:
        war = self.war
        for unit in self.waiting():
            if war.counter(unit).arm == "hq":
                self._move_hq(unit)
        area = union(list(soviet_areas(war).values()))
        lively = [
            unit for unit in self.waiting() if self.reach(unit) & war.grid.around(war.occupied[FINNISH])
        ]
        self.assault(
            lively,
            lambda unit: area | self_supplied(war, unit.type) | war.grid.bit[unit.hex],
            _WORTH_AN_ASSAULT,
        )
        for unit in self.waiting():
            self._close_up(unit, area)
        return self.finish()

    def _move_hq(self, hq: Unit) -> None:
        """As far forward as its own line allows, and clear of the enemy."""
        war, grid = self.war, self.war.grid
        closed = war.occupied[FINNISH] | war.zone(FINNISH)
        linked = union(war.board.highways.waves([war.kit.supply_cities] + [0] * LINE_LENGTH, closed, 0))
        danger = grid.spread(war.occupied[FINNISH], grid.everywhere, 2)[-1]
        fellows = grid.set_of(
            unit.hex for unit in war.units_of(SOVIET) if unit.type == hq.type and unit.id not in self.pending
        )
        doubled = grid.spread(fellows, grid.everywhere, 1)[-1]
        # It stays on its own front, and so does not take the train.
        hexes = self.reach(hq) & grid.disc(hq.hex, LINE_LENGTH)
        goal = objective(war, hq.hex, grid.everywhere)
        costs = march_costs(war.board, goal, war.state.frozen) if goal else {}

        def score(hex_: Hex) -> float:
            bit = grid.bit[hex_]
            return (
                -costs.get(hex_, FAR)
                + 30 * bool(bit & linked)
                - 30 * bool(bit & closed)
                - 5 * bool(bit & danger)
                - 3 * bool(bit & doubled)
            )

        self.send_to_best(hq, grid.members(hexes), score)

    def _close_up(self, unit: Unit, area: HexSet) -> None:
        war, bit = self.war, self.war.grid.bit
        goal = objective(war, unit.hex, area)
        costs = march_costs(war.board, goal, war.state.frozen) if goal else {}
        fed, zone = area | self_supplied(war, unit.type), war.zone(FINNISH)
        threatened = war.grid.spread(war.occupied[FINNISH], war.grid.everywhere, 3)[-1]

        def score(hex_: Hex) -> float:
            value = (
                -float(costs.get(hex_, FAR))
                - _OUT_OF_SUPPLY * (not bit[hex_] & fed)
                + 0.3 * cover(war, SOVIET, hex_)
            )
            alone = not self.settled(hex_)
            if bit[hex_] & zone and (alone or war.counter(unit).attack == 0):
                value -= _UNPLANNED_ATTACK
            if alone and hex_ in war.kit.worth and (war.holder(hex_) == FINNISH or bit[hex_] & threatened):
                value += (
                    3 * min(war.kit.worth[hex_], 10) * (1 if war.board.places[hex_].side == FINNISH else 0.2)
                )
            return value

        self.send_to_best(unit, war.grid.members(self.reach(unit) & war.grid.disc(unit.hex, 7)), score)
