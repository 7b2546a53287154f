"""Scores one side's orders: the position that they lead to, with all that the enemy can do to it next."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import asinh, log

import numpy as np

from hexfront.engine.plans import Order, Style
from hexfront.games.freezing_inferno.bots.planner.attacks import (
    Assault,
    Attacker,
    assault,
    firing_order,
    flight_risks,
)
from hexfront.games.freezing_inferno.bots.planner.duels import Duels, Type, type_of, with_supply
from hexfront.games.freezing_inferno.bots.planner.forces import Forces
from hexfront.games.freezing_inferno.bots.planner.prospects import Array, at_least
from hexfront.games.freezing_inferno.bots.planner.threats import Threat
from hexfront.games.freezing_inferno.constants import AIRCRAFT, ENEMY, FIGHTING, SOVIET
from hexfront.games.freezing_inferno.rules.values import fire_range, supply_range
from hexfront.games.freezing_inferno.rules.weather import lakes_frozen
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.hexmap.hex_sets import Grid, HexSet

CAPACITY = 1 / 200  # the log-odds of one Military Capacity, early in a game and far from any front
_REPLY = 0.7  # the share of its best attacks that the enemy makes, since they expose it in turn
_SECOND_BEST = 0.12  # a second target in reach is a further danger
_HUNGER = 0.3  # the share of its stake that a unit loses for a turn out of supply
_NEXT_SALVO = 0.5  # the share of its best shot that counts for a gun which will have a target
_WALKS_IN, _BREAKS_THROUGH = 0.9, 0.12  # the chance that a unit takes an empty place: unopposed, and screened
_TOWER = 12  # Military Capacity


@lru_cache(maxsize=4096)
def _fed(grid: Grid, hq: HexSet, clear: HexSet) -> HexSet:
    return grid.flood(hq, clear)


class Position:
    def __init__(
        self,
        world: InfernoWorld,
        side: str,
        round_: int,
        style: Style,
        weights: Mapping[str, float],
        ghosts: Sequence[Unit] = (),
    ) -> None:
        """`ghosts` are enemy units that may or may not be there. They threaten, but count for no city."""
        self.world, self.side, self.style, enemy = world, side, style, ENEMY[side]
        self.duels, self._grid, self._bit = Duels(world), world.grid, world.grid.bit
        self.units = {unit.id: unit for unit in world.units_of(side)}
        self.ground = [unit for unit in self.units.values() if unit.kind not in AIRCRAFT]
        self.orders = {
            id_: Order(id_, unit.hex, way="wheels" if unit.wheels else "") for id_, unit in self.units.items()
        }
        self.forces = forces = Forces(world, self.duels, side, round_, style, weights)
        self.foes = [
            unit
            for unit in (*world.units_of(enemy), *ghosts)
            if unit.kind in FIGHTING or unit.kind in AIRCRAFT
        ]
        self._threats = [Threat(world, foe) for foe in self.foes]
        self._ghosts = {ghost.id for ghost in ghosts}
        self._reaches: list[dict[tuple[bool, HexSet, HexSet], tuple[HexSet, HexSet, Array]]] = [
            {} for _ in self.foes
        ]
        self._foe_types = [
            (with_supply(kind, False), with_supply(kind, True))
            for foe in self.foes
            for kind in [(*type_of(foe, 0)[:4], False, False)]
        ]
        self._round, self._blocked = round_, world.troops[enemy] | world.planes[enemy]
        self._passable = world.board.passable(lakes_frozen(world), world.card.frozen_sea)
        self._hqs = [unit.id for unit in self.ground if unit.kind == "hq"]
        self._enemy_hqs = [unit.hex for unit in world.units_of(enemy, "hq")]
        self._ranges = supply_range(world, side), supply_range(world, enemy)
        self.stake = dict.fromkeys([*world.state.units, *self._ghosts], 0.0)
        self.places = self._place_worths()
        self._assaults: dict[tuple[Hex, tuple[str, ...]], Assault] = {}
        self._attackers: dict[tuple[str, Hex], Attacker] = {}
        self._salvoes: dict[tuple[str, Hex], float] = {}
        self._blows: dict[tuple[str, Hex, str, bool], dict[Type, tuple[float, float, float]]] = {}
        self._rank = {
            unit.id: rank for rank, unit in enumerate(sorted(self.units.values(), key=firing_order))
        }
        self.score()
        self._weigh_units()

    def _place_worths(self) -> dict[Hex, float]:
        """What each city and tower is worth for its own sake: the income that can still be spent (3.2)."""
        world = self.world
        rounds = max(0, world.last_round - self._round - 1)
        worths = {
            at: CAPACITY * ((city.capacity + 1) * 0.6 * rounds + 4) for at, city in world.board.cities.items()
        }
        for at, airport in world.board.towers.items():
            parked = [world.air[field] for field in airport.hexes if field in world.air]
            worths[at] = (
                CAPACITY * self.forces.time_left * (_TOWER + 2 * sum(each.strength for each in parked))
            )
        return worths

    def _weigh_units(self) -> None:
        """A unit's stake is what its loss would cost. It is higher where the game is being decided."""
        world, forces, stake = self.world, self.forces, self.stake
        self.leverage = self._leverage()
        for unit in (*world.state.units.values(), *(foe for foe in self.foes if foe.id in self._ghosts)):
            plain = CAPACITY * forces.time_left * self.duels.worth(unit.kind, unit.strength)
            weight = (
                float(forces.of(unit, unit.hex) @ self.leverage[unit.side != self.side])
                if unit.kind in FIGHTING
                else 0
            )
            stake[unit.id] = plain + min(weight, 3 * plain + 0.3)
        for side, range_ in zip((self.side, ENEMY[self.side]), self._ranges, strict=True):
            hqs = {hq.id: self._grid.disc(hq.hex, range_) for hq in world.units_of(side, "hq")}
            for unit in world.units_of(side):
                sources = [
                    id_ for id_, area in hqs.items() if unit.kind in FIGHTING and area & self._bit[unit.hex]
                ]
                for id_ in sources:
                    stake[id_] += stake[unit.id] * 0.45 / len(sources) ** 2.5
        self._blows.clear()
        self._salvoes.clear()

    def _leverage(self) -> tuple[Array, Array]:
        """For us and for the enemy: what one more unit at each deciding city would be worth."""
        found = []
        for sums in self._ours, self._theirs:
            gains = []
            for place, before in enumerate(sums):
                sums[place] = before + 0.5
                gains.append(2 * abs(self._outlook() - self.outlook))
                sums[place] = before
            found.append(np.array(gains))
        self._outlook()
        return found[0], found[1]

    def type_in(self, order: Order, supplied: bool) -> Type:
        unit = self.units[order.unit]
        return unit.side, unit.kind, unit.strength, supplied, order.way == "wheels", False

    def attacker(self, id_: str, target: Hex) -> Attacker:
        if (found := self._attackers.get((id_, target))) is None:
            world, unit = self.world, self.units[id_]
            risks = (
                flight_risks(world, self.duels, unit, world.ground[target]) if unit.kind in AIRCRAFT else ()
            )
            type_ = unit.side, unit.kind, unit.strength, unit.supplied, False, False
            found = self._attackers[id_, target] = Attacker(
                type_, self.stake[id_] * self.style.caution, *risks
            )
        return found

    def assault(self, target: Hex, ids: tuple[str, ...]) -> Assault:
        if (found := self._assaults.get((target, ids))) is None:
            victim = self.world.ground.get(target) or self.world.air[target]
            attackers = [self.attacker(id_, target) for id_ in ids]
            found = assault(
                self.duels, attackers, type_of(victim, self.world.state.round), target, self.stake[victim.id]
            )
            self._assaults[target, ids] = found
        return found

    def salvo(self, gun: Unit, at: Hex) -> float:
        """What a gun could do in its next turn from this hex, as it cannot move and fire (4.5.1)."""
        if (best := self._salvoes.get((gun.id, at))) is None:
            world, best, type_ = self.world, 0.0, (gun.side, gun.kind, gun.strength, True, False, False)
            for hex_ in self._grid.members(
                self._grid.disc(at, fire_range(world, gun)) & world.troops[ENEMY[self.side]]
            ):
                victim = world.ground[hex_]
                duel = self.duels.of(type_, type_of(victim, 0), hex_)
                place = self.forces.theatre.place.get(hex_)
                prize = 0 if place is None else duel.clears * float(self.leverage[0][place])
                best = max(best, duel.dealt * self.stake[victim.id] + prize)
            best = self._salvoes[gun.id, at] = best * _NEXT_SALVO * (self.forces.turns[0] > 0)
        return best

    def blows(self, order: Order, supplied: bool) -> dict[Type, tuple[float, float, float]]:
        """A cache for `blow`."""
        return self._blows.setdefault((order.unit, order.to, order.way, supplied), {})

    def blow(self, foe: Type, order: Order, supplied: bool) -> tuple[float, float, float]:
        """What an attack on the unit there costs us, the attacker's own risk, and what is left to attack."""
        duel = self.duels.of(foe, self.type_in(order, supplied), order.to)
        flak = 0.04 if foe[1] in AIRCRAFT else 0
        return (
            duel.dealt * self.stake[order.unit],
            duel.suffered + flak,
            0.92 - 0.4 * (duel.destroys + duel.clears),
        )

    def score(self) -> float:
        """It leaves its parts behind, for the script and the reasons."""
        bit, orders = self._bit, self.orders
        troops = guards = 0
        self.standing: dict[Hex, Order] = {}
        for unit in self.ground:
            order = orders[unit.id]
            self.standing[order.to] = order
            troops |= bit[order.to]
            if unit.kind != "aa":  # 4.6
                guards |= bit[order.to]
        self._attack()
        zone = self._supply(troops, guards)
        self._threaten(troops, zone)
        self._harm(troops)
        self._contest()
        self.outlook = self._outlook()
        return (
            self.outlook
            + self.attacks
            + self.holdings
            + self.salvoes
            + self.starved
            - self.hunger
            - self.harm
        )

    def _attack(self) -> None:
        by_target: dict[Hex, list[str]] = {}
        for id_ in self._rank:
            if target := self.orders[id_].target:
                by_target.setdefault(target, []).append(id_)
        self.assaults = {at: (ids, self.assault(at, tuple(ids))) for at, ids in by_target.items()}
        self.attacks = sum([each.gain for _, each in self.assaults.values()])

    def _supply(self, troops: HexSet, guards: HexSet) -> HexSet:
        """Both sides' supply as the enemy's turn begins (4.7). It gives the zone that binds the enemy."""
        world, grid, bit, enemy = self.world, self._grid, self._bit, ENEMY[self.side]
        occupied, theirs = troops | world.troops[enemy], world.guards[enemy]
        zone = grid.outnumbered(theirs, guards) & ~occupied
        hqs = [self.orders[id_].to for id_ in self._hqs]
        self.area = self._area(
            hqs, self._ranges[0], self._blocked | grid.outnumbered(guards, theirs) & ~occupied
        )
        self._enemy_area = self._area(
            self._enemy_hqs, self._ranges[1], troops | world.planes[self.side] | zone
        )
        near = close = 0
        for hq in hqs:
            near |= grid.disc(hq, self._ranges[0] + 3)
            close |= grid.disc(hq, max(0, self._ranges[0] - 2))
        hunger = salvoes = 0.0
        for unit in self.ground:
            if unit.kind in FIGHTING:
                at = self.orders[unit.id].to
                if not self.area & bit[at]:
                    hunger += self.stake[unit.id] * (1 if near & bit[at] else 1.2)
                    continue
                if not close & bit[at]:
                    hunger += self.stake[unit.id] * 0.08
                if unit.kind == "artillery" and self.stake[unit.id]:
                    salvoes += self.salvo(unit, at)
        self.hunger, self.salvoes = _HUNGER * hunger * (self.forces.turns[0] > 0), salvoes
        return zone

    def _area(self, hqs: Sequence[Hex], range_: int, blocked: HexSet) -> HexSet:
        area, grid = 0, self._grid
        for hq in hqs:
            disc = grid.disc(hq, range_)
            area |= disc & _fed(grid, self._bit[hq], grid.disc(hq, range_ + 1) & self._passable & ~blocked)
        return area

    def _threaten(self, troops: HexSet, zone: HexSet) -> None:
        """For each foe: its type, its power after our attacks, its ends and its targets."""
        barred, cities, forces = (
            troops | self.world.planes[self.side],
            self.world.cities[self.side],
            self.forces,
        )
        self.threats: list[tuple[Unit, Type, float, HexSet, HexSet, HexSet]] = []
        starved, rows = 0.0, [forces.nobody]
        for foe, threat, known, types in zip(
            self.foes, self._threats, self._reaches, self._foe_types, strict=True
        ):
            if foe.kind in AIRCRAFT:
                if not threat.idle and forces.turns[1] > 0:
                    self.threats.append((foe, types[True], 1.0, 0, threat.fire or 0, 0))
                continue
            supplied, near = (
                bool(self._enemy_area & self._bit[foe.hex]) or foe.id in self._ghosts,
                threat.near,
            )
            key = supplied, barred & near, zone & near
            if (found := known.get(key)) is None:
                ends, hits = threat.reach(*key, cities & near)
                row = forces.nobody if foe.id in self._ghosts else forces.after_move(foe, ends)
                found = known[key] = ends, hits, row
            rows.append(found[2])
            starved += 0 if supplied else self.stake[foe.id]
            if not threat.idle and forces.turns[1] > 0:
                able = self.assaults[foe.hex][1].able if foe.hex in self.assaults else 1.0
                self.threats.append((foe, types[supplied], able, found[0], found[1], near))
        self.starved = 0.6 * _HUNGER * starved * (forces.turns[1] > 0)
        self._theirs: list[float] = np.add.reduce(rows).tolist()
        rows = [forces.nobody, *[forces.of(unit, self.orders[unit.id].to) for unit in self.ground]]
        self._ours: list[float] = np.add.reduce(rows).tolist()

    def _harm(self, troops: HexSet) -> None:
        """Each foe makes its best attack. A unit that is attacked is less likely to be there for the next."""
        bit, danger = self._bit, 0
        for threat in self.threats:
            danger |= threat[4]
        exposed = [
            [bit[at], self.blows(order, supplied), 1.0, order, supplied]
            for at, order in self.standing.items()
            if danger & bit[at]
            for supplied in [bool(self.area & bit[at])]
        ]
        harm = 0.0
        for foe, type_, able, _, hits, _ in self.threats:
            if not hits & troops:
                continue
            best, second, victim, kept, stake = 0.0, 0.0, None, 1.0, self.stake[foe.id]
            for each in exposed:
                if hits & each[0]:
                    if (blow := each[1].get(type_)) is None:
                        blow = each[1][type_] = self.blow(type_, each[3], each[4])
                    if (gain := (blow[0] - blow[1] * stake) * each[2]) > best:
                        second, best, victim, kept = best, gain, each, blow[2]
                    elif gain > second:
                        second = gain
            if victim:
                victim[2] *= kept
                harm += able * (best + _SECOND_BEST * second)
        self.harm = harm * _REPLY * self.style.caution

    def _contest(self) -> None:
        """For each place: the chance that it is ours after our turn, and that it falls in the enemy's."""
        world, bit = self.world, self._bit
        leaving = {
            id_: chance
            for ids, each in self.assaults.values()
            for id_, chance in zip(ids, each.advances, strict=True)
        }
        anywhere = 0
        for threat in self.threats:
            anywhere |= threat[5] | threat[4]
        held = world.cities[self.side] | world.airfields[self.side]
        self.contests: dict[Hex, tuple[float, float, float]] = {}  # with the garrison's power
        holdings = 0.0
        for at, worth in self.places.items():
            garrison, ours, stays = self.standing.get(at), 1.0, 1.0
            if garrison:
                stays -= leaving.get(garrison.unit, 0)
            elif at in self.assaults:
                ids, each = self.assaults[at]
                garrison, ours = Order(ids[-1], at), each.enters
            elif not held & bit[at]:
                continue
            falls = 0.0
            if ours and anywhere & bit[at]:
                if garrison:
                    falls += stays * self._stormed(garrison)
                if not garrison or stays < 1:
                    falls += (1 - stays if garrison else 1) * self._entered(bit[at])
            power = stays * self.forces.garrison(self.units[garrison.unit]) if garrison else 0.0
            self.contests[at] = ours, falls, power
            holdings += worth * ours * (1 - 0.75 * falls)
        self.holdings = holdings

    def _entered(self, place: HexSet) -> float:
        safe = screened = 1.0
        for _, _, able, ends, _, near in self.threats:
            if ends & place:
                safe *= 1 - _WALKS_IN * able
            elif near & place:
                screened *= 1 - _BREAKS_THROUGH * able
        return 1 - safe * screened

    def _stormed(self, garrison: Order) -> float:
        place, holds, beside, count = self._bit[garrison.to], 1.0, 0.0, 0
        around = self._grid.around(place)
        defender = self.type_in(garrison, bool(self.area & place))
        for _, type_, able, ends, hits, near in self.threats:
            if hits & place:
                clears = self.duels.of(type_, defender, garrison.to).clears
                holds *= 1 - able * min(
                    0.95, clears * (1 + 0.2 * count)
                )  # each attack weakens it for the next
                count += 1
            beside = max(beside, 1 if ends & around else 2 * _BREAKS_THROUGH if near & place else 0)
        return (1 - holds) * beside

    def _outlook(self) -> float:
        """The log-odds of winning, as far as the cities show them. They are flattened, but never flat."""
        forces, soviet = self.forces, self.side == SOVIET
        taking, losing, now, later = forces.taking.chance, forces.losing.chance, [], []
        for place, city in enumerate(forces.theatre.cities):
            held, falls, garrison = self.contests.get(city.hex, (0.0, 0.0, 0.0))
            ours, theirs, chance = self._ours[place], self._theirs[place], 0.0
            if kept := held * (1 - falls):
                chance += kept * (1 - losing(place, theirs, ours, garrison))
            if kept < 1:
                chance += (1 - kept) * taking(place, ours, theirs, forces.enemy_garrisons[place])
            now.append(kept if soviet else 1 - held)
            later.append(chance if soviet else 1 - chance)
        self.chances = later
        sudden = self._soviet_win(now)
        chance = (
            sudden
            if self._round >= self.world.last_round
            else sudden + (1 - sudden) * self._soviet_win(later)
        )
        log_odds = 3 * asinh(log((chance + 1e-5) / (1 + 1e-5 - chance)) / 3)
        return log_odds if soviet else -log_odds

    def _soviet_win(self, chances: Sequence[float]) -> float:
        theatre, aims = self.forces.theatre, self.world.aims
        keys = at_least(aims.key_cities, chances[: theatre.keys])
        return keys and keys * at_least(aims.home_cities, [chances[place] for place in theatre.homes])

    def sieges(self) -> list[tuple[float, float]]:
        """For each deciding city: our force and the enemy's."""
        return list(zip(self._ours, self._theirs, strict=True))
