"""The verb that puts the piece in hand on the map."""

from types import SimpleNamespace

from hexfront.engine.decision import Choices
from hexfront.errors import Refusal
from hexfront.view.scene import Offer
from hexfront.wargame.placement import place_verb

AREAS = [[101], [202, 203]]  # by piece
PLACING = Choices(
    [
        place_verb(
            lambda world: world.hand,
            lambda world, piece: AREAS[piece],
            lambda world, at: world.placed.append(at),
            lambda world, piece, at: Refusal("5", f"Piece {piece} cannot go to {at}"),
        )
    ]
)


def holding(piece):
    return SimpleNamespace(hand=piece, placed=[], board=SimpleNamespace(place_name={101: "Oulu"}.get))


def test_the_piece_in_hand_goes_to_one_of_its_own_sites():
    world = holding(1)
    assert PLACING.actions(world) == ["place 0202", "place 0203"]
    PLACING.play(world, "place 0203")
    assert world.placed == [203]


def test_each_site_is_offered_by_its_name():
    assert [*PLACING.offers(holding(0))] == [Offer("place 0101", "Place it at Oulu", "place", hex="0101")]


def test_a_click_on_another_hex_is_explained():
    world = holding(0)
    assert PLACING.refusal(world, PLACING.intent(world, 202)) == Refusal("5", "Piece 0 cannot go to 202")


def test_with_no_piece_in_hand_other_verbs_answer():
    world = holding(None)
    assert not PLACING.exist(world)
    assert PLACING.intent(world, 101) is None
    assert PLACING.refusal(world, "place 0101") is None
