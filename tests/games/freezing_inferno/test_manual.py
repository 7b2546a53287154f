"""The manual covers the rulebook, and all that the code cites."""

import ast
import re
from pathlib import Path

from hexfront.games import freezing_inferno

MANUAL = {section.number: section for section in freezing_inferno.RULES.manual()}
RULEBOOK = """1 2 3 3.1 3.2 3.3 3.4 3.4.1 4 4.1 4.2 4.3 4.4 4.5 4.5.1 4.5.2 4.6 4.7 4.8 4.9 4.10 5 5.1 5.2
6 6.1 6.1.1 6.1.2 6.1.3 6.1.4 6.2 6.3 6.4 7 7.1 7.2 8 9 10 10.1 10.2 11 11.1 11.2 11.3 11.4 11.5 12 13
14 14.1 14.2"""
SECTION = re.compile(r"[1-9]\d?(?:\.\d+)*(?:/[\w()-]{2,})?")


def test_every_numbered_section_is_there_in_order():
    assert [number for number in MANUAL if "/" not in number] == RULEBOOK.split()


def test_every_section_that_the_code_cites_is_there():
    cited = {
        node.value
        for file in Path(freezing_inferno.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and SECTION.fullmatch(node.value)
    }

    assert {"4.6", "6.2/(DR)", "11.5"} <= cited <= MANUAL.keys()


def test_the_manuals_own_references_lead_somewhere():
    cited = {number for each in MANUAL.values() for number in re.findall(r"\((\d[\d.]*)\)", each.text)}

    assert {"4.7"} <= cited <= MANUAL.keys()


def test_rulings_are_tagged_and_listed_in_the_docs():
    docs = (Path(__file__).parents[3] / "docs" / "freezing-inferno-rulings.md").read_text(encoding="utf-8")
    stated = {number for number, section in MANUAL.items() if "**Ruling.**" in section.text}

    assert {number for number, section in MANUAL.items() if section.status == "ruling"} == stated
    assert set(re.findall(r"^\| (\d\S*) \|", docs, re.MULTILINE)) == stated
