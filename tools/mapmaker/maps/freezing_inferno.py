"""Writes the house map of Freezing Inferno, adding its cities (3.2) and airports (4.9)."""

import msgspec

from hexfront.core.sheet import Art
from tools.mapmaker.art import draw
from tools.mapmaker.formats import art_text, csv_text
from tools.mapmaker.recipe import Recipe, RecipeError, Table
from tools.mapmaker.survey import Survey
from tools.mapmaker.waters import WATER

TERRAINS = {"clear", "forest", "hills", "mountains", "fortification", *WATER}
COUNTRIES = {"finnish", "soviet", "neutral"}


class City(Table):
    name: str
    hex: str
    side: str
    capacity: int
    key: bool = False


class Airport(Table):
    name: str
    side: str
    tower: str
    runways: str


class Sites(Table):
    cities: tuple[City, ...]
    airports: tuple[Airport, ...]


def build(recipe: Recipe) -> tuple[Survey, Art, dict[str, str]]:
    try:
        sites = msgspec.convert(recipe.game, Sites)
    except msgspec.ValidationError as error:
        raise RecipeError(f"game: {error}") from error
    _check_names(recipe)
    cities, airports = sites.cities, sites.airports
    fields = {hex_: airport for airport in airports for hex_ in (airport.tower, *airport.runways.split())}
    owners: list[tuple[str, City | Airport]] = [*fields.items(), *((city.hex, city) for city in cities)]

    survey = Survey(recipe, dict.fromkeys(fields, "airfield") | {city.hex: "city" for city in cities})
    for hex_, site in owners:
        if survey.country[hex_] != site.side:
            raise RecipeError(
                f"{site.name} is {site.side}, but {hex_} is {survey.country[hex_] or 'cut off'}"
            )
    names = {airport.tower: airport.name for airport in airports} | {city.hex: city.name for city in cities}
    forts = [hex_ for hex_, terrain in survey.terrain.items() if terrain == "fortification"]
    art = draw(survey, dict.fromkeys([*fields, *forts], "") | names)

    files = {
        "hexes.csv": csv_text(
            "hex,terrain,country", ((h, t, survey.country[h]) for h, t in survey.terrain.items())
        ),
        "cities.csv": csv_text(
            "name,hex,side,capacity,key",
            ((c.name, c.hex, c.side, c.capacity, "yes" if c.key else "no") for c in cities),
        ),
        "airports.csv": csv_text("name,side,tower,runways", map(msgspec.structs.astuple, airports)),
        "roads.csv": csv_text(
            "name,hexes", ((name, " ".join(chain)) for name, chain in survey.routes.items())
        ),
        "art.json": art_text(art),
    }
    return survey, art, files


def _check_names(recipe: Recipe) -> None:
    terrains = {recipe.ground, *recipe.overrides.terrain, *(region.terrain for region in recipe.regions)}
    for what, used, known in (
        ("terrain", terrains, TERRAINS),
        ("country", set(recipe.overrides.country), COUNTRIES),
    ):
        if unknown := used - known:
            raise RecipeError(f"{what} {min(unknown)!r} is not one of: {', '.join(sorted(known))}")
