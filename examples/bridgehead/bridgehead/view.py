"""What the table shows."""

from bridgehead.components import RESULTS
from bridgehead.phases import LAST_TURN, Act, Battle
from bridgehead.world import BridgeheadWorld, side_of
from hexfront.hexmap.coordinates import centre, label
from hexfront.view.board import Art, Cell, Place, Sheet, SideStyle
from hexfront.view.scene import Piece, Scene

INFANTRY = "SFGPUCI----"


def scene(world: BridgeheadWorld, known: tuple[str, ...]) -> Scene:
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


def sheet(world: BridgeheadWorld, title: str, sides: tuple[SideStyle, ...]) -> Sheet:
    components = world.components
    cells = tuple(Cell(label(at), centre(at), kind, kind) for at, kind in components.terrain.items())
    towns = tuple(Place(label(at), "Bridgetown", "town", key=True) for at in components.towns)
    return Sheet(title, sides, components.source, cells, (), towns, Art(), (components.chart,))


def battle_outcome(before: BridgeheadWorld, after: BridgeheadWorld) -> str | None:
    """Read from the pieces, so that the conformance suite can hold previews to it."""
    if not isinstance(battle := before.steps[-1], Battle):
        return None
    lost = before.state.units.keys() - after.state.units.keys()
    return RESULTS["a" if battle.attacker in lost else "d" if lost else "n"]
