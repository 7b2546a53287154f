"""Losing the units that are too many for their hex (7.2)."""

from hexfront.engine.decision import WORD, Verb, Verbs
from hexfront.engine.steps import Choice
from hexfront.games.winter_war.rules.stacking import crowding
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.view.scene import Prompt
from hexfront.view.text import token
from hexfront.wargame.verbs import because, unit_offer


class Overstack(Choice[WinterWarWorld], frozen=True, tag="overstack"):
    def verbs(self, side: str) -> Verbs[WinterWarWorld]:
        yield Verb(
            "lose",
            WORD,
            lambda world: [unit.id for unit in crowding(world, side)],
            self.lose,
            unit_offer("Eliminate the {}"),
            refuse=because("7.2", "Losing that unit would not ease an overstacked hex"),
        )

    def lose(self, world: WinterWarWorld, id_: str) -> None:
        world.eliminate(world.state.units[id_], "is lost to overstacking", "7.2")
        world.then(self)

    def prompt(self, world: WinterWarWorld, side: str) -> Prompt:
        hexes = ", ".join(sorted({token(unit.hex) for unit in crowding(world, side)}))
        text = f"Too many units stand at {hexes}. Choose one to eliminate."
        return Prompt(text, "7.2", standing=world.standing_order(side, "losses"))
