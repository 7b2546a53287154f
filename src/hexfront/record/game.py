"""The public game object: a game with its history."""

from collections.abc import Collection, Iterator, Sequence
from math import inf
from os import PathLike
from typing import Any

from msgspec.json import decode, encode
from msgspec.structs import replace

from hexfront.engine.pack import Pack
from hexfront.engine.printed_board import as_printed
from hexfront.engine.rules import Rules
from hexfront.engine.seat import Seat
from hexfront.engine.setup import Setup
from hexfront.engine.storable import storable_text, whole_numbers
from hexfront.engine.world import World
from hexfront.errors import BadInput, IllegalAction, Refusal, as_path, quoted, reading_stored, unknown
from hexfront.files import write_whole
from hexfront.hexmap.coordinates import label, parse_hex
from hexfront.record.history import History
from hexfront.record.journal import Entry, Snapshot, snapshot_of, snapshots_after, world_of
from hexfront.record.log_check import build_of
from hexfront.record.rollout import LEAST_ROOM, Rollout
from hexfront.record.save_format import MAX_SAVE_BYTES, SAVE_FILE, Record, document_of
from hexfront.view.board import Sheet
from hexfront.view.map_data import map_data
from hexfront.view.scene import LogLine, Prompt, Result, Scene, Sightline, View
from hexfront.view.text import shown, shown_errors, shown_json, shown_text

_RESERVE_BYTES = 2 * 2**20  # for two snapshots, a position, a turn file's cover, and the events below
_ALWAYS_RECORDED = ("resign", "draw", "restore", "look")
_UNREAD_BEFORE_ROLLOUT = 8


