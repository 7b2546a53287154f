"""A unit's figures as they stand: attack, defence, Move and range (4.1-4.3, 4.7, 7.2)."""

from hexfront.games.freezing_inferno.constants import AIRCRAFT, SINGLE
from hexfront.games.freezing_inferno.rules.weather import FOG_MOVE_LOSS, SNOW_RANGE_LOSS
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld

HOWITZER_EXTRA_RANGE = 1  # 11.5
AEROSANI_EXTRA_RANGE = 2


def half(value: int) -> int:
    return (value + 1) // 2


def _total(unit: Unit, value: int) -> int:
    if unit.kind not in SINGLE:
        value += unit.strength
    if unit.wheels:
        value = half(value)
    return value if unit.supplied else half(value)


def total_attack(world: InfernoWorld, unit: Unit) -> int:
    return _total(unit, world.components.stats[unit.kind].attack)


def total_defence(world: InfernoWorld, unit: Unit) -> int:
    return _total(unit, world.components.stats[unit.kind].defence)


def allowance(world: InfernoWorld, unit: Unit, *, special: bool = False) -> int:
    """Its whole Move for this turn: on wheels or in an airlift, if `special`. Halving comes first (4.7)."""
    stats = world.components.stats[unit.kind]
    move = stats.special_move if special else stats.move
    if not unit.supplied:
        move = half(move)
    sky = world.state.weather.sky
    if unit.kind in AIRCRAFT:
        move -= SNOW_RANGE_LOSS if sky == "snow" else 0
    else:
        move -= FOG_MOVE_LOSS if sky == "fog" else 0
    return max(0, move + world.card.move.get((unit.side, unit.kind), 0))


def move_left(world: InfernoWorld, unit: Unit, *, special: bool = False) -> int:
    return allowance(world, unit, special=special) - unit.spent


def fire_range(world: InfernoWorld, unit: Unit) -> int:
    if unit.kind not in ("artillery", "aa"):
        return 1
    howitzer = unit.kind == "artillery" and world.has_advance(unit.side, "howitzer")
    return world.components.stats[unit.kind].range + (HOWITZER_EXTRA_RANGE if howitzer else 0)


def supply_range(world: InfernoWorld, side: str) -> int:
    return world.components.stats["hq"].range + (
        AEROSANI_EXTRA_RANGE if world.has_advance(side, "aerosani") else 0
    )
