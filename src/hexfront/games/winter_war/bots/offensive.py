"""The Soviet movement phase: HQs forward, assaults, and the rest close up within supply."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexfront.core.grid import HexSet
from hexfront.core.hexes import Hex
from hexfront.core.waves import union
from hexfront.games.winter_war.bots.appraisal import FAR, Appraiser, cover, march_costs
from hexfront.games.winter_war.bots.marching import Staff
from hexfront.games.winter_war.stacking import excess
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.supply import LINE_LENGTH, self_supplied, soviet_areas
from hexfront.games.winter_war.terms import FINNISH, SOVIET
from hexfront.games.winter_war.war import War

_WORTH_AN_ASSAULT = 0.5
# Scores are in half movement points towards the objective.
_OUT_OF_SUPPLY = 14
_UNPLANNED_ATTACK = 6
_POINT = 3
_NEARNESS = 5
_ENOUGH = 70  # attack factors around one objective


def objective(war: War, origin: Hex, area: HexSet, committed: Sequence[Unit] = ()) -> Hex | None:
    """The place that is nearest for its points. One beyond supply, or besieged already, counts for less."""
    frozen, bit = war.state.frozen, war.grid.bit
    massed: dict[Hex, int] = {}
    for unit in committed:
        massed[unit.hex] = massed.get(unit.hex, 0) + war.counter(unit).attack
    manned = war.grid.set_of(massed)

    def appeal(hex_: Hex) -> float:
        cost = march_costs(war.board, hex_, frozen).get(origin, FAR)
        near = war.grid.disc(hex_, 3) & manned
        crowd = sum(map(massed.__getitem__, war.grid.members(near))) / _ENOUGH if near else 0
        return (
            war.kit.worth[hex_] * (1 if area & bit[hex_] else 0.3) / (cost + _NEARNESS) ** 2 / (1 + crowd**4)
        )

    return max((hex_ for hex_ in war.kit.worth if not war.controls(SOVIET, hex_)), key=appeal, default=None)


class Offensive(Staff):
    def __init__(self, war: War, side: str) -> None:
        super().__init__(war, side)
        self._appraiser = Appraiser(war, side)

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
        # Units whose hex an assault has filled go first, while there is still room behind them.
        for unit in sorted(
            self.waiting(), key=lambda unit: not excess(war, unit.hex, [*self.settled(unit.hex), unit])
        ):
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
        committed = [each for each in war.units_of(SOVIET) if each.id not in self.pending]
        goal = objective(war, unit.hex, area, committed)
        costs = march_costs(war.board, goal, war.state.frozen) if goal else {}
        fed, zone = area | self_supplied(war, unit.type), war.zone(FINNISH)
        threatened = war.grid.spread(war.occupied[FINNISH], war.grid.everywhere, 4)[-1]

        def score(hex_: Hex) -> float:
            value = (
                -float(costs.get(hex_, FAR))
                - _OUT_OF_SUPPLY * (not bit[hex_] & fed)
                + 0.3 * cover(war, SOVIET, hex_)
            )
            company = hex_ in war.stacks and self.settled(hex_)
            if bit[hex_] & zone and not company:
                value += self._forced_attack(unit, hex_)
            if (
                not company
                and hex_ in war.kit.worth
                and (war.holder(hex_) == FINNISH or bit[hex_] & threatened)
            ):
                ours = war.board.places[hex_].side == SOVIET
                if not ours or (war.counter(unit).size != "corps" and not bit[hex_] & war.board.leningrad):
                    value += _POINT * min(war.kit.worth[hex_], 10)
            return value

        self.send_to_best(unit, war.grid.members(self.reach(unit) & war.grid.disc(unit.hex, 7)), score)

    def _forced_attack(self, unit: Unit, hex_: Hex) -> float:
        """What comes of standing here alone, and so having to attack (13.2)."""
        war, bit = self.war, self.war.grid.bit[hex_]
        if not war.counter(unit).attack:
            return -5 * _UNPLANNED_ATTACK
        near = war.grid.members(war.occupied[FINNISH] & war.grid.around(bit))
        targets = [at for at in near if any(war.zone_from(enemy) & bit for enemy in war.stack(at))]
        return min(0, 2 * self._appraiser.gain([replace(unit, hex=hex_)], targets)) - _UNPLANNED_ATTACK
