"""Moves that the enemy can stop: infiltration (9.5) and landings (21.44)."""

from msgspec.structs import replace

from hexfront.engine.decision import Command, Verbs
from hexfront.engine.steps import Choice
from hexfront.games.finnish_front.constants import ENEMY, SIDE_NAME, SOVIET
from hexfront.games.finnish_front.rules.movement import EVACUATION, best_rating
from hexfront.games.finnish_front.rules.naval import klabautermann
from hexfront.games.finnish_front.state import Unit
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.view.scene import Offer, Prompt
from hexfront.view.text import token
from hexfront.wargame.verbs import because, button


def infiltrate(world: FinnishFrontWorld, unit: Unit, to: Hex) -> None:
    counter = world.counter(unit)
    text = f"The {world.name_and_hex(unit)} tries to slip into {token(to)}."
    world.update(unit, seen=True)
    world.say(text, "9.5", counter.side, path=[to])
    world.then(Block(ENEMY[counter.side], unit.id, to))


class Block(Choice[FinnishFrontWorld], frozen=True, tag="block"):
    """The enemy is asked even when unable to block, or the question itself would tell."""

    unit: str
    to: Hex

    def rating(self, world: FinnishFrontWorld) -> int:
        return best_rating(world, self.side, world.state.units[self.unit].hex, self.to)

    def verbs(self, side: str) -> Verbs[FinnishFrontWorld]:
        yield Command(
            "allow",
            self.allow,
            lambda world, action: Offer(action, "Let it through", primary=not self.can_block(world)),
        )
        yield Command(
            "block",
            self.block,
            lambda world, action: Offer(
                action, f"Block it, showing a rating of {self.rating(world)}", primary=True
            ),
            when=self.can_block,
            refuse=because("9.5", "Blocking takes a tactical rating at least as high as the moving unit's"),
        )

    def can_block(self, world: FinnishFrontWorld) -> bool:
        return self.rating(world) >= world.counters[self.unit].tactical

    def allow(self, world: FinnishFrontWorld) -> None:
        unit = world.state.units[self.unit]
        world.update(world.travel(unit, [unit.hex, self.to], "infiltrates", "9.5"), moved=True, done=True)
        if battle := world.state.battle:
            world.state.battle = replace(battle, pursuers=(*battle.pursuers, unit.id))

    def block(self, world: FinnishFrontWorld) -> None:
        unit = world.state.units[self.unit]
        world.update(unit, blocked=(*unit.blocked, self.to))
        text = f"The {SIDE_NAME[self.side]} player blocks it with a tactical rating of {self.rating(world)}."
        world.say(text, "9.5", self.side)

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        unit = world.state.units[self.unit]
        question = (
            "Block it?" if self.can_block(world) else "None of your units there has the rating to block it."
        )
        return Prompt(
            f"The {world.name_and_hex(unit)} wants to slip into {token(self.to)}. {question}",
            "9.5",
            standing=("block",),
        )


class Voyage(Choice[FinnishFrontWorld], frozen=True, tag="voyage"):
    """A marine unit puts to sea, and arrives unless the side of this step stops it."""

    unit: str
    to: Hex
    storming: Hex = 0
    evacuating: bool = False

    def needs_answer(self, world: FinnishFrontWorld) -> bool:
        return world.counters[self.unit].side == SOVIET and klabautermann(world) is not None

    def verbs(self, side: str) -> Verbs[FinnishFrontWorld]:
        yield button("allow", "Let them sail", self.run)
        yield button("block", "Use Operation Klabautermann", self.block)

    def block(self, world: FinnishFrontWorld) -> None:
        if marker := klabautermann(world):
            world.stow(marker, "used")
            text = f"Operation Klabautermann stops the voyage to {token(self.to)}."
            world.say(text, "21.44", self.side, path=[self.to])

    def run(self, world: FinnishFrontWorld) -> None:
        unit = world.state.units[self.unit]
        verb, section = ("is evacuated", "21.38") if self.evacuating else ("sails", "17.3")
        world.travel(unit, [unit.hex, self.to], verb, section)
        world.update(unit, moved=True, done=True, landed=True, storming=self.storming)
        if self.evacuating:
            world.state.happened += (EVACUATION,)

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        name = world.board.place_name
        route = f"from {name(world.state.units[self.unit].hex)} to {name(self.storming or self.to)}"
        return Prompt(
            f"Soviet marines are putting to sea {route}. Stop them?", "21.44", standing=("markers",)
        )
