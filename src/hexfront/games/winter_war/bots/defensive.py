"""The Finnish movement phase: counterattack where it pays, and man the places that are most in danger."""

from hexfront.engine.scripted_player import ActionList, Why
from hexfront.games.winter_war.bots.appraisal import foes
from hexfront.games.winter_war.bots.marching import Staff
from hexfront.games.winter_war.bots.massing import mass
from hexfront.games.winter_war.bots.parameters import WinterWarParameters
from hexfront.games.winter_war.bots.posting import Posting, Situation, defence_of
from hexfront.games.winter_war.bots.raiding import POISED, lifelines, raiders, winning_dash
from hexfront.games.winter_war.bots.threats import LIKELIHOODS, Threat, falls, threats
from hexfront.games.winter_war.constants import FINNISH, SOVIET
from hexfront.games.winter_war.rules import pool
from hexfront.games.winter_war.rules.stacking import excess
from hexfront.games.winter_war.rules.supply import finnish_area, self_supplied
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex, distance


class Defensive(Staff):
    def __init__(self, world: WinterWarWorld, side: str, parameters: WinterWarParameters) -> None:
        super().__init__(world, side, parameters)
        if parameters.seasoned and world.state.turn == world.last_turn:
            self._situation = Situation(True, {}, world.grid.everywhere, [])
        else:
            self._situation = Situation(
                False, threats(world, parameters), finnish_area(world), lifelines(world)
            )

    def actions(self) -> ActionList:
        world, parameters, situation = self.world, self.parameters, self._situation
        if parameters.seasoned and world.state.phase == "movement":
            self._prepare()
        for unit in self.waiting():
            if parameters.stands > 0 and self._must_stay(unit):
                self.pending.discard(unit.id)
        for unit in self.waiting()[::-1] if situation.last else ():
            posting = Posting(self, situation, unit)
            if max(map(posting.score, hexes := posting.candidates())) >= 1:
                self.send_to_best(unit, hexes, posting.score, posting.why)
        calm = world.grid.set_of(
            at for at, threat in situation.danger.items() if threat.attack < parameters.calm
        )
        calm = (world.grid.everywhere if situation.last else calm) & world.board.home[FINNISH]
        spare = [
            unit
            for unit in self.waiting()
            if self.reach(unit) & world.grid.around(world.occupied[SOVIET]) & calm
        ]
        self.assault(
            spare,
            lambda unit: calm & (situation.supplied | self_supplied(world, unit.type)),
            parameters.least_counterattack,
        )
        for unit in self.waiting():
            posting = Posting(self, situation, unit)
            self.send_to_best(unit, posting.candidates(), posting.score, posting.why)
        return self.finish()

    def _prepare(self) -> None:
        world, parameters, last = self.world, self.parameters, self._situation.last
        for unit, to in winning_dash(world):
            self.send(unit, to, "With units at three Soviet supply cities, Finland wins at once.")
        for unit in self.waiting() if parameters.skirmishes > 0 or last else ():
            self._break_down(unit)
        if parameters.masses > 0 and not last:
            mass(self, world.grid.spread(world.board.forts, world.grid.everywhere, 3)[-1], marching=False)
        if parameters.dash > 0 and not last:
            for id_, city in raiders(world, self.waiting()).items():
                self._stalk(world.state.units[id_], city)

    def _break_down(self, unit: Unit) -> None:
        """Into skiers; on the last turn into any parts, as each can dispute a place."""
        world = self.world
        way = next(iter(pool.breakdowns(world, unit.type)), None)
        if way is None or way.missing:
            return
        if self._situation.last or all(world.counters[part].arm == "ski" for part in way.parts):
            before = set(world.state.units)
            pool.break_down(world, unit, way)
            self.pending = self.pending - {unit.id} | world.state.units.keys() - before
            self.orders += [Why("Small units cover more ground."), f"select {unit.id}", f"break {way.number}"]

    def _stalk(self, unit: Unit, city: Hex) -> None:
        """To lie up beside the city or, while that is guarded, to wait in supply a move away."""
        world, grid = self.world, self.world.grid
        fed = self._situation.supplied | self_supplied(world, unit.type)
        watched = grid.spread(grid.set_of(foe.hex for foe in foes(world, FINNISH)), grid.everywhere, 2)
        guarded = watched[0] & grid.disc(city, 2) and distance(unit.hex, city) <= POISED

        def score(hex_: Hex) -> float:
            bit, gap = grid.bit[hex_], distance(hex_, city)
            peril = falls(world, hex_, self._situation.danger.get(hex_, Threat()), 1, self.parameters)
            value = -max(gap, 1) - 2 * peril - (not bit & fed and gap > 1) * (3 if guarded else 0.5)
            return value - 1.5 * bool(bit & watched[1]) - 0.5 * bool(bit & watched[2])

        why = f"It stalks {world.board.place_name(city)}. Units at three Soviet supply cities win the war."
        self.send_to_best(unit, grid.members(self.reach(unit)), score, lambda _: why)

    def _must_stay(self, unit: Unit) -> bool:
        """A place in danger keeps its strongest unit, and a fortification in the front line its divisions."""
        world, likelihood = self.world, self._situation.danger.get(unit.hex, Threat()).likelihood
        place, counter = world.board.places.get(unit.hex), world.counter(unit)
        if place is None or place.side != FINNISH or excess(world, unit.hex, [*self.settled(unit.hex), unit]):
            return False
        if place.kind == "fortification" and likelihood == LIKELIHOODS[0] and counter.size == "division":
            return True
        return likelihood >= LIKELIHOODS[1] and defence_of(self, unit.hex) <= 1 <= counter.defence
