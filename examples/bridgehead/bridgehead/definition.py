"""What the kernel asks of a game."""

from collections.abc import Callable, Mapping
from typing import Any

from bridgehead.bots import Basic
from bridgehead.components import BLUE, RED, RESULTS, components_for
from bridgehead.phases import (
    LAST_TURN,
    Act,
    Battle,
    BridgeheadState,
    BridgeheadWorld,
    NextTurn,
    Turn,
    side_of,
)
from hexfront.engine.dice import Dice
from hexfront.engine.pack import Pack
from hexfront.engine.rules import Rules
from hexfront.engine.seat import Bot
from hexfront.engine.setup import Scenario, Setup
from hexfront.engine.steps import Step
from hexfront.errors import BadInput
from hexfront.hexmap.coordinates import centre, label
from hexfront.view.board import Art, Cell, Place, Sheet, SideStyle
from hexfront.view.scene import Piece, Scene
from hexfront.view.text import token

INFANTRY = "SFGPUCI----"


class Bridgehead(Rules[BridgeheadWorld]):
    id = package = "bridgehead"
    title = "Bridgehead"
    blurb = "Red has four turns to take a town."
    credit = "An example for hexfront."
    revision = 1
    sides = (
        SideStyle(RED, "Red", "#b5402f", "#fff", "Red"),
        SideStyle(BLUE, "Blue", "#35638f", "#fff", "Blue"),
    )
    scenarios = (Scenario("standard", "Standard"),)
    options = ()
    state_type = BridgeheadState
    step_types = (NextTurn, Turn, Act, Battle)
    passing_verbs = ("end", "stay")

    def begin(self, setup: Setup, pack: Pack, dice: Dice) -> BridgeheadWorld:
        units = {
            f"{side}{number}": at for number, (at, side) in enumerate(components_for(pack).starts.items(), 1)
        }
        return self.restore(setup, pack, dice, BridgeheadState(units=units), [NextTurn()])

    def restore(
        self, setup: Setup, pack: Pack, dice: Dice, state: Any, steps: list[Step[Any]]
    ) -> BridgeheadWorld:
        world = BridgeheadWorld(state, steps, dice)
        world.components = components_for(pack)
        return world

    def position_files(self, document: dict[str, Any]) -> dict[str, str]:
        return {}

    def arrange(self, setup: Setup, pack: Pack, dice: Dice, document: dict[str, Any]) -> BridgeheadWorld:
        if document:
            raise BadInput("A position of Bridgehead places its units in tables.hexes.")
        return self.begin(setup, pack, dice)

    def faults(self, world: BridgeheadWorld) -> list[str]:
        components, hexes = world.components, list(world.state.units.values())
        astray = (
            at for at in hexes if hexes.count(at) > 1 or not components.land & components.grid.bit.get(at, 0)
        )
        return [f"no unit can stand in {token(at)}" for at in astray]

    def has_secrets(self, world: BridgeheadWorld) -> bool:
        return False

    def resample_secrets(self, world: BridgeheadWorld, side: str) -> None:
        """There are none."""

    def turn(self, world: BridgeheadWorld) -> int:
        return world.state.turn

    def scene(self, world: BridgeheadWorld, side: str | None, *, reveal: bool = False) -> Scene:
        state = world.state
        acting = next((step.unit for step in world.steps if isinstance(step, Act)), None)
        pieces = tuple(
            Piece(
                *(unit, side_of(unit), label(at), f"{side_of(unit).title()} infantry", INFANTRY, "1-2"),
                spent=unit in state.spent and unit != acting,
                active=unit == acting,
            )
            for unit, at in sorted(state.units.items())
        )
        return Scene(f"Turn {state.turn} of {LAST_TURN}", pieces, (), (), ())

    def sheet(self, world: BridgeheadWorld) -> Sheet:
        components = world.components
        cells = tuple(Cell(label(at), centre(at), kind, kind) for at, kind in components.terrain.items())
        towns = tuple(Place(label(at), "Bridgetown", "town", key=True) for at in components.towns)
        return Sheet(self.title, self.sides, components.source, cells, (), towns, Art(), (components.chart,))

    def bots(self) -> Mapping[str, Callable[[int], Bot]]:
        return {"basic": Basic}

    def battle_outcome(self, before: BridgeheadWorld, after: BridgeheadWorld) -> str | None:
        if not isinstance(battle := before.steps[-1], Battle):
            return None
        lost = before.state.units.keys() - after.state.units.keys()
        return RESULTS["a" if battle.attacker in lost else "d" if lost else "n"]
