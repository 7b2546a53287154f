"""How a game declares the columns of its pack's tables.

Its readers, the editor, the notes in an export and the comparison with the house values all use them:

    "level": Range(-1, 4)                                 a whole number
    "side": (*SIDES, "")                                  a choice; "" allows an empty cell
    "unit": ("air", names_in("counters.csv", "unit"))     a choice that includes names from the pack
    "roll": "key"                                         a choice of the names in the house table's rows
    "hexes": "chain"                                      any other kind
"""

from collections.abc import Callable, Iterable
from typing import Literal

from msgspec import Struct

from hexfront.engine.pack import Pack

# A `chain` is of hexes that touch, in order. An `area` may name blocks of hexes. `prose` is text that may be
# a date. The game reads `words` in its own way.
PlainKind = Literal["words", "prose", "text", "flag", "area", "hexes", "chain", "hex"]
OTHERS = "*"  # in place of a heading: the columns that an owner may add or remove


class Range(Struct, frozen=True):
    low: int
    high: int


Names = Callable[[Pack], Iterable[str]]
Declaration = Literal[PlainKind, "key"] | Range | tuple[str | Names, ...]
Columns = dict[str, Declaration]  # by heading; the first names the row
PackColumns = dict[str, Columns]  # by file
