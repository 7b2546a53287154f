"""The commander's turn: seize, shell, storm, march, and bring the HQs up last."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from hexfront.games.freezing_inferno.bots import attacking, flying, marching, seizing
from hexfront.games.freezing_inferno.bots.basic import Basic
from hexfront.games.freezing_inferno.bots.commander import forces, fronts, posts
from hexfront.games.freezing_inferno.bots.commander.risks import Risks
from hexfront.games.freezing_inferno.bots.parameters import InfernoParameters
from hexfront.games.freezing_inferno.bots.spending import Decision
from hexfront.games.freezing_inferno.bots.task import Survey, Task, go, march_task
from hexfront.games.freezing_inferno.components.board import City
from hexfront.games.freezing_inferno.constants import AIRCRAFT, FIGHTING, SOVIET, Recruit
from hexfront.games.freezing_inferno.phases.activation import Activation
from hexfront.games.freezing_inferno.phases.deployment import DraftSetup, SecretSetup
from hexfront.games.freezing_inferno.phases.placement import Arrival
from hexfront.games.freezing_inferno.phases.reinforcements import Purchase
from hexfront.games.freezing_inferno.rules.control import result_at_round_end
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import label

_ALL_OR_NOTHING = 1000
_FIRST = {"artillery": 2, "fighter": 1, "bomber": 1}  # these soften a target for the rest


class Commander(Basic):
    def __init__(self, seed: int, parameters: InfernoParameters | None = None) -> None:
        super().__init__(seed, parameters)
        self._surprise_roll = self.random.random()
        self._goals_are_for: tuple[int, InfernoParameters] | None = None
        self._goals: dict[str, City] = {}
        self._risks = Risks(SOVIET, self.parameters)

    def _set_goals(self, world: InfernoWorld, side: str) -> None:
        """Goals are set once in a turn, so that units do not keep changing fronts."""
        if self._goals_are_for != (world.turn, self.parameters):
            last_chance = (result := result_at_round_end(world)) is not None and result.winner != side
            parameters = (
                replace(self.parameters, key_city=_ALL_OR_NOTHING) if last_chance else self.parameters
            )
            self._goals_are_for, self._risks = (world.turn, self.parameters), Risks(side, parameters)
            self._goals = fronts.assign(world, side, self.parameters)

    def best_task(self, world: InfernoWorld, side: str) -> Task | None:
        self._set_goals(world, side)
        survey = self.survey(world, side, keys_only=True)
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

    def answer(self, world: InfernoWorld, side: str, legal: Sequence[str]) -> Decision:
        match step := world.steps[-1]:
            case SecretSetup() | DraftSetup() if side in world.state.hands:
                surprise = side == SOVIET and self._surprise_roll < self.parameters.surprise
                site = forces.set_up_site(
                    world, side, world.legal_values(side, "place"), self.parameters, surprise
                )
                return f"place {label(site)}", ""
            case SecretSetup() | DraftSetup() if world.legal_values(side, "take"):
                return legal[0], ""
            case Purchase() if not world.plays("technology") and not world.plays("diplomacy"):
                return forces.purchase(world, side, legal, self.parameters)
            case Arrival() if hexes := world.legal_values(side, "place"):
                return forces.arrival_site(world, side, hexes, next(iter(step.sites(world))).kind)
            case Arrival():
                hq = f"take {Recruit('hq', 1).notation}"
                return (hq if hq in legal else legal[0]), ""
            case Activation() if (
                unit := world.state.units[step.unit]
            ).kind == "artillery" and not unit.moved:
                self._set_goals(world, side)
                if (
                    unit.attacked
                    and (task := self._post(world, unit)).actions
                    and unit.hex not in world.board.cities
                ):
                    return task.actions[0], "Having fired, the guns move on."
            case Activation() if "done" in legal:
                return "done", ""
        return super().answer(world, side, legal)

    def _seize(self, survey: Survey, *, keys: bool) -> Task | None:
        """A lesser city is taken only by a unit that is bound for it, or loses little by it."""
        world = survey.world
        for city in seizing.by_worth(world.board.cities.values()):
            open_ = survey.within_reach & world.grid.bit[city.hex] and world.holder(city.hex) != survey.side
            if open_ and city.key == keys:
                if keys:
                    units = survey.free or survey.fighters
                else:
                    units = [
                        unit for unit in survey.free if self._detour(world, unit, city.hex) <= city.capacity
                    ]
                if unit := seizing.runner(survey, units, city.hex):
                    return Task(unit, go(unit, city.hex), f"{city.name} lies open.")
        return None

    def _garrison(self, survey: Survey) -> Task | None:
        for city in survey.endangered:
            if unit := seizing.runner(survey, survey.free, city.hex):
                return Task(unit, go(unit, city.hex), f"{city.name} needs a garrison.")
        return None

    def _detour(self, world: InfernoWorld, unit: Unit, to: int) -> int:
        goal = self._goals.get(unit.id)
        return 0 if goal is None else fronts.march(world, to, goal) - fronts.march(world, unit.hex, goal)

    def _attack(self, survey: Survey) -> Task | None:
        world, parameters, rated = survey.world, self.parameters, []
        for unit in survey.ready:
            for at in attacking.in_reach(survey, unit):
                target = world.ground.get(at) or world.air[at]
                gain = self._risks.gain(world, unit, target, at)
                if unit.kind in AIRCRAFT and gain > parameters.least_attack:
                    gain -= attacking.flight_risk(world, unit, target) * parameters.own_losses
                elif unit.kind != "artillery":
                    gain -= parameters.distraction * max(0, self._detour(world, unit, at) + 4)
                if gain > (0 if unit.kind == "artillery" else parameters.least_attack):
                    rated.append((_FIRST.get(unit.kind, 0), gain, unit, target))
        if not rated:
            return None
        *_, unit, target = max(rated, key=lambda each: each[:2])
        reason = f"An attack on the {target} promises the most."
        if unit.kind in AIRCRAFT:
            return Task(unit, (f"strike {label(target.hex)}",), reason)
        origin = unit.hex if unit.kind == "artillery" else attacking.approach(world, unit, target.hex)
        return Task(unit, (*go(unit, origin), f"attack {label(target.hex)}"), reason)

    def _post(self, world: InfernoWorld, unit: Unit) -> Task:
        if (goal := self._goals.get(unit.id)) is None:
            return Task(unit, (), "")
        to = posts.best_post(world, unit, goal, self._risks, self.parameters)
        verb = "guards the way to" if world.holder(goal.hex) == unit.side else "closes on"
        return march_task(unit, to, f"It {verb} {goal.name}, with little risk for the ground.")

    def _march(self, survey: Survey) -> Task | None:
        """The foremost go first and clear the road; the guns follow."""
        world, goals = survey.world, self._goals
        unit = min(
            (unit for unit in survey.free if unit.id in goals),
            key=lambda unit: (unit.kind == "artillery", fronts.march(world, unit.hex, goals[unit.id])),
            default=None,
        )
        return None if unit is None else self._post(world, unit)

    def _follow(self, survey: Survey) -> Task | None:
        support = [unit for unit in survey.ready if unit.kind not in (*FIGHTING, *AIRCRAFT)]
        if not support or any(unit.kind == "aa" for unit in support):
            return marching.follow(survey)
        hq = support[0]
        to = posts.best_hq_post(survey.world, hq, self._risks, self.parameters)
        return march_task(hq, to, "The HQ keeps the most units in supply, out of harm's way.")
