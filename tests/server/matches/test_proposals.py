"""Resigning, draws, take-backs, and the dice that they must not compromise."""

from hashlib import sha256

import pytest

import hexfront
from hexfront.record import saves
from hexfront.record.journal import plain
from hexfront.record.luck import luck_of
from hexfront.record.verify import verify
from tests import duel
from tests.packs.making import play
from tests.record.test_by_hand import is_calm
from tests.server.harness import Sitting, claim, duel_under_way, online, sit_at, spectator


def deal(seat, kind, **fields):
    return seat.post("deal", deal=kind, **fields)


def answer(seat, kind):
    return deal(seat, kind, proposal=seat.reload()["proposal"]["number"])


def test_a_resignation_ends_the_game_and_opens_it_to_all(club):
    red, blue = online(club)
    watcher, promised = spectator(red), blue.state["commitment"]
    red.act("hide 0101")
    assert red.state["dice_key"] is None

    blue.take(deal(blue, "resign"))

    end = watcher.poll()
    assert end["match"]["result"]["winner"] == "red"
    assert sha256(bytes.fromhex(end["dice_key"])).hexdigest() == promised
    assert "You hide at 0101." in [line["text"] for line in watcher.log]
    assert watcher.log == blue.log
    assert verify(saves.loads(watcher.get("save").content), promised).ok
    assert watcher.get("replay").is_success
    assert deal(red, "resign").status_code == 409


def test_a_draw_takes_the_other_sides_consent(club):
    red, blue = duel_under_way(club)
    red.take(deal(red, "draw"))
    assert answer(red, "accept").status_code == 403
    assert deal(blue, "take-back").status_code == 409

    blue.take(answer(blue, "decline"))
    assert "declined the draw" in red.notices()
    assert blue.view["result"] is None
    deal(red, "draw")

    assert blue.take(answer(blue, "accept"))["match"]["result"]["winner"] is None


def test_consent_to_one_proposal_is_not_consent_to_the_next(club):
    red, blue = duel_under_way(club)
    red.act("shoot")
    number = red.take(deal(red, "take-back"))["proposal"]["number"]
    answer(red, "decline")
    deal(red, "draw")

    assert deal(blue, "accept", proposal=number).status_code == 409


def test_a_take_back_crosses_a_roll_and_the_game_still_verifies(club):
    red, blue = duel_under_way(club)
    before, promised = red.view["scene"], red.state["commitment"]
    red.act("move 0102")
    red.act("shoot")

    proposal = red.take(deal(red, "take-back", choices=2))["proposal"]
    assert [line["text"][:14] for line in proposal["lines"]] == ["The shot rolls"]
    blue.take(answer(blue, "accept"))

    assert red.post("action", action="end").status_code == 409
    assert red.poll()["view"]["scene"] == before
    red.act("shoot")
    assert verify(red.game(), promised).ok
    assert spectator(red).get("luck").json()["sides"] == plain(luck_of(red.game()))


def test_a_take_back_shows_the_other_side_no_secret_and_lapses_if_its_asker_plays_on(club):
    red, blue = online(club)
    assert "nothing to take back" in deal(red, "take-back").json()["message"]
    red.act("hide 0101")
    red.take(deal(red, "take-back"))
    assert blue.poll()["proposal"]["lines"] == []

    red.act("hide 0102")

    assert blue.poll()["proposal"] is None


def test_the_computer_allows_a_take_back_but_no_draw(club):
    red = sit_at(club, duel.played(), blue="passive")
    before = red.view["scene"]
    red.act("shoot")
    red.wait_for_computer()

    assert red.take(deal(red, "take-back"))["view"]["scene"] == before
    assert "does not agree" in deal(red, "draw").json()["message"]


def places(seat):
    return seat.game().world.state.places


def texts(proposal):
    return [line["text"] for line in proposal["lines"]]


MOVES_ON = {
    "an action": lambda blue: blue.act("shoot"),
    "an undo": lambda blue: blue.undo(),
    "the computer": lambda blue: (
        blue.take(blue.send("seat", side="blue", player="passive")),
        blue.wait_for_computer(),
    ),
}


@pytest.mark.parametrize("kind", ["take-back", "draw"])
@pytest.mark.parametrize("cause", MOVES_ON)
def test_a_proposal_lapses_when_the_game_moves_on(club, kind, cause):
    red, blue = duel_under_way(club)
    red.act("shoot")
    blue.poll()
    blue.act("move 0202")
    number = red.take(deal(red, kind))["proposal"]["number"]

    MOVES_ON[cause](blue)

    assert blue.reload()["proposal"] is None
    assert deal(blue, "accept", proposal=number).status_code == 409
    assert "has lapsed" in red.notices()


