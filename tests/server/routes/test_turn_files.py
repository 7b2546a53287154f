"""Games by turn files."""

import pytest

import hexfront
from hexfront.record.interventions import resign
from hexfront.record.saves import dumps
from hexfront.record.turn_file import continued, read_turn, write_turn
from hexfront.server.backups import back_up, restore
from tests.duel import RULES, played
from tests.record.test_saves import forged
from tests.server.harness import Sitting, create, serving


def deliver(data, seat, **params):
    return seat.http.post(f"{seat.path}/turn", content=data, params=params, headers=seat.headers)


@pytest.fixture
def pair(club):
    """Each holds a match of their own, as they would on two machines. It is red's move."""
    red = create(club, mode="post", scenario="long")
    red.act("hide 0101; ready")
    seated = club.post("/api/imports?mode=post", content=red.get("turn").content, headers=club.as_host).json()
    blue = Sitting(club, seated["token"], seated["secret"])
    assert blue.view["scene"]["pieces"] == []
    blue.act("hide 0201; ready")
    assert deliver(blue.get("turn").content, red).status_code == 204
    red.poll()
    return red, blue


def test_a_game_is_played_to_its_end_by_post(pair):
    mover, other = pair
    assert all("relies on trust" in each.notices() for each in pair)
    while mover.view["result"] is None:
        mover.act("shoot")
        assert deliver(mover.get("turn").content, other).status_code == 204
        assert other.poll()["frames"]
        mover, other = other, mover

    assert mover.log == other.log


def test_a_file_counts_once_and_only_for_its_receiver(pair):
    red, blue = pair
    red.act("shoot")
    file = red.get("turn").content
    assert red.post("action", action="end").status_code == 400

    replies = [
        deliver(data, seat) for data, seat in ((file, red), (file[:99], blue), (file, blue), (file, blue))
    ]

    assert [reply.status_code for reply in replies] == [400, 400, 204, 400]
    assert "nothing new" in replies[-1].json()["message"]


def test_a_draw_by_post_waits_for_the_receivers_consent(pair):
    red, blue = pair
    red.take(red.post("deal", deal="draw"))
    file = red.get("turn").content

    assert deliver(file, blue).status_code == 428
    assert blue.reload()["match"]["result"] is None
    assert deliver(file, blue, agreed=True).status_code == 204
    assert blue.poll()["match"]["result"]


def opened(club, file, headers=None, **params):
    query = {"mode": "post"} | params
    return club.post("/api/imports", params=query, content=file, headers=headers or club.as_host)


def seat_from(club, reply):
    assert reply.status_code == 201, reply.text
    return Sitting(club, reply.json()["token"], reply.json()["secret"])


@pytest.mark.parametrize("attempt", ["shoot", "resign"])
@pytest.mark.parametrize("deleted", [False, True])
def test_loading_a_file_again_continues_the_first_attempt(club, pair, deleted, attempt):
    red, blue = pair
    red.act("shoot")
    file = red.get("turn").content
    assert seat_from(club, opened(club, file)).token == blue.token
    blue.reload()
    blue.take(blue.post("deal", deal="resign")) if attempt == "resign" else blue.act("shoot")
    if deleted:
        assert club.delete(blue.path, headers=blue.headers).status_code == 204
        assert blue.get("state").status_code == 404
        assert blue.token not in club.get("/api/matches", headers=club.as_host).text

    again = seat_from(club, opened(club, file))

    assert (again.token, again.log, again.view) == (blue.token, blue.log, blue.view)
    assert "from where you left it" in again.notices()


def test_holding_the_file_does_not_give_a_stranger_the_receivers_seat(club, pair):
    red, blue = pair
    club.put("/api/host", json={"anyone_creates": True}, headers=club.as_host)
    red.act("shoot")
    file = red.get("turn").content

    assert opened(club, file, red.headers).status_code == 409
    assert seat_from(club, opened(club, file, blue.headers)).token == blue.token


def test_no_import_shows_a_running_games_secrets(tmp_path, no_workers):
    game = hexfront.new_game("duel", seed=1)
    game.apply_all("hide 0101; ready")
    with serving(tmp_path) as http:
        for mode in ("screen", "online"):
            assert (
                "opens only as a game by turn file" in opened(http, write_turn(game, "red"), mode=mode).text
            )
        blue = seat_from(http, opened(http, write_turn(game, "red")))
        assert blue.view["scene"]["pieces"] == []
        assert "that you sent" in opened(http, blue.get("turn").content).text
        resign(game, "red")
        assert opened(http, write_turn(game, "red"), mode="screen").status_code == 201


def test_a_claim_of_older_rules_gets_nothing_into_a_running_game(club, pair, monkeypatch):
    red, blue = pair
    red.act("shoot")
    monkeypatch.setattr(RULES, "revision", 2)
    file = forged(red.get("turn").content, ("journal", -1, "rolls"), [9])

    assert deliver(file, blue, agreed=True).status_code == 400
    assert opened(club, file).status_code == 428
    beside = seat_from(club, opened(club, file, agreed="true"))

    assert (blue.reload()["match"]["to_move"], blue.state["match"]["unchecked"]) == ("red", "")
    assert beside.token != blue.token
    assert "action 5" in beside.state["match"]["unchecked"]
    assert seat_from(club, opened(club, file, agreed="true")).token == beside.token


@pytest.mark.parametrize("mode", ["screen", "online"])
def test_a_save_that_claims_older_rules_opens_marked(club, monkeypatch, mode):
    monkeypatch.setattr(RULES, "revision", 2)
    honest = forged(dumps(played("shoot")), ("revision",), 1)
    edited = forged(honest, ("journal", -1, "rolls"), [9])

    assert seat_from(club, opened(club, honest, mode=mode)).state["match"]["unchecked"] == ""
    seat = seat_from(club, opened(club, edited, mode=mode))
    assert "unchecked" in seat.state["match"]["unchecked"]
    assert "unchecked" in seat.notices()
    if mode == "screen":
        wish = {"players": {"red": "human", "blue": "human"}, "confirmed": True}
        branch = club.post(f"{seat.path}/branch", json=wish, headers=seat.headers | club.as_host)
        assert "unchecked" in branch.json()["unchecked"]


@pytest.mark.parametrize("lost", ["nothing", "my move", "the reply and a try"])
def test_a_restored_game_takes_the_reply(tmp_path, no_workers, lost):
    """If the reply had been loaded before the restore, its dice may be known, and are re-keyed."""
    data, theirs = tmp_path / "data", played()
    with serving(data) as http:
        red = seat_from(http, opened(http, write_turn(theirs, "blue")))
        if lost != "my move":
            red.act("end")
        back_up(data, tmp_path / "backup")
        if lost == "my move":
            red.act("end")
        theirs.apply("end"), theirs.apply("end")
        reply = write_turn(theirs, "blue")
        if lost == "the reply and a try":
            assert deliver(reply, red).status_code == 204
            red.reload(), red.act("shoot")
        else:
            red.take(red.post("deal", deal="resign"))
        assert restore(data, tmp_path / "backup").restored
        red.reload()

        if lost == "my move":
            assert "1 of your own actions" in deliver(reply, red).text
        assert deliver(reply, red, agreed=lost == "my move").status_code == 204
        red.reload(), red.act("shoot")
        answer = read_turn(red.get("turn").content)

    re_keyed = any(entry.event == "restore" for entry in answer.game.history())
    assert re_keyed == (lost == "the reply and a try")
    assert continued(theirs, answer, "blue", agreed=re_keyed).to_move == "blue"
