"""What each hex is worth, in victory points, as the post of one Finnish unit."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from hexfront.games.winter_war.bots.appraisal import lateness, unit_worth
from hexfront.games.winter_war.bots.holding import prospect
from hexfront.games.winter_war.bots.marching import Staff
from hexfront.games.winter_war.bots.threats import Threat, falls, need, points_at
from hexfront.games.winter_war.constants import FINNISH, SOVIET
from hexfront.games.winter_war.rules.supply import self_supplied
from hexfront.games.winter_war.state import Unit
from hexfront.hexmap.coordinates import Hex, distance
from hexfront.hexmap.hex_sets import HexSet
from hexfront.hexmap.paths_by_sets import union

_LURKING_TURNS = 4


class Situation(Struct, frozen=True):
    """As the phase began."""

    last: bool  # no Soviet turn follows, so only the score matters
    danger: dict[Hex, Threat]
    supplied: HexSet
    lifelines: list[tuple[HexSet, int]]


def defence_of(staff: Staff, hex_: Hex) -> int:
    if hex_ not in staff.war.stacks:
        return 0
    return sum(staff.war.counter(unit).defence for unit in staff.settled(hex_))


class Posting:
    def __init__(self, staff: Staff, situation: Situation, unit: Unit) -> None:
        war, doctrine = staff.war, staff.doctrine
        self._staff, self._war, self._doctrine, self._unit = staff, war, doctrine, unit
        self._last, self._danger, self._counter = situation.last, situation.danger, war.counter(unit)
        self._fed = situation.supplied | self_supplied(war, unit.type)
        settled = [each for each in war.units_of(FINNISH) if each.id not in staff.pending]
        cut, places = union([war.zone_from(each) for each in settled]), war.board.places
        lost = [at for at in war.kit.worth if war.holder(at) == SOVIET and places[at].side == FINNISH]
        self._scoring = war.grid.set_of(lost) & ~(cut if doctrine.seasoned else war.zone(FINNISH))
        self._contested = war.grid.around(self._scoring)
        held = [at for at in war.kit.worth if war.holder(at) == FINNISH and at in self._danger]
        self._goal = max(held, key=lambda at: self._need(at) / (4 + distance(unit.hex, at)), default=None)
        skis = self._counter.arm == "ski"
        self._roads = [(road, attack) for road, attack in situation.lifelines if skis and not road & cut]
        self._haunts = self._places_to_haunt(lost, settled) if skis and doctrine.lurk > 0 else []
        self._risked = doctrine.risk * unit_worth(war, unit, doctrine)

    def candidates(self) -> list[Hex]:
        war, grid = self._war, self._war.grid
        hexes = grid.set_of(war.kit.worth) | self._contested | grid.disc(self._unit.hex, 2)
        for road, _ in self._roads:
            hexes |= grid.around(road)
        for _, near in self._haunts:
            hexes |= near & ~grid.around(war.occupied[SOVIET])
        if self._goal:
            hexes |= grid.disc(self._goal, 2)
        return grid.members(self._staff.reach(self._unit) & hexes)

    def score(self, hex_: Hex) -> float:
        war, doctrine, bit = self._war, self._doctrine, self._war.grid.bit[hex_]
        value, peril = self._holding(hex_) if hex_ in self._danger else (0.0, 0.0)
        if hex_ in war.kit.worth and war.holder(hex_) == SOVIET:
            share = doctrine.retake if war.board.places[hex_].side == FINNISH else doctrine.raid
            value += war.kit.worth[hex_] * (1 if self._last else share)
        if bit & self._contested:
            value += self._disputed(hex_) * (1 if self._last else lateness(war) * doctrine.dispute)
        if self._haunts:
            value += doctrine.lurk * (1 - peril) * self._haunted(hex_)
        way = distance(hex_, self._goal) if self._goal else 0
        value -= doctrine.hunger * (not bit & self._fed) + doctrine.pull * way
        if self._roads:
            value += doctrine.starved * self._starved(hex_)
        value -= doctrine.abroad * (war.board.country[hex_] == SOVIET and not self._last)
        return value + 0.15 * (hex_ == self._unit.hex)

    def why(self, hex_: Hex) -> str:
        war, name = self._war, self._war.board.place_name
        if hex_ in war.kit.worth:
            return f"It {'takes' if war.holder(hex_) == SOVIET else 'strengthens'} {name(hex_)}."
        if self._starved(hex_):
            return "Its zone of control cuts the road that feeds a Soviet HQ."
        if self._disputed(hex_):
            return "Its zone of control keeps a lost place from scoring."
        if self._haunted(hex_):
            return "From here it can dispute a lost place on the last turn."
        return f"It supports {name(self._goal)}, at little risk." if self._goal else "It is safer here."

    def _need(self, hex_: Hex) -> float:
        defence = defence_of(self._staff, hex_)
        return need(self._war, self._danger, hex_, defence, self._counter.defence, self._doctrine)

    def _holding(self, hex_: Hex) -> tuple[float, float]:
        """What the unit would save there less what it would risk, and the chance that the hex falls."""
        war, doctrine, threat = self._war, self._doctrine, self._danger[hex_]
        before = defence_of(self._staff, hex_)
        after, share = before + self._counter.defence, 1 if hex_ in war.kit.worth else doctrine.outpost
        peril = falls(war, hex_, threat, after, doctrine)
        value = self._need(hex_) * share - self._risked * peril**2
        if doctrine.odds > 0:
            points = points_at(war, hex_, doctrine) * share
            gain = prospect(war, hex_, threat.attack, after, points, doctrine)
            gain -= prospect(war, hex_, threat.attack, before, points, doctrine)
            value += min(1.0, doctrine.odds) * (threat.likelihood * gain - value)
        return value, peril

    def _zone(self, hex_: Hex) -> HexSet:
        return self._war.zone_from(replace(self._unit, hex=hex_))

    def _disputed(self, hex_: Hex) -> int:
        grid = self._war.grid
        places = self._scoring & (self._zone(hex_) if self._doctrine.seasoned else grid.everywhere)
        return sum(self._war.kit.worth[at] for at in grid.neighbours[hex_] if grid.bit[at] & places)

    def _starved(self, hex_: Hex) -> int:
        zone = self._zone(hex_)
        return sum(attack for road, attack in self._roads if road & zone)

    def _haunted(self, hex_: Hex) -> float:
        return max((points for points, near in self._haunts if near & self._war.grid.bit[hex_]), default=0)

    def _places_to_haunt(self, lost: Sequence[Hex], settled: Sequence[Unit]) -> list[tuple[float, HexSet]]:
        """The lost places that few others are waiting to dispute: the points, and the hexes to wait in."""
        war, turns_left = self._war, self._war.last_turn - self._war.state.turn
        waiting, found = war.grid.set_of(each.hex for each in settled), []
        for at in lost if 0 < turns_left <= _LURKING_TURNS else ():
            near = war.grid.disc(at, 1 + 2 * turns_left)
            if near & self._staff.reach(self._unit):
                rivals = (near & waiting).bit_count()
                found.append((war.kit.worth[at] / turns_left**0.5 / (1 + 2 * rivals) ** 2, near))
        return sorted(found, reverse=True)[:2]
