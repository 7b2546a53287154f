import pytest

from hexfront.ai.autoplay import bots_for, play_until
from hexfront.engine.registry import all_rules
from hexfront.record.lessons import coaching, lesson_of
from hexfront.server.matches import create_match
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
            advice = at.state["coaching"]
            assert (advice["text"], advice["astray"], beat.section in sections) == (beat.say, False, True)
            at.take(at.post("action", action=advice["action"], onward=advice["onward"]))
            at.wait_for_computer()
        assert (at.state["coaching"]["finished"], at.state["coaching"]["text"]) == (True, part.after)


@pytest.mark.parametrize("game", all_rules())
def test_a_lesson_ends_in_a_fight_with_real_dice(game):
    parts = lesson_of(all_rules()[game]).parts
    fight = create_match.game_for(NewMatch(game, lesson=len(parts) - 1), None, None)
    assert (parts[-1].beats, fight.world.dice.forced, fight.sheet().source) == ((), (), "house")
    assert play(fight).result is not None


def test_a_player_may_stray_and_come_back(club):
    at = begin(club, "freezing-inferno", 0)
    assert at.act("select st1")["coaching"]["astray"]
    assert at.undo()["coaching"]["action"] == "select si1"


def take(game, offer, lesson, number):
    """A copy of the game after this offer, and the computer's reply to it."""
    game, bots = game.copy(), bots_for(game, lesson.parts[number].opponent)
    for action in (offer.action, *offer.onward):
        if action == offer.action or action in game.legal_actions(lesson.side):
            game.apply_all(action, lesson.side)
        assert play_until(game, bots, lambda game: game.to_move == lesson.side)
    return game


@pytest.mark.parametrize(
    ("name", "number"),
    [(name, number) for name, rules in all_rules().items() for number in range(len(lesson_of(rules).parts))],
)
def test_all_that_is_offered_at_any_step_works_and_so_does_the_reply(name, number):
    lesson, game = (
        lesson_of(all_rules()[name]),
        create_match.game_for(NewMatch(name, lesson=number), None, None),
    )
    for beat in (*lesson.parts[number].beats, None):
        offers = game.table_view(lesson.side).offers
        for offer in offers:
            after = take(game, offer, lesson, number)
            assert after.result or after.table_view(lesson.side).offers, offer
            assert coaching(after, number).text
        if beat:
            asked = next(offer for offer in offers if "; ".join((offer.action, *offer.onward)) == beat.do)
            game = take(game, asked, lesson, number)


def test_a_forced_roll_that_meets_another_die_does_not_stop_the_computer(club):
    at = begin(club, "finnish-front", 0)
    at.act("pass")
    at.wait_for_computer()
    assert "Turn 2" in at.view["scene"]["phase"]
    assert any("sets roll 1 to 0" in line["text"] for line in at.log)
