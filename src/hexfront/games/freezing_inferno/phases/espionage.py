"""Rolls that belong to a player, and their rerolls by Espionage (11.2)."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from hexfront.engine.dice import D8
from hexfront.engine.steps import Choice, Step
from hexfront.games.freezing_inferno.constants import ENEMY, nation
from hexfront.games.freezing_inferno.world import War
from hexfront.view.scene import Luck, Odds, Offer, Prompt
from hexfront.view.words import sentence


class Rolled(Step[War], frozen=True):
    """A step that applies the die in `state.die`, once nobody wants it rerolled. Start one with `cast`."""

    purpose: ClassVar[str]
    side: str  # who rolls

    def faces(self, war: War) -> Sequence[int]:
        return D8

    def reading(self, war: War) -> str:
        """What the roll is for, and what the die as it lies would do."""
        raise NotImplementedError

    def luck(self, war: War) -> Luck:
        raise NotImplementedError

    def odds(self, war: War) -> Odds | None:
        return None


def cast(war: War, step: Rolled) -> None:
    war.state.die = war.roll(step.faces(war), f"the {sentence(step.side)} roll for {step.purpose}")
    war.then(step)
    if any(war.markers(side, "espionage") for side in ENEMY):
        war.then(Reroll(step.side))


class Reroll(Choice[War], frozen=True, tag="reroll"):
    """The roller is asked first, then the opponent. A new roll is put to both again."""

    def rolled(self, war: War) -> Rolled:
        return next(step for step in reversed(war.steps) if isinstance(step, Rolled))

    def actions(self, world: War) -> tuple[str, ...]:
        return ("keep", "reroll") if world.markers(self.side, "espionage") else ()

    def run(self, world: War) -> None:
        if self.side == self.rolled(world).side:
            world.then(Reroll(ENEMY[self.side]))

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        if verb == "keep":
            self.run(world)
            return
        rolled = self.rolled(world)
        world.add_markers(side, "espionage", -1)
        # The discarded roll counts as luck too, or the chart would credit the dice with the marker's work.
        text = f"{nation(side)} spends an Espionage marker to reroll a {world.state.die}."
        world.say(text, "11.2", side, roll=world.state.die, luck=rolled.luck(world))
        world.steps.pop()
        cast(world, rolled)

    def prompt(self, world: War, side: str) -> Prompt:
        rolled = self.rolled(world)
        whose = "You roll" if rolled.side == side else "The enemy rolls"
        text = f"{whose} {world.state.die} {rolled.reading(world)}. Spend an Espionage marker on a reroll?"
        return Prompt(text, "11.2", rolled.odds(world), standing=world.standing(side, "espionage"))

    def offers(self, world: War, side: str) -> Iterator[Offer]:
        yield Offer("keep", "Let it stand", primary=True)
        warning = "" if self._could_gain(world) else "No other roll would be better for you. Reroll anyway?"
        text = f"Reroll ({world.markers(side, 'espionage')} left)"
        yield Offer("reroll", text, section="11.2", confirm=warning)

    def _could_gain(self, war: War) -> bool:
        rolled, other = self.rolled(war), war.copy()
        for face in set(rolled.faces(war)):
            other.state.die = face
            gain = rolled.luck(other).edge - rolled.luck(war).edge
            if (gain if rolled.side == self.side else -gain) > 0 and rolled.reading(other) != rolled.reading(
                war
            ):
                return True
        return False
