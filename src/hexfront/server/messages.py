"""Every request and reply of the server. All bodies are JSON.

    GET    /api/games                                   -> Catalogue
    GET    /api/games/{game}/manual                     -> Manual
    GET    /api/matches                                 -> MatchList
    POST   /api/matches                 NewMatch        -> Match
    POST   /api/imports?{side}={player} a save file     -> Match (a side not named is human)
    DELETE /api/matches/{token}                         -> no body
    GET    /api/matches/{token}/save                    -> the save file, as a download
    GET    /api/matches/{token}/sheet                   -> Sheet (never changes)
    GET    /api/matches/{token}/state?after={cursor}    -> State
    POST   /api/matches/{token}/action  ActionRequest   -> State
    POST   /api/matches/{token}/undo    UndoRequest     -> State
    POST   /api/matches/{token}/orders  OrdersRequest   -> State
    GET    /api/matches/{token}/sight?hex={hex}         -> Sight
    GET    /api/matches/{token}/why-not?hex={hex}       -> WhyNot
    GET    /api/matches/{token}/replay                  -> Replay (finished games only)
    GET    /api/matches/{token}/replay/frames?start={n}&count={n}  -> ReplayFrames (at most 100)

`state` with no cursor answers at once. With one, it waits up to 20 seconds for something newer, so a
client asks again for as long as `State.thinking` is true. A cursor that the server no longer knows is
treated as none.

Every failure is a `Problem`: 400 for bad input or an illegal action, 403 for a foreign page or host name,
404 for an unknown game or token, 409 for a stale prompt number (fetch the state again), 413 for too large
a body. A request that fails changes nothing.
"""

from msgspec import Struct

from hexfront.core.scene import LogLine, Result, Scene, Sightline, View
from hexfront.core.sheet import SideStyle

HUMAN = "human"


class Problem(Struct, frozen=True):
    message: str
    section: str = ""


class Choice(Struct, frozen=True):
    """A scenario, a value of an option, or a computer player."""

    id: str
    label: str
    help: str = ""


class GameOption(Struct, frozen=True):
    id: str
    title: str
    help: str
    values: tuple[Choice, ...]  # the default comes first


class GameInfo(Struct, frozen=True):
    id: str
    title: str
    blurb: str
    credit: str
    sides: tuple[SideStyle, ...]
    scenarios: tuple[Choice, ...]  # the default comes first
    options: tuple[GameOption, ...]
    computers: tuple[Choice, ...]  # the default comes first


class Catalogue(Struct, frozen=True):
    games: tuple[GameInfo, ...]


class ManualSection(Struct, frozen=True):
    number: str
    title: str
    status: str  # "enforced", "ruling" or "not-a-rule"
    html: str  # safe to insert


class Manual(Struct, frozen=True):
    title: str
    sections: tuple[ManualSection, ...]


class NewMatch(Struct, frozen=True, forbid_unknown_fields=True):
    game: str
    players: dict[str, str]  # side -> "human" or a computer; two humans share one screen
    scenario: str | None = None
    options: dict[str, str] = {}


class Match(Struct, frozen=True):
    token: str
    game: str
    title: str
    scenario: str
    options: dict[str, str]
    players: dict[str, str]  # side -> "human" or a computer
    phase: str
    to_move: str | None
    result: Result | None
    updated: str  # ISO 8601, in UTC


class MatchList(Struct, frozen=True):
    matches: tuple[Match, ...]  # the last played comes first


class Frame(Struct, frozen=True):
    """What one action did, and the board after it.

    In a `State`, the scene lacks the facts of pieces, overlays not `shown` and panels not `pinned`.
    """

    lines: tuple[LogLine, ...]
    scene: Scene


class StandingOrders(Struct, frozen=True):
    """How one side has its interrupts answered."""

    options: tuple[GameOption, ...]
    values: dict[str, str]  # one for each option
    given: bool  # by the player; until then, the values are the defaults


class State(Struct, frozen=True):
    """All that the table shows. Play `frames` in order, then show `view`.

    The whole log is always the first `log_from` lines that the client has, followed by `log`. That also
    covers an undo and a change of side. The lines of `frames` are in `log` too.
    """

    match: Match
    view: View  # at one screen, that of the side to move
    standing: StandingOrders  # those of `view.side`
    prompt_number: int  # send it back with an action or an undo
    cursor: str  # opaque: send it back as `after`
    frames: tuple[Frame, ...]  # since the cursor sent; see `Frame`
    log_from: int
    log: tuple[LogLine, ...]
    thinking: bool  # the computer is to move
    curtain: bool  # hide the table until the screen has been passed to `view.side`
    trouble: str  # why the computer could not move, if so; a fresh `state` request makes it try again


class ActionRequest(Struct, frozen=True, forbid_unknown_fields=True):
    prompt_number: int
    action: str  # an `Offer.action`
    after: str | None = None
    onward: tuple[str, ...] = ()  # that offer's


class OrdersRequest(Struct, frozen=True, forbid_unknown_fields=True):
    side: str  # the one whose view is shown
    values: dict[str, str]  # those to change
    after: str | None = None


class UndoRequest(Struct, frozen=True, forbid_unknown_fields=True):
    prompt_number: int
    after: str | None = None


class WhyNot(Struct, frozen=True):
    text: str  # empty when there is nothing to explain
    section: str


class Sight(Struct, frozen=True):
    lines: tuple[Sightline, ...]


class Chapter(Struct, frozen=True):
    """A heading of the log, and the frame that holds it."""

    title: str
    frame: int


class Replay(Struct, frozen=True):
    """A finished game with nothing hidden. After frame n, the log is its first `log_ends[n]` lines."""

    length: int  # in frames
    chapters: tuple[Chapter, ...]
    log: tuple[LogLine, ...]
    log_ends: tuple[int, ...]


class ReplayFrames(Struct, frozen=True):
    start: int
    frames: tuple[Frame, ...]  # with all panels, and the overlays that are `shown`
