"""What a scenario needs of a pack. A position may make do with less."""

from hexfront.errors import BadInput, quoted
from hexfront.games.finnish_front.components import Components
from hexfront.games.finnish_front.constants import GATEWAYS, HEARTLAND, THREE_TOWNS

_AREAS = {
    "axis supply": "14.2",
    "soviet supply": "14.2",
    "rail exits": "21.14",
    "east edge": "21.14",
    "murmansk-belomorsk": "21.4",
    "murmansk-medvezhyegorsk": "21.29",
    "no finnish air": "21.29",
}
_PLACES = dict.fromkeys((*GATEWAYS, *THREE_TOWNS, *HEARTLAND), "21.4") | {"Leningrad": "21.30"}


def check_playable(components: Components) -> None:
    board = components.board
    places = board.settled
    for id_, hexes in components.set_up_areas.items():
        if not hexes:
            area = components.counters[id_].area
            raise BadInput(f"areas.csv: the area {quoted(area)} has no hex where {id_} can set up.")
    for name, section in _AREAS.items():
        if not board.areas[name]:
            raise BadInput(f"areas.csv: the area {quoted(name)} is missing, and rule {section} needs it.")
    if components.objectives:
        return
    for name, section in _PLACES.items():
        if not board.named(name):
            raise BadInput(f"places.csv: {name} is missing, and rule {section} needs it.")
    for where, hexes in (
        ("in Occupied Finland", board.regions["occupied"]),
        ("on the Murmansk-Belomorsk railway", board.areas["murmansk-belomorsk"]),
    ):
        if not places & hexes:
            raise BadInput(f"places.csv: there is no city or town {where}, and rule 21.4 needs one.")
