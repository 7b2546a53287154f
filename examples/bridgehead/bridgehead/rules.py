"""What the kernel asks of a game."""

from collections.abc import Callable, Mapping
from typing import Any

from bridgehead.bot import Basic
from bridgehead.kit import BLUE, RED, RESULTS, kit_of
from bridgehead.play import LAST_TURN, Act, Battle, Field, NextTurn, Standing, Turn, side_of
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


class Bridgehead(Rules[Field]):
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
    state_type = Standing
    step_types = (NextTurn, Turn, Act, Battle)
    passing_verbs = ("end", "stay")

    def begin(self, setup: Setup, pack: Pack, dice: Dice) -> Field:
        units = {f"{side}{number}": at for number, (at, side) in enumerate(kit_of(pack).starts.items(), 1)}
        return self.restore(setup, pack, dice, Standing(units=units), [NextTurn()])

    def restore(self, setup: Setup, pack: Pack, dice: Dice, state: Any, steps: list[Step[Any]]) -> Field:
        field = Field(state, steps, dice)
        field.kit = kit_of(pack)
        return field

    def position_files(self, document: dict[str, Any]) -> dict[str, str]:
        return {}

    def arrange(self, setup: Setup, pack: Pack, dice: Dice, document: dict[str, Any]) -> Field:
        if document:
            raise BadInput("A position of Bridgehead places its units in tables.hexes.")
        return self.begin(setup, pack, dice)

    def faults(self, world: Field) -> list[str]:
        kit, hexes = world.kit, list(world.state.units.values())
        astray = (at for at in hexes if hexes.count(at) > 1 or not kit.land & kit.grid.bit.get(at, 0))
        return [f"no unit can stand in {token(at)}" for at in astray]

    def has_secrets(self, world: Field) -> bool:
        return False

    def resample_secrets(self, world: Field, side: str) -> None:
        """There are none."""

    def turn(self, world: Field) -> int:
        return world.state.turn

    def scene(self, world: Field, side: str | None, *, reveal: bool = False) -> Scene:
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

    def sheet(self, world: Field) -> Sheet:
        kit = world.kit
        cells = tuple(Cell(label(at), centre(at), kind, kind) for at, kind in kit.terrain.items())
        towns = tuple(Place(label(at), "Bridgetown", "town", key=True) for at in kit.towns)
        return Sheet(self.title, self.sides, kit.source, cells, (), towns, Art(), (kit.chart,))

    def bots(self) -> Mapping[str, Callable[[int], Bot]]:
        return {"basic": Basic}

    def battle_outcome(self, before: Field, after: Field) -> str | None:
        if not isinstance(battle := before.steps[-1], Battle):
            return None
        lost = before.state.units.keys() - after.state.units.keys()
        return RESULTS["a" if battle.attacker in lost else "d" if lost else "n"]
