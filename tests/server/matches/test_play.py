from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

import hexfront
from hexfront.record.journal import plain
from hexfront.record.verify import verify
from hexfront.server.matches import computer
from hexfront.server.workers.thinking import Played
from tests.server.harness import (
    FIRST,
    RULES,
    SECOND,
    Sitting,
    finished_game,
    in_the_open,
    seeded_game,
    sit_at,
)


def writes_a_line_and_can_be_undone(game):
    last = game.history()[-1:]
    return last and last[0].lines and game.table_view(game.to_move).can_undo and not game.has_secrets


def before_last_action(game):
    action = game.history()[-1].action
    game.undo()
    return game, action


def test_a_game_against_the_computer_is_played_to_its_end(http):
    sitting, random = sit_at(http, hexfront.new_game(RULES.id, seed=1), **{SECOND: "basic"}), Random(1)
    while sitting.view["result"] is None:
        offers = [offer for offer in sitting.view["offers"] if not offer["action"].startswith("undo")]
        if sitting.state["thinking"]:
            sitting.wait_for_computer()
        else:
            sitting.act(random.choice([offer for offer in offers if offer["primary"]] or offers)["action"])

    game = sitting.game()
    assert verify(game).ok
    assert sitting.log == plain(game.log(FIRST))
    assert any(line.get("kind") == "reason" for line in sitting.log)
    assert http.get("/api/matches").json()["matches"][0]["result"] == plain(game.result)


def test_the_computers_turn_comes_as_light_frames(http):
    sitting = sit_at(http, seeded_game(in_the_open), **{FIRST: "basic"})
    read = len(sitting.log)

    frames = sitting.wait_for_computer()

    assert frames
    assert [line for frame in frames for line in frame["lines"]] == sitting.log[read:]
    assert not any(frame["scene"]["overlays"] or frame["scene"]["panels"] for frame in frames)
    last, now = frames[-1]["scene"]["pieces"], sitting.view["scene"]["pieces"]
    assert [(p["id"], p["hex"]) for p in last] == [(p["id"], p["hex"]) for p in now]


def test_two_secret_setups_of_different_lengths_look_alike(http, monkeypatch):
    start = hexfront.new_game(RULES.id, seed=1)
    hider = start.to_move
    lengths, replies = set(), []
    for seed in (1, 2, 3):
        played = start.copy()
        random = Random(seed)
        while played.to_move == hider:
            played.apply(random.choice(played.legal_actions()))
        assert played.has_secrets

        async def think(game, task, answerer, played=played):
            return Played([(None, entry.action, "") for entry in played.history()], answerer, None, 0)

        monkeypatch.setattr(computer, "think", think)
        sitting = sit_at(http, start, **{hider: "random"})
        frames = sitting.wait_for_computer()
        lengths.add(len(played.history()))
        replies.append((frames, sitting.log, sitting.view, sitting.state["prompt_number"]))

    assert len(lengths) > 1
    assert replies[0] == replies[1] == replies[2]


def test_at_one_screen_a_curtain_falls_between_secret_setups(http):
    game = hexfront.new_game(RULES.id, seed=1)
    hider, random = game.to_move, Random(1)
    sitting = sit_at(http, game)
    while game.to_move == hider:
        assert not sitting.state["curtain"]
        action = random.choice(game.legal_actions())
        game.apply(action)
        sitting.act(action)

    assert sitting.state["curtain"]
    assert sitting.state["frames"] == []
    assert sitting.view == game.view(game.to_move)
    assert sitting.log == plain(game.log(game.to_move))
    assert Sitting(http, sitting.token).state["curtain"]


def test_no_curtain_falls_without_secrets(http):
    assert not sit_at(http, seeded_game(in_the_open)).state["curtain"]


def test_undo_shortens_the_log_and_the_stored_game(http):
    game, action = before_last_action(seeded_game(writes_a_line_and_can_be_undone))
    sitting = sit_at(http, game)
    view, log, save = sitting.view, sitting.log, sitting.save()
    sitting.act(action)
    assert len(sitting.log) > len(log)

    sitting.undo()

    assert (sitting.view, sitting.log, sitting.save()) == (view, log, save)


def test_a_second_tab_hears_of_an_action(http):
    game, action = before_last_action(seeded_game(writes_a_line_and_can_be_undone))
    sitting = sit_at(http, game)
    tab = Sitting(http, sitting.token)

    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(http.get, f"{tab.path}/state", params={"after": tab.state["cursor"]})
        sitting.act(action)
        tab.take(waiting.result())

    assert (tab.view, tab.log) == (sitting.view, sitting.log)


def test_an_action_sent_twice_is_played_once(http):
    sitting = sit_at(http, seeded_game(in_the_open))
    played = len(sitting.game().history())
    action = sitting.game().legal_actions()[0]

    first, second = (sitting.post("action", action=action) for _ in range(2))

    assert (first.status_code, second.status_code) == (200, 409)
    assert "nothing was done" in second.json()["message"]
    assert len(sitting.game().history()) == played + 1


def test_an_illegal_action_gives_the_engines_reason_and_changes_nothing(http):
    game = seeded_game(in_the_open)
    sitting = sit_at(http, game)
    save = sitting.save()
    action = f"{game.legal_actions()[0]}; fly to the moon"
    with pytest.raises(hexfront.IllegalAction) as refusal:
        game.apply_all(action)

    reply = sitting.post("action", action=action)

    assert reply.status_code == 400
    assert reply.json() == {"message": refusal.value.reason, "section": refusal.value.section}
    assert sitting.save() == save
    sitting.act(game.legal_actions()[0])  # the prompt still stands


def test_why_not_gives_the_rule(http):
    hexes = [cell.hex for cell in hexfront.new_game(RULES.id).sheet().cells]
    game = seeded_game(lambda game: game.why_not(game.to_move, hexes[0]))
    sitting = sit_at(http, game)

    assert http.get(f"{sitting.path}/why-not", params={"hex": hexes[0]}).json() == plain(
        game.why_not(game.to_move, hexes[0])
    )
    assert "'north'" in http.get(f"{sitting.path}/why-not", params={"hex": "north"}).json()["message"]
    assert "hex" in http.get(f"{sitting.path}/why-not").json()["message"]


def test_a_replay_agrees_with_its_index(http):
    game = finished_game()
    path = f"{sit_at(http, game).path}/replay"
    index = http.get(path).json()
    ends, chapter = index["log_ends"], index["chapters"][-1]

    def frames(start, count):
        return http.get(f"{path}/frames", params={"start": start, "count": count}).json()["frames"]

    assert index["log"] == plain(game.log(None))
    assert (len(ends), ends[-1]) == (index["length"], len(index["log"]))
    assert [f["lines"] for f in frames(40, 20)] == [
        index["log"][ends[n - 1] : ends[n]] for n in range(40, 60)
    ]
    assert chapter["title"] in [line["text"] for line in frames(chapter["frame"], 1)[0]["lines"]]
    [last] = frames(index["length"] - 1, 5)
    assert last["scene"]["pieces"] == plain(game.scene(None).pieces)
    for query in ({"start": -1}, {"start": index["length"]}, {"count": 101}, {"start": "x"}):
        assert http.get(f"{path}/frames", params=query).status_code == 400


@pytest.mark.parametrize("route", ["replay", "replay/frames"])
def test_a_running_game_has_no_replay(http, route):
    reply = http.get(f"{sit_at(http, seeded_game(in_the_open)).path}/{route}")

    assert reply.status_code == 400
    assert "once it is over" in reply.json()["message"]
