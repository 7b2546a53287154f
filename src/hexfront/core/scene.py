"""What the table draws, in terms that know no game. Hexes are named by their printed numbers."""

from typing import Literal

from msgspec import Struct

Source = Literal["rulebook", "house", "owner"]
Point = tuple[float, float]
LogKind = Literal["heading", "move", "battle", "roll", "note", "reason"]


class Badge(Struct, frozen=True):
    """A status marker on a counter: a few letters, and what they mean."""

    text: str
    meaning: str
    section: str = ""
    warning: bool = False


class Fact(Struct, frozen=True):
    """A labelled value, with the rule that it comes from."""

    label: str
    value: str
    section: str = ""


class Piece(Struct, frozen=True):
    id: str
    side: str
    hex: str
    name: str
    symbol: str  # a MIL-STD-2525C letter code; empty for a piece that lies face down
    factors: str  # the counter's bottom line
    strength: int | None = None  # drawn as a number in a corner
    echelon: str = ""  # unit size above the symbol, such as XX
    aloft: bool = False  # an aircraft: it shares its hex with what stands there
    spent: bool = False  # its turn is over
    active: bool = False  # the current decision is about this piece
    badges: tuple[Badge, ...] = ()
    facts: tuple[Fact, ...] = ()
    tint: str = ""  # the counter's colour, for a contingent that does not have its side's


class Marker(Struct, frozen=True):
    """A flag on a captured place, the burst on a battle's hex, or a token that bears a short word."""

    hex: str
    kind: Literal["control", "battle", "token"]
    label: str
    side: str | None = None
    text: str = ""
    toward: str | None = None  # a neighbouring hex, at which the token points


class Overlay(Struct, frozen=True):
    """Hexes that the player can have shaded. Overlays of one group share a switch."""

    group: str
    label: str
    side: str | None
    hexes: tuple[str, ...]
    section: str = ""


class Track(Struct, frozen=True):
    label: str
    spaces: tuple[str, ...]
    at: int
    note: str = ""
    section: str = ""


class Panel(Struct, frozen=True):
    """A box beside the map: a card, a track, a table of figures."""

    title: str
    text: str = ""
    facts: tuple[Fact, ...] = ()
    tracks: tuple[Track, ...] = ()
    columns: tuple[str, ...] = ()  # headings for `rows`
    rows: tuple[tuple[str, ...], ...] = ()
    section: str = ""
    source: Source | None = None


class Outcome(Struct, frozen=True):
    code: str  # as the chart prints it
    meaning: str
    chance: float
    faces: tuple[int, ...]  # the unmodified rolls that give it
    favours: Literal["attacker", "defender", "neither"]


class Odds(Struct, frozen=True):
    """A battle or other roll, worked out before the die is cast."""

    title: str
    facts: tuple[Fact, ...]  # factors, column and each modifier
    outcomes: tuple[Outcome, ...]
    notes: tuple[Fact, ...] = ()  # risks on the way, such as anti-aircraft fire


class Offer(Struct, frozen=True):
    """Something that the player can do now, tied to a piece, to a hex or (with neither) to a button.

    `action` is one notation, or several joined by "; " that `Game.apply_all` plays as one.
    """

    action: str
    label: str
    kind: Literal["select", "move", "attack", "place", "choice"] = "choice"
    piece: str | None = None
    hex: str | None = None
    path: tuple[str, ...] = ()  # from where the piece stands
    cost: str = ""  # short enough to print in a hex
    detail: str = ""
    section: str = ""
    odds: Odds | None = None
    group: str = ""  # buttons of one group share a row, under this caption
    primary: bool = False  # the usual way on; Enter presses it
    cancel: bool = False  # the way back; Escape presses it
    involves: tuple[str, ...] = ()  # pieces that would take part
    confirm: str = ""  # a warning to accept first


class Prompt(Struct, frozen=True):
    text: str
    section: str = ""
    odds: Odds | None = None  # the roll that the question is about


class Result(Struct, frozen=True):
    winner: str | None
    level: str
    reason: str


class LogLine(Struct, frozen=True, omit_defaults=True):
    text: str
    section: str = ""
    side: str | None = None  # who acted
    kind: LogKind = "note"
    piece: str | None = None  # with `path`: the piece that travels it
    path: tuple[str, ...] = ()  # one hex alone marks a place
    roll: int | None = None
    only: str | None = None  # the one side that may read it before the game ends


class Scene(Struct, frozen=True):
    """The board and its tracks at one moment, as one side may see them."""

    phase: str
    pieces: tuple[Piece, ...]
    markers: tuple[Marker, ...]
    overlays: tuple[Overlay, ...]
    panels: tuple[Panel, ...]


class View(Struct, frozen=True):
    """A scene, and what is asked of the side that sees it. With no side, what both sides see."""

    side: str | None
    to_move: str | None
    scene: Scene
    prompt: Prompt
    offers: tuple[Offer, ...]
    can_undo: bool
    result: Result | None