def test_a_take_back_shows_all_that_it_undoes(club):
    soviet, finnish = online(club, "freezing-inferno", side="soviet", options={"setup": "draft"})
    seats = {"soviet": soviet, "finnish": finnish}

    def place(count):
        for _ in range(count):
            mover = seats[soviet.view["to_move"]]
            mover.act("suggest 1")
            (finnish if mover is soviet else soviet).poll()

    place(soviet.view["to_move"] != "soviet")
    soviet.reload()
    told = len(soviet.log)
    place(24)
    soviet.reload()
    choices = sum(line.get("side") == "soviet" for line in soviet.log[told:])
    shown = soviet.get("take-back", choices=choices).json()
    soviet.take(deal(soviet, "take-back", choices=choices))

    proposal = finnish.reload()["proposal"]
    assert proposal["lines"] == shown["lines"] == soviet.log[told:]
    assert len(proposal["lines"]) > 20
    assert "of your own actions. Counters change at" in proposal["text"]
    finnish.take(answer(finnish, "accept"))
    soviet.poll()
    place(2)
    assert soviet.get("take-back").json()["lines"] == soviet.log[-2:]


def is_moving(game):
    can_select = any(action.startswith("select") for action in game.legal_actions())
    return can_select and is_calm(game) and last_to_act_but(game, game.to_move)


def last_to_act_but(game, side):
    return next((entry.side for entry in reversed(game.history()) if entry.side != side), None)


def test_a_hidden_action_shows_the_proposal_anew_and_tells_its_asker_nothing(club):
    game = play(hexfront.new_game("finnish-front", seed=1), "basic", 500, until=is_moving)
    other_side, asker_side = game.to_move, last_to_act_but(game, game.to_move)
    asker = sit_at(club, game, mode="online", side=asker_side)
    other = Sitting(club, asker.token, claim(asker, asker.state["invitation"]).json()["secret"])
    asker.reload()
    before = asker.take(deal(asker, "take-back"))
    stale = other.reload()["proposal"]
    menu = asker.get("adjustments").json()

    other.act(next(each for each in game.legal_actions(other_side) if each.startswith("select")))

    after = asker.reload()
    assert [after[part] for part in ("proposal", "view", "cursor")] == [
        before[part] for part in ("proposal", "view", "cursor")
    ]
    assert asker.get("adjustments").json() == menu
    assert other.state["proposal"]["text"] != stale["text"]
    assert deal(other, "accept", proposal=stale["number"]).status_code == 409
    other.take(answer(other, "accept"))
    assert verify(other.game()).ok


def test_a_take_back_in_a_secret_set_up_keeps_the_other_sides(club):
    red, blue = online(club)
    red.act("hide 0101")
    blue.act("hide 0201")
    red.act("hide 0102")
    blue.act("hide 0202")
    number = red.take(deal(red, "take-back", choices=2))["proposal"]["number"]
    blue.act("hide 0203; ready")
    assert (blue.state["proposal"]["number"], blue.state["proposal"]["lines"]) == (number, [])
    assert texts(red.reload()["proposal"]) == ["You hide at 0101.", "You hide at 0102."]

    blue.take(answer(blue, "accept"))

    assert places(red) == {"blue": 203}
    red.reload()
    red.act("hide 0103; ready")
    red.take(deal(red, "resign"))
    assert verify(red.game()).ok
    length = red.get("replay").json()["length"]
    last = red.get("replay/frames", start=length - 1).json()["frames"][0]["scene"]
    assert [piece["hex"] for piece in last["pieces"]] == ["0203", "0103"]


def test_a_take_back_into_a_secret_set_up_keeps_the_other_sides(club):
    red, blue = duel_under_way(club)
    red.take(deal(red, "take-back", choices=1))
    assert "1 of your own actions" in blue.reload()["proposal"]["text"]

    blue.take(answer(blue, "accept"))

    state = red.game().world.state
    assert (state.places, state.ready) == ({"blue": 201}, ())
    assert verify(red.game()).ok


def test_undo_in_a_secret_set_up_is_the_same_whatever_the_other_side_does(club):
    def views(interleaved):
        soviet, finnish = online(club, "freezing-inferno", side="soviet")
        seen = []
        for step in ("suggest 1", "lift si1", "undo", "lift si2", "remove", None, None, "ready", None, None):
            if interleaved:
                finnish.act("suggest 1" if len(seen) % 4 else "suggest 2")
            own = finnish.view
            seen.append(soviet.reload()["view"])
            soviet.act(step) if step else soviet.undo()
            seen.append((soviet.view, soviet.log))
            assert finnish.reload()["view"]["scene"]["pieces"] == own["scene"]["pieces"]
        assert (soviet.view["scene"]["pieces"], soviet.view["can_undo"]) == ([], False)
        assert verify(soviet.game()).ok
        return seen

    assert views(interleaved=True) == views(interleaved=False)
