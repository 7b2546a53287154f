"""A map's hexes, and set operations on the whole board at once.

A set of hexes is one big integer with a bit for each. Bits are laid out so that a step in any direction is
the same shift everywhere on the board.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import compress
from typing import TypeVar

from hexfront.hexmap.coordinates import Hex, label, step

HexSet = int
T = TypeVar("T")
_FLAGS = bytes.maketrans(b"01", b"\0\1")
_FEW = 64  # up to so many members, it is quicker to find each than to scan the whole set
_MANY = 40


def _pick(by_place: list[T], hexes: HexSet) -> list[T]:
    if hexes.bit_count() > _FEW:
        low = (hexes & -hexes).bit_length() - 1
        flags = f"{hexes >> low:b}".encode().translate(_FLAGS)[::-1]
        return list(compress(by_place[low : low + len(flags)], flags))
    found = []
    while hexes:
        top = hexes.bit_length() - 1
        found.append(by_place[top])
        hexes ^= 1 << top
    found.reverse()
    return found


class Grid:
    def __init__(self, hexes: Iterable[Hex]) -> None:
        self.hexes = tuple(sorted(hexes))
        # Two spare rows keep a shift from wrapping into the next column.
        self.stride = max(hex_ % 100 for hex_ in self.hexes) + 2
        places = {
            hex_: (hex_ // 100) * self.stride + (hex_ // 100 + 1) // 2 + hex_ % 100 for hex_ in self.hexes
        }
        self._hex_at: list[Hex] = [0] * (max(places.values()) + 1)
        for hex_, place in places.items():
            self._hex_at[place] = hex_
        self._label_at = list(map(label, self._hex_at))
        self.bit = {hex_: 1 << place for hex_, place in places.items()}
        self.everywhere = self.set_of(self.hexes)
        self.neighbours = {
            hex_: tuple(to for way in range(6) if (to := step(hex_, way)) is not None and to in self.bit)
            for hex_ in self.hexes
        }
        self._actions: dict[str, list[str]] = {}
        self._discs: dict[tuple[Hex, int], HexSet] = {}

    def set_of(self, hexes: Iterable[Hex]) -> HexSet:
        bit = self.bit
        members = 0
        for hex_ in hexes:
            members |= bit[hex_]
        return members

    def where(self, values: Mapping[Hex, object], value: object) -> HexSet:
        return self.set_of(hex_ for hex_, its in values.items() if its == value)

    def members(self, hexes: HexSet) -> list[Hex]:
        """The hexes of a set, in the order of their numbers."""
        return _pick(self._hex_at, hexes)

    def labels(self, hexes: HexSet) -> tuple[str, ...]:
        """The printed numbers of a set's hexes, in order."""
        return _labels(self, hexes)

    def actions(self, verb: str, hexes: HexSet) -> list[str]:
        """The verb with each hex of a set, in the order of their numbers."""
        texts = self._actions.get(verb)
        if texts is None:
            texts = self._actions[verb] = [f"{verb} {label(hex_)}" for hex_ in self._hex_at]
        return _pick(texts, hexes)

    def around(self, hexes: HexSet) -> HexSet:
        """Every hex that touches one of these."""
        stride = self.stride
        up, down = hexes >> 1, hexes << 1
        return (up | down | (hexes | down) << stride | (hexes | up) >> stride) & self.everywhere

    def disc(self, centre: Hex, radius: int) -> HexSet:
        """Every hex within `radius` steps over the map."""
        disc = self._discs.get((centre, radius))
        if disc is None:
            disc = self._discs[centre, radius] = self.spread(self.bit[centre], self.everywhere, radius)[-1]
        return disc

    def spread(self, start: HexSet, through: HexSet, steps: int) -> list[HexSet]:
        """What lies within 0, 1, ... `steps` steps of the start, entering only hexes of `through`."""
        within = [start]
        for _ in range(steps):
            start |= self.around(start) & through
            within.append(start)
        return within

    def flood(self, start: HexSet, through: HexSet) -> HexSet:
        """All that is joined to the start by hexes of `through`, however far."""
        while (grown := start | self.around(start) & through) != start:
            start = grown
        return start

    def outnumbered(self, ours: HexSet, theirs: HexSet) -> HexSet:
        """The hexes that touch at least one of theirs, and no more of ours than of theirs."""
        a1, a2, a4 = self._touch_counts(ours)
        b1, b2, b4 = self._touch_counts(theirs)
        more = a4 & ~b4 | ~(a4 ^ b4) & (a2 & ~b2 | ~(a2 ^ b2) & a1 & ~b1)
        return (b1 | b2 | b4) & ~more & self.everywhere

    def _touch_counts(self, hexes: HexSet) -> tuple[HexSet, HexSet, HexSet]:
        """For each hex, how many of these it touches: the ones, twos and fours of that number."""
        stride = self.stride
        a, b, c = hexes << 1, hexes << stride, hexes << stride + 1
        d, e, f = hexes >> 1, hexes >> stride, hexes >> stride + 1
        odd_ab, odd_de = a ^ b, d ^ e
        ones_abc, twos_abc = odd_ab ^ c, a & b | odd_ab & c
        ones_def, twos_def = odd_de ^ f, d & e | odd_de & f
        carry, odd_twos = ones_abc & ones_def, twos_abc ^ twos_def
        return ones_abc ^ ones_def, odd_twos ^ carry, twos_abc & twos_def | odd_twos & carry


class Hexes:
    """A set of hexes as the options of a verb: one is checked, or all are named, with no list in between."""

    __slots__ = ("bits", "grid")

    def __init__(self, grid: Grid, bits: HexSet) -> None:
        self.grid, self.bits = grid, bits

    def __iter__(self) -> Iterator[Hex]:
        return iter(self.grid.members(self.bits))

    def __bool__(self) -> bool:
        return self.bits != 0

    def __contains__(self, hex_: Hex) -> bool:
        return bool(self.grid.bit.get(hex_, 0) & self.bits)

    def actions(self, verb: str) -> Sequence[str]:
        if self.bits.bit_count() > _MANY:
            return _many_actions(self.grid, verb, self.bits)
        return self.grid.actions(verb, self.bits)


@lru_cache(maxsize=2048)
def _labels(grid: Grid, hexes: HexSet) -> tuple[str, ...]:
    """Each scene has some large overlays, which few actions change."""
    return tuple(_pick(grid._label_at, hexes))


@lru_cache(maxsize=128)
def _many_actions(grid: Grid, verb: str, hexes: HexSet) -> tuple[str, ...]:
    """A large set, such as a set-up area, is slow to list and tends to come again."""
    return tuple(grid.actions(verb, hexes))
