"""Notifications go through the real Apprise, to a mock service on loopback."""

import json
import queue
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from hexfront.server import notify
from hexfront.server.messages import Settings
from hexfront.server.seating import Seat
from tests.server.harness import duel_under_way


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setattr(notify, "GRACE_SECONDS", 0)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    inbox = queue.Queue()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            inbox.put(
                (self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))["message"])
            )
            self.send_response(200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        inbox.url = f"json://127.0.0.1:{server.server_port}"
        yield inbox
        server.shutdown()


def configure(club, **settings):
    return club.put("/api/host", json=settings, headers=club.as_host)


def set_by_host(seat, side, address):
    return seat.http.post(
        f"{seat.path}/seat", json={"side": side, "notify": address}, headers=seat.http.as_host
    )


def test_a_player_who_is_away_is_told_once_and_of_the_end(club, service):
    red, blue = duel_under_way(club)
    assert set_by_host(red, "blue", f"{service.url}/blue").is_success
    assert service.url not in red.get("state").text + blue.get("state").text

    red.act("end")
    path, message = service.get(timeout=20)
    assert (path, message.partition(":")[0]) == ("/blue", "It is the Blue player's move")
    red.undo()
    red.act("end")
    red.post("deal", deal="resign")

    assert "The game is over" in service.get(timeout=20)[1]


def test_a_player_is_told_again_after_coming_back_to_move(club, service):
    red, blue = duel_under_way(club)
    set_by_host(red, "blue", service.url)
    for _ in range(2):
        red.act("end")
        assert "Blue player's move" in service.get(timeout=20)[1]
        blue.poll()
        blue.act("end")
        red.poll()


def test_the_clubs_channel_hears_of_turns(club, service):
    red, _ = duel_under_way(club)
    assert configure(club, announce=[f"{service.url}/club"]).is_success

    red.act("end")

    assert service.get(timeout=20)[0] == "/club"
    assert service.url not in club.get("/api/host").text


def test_a_players_own_address_takes_the_hosts_leave(club, service):
    red, blue = duel_under_way(club)

    def give(address):
        return blue.send("seat", side="blue", notify=address)

    assert {give(address).status_code for address in (service.url, "blue@example.test")} == {400}
    configure(club, services=["JSON://"])
    assert {
        give(each).status_code for each in (f"{service.url}?x=1", service.url.replace("json", "xml"))
    } == {400}
    assert give(f"{service.url}/own").json()["notified"]
    red.act("end")
    assert service.get(timeout=20)[0] == "/own"


def test_leave_that_is_withdrawn_ends_a_players_address():
    assert notify._url_for(Settings(), Seat(address="json://127.0.0.1")) is None


def test_mail_goes_from_the_hosts_account_to_the_player_alone():
    settings = Settings(mail="mailto://me:word@127.0.0.1?from=host@example.test")

    url = notify._url_for(settings, Seat(address="a+b@example.test"))

    assert [address for _, address in notify._service(url, "").targets] == ["a+b@example.test"]
    assert notify._url_for(settings, Seat(address="a@example.test&bcc=b@example.test")) is None


def test_bad_settings_name_their_cause(club, monkeypatch):
    assert "Address 1" in configure(club, announce=["pigeon://loft"]).json()["message"]
    monkeypatch.setattr(notify, "find_spec", lambda name: None)
    assert "hexfront[notify]" in configure(club, services=["json"]).json()["message"]
