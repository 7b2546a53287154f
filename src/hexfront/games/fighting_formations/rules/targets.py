"""The pieces that fire can strike: units and Sighting markers."""

from hexfront.games.fighting_formations.constants import NATION
from hexfront.games.fighting_formations.rules import shots
from hexfront.games.fighting_formations.state import Sighting, Unit
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.view.text import token


def find(world: FormationsWorld, id_: str) -> Unit | Sighting | None:
    return world.state.units.get(id_) or world.state.sightings.get(id_)


def describe(world: FormationsWorld, piece: Unit | Sighting) -> str:
    return f"{NATION[piece.side]} {shots.piece_name(world, piece)} at {token(piece.hex)}"


def is_hit(piece: Unit | Sighting | None) -> bool:
    return isinstance(piece, Unit) and piece.hit is not None
