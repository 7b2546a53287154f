"""What an owner gave that would not be played. In silence, that would leave them with the house values."""

from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from hexfront.engine.pack import Pack
from hexfront.engine.rules import Rules
from hexfront.errors import BadInput, quoted, unknown
from hexfront.packs.read import grid_tables
from hexfront.packs.read.house import house_pack, house_shapes
from hexfront.packs.read.owner_files import Box
from hexfront.packs.read.tables import Table

_MOST_NAMED = 8


def unread_errors(rules: Rules[Any], box: Box) -> list[str]:
    """Of what was plainly meant as a table."""
    known = (*house_pack(rules).files, *grid_tables.FILES)
    names = [name.removesuffix(".csv") for name in house_shapes(rules)]
    errors = [
        f"{box.place(name)}: {unknown(f'{rules.title} table', name.removesuffix('.csv'), names)}"
        + (" Begin a sheet's name with _ to have it skipped." if name in box.sheets else "")
        for name in box.texts
        if name not in known and _is_meant_as_a_table(rules, box, name)
    ]
    errors += [
        f"{box.name} has one table twice, as {quoted(box.origins[name])} and {quoted(second)}. "
        "Delete one, or begin the name of its sheet or folder with _."
        for name, second in box.twice.items()
        if name in known
    ]
    return errors + [
        each.message for each in box.skipped if each.table in known and each.table not in box.texts
    ]


def unread_warnings(rules: Rules[Any], box: Box) -> list[str]:
    """Of all else, which may only be the owner's notes."""
    known, errors = (*house_pack(rules).files, *grid_tables.FILES), unread_errors(rules, box)
    warnings = [each.message for each in box.skipped if each.message not in errors] + [
        f"{box.origins[name]} is not read: {rules.title} has no table of that name."
        for name in box.texts
        if name not in known and not _is_meant_as_a_table(rules, box, name)
    ]
    if len(warnings) > _MOST_NAMED + 1:
        warnings[_MOST_NAMED:] = [f"{len(warnings) - _MOST_NAMED} more files or sheets are not read."]
    return [*box.warnings, *warnings, *_rows_above_headers(rules, box)]


def require_a_table(rules: Rules[Any], box: Box) -> None:
    known = house_pack(rules).files
    if not (box.is_draft or box.image or any(name in known for name in box.texts)):
        reasons = "".join(f" {text}" for text in unread_warnings(rules, box))
        raise BadInput(
            f"{box.name} holds none of the tables of a {rules.title} pack: {', '.join(known)}.{reasons}"
        )


def _is_meant_as_a_table(rules: Rules[Any], box: Box, name: str) -> bool:
    return name not in box.from_subfolders and (
        name not in box.doubtful or _is_like_a_table(rules, box, name)
    )


def _is_like_a_table(rules: Rules[Any], box: Box, name: str) -> bool:
    """By a name that is nearly a table's, and that table's header."""
    shapes = house_shapes(rules)
    for file in get_close_matches(name, shapes):
        with suppress(BadInput):
            table = Table(Pack({file: box.texts[name]}, {}), file, shapes[file].required, raw=True)
            return len(table.columns) > 1
    return False


def _rows_above_headers(rules: Rules[Any], box: Box) -> Iterator[str]:
    """Sorting a sheet can move its header down among the rows."""
    for file, shape in house_shapes(rules).items():
        with suppress(BadInput):  # the game says what is wrong, as it reads the table
            table = Table(Pack(box.texts, {}), file, shape.required, raw=True)
            for line, cells in table.above_header[:1]:
                yield box.place(
                    f"{file}, line {line}: the row that begins {quoted(cells[0])} is not read, "
                    "because it is above the header."
                )
