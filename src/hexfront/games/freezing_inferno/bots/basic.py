"""The player `basic`: it goes down its side's list of priorities (14.1, 14.2) for each unit in turn."""

from collections.abc import Callable, Sequence
from functools import partial

from hexfront.engine.scripted_player import ActionList, ParametricScript, Why
from hexfront.games.freezing_inferno.bots import answering, attacking, flying, marching, seizing, spending
from hexfront.games.freezing_inferno.bots.appraisal import expected_gain
from hexfront.games.freezing_inferno.bots.enemy import Enemy
from hexfront.games.freezing_inferno.bots.parameters import InfernoParameters
from hexfront.games.freezing_inferno.bots.spending import Decision
from hexfront.games.freezing_inferno.bots.task import Survey, Task
from hexfront.games.freezing_inferno.constants import FIGHTING, FINNISH, SOVIET
from hexfront.games.freezing_inferno.phases import battle, diplomacy, sortie
from hexfront.games.freezing_inferno.phases.actions import Actions, Sabotage
from hexfront.games.freezing_inferno.phases.activation import Activation
from hexfront.games.freezing_inferno.phases.deployment import DraftSetup, SecretSetup
from hexfront.games.freezing_inferno.phases.espionage import Reroll
from hexfront.games.freezing_inferno.phases.evacuation import Evacuate
from hexfront.games.freezing_inferno.phases.placement import Arrival
from hexfront.games.freezing_inferno.phases.reinforcements import Purchase
from hexfront.games.freezing_inferno.phases.research import Research
from hexfront.games.freezing_inferno.phases.retreat import LineOfFire, Retreat
from hexfront.games.freezing_inferno.rules.combat import assess
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import label

_PRIORITIES: dict[str, tuple[Callable[[Survey], Task | None], ...]] = {
    FINNISH: (
        partial(seizing.take_city, home=FINNISH, priority=1),
        seizing.garrison_city,
        flying.lift,
        attacking.attack,
        partial(seizing.take_city, home=SOVIET, priority=3),
        seizing.take_airport,
        marching.march,
        flying.rebase,
        marching.follow,
    ),
    SOVIET: (
        partial(seizing.take_city, home=FINNISH, priority=1),
        partial(seizing.take_city, home=SOVIET, priority=1),
        seizing.garrison_city,
        flying.lift,
        attacking.attack,
        seizing.take_airport,
        marching.march,
        flying.rebase,
        marching.follow,
    ),
}


