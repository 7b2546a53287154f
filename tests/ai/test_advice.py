import pytest

import hexfront
from hexfront import BadInput
from hexfront.ai.hints import before_selecting, hint
from hexfront.ai.review import reviewed
from hexfront.ai.strong import strong_player
from hexfront.record import interventions
from tests.ai.test_strong import GAMES, planning

DUEL = """
game = "freezing-inferno"
round = 7
units = ["soviet tank 5 at 1118", "soviet hq at 1318",
    "soviet infantry 5 at 1803", "finnish infantry 4 at 1018"]
captured = "1803"
dice = [{die}]
"""


def advice(game):
    side = game.to_move
    before, selected = before_selecting(game, side)
    return hint(before, side, strong_player(game.rules, 0, 0), selected)


def follow(game, offer):
    side = game.to_move
    game.apply_all(offer.action, side)
    for action in offer.onward:
        if game.to_move != side or action not in game.legal_actions():
            break
        game.apply(action)


@pytest.mark.parametrize("name", GAMES)
def test_hints_alone_carry_a_game_on_and_give_their_reasons(name):
    game = planning(name).copy()
    stage, reasons = game.rules.strategy.stage(game.world), set()
    for _ in range(80):
        offer = advice(game).offer
        assert offer.label
        reasons.add(offer.detail)
        follow(game, offer)
        if game.rules.strategy.stage(game.world) != stage:
            break
    assert game.rules.strategy.stage(game.world) != stage
    assert len(reasons) > 1


def test_a_hint_takes_back_a_selection_that_it_disagrees_with_and_goes_on_from_one_that_it_agrees_with():
    game = planning("freezing-inferno").copy()
    whole = advice(game).offer
    other = game.copy()
    other.apply(next(action for action in game.legal_actions() if action != whole.action))
    game.apply(whole.action)

    assert advice(other).offer.action == f"undo; {whole.action}"
    assert advice(game).offer.action == whole.onward[0]


def test_a_searched_hint_names_its_plan():
    game = planning("freezing-inferno")
    assert hint(game, game.to_move, strong_player(game.rules, 0, 0.1)).plan.startswith("The plan is to ")


@pytest.mark.parametrize(("die", "sign"), [(8, 1), (1, -1)])
def test_the_review_puts_a_swing_down_to_the_die_that_made_it(die, sign):
    game = hexfront.from_position(DUEL.format(die=die))
    game.apply_all("select st1; attack 1018")
    while game.to_move == "finnish":
        game.apply(game.legal_actions()[0])
    game.apply("end")
    with pytest.raises(BadInput, match="once it is over"):
        reviewed(game)
    interventions.resign(game, "finnish")

    review = reviewed(game)

    first = review.stages[0]
    assert first.title == "Round 7: Soviet turn"
    assert first.dice * sign > 0.01
    assert first.chance == pytest.approx(review.start + first.swing)
    assert 0 < review.dice_share <= 1
