"""Playing asset orders, and aiming barrages."""

from typing import Any

from hexfront.games.fighting_formations.bots.appraisal import hit_worth
from hexfront.games.fighting_formations.bots.parameters import FormationsParameters
from hexfront.games.fighting_formations.bots.prospects import Prospects
from hexfront.games.fighting_formations.components.cards import Ability
from hexfront.games.fighting_formations.constants import ENEMY, SHELTERS
from hexfront.games.fighting_formations.phases.notation import SITE_FORMS
from hexfront.games.fighting_formations.rules import assets
from hexfront.games.fighting_formations.rules.barrage import landing, pieces_at, spotted, target_number
from hexfront.games.fighting_formations.rules.chances import at_least
from hexfront.games.fighting_formations.state import Work
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex, label


def harm_at(
    world: FormationsWorld, side: str, weapon: str, at: Hex, parameters: FormationsParameters
) -> float:
    return sum(
        at_least(20, number) * hit_worth(world, piece, parameters) * (-1.3 if piece.side == side else 1)
        for piece in pieces_at(world, at)
        if not isinstance(piece, Work) and (number := target_number(world, weapon, piece)) is not None
    )


def best_aim(
    world: FormationsWorld, side: str, ability: Ability, parameters: FormationsParameters, spotter: str = ""
) -> tuple[float, Hex]:
    """The worth of the best barrage, over every accuracy roll, and its aim; 0 for no enemy in sight."""
    grid, seen = world.board.grid, spotted(world, side, ability, spotter)
    occupied = {*world.stacks, *(each.hex for each in world.state.sightings.values())}
    harms = {at: harm_at(world, side, ability.weapon, at, parameters) for at in occupied}

    def harm(at: Hex | None) -> float:
        if at is None:
            return 0.0
        near = [harms[each] for each in grid.neighbours[at] if each in harms]
        if not ability.aircraft:
            return harms.get(at, 0.0) + sum(near)
        return harms[at] if at in harms else max(near, default=0.0)

    aims = sorted(at for at, worth in harms.items() if worth > 0 and seen & grid.bit[at])
    rolls = range(1 + ability.amount, 21 + ability.amount)
    return max(
        ((sum(harm(landing(world, aim, roll)) for roll in rolls) / 20, aim) for aim in aims),
        default=(0.0, 0),
    )


def best_site(
    world: FormationsWorld, side: str, effect: str, attacking: bool, parameters: FormationsParameters
) -> tuple[float, str]:
    prospects = Prospects(world, side, parameters)

    def worth(site: Any) -> float:
        if effect == "demolish":
            work = world.state.works[site]
            if work.kind in SHELTERS:
                return 0.5 * world.holds(ENEMY[side], work.hex) - 0.5 * world.holds(side, work.hex)
            return 0.3 if attacking else -1.0
        if effect == "entrench":
            unit = world.state.units[site]
            return 0.0 if attacking else 0.6 * prospects.danger(world.types[unit.type], unit.hex)
        if effect == "smoke" and attacking and label(site) not in world.state.smoke:
            own = [unit for unit in world.stack(site) if unit.side == side]
            return sum(0.4 * prospects.danger(world.types[unit.type], unit.hex) for unit in own)
        return 0.0

    return max((worth(site), SITE_FORMS[effect].write(site)) for site in assets.SITES[effect](world, side))


def best_card(
    world: FormationsWorld, side: str, attacking: bool, parameters: FormationsParameters
) -> tuple[float, str]:
    hand, deck = world.state.armies[side].hand, world.components.decks[side]
    waiting = sum(ability.aircraft for card in hand for ability in deck[card].abilities.values())
    rated = [(0.0, "pass")]
    for card in dict.fromkeys(hand):
        for effect, ability in deck[card].abilities.items():
            if assets.refuse_ability(world, side, ability):
                continue
            if effect == "barrage":
                worth = best_aim(world, side, ability, parameters)[0]
            elif effect == "air":
                own = any(each.aircraft for each in deck[card].abilities.values())
                worth = 0.15 + 0.2 * (waiting > own)
            elif effect == "recall":
                worth = 0.35
            else:
                worth = best_site(world, side, effect, attacking, parameters)[0]
            rated.append((worth, f"play {card} {effect}"))
    return max(rated)
