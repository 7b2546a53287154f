import json
import sys
from itertools import groupby, repeat

import pytest

import hexfront
from hexfront.ai.players import make_player
from hexfront.cli import main
from hexfront.engine.registry import all_rules
from hexfront.lab.bench import peers, recordings, timing
from tests.lab.bots import QUICK


def test_bench_reports_ratios_to_the_peers_that_are_installed(monkeypatch, capsys):
    stand_ins = [
        peers.Engine(name, "1", lambda _: repeat([], 50), list) for name in (peers.CHESS, peers.CATAN)
    ]
    monkeypatch.setattr(peers, "installed", lambda: stand_ins)
    arguments = ["hexfront", "bench", "--game", QUICK, "--games", "1", "--seconds", "0.2", "--json"]
    monkeypatch.setattr(sys, "argv", arguments)

    with pytest.raises(SystemExit, match="0"):
        main()

    results = json.loads(capsys.readouterr().out)
    [ours], [chess, catan] = results["games"], results["peers"]
    assert results["missing_peers"] == ["open_spiel"]
    assert all(value > 0 for value in ours.values() if isinstance(value, float))
    assert ours["ratios"] == pytest.approx(
        {
            "actions to python-chess": ours["actions_per_second"] / chess["actions_per_second"],
            "actions to Catanatron": ours["actions_per_second"] / catan["actions_per_second"],
            "moves and attacks to python-chess actions": ours["moves_and_attacks_per_second"]
            / chess["actions_per_second"],
            "basic game in python-chess actions": ours["seconds_per_basic_game"]
            * chess["actions_per_second"],
            "cost of a copy to Catanatron": ours["microseconds_per_copy"] / catan["microseconds_per_copy"],
        },
        rel=0.03,
    )


def test_trials_take_turns(monkeypatch):
    order = []
    monkeypatch.setattr(timing, "process_time", lambda: len(order) / 1000)
    trials = [timing.Trial(order.append(name) or 2 for name in repeat(each)) for each in "ab"]

    timing.alternate(trials, 3 * timing.SLICE_SECONDS)

    assert [name for name, _ in groupby(order)] == list("ababab")
    assert [trial.rate for trial in trials] == pytest.approx([2000, 2000])


@pytest.mark.parametrize("game_id", all_rules())
def test_moves_and_attacks_count_but_selections_and_set_up_do_not(game_id):
    game = hexfront.new_game(game_id, seed=0)
    bots = {side: make_player("basic", game.rules, 0) for side in game.sides}
    while game.rules.turn(game.world) < 3 and game.to_move:
        game.apply(bots[game.to_move].choose(game.seat(game.to_move)))

    counted = [entry for entry, count in zip(game.history(), recordings.deeds(game), strict=True) if count]

    assert not {entry.action.split()[0] for entry in counted} & {
        "take",
        "place",
        "suggest",
        "ready",
        "select",
    }
    cited = {(line.kind, line.section) for entry in counted for line in entry.lines}
    assert cited & {("move", section) for section in game.rules.move_sections}
    assert cited & {("battle", section) for section in game.rules.attack_sections}
