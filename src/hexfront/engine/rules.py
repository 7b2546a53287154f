"""What a game gives the kernel. Each game's `Rules` is found through the `hexfront.games` entry point."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, Generic, TypeVar

from hexfront.engine.adjustments import Adjuster
from hexfront.engine.dice import Dice
from hexfront.engine.pack import Pack
from hexfront.engine.seat import Bot, Seat
from hexfront.engine.setup import Option, Scenario, Setup
from hexfront.engine.steps import Step
from hexfront.engine.storable import storable_text
from hexfront.engine.strategy import Strategy
from hexfront.engine.world import State, World
from hexfront.errors import BadInput, unknown
from hexfront.hexmap.coordinates import Hex
from hexfront.view.board import Section, Sheet, SideStyle
from hexfront.view.manual import read_manual
from hexfront.view.map_data import MapDetails
from hexfront.view.scene import Scene, Sightline

W = TypeVar("W", bound=World[Any])
Stored = dict[str, Any]  # a world's "state" and "steps", as JSON data
Migration = Callable[[Stored], Stored]


def defaults_suffice(stored: Stored) -> Stored:
    """The migration for a schema that only adds steps, or fields whose defaults are right for old games."""
    return stored


class Rules(ABC, Generic[W]):
    id: str
    title: str
    blurb: str
    credit: str
    package: str  # holds the folders house/ and manual/
    revision: int  # goes up whenever a change could make a recorded game play differently
    sides: tuple[SideStyle, ...]  # the attacker first
    scenarios: tuple[Scenario, ...]
    options: tuple[Option, ...]
    state_type: type[State]
    step_types: tuple[type[Step[Any]], ...]
    migrations: tuple[Migration, ...] = ()  # the first leads from schema 1 to schema 2
    passing_verbs: tuple[str, ...]  # how to get on while doing nothing, best first
    standing_orders: tuple[Option, ...] = ()  # how a player can have interrupts answered for them
    strategy: Strategy[W, Any] | None = None  # with one, the game has `strong`, hints and reviews
    adjuster: Adjuster[W] | None = None  # with one, a game can be adjusted by hand
    loss_measure = "units"  # what `World.count_loss` counts
    # For the benchmark: the sections cited by the log line of a unit's own move, and of an attack.
    move_sections: tuple[str, ...] = ()
    attack_sections: tuple[str, ...] = ()

    @property
    def schema(self) -> int:
        """Counts the forms that the state and the steps have been stored in."""
        return len(self.migrations) + 1

    @property
    def house_folder(self) -> Traversable:
        return files(self.package) / "house"

    @property
    def manual_folder(self) -> Traversable:
        return files(self.package) / "manual"

    def manual(self) -> tuple[Section, ...]:
        return read_manual(self.manual_folder)

    def side_name(self, side: str) -> str:
        return next(style.name for style in self.sides if style.id == side)

    def epithet(self, side: str) -> str:
        return next(style.epithet for style in self.sides if style.id == side)

    def scenarios_in(self, pack: Pack) -> tuple[Scenario, ...]:
        """For a game whose packs can define their own."""
        return self.scenarios

    def pack_warnings(self, world: W) -> Iterable[str]:
        """Of a game that has just begun: what the pack allows but can hardly mean, such as a win out of
        reach.
        """
        return ()

    def make_setup(
        self, scenario: str | None, options: Mapping[str, object] | None, pack: Pack | None = None
    ) -> Setup:
        scenarios = [known.id for known in (self.scenarios if pack is None else self.scenarios_in(pack))]
        if scenario is not None and scenario not in scenarios:
            raise BadInput(unknown(f"{self.title} scenario", scenario, scenarios))
        if not isinstance(options, Mapping | None):
            raise BadInput("Options must be a mapping from names to values.")
        values = {option.name: option.values for option in self.options}
        chosen = {name: next(iter(known)) for name, known in values.items()}
        for name, given in (options or {}).items():
            if name not in values:
                raise BadInput(unknown(f"{self.title} option", name, values))
            value = {"True": "on", "False": "off"}.get(text := storable_text(given), text)
            if value not in values[name]:
                raise BadInput(unknown(f"{name} value", given, values[name]))
            chosen[name] = value
        return Setup(self.id, storable_text(scenario or scenarios[0]), chosen)

    @abstractmethod
    def begin(self, setup: Setup, pack: Pack, dice: Dice) -> W:
        """The world before the first action."""

    @abstractmethod
    def position_files(self, document: dict[str, Any]) -> dict[str, str]:
        """The pack files that a position's inline map replaces."""

    @abstractmethod
    def arrange(self, setup: Setup, pack: Pack, dice: Dice, document: dict[str, Any]) -> W:
        """The world that a position describes."""

    @abstractmethod
    def restore(self, setup: Setup, pack: Pack, dice: Dice, state: Any, steps: list[Step[Any]]) -> W:
        """The world for a stored state."""

    @abstractmethod
    def faults(self, world: W) -> list[str]:
        """The invariants that the state breaks: none, unless it was edited or the code is wrong."""

    @abstractmethod
    def has_secrets(self, world: W) -> bool:
        """Whether one side now knows something that the other does not."""

    @abstractmethod
    def resample_secrets(self, world: W, side: str) -> None:
        """Replace all that this side cannot see by a guess, made with the dice from what it can see."""

    @abstractmethod
    def scene(self, world: W, side: str | None, *, reveal: bool = False) -> Scene:
        """What this side sees; with none, what both see; with `reveal`, everything."""

    @abstractmethod
    def sheet(self, world: W) -> Sheet: ...

    @abstractmethod
    def bots(self) -> Mapping[str, Callable[[int], Bot]]:
        """The computer players that know this game, each made from a seed."""

    def guess(self, world: W, side: str, seed: int) -> W:
        """A world that this side cannot tell from this one, with dice of its own."""
        world = world.copy()
        world.dice = Dice.seeded(seed)
        if self.has_secrets(world):
            self.resample_secrets(world, side)
            world.lines = []
        world.revealed = False
        return world

    def turn(self, world: W) -> int:
        """The number of the game turn, which both sides know; 0 during the set-up."""
        return 1

    def map_details(self, world: W) -> MapDetails:
        """What `game.map()` gives beside the sheet. It holds nothing that play can change."""
        return MapDetails()

    def control(self, world: W) -> Mapping[str, str]:
        """Who holds each place, by hex. It may leave out those that are with their side on the sheet."""
        return {}

    def standing_answer(self, seat: Seat, orders: Mapping[str, str]) -> str | None:
        """What a value for each of the standing orders says to the seat's prompt; None to ask the player.

        Whether the player is asked must not depend on their secrets, or the wait would tell.
        """
        return None

    def sightlines(self, world: W, origin: Hex) -> tuple[Sightline, ...]:
        """From a hex of a close-up map to each of the others. Both sides may know them."""
        return ()

    def battle_outcome(self, before: W, after: W) -> str | None:
        """If the one step between these worlds decided a battle: what it did, worded as in the preview.

        The conformance suite holds previews to this, so read it from the two states and never from a chart.
        """
        return None

    def harmless_face(self, world: W, faces: Sequence[int]) -> int | None:
        """If the die now being cast is a risk on the way to a battle: a face on which nothing happens."""
        return None
