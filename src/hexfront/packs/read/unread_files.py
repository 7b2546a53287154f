"""What an owner gave that would not be played. In silence, that would leave them with the house values."""

from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from hexfront.engine.pack import Pack
from hexfront.engine.rules import Rules
from hexfront.errors import BadInput, quoted, unknown
from hexfront.packs.read import grid_tables
from hexfront.packs.read.house import house_pack, house_schemas
from hexfront.packs.read.owner_files import OwnerFiles
from hexfront.packs.read.tables import Table

_MOST_NAMED = 8


def unread_errors(rules: Rules[Any], given: OwnerFiles) -> list[str]:
    """Of what was plainly meant as a table."""
    known = (*house_pack(rules).files, *grid_tables.FILES)
    names = [name.removesuffix(".csv") for name in house_schemas(rules)]
    errors = [
        f"{given.in_owners_terms(name)}: {unknown(f'{rules.title} table', name.removesuffix('.csv'), names)}"
        + (" Begin a sheet's name with _ to have it skipped." if name in given.sheets else "")
        for name in given.texts
        if name not in known and _is_meant_as_a_table(rules, given, name)
    ]
    errors += [
        f"{given.name} has one table twice, as {quoted(given.origins[name])} and {quoted(second)}. "
        "Delete one, or begin the name of its sheet or folder with _."
        for name, second in given.twice.items()
        if name in known
    ]
    return errors + [
        each.message for each in given.skipped if each.table in known and each.table not in given.texts
    ]


def unread_warnings(rules: Rules[Any], given: OwnerFiles) -> list[str]:
    """Of all else, which may only be the owner's notes."""
    known, errors = (*house_pack(rules).files, *grid_tables.FILES), unread_errors(rules, given)
    warnings = [each.message for each in given.skipped if each.message not in errors] + [
        f"{given.origins[name]} is not read: {rules.title} has no table of that name."
        for name in given.texts
        if name not in known and not _is_meant_as_a_table(rules, given, name)
    ]
    if len(warnings) > _MOST_NAMED + 1:
        warnings[_MOST_NAMED:] = [f"{len(warnings) - _MOST_NAMED} more files or sheets are not read."]
    return [*given.warnings, *warnings, *_rows_above_headers(rules, given)]


def require_a_table(rules: Rules[Any], given: OwnerFiles) -> None:
    known = house_pack(rules).files
    if not (given.is_draft or given.image or any(name in known for name in given.texts)):
        reasons = "".join(f" {text}" for text in unread_warnings(rules, given))
        raise BadInput(
            f"{given.name} holds none of the tables of a {rules.title} pack: {', '.join(known)}.{reasons}"
        )


def _is_meant_as_a_table(rules: Rules[Any], given: OwnerFiles, name: str) -> bool:
    return name not in given.from_subfolders and (
        name not in given.maybe_notes or _is_like_a_table(rules, given, name)
    )


def _is_like_a_table(rules: Rules[Any], given: OwnerFiles, name: str) -> bool:
    """By a name that is nearly a table's, and that table's header."""
    schemas = house_schemas(rules)
    for file in get_close_matches(name, schemas):
        with suppress(BadInput):
            table = Table(Pack({file: given.texts[name]}, {}), file, schemas[file].required, raw=True)
            return len(table.columns) > 1
    return False


def _rows_above_headers(rules: Rules[Any], given: OwnerFiles) -> Iterator[str]:
    """Sorting a sheet can move its header down among the rows."""
    for file, schema in house_schemas(rules).items():
        with suppress(BadInput):  # the game says what is wrong, as it reads the table
            table = Table(Pack(given.texts, {}), file, schema.required, raw=True)
            for line, cells in table.above_header[:1]:
                yield given.in_owners_terms(
                    f"{file}, line {line}: the row that begins {quoted(cells[0])} is not read, "
                    "because it is above the header."
                )
