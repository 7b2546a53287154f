"""A small map that is written inside a position, turned into the files of a pack."""

from hexfront.games.finnish_front.components.board import AREAS, HEXSIDES, REGIONS, TERRAINS, WATERS, WET
from hexfront.hexmap.coordinates import label
from hexfront.wargame.inline_maps import Countryside, as_csv, by_hex
from hexfront.wargame.positions import hexes_in, one_of, single_spaced, written_like

_PLACE = r"(\d+) (city|town) (.+)"


class InlineMap(Countryside, frozen=True):
    """Land is in the USSR unless `regions` names it. A place is written like "0304 city Leningrad"."""

    regions: dict[str, str] = {}
    areas: dict[str, str] = {}


def map_files(inline: InlineMap) -> dict[str, str]:
    terrain = inline.ground(TERRAINS)
    region = dict.fromkeys(terrain, "ussr") | by_hex("region", inline.regions, REGIONS, terrain)
    for name in inline.waters:
        one_of("waters", name, WATERS)
    for name, hexes in inline.areas.items():
        hexes_in(hexes, one_of("area", name, AREAS), terrain)
    places = []
    for text in inline.places:
        at, kind, name = written_like("0304 city Leningrad", _PLACE, text, single_spaced).groups()
        hexes_in(at, "places", terrain)
        places.append((name, at, kind))
    waters = inline.waters_of(terrain)
    rows = ((label(at), kind, "" if kind in WET else region[at], waters[at]) for at, kind in terrain.items())
    return {
        "hexes.csv": as_csv("hex,terrain,region,waters", rows),
        "places.csv": as_csv("name,hex,kind", places),
        "areas.csv": as_csv("area,hexes", inline.areas.items()),
        **inline.line_files(terrain, HEXSIDES),
        "setups.csv": as_csv("unit,hexes", ()),
    }
