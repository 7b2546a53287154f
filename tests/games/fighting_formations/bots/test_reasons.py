"""What the log says of the computer's choices."""

import hexfront
from hexfront.ai.autoplay import bots_for, play_actions, play_until
from hexfront.engine.scripted_player import Why, actions_in
from hexfront.games.fighting_formations.bots.basic import Basic
from hexfront.games.fighting_formations.constants import ENEMY
from tests.games.fighting_formations.table import ordered, position


def reasons_in(table):
    order = table.state.order
    play_until(table.game, bots_for(table.game, "basic"), lambda game: game.world.state.order != order, 30)
    return [line.text for line in table.game.log(None) if line.kind == "reason"]


def test_a_move_names_the_objective_that_it_is_for():
    def reasons(start):
        table = position(
            f"rifles at {start} active", order="american move", terms={"objectives": {"0501": 3}}
        )
        return table.world.scenario.objectives[501].name, reasons_in(table)

    name, near = reasons("0503")
    assert near == [f"Moves to take {name}."]
    assert reasons("0509")[1] == [f"Moves towards {name}."]


def test_a_shot_says_what_made_its_target_the_best():
    table = ordered("american fire", "rifles at 0507", "grenadiers at 0504 shaken", "mg-42 at 0604")

    assert reasons_in(table)[0].startswith("Fires at the Grenadiers squad: it is hit already")


def decided(world, side):
    actions = Basic(0).decide(world.copy(), side, world.legal(side))
    return actions_in(actions), [each.logged for each in actions if isinstance(each, Why) and each.logged]


def test_the_same_actions_get_the_same_words_whatever_the_players_secrets_are():
    game, compared = hexfront.new_game("fighting-formations", "run-for-the-ford", seed=2), set()
    for number, _ in zip(range(400), play_actions(game, bots_for(game, "basic")), strict=False):
        if (side := game.to_move) is None or game.world.state.placing:
            continue
        twin = game.guess(ENEMY[side], number).world
        (actions, words), (twins_actions, twins_words) = decided(game.world, side), decided(twin, side)
        if actions == twins_actions and twin.state != game.world.state:
            assert words == twins_words
            compared |= {text.split()[0] for text in words}
    assert {"Chooses", "Moves", "Fires"} <= compared


def test_a_secret_set_up_and_cards_have_no_reasons():
    game = hexfront.new_game("fighting-formations", "hedge-and-wire", seed=2)
    play_until(game, bots_for(game, "veteran"), max_actions=500)

    verbs = {entry.action.split()[0] for entry in game.history()}
    explained = {entry.action.split()[0] for entry in game.history() if entry.note}

    secret = {"suggest", "lift", "place", "ready", "reveal", "use", "play", "decline", "keep", "hold"}
    assert len(verbs & secret) > 6
    assert explained
    assert not explained & secret
