"""The player `basic`, on small maps of the tests' own and in whole games."""

import pytest

from hexfront.ai.autoplay import bots_for, play_until
from hexfront.lab import Batch, simulate
from tests.games.winter_war.table import every_roll, position

BY_THE_ODDS = {"combat": every_roll({"0": "AE", "300": "DE"})}
LENINGRAD = "0501 soviet city Leningrad 30"


def play_phase(table):
    """Lets the bot play to the end of this phase, and returns its actions."""
    game, phase, start = table.game, table.phase, len(table.game.history())
    assert play_until(game, bots_for(game, "basic"), lambda _: table.phase != phase)
    return [entry.action for entry in game.history()[start:]]


@pytest.mark.parametrize(("enemy", "attacks"), [("rifle-regiment", True), ("big-corps", False)])
def test_finland_attacks_only_at_good_odds(enemy, attacks):
    table = position("division at 0505", f"{enemy} at 0504", phase="finnish combat", tables=BY_THE_ODDS)

    assert ("attack 0504" in play_phase(table)) == attacks


def test_the_ussr_shares_out_its_owed_attacks_so_as_to_win_both():
    finns = ("regiment at 0505", "ski-battalion at 0405")
    soviets = ("rifle-division at 0504", "tank-corps at 0504")
    table = position(*finns, *soviets, phase="soviet combat", tables=BY_THE_ODDS)
    play_phase(table)

    assert set(table.units) == {"s001", "s002"}


def test_the_ussr_takes_an_empty_town():
    places = [LENINGRAD, "0504 finnish town Salla"]
    table = position("rifle-division at 0502", "regiment at 0112", phase="soviet movement", places=places)
    play_phase(table)

    assert table.at("0504") == ["rifle-division"]


def test_finland_mans_a_town_in_danger():
    places = [LENINGRAD, "0506 finnish town Salla"]
    table = position("rifle-division at 0503", "regiment at 0509", phase="finnish movement", places=places)
    play_phase(table)

    assert table.at("0506") == ["regiment"]


@pytest.mark.parametrize("opponent", ["random", "passive"])
def test_it_wins_a_whole_game_from_either_side(opponent):
    report = simulate(Batch("winter-war", ("basic", opponent), games=2, seed=1, swap=True))

    assert (report.failures, report.wins_by_player["basic"]) == ((), 2)
