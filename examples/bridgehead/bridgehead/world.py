"""The state, which is stored, and the world, which is the state with its components."""

from typing import Any

from bridgehead.components import COVER, Components
from hexfront.engine.dice import Dice
from hexfront.engine.steps import Step
from hexfront.engine.world import State, World
from hexfront.hexmap.coordinates import Hex


class BridgeheadState(State, kw_only=True):
    turn: int = 0
    units: dict[str, Hex] = {}  # by id, such as red1
    spent: tuple[str, ...] = ()


def side_of(unit: str) -> str:
    return unit.rstrip("0123456789")


class BridgeheadWorld(World[BridgeheadState]):
    def __init__(
        self, components: Components, state: BridgeheadState, steps: list[Step[Any]], dice: Dice
    ) -> None:
        super().__init__(state, steps, dice)
        self.components = components

    def unit_at(self, at: Hex) -> str | None:
        return next((unit for unit, its in self.state.units.items() if its == at), None)

    def column(self, target: Hex) -> str:
        return "cover" if self.components.terrain[target] in COVER else "open"
