"""Buttons, and clicks on a hex, a unit or a stack."""

from types import SimpleNamespace

from hexfront.engine.decision import Choices
from hexfront.errors import Refusal
from hexfront.view.scene import Offer
from hexfront.view.text import token
from hexfront.wargame.verbs import because, button, hex_offer, stack_offers, unit_offer


def test_a_button_is_offered_only_while_it_is_legal():
    choices = Choices(
        [button("drop", "Put it back", list.clear, when=len, refuse=because("5", "No piece"), cancel=True)]
    )
    hand = ["tank"]
    assert [*choices.offers(hand)] == [Offer("drop", "Put it back", cancel=True)]
    choices.play(hand, "drop")
    assert [*choices.offers(hand)] == []
    assert choices.refusal(hand, "drop") == Refusal("5", "No piece")


def test_a_click_names_its_hex_or_unit():
    world = SimpleNamespace(unit_name={"a1": "tank"}.get)
    assert hex_offer("Halt at {}", "move")(world, 912, "halt 0912") == Offer(
        "halt 0912", f"Halt at {token(912)}", "move", hex="0912"
    )
    assert unit_offer("Move the {}", only_selects=True)(world, "a1", "select a1") == Offer(
        "select a1", "Move the tank", "select", piece="a1", only_selects=True
    )


def test_only_a_hex_with_several_units_has_a_stack_to_take():
    units = [SimpleNamespace(id=id_, hex=at) for id_, at in {"a": 101, "b": 202, "c": 101, "d": 101}.items()]
    assert [*stack_offers(units, "select")] == [
        Offer("select a; add c; add d", "Whole stack", "select", hex="0101", involves=("a", "c", "d"))
    ]
