"""Sharing the army out among the cities that decide the war."""

from functools import lru_cache
from itertools import pairwise, permutations

from hexfront.games.freezing_inferno.bots.appraisal import FAR, foes, march_costs
from hexfront.games.freezing_inferno.bots.parameters import InfernoParameters
from hexfront.games.freezing_inferno.components.board import Board, City
from hexfront.games.freezing_inferno.constants import FIGHTING, FINNISH, SOVIET
from hexfront.games.freezing_inferno.rules.control import home_cities_kept
from hexfront.games.freezing_inferno.rules.values import allowance
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex

_LONGEST_RAID = 4  # cities
_HALF_WEIGHT = 18  # movement points at which a unit counts half towards a city


def march(world: InfernoWorld, origin: Hex, city: City) -> int:
    return march_costs(world.board, city.hex).get(origin, FAR)


@lru_cache(maxsize=64)
def from_the_border(board: Board, city: Hex) -> int:
    costs = march_costs(board, city)
    return min((costs.get(at, FAR) for at in board.grid.members(board.home[SOVIET])), default=FAR)


@lru_cache(maxsize=8)
def raid_route(board: Board, to_keep: int) -> tuple[City, ...]:
    """The shortest tour from Finland of enough Soviet cities to bar a Soviet win (1)."""
    cities, home = (
        [city for city in board.cities.values() if city.home == SOVIET],
        board.grid.members(board.home[FINNISH]),
    )
    gaps = {
        city: min((march_costs(board, city.hex).get(at, FAR) for at in home), default=FAR) for city in cities
    }

    def length(tour: tuple[City, ...]) -> int:
        return gaps[tour[0]] + sum(march_costs(board, b.hex).get(a.hex, FAR) for a, b in pairwise(tour))

    needed = len(cities) + 1 - to_keep
    return (
        min(permutations(cities, needed), key=length) if 0 < needed <= min(len(cities), _LONGEST_RAID) else ()
    )


def pressure(world: InfernoWorld, units: list[Unit], city: City) -> float:
    """The Strength that bears on a city."""
    costs = march_costs(world.board, city.hex)
    return sum(unit.strength / (1 + (costs.get(unit.hex, FAR) / _HALF_WEIGHT) ** 2) for unit in units)


def fighters(world: InfernoWorld, side: str) -> list[Unit]:
    return [unit for unit in world.units_of(side) if unit.kind in FIGHTING]


def soviet_prospects(world: InfernoWorld) -> dict[City, float]:
    """For each Key City, the likeliest first: from 0 to 1, how well the USSR stands to hold it."""
    soviets, finns, found = fighters(world, SOVIET), fighters(world, FINNISH), {}
    for city in world.board.cities.values():
        if city.key:
            theirs, ours = pressure(world, finns, city) + 1, pressure(world, soviets, city)
            ours += 12 * (world.holder(city.hex) == SOVIET)
            found[city] = ours / (ours + theirs)
    return dict(sorted(found.items(), key=lambda item: -item[1]))


def _calls(world: InfernoWorld, side: str, parameters: InfernoParameters) -> dict[City, tuple[float, float]]:
    """What each city is worth, and the Strength that it wants."""
    enemies, calls = foes(world, side), {}
    for rank, city in enumerate(soviet_prospects(world), 1):
        # The last Key City that the USSR needs decides the game.
        share = (
            parameters.easiest
            if rank < world.aims.key_cities
            else 1
            if rank == world.aims.key_cities
            else parameters.hardest
        )
        calls[city] = (
            share,
            parameters.mass * pressure(world, enemies, city) + 6 * (world.holder(city.hex) != side),
        )
    in_doubt = home_cities_kept(world) <= world.aims.home_cities
    for city in world.board.cities.values():
        if not city.key and world.holder(city.hex) != side:
            worth = (
                parameters.town * (0.5 + city.capacity / 5) * (1 - world.state.round / (world.last_round + 1))
            )
            if in_doubt and city.home == SOVIET:
                worth += 0.7
            if city in raid_route(world.board, world.aims.home_cities):
                worth += parameters.raid
            calls[city] = worth, parameters.mass * pressure(world, enemies, city) / 2 + 2
    return calls


def assign(world: InfernoWorld, side: str, parameters: InfernoParameters) -> dict[str, City]:
    """A goal for each fighting unit. A city's call fades as it gets the Strength that it wants."""
    calls, rounds_left = _calls(world, side, parameters), world.last_round + 1 - world.state.round
    appeals = {
        unit: {
            city: worth
            * (1 if way <= allowance(world, unit) * rounds_left + 8 else 0.1)
            / (way + parameters.nearness)
            for city, (worth, _) in calls.items()
            if (way := march(world, unit.hex, city)) < FAR
        }
        for unit in fighters(world, side)
    }
    sent, goals = dict.fromkeys(calls, 0), {}
    for unit in sorted(appeals, key=lambda unit: -max(appeals[unit].values(), default=0)):
        rated = [
            (appeal / (1 + (sent[city] / (calls[city][1] + 1)) ** 2), city)
            for city, appeal in appeals[unit].items()
        ]
        if rated:
            goals[unit.id] = city = max(rated, key=lambda each: each[0])[1]
            sent[city] += unit.strength
    return goals
