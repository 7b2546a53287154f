"""Moves that the enemy can stop: infiltration (9.5) and landings (21.44)."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.finnish_front.constants import AXIS, ENEMY, NAVAL, SIDE_NAME, SOVIET
from hexfront.games.finnish_front.rules.movement import EVACUATION
from hexfront.games.finnish_front.state import Unit
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, label
from hexfront.view.scene import Offer, Prompt


def best_rating(world: FinnishFrontWorld, side: str, *hexes: Hex) -> int:
    """Among this side's units whose zones of control reach any of these hexes."""
    posts = {post for at in hexes for post in world.watchers(side, at)}
    return max((world.counter(unit).tactical for post in posts for unit in world.stack(post)), default=0)


def infiltrate(world: FinnishFrontWorld, unit: Unit, to: Hex) -> None:
    counter = world.counter(unit)
    text = f"The {world.name_and_hex(unit)} tries to slip into {label(to)}."
    world.update(unit, seen=True)
    world.say(text, "9.5", counter.side, path=[to])
    world.then(Block(ENEMY[counter.side], unit.id, to))


class Block(Choice[FinnishFrontWorld], frozen=True, tag="block"):
    """The enemy is asked even when unable to block, or the question itself would tell."""

    unit: str
    to: Hex

    def rating(self, world: FinnishFrontWorld) -> int:
        return best_rating(world, self.side, world.state.units[self.unit].hex, self.to)

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        return ["allow", *["block"] * (self.rating(world) >= world.counters[self.unit].tactical)]

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        unit = world.state.units[self.unit]
        if verb == "block":
            world.update(unit, blocked=(*unit.blocked, self.to))
            text = f"The {SIDE_NAME[side]} player blocks it with a tactical rating of {self.rating(world)}."
            world.say(text, "9.5", side)
            return
        world.update(world.travel(unit, [unit.hex, self.to], "infiltrates", "9.5"), moved=True, done=True)
        if battle := world.state.battle:
            world.state.battle = replace(battle, pursuers=(*battle.pursuers, unit.id))

    def refuse(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        text = "Blocking takes a tactical rating at least as high as the moving unit's"
        return Refusal("9.5", text) if verb == "block" and not args else None

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        unit = world.state.units[self.unit]
        question = (
            "Block it?"
            if len(self.actions(world)) > 1
            else "None of your units there has the rating to block it."
        )
        return Prompt(
            f"The {world.name_and_hex(unit)} wants to slip into {label(self.to)}. {question}",
            "9.5",
            standing=("block",),
        )

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        able = "block" in self.actions(world)
        if able:
            yield Offer("block", f"Block it, showing a rating of {self.rating(world)}", primary=True)
        yield Offer("allow", "Let it through", primary=not able)


def klabautermann(world: FinnishFrontWorld) -> str | None:
    """The marker, if it can be used now."""
    ready = (each.id for each in world.components.markers if (each.side, each.type) == (AXIS, NAVAL))
    return next(
        (id_ for id_ in ready if world.state.units[id_].box == "ready" and world.weather != "winter"), None
    )


class Voyage(Choice[FinnishFrontWorld], frozen=True, tag="voyage"):
    """A marine unit puts to sea, and arrives unless the side of this step stops it."""

    unit: str
    to: Hex
    storming: Hex = 0
    evacuating: bool = False

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        return ["allow", "block"] if world.counters[self.unit].side == SOVIET and klabautermann(world) else []

    def run(self, world: FinnishFrontWorld) -> None:
        unit = world.state.units[self.unit]
        verb, section = ("is evacuated", "21.38") if self.evacuating else ("sails", "17.3")
        world.travel(unit, [unit.hex, self.to], verb, section)
        world.update(unit, moved=True, done=True, landed=True, storming=self.storming)
        world.state.happened += (EVACUATION,) * self.evacuating

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "allow":
            self.run(world)
        elif marker := klabautermann(world):
            world.stow(marker, "used")
            world.say(
                f"Operation Klabautermann stops the voyage to {label(self.to)}.",
                "21.44",
                side,
                path=[self.to],
            )

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        name = world.board.place_name
        route = f"from {name(world.state.units[self.unit].hex)} to {name(self.storming or self.to)}"
        return Prompt(
            f"Soviet marines are putting to sea {route}. Stop them?", "21.44", standing=("markers",)
        )

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        yield Offer("block", "Use Operation Klabautermann")
        yield Offer("allow", "Let them sail")
