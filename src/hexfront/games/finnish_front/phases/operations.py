"""An Operations Phase: which commands are activated (5, 21.10, 21.19), and its three sub-phases (4.2)."""

from collections.abc import Iterator
from itertools import combinations

from hexfront.engine.steps import Choice, Step
from hexfront.errors import Refusal
from hexfront.games.finnish_front.constants import (
    AXIS,
    COMMANDS,
    ENEMY,
    FINNISH,
    GERMAN,
    LUFTFLOTTE,
    SOVIET,
    side_of,
)
from hexfront.games.finnish_front.phases.combat import BeginCombat
from hexfront.games.finnish_front.phases.movement import BeginMovement
from hexfront.games.finnish_front.phases.reinforcements import Convert, Reinforce
from hexfront.games.finnish_front.rules import air
from hexfront.games.finnish_front.rules.stacking import Overstack
from hexfront.games.finnish_front.state import Unit
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.view.scene import Offer, Prompt
from hexfront.view.words import listed


def in_play(world: FinnishFrontWorld) -> list[str]:
    late = any(turn.event == "new commands" for turn in world.components.turns[: world.state.turn])
    return [command for command, formation in COMMANDS.items() if late or not formation.late]


def subordinates(world: FinnishFrontWorld, command: str) -> list[tuple[str, ...]]:
    """Each set of commands that a headquarters can activate with itself."""
    corps = {
        nation: [
            each
            for each in in_play(world)
            if COMMANDS[each].nation == nation and not COMMANDS[each].headquarters
        ]
        for nation in (FINNISH, GERMAN, SOVIET)
    }
    if not COMMANDS[command].headquarters or command == LUFTFLOTTE:
        return []
    own = corps[COMMANDS[command].nation]
    singles: list[tuple[str, ...]] = [(each,) for each in own]
    if COMMANDS[command].nation != GERMAN:
        return singles
    if world.month.year > 1941:
        return [*combinations(own, 2), *singles]
    return [
        *((german, finn) for german in own for finn in corps[FINNISH]),
        *singles,
        *((each,) for each in corps[FINNISH]),
    ]


def titles(commands: tuple[str, ...]) -> str:
    return listed(COMMANDS[command].title for command in commands)


def members(world: FinnishFrontWorld, commands: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(unit.id for command in commands for unit in world.among(world.components.members[command]))


class Summon(Choice[FinnishFrontWorld], frozen=True, tag="summon"):
    command: str

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        actions = [f"with {' '.join(commands)}" for commands in subordinates(world, self.command)]
        return actions and [*actions, "alone"]

    def run(self, world: FinnishFrontWorld) -> None:
        world.then(Operations((self.command,)))

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        world.then(Operations((self.command, *args)))

    def refuse(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        if verb == "with" and args and set(args) <= set(COMMANDS):
            section = self.prompt(world, side).section
            if tuple(args[::-1]) in subordinates(world, self.command):
                return Refusal(section, f"Name the two the other way round: with {' '.join(args[::-1])}")
            return Refusal(section, "This headquarters cannot activate those with itself")
        return None

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        return Prompt(
            f"{COMMANDS[self.command].title} is drawn. Which commands act with it?",
            "21.19" if side == AXIS else "21.10",
        )

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        for commands in subordinates(world, self.command):
            short = " + ".join(COMMANDS[each].chit for each in commands)
            text, group = (short, "Two corps") if commands[1:] else (titles(commands), "One command")
            yield Offer(
                f"with {' '.join(commands)}",
                text,
                detail=titles(commands),
                group=group,
                involves=members(world, commands),
            )
        yield Offer("alone", "No other command")


def closing(side: str) -> list[Step[FinnishFrontWorld]]:
    """What ends each sub-phase (8.2, 16.3, 21.23)."""
    return [Reinforce(AXIS, "called"), Overstack(side), Overstack(ENEMY[side]), LevelTrenches()]


def sub_phases(side: str) -> dict[str, list[Step[FinnishFrontWorld]]]:
    return {
        "reinforcement": [Convert(), Reinforce(side), Convert(), *closing(side)],  # a refit converts at once
        "movement": [BeginMovement(), *closing(side)],
        "combat": [BeginCombat(), *closing(side), EndOperations()],
    }


def activate(world: FinnishFrontWorld, commands: tuple[str, ...], offensive: int) -> None:
    state = world.state
    state.side, state.stage = side_of(commands[0]), "reinforcement"
    state.commands, state.offensive = commands, offensive
    state.sorties, state.trains, state.boats = air.sorties_for(world, commands), len(commands), len(commands)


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
        world.state.entrenched = {
            at: side for at, side in world.state.entrenched.items() if world.holds(side, int(at))
        }


class EndOperations(Step[FinnishFrontWorld], frozen=True, tag="end-operations"):
    def run(self, world: FinnishFrontWorld) -> None:
        state = world.state
        for id_, unit in state.units.items():
            if unit.hex and unit != (plain := Unit(id_, "map", unit.hex)):
                state.units[id_] = plain
        state.stage, state.commands, state.offensive = "draw", (), 0
        state.sorties, state.trains, state.boats = {}, 0, 0
