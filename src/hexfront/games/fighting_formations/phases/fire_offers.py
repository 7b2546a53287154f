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
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import label
from hexfront.view.scene import Offer, Prompt

if TYPE_CHECKING:
    from hexfront.games.fighting_formations.phases.firing import Aim


def prompt(world: FormationsWorld, aim: "Aim") -> Prompt:
    unit = world.state.units[aim.unit]
    if refusal := shots.refuse_firer(world, unit):
        return Prompt(f"{refusal.text}.", refusal.section)
    targeted = any(action.startswith(("fire", "melee", "flame")) for action in world.legal(aim.side))
    parts = [f"{world.name(unit.type)} at {label(unit.hex)}: {'click a target' if targeted else 'no target'}"]
    for use, card in aim.armed:
        special = use in specials.SPECIALS
        parts.append(specials.caption(use) if special else f"With {hands.title(world, aim.side, card)}")
    if cost := aim.cost(world):
        parts.append(f"The shot costs {cost} Initiative")
    return Prompt(f"{'. '.join(parts)}.", "34.2" if world.in_melee(unit) else "34.1")


def offers(world: FormationsWorld, aim: "Aim") -> Iterator[Offer]:
    legal, smoke = world.legal(aim.side), "smoke" in aim.extras(world).uses
    for action in legal:
        verb, *args = action.split()
        if verb == "fire" and smoke:
            yield Offer(
                action,
                f"Smoke at {args[0]}{_turning(read_aim(args))}",
                "place",
                hex=args[0],
                confirm=smoke_warning(world, args[0]),
            )
        elif verb == "fire":
            yield shot_offer(world, aim, read_aim(args))
        elif verb == "melee":
            yield melee_offer(world, aim)
        elif verb == "flame" and (victim := targets.find(world, args[0])):
            text = f"Flame the {targets.describe(world, victim)}"
            yield Offer(action, text, "attack", hex=label(victim.hex), cost="100%")
        elif verb == "use":
            use, card = args
            text = "Give up Fate" if card == FATE else f"Discard {hands.title(world, aim.side, card)}"
            warning = (
                idle_barrage(world, aim.side, specials.mortars(world), aim.unit) if use == "barrage" else ""
            )
            yield Offer(
                action, text, section=specials.SPECIALS[use][2], group=specials.caption(use), confirm=warning
            )
        elif verb == "area":
            detail = "A shot that can harm nothing still allows a pivot."
            yield Offer(action, "Fire at any hex", detail=detail, section="34.1")
    yield from hands.play_offers(world, aim.side, legal)
    detail = "It can still fire while the enemy waits for your answer." if aim.reacting else ""
    yield Offer("hold", "Hold this unit's fire", detail=detail)
    yield Offer("undo", "Back", cancel=True)


def _turning(aimed: Aimed) -> str:
    return "" if aimed[2] is None else f", pivoting {COMPASS[aimed[2]]}"


def melee_offer(world: FormationsWorld, aim: "Aim") -> Offer:
    unit = world.state.units[aim.unit]
    every = [shots.melee_odds(world, unit, victim) for victim in aim.victims(world)]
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


def shot_offer(world: FormationsWorld, aim: "Aim", aimed: Aimed) -> Offer:
    shot = aim.shot(world, aimed)
    odds = shots.odds(world, shot)
    return Offer(
        notation(aimed),
        f"Fire {shot.ammo.upper()} at {label(shot.target)}{_turning(aimed)}",
        "attack",
        hex=label(shot.target),
        cost=percent(odds.outcomes[0].chance),
        odds=odds,
        confirm=_shot_warning(world, aim, aimed),
    )


def smoke_warning(world: FormationsWorld, at: str) -> str:
    return "That hex has full Smoke already." if world.state.smoke.get(at) == FULL_SMOKE else ""


def _shot_warning(world: FormationsWorld, aim: "Aim", aimed: Aimed) -> str:
    """Against friendly fire, and against a shot or a card that is spent for nothing."""
    shot = aim.shot(world, aimed)
    if any(piece.side == aim.side and chance for piece, chance in shots.chances(world, shot)):
        return "Your own pieces in that hex must roll as well."
    if not (chance := shots.chance_to_hit(world, shot)):
        return "This shot cannot hit an enemy." if aimed[2] is None or aim.armed else ""
    for number, (use, card) in enumerate(aim.armed):
        without = replace(aim, armed=aim.armed[:number] + aim.armed[number + 1 :])
        if use == "steady" or aimed not in without.aims(world):
            continue
        if shots.chance_to_hit(world, without.shot(world, aimed)) >= chance:
            name = (
                specials.SPECIALS[use][0] if use in specials.SPECIALS else hands.title(world, aim.side, card)
            )
            return f"{name} does not raise the chance of this shot, but you still pay for it."
    return ""
