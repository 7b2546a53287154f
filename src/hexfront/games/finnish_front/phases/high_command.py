"""The High Command Table (6), contingency reinforcements (13.7, 28) and withdrawals (13.6)."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from hexfront.engine.dice import D6
from hexfront.engine.steps import Choice, Step
from hexfront.errors import Refusal
from hexfront.games.finnish_front.components.counters import Counter
from hexfront.games.finnish_front.constants import ENEMY, FINNISH, LUFTFLOTTE, SIDE_NAME, side_of
from hexfront.games.finnish_front.phases.operations import Operations, closing, in_play, members, titles
from hexfront.games.finnish_front.phases.recon import examine
from hexfront.games.finnish_front.phases.reinforcements import Reinforce
from hexfront.games.finnish_front.rules.stacking import unit_offers
from hexfront.games.finnish_front.state import Unit
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, label, labels
from hexfront.view.scene import Offer, Prompt

_CALLED_FOR = {
    "soviet": ("armored, motorized or airborne division", "21.12"),
    "finnish": ("Finnish infantry division", "21.22"),
    "small": ("mobile unit smaller than a division", "6.1/other-fronts"),
}
_NEWS = {
    "other fronts": "other fronts call for {} troops",
    "intelligence": "{} intelligence makes its report",
    "replacements": "{} replacements come up",
    "offensive": "the {} side may launch an offensive",
    "contingency": "the {} side calls on its contingency reserves",
    "quiet": "all is quiet",
}


class HighCommand(Step[FinnishFrontWorld], frozen=True, tag="high-command"):
    def run(self, world: FinnishFrontWorld) -> None:
        roll = world.roll(D6, "High Command, first die") + world.roll(D6, "High Command, second die")
        event = world.components.events[roll]
        side, section = event.side, f"6.1/{event.name.replace(' ', '-')}"
        news = _NEWS[event.name].format(SIDE_NAME.get(side))
        world.say(f"High Command: {news}.", section, side or None, "roll", roll=roll)
        if event.name == "other fronts":
            world.then(Withdraw(side, "small", event.amount), *closing(side))
        elif event.name == "intelligence":
            world.then(Intelligence(side, event.amount))
        elif event.name == "offensive":
            world.then(Offensive(side, event.amount))
        elif event.name == "replacements":
            grant(world, side, event.amount, section)
            world.then(Reinforce(side, "refits"), *closing(side))
        elif event.name == "contingency" and side in world.state.committed:
            grant(world, side, world.roll(D6, "the contingency"), "28.1")
        elif event.name == "contingency":
            world.then(*[Contingency(side)] * event.amount)


def grant(world: FinnishFrontWorld, side: str, points: int, section: str) -> None:
    world.state.purses[side] = world.state.purses.get(side, 0) + points
    world.say(
        f"The {SIDE_NAME[side]} player gains {points} refit point{'s' * (points > 1)} for this turn.",
        section,
        side,
    )


class Contingency(Step[FinnishFrontWorld], frozen=True, tag="contingency"):
    side: str

    def run(self, world: FinnishFrontWorld) -> None:
        pool = [
            each
            for each in world.counters.values()
            if each.side == self.side and world.state.units[each.id].box == "contingency"
        ]
        if not pool:
            world.say(f"The {SIDE_NAME[self.side]} contingency pool is empty.", "13.7", self.side)
            return
        counter = pool[world.roll(range(len(pool)))]
        world.stow(counter.id, "called" if counter.command else "ready")
        world.say(f"Drawn from the contingency pool: the {counter}.", "13.7", self.side)
        world.then(Reinforce(self.side, "called"), *closing(self.side))


class Withdraw(Choice[FinnishFrontWorld], frozen=True, tag="withdraw"):
    """From the map first, and then from the Refit Box."""

    kind: Literal["soviet", "finnish", "small"]
    count: int

    def liable(self, counter: Counter) -> bool:
        if self.kind == "small":
            return counter.size != "division" and not counter.static
        if self.kind == "finnish":
            return (counter.nation, counter.type, counter.size) == (FINNISH, "infantry", "division")
        return counter.size == "division" and counter.type in ("armor", "motorized", "airborne")

    def candidates(self, world: FinnishFrontWorld) -> list[Unit]:
        on_map, boxed = (
            [unit for unit in world.boxed(self.side, box) if self.liable(world.counter(unit))]
            for box in ("map", "refit")
        )
        return (on_map or boxed) if self.count else []

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        units = self.candidates(world)
        return [f"withdraw {unit.id}" for unit in units] if len(units) > self.count else []

    def run(self, world: FinnishFrontWorld) -> None:
        for unit in self.candidates(world)[:1]:
            self.apply(world, self.side, "withdraw", [unit.id])

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        pooled = self.kind == "soviet" and side in world.state.committed  # 28.1
        text = f"The {world.counters[args[0]]} is withdrawn{' into the contingency pool' * pooled}."
        world.say(text, _CALLED_FOR[self.kind][1], side)
        world.stow(args[0], "contingency" if pooled else "withdrawn")
        world.then(replace(self, count=self.count - 1))

    def refuse(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        text = f"Withdraw any {_CALLED_FOR[self.kind][0]}, from the map while one is there"
        return Refusal("13.6", text) if verb == "withdraw" else None

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        what, section = _CALLED_FOR[self.kind]
        return Prompt(f"Withdraw any {what} ({self.count} to go).", section)

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        return unit_offers(world, "withdraw", "Withdraw", self.candidates(world))


class Intelligence(Choice[FinnishFrontWorld], frozen=True, tag="intelligence"):
    looks: int

    def stacks(self, world: FinnishFrontWorld) -> list[Hex]:
        enemy = world.grid.members(world.occupied[ENEMY[self.side]]) if self.looks else []
        return [at for at in enemy if not all(map(world.shown, world.stack(at)))]

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        actions = [f"examine {label(at)}" for at in self.stacks(world)]
        return actions and [*actions, "done"]

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "examine":
            examine(world, side, int(args[0]), "15.2")
            world.then(replace(self, looks=self.looks - 1))

    def refuse(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        text = "Choose an enemy stack with something hidden in it"
        return Refusal("6.1/intelligence", text) if verb == "examine" else None

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        return Prompt(f"Click an enemy stack to examine ({self.looks} left).", "6.1/intelligence")

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        yield from (
            Offer(f"examine {at}", f"Examine {at}", "attack", hex=at) for at in labels(self.stacks(world))
        )
        yield Offer("done", "Look no further")


class Offensive(Choice[FinnishFrontWorld], frozen=True, tag="offensive"):
    shift: int

    def commands(self, world: FinnishFrontWorld) -> list[str]:
        return [each for each in in_play(world) if side_of(each) == self.side and each != LUFTFLOTTE]

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        return [*(f"with {command}" for command in self.commands(world)), "decline"]

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "with":
            world.then(Operations((args[0],), self.shift))

    def refuse(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        text = "An offensive takes one of your land commands that is in play"
        return Refusal("6.1/offensive", text) if verb == "with" else None

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        columns = f"{self.shift} column{'s' * (self.shift > 1)}"
        text = f"Choose a command for an extra phase. Its attacks shift {columns} to the right."
        return Prompt(text, "6.1/offensive")

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        for command in self.commands(world):
            yield Offer(
                f"with {command}", titles((command,)), group="Offensive", involves=members(world, (command,))
            )
        yield Offer("decline", "No offensive")
