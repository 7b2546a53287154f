"""The functions that make a game."""

import logging
from collections.abc import Mapping
from functools import lru_cache
from operator import index
from os import PathLike
from typing import SupportsIndex

import msgspec

from hexfront.engine.dice import Dice
from hexfront.engine.registry import rules_for
from hexfront.engine.storable import storable_text
from hexfront.errors import BadInput, quoted, unknown
from hexfront.packs.read.house import house_pack
from hexfront.packs.read.owner_files import OwnerFiles
from hexfront.packs.read.owner_pack import errors_in_owners_terms, owner_pack, with_tables
from hexfront.packs.read.unread_files import unread_warnings
from hexfront.record.game import Game
from hexfront.record.saves import read_save
from hexfront.record.start import MOMENT, read_position, start_game
from hexfront.view.scene import Source
from hexfront.view.text import shown_errors

_warn_once = lru_cache(logging.getLogger("hexfront").warning)  # a program may start many games of one pack


def new_game(
    game: str,
    scenario: str | None = None,
    options: Mapping[str, object] | None = None,
    seed: int | None = None,
    pack: str | PathLike[str] | None = None,
) -> Game:
    """Start a game. A seed makes its dice repeat; `pack` is a folder, workbook or zip of an owner's
    tables.
    """
    rules = rules_for(game)
    if not (seed is None or isinstance(seed, SupportsIndex)):
        raise BadInput(f"The seed must be a whole number, not {quoted(seed)}.")
    dice = Dice.seeded(None if seed is None else index(seed))
    if pack is None:
        return start_game(rules, rules.make_setup(scenario, options), house_pack(rules), dice)
    components = owner_pack(rules, given := OwnerFiles.at(pack))
    for warning in unread_warnings(rules, given):
        _warn_once(warning)
    with errors_in_owners_terms(given, components.numbering):
        return start_game(rules, rules.make_setup(scenario, options, components), components, dice)


def load(path: str | PathLike[str]) -> Game:
    """Open a save."""
    return read_save(path)


def from_position(text: str) -> Game:
    """Start from a position: a short TOML text with units, a phase and, if wanted, its own map and dice."""
    return game_at(text, "owner")


def game_at(text: str, source: Source) -> Game:
    """`source` is that of the position's own map and tables."""
    position, particulars = read_position(text)
    rules = rules_for(position.game)
    house = house_pack(rules)
    with shown_errors(None):
        files = {} if MOMENT in particulars else rules.position_files(particulars)
    tables = [name.removesuffix(".csv") for name in house.files if name.endswith(".csv")]
    for name, table in position.tables.items():
        if name not in tables:
            raise BadInput(unknown("table", name, tables))
        files[f"{name}.csv"] = table
    pack = with_tables(rules, files, source)
    setup = msgspec.structs.replace(
        rules.make_setup(position.scenario, position.options, pack), position=storable_text(text)
    )
    return start_game(rules, setup, pack, Dice.seeded(position.seed, position.dice))
