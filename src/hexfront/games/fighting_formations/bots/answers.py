"""Shots, interrupts and other small decisions."""

from collections.abc import Sequence
from itertools import product

from msgspec.structs import replace

from hexfront.games.fighting_formations.bots import support
from hexfront.games.fighting_formations.bots.appraisal import Attacks, hit_worth
from hexfront.games.fighting_formations.bots.parameters import FormationsParameters
from hexfront.games.fighting_formations.components.cards import FATE
from hexfront.games.fighting_formations.constants import ENEMY
from hexfront.games.fighting_formations.phases.defence import Incoming
from hexfront.games.fighting_formations.phases.fate import Roll
from hexfront.games.fighting_formations.phases.turn_end import SuddenDeath
from hexfront.games.fighting_formations.rules import specials
from hexfront.games.fighting_formations.rules.chances import at_least
from hexfront.games.fighting_formations.rules.firer import Firer
from hexfront.games.fighting_formations.state import Sighting, Unit
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import distance

LEAST_WORTH = 0.01  # of a shot that is taken
_LONGEST_ODDS = 0.9


def shoot(world: FormationsWorld, aim: Firer, legal: Sequence[str], parameters: FormationsParameters) -> str:
    attacks = Attacks(world, parameters)
    worth, action = attacks.best(aim)
    hand, deck = world.state.armies[aim.side].hand, world.components.decks[aim.side]
    price = parameters.card * (0.6 if len(hand) > 4 else 1)
    best = worth, action if worth > LEAST_WORTH and action in legal else "hold"
    if aim.victims(world):
        return best[1]
    spare = min(hand, key=lambda card: "barrage" in deck[card].abilities, default="")

    def with_card(use: str, card: str) -> float:
        return attacks.best(replace(aim, armed=(*aim.armed, (use, card))))[0]

    for use, card in world.legal_values(aim.side, "use"):
        if card == spare and use == "barrage":
            worth = support.best_aim(world, aim.side, specials.mortars(world), parameters, aim.unit)[0]
            best = max(best, (worth - price, f"use {use} {card}"))
        elif card == spare != FATE and use != "smoke":
            best = max(best, (with_card(use, card) - price, f"use {use} {card}"))
    for card, effect in world.legal_values(aim.side, "play"):
        if effect == "aim":
            best = max(best, (with_card(effect, card) - price * 0.6, f"play {card} {effect}"))
    return best[1]


def fate(world: FormationsWorld, side: str, roll: Roll, parameters: FormationsParameters) -> str:
    """Only with a fair chance, so that two such players cannot pass the card to and fro for ever."""
    if roll.loser(world, roll.faces) != side or not (roll.risks_a_loss(world) or parameters.fate_freely > 0):
        return "keep"
    if isinstance(roll, SuddenDeath):
        return "reroll" if roll.ends(world, roll.faces) and at_least(10, world.state.turn) else "keep"
    rolls = list(product(*(range(1, size + 1) for size in roll.sizes(world))))
    odds = min(parameters.fate_odds, _LONGEST_ODDS) * (1 if roll.risks_a_loss(world) else 0.5)
    return (
        "reroll" if sum(roll.loser(world, faces) == side for faces in rolls) < odds * len(rolls) else "keep"
    )


def take_cover(world: FormationsWorld, side: str, step: Incoming, parameters: FormationsParameters) -> str:
    for card, effect in world.legal_values(side, "play")[:1]:
        bonus = world.components.decks[side][card].abilities[effect].amount
        saved = sum(
            hit_worth(world, piece, parameters)
            * (at_least(10, step.total - value - bonus) - at_least(10, step.total - value))
            for piece, value in step.pieces(world)
            if piece.side == side and isinstance(piece, Unit)
        )
        if saved > parameters.card:
            return f"play {card} {effect}"
    return "decline"


def markers_to_reveal(world: FormationsWorld, side: str, attacking: bool) -> list[Sighting]:
    """Before an order: an attacker needs all its units, and a defender those that have a target."""
    if attacking:
        return [each for each in world.state.sightings.values() if each.side == side and each.hides]
    return ambushers(world, side, world.units_of(ENEMY[side]))


def ambushers(world: FormationsWorld, side: str, targets: Sequence[Unit]) -> list[Sighting]:
    """The markers that hide a unit with one of these in its normal range."""
    sees = world.board.sight.sees
    return [
        marker
        for marker in world.state.sightings.values()
        if marker.side == side
        and any(
            ammo in world.types[target.type].defence
            and distance(marker.hex, target.hex) <= reach
            and sees(marker.hex, target.hex)
            for what in marker.hides
            if what in world.types
            for ammo, (_, reach) in world.types[what].fire.items()
            for target in targets
        )
    ]
