"""Taking cities and airports (4.8, 4.9), military capacity (3.2) and victory (1)."""

from hexfront.errors import Refusal
from hexfront.games.freezing_inferno.components.board import City
from hexfront.games.freezing_inferno.constants import ENEMY, FIGHTING, FINNISH, SOVIET, nation
from hexfront.games.freezing_inferno.rules.airports import Evacuate
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import War
from hexfront.hexmap.coordinates import Hex
from hexfront.view.scene import Result
from hexfront.view.words import listed

CAPTURED_CITY_CAPACITY = 1


def cities_held(war: War, side: str) -> list[City]:
    return [city for city in war.board.cities.values() if war.holder(city.hex) == side]


def capacity(war: War, side: str) -> int:
    return sum(
        city.capacity if city.home == side else CAPTURED_CITY_CAPACITY for city in cities_held(war, side)
    )


def refuse_city(war: War, unit: Unit, hex_: Hex) -> Refusal | None:
    if unit.kind not in FIGHTING and war.cities[ENEMY[unit.side]] & war.grid.bit[hex_]:
        name = war.board.cities[hex_].name
        return Refusal("4.8", f"The enemy holds {name}, and an AA gun or HQ cannot occupy a city")
    return None


def occupy(war: War, side: str, hex_: Hex) -> None:
    """What follows when a ground unit of this side enters a hex."""
    enemy = ENEMY[side]
    exposed: tuple[Hex, ...] = (hex_,)
    if (city := war.board.cities.get(hex_)) and war.holder(hex_) == enemy:
        war.hand_over(hex_)
        figures = f"Capacity is now USSR {capacity(war, SOVIET)}, Finland {capacity(war, FINNISH)}."
        verb = "retakes" if city.home == side else "takes"
        war.say(f"{nation(side)} {verb} {city.name}. {figures}", "4.8", side, path=[hex_])
    elif (airport := war.board.towers.get(hex_)) and war.holder(hex_) == enemy:
        war.hand_over(hex_)
        war.say(f"{nation(side)} takes the airport of {airport.name}.", "4.9", side, path=[hex_])
        exposed = airport.hexes
    if planes := tuple(plane.id for at in exposed if (plane := war.air.get(at)) and plane.side == enemy):
        war.then(Evacuate(enemy, planes))


def key_cities_taken(war: War) -> list[City]:
    return [city for city in cities_held(war, SOVIET) if city.key]


def home_cities_kept(war: War) -> int:
    return sum(city.home == SOVIET for city in cities_held(war, SOVIET))


def result_at_round_end(war: War) -> Result | None:
    keys, homes = [city.name for city in key_cities_taken(war)], home_cities_kept(war)
    if len(keys) >= war.aims.key_cities and homes >= war.aims.home_cities:
        held = listed(keys)
        return Result(
            SOVIET, "victory", f"The USSR wins: it holds {held} at the end of round {war.state.round}."
        )
    if war.state.round < war.last_round:
        return None
    if len(keys) >= war.aims.key_cities:
        lack = f"keeps only {homes} of its own cities, and needed {war.aims.home_cities}"
    else:
        lack = (
            f"holds {'only ' + keys[0] if keys else 'none'} of the Key Cities, "
            f"and needed {war.aims.key_cities}"
        )
    return Result(FINNISH, "victory", f"Finland wins: after {war.last_round} rounds the USSR {lack}.")