class Game:
    """Make one with `hexfront.new_game`, `hexfront.load` or `hexfront.from_position`."""

    def __init__(self, rules: Rules[Any], setup: Setup, pack: Pack, world: World[Any]) -> None:
        self.rules = rules
        self.setup = setup
        self.pack = pack
        self.revision = rules.revision  # of the rules under which it began
        self.own_words = True  # whether this build of hexfront wrote all of its log
        self.opening = tuple(world.lines)
        self._first_world = world
        self._room = MAX_SAVE_BYTES - _RESERVE_BYTES - pack.size  # for the journal
        self._history = History(world)  # without the rollout's actions: read it through `_read_history`
        self._rollout: Rollout | None = None
        self._unread = 0  # actions since the history was last read
        self._world = world  # a rollout changes it, so it is never handed out
        self._listed: dict[str, tuple[str, ...]] = {}  # its legal actions, by side
        self._map = bytearray()  # as JSON, once it is asked for. Copies share it.

    @property
    def world(self) -> World[Any]:
        """Read only: later actions do not change it, and the caller must not."""
        return self._read_history().world

    @world.setter
    def world(self, world: World[Any]) -> None:
        self._go_to(replace(self._read_history(), world=world))

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(side.id for side in self.rules.sides)

    @property
    def to_move(self) -> str | None:
        return self._world.to_move

    @property
    def result(self) -> Result | None:
        result: Result | None = self._world.state.result
        return result and shown(result, self.pack.numbering)

    @property
    def has_secrets(self) -> bool:
        return self.result is None and self.rules.has_secrets(self._world)

    def legal_actions(self, side: str | None = None) -> tuple[str, ...]:
        side = self._world.to_move if side is None else self._known(side)
        if side is None:
            return ()
        if (actions := self._listed.get(side)) is None:
            actions = self._listed[side] = self._world.legal(side)
        return actions

    def apply(
        self, action: str, side: str | None = None, note: str = "", *, dice: Sequence[int] | None = None
    ) -> None:
        """With `dice`, the rolls are those typed in. If it takes more of them, `RollNeeded` says which."""
        world = self._world
        side = world.to_move if side is None else self._known(side)
        if side is None or world.to_move is None:
            raise IllegalAction("The game is over")
        listed = self._listed.get(side)
        if type(action) is not str or not (
            world.allows(side, action) if listed is None else action in listed
        ):
            action = self._match(side, action)
        note, rollout = storable_text(note) if note else "", self._rollout
        if dice is not None:
            history, dice = self._read_history(), whole_numbers(dice)
            with shown_errors(self.pack.numbering):
                self._go_to(history.after_action(self.rules, side, action, note, dice, self._room))
        elif rollout is not None and rollout.room > LEAST_ROOM and not note:
            self._listed = {}
            try:
                rollout.play(side, action)
            except BaseException:
                self._read_history()  # this puts the world back as it was
                raise
        else:
            history = self._history if rollout is None else self._read_history()
            self._go_to(history.after_action(self.rules, side, action, note, None, self._room))
            self._unread += 1
            if self._unread == _UNREAD_BEFORE_ROLLOUT:
                self._rollout = Rollout(self._history, self._room)
                self._world = self._rollout.world

    def _read_history(self) -> History:
        if self._rollout is not None:
            self._go_to(self._rollout.history(self.rules))
        self._unread = 0
        return self._history

    def _go_to(self, history: History) -> None:
        self._history, self._world, self._rollout, self._listed = history, history.world, None, {}

    def apply_all(self, actions: str, side: str | None = None) -> None:
        """Play the parts of an offer, which "; " joins: all of them or none."""
        trial = self.copy()
        side = side or self.to_move
        for action in storable_text(actions).split(";"):
            if action.strip() == "undo":
                trial.undo(side)
            else:
                trial.apply(action, side)
        self._go_to(trial._read_history())

    def undo(self, side: str | None = None) -> None:
        """Take back the last action, unless it led to a roll, a draw or a reveal, or was the other side's."""
        self._go_to(self._read_history().undone(self._viewer(side)))

    def undo_depth(self) -> int:
        """How many actions can be taken back."""
        return self._read_history().undo_depth()

    def copy(self) -> "Game":
        self._read_history()
        twin = object.__new__(Game)
        twin.__dict__ = self.__dict__.copy()
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def save(self, path: str | PathLike[str]) -> None:
        """Write the whole save, or leave the file as it was."""
        write_whole(encode(document_of(self.record())), as_path(path), SAVE_FILE)

    def record(self) -> Record:
        start, now, build = self.first_snapshot(), snapshot_of(self.world), build_of(self.rules)
        return Record(
            self.setup,
            self.revision,
            self.pack,
            start,
            self.opening,
            self.history(),
            now,
            self.undo_depth(),
            self.rules.schema,
            build if self.own_words else "",
            tokens=True,
        )

    def view(self, side: str | None) -> dict[str, Any]:
        """All that this side may see, as JSON data. With None, what both sides see."""
        view: dict[str, Any] = decode(shown_json(self.view_with_tokens(side), self.pack.numbering))
        return view

    def table_view(self, side: str | None) -> View:
        return shown(self.view_with_tokens(side), self.pack.numbering)

    def view_with_tokens(self, side: str | None) -> View:
        world, result, side = self.world, self.result, self._viewer(side)
        acting = side is not None and world.can_act(side)
        if result is not None:
            prompt = Prompt(result.reason)
        elif side is not None and acting:
            prompt = world.steps[-1].prompt(world, side)
        else:
            prompt = Prompt(f"Waiting for {self.rules.side_name(world.to_move or '')}.")
        offers = () if side is None else world.offers(side)
        can_undo = self._history.can_undo(side)
        if not can_undo:
            offers = tuple(offer for offer in offers if not offer.action.startswith("undo"))
        return View(side, world.to_move, self._scene(world, side), prompt, offers, can_undo, result)

    def scene(self, side: str | None) -> Scene:
        return shown(self._scene(self._world, side), self.pack.numbering)

    def _scene(self, world: World[Any], side: str | None) -> Scene:
        return self.rules.scene(world, self._viewer(side), reveal=self.result is not None)

    def sheet(self) -> Sheet:
        return shown(as_printed(self.rules.sheet(self.world), self.pack), self.pack.numbering)

    def map(self) -> dict[str, Any]:
        """All that is printed on the map, as JSON data. It is the same for both sides, and never changes."""
        if not self._map:
            world = self._first_world
            sheet = as_printed(self.rules.sheet(world), self.pack)
            self._map[:] = shown_json(map_data(sheet, self.rules.map_details(world)), self.pack.numbering)
        data: dict[str, Any] = decode(bytes(self._map))
        return data

    def sightlines(self, hex_: str) -> tuple[Sightline, ...]:
        """From this hex to each of the others, on a map that has lines of sight."""
        origin = parse_hex(str(hex_))
        lines = () if origin is None else tuple(self.rules.sightlines(self.world, origin))
        if not lines and (origin is None or all(cell.hex != label(origin) for cell in self.sheet().cells)):
            raise BadInput(f"{quoted(hex_)} is not a hex of this map.")
        return shown(lines, self.pack.numbering, tuple[Sightline, ...])

    def why_not(self, side: str, hex_: str) -> Refusal | None:
        """Why a click on this hex would do nothing, if the rules have a reason."""
        place = parse_hex(str(hex_))
        if place is None:
            raise BadInput(f"{quoted(hex_)} is not a hex number.")
        world = self.world
        action = world.choices(side).intent(world, place) if world.can_act(self._known(side)) else None
        if action is None or world.allows(side, action):
            return None
        return shown(self._refusal(side, action), self.pack.numbering)

    def log(self, side: str | None) -> list[LogLine]:
        lines = self.opening_lines(side)
        for entry in self.history():
            lines += self.lines_of(entry, side)
        return lines

    def opening_lines(self, side: str | None) -> list[LogLine]:
        return self._readable(self.opening, self._viewer(side))

    def history(self) -> list[Entry]:
        return self._read_history().entries()

    def since(self, earlier: "Game") -> tuple[int, list[Entry]]:
        """Compared with an earlier copy: how many of its entries were undone, and the new entries."""
        return self._read_history().since(earlier._read_history())

    def frames(self, side: str | None, start: int = 0) -> Iterator[tuple[list[LogLine], Scene]]:
        """The log lines of each entry from number `start` on, and the scene after it."""
        entries, side = self.history(), self._viewer(side)
        snapshots = snapshots_after(self.first_snapshot(), entries, start)
        for number, entry in enumerate(entries[start:], start + 1):
            with reading_stored(f"the position after action {number}"):
                world = world_of(self.rules, self.setup, self.pack, next(snapshots))
                scene = shown(self._scene(world, side), self.pack.numbering)
            yield self.lines_of(entry, side), scene

    def replay(self) -> Iterator["Game"]:
        """An independent game for each moment: the start, and then after each entry of the journal."""
        entries, moment = self.history(), self.copy()
        worlds = self.copy().worlds_after(range(len(entries)))  # this game may be played on meanwhile
        moment._go_to(History(self._first_world))
        yield moment.copy()
        for number, world in worlds:
            moment._go_to(moment._history.after(entries[number], world))
            yield moment.copy()

    def seat(self, side: str) -> "GameSeat":
        return GameSeat(self.copy(), self._known(side))

    def guess(self, side: str, seed: int) -> "Game":
        """A game that this side cannot tell from this one. See `Seat.sample`."""
        setup = Setup(self.setup.game, self.setup.scenario, self.setup.options)
        return Game(self.rules, setup, self.pack, self.rules.guess(self._world, side, seed))

    def first_snapshot(self) -> Snapshot:
        return snapshot_of(self._first_world)

    def world_after(self, moment: int) -> World[Any]:
        """After so many entries of the journal."""
        start = self.first_snapshot()
        with reading_stored(f"the position after action {moment}"):
            snapshot = next(snapshots_after(start, self.history()[:moment], moment - 1), start)
            return world_of(self.rules, self.setup, self.pack, snapshot)

    def worlds_after(self, numbers: Collection[int]) -> Iterator[tuple[int, World[Any]]]:
        """After each of these entries, which count from 0."""
        snapshots = snapshots_after(self.first_snapshot(), self.history(), only=numbers)
        for number in sorted(numbers):
            with reading_stored(f"the position after action {number + 1}"):
                world = world_of(self.rules, self.setup, self.pack, next(snapshots))
            yield number, world

    def as_it_was(self, moment: int) -> "Game":
        earlier = self.copy()
        earlier._go_to(earlier._history.cut(moment, self.world_after(moment)))
        return earlier

    def resume(self, entries: Sequence[Entry], world: World[Any], undo_depth: int | None = None) -> None:
        """Load a stored history, which led from this game's first world to this one."""
        # Only the last run of one side's actions can be undone, so only its worlds are rebuilt.
        first = len(entries)
        floor = 0 if undo_depth is None else max(0, first - undo_depth)
        while first > floor and not entries[first - 1].final and entries[first - 1].side == entries[-1].side:
            first -= 1
        history = self._read_history()
        for entry in entries[:first]:
            history = replace(history.after(entry, history.world), undo=None)
        snapshots = snapshots_after(self.first_snapshot(), entries[:-1], first - 1)
        earlier = world
        for number, entry in enumerate(entries[first:], first):
            if number:
                earlier = world_of(self.rules, self.setup, self.pack, next(snapshots), like=earlier.state)
                history = replace(history, world=earlier)
            history = history.after(entry, world)
        self._go_to(replace(history, world=world))

    def intervene(self, entry: Entry, world: World[Any]) -> None:
        """Record what happened outside the rules. See `interventions`."""
        room = inf if entry.event in _ALWAYS_RECORDED else self._room
        self._go_to(self._read_history().after(entry, world, room))

    def _known(self, side: str) -> str:
        """The side's id as a plain `str`. The caller may pass a NumPy string or an enum."""
        for style in self.rules.sides:
            if isinstance(side, str) and side == style.id:
                return style.id
        raise BadInput(unknown("side", side, self.sides))

    def _viewer(self, side: str | None) -> str | None:
        return None if side is None else self._known(side)

    def _match(self, side: str, typed: object) -> str:
        """The legal action that was typed with other case or spacing, or without a hex's leading zero."""
        words = storable_text(typed)[:200].lower().split()
        tidy = " ".join(label(hex_) if (hex_ := parse_hex(word)) else word for word in words)
        for action in (" ".join(words), tidy):
            if self._world.allows(side, action):
                return action
        refusal = self._refusal(side, tidy)
        raise IllegalAction(shown_text(refusal.text, self.pack.numbering), refusal.section)

    def _refusal(self, side: str, action: str) -> Refusal:
        world = self._world
        legal = self.legal_actions(side)
        if not legal:
            return Refusal("", f"The game is waiting for {self.rules.side_name(world.to_move or '')}")
        step, name = world.steps[-1], action.partition(" ")[0]
        if refusal := world.choices(side).refusal(world, action) or step.refuse_verb(world, side, name):
            return refusal
        prompt = step.prompt(world, side)
        examples = ", ".join(list({known.split()[0]: repr(known) for known in legal}.values())[:8])
        return Refusal(prompt.section, f"{quoted(action)} is not possible now. {prompt.text} Try {examples}")

    def lines_of(self, entry: Entry, side: str | None) -> list[LogLine]:
        reason = [LogLine(entry.note, side=entry.side, kind="reason")] if entry.note else []
        return reason + self._readable(entry.lines, side)

    def _readable(self, lines: Sequence[LogLine], side: str | None) -> list[LogLine]:
        over, numbering = self._world.state.result is not None, self.pack.numbering
        return [
            replace(line, text=shown_text(line.text, numbering))
            for line in lines
            if over or line.only in (None, side)
        ]


class GameSeat(Seat):
    def __init__(self, game: Game, side: str) -> None:
        self._game, self.side, self._reason = game, side, ""

    @property
    def reason(self) -> str:
        return self._reason

    @reason.setter
    def reason(self, text: str) -> None:
        # A program may read it, and it is stored as a note, which stays as it is written.
        self._reason = shown_text(text, self._game.pack.numbering) if isinstance(text, str) else text

    @property
    def game_id(self) -> str:
        return self._game.setup.game

    def legal_actions(self) -> tuple[str, ...]:
        return self._game.legal_actions(self.side)

    def view(self) -> dict[str, Any]:
        return self._game.view(self.side)

    def map(self) -> dict[str, Any]:
        return self._game.map()

    def sample(self, seed: int) -> Game:
        return self._game.guess(self.side, seed)
