"""Putting the piece in hand on the map, in a set-up or as a reinforcement."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from hexfront.engine.decision import HEX, Verb
from hexfront.errors import Refusal
from hexfront.hexmap.coordinates import Hex
from hexfront.view.scene import Offer
from hexfront.wargame.verbs import named_hex_offer

W = TypeVar("W")
P = TypeVar("P")

place_offer = named_hex_offer("Place it at {}")


def place_verb(
    in_hand: Callable[[W], P | None],
    sites: Callable[[W, P], Iterable[Hex]],
    place: Callable[[W, Hex], object],
    refuse: Callable[[W, P, Hex], Refusal | None],
    offer: Callable[[W, Hex, str], Offer] = place_offer,
    name: str = "place",
) -> Verb[W, Hex]:
    """With no piece in hand, it has no hexes, refuses nothing and ignores clicks."""
    return Verb(
        name,
        HEX,
        lambda world: () if (piece := in_hand(world)) is None else sites(world, piece),
        place,
        offer,
        refuse=lambda world, at: None if (piece := in_hand(world)) is None else refuse(world, piece, at),
        aimed=lambda world, at: None if in_hand(world) is None else at,
    )
