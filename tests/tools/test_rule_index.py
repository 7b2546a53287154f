from types import SimpleNamespace

from hexfront.view.board import Section
from tools import rule_index


def test_each_kind_of_fault_is_found(tmp_path):
    sections = [
        Section("1", "", "not-a-rule", ""),
        Section("2", "", "enforced", ""),
        Section("3", "", "ruling", ""),
    ]
    games = {"toy": SimpleNamespace(id="toy", manual=lambda: sections, manual_folder=tmp_path)}
    marked = {"toy": {"2": {"test_a"}, "3": {"test_b"}}}
    (tmp_path / "tests.json").write_text(rule_index.index_text(games["toy"], marked), encoding="utf-8")
    assert rule_index.faults(games, marked) == []

    marked = {"toy": {"2": {"test_a"}, "9": {"test_b"}}, "tyo": {"2": {"test_c"}}}
    assert rule_index.faults(games, marked) == [
        "A marker names the unknown game 'tyo'.",
        "test_b names section 9, which the toy manual lacks.",
        "The index of toy is stale. Run: python tools/rule_index.py",
    ]

    marked = {"toy": {"2": {"test_a"}}}
    (tmp_path / "tests.json").write_text(rule_index.index_text(games["toy"], marked), encoding="utf-8")
    assert rule_index.faults(games, marked) == ["Rule 3 of toy has no test."]
