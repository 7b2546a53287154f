"""A decision declares its choices once, as verbs. All that is asked about them is derived here.

An action is a verb and a typed value. Steps never see its text, such as "move 0912".
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from msgspec import Struct

from hexfront.errors import Refusal
from hexfront.hexmap.coordinates import Hex, label, parse_hex
from hexfront.hexmap.hex_sets import Hexes
from hexfront.view.scene import Offer

W = TypeVar("W")
A = TypeVar("A")

_TEXTS_KEPT = 20_000  # for each verb


class Form(Struct, Generic[A], frozen=True):
    """How a verb's value is written after it. `read` gives None for any other text, and never raises."""

    read: Callable[[str], A | None]
    write: Callable[[A], str]


HEX = Form[Hex](parse_hex, label)
WORD = Form[str](lambda text: text if text and " " not in text else None, str)  # such as a unit's id
NUMBER = Form[int](
    lambda text: int(text) if text.isascii() and text.isdigit() and len(text) < 6 else None, str
)


class _Texts(dict[Any, str]):
    """A cache of the action's text for each value of one verb."""

    def __init__(self, name: str, form: Form[Any]) -> None:
        self._name, self._write = name, form.write

    def __missing__(self, value: Any) -> str:
        if len(self) > _TEXTS_KEPT:
            self.clear()
        text = self[value] = f"{self._name} {self._write(value)}"
        return text


_texts_of = cache(_Texts)


class Verb(Struct, Generic[W, A], frozen=True):
    """A choice with a value, such as "move 0912". Values are hashable, and never None.

    Two verbs of one decision may share a name, if no text can be read by both their forms.
    """

    name: str
    form: Form[A]
    # The legal values, in order. A generator is read no further than the question needs.
    options: Callable[[W], Iterable[A]]
    do: Callable[[W, A], object]  # the step is off the stack by then
    offer: Callable[[W, A, str], Offer | None]  # gets the action's text. None if a shortcut offers it.
    refuse: Callable[[W, A], Refusal | None] | None = None  # the rule against a value, which may be any value
    sifted: bool = False  # `options` are only candidates: a value is legal unless `refuse` refuses it
    allows: Callable[[W, A], object] | None = None  # where one value is cheaper to check than to find
    aimed: Callable[[W, Hex], A | None] | None = None  # what a player who points at this hex has in mind

    def legal(self, world: W) -> Iterable[A]:
        if self.sifted and (refuse := self.refuse):
            return (value for value in self.options(world) if not refuse(world, value))
        return self.options(world)

    def text(self, value: A) -> str:
        return f"{self.name} {self.form.write(value)}"

    def is_legal(self, world: W, value: A) -> bool:
        if self.allows is not None:
            return bool(self.allows(world, value))
        return value in self.options(world) and not (
            self.sifted and self.refuse and self.refuse(world, value)
        )


class Command(Struct, Generic[W], frozen=True):
    """A choice with no value, such as "end". `when` says if it is legal; with none, `refuse` decides."""

    name: str
    do: Callable[[W], object] | None  # None just lets the step end
    offer: Offer | Callable[[W, str], Offer | None] | None  # None if a shortcut offers it
    when: Callable[[W], object] | None = None
    refuse: Callable[[W], Refusal | None] | None = None

    def is_legal(self, world: W) -> bool:
        if self.when is not None:
            return bool(self.when(world))
        return self.refuse is None or self.refuse(world) is None


class Interleaved(Struct, Generic[W], frozen=True):
    """Verbs that are listed value by value: "deploy a1", "abandon a1", "deploy a2"."""

    order: Callable[[W], Iterable[Any]]  # it holds every legal value
    verbs: tuple[Verb[W, Any], ...]

    def actions(self, world: W) -> list[str]:
        legal = [(verb, values) for verb in self.verbs if (values := {*verb.legal(world)})]
        order = self.order(world) if legal else ()
        return [verb.text(value) for value in order for verb, values in legal if value in values]


Verbs = Iterable[Verb[W, Any] | Command[W] | Interleaved[W]]
# What to ask the world, the verb's name, and how to write each value that the answer holds.
_Lister = tuple[Callable[[W], Any], str, Callable[[Any], str] | None]


