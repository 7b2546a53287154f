"""An Operations Phase: which commands are activated (5, 21.10, 21.19), and its three sub-phases (4.2)."""

from hexfront.engine.decision import Verb, Verbs
from hexfront.engine.steps import Choice, Step
from hexfront.errors import Refusal
from hexfront.games.finnish_front.constants import AXIS, COMMANDS, ENEMY, SOVIET
from hexfront.games.finnish_front.phases.combat import BeginCombat
from hexfront.games.finnish_front.phases.movement import BeginMovement
from hexfront.games.finnish_front.phases.reinforcements import Convert, Reinforce
from hexfront.games.finnish_front.phases.stacking import Overstack
from hexfront.games.finnish_front.rules.commands import activate, members, subordinates, titles
from hexfront.games.finnish_front.state import Unit
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.view.scene import Offer, Prompt
from hexfront.wargame.notation import WORDS
from hexfront.wargame.verbs import button


class Summon(Choice[FinnishFrontWorld], frozen=True, tag="summon"):
    command: str

    def needs_answer(self, world: FinnishFrontWorld) -> bool:
        return bool(subordinates(world, self.command))

    def verbs(self, side: str) -> Verbs[FinnishFrontWorld]:
        yield Verb(
            "with",
            WORDS,
            lambda world: subordinates(world, self.command),
            lambda world, others: world.then(Operations((self.command, *others))),
            self.offer,
            refuse=self.refuse_commands,
        )
        yield button("alone", "No other command", self.run)

    def refuse_commands(self, world: FinnishFrontWorld, others: tuple[str, ...]) -> Refusal | None:
        if not set(others) <= set(COMMANDS):
            return None
        section = self.prompt(world, self.side).section
        if others[::-1] in subordinates(world, self.command):
            return Refusal(section, f"Name the two the other way round: with {' '.join(others[::-1])}")
        return Refusal(section, "This headquarters cannot activate those with itself")

    def offer(self, world: FinnishFrontWorld, others: tuple[str, ...], action: str) -> Offer:
        short = " + ".join(COMMANDS[each].chit for each in others)
        text, group = (short, "Two corps") if others[1:] else (titles(others), "One command")
        return Offer(action, text, detail=titles(others), group=group, involves=members(world, others))

    def run(self, world: FinnishFrontWorld) -> None:
        world.then(Operations((self.command,)))

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        return Prompt(
            f"{COMMANDS[self.command].title} is drawn. Which commands act with it?",
            "21.19" if side == AXIS else "21.10",
        )


def closing(side: str) -> list[Step[FinnishFrontWorld]]:
    """What ends each sub-phase (8.2, 16.3, 21.23)."""
    return [Reinforce(AXIS, "called"), Overstack(side), Overstack(ENEMY[side]), LevelTrenches()]


def sub_phases(side: str) -> dict[str, list[Step[FinnishFrontWorld]]]:
    return {
        "reinforcement": [Convert(), Reinforce(side), Convert(), *closing(side)],  # a refit converts at once
        "movement": [BeginMovement(), *closing(side)],
        "combat": [BeginCombat(), *closing(side), EndOperations()],
    }


class Operations(Step[FinnishFrontWorld], frozen=True, tag="operations"):
    commands: tuple[str, ...]
    offensive: int = 0

    def run(self, world: FinnishFrontWorld) -> None:
        activate(world, self.commands, self.offensive)
        world.say(titles(self.commands), "5.1", world.state.side, "heading")
        world.then(*(step for steps in sub_phases(world.state.side).values() for step in steps))


class LevelTrenches(Step[FinnishFrontWorld], frozen=True, tag="level-trenches"):
    """An entrenchment lasts while the side that dug it is in the hex as each sub-phase ends."""

    def run(self, world: FinnishFrontWorld) -> None:
        entrenched, occupied, bit = world.state.entrenched, world.occupied, world.grid.bit
        for at in [at for at, side in entrenched.items() if not occupied[side] & bit[int(at)]]:
            del entrenched[at]


class EndOperations(Step[FinnishFrontWorld], frozen=True, tag="end-operations"):
    def run(self, world: FinnishFrontWorld) -> None:
        state = world.state
        for unit in (*world.boxed(AXIS, "map"), *world.boxed(SOVIET, "map")):
            if unit != (plain := Unit(unit.id, "map", unit.hex)):
                state.units[unit.id] = plain
        state.stage, state.commands, state.offensive = "draw", (), 0
        state.sorties, state.trains, state.boats = {}, 0, 0
