"""All that changes in a game, as plain data."""

from typing import Literal

from msgspec import Struct

from hexfront.engine.world import State
from hexfront.games.finnish_front.constants import AXIS
from hexfront.hexmap.coordinates import Hex

# "due" waits for its turn or its command; "called" is placed at once. "ready" and "used" are for markers.
Box = Literal[
    "map", "due", "called", "contingency", "invasion", "refit", "dead", "withdrawn", "ready", "used"
]
Stage = Literal["set-up", "draw", "reinforcement", "movement", "combat", "inter-phase"]


class Unit(Struct, frozen=True, omit_defaults=True, gc=False):
    id: str
    box: Box = "map"
    hex: Hex = 0
    # The rest describes the current Operations Phase.
    seen: bool = False  # shown to the enemy, whatever lies on it
    halved: bool = False  # out of supply as movement began (14.7)
    used: int = 0  # half movement points
    moved: bool = False
    done: bool = False  # it can move no further
    blocked: tuple[Hex, ...] = ()  # where it has failed to infiltrate
    working: bool = False  # an engineer that stays to ease the way (23.4)
    landed: bool = False
    storming: Hex = 0  # the hex that it attacks from the water (17.3)
    fought: bool = False
    fled: bool = False


class Attack(Struct, frozen=True):
    """As it is declared: by hexes, since the stacks are hidden."""

    origins: tuple[Hex, ...]
    targets: tuple[Hex, ...]


class Battle(Struct, frozen=True):
    origins: tuple[Hex, ...]
    targets: tuple[Hex, ...]
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]
    air: int = 0  # markers in support
    flown: int = 0  # those that were committed, including any that a patrol turned back
    naval: bool = False
    unsupplied: tuple[str, ...] | None = None  # as the battle began (14.8); None in one that is only imagined
    leads: tuple[str, ...] = ()
    advantage: str = ""  # the side that has it (22.1)
    pursuers: tuple[str, ...] = ()


class FinnishFrontState(State, kw_only=True):
    turn: int = 0
    stage: Stage = "set-up"
    side: str = AXIS  # the phasing player
    placing: bool = False  # that side is setting up, unseen
    cup: tuple[str, ...] = ()
    commands: tuple[str, ...] = ()  # those that are activated
    offensive: int = 0  # the shift that the High Command gives their attacks
    units: dict[str, Unit] = {}  # every counter, in the pack's order
    stacks: dict[str, tuple[str, ...]] = {}  # by hex, from the top down
    control: dict[str, str] = {}  # of each place, by hex
    entrenched: dict[str, str] = {}  # the side that dug in, by hex
    purses: dict[str, int] = {}  # refit points, by nation; "axis" are for either of its two
    sorties: dict[str, int] = {}  # the air markers that can still be activated in this phase, by nation
    trains: int = 0  # the rail moves left in this phase
    boats: int = 0  # and the landings
    attacks: tuple[Attack, ...] = ()
    battle: Battle | None = None
    pursuers: tuple[str, ...] = ()  # those of the last battle that may attack again (12.6)
    committed: tuple[str, ...] = ()  # the sides that have made a full commitment (28)
    fallen: tuple[str, ...] = ()  # Axis divisions that have been in the dead pile (26.1)
    happened: tuple[str, ...] = ()  # "invasion" and "evacuation" for good; "german landing" for this turn
