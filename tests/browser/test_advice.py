from playwright.sync_api import expect

import hexfront
from hexfront.ai.players import make_player
from hexfront.lab.simulation import play_out

LESSON = "fighting-formations"


def test_the_computer_sets_up_advises_and_plays_hard(player):
    player.begin(LESSON, "strong")
    player.answer(player.button("Play this phase for me").click)
    assert any(piece["side"] == "american" for piece in player.view()["scene"]["pieces"])

    player.page.keyboard.press("h")

    advice = player.region("Advice")
    expect(advice).to_contain_text("The cube costs")
    player.answer(advice.get_by_role("button", name="Do it").click)
    expect(player.page.locator(".log")).to_contain_text("American order")
    expect(advice).not_to_contain_text("The cube costs")


def test_a_turning_point_of_the_review_opens_the_replay_there(player):
    game = hexfront.new_game(LESSON, seed=1)
    play_out(game, {side: make_player("basic", game.rules, 1) for side in game.sides})
    player.open(game)

    player.button("Review").click()

    review = player.page.get_by_role("dialog", name="Review")
    expect(review).to_contain_text("of the swings")
    review.get_by_role("button", name="Watch").last.click()
    last = [each for each in player.ask("review")["stages"] if each["turning"]][-1]
    expect(player.page.get_by_label("Moment in the game")).to_have_value(str(last["moment"]))
