"""The game turn: its start, the command pool, and the inter-phase (4, 21.16, 21.24, 27, 28)."""

from functools import partial

from hexfront.engine.decision import Command, Verbs
from hexfront.engine.dice import D6
from hexfront.engine.steps import Choice, Step
from hexfront.games.finnish_front.constants import (
    AXIS,
    COMMANDS,
    ENEMY,
    HIGH_COMMAND,
    SIDE_NAME,
    SIDES,
    SOVIET,
    side_of,
)
from hexfront.games.finnish_front.phases.high_command import Contingency, HighCommand, Withdraw
from hexfront.games.finnish_front.phases.operations import EndOperations, LevelTrenches, Summon
from hexfront.games.finnish_front.rules import victory
from hexfront.games.finnish_front.rules.commands import in_play
from hexfront.games.finnish_front.rules.losses import eliminate, eliminate_together
from hexfront.games.finnish_front.rules.reinforcements import GERMAN_LANDING, refit_points
from hexfront.games.finnish_front.rules.supply import out_of_supply
from hexfront.games.finnish_front.state import Unit
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.view.scene import Offer, Prompt
from hexfront.view.text import token
from hexfront.view.words import counted
from hexfront.wargame.roll_luck import low
from hexfront.wargame.verbs import button

_FINNISH_WITHDRAWALS = 3
FIRST_PLAYER = AXIS


class BeginTurn(Step[FinnishFrontWorld], frozen=True, tag="begin-turn"):
    def run(self, world: FinnishFrontWorld) -> None:
        state = world.state
        state.turn, state.stage = state.turn + 1, "draw"
        month, steps = world.month, list[Step[FinnishFrontWorld]]()
        world.say(f"Turn {state.turn}: {month.name} {month.year}, {month.weather}", "4.2", None, "heading")
        state.cup, state.purses = (*in_play(world), HIGH_COMMAND), refit_points(world)
        for marker in world.components.markers:
            if state.units[marker.id].box == "due" and marker.turn <= state.turn:
                world.stow(marker.id, "ready")
                world.say(f"A {marker} arrives.", "13.1", marker.side)
        if month.event == "soviet withdrawal":
            count = world.roll(D6, "the Soviet withdrawal")
            world.say(
                f"The USSR must withdraw {counted(count, 'mobile division')}.",
                "21.12",
                SOVIET,
                "roll",
                roll=count,
                luck=low(SOVIET, count, D6),
            )
            steps.append(Withdraw(SOVIET, "soviet", count))
        elif month.event == "finnish withdrawal":
            world.say(f"Finland must withdraw {_FINNISH_WITHDRAWALS} infantry divisions.", "21.22", AXIS)
            steps.append(Withdraw(AXIS, "finnish", _FINNISH_WITHDRAWALS))
        steps += [Contingency(side) for side in state.committed if state.turn > 1]
        world.then(*steps, LevelTrenches(), Draw(FIRST_PLAYER), EndTurn())


class Draw(Choice[FinnishFrontWorld], frozen=True, tag="draw"):
    passed: bool = False  # the other player has just done so

    def needs_answer(self, world: FinnishFrontWorld) -> bool:
        return bool(world.state.cup)

    def verbs(self, side: str) -> Verbs[FinnishFrontWorld]:
        yield button(
            "draw", "Draw", self.draw, detail="The marker's owner acts, whoever draws it.", primary=True
        )
        yield Command("pass", self.pass_, self.pass_offer)

    def draw(self, world: FinnishFrontWorld) -> None:
        state, side = world.state, self.side
        names = ["High Command" if each == HIGH_COMMAND else COMMANDS[each].title for each in state.cup]
        place = world.draw(names, "the marker from the cup")
        chit = state.cup[place]
        state.cup = tuple(each for each in state.cup if each != chit)
        world.say(f"The {SIDE_NAME[side]} player draws the {names[place]} marker.", "4.2", side)
        first = [HighCommand(), EndOperations()] if chit == HIGH_COMMAND else [Summon(side_of(chit), chit)]
        world.then(*first, Draw(ENEMY[side]))

    def pass_(self, world: FinnishFrontWorld) -> None:
        world.say(f"The {SIDE_NAME[self.side]} player passes.", "4.5", self.side)
        if not self.passed:
            world.then(Draw(ENEMY[self.side], passed=True))

    def pass_offer(self, world: FinnishFrontWorld, action: str) -> Offer:
        own = sum(chit != HIGH_COMMAND and side_of(chit) == self.side for chit in world.state.cup)
        warning = f"The turn will end with {own} of your markers undrawn." if self.passed and own else ""
        return Offer(action, "Pass", section="4.5", confirm=warning)

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        ending = " The enemy has passed, so a pass ends the turn." if self.passed else ""
        left = len(world.state.cup)
        what = f"one of the {left} markers" if left > 1 else "the last marker"
        return Prompt(f"Draw {what} in the cup, or pass.{ending}", "4.2", standing=("draw",))


