"""The commander's turn: seize, shell, storm, march, and bring the HQs up last."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from hexfront.games.freezing_inferno.bots import answering, attacking, flying, marching, seizing
from hexfront.games.freezing_inferno.bots.basic import Basic
from hexfront.games.freezing_inferno.bots.commander import forces, fronts, posts
from hexfront.games.freezing_inferno.bots.commander.risks import Risks
from hexfront.games.freezing_inferno.bots.parameters import Directive
from hexfront.games.freezing_inferno.bots.plan import Plan, Survey, go
from hexfront.games.freezing_inferno.bots.spending import Decision
from hexfront.games.freezing_inferno.components.board import City
from hexfront.games.freezing_inferno.constants import AIRCRAFT, FIGHTING, SOVIET
from hexfront.games.freezing_inferno.phases.activation import Activation
from hexfront.games.freezing_inferno.phases.deployment import DraftSetup, SecretSetup
from hexfront.games.freezing_inferno.phases.placement import Arrival
from hexfront.games.freezing_inferno.phases.reinforcements import Purchase
from hexfront.games.freezing_inferno.rules.control import result_at_round_end
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import War
from hexfront.hexmap.coordinates import label

_ALL_OR_NOTHING = 1000
_FIRST = {"artillery": 2, "fighter": 1, "bomber": 1}  # these soften a target for the rest


class Commander(Basic):
    def __init__(self, seed: int, doctrine: Directive) -> None:
        super().__init__(seed, doctrine)
        self._whim = self.random.random()
        self._briefed: tuple[int, Directive] | None = None
        self._goals: dict[str, City] = {}
        self._risks = Risks(SOVIET, doctrine)

    def _brief(self, war: War, side: str) -> None:
        """Goals are set once in a turn, so that units do not dither between fronts."""
        if self._briefed != (war.turn, self.doctrine):
            last_chance = (result := result_at_round_end(war)) is not None and result.winner != side
            doctrine = replace(self.doctrine, key_city=_ALL_OR_NOTHING) if last_chance else self.doctrine
            self._briefed, self._risks = (war.turn, self.doctrine), Risks(side, doctrine)
            self._goals = fronts.assign(war, side, self.doctrine)

    def best_plan(self, war: War, side: str) -> Plan | None:
        self._brief(war, side)
        survey = Survey(war, side, keys_only=True)
        tasks = (
            partial(self._seize, keys=True),
            self._garrison,
            self._attack,
            partial(self._seize, keys=False),
            self._march,
            flying.rebase,
            self._follow,
        )
        return next(filter(None, (task(survey) for task in tasks)), None)

    def answer(self, war: War, side: str, legal: Sequence[str]) -> Decision:
        match step := war.steps[-1]:
            case SecretSetup() | DraftSetup() if side in war.state.hands:
                surprise = side == SOVIET and self._whim < self.doctrine.surprise
                site = forces.set_up_site(
                    war, side, answering.hexes_of(legal, "place"), self.doctrine, surprise
                )
                return f"place {label(site)}", ""
            case SecretSetup() | DraftSetup() if legal[0].startswith("take"):
                return legal[0], ""
            case Purchase() if not war.plays("technology") and not war.plays("diplomacy"):
                return forces.purchase(war, side, legal, self.doctrine)
            case Arrival() if hexes := answering.hexes_of(legal, "place"):
                return forces.arrival_site(war, side, hexes, next(iter(step.sites(war))).kind)
            case Arrival():
                return next((action for action in legal if action.startswith("take hq")), legal[0]), ""
            case Activation() if (unit := war.state.units[step.unit]).kind == "artillery" and not unit.moved:
                self._brief(war, side)
                if (
                    unit.attacked
                    and (plan := self._post(war, unit)).actions
                    and unit.hex not in war.board.cities
                ):
                    return plan.actions[0], "Having fired, the guns move on."
            case Activation() if "done" in legal:
                return "done", ""
        return super().answer(war, side, legal)

    def _seize(self, survey: Survey, *, keys: bool) -> Plan | None:
        """A lesser city is taken only by a unit that is bound for it, or loses little by it."""
        war = survey.war
        for city in seizing.by_worth(war.board.cities.values()):
            if city.key == keys and war.holder(city.hex) != survey.side:
                units = (
                    survey.fighters
                    if keys
                    else [unit for unit in survey.free if self._detour(war, unit, city.hex) <= city.capacity]
                )
                units = [
                    unit for unit in units if not (unit.hex in war.board.cities and unit not in survey.free)
                ] or units
                if unit := seizing.runner(war, units, city.hex):
                    return Plan(unit, go(unit, city.hex), f"{city.name} lies open.")
        return None

    def _garrison(self, survey: Survey) -> Plan | None:
        for city in survey.endangered:
            if unit := seizing.runner(survey.war, survey.free, city.hex):
                return Plan(unit, go(unit, city.hex), f"{city.name} needs a garrison.")
        return None

    def _detour(self, war: War, unit: Unit, to: int) -> int:
        goal = self._goals.get(unit.id)
        return 0 if goal is None else fronts.march(war, to, goal) - fronts.march(war, unit.hex, goal)

    def _attack(self, survey: Survey) -> Plan | None:
        war, doctrine, rated = survey.war, self.doctrine, []
        for unit in survey.ready:
            for at in attacking.in_reach(survey, unit):
                target = war.ground.get(at) or war.air[at]
                gain = self._risks.gain(war, unit, target, at)
                if unit.kind in AIRCRAFT and gain > doctrine.least_attack:
                    gain -= attacking.flight_risk(war, unit, target) * doctrine.own_losses
                elif unit.kind != "artillery":
                    gain -= doctrine.distraction * max(0, self._detour(war, unit, at) + 4)
                if gain > (0 if unit.kind == "artillery" else doctrine.least_attack):
                    rated.append((_FIRST.get(unit.kind, 0), gain, unit, target))
        if not rated:
            return None
        *_, unit, target = max(rated, key=lambda each: each[:2])
        reason = f"An attack on the {target} promises the most."
        if unit.kind in AIRCRAFT:
            return Plan(unit, (f"strike {label(target.hex)}",), reason)
        origin = unit.hex if unit.kind == "artillery" else attacking.approach(war, unit, target.hex)
        return Plan(unit, (*go(unit, origin), f"attack {label(target.hex)}"), reason)

    def _post(self, war: War, unit: Unit) -> Plan:
        if (goal := self._goals.get(unit.id)) is None:
            return Plan(unit, (), "")
        to = posts.best_post(war, unit, goal, self._risks, self.doctrine)
        verb = "guards the way to" if war.holder(goal.hex) == unit.side else "closes on"
        return Plan(
            unit, go(unit, to), f"It {verb} {goal.name}, with little risk for the ground." * (to != unit.hex)
        )

    def _march(self, survey: Survey) -> Plan | None:
        """The foremost go first and clear the road; the guns follow."""
        war, goals = survey.war, self._goals
        unit = min(
            (unit for unit in survey.free if unit.id in goals),
            key=lambda unit: (unit.kind == "artillery", fronts.march(war, unit.hex, goals[unit.id])),
            default=None,
        )
        return None if unit is None else self._post(war, unit)

    def _follow(self, survey: Survey) -> Plan | None:
        support = [unit for unit in survey.ready if unit.kind not in (*FIGHTING, *AIRCRAFT)]
        if not support or any(unit.kind == "aa" for unit in support):
            return marching.follow(survey)
        hq = support[0]
        to = posts.best_hq_post(survey.war, hq, self._risks, self.doctrine)
        return Plan(
            hq, go(hq, to), "The HQ keeps the most units in supply, out of harm's way." * (to != hq.hex)
        )
