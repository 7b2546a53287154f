"""Every installed game passes the conformance suite, and a game that is broken on purpose does not."""

import os
import re
from pathlib import Path

import pytest
from msgspec.structs import replace

import hexfront
from hexfront.ai.players import RandomPlayer, make_player
from hexfront.engine.registry import all_rules
from hexfront.engine.steps import choices_of
from hexfront.engine.world import World
from hexfront.errors import Refusal
from hexfront.lab.conformance import CheckSpec, check, suite
from hexfront.lab.conformance.probe import Probe, Violation
from hexfront.lab.conformance.records import check_replay
from hexfront.lab.conformance.reveals import check_nothing_shown
from hexfront.record.game import Game
from hexfront.view.scene import Offer, Prompt
from tests import duel
from tests.duel import RULES, Hide, Shot, Turn

EVERY_CHECK = {"actions tried", "offers", "refusals", "why-nots", "previews", "saves", "frames"}
GAMES = {"finnish-front": 4, "winter-war": 4}  # fewer where a game takes thousands of actions


@pytest.mark.parametrize("name", all_rules())
def test_an_installed_game_conforms(name):
    findings = check(CheckSpec(name, games=GAMES.get(name, 7), rate=0.001))
    assert findings.failures == []
    assert set(findings.checks) >= {*EVERY_CHECK, "replays in a fresh process"}


@pytest.fixture
def duels(monkeypatch):
    """Checks a few duels at every action, and all in this process."""
    monkeypatch.setattr(suite, "check_replay", lambda game, probe: None)
    with duel.installed():
        yield lambda **more: check(CheckSpec("duel", games=3, rate=1, max_actions=60, **more))


def test_a_sound_game_passes_every_check(duels):
    findings = duels()
    assert findings.failures == []
    twins = {f"twins {how}" for how in ("with secrets", "by a hidden choice", "by a hidden roll")}
    assert set(findings.checks) >= {*EVERY_CHECK, *twins, "actions tried out of turn"}


def test_all_scenarios_and_options_come_up():
    setups = [(scenario, options["wind"]) for scenario, options in suite.setups(RULES, seed=0)]
    assert sorted(setups) == [("long", "off"), ("long", "on"), ("short", "off"), ("short", "on")]


def shift_chances(odds, *_):
    return replace(odds, outcomes=tuple(replace(outcome, chance=1 / 3) for outcome in odds.outcomes))


def shot_hits_harder(_, shot, world):
    world.state.strength[shot.target] -= world.rolls == [3]


def copy_shares_places(twin, world):
    twin.state.places = world.state.places
    return twin


def restore_forgets(world, *_):
    world.state.wind = 0
    return world


def unrecorded_scene(scene, world, *_, **__):
    return replace(scene, phase=scene.phase + str(world.lines[:1] if world.state.result else ""))


def enemy_at(world, side):
    return world.state.places.get(duel.ENEMY[side])


def log_wind(_, __, world):
    world.say(f"The wind is {world.state.wind}.")


def log_aloud(_, __, world, *___):
    world.lines = [replace(line, only=None) for line in world.lines]


def glimpse(_, __, world, side, *___):
    world.say(f"You glimpse the enemy at {enemy_at(world, side)}.", only=side)


def next_roll(prompt, _, world, side):
    return Prompt(f"{world.dice.roll(range(1000))[0]}")


class Fickle:
    """A player whose choice depends on more than its seat shows."""

    def __init__(self, seed):
        pass

    def choose(self, seat):
        seat.reason = str(enemy_at(seat._game.world, seat.side))
        return seat.legal_actions()[-1]


class Boastful(RandomPlayer):
    def choose(self, seat):
        seat.reason = super().choose(seat)
        return seat.reason