class EndTurn(Step[FinnishFrontWorld], frozen=True, tag="end-turn"):
    def run(self, world: FinnishFrontWorld) -> None:
        state = world.state
        state.stage = "inter-phase"
        order = FIRST_PLAYER, ENEMY[FIRST_PLAYER]
        units = [unit for side in order for unit in world.boxed(side, "map")]
        on_ice = [unit for unit in units if world.board.terrain[unit.hex] == "lake"]
        eliminate_together(world, on_ice, "ends the turn on the ice", "21.40")
        for side in order if world.plays("attrition") else ():
            for unit in out_of_supply(world, side, world.boxed(side, "map")):
                self._roll_attrition(world, unit)
        for marker in world.components.markers:
            if state.units[marker.id].box in ("used", "map"):
                world.stow(marker.id, "ready")
        state.happened = tuple(each for each in state.happened if each != GERMAN_LANDING)
        LevelTrenches().run(world)
        state.result = (
            victory.verdict(world) if state.turn >= world.last_turn else victory.sudden_death(world)
        )
        if state.result:
            world.say(
                state.result.reason,
                "21.5" if state.result.level == "epic" else "20.3",
                state.result.winner,
                "heading",
            )
        else:
            world.then(BeginTurn())

    def _roll_attrition(self, world: FinnishFrontWorld, unit: Unit) -> None:
        sheltered = unit.hex in world.board.places or world.dug_in(unit.hex) or world.fortified(unit.hex)
        roll, side = world.roll(D6, f"attrition at {token(unit.hex)}"), world.counter(unit).side
        world.say(
            f"An unsupplied {SIDE_NAME[side]} unit at {token(unit.hex)} rolls for attrition.",
            "27.1",
            side,
            "roll",
            roll=roll,
            luck=low(side, roll, D6),
        )
        if roll >= (5 if world.weather == "winter" and not sheltered else 6):
            eliminate(world, unit, "wastes away", "27.2", supplied=False)


class Commit(Choice[FinnishFrontWorld], frozen=True, tag="commit"):
    """The two choose in secret, and both choices are shown together (28.2)."""

    first: bool | None = None  # what the other side chose, if it has

    def verbs(self, side: str) -> Verbs[FinnishFrontWorld]:
        yield button("commit", "Commit fully", partial(self.choose, True))
        yield button("decline", "Hold back", partial(self.choose, False))

    def choose(self, commits: bool, world: FinnishFrontWorld) -> None:
        if self.first is None:
            world.then(Commit(ENEMY[self.side], commits))
            return
        chosen = {ENEMY[self.side]: self.first, self.side: commits}
        world.state.committed, world.revealed = tuple(side for side in SIDES if chosen[side]), True
        for side in SIDES:
            text = f"The {SIDE_NAME[side]} player makes {'a' if chosen[side] else 'no'} full commitment."
            world.say(text, "28.2", side)

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        text = (
            "Make a full commitment? It brings a contingency unit each turn, "
            "but if you alone make it, anything short of a strategic victory is a defeat."
        )
        return Prompt(text, "28.2")
