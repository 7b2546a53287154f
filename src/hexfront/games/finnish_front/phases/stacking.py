"""Losses to overstacking (8.2), and arranging the stacks (8.6)."""

from collections.abc import Iterator

from hexfront.engine.decision import WORD, Verb, Verbs
from hexfront.engine.steps import Choice
from hexfront.games.finnish_front.phases.choices import ids, unit_button, unit_clicks
from hexfront.games.finnish_front.rules.losses import eliminate
from hexfront.games.finnish_front.rules.stacking import buried, crowded, raise_to_top
from hexfront.games.finnish_front.rules.supply import in_supply
from hexfront.games.finnish_front.state import Unit
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.view.scene import Offer, Prompt
from hexfront.view.text import token
from hexfront.wargame.verbs import because, button, unit_offer


class Overstack(Choice[FinnishFrontWorld], frozen=True, tag="overstack", omit_defaults=True):
    """The excess units are lost at one time, so a supply unit among them still serves the others (13.8)."""

    supplied: tuple[str, ...] = ()  # those that had a line before a supply unit was lost

    def excess(self, world: FinnishFrontWorld) -> list[Unit]:
        return [unit for at in crowded(world, self.side)[:1] for unit in world.stack(at)]

    def needs_answer(self, world: FinnishFrontWorld) -> bool:
        return bool(crowded(world, self.side))

    def verbs(self, side: str) -> Verbs[FinnishFrontWorld]:
        yield Verb(
            "lose",
            WORD,
            lambda world: ids(self.excess(world)),
            self.lose,
            unit_button("Eliminate"),
            refuse=because("8.2", "Choose a unit of the overstacked hex"),
        )

    def lose(self, world: FinnishFrontWorld, id_: str) -> None:
        lost, supplied = world.state.units[id_], self.supplied
        if world.counter(lost).type == "supply" and not supplied:
            units = [unit for at in crowded(world, self.side) for unit in world.stack(at)]
            supplied = tuple(unit.id for unit in units if in_supply(world, unit))
        has_line = id_ in supplied or in_supply(world, lost)
        eliminate(world, lost, "is lost to overstacking", "8.2", supplied=has_line)
        world.then(Overstack(self.side, supplied if crowded(world, self.side) else ()))

    def shortcuts(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        return unit_clicks(world, side, "lose", "Eliminate")

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        at = crowded(world, side)[0]
        return Prompt(
            f"{token(at)} holds only {world.terrain_costs.limit[at]} units. Choose one to eliminate.",
            "8.2",
            standing=("losses",),
        )


class Arrange(Choice[FinnishFrontWorld], frozen=True, tag="arrange"):
    def verbs(self, side: str) -> Verbs[FinnishFrontWorld]:
        yield Verb(
            "top",
            WORD,
            lambda world: buried(world, (unit.hex for unit in world.activated())),
            self.put_on_top,
            unit_offer("Put the {} on top"),
        )
        yield button("cancel", "Back to moving", primary=True, cancel=True)

    def put_on_top(self, world: FinnishFrontWorld, id_: str) -> None:
        raise_to_top(world, id_)
        world.then(self)

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        return Prompt("Click a unit to put it on top of its stack, where the enemy sees it.", "8.6")
