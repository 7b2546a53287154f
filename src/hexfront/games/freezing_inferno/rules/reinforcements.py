"""Replenishing units, buying new ones, and where those are placed (9)."""

from hexfront.errors import Refusal
from hexfront.games.freezing_inferno.constants import (
    AIRCRAFT,
    ENEMY,
    KINDS,
    MAX_STRENGTH,
    SINGLE,
    Kind,
    Recruit,
)
from hexfront.games.freezing_inferno.rules.airports import open_airfields, refuse_airfield
from hexfront.games.freezing_inferno.rules.movement import refuse_standing
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.hexmap.hex_sets import HexSet

FORMATION_FEE = 2
_RECRUITS = tuple(
    Recruit(kind, n) for kind in KINDS for n in range(1, 2 if kind in SINGLE else MAX_STRENGTH + 1)
)


def _prices(world: InfernoWorld) -> dict[Kind, int]:
    if world.plays("technology"):
        return world.components.prices["both" if world.plays("diplomacy") else "technology"]
    return world.components.prices["diplomacy" if world.plays("diplomacy") else "no module"]


def price(world: InfernoWorld, kind: Kind) -> int:
    """Of one counter."""
    return _prices(world)[kind]


def formation_cost(world: InfernoWorld, recruit: Recruit) -> int:
    return price(world, recruit.kind) * recruit.strength + FORMATION_FEE


def refuse_cost(world: InfernoWorld, side: str, cost: int, section: str) -> Refusal | None:
    funds = world.state.funds[side]
    return Refusal(section, f"That costs {cost} MC, and you have {funds}") if cost > funds else None


def refuse_replenishment(world: InfernoWorld, unit: Unit) -> Refusal | None:
    if unit.kind in SINGLE or unit.strength >= MAX_STRENGTH:
        return Refusal("9", f"The {unit} is at full strength")
    if not world.units_of(unit.side, "hq"):
        return Refusal("9", "No unit can be replenished without an HQ on the map")
    if not unit.supplied:
        return Refusal("9", f"The {unit} is out of supply")
    return refuse_cost(world, unit.side, price(world, unit.kind), "9")


def replenishable(world: InfernoWorld, side: str) -> list[str]:
    """The units against which `refuse_replenishment` has nothing."""
    if not world.units_of(side, "hq"):
        return []
    prices, funds = _prices(world), world.state.funds[side]
    weak = (unit for unit in world.units_of(side) if unit.strength < MAX_STRENGTH and unit.kind not in SINGLE)
    return [unit.id for unit in weak if unit.supplied and prices[unit.kind] <= funds]


def affordable(world: InfernoWorld, side: str) -> list[Recruit]:
    prices, spare = _prices(world), world.state.funds[side] - FORMATION_FEE
    return [each for each in _RECRUITS if prices[each.kind] * each.strength <= spare]


def refuse_room(world: InfernoWorld, side: str, recruit: Recruit, hex_: Hex, section: str) -> Refusal | None:
    if recruit.kind in AIRCRAFT:
        return refuse_airfield(world, side, hex_)
    if refusal := refuse_standing(world, hex_):
        return refusal
    if (other := world.defender_at(hex_)) and (hex_ in world.ground or other.side != side):
        return Refusal(section, f"The {other} is there")
    if (hex_ in world.board.cities or hex_ in world.board.towers) and world.holder(hex_) == ENEMY[side]:
        return Refusal(section, f"The enemy holds {world.board.place_name(hex_)}")
    return None


def open_hexes(world: InfernoWorld, side: str, kind: Kind) -> HexSet:
    """The hexes against which `refuse_room` has nothing."""
    if kind in AIRCRAFT:
        return open_airfields(world, side)
    enemy = ENEMY[side]
    held = world.cities[enemy] | world.airfields[enemy] & world.board.tower_hexes
    return world.board.land & ~(world.troops[side] | world.troops[enemy] | world.planes[enemy] | held)


def _beside_hqs(world: InfernoWorld, side: str) -> HexSet:
    return world.grid.around(world.grid.set_of(hq.hex for hq in world.units_of(side, "hq")))


def new_unit_sites(world: InfernoWorld, side: str, kind: Kind) -> HexSet:
    hexes = _beside_hqs(world, side)
    if kind == "hq":
        hexes = hexes | world.cities[side] if world.cities[side] else 0
    return hexes & open_hexes(world, side, kind)


def refuse_new_unit(world: InfernoWorld, side: str, recruit: Recruit, hex_: Hex) -> Refusal | None:
    """Why `new_unit_sites` does not hold this hex."""
    hq = recruit.kind == "hq"
    if hq and not world.cities[side]:
        return Refusal("9", "A side that controls no city cannot place a new HQ")
    if (hq and hex_ in world.board.cities) or _beside_hqs(world, side) & world.grid.bit.get(hex_, 0):
        return refuse_room(world, side, recruit, hex_, "9")
    return Refusal("9", "A new unit is placed next to an HQ" + (", or in one of your cities" if hq else ""))
