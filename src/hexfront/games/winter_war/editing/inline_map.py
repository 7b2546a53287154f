"""A small map that is written inside a position, turned into the files of a pack."""

from hexfront.games.winter_war.components.board import HEXSIDES
from hexfront.games.winter_war.constants import FINNISH, SIDES, TERRAINS
from hexfront.hexmap.coordinates import label
from hexfront.wargame.inline_maps import Countryside, as_csv, by_hex
from hexfront.wargame.positions import hexes_in, one_of, written_like

_PLACE = r"(\d+) (\w+) (city|town|fortification) (.+?)(?: (\d+))?( port)?"
_COUNTRIES = (*SIDES, "neutral", "closed")

_POINTS = (
    "what,points\nfinnish city,15\nfinnish town,5\nfinnish fortification,5\nsoviet city,20\nallied unit,5\n"
)


class InlineMap(Countryside, frozen=True):
    """Land is Finnish unless named. A place is written like "0304 soviet city Leningrad 30 port"."""

    arctic: int = 0  # the last row north of the A Line
    countries: dict[str, str] = {}


def map_files(inline: InlineMap) -> dict[str, str]:
    terrain = inline.ground(TERRAINS)
    country = {at: "" if kind in ("sea", "ice", "ladoga") else FINNISH for at, kind in terrain.items()}
    country |= by_hex("country", inline.countries, _COUNTRIES, terrain)
    waters = inline.waters_of(terrain)
    places = []
    for text in inline.places:
        match = written_like("0304 soviet city Leningrad 30 port", _PLACE, text)
        at, side, kind, name, capacity, port = match.groups("")
        country |= dict.fromkeys(hexes_in(at, "places", terrain), one_of("country", side, _COUNTRIES))
        places.append((name, at, kind, side, capacity, "yes" if port else "no"))
    rows = (
        (label(at), kind, country[at], "yes" if at % 100 <= inline.arctic else "no", waters[at])
        for at, kind in terrain.items()
    )
    return {
        "hexes.csv": as_csv("hex,terrain,country,arctic,waters", rows),
        "places.csv": as_csv("name,hex,kind,side,capacity,port", places),
        **inline.line_files(terrain, HEXSIDES),
        # The house versions of these tables name places that this map lacks.
        "forces.csv": as_csv("scenario,option,side,count,unit,area", ()),
        "setups.csv": as_csv("side,title,unit,hexes", ()),
        "victory_points.csv": _POINTS,
    }
