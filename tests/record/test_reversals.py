"""An adjustment and its inverse lose nothing: in every game, for every value that can be adjusted."""

from functools import cache

import pytest

import hexfront
from hexfront import BadInput
from hexfront.engine.registry import all_rules
from hexfront.record import interventions, saves
from hexfront.record.adjustments import Adjusting
from hexfront.record.journal import snapshot_of
from hexfront.record.verify import verify
from tests.packs.making import play
from tests.record.test_by_hand import calm, is_calm

EVERY_GAME = pytest.mark.parametrize("name", all_rules())


def pieces(game):
    return game.rules.scene(game.world, None, reveal=True).pieces


@cache
def under_way(name):
    """Some units have moved. It has no history, which only makes the tests quick."""
    game = play(play(calm(name).copy(), "basic", 12), "basic", until=is_calm)
    return hexfront.Game(game.rules, game.setup, game.pack, game.world)


def adjusted(game, *adjustments):
    game = game.copy()
    for adjustment in adjustments:
        interventions.adjust(game, game.sides[0], adjustment)
    return game


def position(game):
    snapshot = snapshot_of(game.world)
    return snapshot.state, snapshot.steps


def controls(game):
    """Each track, and each control of a piece or hex in each value that it has, with how to write it."""
    adjusting, found = Adjusting(game, game.sides), {}
    for control in adjusting.menu().tracks:
        found["set", control.group or control.id, control.value] = f"set {control.id}", control
    adjuster = game.rules.adjuster
    for piece in pieces(game):
        for control, _ in adjuster.of_piece(game.world, piece.id):
            found["piece", control.id, control.value] = f"mark {piece.id} {control.id}", control
    for cell in game.sheet().cells:
        for control, _ in adjuster.of_hex(game.world, int(cell.hex)):
            found["hex", control.id, control.value] = f"mark {cell.hex} {control.id}", control
    return found.values()


@EVERY_GAME
def test_a_value_that_is_set_back_leaves_the_game_as_it_was(name):
    game, tried = under_way(name), 0
    for head, control in controls(game):
        values = control.choices or (control.low, (control.low + control.high) // 2, control.high)
        for value in {*map(str, values)} - {control.value}:
            try:
                there = adjusted(game, f"{head} {value}")
            except BadInput:
                continue  # the rules allow no such position
            if not is_calm(there):
                continue  # a phase has begun with a choice, and nothing can be adjusted during one
            gone = {piece.id: piece.hex for piece in pieces(game)}
            gone = [f"add {id_} {at}" for id_, at in gone.items() if head == f"mark {id_} box"]
            back = adjusted(there, *(gone or [f"{head} {control.value}"]))
            assert position(back) == position(game), f"{head} {value}"
            tried += 1
    assert tried > 20


@EVERY_GAME
def test_a_value_that_is_corrected_is_as_if_it_were_set_once(name):
    game, tried = under_way(name), 0
    for head, control in controls(game):
        values = [*map(str, control.choices or (control.low, control.low + 2, control.high))]
        values = [value for value in values if value != control.value]
        if len(values) < 2 or head.endswith(" box"):  # a piece in a box has no controls
            continue
        try:
            slip, meant = (adjusted(game, f"{head} {value}") for value in (values[-1], values[-2]))
        except BadInput:
            continue
        if is_calm(slip) and not slip.history()[-1].rolls:
            assert position(adjusted(slip, f"{head} {values[-2]}")) == position(meant), head
            tried += 1
    assert tried >= 3


@pytest.mark.parametrize(
    "slips", [["set turn 9"], ["set turn 3", "set turn 9"], ["set turn 9", "set frozen no"]]
)
@pytest.mark.parametrize("turn", [1, 4])
def test_a_wrong_turn_leaves_no_freeze(slips, turn):
    game = calm("winter-war")
    state = adjusted(game, *slips, f"set turn {turn}").world.state
    assert (state.turn, state.frozen, state.naval) == (turn, False, game.world.state.naval)


@EVERY_GAME
def test_a_piece_that_is_taken_back_has_taken_nothing(name):
    game, tried = under_way(name), 0
    places = [
        cell.hex
        for cell in game.sheet().cells
        if any(each.control.id == "holder" for each in game.rules.adjuster.of_hex(game.world, int(cell.hex)))
    ]
    ours = {piece.side: piece for piece in pieces(game) if piece.symbol and not piece.aloft}
    taken = {piece.hex for piece in pieces(game)}
    spares = {spare.side: spare for spare in Adjusting(game, game.sides).menu().spares[::-1] if spare.symbol}
    for side, piece in ours.items():
        near = [f"{int(piece.hex) + step:04}" for step in (1, -1)]
        for at in [at for at in (*near, *places) if at not in taken][:5]:
            try:
                moved = adjusted(game, f"move {piece.id} {at}")
                added = adjusted(game, f"add {spares[side].id} {at}")
            except BadInput:
                continue
            (new,) = (each.id for each in pieces(added) if each.hex == at)
            assert position(adjusted(moved, f"move {piece.id} {piece.hex}")) == position(game)
            assert position(adjusted(added, f"remove {new}")) == position(game)
            tried += 1
    assert tried


def test_a_turn_is_set_back_past_other_adjustments_and_that_verifies():
    game = calm("winter-war")
    back = adjusted(game, "set turn 9", "set finnish-air 7", "set turn 5", "set turn 1")

    assert game.world.state.naval
    assert position(back) == position(adjusted(game, "set finnish-air 7"))
    loaded = saves.loads(saves.dumps(back))
    assert (position(loaded), verify(loaded).status) == (position(back), "sound")


def test_skipped_reinforcements_are_kept_even_if_play_goes_on():
    game = calm("winter-war")
    later = adjusted(game, "set turn 9")
    later.apply_all(f"{later.legal_actions()[0]}; drop")

    assert adjusted(later, "set turn 1").world.state.track == game.world.state.track
