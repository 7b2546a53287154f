"""Bridgehead as the kernel sees it."""

from typing import Any

from bridgehead.bots import Basic
from bridgehead.components import BLUE, COLUMNS, RED, components_for
from bridgehead.phases import Act, Battle, NextTurn, Turn
from bridgehead.view import battle_outcome, scene, sheet
from bridgehead.world import BridgeheadState, BridgeheadWorld
from hexfront.engine.dice import Dice
from hexfront.engine.pack import Pack
from hexfront.engine.rules import Rules
from hexfront.engine.setup import Scenario, Setup
from hexfront.engine.steps import Step
from hexfront.view.board import SideStyle
from hexfront.view.text import token


def _first_state(setup: Setup, pack: Pack) -> BridgeheadState:
    starts = components_for(pack).starts.items()
    return BridgeheadState(units={f"{side}{number}": at for number, (at, side) in enumerate(starts, 1)})


def _restore(
    setup: Setup, pack: Pack, dice: Dice, state: BridgeheadState, steps: list[Step[Any]]
) -> BridgeheadWorld:
    return BridgeheadWorld(components_for(pack), state, steps, dice)


def _faults(world: BridgeheadWorld) -> list[str]:
    components, hexes = world.components, list(world.state.units.values())
    astray = (
        at for at in hexes if hexes.count(at) > 1 or not components.land & components.grid.bit.get(at, 0)
    )
    return [f"no unit can stand in {token(at)}" for at in astray]


RULES: Rules[BridgeheadWorld] = Rules(
    id="bridgehead",
    title="Bridgehead",
    blurb="Red has four turns to take a town.",
    credit="An example for hexfront.",
    package="bridgehead",
    pack_columns=COLUMNS,
    sides=(
        SideStyle(RED, "Red", "#b5402f", "#fff", "Red"),
        SideStyle(BLUE, "Blue", "#35638f", "#fff", "Blue"),
    ),
    scenarios=(Scenario("standard", "Standard"),),
    revision=1,
    state_type=BridgeheadState,
    step_types=(NextTurn, Turn, Act, Battle),
    first_state=_first_state,
    restore=_restore,
    start=lambda world, setup: world.then(NextTurn()),
    find_faults=_faults,
    draw_scene=scene,
    draw_sheet=sheet,
    turn=lambda world: world.state.turn,
    passing_verbs=("end", "stay"),
    bots={"basic": Basic},
    battle_outcome=battle_outcome,
)
