"""What the enemy can do in its next turn: where it gets to past our zones, and what it can attack there."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from hexfront.games.winter_war.bots.planner.ground import Ground, ground_of
from hexfront.games.winter_war.bots.planner.odds import Stakes, air_support, outlook
from hexfront.games.winter_war.bots.planner.stacks import Stack
from hexfront.games.winter_war.bots.planner.values import Values
from hexfront.games.winter_war.components.counters import Counter
from hexfront.games.winter_war.constants import AIR, ARCTIC_OCEAN, ENEMY, FINNISH, SOVIET, Gait
from hexfront.games.winter_war.rules import landings
from hexfront.games.winter_war.rules.combat import SUPPRESSION_SHIFT
from hexfront.games.winter_war.rules.reinforcements import arrival_sites
from hexfront.games.winter_war.rules.stacking import out_of_bounds
from hexfront.games.winter_war.rules.supply import self_supplied, supplied_area
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.hexmap.hex_sets import HexSet

_GAITS: tuple[Gait, Gait] = "foot", "ski"
_RESOLVE = {SOVIET: 0.85, FINNISH: 0.65}  # Finland's attackers must leave their posts, so it often holds back
# The weight of an attack whose units are all wanted for a better one. The USSR has others to send.
_SHARED = {SOVIET: 0.5, FINNISH: 0.25}
_SOAK_OFF = 0.5  # what it costs the USSR to attack one more hex (13.2)
_PUSHED = 0.3  # of losing a hex that is no place
_RAID, _CONQUEST = 0.15, 10  # the least share of a place that is lost, and the factors that take it all
_CONSIDERED = 8  # of the units that can get to a hex


@dataclass(slots=True, eq=False)
class Foe:
    hex: Hex  # none, if it has yet to arrive
    attack: int
    factors: int  # a bit for each attack factor, so that forces can be compared as sets
    skis: bool
    worth: float
    reach: HexSet  # if we had no units
    gait: Gait
    points: int  # of movement, in halves


class Access(NamedTuple):
    """The hexes that the enemy can end a move in."""

    foot: HexSet
    skis: HexSet


class Threat(NamedTuple):
    loss: float
    factors: int
    hex: Hex
    clears: float = 0.0  # the chance that the hex is emptied
    bursts: float = 0.0  # and that the attackers may go on to the next


class Threats:
    def __init__(
        self,
        world: WinterWarWorld,
        values: Values,
        enemies: Mapping[Hex, Stack],
        promise: Callable[[Stack], float],
    ) -> None:
        """`promise` is what a stack of ours adds to the prospects, which is lost with it."""
        self._promise = promise
        self._world, self._values, self._enemy = world, values, ENEMY[values.side]
        self._ground, self._air = ground_of(world.board, world.state.frozen), air_support(world, self._enemy)
        self._longest = 2 * max(each.move for each in world.counters.values())
        self._starts = [[0] * (self._longest + 1) for _ in _GAITS]  # by gait, and by half points short
        self._arrivals = [[0] * (self._longest + 1) for _ in _GAITS]
        self._range, self._factors = [0, 0], 0  # all that each gait could reach; the bits given out
        self._rails = world.state.blizzard_turn != world.state.turn + (self._enemy == SOVIET)
        self.foes: list[Foe] = []
        self.landings = 0  # where it can come by sea or air
        if values.left or self._enemy == FINNISH:
            self._muster(enemies)
        self._beaches = _allied_beaches(world) if self._enemy == FINNISH else 0
        self.foes.sort(key=lambda foe: -foe.attack)
        self.range = self._range[0] | self._range[1] | self.landings
        self._accesses: dict[tuple[int, HexSet, HexSet], HexSet] = {}
        self._comers: dict[Hex, list[Foe]] = {}
        self._threats: dict[tuple[Stack, HexSet, HexSet, HexSet, HexSet], Threat | None] = {}

    def _muster(self, enemies: Mapping[Hex, Stack]) -> None:
        world, enemy, state = self._world, self._enemy, self._world.state
        fed = supplied_area(world, enemy)
        for stack in enemies.values():
            for piece in stack.pieces:
                counter, unit = piece.counter, state.units[piece.id]
                weak = piece.suppressed and not (fed | self_supplied(world, counter.id)) & stack.bit
                self._add(counter, stack.hex, stack.bit, weak)
                if leaps := landings.beaches(world, unit) | landings.drop_zones(world, unit):
                    self.foes[-1].reach |= leaps & ~self.landings  # only one unit can sail
                    self.landings |= leaps
        turn = state.turn + (enemy == SOVIET)
        for arrival in state.track[enemy] if enemy == FINNISH or state.held_turn != turn else ():
            if arrival.type != AIR and arrival.due <= turn and state.turn and not arrival.entry:
                self._add(world.counters[arrival.type], 0, arrival_sites(world, enemy, arrival), False)

    def _add(self, counter: Counter, at: Hex, origins: HexSet, weak: bool) -> None:
        world, skis = self._world, counter.gait == "ski"
        points, rails = 2 * (counter.move // 2 if weak else counter.move), self._rails and not weak
        if counter.static:
            reach = origins
        elif counter.arm == "train":
            points, reach = 2, world.board.railways[FINNISH].flood(origins, world.grid.everywhere)
        else:
            barred = out_of_bounds(world, counter)
            reach = _free_reach(self._ground, self._enemy, counter.gait, origins, points, barred, rails)
        if not counter.static:
            (self._starts if at else self._arrivals)[skis][self._longest - points] |= origins
        self._range[skis] |= reach
        attack = counter.attack // 2 if weak else counter.attack
        factors, self._factors = ((1 << attack) - 1) << self._factors, self._factors + attack
        self.foes.append(
            Foe(at, attack, factors, skis, self._values.unit(counter), reach, counter.gait, points)
        )

    def access(self, occupied: HexSet, zone: HexSet) -> Access:
        found = []
        for skis, within in enumerate(self._range):
            key = skis, occupied & within, zone & within
            if (reach := self._accesses.get(key) if within else 0) is None:
                pairs = zip(self._starts[skis], self._arrivals[skis], strict=True)
                starts = [units | sites & ~(zone | occupied) if sites else units for units, sites in pairs]
                reach = self._ground.reach(self._enemy, _GAITS[skis], starts, occupied, zone, self._rails)
                reach = self._accesses[key] = reach & within
            found.append(reach)
        return Access(found[0] | self._beaches & ~occupied, found[1])

    def reach_of(self, foe: Foe, occupied: HexSet, zone: HexSet) -> HexSet:
        starts = [self._world.grid.bit[foe.hex]] + [0] * foe.points
        return foe.reach & self._ground.reach(self._enemy, foe.gait, starts, occupied, zone, self._rails)

    def comers(self, at: Hex) -> list[Foe]:
        """The strongest first."""
        if (found := self._comers.get(at)) is None:
            bit = self._world.grid.bit[at]
            found = self._comers[at] = [foe for foe in self.foes if foe.reach & bit][:_CONSIDERED]
        return found

    def against(
        self, stacks: Iterable[Stack], access: Access, occupied: HexSet, zoned: HexSet, bare: HexSet
    ) -> list[Threat]:
        """The attacks that would pay, the worst first.

        `zoned` has our hexes that have a zone, and `bare` our empty places that only an advance can reach.
        """
        found, (foot, skis), rings, known = [], access, self._ground.ring, self._threats
        foot |= self.landings & ~occupied
        either, disc = foot | skis, self._world.grid.disc
        for stack in stacks:
            if (ring := rings[stack.hex]) & either:
                near = zoned & disc(stack.hex, 2) ^ zoned & stack.bit if self._enemy == SOVIET else 0
                key = stack, foot & ring, skis & ring, near, bare & ring
                if key not in known:
                    known[key] = self._worst(*key)
                if threat := known[key]:
                    found.append(threat)
        found.sort(reverse=True)
        return found

    def _worst(self, stack: Stack, foot: HexSet, skis: HexSet, others: HexSet, bare: HexSet) -> Threat | None:
        if stack.bit & self._world.board.leningrad:
            return None
        beyond = max([self._values.stakes[at] for at in self._world.grid.members(bare)], default=0.0)
        threat = self._attack(stack, foot, skis, others, beyond)
        if others and (bound := self._ground.zone_of(others)) & (foot | skis):
            threat = max(threat, self._attack(stack, foot & ~bound, skis & ~bound, 0, beyond))
        return threat if threat.loss > 0 else None

    def _attack(self, stack: Stack, foot: HexSet, skis: HexSet, others: HexSet, beyond: float) -> Threat:
        world, ground, values, bit = self._world, self._ground, self._values, self._world.grid.bit
        posts = [at for at in ground.beside[stack.hex] if bit[at] & (foot | skis)]
        posts.sort(key=lambda at: len(self.comers(at)))  # those that few can reach are the ones that encircle
        force, used = list[Foe](), 0
        for at in posts + [at for at in posts if world.board.limits[at] > 1]:
            for foe in self.comers(at):
                if foe not in force and bit[at] & (skis if foe.skis else foot):
                    force.append(foe)
                    used |= bit[at]
                    break
        attack, factors = sum([foe.attack for foe in force]), sum([foe.factors for foe in force])
        closed = used | ground.zone_of(used)
        if soak_offs := (2 * (others & closed).bit_count() + 2) // 3:
            attack = sum(sorted([foe.attack for foe in force])[soak_offs:]) or attack // 2
        if not attack:
            return Threat(0, 0, stack.hex)
        cut_off = not ground.exits(stack.hex) & ~(closed | world.occupied[self._enemy])
        worth, place = sum([foe.worth for foe in force]), values.stakes.get(stack.hex, _PUSHED)
        if self._enemy == SOVIET:  # a weak force, such as a landing, will not keep what it takes
            place *= min(1.0, _RAID + attack / _CONQUEST)
        toll = min(worth, (stack.defence + 1) * values.factor(self._enemy)) if stack.defence else 0
        ours = stack.worth + min(stack.worth / 2, self._promise(stack))
        stakes = Stakes(
            defenders=ours,
            ground=place,
            trapped=ours if cut_off and not stack.stands else stack.rooted,
            yields=stack.yields,
            attackers=worth,
            repulse=_PUSHED,
            toll=toll,
            half_toll=0.6 * toll,
            beyond=beyond,
        )
        shift = ground.shift(world, values.side, stack.hex, used) + SUPPRESSION_SHIFT * stack.suppressed
        air = 0.0 if stack.suppressed else self._air
        loss, clears, _, _, bursts = outlook(
            world.components, attack, stack.defence, shift, stack.fortified, air, stakes
        )
        if stack.slips and not cut_off:
            loss = min(loss, place)
        return Threat(loss - _SOAK_OFF * soak_offs * values.future, factors, stack.hex, clears, bursts)

    def harm(self, threats: Iterable[Threat], disabled: int) -> float:
        """No unit attacks twice, and the `disabled` factors do not attack at all."""
        total, used = 0.0, 0
        for loss, factors, _, _, _ in threats:
            count = factors.bit_count()
            share = 1 - (1 - _SHARED[self._enemy]) * (factors & used).bit_count() / count
            total += loss * share * (1 - (factors & disabled).bit_count() / count)
            used |= factors
        return total * _RESOLVE[self._enemy] * self._values.caution

    def factors_at(self, at: Hex, share: float) -> int:
        """That share of the attack factors in a hex."""
        found = 0
        for foe in self.foes:
            if foe.hex == at:
                found |= foe.factors & foe.factors >> round(foe.attack * (1 - share))
        return found


def _allied_beaches(world: WinterWarWorld) -> HexSet:
    """Where the Allies may land, once they are on their way (20.4)."""
    happened, board = world.state.happened, world.board
    coming = "allied intervention" in happened and "allies arrived" not in happened
    return board.shore(ARCTIC_OCEAN) & board.home[FINNISH] & board.land if coming else 0


@lru_cache(maxsize=1024)
def _free_reach(
    ground: Ground, side: str, gait: Gait, origins: HexSet, points: int, barred: HexSet, rails: bool
) -> HexSet:
    return ground.reach(side, gait, [origins] + [0] * points, barred, 0, rails)
