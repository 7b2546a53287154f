"""Games by turn files."""

import pytest

from tests.server.harness import Sitting, create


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
