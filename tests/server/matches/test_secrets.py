"""What a player must not get: the dice, the enemy's face-down units, and a second go at a finished game."""

import json

import hexfront
from tests.server.harness import FIRST, RULES, SECOND, Sitting, serving, sit_at


def test_only_a_seeded_server_repeats_its_dice(http, tmp_path):
    request = {"game": RULES.id, "players": {FIRST: "human", SECOND: "human"}}

    def dice(client):
        return Sitting(client, client.post("/api/matches", json=request).json()["token"]).game().world.dice

    with serving(tmp_path, seed=1) as seeded:
        assert dice(seeded) == dice(seeded)
    assert dice(http) != dice(http)
    assert http.post("/api/matches", json=request | {"seed": 1}).status_code == 400


def test_a_finished_game_cannot_be_undone(http):
    game = hexfront.from_position('game = "freezing-inferno"\nround = 8\nphase = "finnish actions"\nseed = 1')
    game.apply("end")
    assert game.result
    assert game.undo_depth()
    sitting = sit_at(http, game, soviet="passive")

    assert not sitting.view["can_undo"]
    assert sitting.post("undo").status_code == 409
    assert sitting.game().result == game.result


def test_frames_and_the_log_are_the_same_whatever_lies_face_down(tmp_path):
    def sent(http, hidden):
        game = hexfront.from_position(f"""
            game = "winter-war"
            options = {{ fog-of-war = "on" }}
            units = ["rifle-division at 0106", "{hidden} at 0601"]
            seed = 1
            [map]
            size = [7, 7]
            countries = {{ soviet = "0106" }}
            places = ["0106 soviet city Leningrad 30", "0601 finnish city Oulu"]
        """)
        sitting, frames = sit_at(http, game, finnish="passive"), []
        while "Turn 2" not in sitting.view["scene"]["phase"]:
            frames += sitting.act(
                next(o for o in reversed(sitting.view["offers"]) if not o["hex"])["action"]
            )["frames"]
            frames += sitting.wait_for_computer()
        assert any(line.get("side") == "finnish" for frame in frames for line in frame["lines"])
        return json.dumps([frames, sitting.log, sitting.view])

    with serving(tmp_path, seed=1) as http:
        assert sent(http, "division") == sent(http, "tank-detachment")
