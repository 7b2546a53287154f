"""The short form that the table asks for says just what the whole state says."""

import re
from pathlib import Path
from random import Random

import msgspec
import pytest

import hexfront
from hexfront.engine.registry import all_rules
from hexfront.record.journal import plain
from hexfront.server import limits
from hexfront.server.matches.encoded_view import scene_changes, sharing_items
from hexfront.server.matches.sheets import encoded_sheet
from hexfront.server.table_messages import CHANGES_HEADER
from hexfront.view.scene import Gauge, Offer, Panel, Scene
from tests.server.harness import duel_under_way, online, spectator

LISTS = ("pieces", "markers", "overlays", "panels")
DEFAULTS = plain(Offer("", ""))


def changed(before, changes):
    def filled(name):
        return [before[name][item] if isinstance(item, int) else item for item in changes[name]]

    return changes | {name: filled(name) for name in LISTS}


def always_in_view(scene):
    return scene | {
        "pieces": [piece | {"facts": []} for piece in scene["pieces"]],
        "overlays": [each for each in scene["overlays"] if each["shown"]],
        "panels": [each for each in scene["panels"] if each["pinned"]],
    }


def short_state(seat, changes_from, **params):
    headers = seat.headers | {CHANGES_HEADER: changes_from}
    return seat.http.get(f"{seat.path}/state", params=params, headers=headers).json()


def expanded(seat, short, scene):
    frames = []
    for frame in short["frames"]:
        scene = changed(scene, frame["scene"])
        frames.append(frame | {"scene": always_in_view(scene)})

    def key(offer):
        return offer["action"], tuple(offer["onward"]), offer["hex"], offer["label"]

    moves = {key(offer): offer for offer in seat.get("moves").json()["offers"]}
    offers = [DEFAULTS | offer for offer in short["view"]["offers"]]
    assert not any(offer["path"] or offer["detail"] for offer in offers if key(offer) in moves)
    offers = [moves.get(key(offer), offer) for offer in offers]
    view = short["view"] | {"scene": changed(scene, short["view"]["scene"]), "offers": offers}
    return short | {"view": view, "frames": frames}


@pytest.mark.parametrize("name", all_rules())
def test_it_expands_to_the_whole_state_for_seats_and_spectators(club, monkeypatch, name):
    monkeypatch.setattr(limits.Rate, "wait", lambda *_: 0.0)
    monkeypatch.setattr("hexfront.server.http.request_context.WAIT_SECONDS", 0)
    sides = [side.id for side in all_rules()[name].sides]
    seats = dict(zip(sides, online(club, name, side=sides[0]), strict=True))
    everyone, random, frames = [*seats.values(), spectator(seats[sides[0]])], Random(1), 0
    for number in range(28):
        for seat in everyone[: 3 if number % 5 == 0 else 2]:  # the spectator falls behind
            cursor, scene = seat.state["cursor"], seat.view["scene"]
            short = short_state(seat, cursor, after=cursor)
            whole = expanded(seat, short, scene)
            if short["cursor"] == cursor:  # a unit was picked up and put down, and that is shown only once
                whole["frames"] = []
            assert whole == seat.poll()
            frames += len(short["frames"])
        mover = seats[everyone[0].view["to_move"]]
        offers = [each for each in mover.view["offers"] if not each["action"].startswith("undo")]
        usual = [each for each in offers if each["primary"] and number < 16]  # past the set-up
        assert mover.post("action", action=random.choice(usual or offers)["action"]).is_success
    assert frames


def test_only_a_cursor_of_ones_own_link_saves_anything(club):
    red, blue = duel_under_way(club)
    watcher = spectator(red)  # who is sent no frames on arriving
    pieces = watcher.view["scene"]["pieces"]

    def sent(cursor):
        return short_state(watcher, cursor)["view"]["scene"]["pieces"]

    assert sent(watcher.state["cursor"]) == list(range(len(pieces)))
    assert sent("nothing") == sent(blue.state["cursor"]) == pieces != []


def test_values_that_python_hashes_alike_are_told_apart():
    old, new = (Scene("", (), (), (), (Panel("", gauges=(Gauge("", value, 9),)),)) for value in (-1, -2))

    assert plain(scene_changes(new, old))["panels"][0]["gauges"][0]["value"] == -2


@pytest.mark.parametrize(
    ("titles", "sent"), [("abc", [0, 1, 2]), ("bc", [1, 2]), ("xabc", ["x", 0, 1, 2]), ("cxa", [2, "x", 0])]
)
def test_only_new_items_are_sent_wherever_the_old_ones_have_moved(titles, sent):
    old, new = (Scene("", (), (), (), tuple(map(Panel, each))) for each in ("abc", titles))

    assert [getattr(item, "title", item) for item in scene_changes(new, old).panels] == sent
    assert sharing_items(new, old) == new


def test_the_table_fills_in_the_same_defaults():
    source = (Path(__file__).parents[3] / "web/src/api/shortState.ts").read_text(encoding="utf-8")
    fields = re.findall(
        r"(\w+): (.*),", source.partition("OFFER_DEFAULTS")[2].partition("};")[0].partition("{")[2]
    )

    assert {"action": "", "label": ""} | {
        name: msgspec.json.decode(text) for name, text in fields
    } == DEFAULTS


@pytest.mark.parametrize("name", all_rules())
def test_each_scenario_gets_its_own_sheet(name):
    for scenario in all_rules()[name].scenarios[:3]:
        game = hexfront.new_game(name, scenario.id)
        assert encoded_sheet(game) == msgspec.json.encode(game.sheet())