def _lister(verb: Verb[W, Any] | Command[W] | Interleaved[W]) -> _Lister[W]:
    """Listing is the engine's most frequent work, so all that needs no world is looked up once."""
    if isinstance(verb, Interleaved):
        return verb.actions, "", None
    if isinstance(verb, Command):
        return verb.when or verb.is_legal, verb.name, None
    return verb.legal if verb.sifted else verb.options, verb.name, _texts_of(verb.name, verb.form).__getitem__


class Choices(Generic[W]):
    """One side's verbs at one step. It holds no world, so all worlds that reach the step share it."""

    def __init__(self, verbs: Verbs[W]) -> None:
        self._listers: list[_Lister[W]] = []
        self._verbs: list[Verb[W, Any] | Command[W]] = []
        for each in verbs:
            self._listers.append(_lister(each))
            self._verbs += each.verbs if isinstance(each, Interleaved) else (each,)
        self._commands: dict[str, Command[W]] = {}
        self._named: dict[str, tuple[Verb[W, Any], ...]] = {}
        self._always = False
        for verb in self._verbs:
            if isinstance(verb, Command):
                self._commands[verb.name] = verb
                self._always |= verb.when is None and verb.refuse is None
            else:
                self._named[verb.name] = (*self._named.get(verb.name, ()), verb)

    def exist(self, world: W) -> bool:
        if self._always:
            return True
        for verb in self._verbs:
            if isinstance(verb, Command):
                if verb.is_legal(world):
                    return True
            elif (values := verb.legal(world)) and (
                type(values) is Hexes or next(iter(values), None) is not None
            ):
                return True
        return False

    def actions(self, world: W) -> Sequence[str]:
        actions: list[str] = []
        for find, name, text_of in self._listers:
            if found := find(world):
                if text_of is None:
                    actions += (name,) if name else found
                elif type(found) is Hexes:
                    actions += found.actions(name)
                else:
                    actions += map(text_of, found)
        return actions

    def options(self, world: W, name: str) -> list[Any]:
        """The legal values of the verb with this name. For computer players, which then parse no text."""
        return [value for verb in self._named.get(name, ()) for value in verb.legal(world)]

    def allows(self, world: W, action: str) -> bool:
        """Checks this action alone. It must be written exactly as it would be listed."""
        if command := self._commands.get(action):
            return command.is_legal(world)
        verb, value = self._read(action)
        return verb is not None and verb.text(value) == action and verb.is_legal(world, value)

    def play(self, world: W, action: str) -> None:
        """Carry out an action that is known to be legal."""
        if command := self._commands.get(action):
            if command.do is not None:
                command.do(world)
        else:
            verb, value = self._read(action)
            assert verb is not None, action
            verb.do(world, value)

    def refusal(self, world: W, action: str) -> Refusal | None:
        if command := self._commands.get(action):
            return command.refuse(world) if command.refuse else None
        verb, value = self._read(action)
        return verb.refuse(world, value) if verb and verb.refuse else None

    def intent(self, world: W, hex_: Hex) -> str | None:
        """The action that a click on this hex means. The first verb whose `aimed` gives a value decides."""
        for verb in self._verbs:
            if isinstance(verb, Verb) and verb.aimed and (value := verb.aimed(world, hex_)) is not None:
                return verb.text(value)
        return None

    def offers(self, world: W) -> Iterator[Offer]:
        for verb in self._verbs:
            if isinstance(verb, Verb):
                yield from filter(
                    None, (verb.offer(world, each, verb.text(each)) for each in verb.legal(world))
                )
            elif verb.is_legal(world):
                offer = verb.offer(world, verb.name) if callable(verb.offer) else verb.offer
                if offer is not None:
                    yield offer

    def _read(self, action: str) -> tuple[Verb[W, Any] | None, Any]:
        name, _, rest = action.partition(" ")
        for verb in self._named.get(name, ()):
            if (value := verb.form.read(rest)) is not None:
                return verb, value
        return None, None
