"""Choosing the hexside that a piece faces (3.4)."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.engine.steps import Choice
from hexfront.games.fighting_formations.constants import COMPASS, FACINGS
from hexfront.games.fighting_formations.state import Facing
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import label
from hexfront.view.scene import Offer, Prompt


class Face(Choice[FormationsWorld], frozen=True, tag="face"):
    piece: str  # a unit, or a pillbox or bunker with all the guns inside
    section: str
    choices: tuple[Facing, ...] = (0, 1, 2, 3, 4, 5)

    def actions(self, world: FormationsWorld) -> list[str]:
        present = self.piece in world.state.units or self.piece in world.state.works
        return [f"face {FACINGS[way]}" for way in self.choices] if present else []

    def apply(self, world: FormationsWorld, side: str, verb: str, args: list[str]) -> None:
        way, works = FACINGS.index(args[0]), world.state.works
        if self.piece in works:
            works[self.piece] = replace(works[self.piece], facing=way)
        for unit in world.units_of(side):
            if self.piece in (unit.id, unit.inside) and unit.facing is not None:
                world.update(unit, facing=way)

    def prompt(self, world: FormationsWorld, side: str) -> Prompt:
        work = world.state.works.get(self.piece)
        what = f"{work.kind} at {label(work.hex)}" if work else world.describe(world.state.units[self.piece])
        return Prompt(f"Click the hexside that the {what} faces.", self.section)

    def offers(self, world: FormationsWorld, side: str) -> Iterator[Offer]:
        at = (world.state.works.get(self.piece) or world.state.units[self.piece]).hex
        for way in self.choices:
            yield Offer(f"face {FACINGS[way]}", f"Face {COMPASS[way]}", hex=label(at), facing=way)
