"""Sharing units out among attacks, and moving them up for the attacks that are worth making."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations

from msgspec.structs import replace

from hexfront.games.winter_war.bots.appraisal import Appraiser, ground_worth, stake
from hexfront.games.winter_war.bots.parameters import WinterWarParameters
from hexfront.games.winter_war.constants import ENEMY, SOVIET
from hexfront.games.winter_war.rules.combat import refuse_attacker, refuse_reach, refuse_target
from hexfront.games.winter_war.rules.stacking import excess
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex, distance
from hexfront.hexmap.paths_by_sets import union

Attacks = list[tuple[list[Unit], list[Hex]]]
_MOST_POSITIONS = 4


def _attacks(units: Sequence[Unit], aims: Sequence[Hex], owed: Mapping[str, Sequence[Hex]]) -> Attacks | None:
    """The attacks that these aims make, with each neglected hex added to one whose units can all reach it."""
    groups: dict[Hex, tuple[list[Unit], list[Hex]]] = {}
    for unit, aim in zip(units, aims, strict=True):
        groups.setdefault(aim, ([], [aim]))[0].append(unit)
    for hex_ in sorted({hex_ for unit in units for hex_ in owed[unit.id]} - groups.keys()):
        able = [group for group in groups.values() if all(hex_ in owed[unit.id] for unit in group[0])]
        if not able:
            return None
        min(able, key=lambda group: len(group[0]))[1].append(hex_)
    return list(groups.values())


def allocate(
    appraiser: Appraiser, units: Sequence[Unit], owed: Mapping[str, Sequence[Hex]], aims: list[Hex]
) -> tuple[float, Attacks] | None:
    """Attacks in which every unit takes part and every hex is covered, improved one unit at a time."""

    def judge(trial: list[Hex]) -> tuple[float, Attacks] | None:
        attacks = _attacks(units, trial, owed)
        return None if attacks is None else (sum(appraiser.gain(*attack) for attack in attacks), attacks)

    best, improved = judge(aims), True
    while improved:
        improved = False
        for number, unit in enumerate(units):
            for hex_ in owed[unit.id]:
                trial = [*aims[:number], hex_, *aims[number + 1 :]]
                found = judge(trial) if hex_ != aims[number] else None
                if found and (best is None or found[0] > best[0] + 1e-9):
                    best, aims, improved = found, trial, True
    return best


class Assaults:
    """Picks, best first, groups of units and the hexes from which each group attacks."""

    def __init__(
        self,
        world: WinterWarWorld,
        side: str,
        parameters: WinterWarParameters,
        reach: Mapping[str, int],
        stuck: Collection[str],
    ) -> None:
        """`reach` has, for each unit that may take part, the hexes that it can end its move in."""
        self._world = world
        self._side = side
        self._parameters = parameters
        staying = [unit for unit in world.units_of(side) if unit.id not in reach]
        self._appraiser = Appraiser(world, side, parameters, staying if parameters.seasoned else None)
        self._reach = reach
        units = (world.state.units[id_] for id_ in reach)
        self._free = sorted(
            (unit for unit in units if not refuse_attacker(world, unit)),
            key=lambda unit: (unit.id not in stuck, -world.counter(unit).attack),
        )
        self._placed: dict[Hex, list[Unit]] = {}
        self._covered: set[Hex] = set()

    def choose(self, least: float) -> Iterator[tuple[Unit, Hex]]:
        """Each unit that is to attack, in the hex that it is to attack from, with its target."""
        world = self._world
        near = world.grid.around(union([self._reach[unit.id] for unit in self._free]))
        targets = [
            at
            for at in world.grid.members(world.occupied[ENEMY[self._side]] & near)
            if not refuse_target(world, self._side, at)
        ]
        promise = {target: self._best(target)[0] for target in targets}
        for target in sorted(
            targets, key=lambda at: (-promise[at], -ground_worth(world, self._side, at, self._parameters))
        ):
            gain, force = (
                self._best(target) if promise[target] >= least and target not in self._covered else (0, [])
            )
            if force and gain >= least:
                self._covered.update(hex_ for unit in force for hex_ in self._duties(unit.hex, target))
                self._free = [unit for unit in self._free if all(unit.id != other.id for other in force)]
                for unit in force:
                    self._placed.setdefault(unit.hex, []).append(unit)
                yield from ((unit, target) for unit in force)

    def _best(self, target: Hex) -> tuple[float, list[Unit]]:
        world, best = self._world, (-1e9, list[Unit]())
        able = union([self._reach[unit.id] for unit in self._free])
        positions = [at for at in world.grid.neighbours[target] if able & world.grid.bit[at]]
        # The hexes that fewest units can get to choose first.
        positions.sort(
            key=lambda at: sum(bool(self._reach[unit.id] & world.grid.bit[at]) for unit in self._free)
        )
        arrivals = {at: self._arrivals(target, at) for at in positions}
        duties = {at: self._duties(at, target) for at in positions}
        for size in range(1, min(len(positions), _MOST_POSITIONS) + 1):
            for hexes in combinations(positions, size):
                if force := self._muster({at: arrivals[at] for at in hexes}):
                    owed = {unit.id: duties[unit.hex] for unit in force}
                    found = allocate(self._appraiser, force, owed, [target] * len(force))
                    if (
                        found
                        and (
                            gain := found[0] + self._held(force) - self._parameters.attacker_cost * len(force)
                        )
                        > best[0]
                    ):
                        best = gain, force
        return best

    def _held(self, force: Sequence[Unit]) -> float:
        world = self._world
        hexes = {
            unit.hex
            for unit in force
            if unit.hex not in self._placed and world.board.country[unit.hex] != self._side
        }
        return (
            sum(stake(world, hex_, self._parameters) for hex_ in hexes)
            * self._parameters.held
            * (self._side == SOVIET)
        )

    def _arrivals(self, target: Hex, hex_: Hex) -> list[Unit]:
        """The free units that could attack from this hex, as they would stand there."""
        bit = self._world.grid.bit[hex_]
        moved = (replace(unit, hex=hex_) for unit in self._free if self._reach[unit.id] & bit)
        return [unit for unit in moved if not refuse_reach(self._world, unit, target)]

    def _muster(self, arrivals: Mapping[Hex, Sequence[Unit]]) -> list[Unit]:
        world, force, army = self._world, dict[str, Unit](), None
        for hex_, units in arrivals.items():
            staying = [unit for unit in world.stack(hex_) if unit.id not in self._reach]
            there = [*staying, *self._placed.get(hex_, ())]
            for unit in units:
                if (
                    unit.id not in force
                    and army in (None, world.counter(unit).army)
                    and not excess(world, hex_, [*there, unit])
                ):
                    force[unit.id], army = unit, world.counter(unit).army
                    there.append(unit)
        return list(force.values())

    def _duties(self, origin: Hex, target: Hex) -> list[Hex]:
        """The target, and what else a unit in this hex would be obliged to attack (13.2)."""
        world, bit = self._world, self._world.grid.bit[origin]
        others = (
            (at for at in world.grid.neighbours[origin] if at != target and at not in self._covered)
            if self._side == SOVIET
            else ()
        )
        return [
            target,
            *(
                at
                for at in others
                if any(each.side != self._side and world.zone_from(each) & bit for each in world.stack(at))
            ),
        ]


def clusters(units: Sequence[Unit], owed: Mapping[str, Sequence[Hex]]) -> Iterator[list[Unit]]:
    """The units in groups whose duties have no hex in common."""
    left = list(units)
    while left:
        group = [left.pop(0)]
        for member in group:
            linked = [
                unit
                for unit in left
                if distance(unit.hex, member.hex) <= 2 and set(owed[unit.id]) & set(owed[member.id])
            ]
            group += linked
            left = [unit for unit in left if unit not in linked]
        yield group
