"""The pieces that fire can strike: units and Sighting markers."""

from hexfront.games.fighting_formations.constants import NATION
from hexfront.games.fighting_formations.phases.sightings import reveal
from hexfront.games.fighting_formations.rules import shots
from hexfront.games.fighting_formations.rules.losses import hit
from hexfront.games.fighting_formations.state import Sighting, Unit
from hexfront.games.fighting_formations.world import Field
from hexfront.hexmap.coordinates import label


def strike(field: Field, piece: Unit | Sighting) -> None:
    if isinstance(piece, Unit):
        hit(field, piece)
    else:
        reveal(field, piece)


def find(field: Field, id_: str) -> Unit | Sighting | None:
    return field.state.units.get(id_) or field.state.sightings.get(id_)


def told(field: Field, piece: Unit | Sighting) -> str:
    return f"{NATION[piece.side]} {shots.piece_name(field, piece)} at {label(piece.hex)}"


def is_hit(piece: Unit | Sighting | None) -> bool:
    return isinstance(piece, Unit) and piece.hit is not None
