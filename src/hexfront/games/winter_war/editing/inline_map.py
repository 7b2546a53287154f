"""A small map that is written inside a position, turned into a pack's files."""

import re

from hexfront.errors import BadInput, quoted
from hexfront.games.winter_war.components.board import HEXSIDES
from hexfront.games.winter_war.constants import FINNISH, SIDES, TERRAINS
from hexfront.hexmap.coordinates import label
from hexfront.wargame.inline_maps import Countryside, as_csv, hexes_in, one_of

_PLACE = re.compile(r"(\d+) (\w+) (city|town|fortification) (.+?)(?: (\d+))?( port)?")

_COUNTRIES = (*SIDES, "neutral", "closed")

_POINTS = (
    "what,points\nfinnish city,15\nfinnish town,5\nfinnish fortification,5\nsoviet city,20\nallied unit,5\n"
)


class Map(Countryside, frozen=True):
    """Land is Finnish unless named. A place is written like "0304 soviet city Leningrad 30 port"."""

    arctic: int = 0  # the last row north of the A Line
    countries: dict[str, str] = {}


def map_files(drawn: Map) -> dict[str, str]:
    terrain = drawn.ground(TERRAINS)
    country = {at: "" if kind in ("sea", "ice", "ladoga") else FINNISH for at, kind in terrain.items()}
    for name, hexes in drawn.countries.items():
        country |= dict.fromkeys(hexes_in(hexes, name, terrain), one_of("country", name, _COUNTRIES))
    waters = drawn.waters_of(terrain)
    places = []
    for text in drawn.places:
        if (match := _PLACE.fullmatch(text)) is None:
            raise BadInput(
                f"In the position, {quoted(text)} is not written like '0304 soviet city Leningrad 30 port'."
            )
        country |= dict.fromkeys(
            hexes_in(match[1], "places", terrain), one_of("country", match[2], _COUNTRIES)
        )
        places.append((match[4], match[1], match[3], match[2], match[5] or "", "yes" if match[6] else "no"))
    rows = (
        (label(at), kind, country[at], "yes" if at % 100 <= drawn.arctic else "no", waters[at])
        for at, kind in terrain.items()
    )
    return {
        "hexes.csv": as_csv("hex,terrain,country,arctic,waters", rows),
        "places.csv": as_csv("name,hex,kind,side,capacity,port", places),
        **drawn.line_files(terrain, HEXSIDES),
        # The pack's own name places that this map lacks.
        "forces.csv": as_csv("scenario,option,side,count,unit,area", ()),
        "setups.csv": as_csv("side,title,unit,hexes", ()),
        "victory_points.csv": _POINTS,
    }
