"""All that changes in a game, as plain data."""

from typing import Literal

from msgspec import Struct

from hexfront.engine.world import State
from hexfront.games.freezing_inferno.constants import (
    KIND_NAME,
    KINDS,
    SIDES,
    SOVIET,
    Kind,
    Recruit,
    Sky,
    Temperature,
)
from hexfront.hexmap.coordinates import Hex
from hexfront.view.text import token
from hexfront.view.words import sentence

_NAMES = {(side, kind): f"{sentence(side)} {KIND_NAME[kind]}" for side in SIDES for kind in KINDS}


class Unit(Struct, frozen=True, omit_defaults=True, gc=False):
    id: str
    side: str
    kind: Kind
    strength: int  # counters: always 1 for an AA gun or HQ
    hex: Hex
    supplied: bool = True
    wheels: bool = False  # 7.2
    nont_turn: int = 0  # the turn that it must sit out (6.2)
    nont_round: int = 0  # the round in which it last took that result
    sabotaged: bool = False  # 11.3
    prize: bool = False  # a tank captured in this round (7.1)
    # The rest describes the current turn.
    spent: int = 0  # movement points, or hexes flown
    moved: bool = False
    off_road: bool = False
    halted: bool = False  # by a zone of control, or by taking a city
    attacked: bool = False
    switched: bool = False  # between tracks and wheels
    intercepted: bool = False
    done: bool = False

    @property
    def name(self) -> str:
        return _NAMES[self.side, self.kind]

    def __str__(self) -> str:
        return f"{self.name} at {token(self.hex)}"


class Weather(Struct, frozen=True):
    temperature: Temperature = "very cold"  # 10
    sky: Sky = "clear"


class Sortie(Struct, frozen=True):
    """An air strike under way. The unit keeps its airfield hex until it lands."""

    unit: str
    at: Hex
    flown: int
    target: Hex | None  # none once it has turned for home
    route: tuple[Hex, ...]  # still to fly
    guns: tuple[str, ...] = ()  # that have fired at it
    hit: bool = False  # since its owner last chose to press on
    landing: bool = False  # the route ends at an airfield


Phase = Literal["set-up", "league", "purchases", "research", "diplomacy", "actions", "placement"]


class InfernoState(State, kw_only=True):
    round: int = 0
    out_of_step: tuple[int, ...] = ()  # rounds whose arrivals are late or early (wargame/schedules.py)
    catching_up: bool = False  # the round was changed by hand, and arrivals may still need placing
    side: str = SOVIET  # whose turn it is
    phase: Phase = "set-up"
    card: int | None = None  # among those of this round
    units: dict[str, Unit] = {}  # in the order of their ids
    control: dict[str, str] = {}  # by hex: the cities and towers that the enemy has taken
    funds: dict[str, int] = {}  # Military Capacity in hand
    waiting: dict[str, tuple[Recruit, ...]] = {}  # bought by a side, or sent by the League
    ready: tuple[str, ...] = ()  # sides that have finished a secret set-up
    hands: dict[str, Recruit] = {}  # what each side is about to set up
    sortie: Sortie | None = None
    die: int = 0  # the roll that is about to take effect
    weather: Weather = Weather()
    forecast: Weather | None = None
    forecast_for: tuple[str, ...] = ()
    research: dict[str, int] = {}  # the field reached, by "side column"
    advances: tuple[str, ...] = ()  # each as "side column"
    markers: dict[str, int] = {}  # by "side espionage" and "side sabotage"
    league: int = 0  # the diplomacy marker's space
    lobbyists: tuple[str, ...] = ()  # sides that have ever lobbied
