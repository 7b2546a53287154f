"""Reads a game's manual: Markdown files in name order, with a heading for each section.

A heading is `## 4.6 Zones of control`. Unless enforced as printed, `[ruling]` or `[not-a-rule]` follows.
"""

import re
from importlib.resources.abc import Traversable
from typing import Any

from hexfront.view.board import Section

_HEADING = re.compile(r"^## (\S+) (.+?)(?: \[(ruling|not-a-rule)\])?$", re.MULTILINE)


def read_manual(folder: Traversable) -> tuple[Section, ...]:
    sections = []
    for file in sorted(folder.iterdir(), key=lambda file: file.name):
        if file.name.endswith(".md"):
            parts: list[Any] = _HEADING.split(file.read_text(encoding="utf-8"))[1:]
            for number, title, status, text in zip(*[iter(parts)] * 4, strict=True):
                sections.append(Section(number, title, status or "enforced", text.strip()))
    return tuple(sections)
