import json

import pytest

from hexfront import BadInput
from hexfront.engine.setup import Option
from hexfront.record.interventions import agree_draw, mark_restored, resign, take_back
from hexfront.record.saves import dumps, loads
from hexfront.record.turn_file import NeedsConsent, continued, read_turn, write_turn
from hexfront.record.verify import verify
from tests.duel import RULES, played
from tests.record.test_saves import forged

SENT = ("move 0102", "shoot")


def reply(*actions, **keys):
    return write_turn(played(*SENT, *actions, **keys), "blue")


def imported(data, *, held=SENT, **keys):
    return continued(played(*held), read_turn(data), "red", **keys)


def test_a_whole_game_is_played_by_passing_files():
    games = {"red": played("shoot")}
    games["blue"] = read_turn(write_turn(games["red"], "red")).game
    mover, other = "blue", "red"
    while games[mover].result is None:
        games[mover].apply("shoot")
        games[other] = continued(
            loads(dumps(games[other])), read_turn(write_turn(games[mover], mover)), other
        )
        mover, other = other, mover
    assert dumps(games["red"]) == dumps(games["blue"])
    assert verify(games["red"]).ok


def test_a_turn_file_is_also_a_save():
    assert loads(reply("shoot")).view("red") == played(*SENT, "shoot").view("red")


@pytest.mark.parametrize(
    ("data", "held", "cause"),
    [
        (lambda: reply("shoot", seed=2), SENT, "belongs to another game"),
        (lambda: write_turn(played(*SENT), "red"), SENT, "that you sent"),
        (lambda: reply("shoot"), (*SENT, "shoot"), "nothing new"),
        (lambda: reply("shoot"), (*SENT, "shoot", "end"), "is old"),
        (lambda: reply("shoot"), ("move 0103", "shoot"), "differs from your game from action 5"),
        (lambda: reply("shoot", "end"), SENT, r"action 8 \(end\) is made for you"),
        (lambda: dumps(played(*SENT, "shoot")), SENT, "a save, not a turn file"),
        (lambda: reply("shoot")[:-40], SENT, "cut off"),
        (lambda: reply("move 0202").replace(b"move 0202", b"move 0203"), SENT, "edited or damaged"),
        (lambda: reply("shoot").replace(b'"sender":"blue"', b'"sender":"red"'), SENT, "edited or damaged"),
        (lambda: forged(reply("shoot"), ("journal", 6, "rolls"), [9]), SENT, "altered"),
        (lambda: forged(reply("end"), ("pack", "files", "notes.csv"), "x"), SENT, "other components"),
    ],
)
def test_a_wrong_file_is_refused_with_its_cause(data, held, cause):
    with pytest.raises(BadInput, match=cause):
        imported(data(), held=held)


def test_a_mail_program_may_reformat_the_file():
    data = json.dumps(json.loads(reply("shoot")), indent=1).replace("\n", "\r\n").encode("utf-8-sig")
    assert len(imported(data).history()) == 7


def test_the_receivers_standing_orders_may_act_for_them(monkeypatch):
    order = Option("turn", "Turn", "", {"ask": "Ask", "end": "Pass"})
    monkeypatch.setattr(RULES, "standing_orders", (order,))
    monkeypatch.setattr(RULES, "standing_answer", lambda seat, orders: orders["turn"])
    orders = {"red": {"turn": "end"}}
    assert imported(write_turn(played(*SENT, "shoot", "end"), "blue", orders)).to_move == "blue"
    with pytest.raises(BadInput, match="made for you"):
        imported(write_turn(played(*SENT, "shoot", "shoot"), "blue", orders))
    with pytest.raises(BadInput, match="Unknown turn value 'fly'"):
        write_turn(played(), "blue", {"red": {"turn": "fly"}})


@pytest.mark.parametrize("deed", [agree_draw, mark_restored, lambda game: take_back(game, "blue", 5)])
def test_what_needs_consent_is_put_to_the_receiver(deed):
    deed(game := played(*SENT, "shoot"))
    with pytest.raises(NeedsConsent):
        imported(write_turn(game, "blue"))
    assert verify(imported(write_turn(game, "blue"), agreed=True)).ok


def test_a_sender_resigns_only_for_themselves():
    resign(game := played(*SENT), "blue")
    assert imported(write_turn(game, "blue")).result.winner == "red"
    resign(game := played(*SENT), "red")
    with pytest.raises(BadInput, match="made for you"):
        imported(write_turn(game, "blue"), agreed=True)
