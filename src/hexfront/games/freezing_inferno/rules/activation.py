"""Which units can take their turn (4.5), and the markers that stop them (6.2, 7.1, 11.3)."""

from hexfront.errors import Refusal
from hexfront.games.freezing_inferno.constants import AIRCRAFT, ENEMY, SOVIET
from hexfront.games.freezing_inferno.rules.weather import foggy
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld


def refuse_idle(world: InfernoWorld, unit: Unit) -> Refusal | None:
    """Why a marker keeps this unit from moving and attacking, or None."""
    if unit.nont_turn:
        return Refusal("6.2/NONT", f"The {unit} has a NONT marker, so it cannot move or attack")
    if unit.sabotaged:
        return Refusal("11.3", f"The {unit} has been sabotaged, so it cannot move or attack")
    if unit.prize:
        return Refusal("7.1", f"The {unit} was captured in this round, and is not ready until the next")
    return None


def refuse_activation(world: InfernoWorld, unit: Unit) -> Refusal | None:
    if unit.done:
        return Refusal("4.5", f"The {unit} has had its turn")
    if unit.kind in AIRCRAFT and foggy(world):
        return Refusal("10.2", "No aircraft can fly in fog")
    return refuse_idle(world, unit)


def selectable_ids(world: InfernoWorld, side: str) -> tuple[str, ...]:
    """The units against which `refuse_activation` has nothing."""
    return world.ids_where(side, _can_act_in_fog if foggy(world) else _can_act)


def _can_act(world: InfernoWorld, unit: Unit) -> bool:
    return not (unit.done or unit.nont_turn or unit.sabotaged or unit.prize)


def _can_act_in_fog(world: InfernoWorld, unit: Unit) -> bool:
    return unit.kind not in AIRCRAFT and _can_act(world, unit)


def selectable(world: InfernoWorld, side: str) -> list[Unit]:
    return [world.state.units[id_] for id_ in selectable_ids(world, side)]


def sabotage_targets(world: InfernoWorld, side: str) -> list[str]:
    if not world.markers(side, "sabotage"):
        return []
    return [unit.id for unit in world.units_of(ENEMY[side]) if not unit.sabotaged]


def refuse_switch(unit: Unit) -> Refusal | None:
    """Why a unit cannot change between tracks and wheels (7.2)."""
    if unit.kind != "tank" or unit.side != SOVIET:
        return Refusal("7.2", "Only Soviet tanks can run on wheels")
    if unit.moved or unit.switched:
        return Refusal("7.2", "A tank changes between tracks and wheels once, before it does anything else")
    return None


def after_turn(unit: Unit, side: str, turn: int) -> Unit:
    """The unit when this side's turn ends: without the turn's record, and the markers that have run out."""
    theirs = unit.side != side
    return Unit(
        unit.id,
        unit.side,
        unit.kind,
        unit.strength,
        unit.hex,
        unit.supplied,
        unit.wheels,
        unit.nont_turn if unit.nont_turn > turn else 0,
        unit.nont_round,
        unit.sabotaged and theirs,
        unit.prize and theirs,
    )
