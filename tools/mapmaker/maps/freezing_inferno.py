"""Writes the house map of Freezing Inferno, adding its cities (3.2) and airports (4.9)."""

import msgspec

from hexfront.view.board import Art
from tools.mapmaker.art import draw
from tools.mapmaker.formats import art_text, csv_text, yes_or_no
from tools.mapmaker.recipe import Recipe, RecipeError, Table, check_names, game_table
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
    sites = game_table(recipe, Sites)
    check_names(recipe, TERRAINS, COUNTRIES)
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
            ((c.name, c.hex, c.side, c.capacity, yes_or_no(c.key)) for c in cities),
        ),
        "airports.csv": csv_text("name,side,tower,runways", map(msgspec.structs.astuple, airports)),
        "roads.csv": csv_text(
            "name,hexes", ((name, " ".join(chain)) for name, chain in survey.routes.items())
        ),
        "art.json": art_text(art),
    }
    return survey, art, files
