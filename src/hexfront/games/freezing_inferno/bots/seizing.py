"""Priorities 1 and 3: moving onto cities and airports."""

from collections.abc import Iterable

from msgspec.structs import replace

from hexfront.games.freezing_inferno.bots.appraisal import city_worth
from hexfront.games.freezing_inferno.bots.task import Survey, Task, go
from hexfront.games.freezing_inferno.components.board import City
from hexfront.games.freezing_inferno.constants import ENEMY, FINNISH
from hexfront.games.freezing_inferno.rules.activation import refuse_switch
from hexfront.games.freezing_inferno.rules.control import cities_held
from hexfront.games.freezing_inferno.rules.movement import moves
from hexfront.games.freezing_inferno.rules.values import allowance
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex, distance

_SPARE_FIRST = ("infantry", "tank", "artillery")


def _can_reach(world: InfernoWorld, unit: Unit, hex_: Hex) -> bool:
    least = distance(unit.hex, hex_) * world.board.cheapest_step
    return least <= allowance(world, unit, special=unit.wheels) and hex_ in moves(world, unit).ends


def runner(survey: Survey, units: Iterable[Unit], hex_: Hex) -> Unit | None:
    """The fighting unit that is best spared among those that can get there."""
    world, bit = survey.world, survey.world.grid.bit[hex_]
    if hex_ in world.ground or not survey.within_reach & bit:
        return None
    able = [unit for unit in units if survey.open_reach(unit) & bit and _can_reach(world, unit, hex_)]
    return min(able, key=lambda unit: (_SPARE_FIRST.index(unit.kind), -unit.strength), default=None)


def by_worth(cities: Iterable[City]) -> list[City]:
    return sorted(cities, key=city_worth, reverse=True)


def take_city(survey: Survey, *, home: str, priority: int) -> Task | None:
    """Take a city of this home country that the enemy holds."""
    world = survey.world
    tanks = [unit for unit in survey.free if unit.kind == "tank" and not refuse_switch(unit)]
    for city in by_worth(city for city in cities_held(world, ENEMY[survey.side]) if city.home == home):
        verb = "retake" if home == survey.side else "take"
        if unit := runner(survey, survey.fighters if city.key else survey.free, city.hex):
            return Task(unit, go(unit, city.hex), f"Priority {priority}: {verb} {city.name}.")
        for tank in tanks if city.hex not in world.ground else ():
            if _rolls_to(world, tank, city.hex):
                reason = f"Priority {priority}: a dash on wheels will {verb} {city.name}."
                return Task(tank, ("wheels", *go(tank, city.hex)), reason)
    return None


def _rolls_to(world: InfernoWorld, tank: Unit, hex_: Hex) -> bool:
    if distance(tank.hex, hex_) * world.board.cost["road"] > allowance(world, tank, special=True):
        return False
    return hex_ in moves(world, replace(tank, wheels=True)).ends


def garrison_city(survey: Survey) -> Task | None:
    for city in by_worth(survey.endangered):
        if unit := runner(survey, survey.fighters if city.key else survey.free, city.hex):
            post = survey.world.board.cities.get(unit.hex)
            if not (post and post.key and post in survey.endangered):
                return Task(unit, go(unit, city.hex), f"Priority 1: hold {city.name} with a garrison.")
    return None


def take_airport(survey: Survey) -> Task | None:
    world = survey.world
    for airport in world.board.airports:
        # Finland looks abroad only once its cities are safe.
        wanted = survey.side != FINNISH or airport.home == FINNISH or not _under_threat(survey)
        if (
            wanted
            and world.holder(airport.tower) != survey.side
            and (unit := runner(survey, survey.free, airport.tower))
        ):
            return Task(unit, go(unit, airport.tower), f"Priority 3: take the airport of {airport.name}.")
    return None


def _under_threat(survey: Survey) -> bool:
    return any(city.hex not in survey.world.ground for city in survey.endangered)
