"""All that changes in a game, as plain data."""

from typing import Annotated

from msgspec import Meta, Struct

from hexfront.engine.world import State
from hexfront.games.fighting_formations.constants import AMERICAN
from hexfront.hexmap.coordinates import Hex

Facing = Annotated[int, Meta(ge=0, le=5)]


class Unit(Struct, frozen=True, omit_defaults=True, gc=False):
    id: str
    side: str
    type: str
    hex: Hex
    facing: Facing | None = None
    hit: int | None = None  # the row of its hit marker
    inside: str = ""  # the fortification that it occupies
    # The rest describes the current order.
    active: bool = False
    formed: bool = False  # it comes of deploying or mustering
    party: bool = False  # of the group that is moving, or has split (35)
    used: int = 0  # quarters of a movement point
    moved: bool = False
    pivoted: bool = False
    fired: bool = False
    stuck: bool = False  # bogged down
    spent: bool = False


class CommandMarker(Struct, frozen=True, omit_defaults=True):
    id: str
    side: str
    hex: Hex
    tactical: bool = False


class Work(Struct, frozen=True, omit_defaults=True):
    """A fortification."""

    id: str
    kind: str
    hex: Hex
    facing: Facing | None = None


class Sighting(Struct, frozen=True, omit_defaults=True):
    id: str
    side: str
    hex: Hex
    back: str
    hides: tuple[str, ...] = ()  # types of unit, and perhaps a fortification


class Placement(Struct, frozen=True, omit_defaults=True):
    """A piece of a set-up that the enemy has yet to see."""

    force: int  # its row among the scenario's forces
    hex: Hex
    facing: Facing | None = None
    hidden: bool = False
    outside: bool = False  # of a fortification that has room for it


class Army(Struct, frozen=True):
    radius: int = 0
    available: int = 0  # Command markers
    pending: int = 0
    deck: tuple[str, ...] = ()  # sorted, like the hand: the dice pick each card as it is drawn
    hand: tuple[str, ...] = ()
    discards: tuple[str, ...] = ()
    exited: int = 0  # vehicle squads


class FormationsState(State, kw_only=True):
    turn: int = 0
    out_of_step: tuple[int, ...] = ()  # turns whose arrivals are late or early (wargame/schedules.py)
    cubes: tuple[int, ...] = ()  # the row of each
    initiative: int = 0  # above zero on the American side, as are the points
    points: int = 0
    fate: str = AMERICAN
    sniper: str = AMERICAN
    air: str = AMERICAN
    active: str = AMERICAN
    order: str = ""
    armies: dict[str, Army] = {}
    units: dict[str, Unit] = {}
    commands: dict[str, CommandMarker] = {}
    sightings: dict[str, Sighting] = {}
    works: dict[str, Work] = {}
    smoke: dict[str, int] = {}  # by hex
    control: dict[str, str] = {}  # by hex
    breaches: tuple[tuple[Hex, Hex], ...] = ()  # the lower number first
    serials: dict[str, int] = {}  # the last id given, by its letter
    group: tuple[str, ...] = ()  # the units that are acting together
    carried: tuple[str, ...] = ()  # the Command that goes with them
    actors: tuple[str, ...] = ()  # the units that the enemy may now react to
    reacted: tuple[str, ...] = ()  # those that have had their shot at them
    placing: str = ""  # the side that is setting up
    placed: tuple[Placement, ...] = ()
    in_hand: int | None = None  # the force of which a piece is being placed
