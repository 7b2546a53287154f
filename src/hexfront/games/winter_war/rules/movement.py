"""Ground movement by road and rail too (10), and zones of control (9.2). Costs are in half points."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from hexfront.errors import Refusal
from hexfront.games.winter_war.constants import ENEMY, FINNISH, SOVIET, points
from hexfront.games.winter_war.rules.stacking import out_of_bounds, refuse_bounds
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import War
from hexfront.hexmap.coordinates import Hex, label
from hexfront.hexmap.hex_sets import HexSet
from hexfront.hexmap.paths import explore
from hexfront.hexmap.paths_by_sets import cost_in, union

RAIL_COST = 2
_ANY_DISTANCE = 300


class Leg(Struct, frozen=True):
    path: list[Hex]
    cost: int
    by_rail: bool


def allowance(war: War, unit: Unit) -> int:
    move = war.counter(unit).move
    return 2 * (move // 2 if unit.suppressed else move)  # 16.1


def infiltrates(war: War, unit: Unit) -> bool:
    """24.3"""
    counter = war.counter(unit)
    able = counter.small and counter.arm == "ski" and not unit.suppressed
    return able and war.plays("infiltration") and not war.state.low_morale


def screens(war: War) -> list[Unit]:
    """The Soviet units that Finnish skiers cannot slip past (24.5)."""
    soviets = war.units_of(SOVIET) if war.plays("better-prepared") else []
    return [unit for unit in soviets if war.counter(unit).arm in ("ski", "cavalry")]


def closed_zone(war: War, unit: Unit, origin: Hex) -> HexSet:
    """The part of the enemy zone that this unit cannot enter from a hex that is itself in the zone."""
    zone = war.zone(ENEMY[unit.side])
    if not infiltrates(war, unit):
        return zone
    screened = union([war.zone_from(screen) for screen in screens(war)])
    return zone if screened & war.grid.bit[origin] else screened


def refuse_moving(war: War, unit: Unit) -> Refusal | None:
    """Why this unit cannot move at all now."""
    counter = war.counters[unit.type]
    if counter.static:
        return Refusal("10.0", "A static unit never moves")
    if unit.hex in war.state.laagers:
        return Refusal("24.1", "Units in a laager cannot move")
    if unit.landed and unit.landed == war.state.turn:
        return Refusal("20.4", "Allies that have just landed move no further in this turn")
    if unit.halted:
        return _why_halted(war, unit)
    if counter.arm == "train":
        if unit.suppressed or war.state.phase == "events":
            return Refusal("19.1/train", "The train moves only by rail, which is closed to it now")
    elif unit.spent and unit.spent >= allowance(war, unit):
        return Refusal("10.0", "This unit has used all its movement")
    return None


def _why_halted(war: War, unit: Unit) -> Refusal:
    counter = war.counter(unit)
    if war.zone(ENEMY[unit.side]) & war.grid.bit[unit.hex]:
        return Refusal("9.2", "An enemy zone of control has ended its move")
    if counter.arm == "paratroop":
        return Refusal("19.2/paratroops", "Paratroops do not move in the phase of their drop")
    if counter.amphibious and not unit.spent:
        return Refusal("20.2", "A unit that has put to sea moves no further")
    return Refusal("11.0", "A unit that breaks down or reorganizes after moving moves no further")


def refuse_rail(war: War, unit: Unit) -> Refusal | None:
    if unit.suppressed:
        return Refusal("16.1", "A suppressed unit cannot go by rail")
    if unit.railed:
        return Refusal("10.1", "A unit goes by rail only once in a phase")
    if war.state.phase == "events":
        return Refusal("17.2/radio-intelligence", "This move cannot go by rail")
    if war.state.blizzard_turn == war.state.turn:
        return Refusal("17.3/severe-climate", "No trains run in this turn")
    return None


class Moves:
    """Where one unit can go from where it stands: on foot, and on foot again after a journey by rail."""

    def __init__(self, war: War, unit: Unit) -> None:
        board, counter, enemy = war.board, war.counter(unit), ENEMY[unit.side]
        self._bit, self._unit, self._grid = war.grid.bit, unit, war.grid
        self._ways = ways = board.ways(counter.gait, war.state.frozen)
        self._railway = board.railways[unit.side]
        self._start = start = self._bit[unit.hex]
        self._zone = zone = war.zone(enemy)
        self._barred = barred = war.occupied[enemy] | out_of_bounds(war, counter)
        self._first_barred = barred | (closed_zone(war, unit, unit.hex) if start & zone else 0)
        cut = war.grid.set_of(war.state.interdicted) if unit.side == FINNISH else 0  # 12.2.2
        self._off_rail = barred | cut | board.too_steep(counter.gait)
        self._left = left = allowance(war, unit) - unit.spent
        self._train = counter.arm == "train"
        self._seeds = [0] * (max(left, 0) + 1)
        self._boardings: list[tuple[HexSet, HexSet]] = []
        self._walks = self._rides = self._seeds.copy()
        self._rail_seeds = self._seeds.copy()
        self.reached = 0
        if refuse_moving(war, unit):
            return
        if self._train:
            self.reached = self._board(start & ~cut) & ~start
            return
        self._seeds[0] = start
        for to, cost in ways.edges[unit.hex]:
            if not self._bit[to] & self._first_barred:
                if cost <= left:
                    self._seeds[cost] |= self._bit[to]
                elif not unit.spent:  # 10.0: one hex is always possible
                    self.reached |= self._bit[to]
        self._walks = ways.waves(self._seeds, barred, zone | start)
        if not refuse_rail(war, unit):
            self._ride(barred, cut)
        self.reached = (self.reached | union(self._walks) | union(self._rides)) & ~start

    def _ride(self, barred: HexSet, cut: HexSet) -> None:
        served = 0
        for cost in range(self._left - RAIL_COST + 1):
            stations = (
                self._walks[cost] & self._railway.enterable & ~(served | cut | self._zone & ~self._start)
            )
            if stations:
                self._rail_seeds[cost + RAIL_COST] = line = self._board(stations) & ~stations
                served |= line
        if served:
            self._rides = self._ways.waves(self._rail_seeds, barred, self._zone)

    def _board(self, stations: HexSet) -> HexSet:
        """All that a train reaches from these hexes."""
        line = front = stations
        if stations & self._start:
            front = stations & ~self._start | self._railway.beyond(self._start) & ~(
                self._first_barred | self._off_rail
            )
            line |= front
        passed = self._railway.flood(front & ~self._zone, ~(self._zone | self._off_rail))
        line |= passed | self._railway.beyond(passed) & ~self._off_rail
        self._boardings.append((stations, line))
        return line

    @property
    def passable(self) -> HexSet:
        """The hexes that a march could go through."""
        return union(self._walks[:-1]) & ~(self._zone | self._start)

    def steps_from(self, here: Hex, spent: int) -> Iterator[tuple[Hex, int]]:
        """Where a march that has cost so much goes next, and its cost by then."""
        if spent and self._bit[here] & self._zone:
            return
        for to, cost in self._ways.edges[here]:
            if not self._bit[to] & (self._barred if spent else self._first_barred):
                if spent + cost <= self._left:
                    yield to, spent + cost
                elif not spent and not self._unit.spent:  # 10.0: one hex is always possible
                    yield to, max(1, self._left)

    def lines(self) -> dict[Hex, list[Hex]]:
        """The shortest way to each hex that the unit could reach by rail alone."""
        origin = self._unit.hex
        paths, queue = {origin: [origin]}, [] if self._start & self._off_rail else [origin]
        for here in queue:
            closed = self._off_rail | (self._first_barred if here == origin else 0)
            for to, _ in self._railway.edges[here]:
                if to not in paths and not self._bit[to] & closed:
                    paths[to] = [*paths[here], to]
                    if not self._bit[to] & self._zone:
                        queue.append(to)
        del paths[origin]
        return paths

    def cost(self, to: Hex) -> tuple[int, bool]:
        """The least that it costs to get there, and whether that way goes by rail."""
        if self._train:
            return 0, True
        walk, ride = cost_in(self._walks, self._bit[to]), cost_in(self._rides, self._bit[to])
        return max(1, min(walk, ride, self._left)), ride < walk

    def leg(self, to: Hex) -> Leg:
        cost, by_rail = self.cost(to)
        if not by_rail:
            return Leg(self._walk(to), cost, False)
        onward = [to] if self._train else self._ways.trace(self._rides, self._rail_seeds, self._zone, to)
        ride = self._rail_path(onward[0])
        return Leg(self._walk(ride[0])[:-1] + ride + onward[1:], cost, True)

    def _walk(self, to: Hex) -> list[Hex]:
        origin = self._unit.hex
        if to == origin:
            return [origin]
        if not union(self._walks) & self._bit[to]:
            return [origin, to]
        return [origin, *self._ways.trace(self._walks, self._seeds, self._zone | self._start, to)]

    def _rail_path(self, to: Hex) -> list[Hex]:
        bit = self._bit
        stations, line = next(
            (stations, line) for stations, line in self._boardings if line & ~stations & bit[to]
        )
        # Searched from the far end, so that each hex knows the next one towards it.
        onward, queue, origin, passable = {to: 0}, [to], self._unit.hex, line & ~self._zone
        for here in queue:
            if bit[here] & stations:
                break
            for back, _ in self._railway.edges[here]:
                if back not in onward and (
                    bit[back] & line and not bit[here] & self._first_barred
                    if back == origin
                    else bit[back] & passable
                ):
                    onward[back] = here
                    queue.append(back)
        path = [here]
        while onward[path[-1]]:
            path.append(onward[path[-1]])
        return path


def moves(war: War, unit: Unit) -> Moves:
    found: Moves | None = war.memo.get(("moves", unit.id))
    if found is None:
        found = war.memo["moves", unit.id] = Moves(war, unit)
    return found


def travel(war: War, unit: Unit, path: Sequence[Hex], how: str, section: str, **changes: int | bool) -> None:
    """Take a unit along a path, by any means but flight."""
    if war.concealed(unit) and any(war.board.country[hex_] == ENEMY[unit.side] for hex_ in path):
        unit = war.update(unit, seen=True)  # 24.2
    war.say(
        f"{war.told(unit)} {how} {war.board.place_name(path[-1])}.",
        section,
        unit.side,
        "move",
        piece=unit.id,
        path=path,
    )
    war.update(unit, hex=path[-1], **changes)
    for hex_ in path[1:]:
        if hex_ in war.board.places:
            war.enter(unit.side, hex_)


def march(war: War, unit: Unit, leg: Leg) -> None:
    halted = bool(war.zone(ENEMY[unit.side]) & war.grid.bit[leg.path[-1]])
    how, section = ("goes by rail to", "10.2") if leg.by_rail else ("moves to", "10.0")
    changes = {"spent": unit.spent + leg.cost, "railed": unit.railed or leg.by_rail, "halted": halted}
    travel(war, unit, leg.path, how, section, **changes)
    if war.board.country[unit.hex] == "neutral":  # 17.2
        unit = war.state.units[unit.id]
        if (war.grid.bit[unit.hex] | moves(war, unit).reached) & war.board.home[SOVIET]:
            war.update(unit, bound_to_finland=True)


def stranded_allies(war: War) -> list[Unit]:
    """The Allies that have just come overland, and are not in Finland (17.2)."""
    country = war.board.country
    return [
        unit
        for unit in war.state.units.values()
        if country[unit.hex] == "neutral" or (unit.bound_to_finland and country[unit.hex] != FINNISH)
    ]


def refuse_move(war: War, unit: Unit, to: Hex) -> Refusal | None:
    """Why `moves` does not reach this hex."""
    board, bit, counter, frozen = war.board, war.grid.bit, war.counter(unit), war.state.frozen
    if moves(war, unit).reached & bit.get(to, 0):
        return None
    if (
        refusal := refuse_moving(war, unit)
        or board.refuse_hex(counter.gait, to, frozen)
        or refuse_bounds(war, counter, to)
    ):
        return refusal
    if to == unit.hex:
        return Refusal("10.0", "The unit is there already")
    if war.occupied[ENEMY[unit.side]] & bit[to]:
        return Refusal("10.0", f"The enemy holds {label(to)}. Attacks come in the combat phase")
    ways = board.ways(counter.gait, frozen)
    direct = explore(ways.edges, unit.hex, _ANY_DISTANCE, (), ())
    near, left = war.grid.neighbours[to], allowance(war, unit) - unit.spent
    if unit.hex in near and (refusal := _refuse_path(war, unit, [unit.hex, to])):
        return refusal
    if direct.cost.get(to, left + 1) <= left:
        return _refuse_path(war, unit, direct.path(to))
    line = explore(board.railways[unit.side].edges, unit.hex, _ANY_DISTANCE, (), ())
    if to in line.cost:
        closed = None if counter.arm == "train" else refuse_rail(war, unit)
        costly = Refusal("10.2", f"A journey by rail costs 1 MP, and the unit has {points(left)}")
        return closed or _refuse_path(war, unit, line.path(to), by_rail=True) or costly
    if to not in direct.cost:
        steps = [board.refuse_step(counter.gait, origin, to, frozen) for origin in near]
        apart = Refusal("10.1", f"No way that this unit can take leads to {label(to)}")
        return steps[0] if all(steps) or (counter.arm == "train" and steps[0]) else apart
    halved = " (halved, as it is suppressed)" * unit.suppressed
    return Refusal(
        "10.0", f"{label(to)} is {points(direct.cost[to])} MP away, and the unit has {points(left)}{halved}"
    )


def _refuse_path(war: War, unit: Unit, path: list[Hex], *, by_rail: bool = False) -> Refusal | None:
    bit, zone, counter = war.grid.bit, war.zone(ENEMY[unit.side]), war.counter(unit)
    cut = set(war.state.interdicted if unit.side == FINNISH and (by_rail or counter.arm == "train") else ())
    for here, to in pairwise(path):
        if refusal := war.board.refuse_step(counter.gait, here, to, war.state.frozen):
            return refusal
        if here == unit.hex and bit[here] & zone and bit[to] & closed_zone(war, unit, here):
            return Refusal("9.2", f"{label(here)} and {label(to)} are both in an enemy zone of control")
        if here != unit.hex and bit[here] & zone:
            return Refusal("9.2", f"The enemy zone of control at {label(here)} ends the move")
        if bit[to] & war.occupied[ENEMY[unit.side]]:
            return Refusal("10.0", f"The enemy at {label(to)} bars the way")
        if here in cut or to in cut:
            return Refusal("12.2.2", "No train runs into or out of an interdicted hex")
        if refusal := refuse_bounds(war, counter, to):
            return refusal
    return None
