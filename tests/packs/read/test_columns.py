"""The columns that a game declares are those that it reads."""

from collections import defaultdict
from inspect import signature

import pytest

from hexfront.engine.registry import all_rules, rules_for
from hexfront.packs.check.problems import table_problems
from hexfront.packs.read.columns import Column
from hexfront.packs.read.house import components, house_pack, house_schemas
from hexfront.packs.read.tables import Row

# The kinds of column that each method of `Row` may read.
KINDS = {
    "whole": ["whole"],
    "choice": ["choice"],
    "flag": ["flag"],
    "text": ["text", "choice"],
    "hex": ["hex"],
    "chain": ["chain"],
    "hexes": ["hexes", "hex", "chain"],
}


def cells_read(rules, monkeypatch):
    """By file, column and method: the arguments of each call."""
    calls = defaultdict(list)

    def watched(method):
        parameters = signature(method)

        def read(row, column, *more, **keys):
            (bound := parameters.bind(row, column, *more, **keys)).apply_defaults()
            calls[row.file, column, method.__name__].append(bound.arguments)
            return method(row, column, *more, **keys)

        return read

    for name in KINDS:
        monkeypatch.setattr(Row, name, watched(getattr(Row, name)))
    # A game reads each pack only once, so this one must be new to it.
    assert not table_problems(rules, house_pack(rules).replacing({"notes.txt": __name__}))
    return calls


@pytest.mark.parametrize("name", all_rules())
def test_each_cell_is_read_as_its_column_is_declared(name, monkeypatch):
    rules = rules_for(name)
    schemas, calls = house_schemas(rules), cells_read(rules, monkeypatch)
    assert calls
    for (file, heading, method), arguments in calls.items():
        column, place = schemas[file].columns.get(heading, Column()), f"{file}, {heading}"
        assert column.kind in KINDS[method], place
        if method == "whole":
            low, high = min(each["low"] for each in arguments), max(each["high"] for each in arguments)
            assert (column.low, column.high) == (low, high), place
        if method == "choice":
            allowed = {value for each in arguments for value in each["known"]}
            declared = components(rules)[file].columns.get(heading, ())
            if all(isinstance(each, str) for each in declared):
                assert set(column.values) == allowed, place
            else:  # the game may refuse some of another table's names
                assert set(column.values) >= allowed, place


def test_a_choice_takes_names_from_another_table_and_bands_are_not_required():
    schemas = house_schemas(rules_for("winter-war"))
    assert schemas["forces.csv"].columns["scenario"] == Column("choice", ("", "historical", "free"))
    assert schemas["combat.csv"].required == ("roll",)
    assert "briefing" not in schemas["scenarios.csv"].required