class Basic(ParametricScript[InfernoWorld, InfernoParameters]):
    defaults = InfernoParameters()
    logs_reasons = True

    def __init__(self, seed: int, parameters: InfernoParameters | None = None) -> None:
        super().__init__(seed, parameters)
        self._enemy: Enemy | None = None

    def survey(self, world: InfernoWorld, side: str, *, keys_only: bool = False) -> Survey:
        if self._enemy is None or not self._enemy.is_unchanged(world, side):
            self._enemy = Enemy(world, side)
        return Survey(world, side, self._enemy, keys_only=keys_only)

    def decide(self, world: InfernoWorld, side: str, legal: Sequence[str]) -> ActionList:
        if isinstance(world.steps[-1], Actions):
            return self._next_unit(world, side, legal)
        action, reason = self.answer(world, side, legal)
        return Why(reason), action

    def best_task(self, world: InfernoWorld, side: str) -> Task | None:
        survey = self.survey(world, side)
        return next(filter(None, (priority(survey) for priority in _PRIORITIES[side])), None)

    def answer(self, world: InfernoWorld, side: str, legal: Sequence[str]) -> Decision:
        match step := world.steps[-1]:
            case Activation():
                return _finish(world, step, legal), ""
            case SecretSetup() | DraftSetup():
                return self._set_up(world, side, legal), ""
            case Retreat():
                return answering.retreat(world, step)
            case LineOfFire():
                return answering.line_of_fire(world, step, legal)
            case battle.Counterattack():
                return answering.counterattack(world, step)
            case battle.Capture() | battle.Scramble():
                return ("advance" if "advance" in legal else "stay"), ""
            case sortie.Intercept():
                return answering.intercept(world, side)
            case sortie.PressOn():
                return answering.press_on(world)
            case sortie.Recover():
                return answering.land(world, side, legal, "land", world.state.units[step.unit].hex)
            case sortie.Homeward():
                assert world.state.sortie is not None
                return answering.land(
                    world, side, legal, "land", world.state.units[world.state.sortie.unit].hex
                )
            case Evacuate():
                return answering.land(world, side, legal, "fly", None)
            case Reroll():
                return answering.reroll(world, side)
            case Sabotage():
                return answering.sabotage(world, side) or legal[0], ""
            case Purchase():
                return spending.purchase(world, side, legal)
            case Research():
                return spending.research(world, side, legal)
            case diplomacy.Lobby():
                return spending.lobby(world, side)
            case diplomacy.ChoosePort():
                return answering.choose_port(world, side)
            case diplomacy.Disband():
                return answering.disband(world, side)
            case Arrival():
                return answering.place(
                    world, side, legal, fighting=all(each.kind in FIGHTING for each in step.sites(world))
                )
        raise NotImplementedError(f"basic has no answer to {step}")

    def _next_unit(self, world: InfernoWorld, side: str, legal: Sequence[str]) -> ActionList:
        if "sabotage" in legal and answering.sabotage(world, side):
            return Why("Sabotage the strongest enemy that is about to attack."), "sabotage"
        # Tanks keep their wheels only for a dash at a city, so they are planned for as if on tracks.
        rolling = [
            tank.id
            for tank in world.units_of(side, "tank")
            if tank.wheels and not tank.moved and not tank.switched
        ]
        for id_ in rolling:
            world.update(world.state.units[id_], wheels=False)
        if task := self.best_task(world, side):
            actions = task.actions
            if task.unit.id in rolling:
                actions = actions[1:] if "wheels" in actions else ("tracks", *actions)
            return Why(task.reason), f"select {task.unit.id}", *(actions or ["done"])
        if garrison := next((id_ for id_ in rolling if f"select {id_}" in legal), None):
            return Why("The tank puts its tracks back on."), f"select {garrison}", "tracks", "done"
        return ["end"]

    def _set_up(self, world: InfernoWorld, side: str, legal: Sequence[str]) -> str:
        """One of the ready-made set-ups, by chance (14); what is left over goes anywhere."""
        if "ready" in legal:
            return "ready"
        numbers = world.legal_values(side, "suggest")
        placed = {(unit.kind, unit.hex) for unit in world.units_of(side)}
        if numbers and (not placed or isinstance(world.steps[-1], DraftSetup)):
            # In a draft it keeps to the set-up that it has begun.
            layouts = world.components.layouts[side]
            fit = {number: len(placed.intersection(layouts[number - 1].units)) for number in numbers}
            best = [number for number in numbers if fit[number] == max(fit.values())]
            return f"suggest {self.random.choice(best)}"
        if recruits := world.legal_values(side, "take"):
            return f"take {recruits[0].notation}"
        return f"place {label(self.random.choice(world.legal_values(side, 'place')))}"


def _finish(world: InfernoWorld, step: Activation, legal: Sequence[str]) -> str:
    """With its task done, a unit attacks if it now can to advantage, and is then done."""
    unit = world.state.units[step.unit]
    hexes = world.legal_values(step.side, "attack") if unit.hex not in world.board.cities else []
    gains = {
        hex_: expected_gain(world, assess(world, unit, world.ground.get(hex_) or world.air[hex_]))
        for hex_ in hexes
    }
    if gains and max(gains.values()) >= attacking.WORTH_A_TRY:
        return f"attack {label(max(gains, key=gains.__getitem__))}"
    return "done" if "done" in legal else legal[0]
