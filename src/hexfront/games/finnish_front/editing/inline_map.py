"""A small map that is written out in a position."""

import re

from hexfront.errors import BadInput, quoted
from hexfront.games.finnish_front.components.board import AREAS, HEXSIDES, REGIONS, TERRAINS, WATERS, WET
from hexfront.hexmap.coordinates import label
from hexfront.wargame.inline_maps import Countryside, as_csv, hexes_in, one_of

_PLACE = re.compile(r"(\d+) (city|town) (.+)")


class MapSketch(Countryside, frozen=True):
    """Land is in the USSR unless `regions` names it. A place is written like "0304 city Leningrad"."""

    regions: dict[str, str] = {}
    areas: dict[str, str] = {}


def map_files(sketch: MapSketch) -> dict[str, str]:
    """The map tables of a pack that has this map."""
    terrain = sketch.ground(TERRAINS)
    region = dict.fromkeys(terrain, "ussr")
    for name, hexes in sketch.regions.items():
        region |= dict.fromkeys(hexes_in(hexes, name, terrain), one_of("region", name, REGIONS))
    for name in sketch.waters:
        one_of("waters", name, WATERS)
    for name, hexes in sketch.areas.items():
        hexes_in(hexes, one_of("area", name, AREAS), terrain)
    places = []
    for text in sketch.places:
        if (match := _PLACE.fullmatch(" ".join(text.split()))) is None:
            raise BadInput(f"In the position, {quoted(text)} is not written like '0304 city Leningrad'.")
        hexes_in(match[1], "places", terrain)
        places.append((match[3], match[1], match[2]))
    waters = sketch.waters_of(terrain)
    rows = ((label(at), kind, "" if kind in WET else region[at], waters[at]) for at, kind in terrain.items())
    return {
        "hexes.csv": as_csv("hex,terrain,region,waters", rows),
        "places.csv": as_csv("name,hex,kind", places),
        "areas.csv": as_csv("area,hexes", sketch.areas.items()),
        **sketch.line_files(terrain, HEXSIDES),
    }
