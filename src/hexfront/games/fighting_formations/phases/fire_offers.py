"""The choices of a unit that is aiming, as the table shows them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hexfront.games.fighting_formations.components.cards import FATE
from hexfront.games.fighting_formations.constants import COMPASS, FULL_SMOKE
from hexfront.games.fighting_formations.phases.spotting import idle_barrage
from hexfront.games.fighting_formations.rules import hands, shots, specials, targets
from hexfront.games.fighting_formations.rules.chances import percent
from hexfront.games.fighting_formations.rules.shots import Aimed, notation, read_aim
from hexfront.games.fighting_formations.world import Field
from hexfront.hexmap.coordinates import label
from hexfront.view.scene import Offer, Prompt

if TYPE_CHECKING:
    from hexfront.games.fighting_formations.phases.firing import Aim


def prompt(field: Field, aim: "Aim") -> Prompt:
    unit = field.state.units[aim.unit]
    if refusal := shots.refuse_firer(field, unit):
        return Prompt(f"{refusal.text}.", refusal.section)
    targeted = any(action.startswith(("fire", "melee", "flame")) for action in field.legal(aim.side))
    parts = [f"{field.name(unit.type)} at {label(unit.hex)}: {'click a target' if targeted else 'no target'}"]
    for use, card in aim.armed:
        special = use in specials.SPECIALS
        parts.append(specials.caption(use) if special else f"With {hands.title(field, aim.side, card)}")
    if cost := aim.cost(field):
        parts.append(f"The shot costs {cost} Initiative")
    return Prompt(f"{'. '.join(parts)}.", "34.2" if field.in_melee(unit) else "34.1")


def offers(field: Field, aim: "Aim") -> Iterator[Offer]:
    legal, smoke = field.legal(aim.side), "smoke" in aim.extras(field).uses
    for action in legal:
        verb, *args = action.split()
        if verb == "fire" and smoke:
            yield Offer(
                action,
                f"Smoke at {args[0]}{_turning(read_aim(args))}",
                "place",
                hex=args[0],
                confirm=smoke_warning(field, args[0]),
            )
        elif verb == "fire":
            yield shot_offer(field, aim, read_aim(args))
        elif verb == "melee":
            yield melee_offer(field, aim)
        elif verb == "flame" and (victim := targets.find(field, args[0])):
            text = f"Flame the {targets.told(field, victim)}"
            yield Offer(action, text, "attack", hex=label(victim.hex), cost="100%")
        elif verb == "use":
            use, card = args
            text = "Give up Fate" if card == FATE else f"Discard {hands.title(field, aim.side, card)}"
            warning = (
                idle_barrage(field, aim.side, specials.mortars(field), aim.unit) if use == "barrage" else ""
            )
            yield Offer(
                action, text, section=specials.SPECIALS[use][2], group=specials.caption(use), confirm=warning
            )
        elif verb == "area":
            detail = "A shot that can harm nothing still allows a pivot."
            yield Offer(action, "Fire at any hex", detail=detail, section="34.1")
    yield from hands.play_offers(field, aim.side, legal)
    detail = "It can still fire while the enemy waits for your answer." if aim.reacting else ""
    yield Offer("hold", "Hold this unit's fire", detail=detail)
    yield Offer("undo", "Back", cancel=True)


def _turning(aimed: Aimed) -> str:
    return "" if aimed[2] is None else f", pivoting {COMPASS[aimed[2]]}"


def melee_offer(field: Field, aim: "Aim") -> Offer:
    unit = field.state.units[aim.unit]
    every = [shots.melee_odds(field, unit, victim) for victim in aim.victims(field)]
    low, high = (percent(pick(odds.outcomes[0].chance for odds in every)) for pick in (min, max))
    chances = " ".join(f"{odds.title}: {percent(odds.outcomes[0].chance)}." for odds in every)
    return Offer(
        "melee",
        "Attack in melee",
        "attack",
        hex=label(unit.hex),
        cost=low if low == high else f"{low[:-1]}-{high}",
        detail=f"The enemy picks the target. {chances}" * (len(every) > 1),
        odds=every[0] if len(every) == 1 else None,
        confirm="" if any(odds.outcomes[0].chance for odds in every) else "This attack cannot hit.",
    )


def shot_offer(field: Field, aim: "Aim", aimed: Aimed) -> Offer:
    shot = aim.shot(field, aimed)
    odds = shots.odds(field, shot)
    return Offer(
        notation(aimed),
        f"Fire {shot.ammo.upper()} at {label(shot.target)}{_turning(aimed)}",
        "attack",
        hex=label(shot.target),
        cost=percent(odds.outcomes[0].chance),
        odds=odds,
        confirm=_shot_warning(field, aim, aimed),
    )


def smoke_warning(field: Field, at: str) -> str:
    return "That hex has full Smoke already." if field.state.smoke.get(at) == FULL_SMOKE else ""


def _shot_warning(field: Field, aim: "Aim", aimed: Aimed) -> str:
    """Against friendly fire, and against a shot or a card that is spent for nothing."""
    shot = aim.shot(field, aimed)
    if any(piece.side == aim.side and chance for piece, chance in shots.chances(field, shot)):
        return "Your own pieces in that hex must roll as well."
    if not (chance := shots.chance_to_hit(field, shot)):
        return "This shot cannot hit an enemy." if aimed[2] is None or aim.armed else ""
    for number, (use, card) in enumerate(aim.armed):
        without = replace(aim, armed=aim.armed[:number] + aim.armed[number + 1 :])
        if use == "steady" or aimed not in without.aims(field):
            continue
        if shots.chance_to_hit(field, without.shot(field, aimed)) >= chance:
            name = (
                specials.SPECIALS[use][0] if use in specials.SPECIALS else hands.title(field, aim.side, card)
            )
            return f"{name} does not raise the chance of this shot, but you still pay for it."
    return ""
