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
    if hex_ not in staff.world.stacks:
        return 0
    return sum(staff.world.counter(unit).defence for unit in staff.settled(hex_))


class Posting:
    def __init__(self, staff: Staff, situation: Situation, unit: Unit) -> None:
        world, parameters = staff.world, staff.parameters
        self._staff, self._world, self._parameters, self._unit = staff, world, parameters, unit
        self._last, self._danger, self._counter = situation.last, situation.danger, world.counter(unit)
        self._fed = situation.supplied | self_supplied(world, unit.type)
        skis = self._counter.arm == "ski"
        others = world.units_of(FINNISH) if skis or parameters.seasoned else []  # only then do they matter
        settled = [each for each in others if each.id not in staff.pending]
        cut, places = union([world.zone_from(each) for each in settled]), world.board.places
        lost = [
            at for at in world.components.worth if world.holder(at) == SOVIET and places[at].side == FINNISH
        ]
        self._scoring = world.grid.set_of(lost) & ~(cut if parameters.seasoned else world.zone(FINNISH))
        self._contested = world.grid.around(self._scoring)
        held = [at for at in world.components.worth if world.holder(at) == FINNISH and at in self._danger]
        self._goal = max(held, key=lambda at: self._need(at) / (4 + distance(unit.hex, at)), default=None)
        self._roads = [(road, attack) for road, attack in situation.lifelines if skis and not road & cut]
        self._haunts = self._places_to_haunt(lost, settled) if skis and parameters.lurk > 0 else []
        self._risked = parameters.risk * unit_worth(world, unit, parameters)

    def candidates(self) -> list[Hex]:
        world, grid = self._world, self._world.grid
        hexes = grid.set_of(world.components.worth) | self._contested | grid.disc(self._unit.hex, 2)
        for road, _ in self._roads:
            hexes |= grid.around(road)
        for _, near in self._haunts:
            hexes |= near & ~grid.around(world.occupied[SOVIET])
        if self._goal:
            hexes |= grid.disc(self._goal, 2)
        return grid.members(self._staff.reach(self._unit) & hexes)

    def score(self, hex_: Hex) -> float:
        world, parameters, bit = self._world, self._parameters, self._world.grid.bit[hex_]
        value, peril = self._holding(hex_) if hex_ in self._danger else (0.0, 0.0)
        if hex_ in world.components.worth and world.holder(hex_) == SOVIET:
            share = parameters.retake if world.board.places[hex_].side == FINNISH else parameters.raid
            value += world.components.worth[hex_] * (1 if self._last else share)
        if bit & self._contested:
            value += self._disputed(hex_) * (1 if self._last else lateness(world) * parameters.dispute)
        if self._haunts:
            value += parameters.lurk * (1 - peril) * self._haunted(hex_)
        way = distance(hex_, self._goal) if self._goal else 0
        value -= parameters.hunger * (not bit & self._fed) + parameters.pull * way
        if self._roads:
            value += parameters.starved * self._starved(hex_)
        value -= parameters.abroad * (world.board.country[hex_] == SOVIET and not self._last)
        return value + 0.15 * (hex_ == self._unit.hex)

    def why(self, hex_: Hex) -> str:
        world, name = self._world, self._world.board.place_name
        if hex_ in world.components.worth:
            return f"It {'takes' if world.holder(hex_) == SOVIET else 'strengthens'} {name(hex_)}."
        if self._starved(hex_):
            return "Its zone of control cuts the road that feeds a Soviet HQ."
        if self._disputed(hex_):
            return "Its zone of control keeps a lost place from scoring."
        if self._haunted(hex_):
            return "From here it can dispute a lost place on the last turn."
        return f"It supports {name(self._goal)}, at little risk." if self._goal else "It is safer here."

    def _need(self, hex_: Hex) -> float:
        defence = defence_of(self._staff, hex_)
        return need(self._world, self._danger, hex_, defence, self._counter.defence, self._parameters)

    def _holding(self, hex_: Hex) -> tuple[float, float]:
        """What the unit would save there less what it would risk, and the chance that the hex falls."""
        world, parameters, threat = self._world, self._parameters, self._danger[hex_]
        before = defence_of(self._staff, hex_)
        after, share = (
            before + self._counter.defence,
            1 if hex_ in world.components.worth else parameters.outpost,
        )
        peril = falls(world, hex_, threat, after, parameters)
        value = self._need(hex_) * share - self._risked * peril**2
        if parameters.odds > 0:
            points = points_at(world, hex_, parameters) * share
            gain = prospect(world, hex_, threat.attack, after, points, parameters)
            gain -= prospect(world, hex_, threat.attack, before, points, parameters)
            value += min(1.0, parameters.odds) * (threat.likelihood * gain - value)
        return value, peril

    def _zone(self, hex_: Hex) -> HexSet:
        return self._world.zone_from(replace(self._unit, hex=hex_))

    def _disputed(self, hex_: Hex) -> int:
        grid = self._world.grid
        places = self._scoring & (self._zone(hex_) if self._parameters.seasoned else grid.everywhere)
        return sum(self._world.components.worth[at] for at in grid.neighbours[hex_] if grid.bit[at] & places)

    def _starved(self, hex_: Hex) -> int:
        zone = self._zone(hex_)
        return sum(attack for road, attack in self._roads if road & zone)

    def _haunted(self, hex_: Hex) -> float:
        return max((points for points, near in self._haunts if near & self._world.grid.bit[hex_]), default=0)

    def _places_to_haunt(self, lost: Sequence[Hex], settled: Sequence[Unit]) -> list[tuple[float, HexSet]]:
        """The lost places that few others are waiting to dispute: the points, and the hexes to wait in."""
        world, turns_left = self._world, self._world.last_turn - self._world.state.turn
        waiting, found = world.grid.set_of(each.hex for each in settled), []
        for at in lost if 0 < turns_left <= _LURKING_TURNS else ():
            near = world.grid.disc(at, 1 + 2 * turns_left)
            if near & self._staff.reach(self._unit):
                rivals = (near & waiting).bit_count()
                found.append((world.components.worth[at] / turns_left**0.5 / (1 + 2 * rivals) ** 2, near))
        return sorted(found, reverse=True)[:2]
