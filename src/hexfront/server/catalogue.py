"""What is told about each installed game."""

from functools import cache
from typing import Any

from markdown_it import MarkdownIt

from hexfront.ai.players import player_names
from hexfront.core.registry import all_rules
from hexfront.core.rules import Option, Rules
from hexfront.server.messages import Catalogue, Choice, GameInfo, GameOption, Manual, ManualSection

COMPUTER_HELP = {
    "basic": "Follows a list of priorities, and says which one it followed.",
    "random": "Picks any legal action.",
    "passive": "Sets up, then does as little as the rules allow.",
}


def catalogue() -> Catalogue:
    return Catalogue(tuple(map(_game_info, all_rules().values())))


def game_option(option: Option) -> GameOption:
    values = tuple(Choice(*value) for value in option.values.items())
    return GameOption(option.name, option.title, option.help, values)


def _game_info(rules: Rules[Any]) -> GameInfo:
    scenarios = tuple(Choice(each.id, each.title, each.blurb) for each in rules.scenarios)
    options = tuple(map(game_option, rules.options))
    computers = tuple(
        Choice(name, name.capitalize(), COMPUTER_HELP.get(name, "")) for name in player_names(rules)
    )
    return GameInfo(
        rules.id, rules.title, rules.blurb, rules.credit, rules.sides, scenarios, options, computers
    )


@cache
def manual(rules: Rules[Any]) -> Manual:
    sections = (ManualSection(s.number, s.title, s.status, safe_html(s.text)) for s in rules.manual())
    return Manual(rules.title, tuple(sections))


def safe_html(markdown: str) -> str:
    html: str = MarkdownIt("commonmark", {"html": False}).enable("table").render(markdown)
    return html
