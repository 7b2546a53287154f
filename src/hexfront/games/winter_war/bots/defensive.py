"""The Finnish movement phase: counterattack where it pays, and man the places that are most in danger."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from hexfront.core.grid import HexSet
from hexfront.core.hexes import Hex, distance
from hexfront.core.planner import Plan, Why
from hexfront.core.waves import union
from hexfront.games.winter_war import pool
from hexfront.games.winter_war.bots.appraisal import cover, foes, lateness, stake, unit_worth
from hexfront.games.winter_war.bots.doctrine import Orders
from hexfront.games.winter_war.bots.holding import prospect
from hexfront.games.winter_war.bots.marching import Staff
from hexfront.games.winter_war.bots.raiding import POISED, lifelines, raiders, winning_dash
from hexfront.games.winter_war.kit.board import Board
from hexfront.games.winter_war.stacking import excess
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.supply import finnish_area, self_supplied
from hexfront.games.winter_war.terms import FINNISH, SOVIET, TURNS
from hexfront.games.winter_war.war import War

# How likely a unit is to come for a hex: within one move, within two, and from behind our own lines.
_LIKELIHOODS = (1.0, 0.4, 0.1)
_TWO_MOVES = 8  # half movement points, and so the most hexes
_LURKING_TURNS = 4


class Threat(Struct, frozen=True):
    likelihood: float = 0
    attack: float = 0


@lru_cache(maxsize=4096)
def _struck(
    board: Board, frozen: bool, origin: Hex, finns: HexSet, zone: HexSet
) -> list[tuple[float, HexSet, list[Hex]]]:
    """The hexes that a stack threatens, by likelihood."""
    grid, found = board.grid, []
    waves = board.ways("foot", frozen).waves(
        [grid.bit[origin]] + [0] * _TWO_MOVES, finns, zone & ~grid.bit[origin]
    )
    struck = [grid.around(union(waves[: _TWO_MOVES // 2 + 1])), grid.around(union(waves)), grid.everywhere]
    left = grid.disc(origin, 5)
    for likelihood, hexes in zip(_LIKELIHOODS, struck, strict=True):
        found.append((likelihood, left & hexes, grid.members(left & hexes)))
        left &= ~hexes
    return found


def threats(war: War, doctrine: Orders) -> dict[Hex, Threat]:
    grid, zone = war.grid, war.zone(FINNISH)
    strength: dict[Hex, float] = {}
    for unit in foes(war, FINNISH):
        strength[unit.hex] = strength.get(unit.hex, 0) + war.counter(unit).attack / (1 + unit.suppressed)
    attacks: dict[Hex, float] = {}
    at_risk = dict.fromkeys(_LIKELIHOODS, 0)
    for origin, attack in strength.items():
        near = grid.disc(origin, _TWO_MOVES)
        for likelihood, hexes, members in _struck(
            war.board, war.state.frozen, origin, war.occupied[FINNISH] & near, zone & near
        ):
            at_risk[likelihood] |= hexes
            for hex_ in members:
                attacks[hex_] = attacks.get(hex_, 0) + attack * likelihood
    found: dict[Hex, Threat] = {}
    for likelihood in reversed(_LIKELIHOODS):
        for hex_ in grid.members(at_risk[likelihood]):
            found[hex_] = Threat(likelihood, min(attacks[hex_], doctrine.most_attack))
    return found


def falls(war: War, hex_: Hex, threat: Threat, defence: float, doctrine: Orders) -> float:
    """Roughly the chance that the hex is lost."""
    resistance = 1 + doctrine.holding_power * defence * (1 + 0.5 * cover(war, FINNISH, hex_))
    return threat.likelihood * threat.attack / (threat.attack + resistance)


def _points(war: War, hex_: Hex, doctrine: Orders) -> float:
    worth = war.kit.worth
    beside = sum(worth[at] for at in war.grid.neighbours[hex_] if at in worth and war.holder(at) == FINNISH)
    return stake(war, hex_, doctrine) + doctrine.road_block * (hex_ in worth) + 0.15 * beside


def need(
    war: War, danger: dict[Hex, Threat], hex_: Hex, defence: float, more: float, doctrine: Orders
) -> float:
    """The points that so much more defence would save here."""
    if (threat := danger.get(hex_)) is None or not (points := _points(war, hex_, doctrine)):
        return 0.0
    return points * (
        falls(war, hex_, threat, defence, doctrine) - falls(war, hex_, threat, defence + more, doctrine)
    )


class Defensive(Staff):
    def __init__(self, war: War, side: str, doctrine: Orders) -> None:
        super().__init__(war, side, doctrine)
        # No Soviet turn follows the last Finnish one, so then only the score matters.
        self._last = doctrine.seasoned and war.state.turn == TURNS
        self._danger = {} if self._last else threats(war, doctrine)
        self._area = war.grid.everywhere if self._last else finnish_area(war)
        self._lifelines = [] if self._last else lifelines(war)

    def plan(self) -> Plan:
        war, doctrine = self.war, self.doctrine
        if doctrine.seasoned and war.state.phase == "movement":
            for unit, to in winning_dash(war):
                self.send(unit, to, "With units at three Soviet supply cities, Finland wins at once.")
            if doctrine.skirmishes > 0 or self._last:
                self._break_down()
            for id_, city in (
                raiders(war, self.waiting()).items() if doctrine.dash > 0 and not self._last else ()
            ):
                self._stalk(war.state.units[id_], city)
        for unit in self.waiting():
            if doctrine.stands > 0 and self._must_stay(unit):
                self.pending.discard(unit.id)
        calm = war.grid.set_of(hex_ for hex_, threat in self._danger.items() if threat.attack < doctrine.calm)
        calm = (war.grid.everywhere if self._last else calm) & war.board.home[FINNISH]
        for unit in self.waiting()[::-1] if self._last else ():
            self._post(unit, least=1)
        spare = [
            unit for unit in self.waiting() if self.reach(unit) & war.grid.around(war.occupied[SOVIET]) & calm
        ]
        self.assault(
            spare,
            lambda unit: calm & (self._area | self_supplied(war, unit.type)),
            doctrine.least_counterattack,
        )
        for unit in self.waiting():
            self._post(unit)
        return self.finish()

    def _break_down(self) -> None:
        """Regiments into skiers; on the last turn, any unit that has all its parts, as each can dispute a place."""
        war = self.war
        for unit in self.waiting():
            way = next(iter(pool.breakdowns(war, unit.type)), None)
            if (
                way
                and not way.missing
                and (self._last or all(war.counters[part].arm == "ski" for part in way.parts))
            ):
                before = set(war.state.units)
                pool.break_down(war, unit, way)
                self.pending = self.pending - {unit.id} | war.state.units.keys() - before
                self.orders += [
                    Why("Small units cover more ground."),
                    f"select {unit.id}",
                    f"break {way.number}",
                ]

    def _stalk(self, unit: Unit, city: Hex) -> None:
        """To lie up beside the city or, while that is guarded, to wait in supply a move away."""
        war, grid = self.war, self.war.grid
        fed = self._area | self_supplied(war, unit.type)
        watched = grid.spread(grid.set_of(foe.hex for foe in foes(war, FINNISH)), grid.everywhere, 2)
        guarded = watched[0] & grid.disc(city, 2) and distance(unit.hex, city) <= POISED

        def score(hex_: Hex) -> float:
            bit, gap = grid.bit[hex_], distance(hex_, city)
            peril = falls(war, hex_, self._danger.get(hex_, Threat()), 1, self.doctrine)
            value = -max(gap, 1) - 2 * peril - (not bit & fed and gap > 1) * (3 if guarded else 0.5)
            return value - 1.5 * bool(bit & watched[1]) - 0.5 * bool(bit & watched[2])

        why = f"It stalks {war.board.place_name(city)}. Units at three Soviet supply cities win the war."
        self.send_to_best(unit, grid.members(self.reach(unit)), score, lambda _: why)

    def _must_stay(self, unit: Unit) -> bool:
        """A place in danger keeps its strongest unit, and a fortification in the front line its divisions."""
        war, likelihood = self.war, self._danger.get(unit.hex, Threat()).likelihood
        place, counter = war.board.places.get(unit.hex), war.counter(unit)
        if place is None or place.side != FINNISH or excess(war, unit.hex, [*self.settled(unit.hex), unit]):
            return False
        if place.kind == "fortification" and likelihood == _LIKELIHOODS[0] and counter.size == "division":
            return True
        return likelihood >= _LIKELIHOODS[1] and self._defence(unit.hex) <= 1 <= counter.defence

    def _post(self, unit: Unit, least: float | None = None) -> None:
        """With `least`, the unit is left without orders unless some hex is worth so much."""
        war, grid, counter, doctrine = self.war, self.war.grid, self.war.counter(unit), self.doctrine
        worth, danger = war.kit.worth, self._danger
        fed = self._area | self_supplied(war, unit.type)
        settled = [each for each in war.units_of(FINNISH) if each.id not in self.pending]
        cut = union([war.zone_from(each) for each in settled])
        lost = grid.set_of(
            at for at in worth if war.holder(at) == SOVIET and war.board.places[at].side == FINNISH
        )
        scoring = lost & ~(cut if doctrine.seasoned else war.zone(FINNISH))
        late, retake = (1.0, 1.0) if self._last else (lateness(war) * doctrine.dispute, doctrine.retake)
        posts = [hex_ for hex_ in worth if war.holder(hex_) == FINNISH and hex_ in danger]
        goal = max(
            posts, key=lambda at: self._need(at, counter.defence) / (4 + distance(unit.hex, at)), default=None
        )
        skis = counter.arm == "ski"
        roads = [(road, attack) for road, attack in self._lifelines if skis and not road & cut]
        haunts = self._haunts(unit, lost, settled) if doctrine.lurk > 0 else []
        contested, risked = grid.around(scoring), doctrine.risk * unit_worth(war, unit, doctrine)

        def disputed(hex_: Hex) -> int:
            zone = war.zone_from(replace(unit, hex=hex_)) if doctrine.seasoned else grid.everywhere
            return sum(worth[at] for at in grid.neighbours[hex_] if grid.bit[at] & scoring & zone)

        def starved(hex_: Hex) -> int:
            zone = war.zone_from(replace(unit, hex=hex_))
            return sum(attack for road, attack in roads if road & zone)

        def score(hex_: Hex) -> float:
            bit, defence = grid.bit[hex_], self._defence(hex_)
            value = thumb = need(war, danger, hex_, defence, counter.defence, doctrine) * (
                1 if hex_ in worth else doctrine.outpost
            )
            if hex_ in worth and war.holder(hex_) == SOVIET:
                value += worth[hex_] * (
                    retake if war.board.places[hex_].side == FINNISH or self._last else doctrine.raid
                )
            if bit & contested:
                value += late * disputed(hex_)
            peril = (
                falls(war, hex_, danger[hex_], defence + counter.defence, doctrine) if hex_ in danger else 0
            )
            value -= risked * peril**2
            if peril and doctrine.odds > 0:
                trust = min(1.0, doctrine.odds)
                value += trust * (
                    self._by_the_table(hex_, defence, counter.defence) - thumb + risked * peril**2
                )
            if haunts:
                value += (
                    doctrine.lurk * (1 - peril) * max(points * bool(bit & hexes) for points, hexes in haunts)
                )
            value -= doctrine.hunger * (not bit & fed) + doctrine.pull * (distance(hex_, goal) if goal else 0)
            if roads:
                value += doctrine.starved * starved(hex_)
            value -= doctrine.abroad * (war.board.country[hex_] == SOVIET and not self._last)
            return value + 0.15 * (hex_ == unit.hex)

        def why(hex_: Hex) -> str:
            if hex_ in worth:
                return f"It {'takes' if war.holder(hex_) == SOVIET else 'strengthens'} {war.board.place_name(hex_)}."
            if starved(hex_):
                return "Its zone of control cuts the road that feeds a Soviet HQ."
            if disputed(hex_):
                return "Its zone of control keeps a lost place from scoring."
            if any(grid.bit[hex_] & hexes for _, hexes in haunts):
                return "From here it can dispute a lost place on the last turn."
            return (
                f"It supports {war.board.place_name(goal)}, with the least risk to itself."
                if goal
                else "It is safer here."
            )

        worthwhile = grid.set_of([*worth, *([goal] if goal else [])]) | contested | grid.disc(unit.hex, 2)
        for road, _ in roads:
            worthwhile |= grid.around(road)
        for _, hexes in haunts:
            worthwhile |= hexes & ~grid.around(war.occupied[SOVIET])
        if goal:
            worthwhile |= grid.disc(goal, 2)
        hexes = grid.members(self.reach(unit) & worthwhile)
        if least is None or max(map(score, hexes)) >= least:
            self.send_to_best(unit, hexes, score, why)

    def _haunts(self, unit: Unit, lost: HexSet, settled: list[Unit]) -> list[tuple[float, HexSet]]:
        """For each lost place that no other unit is waiting for: its points, and the hexes to wait in."""
        war, turns_left = self.war, TURNS - self.war.state.turn
        if not 0 < turns_left <= _LURKING_TURNS or war.counter(unit).arm != "ski":
            return []
        waiting, found = war.grid.set_of(each.hex for each in settled), []
        for at in war.grid.members(lost):
            hexes = war.grid.disc(at, 1 + 2 * turns_left)
            if hexes & self.reach(unit):
                found.append(
                    (
                        war.kit.worth[at] / turns_left**0.5 / (1 + 2 * (hexes & waiting).bit_count()) ** 2,
                        hexes,
                    )
                )
        return sorted(found, reverse=True)[:2]

    def _by_the_table(self, hex_: Hex, defence: int, more: int) -> float:
        war, threat = self.war, self._danger[hex_]
        points = _points(war, hex_, self.doctrine) * (1 if hex_ in war.kit.worth else self.doctrine.outpost)
        before, after = (
            prospect(war, hex_, threat.attack, each, points, self.doctrine)
            for each in (defence, defence + more)
        )
        return threat.likelihood * (after - before)

    def _defence(self, hex_: Hex) -> int:
        if hex_ not in self.war.stacks:
            return 0
        return sum(self.war.counter(unit).defence for unit in self.settled(hex_))

    def _need(self, hex_: Hex, more: float) -> float:
        return need(self.war, self._danger, hex_, self._defence(hex_), more, self.doctrine)