# What is broken; the method; what it returns in place of its true result `it`; what the suite must say.
BREAKS = {
    "endless": (Shot, "run", lambda it, _, world: setattr(world.state, "result", None), "not over after 60"),
    "stuck": (World, "legal", lambda *_: (), "is stuck"),
    "duplicate": (Turn, "free", lambda it, *_: it * 2, "listed twice"),
    "listed in vain": (Hide, "get_ready", lambda *_: 1 / 0, "'ready' of red fails|ZeroDivision"),
    "out of turn": (Turn, "may_act", lambda *_: True, "'move 010.' of blue fails"),
    "invariant": (Turn, "free", lambda it, *_: [*it, 909], "astray"),
    "listed, but not allowed": (Turn, "may_move", lambda *_: False, "is listed, but not allowed"),
    "allowed, but not listed": (Turn, "may_move", lambda *_: True, "is allowed, but not listed"),
    "not offered": (Turn, "move_offer", lambda *_: None, r"No offer leads to .*'move"),
    "offered in vain": (Turn, "shortcuts", lambda *_: [Offer("end; end", "x")], "'end; end' is refused"),
    "refusal crashes": (Turn, "refuse_verb", lambda *_: 1 / 0, "Refusing .* crashes"),
    "mute refusal": (Turn, "refuse_move", lambda *_: Refusal("", ""), "not refused with a reason"),
    "refusal acts": (
        Hide,
        "refuse_hiding",
        lambda it, _, world, *__: setattr(world.state, "wind", 1),
        "refused action changed",
    ),
    "why_not crashes": (Turn, "aimed", lambda it, _, at: it if at < 300 else 1 / 0, "why_not.* crashes"),
    "why_not lies": (Turn, "aimed", lambda *_: 909, "is legal, but why_not says"),
    "wrong chances": (Turn, "odds", shift_chances, "has a chance of 0.5"),
    "wrong outcome": (Shot, "run", shot_hits_harder, "/3 is 'loses 1' in one and 'loses 2'"),
    "no battle": (RULES, "battle_outcome", lambda *_: None, "leads to no battle"),
    "shared state": (World, "copy", copy_shares_places, "earlier state changed|leaks|No offer leads"),
    "reveal undone": (
        Hide,
        "run",
        lambda it, _, world: setattr(world, "revealed", False),
        "Undo crosses a roll or a reveal",
    ),
    "a glimpse undone": (Hide, "hide", glimpse, "Undo crosses an action that shows blue a hidden fact"),
    "lossy save": (RULES, "restore", restore_forgets, "resumed game looks different"),
    "scene off the record": (RULES, "scene", unrecorded_scene, "frame .* is not the live scene"),
    "bare hex": (Turn, "prompt", lambda *_: Prompt("Go to 0101."), "without `token` in the text 'Go to 0101"),
    "token for a program": (Turn, "move_offer", lambda it, *_: replace(it, anchor="⟦0101⟧"), "for programs"),
    "broken token": (Turn, "prompt", lambda *_: Prompt("Go to ⟦01"), "A token is left"),
    "unknown section": (Turn, "prompt", lambda it, *_: replace(it, section="9.9"), "not in the manual: 9.9"),
    "leak in the view": (
        Hide,
        "prompt",
        lambda it, _, *seat: Prompt(f"{enemy_at(*seat)}"),
        "leaks.*/view/prompt",
    ),
    "leak in the log": (Hide, "hide", log_aloud, "leaks.*/log"),
    "leak of a roll": (Hide, "run", log_wind, "leaks to blue.*/log"),
    "leak in a refusal": (
        Hide,
        "refuse_hiding",
        lambda it, _, world, side, *__: Refusal("", f"{enemy_at(world, side)}"),
        "leaks.*/refusals",
    ),
    "leak in the sample": (Game, "guess", lambda it, game, *_: game.copy(), "leaks.*/sample"),
    "leak of the dice": (Turn, "prompt", next_roll, "leaks.*/view/prompt"),
    "leak to spectators": (
        RULES,
        "scene",
        lambda it, world, side, **_: it if side else replace(it, phase=str(world.state.wind)),
        "leaks to spectators",
    ),
}


def break_rule(monkeypatch, owner, method, instead):
    true = getattr(owner, method)
    choices_of.cache_clear()
    monkeypatch.setattr(
        owner, method, lambda *given, **named: instead(true(*given, **named), *given, **named)
    )


@pytest.mark.parametrize("fault", BREAKS)
def test_a_broken_game_fails(fault, duels, monkeypatch):
    *how, complaint = BREAKS[fault]
    break_rule(monkeypatch, *how)
    assert re.search(complaint, "\n".join(duels().failures))


@pytest.mark.parametrize(
    ("bot", "complaint"), [(Boastful, "leaks in the reasons"), (Fickle, "leaks.*/choice of basic")]
)
def test_a_game_whose_bot_leaks_a_secret_fails(bot, complaint, duels, monkeypatch):
    monkeypatch.setattr(RULES, "bots", {"basic": bot})
    assert re.search(complaint, "\n".join(duels().failures))


def test_a_failing_game_is_saved_where_it_failed(duels, monkeypatch, tmp_path):
    break_rule(monkeypatch, *BREAKS["why_not lies"][:3])
    assert str(path := tmp_path / "duel-0-0001-failed.json") in duels(save_dir=tmp_path).failures[0]
    assert hexfront.load(path).world.steps == [Turn("red")]


def test_a_game_plugs_in_by_its_entry_point_and_must_replay_in_a_fresh_process(monkeypatch, tmp_path):
    (info := tmp_path / "duel-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: duel\nVersion: 1\n", encoding="utf-8")
    (info / "entry_points.txt").write_text("[hexfront.games]\nduel = tests.duel:RULES\n", encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path), str(Path(__file__).parents[1])]))
    with duel.installed():
        game = duel.played("shoot")
        check_replay(game, Probe(""))
        break_rule(monkeypatch, Turn, "free", lambda it, *_: it[::-1])  # in this process alone
        with pytest.raises(Violation, match="differs in a fresh process"):
            check_replay(game, Probe(""))


@pytest.mark.parametrize(("name", "options"), [("winter-war", {"fog-of-war": "on"}), ("finnish-front", {})])
def test_no_change_of_phase_or_of_mover_that_can_be_undone_shows_a_secret(name, options):
    """That is where steps run by themselves, on the true units."""
    game, probe = hexfront.new_game(name, options=options, seed=1), Probe("")
    player = make_player("basic", game.rules, 1)
    while game.rules.turn(game.world) < 3:
        before, side = game.copy(), game.to_move
        game.apply(action := player.choose(game.seat(side)))
        moved_on = game.to_move != side or len(game.world.steps) < len(before.world.steps) - 1
        if (moved_on or " " not in action) and before.has_secrets and game.undo_depth():
            check_nothing_shown(before, game, side, action, probe)
    assert probe.checks["undos against twins"] > 3
