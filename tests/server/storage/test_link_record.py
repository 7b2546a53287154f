"""No restore revives a link that was replaced."""

import shutil

import pytest

from hexfront.server.backups import back_up, restore
from tests.server.harness import CLUB, Sitting, claim, create, duel_under_way, serving

pytestmark = pytest.mark.usefixtures("no_workers")
STRANGER = "the attempt of a stranger"


def opens(http, token, secret):
    return http.get(f"/api/matches/{token}/state", headers={"Hexfront-Seat": secret}).is_success


@pytest.mark.parametrize(
    "loss", ["game deleted", "database deleted", "database emptied", "new folder", "by hand", "folder lost"]
)
def test_what_was_replaced_after_the_backup_stays_dead(tmp_path, loss):
    data, backup = tmp_path / "data", tmp_path / "backup"
    with serving(data, **CLUB) as http:
        (red, blue), waiting = duel_under_way(http), create(http)
        address = {"side": "red", "notify": "json://127.0.0.1:9"}
        assert http.post(f"{red.path}/seat", json=address, headers=http.as_host).is_success
        back_up(data, backup)
        http.post(f"{red.path}/seat", json=address | {"notify": ""}, headers=http.as_host)
        watch, invitation = red.state["watch"], waiting.state["invitation"]
        red.send("links", replace="spectators")
        link = http.post(f"{red.path}/links", json={"replace": "blue"}, headers=http.as_host).json()
        heir, guest = (
            claim(*each).json()["secret"] for each in ((red, link["secret"]), (waiting, invitation))
        )
        if loss == "game deleted":
            assert all(http.delete(each.path, headers=http.as_host).is_success for each in (red, waiting))
    match loss:
        case "database deleted":
            (data / "games.sqlite").unlink()
        case "database emptied":
            (data / "games.sqlite").write_bytes(b"")
        case "new folder":
            data = tmp_path / "new"
        case "folder lost":
            shutil.rmtree(data)
    if loss == "by hand":
        shutil.copy(backup, data / "games.sqlite")
    else:
        done = restore(data, backup, new_links=loss == "folder lost")

    with serving(data, **CLUB) as http:
        red.http = waiting.http = http
        assert not opens(http, red.token, blue.secret)
        assert not opens(http, red.token, watch)
        assert claim(waiting, invitation, STRANGER).status_code == 403
        if loss == "folder lost":
            assert not opens(http, red.token, red.secret)
            red.secret = claim(red, done.new_links[0].seating.seats["red"].invitation).json()["secret"]
        else:
            assert opens(http, red.token, heir)
            assert opens(http, waiting.token, guest)
        seat = Sitting(http, red.token, red.secret)
        assert (seat.view, seat.state["notified"]) == (red.view, False)


def test_the_links_still_work_on_another_computer(tmp_path):
    with serving(tmp_path / "old", **CLUB) as http:
        red, _ = duel_under_way(http)
    back_up(tmp_path / "old", tmp_path / "backup")
    shutil.rmtree(tmp_path / "old")

    assert restore(tmp_path / "new", tmp_path / "backup").links_unknown == 1

    with serving(tmp_path / "new", **CLUB) as http:
        assert opens(http, red.token, red.secret)
