"""Which fighters can intercept a strike (6.1.3), and where they can land afterwards."""

from hexfront.errors import Refusal
from hexfront.games.freezing_inferno.rules.airports import flight_distance, refuse_airfield, refuse_distance
from hexfront.games.freezing_inferno.rules.flight import way_home
from hexfront.games.freezing_inferno.rules.values import allowance
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex


def refuse_interceptor(world: InfernoWorld, unit: Unit, at: Hex) -> Refusal | None:
    if unit.kind != "fighter":
        return Refusal("6.1.3", "Only fighters intercept")
    if unit.intercepted:
        return Refusal("6.1.3", f"The {unit} has intercepted once in this turn")
    return refuse_distance(
        flight_distance(world, unit.hex, at) + way_home(world, unit, at), allowance(world, unit), "6.1.3"
    )


def interceptors(world: InfernoWorld, side: str, at: Hex) -> list[Unit]:
    return [unit for unit in world.units_of(side, "fighter") if not refuse_interceptor(world, unit, at)]


def refuse_landing(world: InfernoWorld, fighter: Unit, at: Hex, field: Hex) -> Refusal | None:
    """Why a fighter that has intercepted over `at` cannot land on this field."""
    hexes = flight_distance(world, fighter.hex, at) + flight_distance(world, at, field)
    return refuse_airfield(world, fighter.side, field, fighter) or refuse_distance(
        hexes, allowance(world, fighter), "4.5.2"
    )
