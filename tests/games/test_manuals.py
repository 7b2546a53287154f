"""Each manual covers its rulebook, and all that the code cites."""

import ast
import re
from importlib.resources import files
from pathlib import Path

import pytest

from hexfront.core.registry import all_rules, rules_for

RULEBOOKS = {
    "freezing-inferno": """1 2 3 3.1 3.2 3.3 3.4 3.4.1 4 4.1 4.2 4.3 4.4 4.5 4.5.1 4.5.2 4.6 4.7 4.8 4.9 4.10
    5 5.1 5.2 6 6.1 6.1.1 6.1.2 6.1.3 6.1.4 6.2 6.3 6.4 7 7.1 7.2 8 9 10 10.1 10.2 11 11.1 11.2 11.3 11.4 11.5
    12 13 14 14.1 14.2""",
    "winter-war": """1.0 1.1 1.2 2.0 2.1 2.2 2.3 2.4 2.5 2.6 2.7 3.0 3.1 3.2 3.3 4.0 4.1 4.2 5.0 5.1 5.2 5.3
    5.4 6.0 7.0 7.1 7.2 7.3 8.0 8.1 8.2 8.3 8.4 9.0 9.1 9.2 9.3 9.4 10.0 10.1 10.2 11.0 11.1 11.2 11.3 12.0
    12.1 12.1.1 12.2 12.2.1 12.2.2 12.3 13.0 13.1 13.2 13.3 14.0 14.1 14.2 14.3 14.4 15.0 15.1 15.2 15.3 15.4
    15.5 16.0 16.1 16.2 17.0 17.1 17.2 17.3 18.0 18.1 18.2 18.3 19.0 19.1 19.2 20.0 20.1 20.2 20.3 20.4 21.0
    21.1 22.0 23.0 24.0 24.1 24.2 24.3 24.4 24.5 24.6 24.7 25.0 25.1 25.1.1 25.1.2 25.2 25.2.1 25.2.2""",
}
SECTION = re.compile(r"[1-9]\d?(?:\.\d+)*(?:/[\w()-]{2,})?")

pytestmark = pytest.mark.parametrize("game", all_rules())


def manual(game):
    return {section.number: section for section in rules_for(game).manual()}


def test_every_numbered_section_is_there_in_order(game):
    assert [number for number in manual(game) if "/" not in number] == RULEBOOKS[game].split()


def test_every_section_that_the_code_cites_is_there(game):
    cited = {
        node.value
        for file in Path(str(files(rules_for(game).package))).rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and SECTION.fullmatch(node.value)
    }

    assert any("/" in section for section in cited)
    assert cited - manual(game).keys() == set()


def test_the_manuals_own_references_lead_somewhere(game):
    sections = manual(game)
    cited = {number for each in sections.values() for number in re.findall(r"\((\d[\d.]*)\)", each.text)}

    assert cited
    assert cited - sections.keys() == set()


def test_rulings_are_tagged_and_listed_in_the_docs(game):
    pages = (Path(__file__).parents[2] / "docs").glob(f"{game}-rulings*.md")
    docs, sections = "\n".join(page.read_text(encoding="utf-8") for page in pages), manual(game)
    stated = {number for number, section in sections.items() if "**Ruling.**" in section.text}

    assert {number for number, section in sections.items() if section.status == "ruling"} == stated
    assert set(re.findall(r"^\| (\d\S*) \|", docs, re.MULTILINE)) == stated
