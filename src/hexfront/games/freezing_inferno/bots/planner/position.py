"""Scores one side's orders: the position that they lead to, with all that the enemy can do to it next."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from hexfront.engine.plans import Order, Style
from hexfront.games.freezing_inferno.bots.planner.attacks import (
    Assault,
    Attacker,
    assault,
    firing_order,
    flight_risks,
)
from hexfront.games.freezing_inferno.bots.planner.duels import Duels, type_of
from hexfront.games.freezing_inferno.bots.planner.forces import Forces
from hexfront.games.freezing_inferno.bots.planner.outlook import Contest, Outlook
from hexfront.games.freezing_inferno.bots.planner.prospects import Array
from hexfront.games.freezing_inferno.bots.planner.reply import Reply, Target
from hexfront.games.freezing_inferno.bots.planner.supply_lines import SupplyLines, dependants
from hexfront.games.freezing_inferno.bots.planner.threats import Threats
from hexfront.games.freezing_inferno.constants import AIRCRAFT, ENEMY, FIGHTING, FINNISH, SOVIET
from hexfront.games.freezing_inferno.rules.values import fire_range
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex

CAPACITY = 1 / 200  # the log-odds of one Military Capacity, early in a game and far from any front
_REPLY = 0.45  # the share of its best attacks that the enemy makes, since they expose it in turn
_CAUTION = {SOVIET: 0.55, FINNISH: 1.0}  # the USSR wins only by attacking, and Finland by lasting
_OWN_LOSSES = 0.8  # in an attack, since a failed one still ties the enemy down
_HQ = 0.6  # the share of its dependants' stake that is lost with an HQ
_HUNGER = 0.15  # the share of its stake that a unit loses out of supply, beyond what it loses at the cities
_NEXT_SALVO = 0.5  # the share of its best shot that counts for a gun which will have a target
_INCOME = 0.9  # what income is worth, against the same in troops that are already on the map
_A_MOVE = 0.0003  # so that no unit moves for nothing
_TOWER = 12  # Military Capacity


class Unseen(NamedTuple):
    """What the enemy might have, while its set-up is not known."""

    ghosts: Sequence[Unit] = ()  # they threaten, but count for no city
    blows: Callable[[Array], Array] | None = None  # its force at each deciding city, given ours


class Position:
    """`score` leaves its parts behind as attributes, for the script and the reasons."""

    def __init__(
        self,
        world: InfernoWorld,
        side: str,
        round_: int,
        style: Style,
        weights: Mapping[str, float],
        unseen: Unseen | None = None,
    ) -> None:
        self.world, self.side, self._unseen = world, side, unseen or Unseen()
        self.caution = style.caution * _CAUTION[side]
        self.units = {unit.id: unit for unit in sorted(world.units_of(side), key=firing_order)}
        self.ground = [unit for unit in self.units.values() if unit.kind not in AIRCRAFT]
        self.orders = {
            id_: Order(id_, unit.hex, way="wheels" if unit.wheels else "") for id_, unit in self.units.items()
        }
        self.duels, self.supply, self._bit = Duels(world), SupplyLines(world, side), world.grid.bit
        first = self._unseen.ghosts if side == FINNISH else ()  # the USSR has the first turn
        self.forces = Forces(world, self.duels, side, round_, style, weights, first)
        self._threats = Threats(world, side, self.forces, self._unseen.ghosts)
        self.places = self._place_worths()
        # At the Finnish set-up, the enemy's units are only a guess, and will move before any gun can fire.
        self._aims_guns = self.forces.turns[0] > 0 and (round_ > 0 or side == SOVIET)
        self._assaults: dict[tuple[Hex, tuple[str, ...]], Assault] = {}
        self._attackers: dict[tuple[str, Hex], Attacker] = {}
        self._salvoes: dict[tuple[str, Hex], float] = {}
        self._targets: dict[tuple[str, Hex, str, bool], Target] = {}
        self._foresee()
        self.leverage, self.enemy_leverage = self.outlook.leverage(False), self.outlook.leverage(True)
        self.stake = self._stakes()

    def _place_worths(self) -> dict[Hex, float]:
        """What each city and tower is worth for its own sake: the income that can still be spent (3.2)."""
        world, rounds = self.world, max(0, self.world.last_round - self.forces.round - 1)
        worths = {at: (city.capacity + 1) * _INCOME * rounds + 4 for at, city in world.board.cities.items()}
        for at, airport in world.board.towers.items():
            parked = sum(world.air[field].strength for field in airport.hexes if field in world.air)
            worths[at] = self.forces.time_left * (_TOWER + 2 * parked)
        return {at: CAPACITY * worth for at, worth in worths.items()}

    def _stakes(self) -> dict[str, float]:
        """What the loss of each unit would cost its side. That is more where the game is being decided."""
        world, forces, stakes = self.world, self.forces, {}
        for unit in (*world.state.units.values(), *self._unseen.ghosts):
            plain = stakes[unit.id] = CAPACITY * forces.time_left * self.duels.worth(unit.kind, unit.strength)
            if unit.kind in FIGHTING:
                leverage = self.leverage if unit.side == self.side else self.enemy_leverage
                stakes[unit.id] += min(float(forces.of(unit, unit.hex) @ leverage), 3 * plain + 0.3)
        foes = [
            (self._bit[each.hex], stakes[each.id])
            for each in world.units_of(ENEMY[self.side])
            if each.kind in FIGHTING
        ]
        for hq in self.supply.by_their_hq:
            stakes[hq] += _HQ * dependants(hq, self.supply.by_their_hq, foes)
        return stakes

    def score(self) -> float:
        self._foresee()
        bit, stake, supply, turns = self._bit, self.stake, self.supply, self.forces.turns
        troops = [
            (bit[self.orders[each.id].to], stake[each.id]) for each in self.ground if each.kind in FIGHTING
        ]
        self.attacks = sum([each.gain for _, each in self.assaults.values()])
        self.hunger = _HUNGER * sum([its * supply.want(place) for place, its in troops]) if turns[0] else 0
        cut_off = [stake[threat.foe.id] for threat, _ in self.reply.threats if not threat.type[3]]
        self.starved = 0.6 * _HUNGER * sum(cut_off)
        self.salvoes, targets = 0.0, []
        for unit in self.ground:
            order = self.orders[unit.id]
            if unit.kind == "artillery" and self._aims_guns and supply.ours & bit[order.to]:
                self.salvoes += self.salvo(unit, order.to)
            if self.reply.danger & bit[order.to]:
                targets.append(target := self.target(order, bool(supply.ours & bit[order.to])))
                target.stake = stake[unit.id]
                if unit.kind == "hq":  # the enemy seldom holds back from this attack
                    target.stake += (
                        _HQ * dependants(unit.id, supply.by_our_hq, troops) * 1.6 / _CAUTION[self.side]
                    )
        self.harm = self.reply.harm(targets, stake) * _REPLY * self.caution
        holdings = sum(
            [self.places[at] * held * (1 - 0.75 * falls) for at, (held, falls, _) in self.contests.items()]
        )
        for city, chance in zip(self.forces.theatre.cities, self.outlook.chances, strict=True):
            holdings += 0.4 * self.places[city.hex] * chance
        tactics = self.attacks + self.salvoes + self.starved - self.hunger - self.harm
        moves = sum([self.orders[unit.id].to != unit.hex for unit in self.ground])
        return self.outlook.log_odds + holdings + tactics - _A_MOVE * moves

    def _foresee(self) -> None:
        """All that does not depend on the units' stakes, which in turn depend on the outlook."""
        bit, orders, forces = self._bit, self.orders, self.forces
        troops, guards, hqs, by_target = 0, 0, {}, dict[Hex, list[str]]()
        self.standing: dict[Hex, Order] = {}
        for unit in self.ground:
            order = self.standing[orders[unit.id].to] = orders[unit.id]
            troops |= bit[order.to]
            if unit.kind != "aa":  # 4.6
                guards |= bit[order.to]
            if unit.kind == "hq":
                hqs[unit.id] = order.to
        for id_ in self.units:
            if target := orders[id_].target:
                by_target.setdefault(target, []).append(id_)
        self.assaults = {at: (ids, self.assault(at, tuple(ids))) for at, ids in by_target.items()}
        self.supply.trace(troops, guards, hqs)
        threats, fed = self._threats.against(troops, self.supply), self.supply.ours
        able = {self.victim(at).id: each.able for at, (_, each) in self.assaults.items()}
        self.reply = Reply(self.world.grid, threats, able)
        self.contests = self._contests()
        ours = [
            forces.of(unit, at, bool(fed & bit[at])) for unit in self.ground for at in [orders[unit.id].to]
        ]
        theirs = np.add.reduce([forces.nobody, *[threat.presence for threat in threats]])
        total = np.add.reduce([forces.nobody, *ours])
        if self._unseen.blows:
            theirs = self._unseen.blows(total)
        self.outlook = Outlook(self.world, self.side, forces, self.contests, total.tolist(), theirs.tolist())

    def _contests(self) -> dict[Hex, Contest]:
        """For each place that is ours, or may be after our attacks."""
        world, bit, reply, contests = self.world, self._bit, self.reply, {}
        advances = {
            id_: chance
            for ids, each in self.assaults.values()
            for id_, chance in zip(ids, each.advances, strict=True)
        }
        ours = world.cities[self.side] | world.airfields[self.side]
        for at in self.places:
            if garrison := self.standing.get(at):
                held, stays = 1.0, 1 - advances.get(garrison.unit, 0)
            elif at in self.assaults:
                ids, each = self.assaults[at]
                garrison, held, stays = Order(ids[-1], at), each.enters, 1.0
            else:
                if ours & bit[at]:
                    contests[at] = Contest(1.0, reply.enters(bit[at]))
                continue
            if held:
                falls = stays * reply.storms(self.target(garrison, bool(self.supply.ours & bit[at])))
                falls += (1 - stays) * reply.enters(bit[at]) if stays < 1 else 0
                contests[at] = Contest(held, falls, stays * self.forces.garrison(self.units[garrison.unit]))
        return contests

    def victim(self, at: Hex) -> Unit:
        return self.world.ground.get(at) or self.world.air[at]

    def target(self, order: Order, supplied: bool) -> Target:
        if (found := self._targets.get(key := (order.unit, order.to, order.way, supplied))) is None:
            unit = self.units[order.unit]
            type_ = unit.side, unit.kind, unit.strength, supplied, order.way == "wheels", False
            found = self._targets[key] = Target(self.duels, type_, order.to, self._bit[order.to])
        return found

    def assault(self, at: Hex, ids: tuple[str, ...]) -> Assault:
        if (found := self._assaults.get((at, ids))) is None:
            victim, attackers = self.victim(at), [self._attacker(id_, at) for id_ in ids]
            type_ = type_of(victim, self.world.state.round)
            found = self._assaults[at, ids] = assault(self.duels, attackers, type_, at, self.stake[victim.id])
        return found

    def _attacker(self, id_: str, at: Hex) -> Attacker:
        if (found := self._attackers.get((id_, at))) is None:
            unit, stake = self.units[id_], self.stake[id_] * _OWN_LOSSES * self.caution
            risks = (
                flight_risks(self.world, self.duels, unit, self.victim(at)) if unit.kind in AIRCRAFT else ()
            )
            type_ = unit.side, unit.kind, unit.strength, unit.supplied, False, False
            found = self._attackers[id_, at] = Attacker(type_, stake, *risks)
        return found

    def salvo(self, gun: Unit, at: Hex) -> float:
        """What a gun could do in its next turn from this hex, as it cannot move and fire (4.5.1)."""
        if (best := self._salvoes.get((gun.id, at))) is None:
            world, best, type_ = self.world, 0.0, (gun.side, gun.kind, gun.strength, True, False, False)
            in_range = world.grid.disc(at, fire_range(world, gun)) & world.troops[ENEMY[self.side]]
            for victim in (world.ground[each] for each in world.grid.members(in_range)):
                duel = self.duels.of(type_, type_of(victim, 0), victim.hex)
                place = self.forces.theatre.place.get(victim.hex)
                prize = 0 if place is None else duel.clears * float(self.leverage[place])
                best = max(best, duel.dealt * self.stake[victim.id] + prize)
            best = self._salvoes[gun.id, at] = best * _NEXT_SALVO
        return best
