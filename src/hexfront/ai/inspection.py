"""Checking a pack: its tables, whether it makes sense, and whether games can be played through."""

from collections.abc import Iterator
from typing import Any

from hexfront.ai.players import make_player, player_names
from hexfront.core.dice import Dice
from hexfront.core.errors import BadInput
from hexfront.core.game import Game
from hexfront.core.pack import Pack
from hexfront.core.rules import Rules
from hexfront.core.start import start_game
from hexfront.packs.box import Box
from hexfront.packs.house import house_pack
from hexfront.packs.owned import owner_pack, unknown_tables
from hexfront.packs.problems import Finding, table_problems
from hexfront.packs.sense import route_doubts

_PLAYERS = ("basic", "strong:0", "random")
_LONGEST_GAME = 30_000  # actions
_LONGEST_SET_UP = 2000


def inspect(rules: Rules[Any], box: Box, games: int) -> tuple[Pack, list[Finding]]:
    """Each problem is told in terms of the owner's files."""
    problems = [Finding("error", text) for text in unknown_tables(rules, box)]
    pack = owner_pack(rules, box, lenient=bool(problems))
    found = problems_of(rules, pack, games)
    return pack, problems + [
        Finding(each.level, box.place(each.message, pack.numbering), each.table, each.row, each.column)
        for each in found
    ]


def problems_of(rules: Rules[Any], pack: Pack, games: int) -> list[Finding]:
    """`games` are played in each scenario."""
    if problems := table_problems(rules, pack):
        return problems
    usual = set(_doubts(rules, house_pack(rules)))  # what is so of our own maps is nothing to warn of
    problems = [Finding("warning", text) for text in dict.fromkeys(_doubts(rules, pack)) if text not in usual]
    for scenario in rules.scenarios_in(pack):
        trials = [_trial(_begun(rules, pack, scenario.id, seed), seed) for seed in range(games)]
        trials = trials or [_trial(_begun(rules, pack, scenario.id, 0), 0, set_up_only=True)]
        problems += [Finding("error", f"In {scenario.title}, {text}") for text in filter(None, trials)][:1]
    return problems


def _begun(rules: Rules[Any], pack: Pack, scenario: str, seed: int) -> Game:
    return start_game(rules, rules.make_setup(scenario, None, pack), pack, Dice.seeded(seed))


def _doubts(rules: Rules[Any], pack: Pack) -> Iterator[str]:
    for scenario in rules.scenarios_in(pack):
        game = _begun(rules, pack, scenario.id, 0)
        yield from route_doubts(rules.sheet(game.world))
        yield from rules.doubts(game.world)


def _trial(game: Game, seed: int, *, set_up_only: bool = False) -> str:
    """What went wrong in a game of computer players, if anything."""
    known = [name for name in _PLAYERS if name.partition(":")[0] in player_names(game.rules)]
    name = known[seed % len(known)]
    bots = {side: make_player(name, game.rules, seed) for side in game.sides}
    try:
        for count in range(_LONGEST_GAME):
            begun = game.rules.turn(game.world) > 0
            if (side := game.to_move) is None or (set_up_only and begun):
                return ""
            if count > _LONGEST_SET_UP and not begun and name != "random":
                return f"the set-up cannot be completed: {game.table_view(side).prompt.text}"
            game.apply(bots[side].choose(game.seat(side)))
    except BadInput as error:
        return f"a game of {name} stopped at “{game.scene(None).phase}”: {error}"
    except Exception as error:
        return (
            f"a game of {name} failed at “{game.scene(None).phase}” ({error!r:.150}). "
            "That is a fault of hexfront's."
        )
    return f"a game of {name} was not over after {_LONGEST_GAME:,} actions."
