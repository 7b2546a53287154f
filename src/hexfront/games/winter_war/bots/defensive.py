"""The Finnish movement phase: counterattack where it pays, and man the places that are most in danger."""

from msgspec import Struct
from msgspec.structs import replace

from hexfront.core.hexes import Hex, distance
from hexfront.core.waves import union
from hexfront.games.winter_war.bots.appraisal import cover, foes, stake, unit_worth
from hexfront.games.winter_war.bots.marching import Staff
from hexfront.games.winter_war.bots.raiding import lifelines
from hexfront.games.winter_war.stacking import excess
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.supply import finnish_area, self_supplied
from hexfront.games.winter_war.terms import FINNISH, SOVIET, TURNS
from hexfront.games.winter_war.war import War

_WORTH_A_COUNTERATTACK = 3.0
_MOST_ATTACK = 45  # factors that are usually brought against one hex
_HOLDING_POWER = 3.0  # attack factors that one defence factor stands off
_ABROAD = 2
_STARVED = 1.5  # points for each attack factor that is cut off
_ROAD_BLOCK = 6  # a town is also a source of supply, and bars a road
# How likely a unit is to come for a hex: within one move, within two, and from behind our own lines.
_LIKELIHOODS = (1.0, 0.4, 0.1)


class Threat(Struct, frozen=True):
    likelihood: float = 0
    attack: float = 0


def threats(war: War) -> dict[Hex, Threat]:
    grid, zone, ways = war.grid, war.zone(FINNISH), war.board.ways("foot", war.state.frozen)
    strength: dict[Hex, float] = {}
    for unit in foes(war, FINNISH):
        strength[unit.hex] = strength.get(unit.hex, 0) + war.counter(unit).attack / (1 + unit.suppressed)
    attacks: dict[Hex, float] = {}
    at_risk = dict.fromkeys(_LIKELIHOODS, 0)
    for origin, attack in strength.items():
        waves = ways.waves([grid.bit[origin]] + [0] * 8, war.occupied[FINNISH], zone & ~grid.bit[origin])
        struck = [grid.around(union(waves[:5])), grid.around(union(waves)), grid.everywhere]
        left = grid.disc(origin, 5)
        for likelihood, hexes in zip(_LIKELIHOODS, struck, strict=True):
            at_risk[likelihood] |= left & hexes
            for hex_ in grid.members(left & hexes):
                attacks[hex_] = attacks.get(hex_, 0) + attack * likelihood
            left &= ~hexes
    found: dict[Hex, Threat] = {}
    for likelihood in reversed(_LIKELIHOODS):
        for hex_ in grid.members(at_risk[likelihood]):
            found[hex_] = Threat(likelihood, min(attacks[hex_], _MOST_ATTACK))
    return found


def falls(war: War, hex_: Hex, threat: Threat, defence: float) -> float:
    """Roughly the chance that the hex is lost."""
    resistance = 1 + _HOLDING_POWER * defence * (1 + 0.5 * cover(war, FINNISH, hex_))
    return threat.likelihood * threat.attack / (threat.attack + resistance)


def need(war: War, danger: dict[Hex, Threat], hex_: Hex, defence: float, more: float) -> float:
    """The points that so much more defence would save here."""
    worth, threat = war.kit.worth, danger.get(hex_)
    if threat is None:
        return 0.0
    points = (
        stake(war, hex_)
        + _ROAD_BLOCK * (hex_ in worth)
        + 0.15
        * sum(worth[at] for at in war.grid.neighbours[hex_] if at in worth and war.holder(at) == FINNISH)
    )
    return points * (falls(war, hex_, threat, defence) - falls(war, hex_, threat, defence + more))


class Defensive(Staff):
    def __init__(self, war: War, side: str) -> None:
        super().__init__(war, side)
        self._danger = threats(war)
        self._area = finnish_area(war)
        self._lifelines = lifelines(war)

    def plan(self) -> list[str]:
        war = self.war
        for unit in self.waiting():
            if self._must_stay(unit):
                self.send(unit, unit.hex)
        calm = war.grid.set_of(hex_ for hex_, threat in self._danger.items() if threat.attack < 20)
        calm &= war.board.home[FINNISH]
        spare = [
            unit for unit in self.waiting() if self.reach(unit) & war.grid.around(war.occupied[SOVIET]) & calm
        ]
        self.assault(
            spare, lambda unit: calm & (self._area | self_supplied(war, unit.type)), _WORTH_A_COUNTERATTACK
        )
        for unit in self.waiting():
            self._post(unit)
        return self.finish()

    def _must_stay(self, unit: Unit) -> bool:
        """A place in danger keeps its strongest unit, and a fortification in the front line its divisions."""
        war, likelihood = self.war, self._danger.get(unit.hex, Threat()).likelihood
        place, counter = war.board.places.get(unit.hex), war.counter(unit)
        if place is None or place.side != FINNISH or excess(war, unit.hex, [*self.settled(unit.hex), unit]):
            return False
        if place.kind == "fortification" and likelihood == _LIKELIHOODS[0] and counter.size == "division":
            return True
        return likelihood >= _LIKELIHOODS[1] and self._defence(unit.hex) <= 1 <= counter.defence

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
        cut = union([war.zone_from(each) for each in war.units_of(FINNISH) if each.id not in self.pending])
        roads = [
            (road, attack) for road, attack in self._lifelines if counter.arm == "ski" and not road & cut
        ]

        contested, risked = grid.around(scoring), 0.25 * unit_worth(war, unit)

        def score(hex_: Hex) -> float:
            bit, defence = grid.bit[hex_], self._defence(hex_)
            value = need(war, danger, hex_, defence, counter.defence) * (1 if hex_ in worth else 0.5)
            if hex_ in worth and war.holder(hex_) == SOVIET:
                value += worth[hex_] * (1 if war.board.places[hex_].side == FINNISH else 0.1)
            if bit & contested:
                value += late * sum(worth[at] for at in grid.neighbours[hex_] if grid.bit[at] & scoring)
            if hex_ in danger:
                value -= risked * falls(war, hex_, danger[hex_], defence + counter.defence) ** 2
            value -= 3 * (not bit & fed) + 0.08 * (distance(hex_, goal) if goal else 0)
            if roads:
                zone = war.zone_from(replace(unit, hex=hex_))
                value += _STARVED * sum(attack for road, attack in roads if road & zone)
            value -= _ABROAD * (war.board.country[hex_] == SOVIET)
            return value + 0.15 * (hex_ == unit.hex)

        worthwhile = grid.set_of([*worth, *([goal] if goal else [])]) | contested | grid.disc(unit.hex, 2)
        for road, _ in roads:
            worthwhile |= grid.around(road)
        if goal:
            worthwhile |= grid.disc(goal, 2)
        self.send_to_best(unit, grid.members(self.reach(unit) & worthwhile), score)

    def _defence(self, hex_: Hex) -> float:
        if hex_ not in self.war.stacks:
            return 0
        return sum(self.war.counter(unit).defence for unit in self.settled(hex_))

    def _need(self, hex_: Hex, more: float) -> float:
        return need(self.war, self._danger, hex_, self._defence(hex_), more)
