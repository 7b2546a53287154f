"""Write each game's index of rule tests, which `hexfront rules` reads: `python tools/rule_index.py`.

The index comes from pytest's own collection of `@pytest.mark.rule` markers. It is committed because an
installed package has no tests. With --check, nothing is written and each fault is printed.
"""

import contextlib
import io
import json
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import pytest

from hexfront.cli.catalogue import TEST_INDEX, tests_by_section, untested
from hexfront.engine.registry import all_rules
from hexfront.engine.rules import Rules

ROOT = Path(__file__).resolve().parents[1]

Marked = dict[str, dict[str, set[str]]]  # game -> section -> test ids


class Collector:
    def __init__(self) -> None:
        self.marked: Marked = defaultdict(lambda: defaultdict(set))

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        if any(item.get_closest_marker(name) for name in ("skip", "xfail")):
            return  # it holds the code to nothing
        for marker in item.iter_markers("rule"):
            game, *sections = marker.args
            for section in sections:
                self.marked[game][section].add(item.nodeid)


def collect(root: Path) -> Marked:
    collector = Collector()
    with contextlib.redirect_stdout(io.StringIO()) as output:
        arguments = ["--collect-only", "-qq", "-p", "no:cacheprovider", "--rootdir", str(root)]
        status = pytest.main([*arguments, str(root / "tests")], plugins=[collector])
    if status != pytest.ExitCode.OK:
        sys.exit(f"{output.getvalue()}\nThe tests could not be collected.")
    return collector.marked


def index_text(rules: Rules[Any], marked: Marked) -> str:
    tests = marked.get(rules.id, {})
    index = {each.number: sorted(tests[each.number]) for each in rules.manual() if each.number in tests}
    return json.dumps(index, indent=1) + "\n"


def faults(games: dict[str, Rules[Any]], marked: Marked) -> list[str]:
    found = [f"A marker names the unknown game {game!r}." for game in marked if game not in games]
    for game, rules in games.items():
        numbers = {section.number for section in rules.manual()}
        for section, tests in marked.get(game, {}).items():
            if section not in numbers:
                found.append(f"{min(tests)} names section {section}, which the {game} manual lacks.")
        index = rules.manual_folder / TEST_INDEX
        if not index.is_file() or index.read_text(encoding="utf-8") != index_text(rules, marked):
            found.append(f"The index of {game} is stale. Run: python tools/rule_index.py")
        found += [f"Rule {section} of {game} has no test." for section in untested(tests_by_section(rules))]
    return found


def main() -> None:
    marked = collect(ROOT)
    if "--check" not in sys.argv:
        for rules in all_rules().values():
            index = Path(str(rules.manual_folder / TEST_INDEX))
            index.write_text(index_text(rules, marked), encoding="utf-8", newline="\n")
    sys.exit("\n".join(faults(all_rules(), marked)) or None)


if __name__ == "__main__":
    main()
