"""What units, battles and places are worth to the bot, roughly in Military Capacity."""

from bisect import bisect
from functools import lru_cache

from hexfront.games.freezing_inferno.components.board import Board, City
from hexfront.games.freezing_inferno.constants import ENEMY, FIGHTING
from hexfront.games.freezing_inferno.rules.combat import Battle, Effect, chances, effect_of, luck_die
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex, distance
from hexfront.hexmap.hex_sets import Grid, HexSet
from hexfront.hexmap.paths import explore

FAR = 600  # movement points: further than any march
_POINT = {"infantry": 6, "artillery": 8, "tank": 10, "fighter": 10, "bomber": 11, "aa": 9, "hq": 40}
_WHOLE_UNIT = 8
_GROUND_GAINED = 3
_TURN_LOST = 3
_COUNTERATTACK = 3
_KEY_CITY = 50
_CITY = 10
_GAINS_KEPT = 10_000
_known_gains: dict[tuple[object, ...], float] = {}


def city_worth(city: City) -> float:
    return (_KEY_CITY if city.key else _CITY) + city.capacity


def loss_worth(unit: Unit, points: int) -> float:
    return _POINT[unit.kind] * points + (_WHOLE_UNIT if points == unit.strength else 0)


def gain(world: InfernoWorld, battle: Battle, effect: Effect) -> float:
    """How good a result is for the attacker."""
    defender = battle.defender
    worth = loss_worth(defender, effect.defender_loss) - loss_worth(battle.attacker, effect.attacker_loss)
    if effect.retreat == "must" or effect.defender_loss == defender.strength:
        city = world.board.cities.get(defender.hex)
        worth += city_worth(city) if city else _GROUND_GAINED
    worth += _TURN_LOST * (effect.nont or effect.turns_back)
    return worth - _COUNTERATTACK * effect.counterattack


def expected_gain(world: InfernoWorld, battle: Battle) -> float:
    attacker, defender = battle.attacker, battle.defender
    inputs = (
        *(luck_die(world), battle.table, battle.column, battle.shift, battle.counter),
        *(attacker.kind, attacker.strength, defender.kind, defender.strength, defender.prize),
        defender.nont_round == world.state.round,
        world.board.cities.get(defender.hex) or world.board.terrain[defender.hex],
    )
    if (expected := _known_gains.get(inputs)) is None:
        if len(_known_gains) > _GAINS_KEPT:
            _known_gains.clear()
        expected = _known_gains[inputs] = sum(
            chance * gain(world, battle, effect_of(world, battle, cell))
            for _, chance, cell in chances(world, battle)
        )
    return expected


@lru_cache(maxsize=1024)
def march_costs(board: Board, goal: Hex) -> dict[Hex, int]:
    """About how many movement points each hex is from the goal, over an empty map."""
    return explore(board.edges(False, False, False), goal, FAR, (), ()).cost


def cover(world: InfernoWorld, unit: Unit, hex_: Hex) -> int:
    """What the terrain takes off an attack on this unit, with the right to hold a fortification."""
    terrain = world.board.terrain[hex_]
    holds = terrain == "fortification" and unit.kind == "infantry"
    return holds - world.components.terrain_modifiers.get((terrain, unit.kind == "tank", "infantry"), 0)


def foes(world: InfernoWorld, side: str) -> list[Unit]:
    """The enemy units that can attack on the ground and take cities."""
    return [unit for unit in world.units_of(ENEMY[side]) if unit.kind in FIGHTING]


def nearest(hex_: Hex, units: list[Unit]) -> int:
    return min([distance(hex_, unit.hex) for unit in units], default=FAR)


@lru_cache(maxsize=1024)
def circle(grid: Grid, centre: Hex, radius: int) -> HexSet:
    """The hexes within this distance. Unlike `Grid.disc`, it reaches across gaps in the map."""
    first, beyond = bisect(grid.hexes, centre - 101 * radius - 1), bisect(grid.hexes, centre + 101 * radius)
    return grid.set_of(at for at in grid.hexes[first:beyond] if distance(at, centre) <= radius)
