"""Drawing, holding and discarding asset cards (10, 38)."""

from collections.abc import Iterable

from hexfront.games.fighting_formations.components.cards import Ability
from hexfront.games.fighting_formations.constants import NATION
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.view.words import listed

Play = tuple[str, str]  # a card, and the effect for which it is played


def without(cards: Iterable[str], gone: Iterable[str]) -> tuple[str, ...]:
    left = list(cards)
    for card in gone:
        left.remove(card)
    return tuple(left)


def title(world: FormationsWorld, side: str, card: str) -> str:
    return world.components.decks[side][card].title


def ability(world: FormationsWorld, side: str, card: str, effect: str) -> Ability:
    return world.components.decks[side][card].abilities[effect]


def draw(world: FormationsWorld, side: str, count: int) -> None:
    army = world.state.armies[side]
    deck, discards, drawn = list(army.deck), army.discards, list[str]()
    while deck or discards:
        if not deck:  # at once, even if the last card was also the last to be drawn (38)
            deck, discards = sorted(discards), ()
            world.say(f"The {NATION[side]} discards are shuffled into a new deck.", "38", side)
        if len(drawn) == count:
            break
        drawn.append(deck.pop(world.roll(range(len(deck)))))
    world.change_army(side, deck=tuple(deck), discards=discards, hand=tuple(sorted((*army.hand, *drawn))))
    world.say(
        f"The {NATION[side]}s draw {len(drawn) or 'no'} asset{'s' if len(drawn) != 1 else ''}.", "38", side
    )
    if drawn:
        world.say(f"Drawn: {listed(title(world, side, card) for card in drawn)}.", "38", side, only=side)


def discard(world: FormationsWorld, side: str, card: str) -> None:
    army = world.state.armies[side]
    world.change_army(side, hand=without(army.hand, [card]), discards=(*army.discards, card))
    world.revealed = True


def play(world: FormationsWorld, side: str, card: str, effect: str) -> Ability:
    discard(world, side, card)
    played = ability(world, side, card, effect)
    world.say(f"The {NATION[side]}s play {title(world, side, card)}. {played.text}", "10", side)
    return played


def plays(world: FormationsWorld, side: str, effect: str, hand: Iterable[str] | None = None) -> list[Play]:
    deck = world.components.decks[side]
    cards = dict.fromkeys(world.state.armies[side].hand if hand is None else hand)
    return [(card, effect) for card in cards if effect in deck[card].abilities]


def may_hold(world: FormationsWorld, side: str, effect: str) -> bool:
    """As far as the enemy can tell. A side is asked whenever this is so, or the question would tell."""
    army, deck = world.state.armies[side], world.components.decks[side]
    return bool(army.hand) and any(effect in deck[card].abilities for card in (*army.hand, *army.deck))
