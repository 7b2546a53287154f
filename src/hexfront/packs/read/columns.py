"""The columns of a pack's tables, as a game declares them in its `house/pack.toml`.

The editor, the notes in an export and the comparison with the house values all use them. A declaration is:

    level = { low = -1, high = 4 }                            a whole number
    side = ["soviet", "finnish", ""]                          a choice; "" allows an empty cell
    unit = ["air", { table = "counters", column = "unit" }]   a choice that includes another table's names
    roll = "key"                                              a choice of the names in the house table's rows
    hexes = "chain"                                           any other `Kind`
"""

from typing import Literal

from msgspec import Struct

# A `chain` is of hexes that touch, in order. An `area` may name blocks of hexes. `prose` is text that may be
# a date. The game reads `words` in its own way.
PlainKind = Literal["words", "prose", "text", "flag", "area", "hexes", "chain", "hex"]
Kind = Literal[PlainKind, "choice", "whole"]
HEX_KINDS = ("area", "hexes", "chain", "hex")
_MOST_LISTED = 40


class Range(Struct, frozen=True, forbid_unknown_fields=True):
    low: int
    high: int


class Names(Struct, frozen=True, forbid_unknown_fields=True):
    table: str
    column: str


Declaration = Literal[PlainKind, "key"] | Range | tuple[str | Names, ...]


class Column(Struct, frozen=True, omit_defaults=True):
    kind: Kind = "words"
    values: tuple[str, ...] = ()  # of a choice
    low: int = 0  # of a whole number
    high: int = 0

    def __str__(self) -> str:
        choices = ", ".join(value or "(empty)" for value in self.values)
        return {
            "flag": "yes or no",
            "choice": "one of the names that this pack defines" if self.values[_MOST_LISTED:] else choices,
            "whole": f"a whole number from {self.low} to {self.high}",
            "area": "hex numbers, and blocks of them such as 0101-0903",
            "hexes": "hex numbers, with spaces between",
            "chain": "hexes that touch, in order",
            "hex": "a hex number, such as 0912",
        }.get(self.kind, "")


class TableSchema(Struct, frozen=True):
    required: tuple[str, ...]  # the first names the row
    columns: dict[str, Column]  # without those of `words`

    def of_kind(self, *kinds: str) -> list[str]:
        return [name for name, column in self.columns.items() if column.kind in kinds]
