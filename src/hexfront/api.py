"""The functions that make a game."""

from collections.abc import Mapping
from operator import index
from os import PathLike
from typing import SupportsIndex

import msgspec

from hexfront.core.dice import Dice
from hexfront.core.errors import BadInput, quoted, unknown
from hexfront.core.game import Game
from hexfront.core.registry import rules_for
from hexfront.core.saves import read_save
from hexfront.core.start import read_position, start_game
from hexfront.packs.folder import house_pack, owner_pack, with_files


def new_game(
    game: str,
    scenario: str | None = None,
    options: Mapping[str, object] | None = None,
    seed: int | None = None,
    pack: str | PathLike[str] | None = None,
) -> Game:
    """Start a game. A seed makes its dice repeat; `pack` is a folder of files that replace the house ones."""
    rules = rules_for(game)
    setup = rules.make_setup(scenario, options)
    if not (seed is None or isinstance(seed, SupportsIndex)):
        raise BadInput(f"The seed must be a whole number, not {quoted(seed)}.")
    components = house_pack(rules) if pack is None else owner_pack(rules, pack)
    return start_game(rules, setup, components, Dice.seeded(None if seed is None else index(seed)))


def load(path: str | PathLike[str]) -> Game:
    """Open a save."""
    return read_save(path)


def from_position(text: str) -> Game:
    """Start from a position: a short TOML text with units, a phase and, if wanted, its own map and dice."""
    position, particulars = read_position(text)
    rules = rules_for(position.game)
    setup = msgspec.structs.replace(rules.make_setup(position.scenario, position.options), position=text)
    house = house_pack(rules)
    files = rules.position_files(particulars)
    tables = [name.removesuffix(".csv") for name in house.files if name.endswith(".csv")]
    for name, table in position.tables.items():
        if name not in tables:
            raise BadInput(unknown("table", name, tables))
        files[f"{name}.csv"] = table
    return start_game(rules, setup, with_files(house, files), Dice.seeded(position.seed, position.dice))
