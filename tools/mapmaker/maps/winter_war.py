"""Writes the house map of Winter War, adding its places, the A Line (18.1) and the sea areas (20.2)."""

from typing import Literal

import msgspec

from hexfront.view.board import Art
from tools.mapmaker import edges
from tools.mapmaker.art import draw, strokes_of
from tools.mapmaker.formats import art_text, csv_text, hexsides_text, routes_text, yes_or_no
from tools.mapmaker.recipe import Recipe, RecipeError, Table, check_names, game_table
from tools.mapmaker.seas import name_waters
from tools.mapmaker.survey import Survey
from tools.mapmaker.waters import FROZEN_SEA, LAKE, WATER

TERRAINS = {"clear", "forest", "marsh", "mountain", *WATER}
COUNTRIES = {"finnish", "soviet", "neutral", "closed"}


class Place(Table):
    name: str
    hexes: str
    kind: Literal["city", "town", "fortification"]
    side: str
    capacity: int | None = None
    port: bool = False


class Features(Table):
    last_arctic_row: int
    waters: dict[str, str]  # hexes from which each name spreads
    places: tuple[Place, ...]


def build(recipe: Recipe) -> tuple[Survey, Art, dict[str, str]]:
    features = game_table(recipe, Features)
    check_names(recipe, TERRAINS, COUNTRIES)
    survey = Survey(recipe, {})
    places = [(hex_, place) for place in features.places for hex_ in place.hexes.split()]
    _check_places(survey, places)
    waters = name_waters(survey, features.waters)
    arctic = {hex_: int(hex_[2:]) <= features.last_arctic_row for hex_ in survey.terrain}

    art = draw(survey, {hex_: "" if place.kind == "fortification" else place.name for hex_, place in places})
    a_line = strokes_of("line", edges.between(survey, lambda a, b: arctic[a] != arctic[b]))
    art = msgspec.structs.replace(art, strokes=(*art.strokes, *a_line))

    hexes = (
        (h, _terrain(survey, h), country, yes_or_no(arctic[h]), ";".join(w for w in waters if h in waters[w]))
        for h, country in survey.country.items()
    )
    files = {
        "hexes.csv": csv_text("hex,terrain,country,arctic,waters", hexes),
        "places.csv": csv_text(
            "name,hex,kind,side,capacity,port",
            ((p.name, hex_, p.kind, p.side, p.capacity, yes_or_no(p.port)) for hex_, p in places),
        ),
        "routes.csv": routes_text(survey),
        "hexsides.csv": hexsides_text(survey.hexsides),
        "art.json": art_text(art),
    }
    return survey, art, files


def _terrain(survey: Survey, hex_: str) -> str:
    terrain = survey.terrain[hex_]
    if terrain == LAKE and not survey.country[hex_]:
        return "ladoga"
    return "ice" if terrain == FROZEN_SEA else terrain


def _check_places(survey: Survey, places: list[tuple[str, Place]]) -> None:
    survey.check_places([(hex_, place.name) for hex_, place in places])
    for hex_, place in places:
        if survey.country[hex_] != place.side:
            raise RecipeError(f"{place.name} is {place.side}, but {hex_} is {survey.country[hex_]}")
