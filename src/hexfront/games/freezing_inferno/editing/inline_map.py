"""A map that is written inside a position, turned into the files of a pack."""

import re

from msgspec import Struct

from hexfront.errors import BadInput, quoted
from hexfront.games.freezing_inferno.constants import FINNISH, WATER, Terrain
from hexfront.hexmap.coordinates import label
from hexfront.wargame.inline_maps import Length, as_csv, hexes_in, rectangle

_CITY = re.compile(r"(\d+) (soviet|finnish) (\d+)( key)?")


class Map(Struct, frozen=True, forbid_unknown_fields=True):
    size: tuple[Length, Length]  # columns and rows, all clear unless named below
    terrain: dict[Terrain, str] = {}
    countries: dict[str, str] = {}
    roads: tuple[str, ...] = ()
    cities: dict[str, str] = {}  # by name: "0304 finnish 3 key"
    airports: dict[str, str] = {}  # by name: "soviet 0101 0102", the tower first


def map_files(map_: Map) -> dict[str, str]:
    terrain: dict[int, str] = dict.fromkeys(rectangle(*map_.size), "clear")
    for kind, hexes in map_.terrain.items():
        terrain |= dict.fromkeys(hexes_in(hexes, kind, terrain), kind)
    country = {
        hex_: name for name, hexes in map_.countries.items() for hex_ in hexes_in(hexes, name, terrain)
    }
    cities, airports = [], []
    for name, text in map_.cities.items():
        if (match := _CITY.fullmatch(text)) is None:
            raise BadInput(
                f"In the position, the city {quoted(name)} is not written like '0304 finnish 3 key'."
            )
        terrain |= dict.fromkeys(hexes_in(match[1], "cities", terrain), "city")
        cities.append((name, match[1], match[2], match[3], "yes" if match[4] else "no"))
    for name, text in map_.airports.items():
        side, _, hexes = text.partition(" ")
        terrain |= dict.fromkeys(hexes_in(hexes, "airports", terrain), "airfield")
        airports.append((name, side, *hexes.partition(" ")[::2]))
    hex_rows = (
        (label(at), kind, country.get(at, "" if kind in WATER else FINNISH)) for at, kind in terrain.items()
    )
    return {
        "hexes.csv": as_csv("hex,terrain,country", hex_rows),
        "cities.csv": as_csv("name,hex,side,capacity,key", cities),
        "airports.csv": as_csv("name,side,tower,runways", airports),
        "roads.csv": as_csv("hexes", ([road] for road in map_.roads)),
    }
