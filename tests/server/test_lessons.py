import pytest

from hexfront.core.lessons import lesson_of
from hexfront.core.registry import all_rules
from hexfront.server import founding
from hexfront.server.messages import NewMatch
from tests.packs.making import play
from tests.server.harness import Sitting


def begin(http, game, part):
    reply = http.post("/api/matches", json={"game": game, "lesson": part}, headers=http.as_host).json()
    at = Sitting(http, reply["token"], reply["secret"])
    at.wait_for_computer()
    return at


@pytest.mark.parametrize("game", all_rules())
def test_every_beat_can_be_played_and_cites_a_rule(club, game):
    *guided, _ = lesson_of(all_rules()[game]).parts
    sections = {section.number for section in all_rules()[game].manual()}
    for number, part in enumerate(guided):
        at = begin(club, game, number)
        for beat in part.beats:
            coaching = at.state["coaching"]
            assert (coaching["text"], coaching["astray"], beat.section in sections) == (beat.say, False, True)
            at.take(at.post("action", action=coaching["action"], onward=coaching["onward"]))
            at.wait_for_computer()
        assert (at.state["coaching"]["finished"], at.state["coaching"]["text"]) == (True, part.after)


@pytest.mark.parametrize("game", all_rules())
def test_a_lesson_ends_in_a_fight_with_real_dice(game):
    parts = lesson_of(all_rules()[game]).parts
    fight = founding.begun(NewMatch(game, lesson=len(parts) - 1), None, None)
    assert (parts[-1].beats, fight.world.dice.forced, fight.sheet().source) == ((), (), "house")
    assert play(fight).result is not None


def test_a_player_may_stray_and_come_back(club):
    at = begin(club, "freezing-inferno", 0)
    assert at.act("select st1")["coaching"]["astray"]
    assert at.undo()["coaching"]["action"] == "select si1"
