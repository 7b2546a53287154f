"""Resigning, draws, take-backs, and the dice that they must not compromise."""

from hashlib import sha256

from hexfront.core import saves
from hexfront.core.journal import plain
from hexfront.core.luck import luck_of
from tests.core import duel
from tests.server.harness import duel_under_way, online, sit_at, spectator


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
    assert saves.verify(saves.loads(watcher.get("save").content), promised).ok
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
    assert saves.verify(red.game(), promised).ok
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
