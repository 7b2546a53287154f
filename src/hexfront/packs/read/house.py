"""A game's house pack, with the notes of its manifest and the columns of each table."""

import secrets
import tomllib
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from hexfront.engine.dice import Dice
from hexfront.engine.pack import Pack, plain_lines
from hexfront.engine.rules import Rules
from hexfront.packs.read.columns import Survey, surveying
from hexfront.record.start import start_game
from hexfront.view.scene import Source

MANIFEST = "pack.toml"


class Component(Struct, frozen=True, forbid_unknown_fields=True):
    source: Source
    title: str
    about: str = ""
    # For the editor.
    fresh: dict[str, str] = {}  # what a new row starts with
    anew: tuple[dict[str, str], ...] | None = None  # if the table belongs to the map: its rows on a new one
    paints: str = ""  # the terrain that the hexes named in it must have
    places: tuple[str, str] | None = (
        None  # if it lays out a scenario's units: the columns for what, and where
    )


@cache
def components(rules: Rules[Any]) -> dict[str, Component]:
    """By file."""
    manifest = tomllib.loads((rules.house_folder / MANIFEST).read_text(encoding="utf-8"))
    return msgspec.convert(manifest, dict[str, Component])


@cache
def house_pack(rules: Rules[Any]) -> Pack:
    sources = {name: component.source for name, component in components(rules).items()}
    return Pack(
        {name: plain_lines((rules.house_folder / name).read_text("utf-8")) for name in sources}, sources
    )


def read_whole(rules: Rules[Any], pack: Pack) -> None:
    """Have the game read every table, by beginning each scenario."""
    for scenario in rules.scenarios_in(pack):
        start_game(rules, rules.make_setup(scenario.id, None, pack), pack, Dice.seeded(0))


def survey_of(rules: Rules[Any], pack: Pack) -> Survey:
    # A game does not read a pack again that it has read before, so it is given one that it has not.
    with surveying() as survey:
        read_whole(rules, pack.replacing({"survey": secrets.token_hex()}))
    return survey


@cache
def house_schemas(rules: Rules[Any]) -> Survey:
    return survey_of(rules, house_pack(rules))
