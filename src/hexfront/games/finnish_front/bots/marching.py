"""Planning a Movement Sub-Phase: first the attacks worth making, then a post or a march for the rest."""

from collections.abc import Hashable, Iterator
from functools import cached_property, lru_cache
from itertools import combinations

from hexfront.engine.scripted_player import ActionList, Why
from hexfront.games.finnish_front.bots.appraisal import Appraisal
from hexfront.games.finnish_front.components import Components
from hexfront.games.finnish_front.components.counters import Counter
from hexfront.games.finnish_front.constants import MP, STRIKE
from hexfront.games.finnish_front.rules import air, movement
from hexfront.games.finnish_front.rules.supply import supplied_area
from hexfront.games.finnish_front.state import Unit
from hexfront.hexmap.coordinates import Hex, distance, label
from hexfront.hexmap.hex_sets import HexSet
from hexfront.hexmap.paths_by_sets import Network, union

_HORIZON = 70  # half movement points
_NEAR = 4
_RING = 3  # the most hexes from which a target is surrounded
Force = list[tuple[Unit, Hex]]
Goal = tuple[float, Hex, dict[Hex, int]]  # its need for the unit, its hex, and the cost of getting there


@lru_cache(maxsize=1024)
def _costs_to(components: Components, network: Network, goal: Hex) -> dict[Hex, int]:
    """Taking the way back for the way there, and leaving the enemy out."""
    grid = components.board.grid
    waves = network.waves([grid.bit[goal]] + [0] * _HORIZON, 0, 0)
    return {at: cost for cost, wave in enumerate(waves) for at in grid.members(wave)}


