"""The Finnish movement phase: counterattack where it pays, and man the places that are most in danger."""

from hexfront.core.hexes import Hex, distance
from hexfront.core.waves import cost_in
from hexfront.games.winter_war.bots.appraisal import cover, foes, unit_worth
from hexfront.games.winter_war.bots.marching import Staff
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.supply import finnish_area, self_supplied
from hexfront.games.winter_war.terms import FINNISH, SOVIET, TURNS
from hexfront.games.winter_war.war import War

_WORTH_A_COUNTERATTACK = 3.0
_MOST_ATTACK = 70  # factors that can be brought against one hex
_HOLDING_POWER = 3.0  # attack factors that one defence factor stands off
_SCREENED = 0.2


def threats(war: War) -> dict[Hex, float]:
    """About how many attack factors could fall on each hex within two turns."""
    found: dict[Hex, float] = {}
    grid, zone, ways = war.grid, war.zone(FINNISH), war.board.ways("foot", war.state.frozen)
    strength: dict[Hex, float] = {}
    for unit in foes(war, FINNISH):
        strength[unit.hex] = strength.get(unit.hex, 0) + war.counter(unit).attack * (
            0.5 if unit.suppressed else 1
        )
    for origin, attack in strength.items():
        waves = ways.waves([grid.bit[origin]] + [0] * 8, war.occupied[FINNISH], zone & ~grid.bit[origin])
        struck = [grid.around(wave) for wave in waves]
        for hex_ in grid.members(grid.disc(origin, 5)):
            cost = cost_in(struck, grid.bit[hex_])
            weight = (
                1.0 if cost <= 4 else 0.4 if cost <= 8 else _SCREENED / max(1, distance(origin, hex_) - 2)
            )
            found[hex_] = found.get(hex_, 0) + attack * weight
    return {hex_: min(attack, _MOST_ATTACK) for hex_, attack in found.items()}


def falls(war: War, hex_: Hex, attack: float, defence: float) -> float:
    """Roughly the chance that the hex is lost."""
    return attack / (attack + 1 + _HOLDING_POWER * defence * (1 + 0.5 * cover(war, FINNISH, hex_)))


def need(war: War, danger: dict[Hex, float], hex_: Hex, defence: float, more: float) -> float:
    """The points that so much more defence would save here."""
    attack = danger.get(hex_, 0)
    stake = war.kit.worth.get(hex_, 0) + 0.3 * sum(
        war.kit.worth.get(at, 0) for at in war.grid.neighbours[hex_]
    )
    return stake * (falls(war, hex_, attack, defence) - falls(war, hex_, attack, defence + more))


class Defensive(Staff):
    def __init__(self, war: War, side: str) -> None:
        super().__init__(war, side)
        self._danger = threats(war)
        self._area = finnish_area(war)

    def plan(self) -> list[str]:
        war = self.war
        spare = [
            unit
            for unit in self.waiting()
            if unit.hex not in war.kit.worth or self._danger.get(unit.hex, 0) < 2
        ]
        near = war.grid.around(war.occupied[SOVIET])
        calm = war.grid.set_of(hex_ for hex_, attack in self._danger.items() if attack < 20)
        spare = [unit for unit in spare if self.reach(unit) & near & calm]
        self.assault(
            spare, lambda unit: calm & (self._area | self_supplied(war, unit.type)), _WORTH_A_COUNTERATTACK
        )
        for unit in self.waiting():
            self._post(unit)
        return self.finish()

    def _post(self, unit: Unit) -> None:
        war, grid, counter = self.war, self.war.grid, self.war.counter(unit)
        worth, danger = war.kit.worth, self._danger
        fed = self._area | self_supplied(war, unit.type)
        lost = [hex_ for hex_ in worth if war.holder(hex_) == SOVIET]
        scoring = grid.set_of(
            hex_ for hex_ in lost if war.board.places[hex_].side == FINNISH and war.controls(SOVIET, hex_)
        )
        late = (war.state.turn / TURNS) ** 2
        posts = [hex_ for hex_ in worth if war.holder(hex_) == FINNISH and hex_ in danger]
        goal = max(
            posts, key=lambda at: self._need(at, counter.defence) / (4 + distance(unit.hex, at)), default=None
        )

        def score(hex_: Hex) -> float:
            bit, defence = grid.bit[hex_], self._defence(hex_)
            value = self._need(hex_, counter.defence) * (1 if hex_ in worth else 0.5)
            if hex_ in worth and war.holder(hex_) == SOVIET:
                value += worth[hex_] * (1 if war.board.places[hex_].side == FINNISH else 0.5)
            if bit & grid.around(scoring):
                value += late * sum(worth[at] for at in grid.neighbours[hex_] if grid.bit[at] & scoring)
            value -= (
                0.25
                * unit_worth(war, unit)
                * falls(war, hex_, danger.get(hex_, 0), defence + counter.defence) ** 2
            )
            value -= 3 * (not bit & fed) + 0.08 * (distance(hex_, goal) if goal else 0)
            return value + 0.15 * (hex_ == unit.hex)

        worthwhile = (
            grid.set_of([*worth, *([goal] if goal else [])]) | grid.around(scoring) | grid.disc(unit.hex, 2)
        )
        if goal:
            worthwhile |= grid.disc(goal, 2)
        self.send_to_best(unit, grid.members(self.reach(unit) & worthwhile), score)

    def _defence(self, hex_: Hex) -> float:
        return sum(self.war.counter(unit).defence for unit in self.settled(hex_))

    def _need(self, hex_: Hex, more: float) -> float:
        return need(self.war, self._danger, hex_, self._defence(hex_), more)
