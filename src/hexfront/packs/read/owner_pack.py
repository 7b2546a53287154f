"""An owner's pack: the house pack, with the owner's tables in place of their namesakes."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from hexfront.engine.pack import Pack
from hexfront.engine.registry import all_rules, rules_for
from hexfront.engine.rules import Rules
from hexfront.errors import BadInput, quoted
from hexfront.hexmap.numbering import Numbering
from hexfront.packs.read import grid_tables
from hexfront.packs.read.columns import HEX_KINDS
from hexfront.packs.read.dotted_hexes import refuse_ambiguous_hexes
from hexfront.packs.read.house import house_pack, house_shapes
from hexfront.packs.read.owner_files import Box
from hexfront.packs.read.unread_files import require_a_table, unread_errors
from hexfront.packs.read.values import Value, table_in, values_in
from hexfront.view.scene import Source

MAP, ART = "hexes.csv", "art.json"


def owner_pack(rules: Rules[Any], box: Box, *, lenient: bool = False) -> Pack:
    """If `lenient`, tables that the game does not know are left out."""
    house = house_pack(rules)
    if (game := box.about.get("game", rules.id)) != rules.id:
        raise BadInput(f"{box.name} is a pack for {quoted(game)}, not for {rules.id}.")
    if not lenient:
        if errors := unread_errors(rules, box):
            raise BadInput(errors[0])
        require_a_table(rules, box)
    files = {name: text for name, text in box.texts.items() if name in house.files}
    with naming_places(box):
        numbering = (
            grid_tables.read_numbering(box.texts[grid_tables.GRID]) if grid_tables.GRID in box.texts else None
        )
    if numbering is not None:
        refuse_ambiguous_hexes(rules, box, numbering)
    with naming_places(box):
        picture = box.image and grid_tables.picture_of(
            box.image, grid_tables.read_anchors(box.texts[grid_tables.IMAGE]), numbering
        )
    if numbering is None or numbering.is_the_engines:
        return replace(with_tables(rules, files), picture=picture)
    # Our tables name hexes by our own numbers, so none of those can go with the owner's.
    if mixed := [name for name in _tables_with_hexes(rules) if name not in files]:
        raise BadInput(
            f"{box.name} numbers its hexes its own way, so it needs its own {', '.join(mixed)} too."
        )
    pack = with_tables(rules, files).replacing({ART: files.get(ART, "{}")} if ART in house.files else {})
    own = {name: files[name] for name in files if _names_hexes(rules, name)}
    return Pack(pack.files | own, pack.sources | dict.fromkeys(own, "owner"), numbering, picture)


def _names_hexes(rules: Rules[Any], name: str) -> bool:
    shape = house_shapes(rules).get(name)
    return shape is not None and any(form.kind in HEX_KINDS for form in shape.forms.values())


def _tables_with_hexes(rules: Rules[Any]) -> list[str]:
    house = house_pack(rules)
    return [name for name in house.files if _names_hexes(rules, name) and house.files[name].count("\n") > 1]


def with_tables(rules: Rules[Any], files: Mapping[str, str], source: Source = "owner") -> Pack:
    """A table with the house values stays the house's, however it was saved."""
    house = house_pack(rules)
    if not files:
        return house
    alike = {name for name, text in files.items() if _has_house_values(rules, name, text)}
    pack = house.replacing({name: text for name, text in files.items() if name not in alike}, source)
    redrawn = pack.files.get(MAP) != house.files.get(MAP) and ART in house.files and ART not in files
    if redrawn and not _has_house_values(rules, MAP, pack.files[MAP], ordered=False):
        return pack.replacing({ART: "{}"}, source)  # our artwork fits only our own hexes
    return pack


@lru_cache(maxsize=128)
def _rows(rules: Rules[Any], name: str, text: str) -> list[dict[str, Value]]:
    return values_in(Pack({name: text}, {}), name, house_shapes(rules)[name])


def _has_house_values(rules: Rules[Any], name: str, text: str, *, ordered: bool = True) -> bool:
    if (shape := house_shapes(rules).get(name)) is None:
        return False
    try:
        ours, theirs = _rows(rules, name, house_pack(rules).files[name]), _rows(rules, name, text)
    except BadInput:
        return False  # the game says what is wrong, as it reads the table
    if not ordered:
        ours, theirs = (
            sorted(rows, key=lambda row: str(row.get(shape.required[0]))) for rows in (ours, theirs)
        )
    # Where columns are bands of odds, their order counts too.
    return ours == theirs and (len(shape.required) > 1 or [*map(list, ours[:1])] == [*map(list, theirs[:1])])


def rules_of(box: Box) -> Rules[Any]:
    """The game that a pack names, or else the only one whose tables it has."""
    if "game" in box.about:
        return rules_for(box.about["game"])
    names = set(box.texts) - box.doubtful - box.from_subfolders - set(grid_tables.FILES)
    if not names and box.skipped:
        raise BadInput(f"{box.name} holds no table. {box.skipped[0].message}")
    games = [rules for rules in all_rules().values() if names and names <= house_pack(rules).files.keys()]
    if len(games) > 1:
        games = [rules for rules in games if all(_has_columns(rules, name, box) for name in names)]
    if len(games) != 1:
        raise BadInput(f"It is not clear which game {box.name} is for. Name one of {', '.join(all_rules())}.")
    return games[0]


def _has_columns(rules: Rules[Any], name: str, box: Box) -> bool:
    shape = house_shapes(rules)[name]
    try:
        return set(shape.required) <= set(table_in(Pack({name: box.texts[name]}, {}), name, shape).columns)
    except BadInput:
        return False


@contextmanager
def naming_places(box: Box, numbering: Numbering | None = None) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(box.place(str(error), numbering)) from None