class March:
    def __init__(self, appraisal: Appraisal) -> None:
        world, side = appraisal.world, appraisal.side
        self._world, self._side, self._appraisal, self._parameters = (
            world,
            side,
            appraisal,
            appraisal.parameters,
        )
        self.reasons: dict[str, str] = {}  # by unit
        self._zone = world.zone(appraisal.enemy)
        self._free = {unit.id: unit for unit in world.among(movement.movable(world))}  # not yet settled
        self._reach = {
            id_: movement.reach(world, unit).hexes | world.grid.bit[unit.hex]
            for id_, unit in self._free.items()
        }
        self._goes: dict[str, Hex] = {}
        self._manned: HexSet = 0
        self._taken: HexSet = 0  # the targets of the attacks chosen so far
        self._count: dict[Hex, int] = {}  # of the units that will be in each hex
        self._strength: dict[Hex, int] = {}
        self._backing: dict[Hex, int] = {}  # the strength that is settled near a prize
        self._goals_of: dict[str, list[Goal]] = {}  # by unit, until another is settled
        self._approaches: dict[Hex, tuple[list[Hex], list[Unit]]] = {}
        self._rated: dict[Hashable, list[tuple[float, Force]]] = {}
        for unit in world.boxed(side, "map"):
            if unit.id not in self._free:
                self._settle(unit, unit.hex)
        self._threats: dict[Hex, float] = {}
        self._claims: dict[Hex, float] = {}

    def destinations(self) -> dict[str, Hex]:
        """Where each unit that is still to move goes."""
        ids = list(self._free)
        self._keep_garrisons()
        self._choose_attacks()
        for unit in sorted(self._free.values(), key=lambda unit: -self._world.counter(unit).combat):
            self._settle(unit, self._post(unit))
        return {id_: self._goes[id_] for id_ in ids}

    def _settle(self, unit: Unit, at: Hex) -> None:
        self._goes[unit.id] = at
        self._manned |= self._world.grid.bit[at]
        self._count[at] = self._count.get(at, 0) + 1
        self._strength[at] = self._strength.get(at, 0) + self._world.counter(unit).combat
        self._free.pop(unit.id, None)
        self._goals_of = {}
        for prize in self._backing:
            self._backing[prize] += self._world.counter(unit).combat * (distance(at, prize) <= _NEAR)

    def _room(self, at: Hex) -> int:
        return self._world.terrain_costs.limit[at] - self._count.get(at, 0)

    def _threat(self, at: Hex) -> float:
        """The enemy strength that is near enough to strike."""
        if at not in self._threats:
            grid = self._world.grid
            near = grid.members(grid.disc(at, 6) & self._world.occupied[self._appraisal.enemy])
            spans = ((each, distance(at, each)) for each in near)
            self._threats[at] = sum(
                self._appraisal.defence(each)[0] * (1 if span <= 2 else 0.5 if span <= 4 else 0.15)
                for each, span in spans
            )
        return self._threats[at]

    def _keep_garrisons(self) -> None:
        world = self._world
        for at, prize in self._appraisal.prizes.items():
            here = [unit for unit in self._free.values() if unit.hex == at and world.counter(unit).combat]
            if (
                here
                and prize > 2
                and not self._count.get(at)
                and self._threat(at) > 1
                and not self._zone & world.grid.bit[at]
            ):
                self._settle(min(here, key=lambda unit: world.counter(unit).combat), at)

    def _choose_attacks(self) -> None:
        world = self._world
        strikes = sum(
            each.type == STRIKE and world.state.units[each.id].box == "ready"
            for each in world.components.markers
            if each.side == self._side and world.state.sorties.get(each.nation)
        )
        strikes = min(strikes, sum(world.state.sorties.values()), max(0, air.flights_left(world, self._side)))
        while self._free:
            reach = union([self._reach[id_] for id_ in self._free])
            near = world.grid.around(reach & self._zone) & world.occupied[self._appraisal.enemy]
            targets = world.grid.members(near & ~self._taken)
            options = [(*self._best_force(at, min(strikes, 2)), at) for at in targets]
            worth, force, target = max(options, key=lambda each: each[0], default=(0.0, [], 0))
            if not force or worth < self._parameters.least_attack:
                return
            for unit, at in force:
                self._settle(unit, at)
                self.reasons[unit.id] = (
                    f"It joins an attack on {world.board.place_name(target)}, which is worth its risks."
                )
            self._taken |= world.grid.set_of(self._engaged([at for _, at in force], target))
            strikes -= min(strikes, 2)

    def _engaged(self, origins: list[Hex], target: Hex) -> list[Hex]:
        """The target, and all else that these hexes would be bound to attack."""
        near = {post for at in origins for post in self._world.watchers(self._appraisal.enemy, at)}
        return sorted({target, *(at for at in near if not self._taken & self._world.grid.bit[at])})

    def _approach(self, target: Hex) -> tuple[list[Hex], list[Unit]]:
        """The hexes from which it can be attacked, and the free units that can get to one of them."""
        if target not in self._approaches:
            world = self._world
            posts = [
                at
                for at, _ in world.terrain_costs.ground(world.weather).edges[target]
                if not world.holds(self._appraisal.enemy, at) and world.board.region[at]
            ]
            hexes = world.grid.set_of(posts)
            near = [unit for id_, unit in self._free.items() if self._reach[id_] & hexes]
            self._approaches[target] = posts, [unit for unit in near if world.counter(unit).combat]
        posts, units = self._approaches[target]
        return posts, [unit for unit in units if unit.id in self._free]

    def _best_force(self, target: Hex, strikes: int) -> tuple[float, Force]:
        posts, units = self._approach(target)
        # Most attacks are too far from the last one chosen to have changed. A unit that is settled leaves
        # `units`, so their number stands for them.
        inputs = (
            *(target, strikes, len(units), tuple(map(self._count.get, posts))),
            self._world.grid.disc(target, 2) & self._taken,
            self._manned if self._parameters.encircles else 0,
        )
        if (rated := self._rated.get(inputs)) is None:
            rated = self._rated[inputs] = self._forces(target, posts, units, strikes)
        best: tuple[float, Force] = 0.0, []
        for rating, force in rated:
            could_win = rating + abs(self._parameters.on_the_way) > best[0]
            if could_win and (worth := rating + self._on_the_way(force[0][0], target)) > best[0]:
                best = worth, force
        return best

    def _forces(
        self, target: Hex, posts: list[Hex], units: list[Unit], strikes: int
    ) -> list[tuple[float, Force]]:
        """Those that could attack the target, each with its worth."""
        world, appraisal, bit = self._world, self._appraisal, self._world.grid.bit
        groups: dict[tuple[Hex, ...], list[Hex]] = {}
        for at in posts:
            groups.setdefault(tuple(self._engaged([at], target)), []).append(at)
        rated = []
        for targets, hexes in groups.items():
            hexes.sort(
                key=lambda at: (
                    not appraisal.supplied[self._side] & bit[at],
                    world.terrain_costs.hexside(at, target, world.weather) is not None,
                )
            )
            for spread in (False, True) if self._parameters.encircles and hexes[1:] else (False,):
                for force in self._growing_forces(target, hexes, units, spread=spread):
                    counters = [(world.counter(each), where) for each, where in force]
                    worth = appraisal.attack_worth(counters, targets, strikes, self._manned)
                    # A unit in the enemy's zone must attack or give ground, so it costs nothing to use.
                    worth += sum(0.25 if each.hex == where else -0.12 for each, where in force)
                    rated.append((worth, force))
        return rated

    def _growing_forces(
        self, target: Hex, hexes: list[Hex], units: list[Unit], *, spread: bool
    ) -> Iterator[Force]:
        """Ever larger forces, the strongest units first. If `spread`, they begin by closing the ring."""
        world, bit = self._world, self._world.grid.bit
        able = list(units)
        room = {at: self._room(at) for at in hexes}
        force = self._ring(target, able, [at for at in hexes if room[at] > 0]) if spread else []
        if spread and not force:
            return
        for unit, at in force:
            room[at] -= 1
            able.remove(unit)
        if spread:
            yield force
        for unit in sorted(able, key=lambda unit: -world.counter(unit).combat):
            if open_ := [at for at in hexes if room[at] > 0 and self._reach[unit.id] & bit[at]]:
                at = unit.hex if unit.hex in open_ else open_[0]
                room[at] -= 1
                yield (force := [*force, (unit, at)])

    def _ring(self, target: Hex, units: list[Unit], hexes: list[Hex]) -> Force:
        """The fewest units whose zones leave the target no way out. The weakest take the riskiest hexes."""
        world, appraisal, bit = self._world, self._appraisal, self._world.grid.bit
        gaps = appraisal.closed_by(bit[target]) & ~bit[target] & ~appraisal.closed_by(self._manned)
        able = {at: [unit for unit in units if self._reach[unit.id] & bit[at]] for at in hexes}
        open_ = sorted((at for at in hexes if able[at]), key=lambda at: len(able[at]))
        for size in range(1, _RING + 1) if gaps else ():
            for posts in combinations(open_, size):
                if gaps & ~appraisal.closed_by(world.grid.set_of(posts)):
                    continue
                force: dict[Unit, Hex] = {}
                for at in posts:
                    spare = sorted(
                        (unit for unit in able[at] if unit not in force),
                        key=lambda unit: world.counter(unit).combat,
                    )
                    force |= dict.fromkeys(spare[-1:] if at == posts[-1] else spare[:1], at)
                if len(force) == size:
                    return list(force.items())[::-1]
        return []

    def _on_the_way(self, unit: Unit, target: Hex) -> float:
        if (goals := self._goals_of.get(unit.id)) is None:
            goals = self._goals_of[unit.id] = self._goals(unit)
        if not goals:
            return 0.0
        costs = goals[0][2]
        return self._parameters.on_the_way * (
            1 if costs.get(target, _HORIZON) < costs.get(unit.hex, _HORIZON) else -1
        )

    @cached_property
    def _worthwhile(self) -> dict[Hex, float]:
        """The places that are worth much, and our own that are in danger."""
        return {
            at: prize
            for at, prize in self._appraisal.prizes.items()
            if prize >= 2 or (self._appraisal.owns(at) and self._threat(at) > 3)
        }

    def _goals(self, unit: Unit) -> list[Goal]:
        """The place that needs this unit most, if any does."""
        world, counter, found = self._world, self._world.counter(unit), []
        network, banned = world.terrain_costs.ways(counter, "summer"), world.terrain_costs.banned(counter)
        for at, prize in self._worthwhile.items():
            if banned & world.grid.bit[at]:
                continue
            costs = _costs_to(world.components, network, at)
            if unit.hex in costs and (need := self._need(at, prize)) > 0:
                found.append(
                    (need / (1 + costs[unit.hex] / (MP * self._parameters.remoteness)) ** 1.5, at, costs)
                )
        return sorted(found, key=lambda each: -each[0])[:1]

    def _need(self, at: Hex, prize: float) -> float:
        threat, claimed = self._threat(at), self._claims.get(at, 0)
        if self._appraisal.owns(at):
            held = self._strength.get(at, 0) + 0.5 * claimed
            return (
                prize
                * threat
                / (threat + 4)
                * (1 - min(0.9, self._parameters.enough * held / (threat + 1)))
                * self._parameters.guard
            )
        if at not in self._backing:
            near = (strength for where, strength in self._strength.items() if distance(where, at) <= _NEAR)
            self._backing[at] = sum(near)
        own = self._backing[at] + 8
        return (
            prize
            * min(1.0, (own + claimed) / (threat + 4))
            / (1 + claimed / (self._parameters.mass * threat + 8))
        )

    def _post(self, unit: Unit) -> Hex:
        world, appraisal, counter = self._world, self._appraisal, self._world.counter(unit)
        bit, goals = world.grid.bit, self._goals(unit)
        costs = goals[0][2] if goals else {}
        if goals:
            verb = "guard" if appraisal.owns(goals[0][1]) else "take"
            self.reasons[unit.id] = f"It is wanted most to {verb} {world.board.places[goals[0][1]].name}."
            self._claims[goals[0][1]] = self._claims.get(goals[0][1], 0) + counter.combat
        reach: HexSet = self._reach[unit.id] & ~self._zone | bit[unit.hex]
        if goals and costs[unit.hex] > 3 * counter.movement * MP // 2 and world.state.trains > self._railed():
            reach |= movement.by_rail(world, unit)
        hexes = [at for at in world.grid.members(reach) if self._room(at) > 0] or [unit.hex]
        near = sorted(hexes, key=lambda at: costs.get(at, _HORIZON) if goals else distance(at, unit.hex))[:14]
        cuts = self._supply_cuts(reach)
        near += [
            at for at in hexes if (at == unit.hex or at in appraisal.prizes or at in cuts) and at not in near
        ]

        def worth(at: Hex) -> float:
            way = self._parameters.pull * (costs.get(at, _HORIZON) if goals else 0)
            return self._appeal(unit, counter, at) - way + self._parameters.strangling * cuts.get(at, 0)

        if (post := max(near, key=worth)) in cuts:
            self.reasons[unit.id] = "Its zone of control cuts the enemy's supply line."
        return post

    def _supply_cuts(self, hexes: HexSet) -> dict[Hex, float]:
        """The hexes from which a zone would cut enemy supply, each with the strength cut off."""
        world, appraisal, grid = self._world, self._appraisal, self._world.grid
        if self._parameters.strangling <= 0:
            return {}
        closed, enemies = appraisal.closed_by(self._manned), world.occupied[appraisal.enemy]
        fed = enemies & supplied_area(world, appraisal.enemy, closed)
        roads = world.terrain_costs.trunk(appraisal.enemy, roads=world.weather != "thaw").enterable
        found = {}
        for at in grid.members(hexes & roads & ~closed & grid.spread(fed, grid.everywhere, _NEAR)[-1]):
            if cut_off := fed & ~supplied_area(
                world, appraisal.enemy, closed | appraisal.closed_by(grid.bit[at])
            ):
                found[at] = sum(appraisal.defence(each)[1] for each in grid.members(cut_off))
        return found

    def _railed(self) -> int:
        return sum(
            id_ in self._reach and not self._reach[id_] & self._world.grid.bit[at]
            for id_, at in self._goes.items()
        )

    def _appeal(self, unit: Unit, counter: Counter, at: Hex) -> float:
        world, appraisal, bit = self._world, self._appraisal, self._world.grid.bit[at]
        if world.board.terrain[at] == "lake":
            return -100.0
        held, threat, parameters = self._strength.get(at, 0), self._threat(at), self._parameters
        shift = world.terrain_costs.shift[at] + (world.dug_in(at) or world.fortified(at))
        odds = threat / ((held + counter.combat + 0.3) * 1.4**shift)
        worth = -min(0.5, parameters.exposure * odds) * (counter.combat + 1.5) + parameters.stay * (
            at == unit.hex
        )
        worth -= (
            0
            if appraisal.supplied[self._side] & bit or counter.type == "partisan"
            else (2 + 0.4 * counter.combat) * parameters.hunger
        )
        if at in appraisal.prizes and not held:
            worth += appraisal.prizes[at] * (
                min(1.0, threat / 4) * parameters.garrison if appraisal.owns(at) else 1
            )
        elif at in appraisal.prizes and parameters.reinforce > 0:
            before, after = (threat / (threat + 2 * strength) for strength in (held, held + counter.combat))
            worth += 4 * parameters.reinforce * appraisal.prizes[at] * (before - after)
        if self._zone & bit:
            force = [
                (counter, at),
                *(
                    (world.counters[id_], at)
                    for id_, where in self._goes.items()
                    if where == at and world.counters[id_].command in world.state.commands
                ),
            ]
            targets = world.watchers(appraisal.enemy, at)
            worth += appraisal.attack_worth(force, targets) - (
                appraisal.attack_worth(force[1:], targets) if force[1:] else 0
            )
        return worth


def orders(appraisal: Appraisal) -> ActionList:
    world, march, actions = appraisal.world, March(appraisal), list[str | Why]()
    for id_, at in march.destinations().items():
        unit = world.state.units[id_]
        if at != unit.hex:
            walks = movement.reach(world, unit).hexes & world.grid.bit[at]
            actions += [
                Why(march.reasons.get(id_, "It is safer here.")),
                f"select {id_}",
                f"{'move' if walks else 'rail'} {label(at)}",
            ]
    return [*actions, Why("No other unit has a better hex to go to."), "done"]
