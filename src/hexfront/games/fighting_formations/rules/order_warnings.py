"""Warnings before an order or an activation that would spend Initiative for nothing.

They use only what the side itself knows, and they never change what is legal.
"""

from msgspec.structs import replace

from hexfront.games.fighting_formations.components.charts import order_kind
from hexfront.games.fighting_formations.constants import ENEMY
from hexfront.games.fighting_formations.rules import shots, specials
from hexfront.games.fighting_formations.rules.assets import refuse_ability
from hexfront.games.fighting_formations.rules.firer import Firer
from hexfront.games.fighting_formations.state import Unit
from hexfront.games.fighting_formations.world import FormationsWorld

_NOBODY = {
    "advance": "None of your units can move.",
    "assault": "None of your units can move or fire.",
    "fire": "None of your units has a target.",
    "move": "None of your units can move.",
    "rally": "None of your units has a hit marker.",
}


def order_warning(world: FormationsWorld, side: str, order: str) -> str:
    kind, army = order_kind(order), world.state.armies[side]
    if kind in ("asset", "support") and not (army.hand or army.deck or army.discards):
        return "You have no cards in this scenario, so the order will do nothing."
    if kind == "support" and not (army.deck or army.discards):
        return "No card is left to draw, so the order will do nothing."
    if kind == "asset" and not _can_play_asset(world, side):
        return "You hold no card with an order that you can play now."
    if kind in _NOBODY and not (
        any(not unit_warning(world, unit, kind) for unit in world.units_of(side))
        or _hidden_units_can(world, side, kind)
    ):
        return f"{_NOBODY[kind]} Give the order anyway?"
    return ""


def unit_warning(world: FormationsWorld, unit: Unit, order: str) -> str:
    face = world.marker(unit)
    if order == "rally":
        return "It has no hit marker." if unit.hit is None else ""
    if order in ("advance", "move"):
        return f"It is {face.name}, and cannot move." if face.no_move else ""
    if order == "assault" and not face.no_move:
        return ""
    if face.no_fire:
        return f"It is {face.name}, and cannot fire."
    return "" if _has_target(world, unit) else "It has no target."


def _has_target(world: FormationsWorld, unit: Unit) -> bool:
    firer = Firer(unit.side, unit.id, "fire")
    if world.in_melee(unit) or firer.aims(world):
        return True
    uses = dict(specials.usable(world, unit, "fire", ()))
    if "lmg" in uses and replace(firer, armed=(("lmg", uses["lmg"]),)).aims(world):
        return True
    return any(use in uses for use in ("smoke", "flamethrower", "barrage"))


def _hidden_units_can(world: FormationsWorld, side: str, order: str) -> bool:
    """Once they are revealed, which can be after the order is given (6.3)."""
    hexes = [each.hex for each in world.state.sightings.values() if each.side == side and each.hides]
    if order != "fire":
        return bool(hexes) and order != "rally"
    enemies = [at for ammo in ("he", "ap") for at in shots.target_hexes(world, ENEMY[side], ammo)]
    return any(world.board.sight.sees(at, enemy) for at in hexes for enemy in enemies)


def _can_play_asset(world: FormationsWorld, side: str) -> bool:
    army, deck = world.state.armies[side], world.components.decks[side]
    refusals = [
        refuse_ability(world, side, ability)
        for card in army.hand
        for ability in deck[card].abilities.values()
    ]
    # A barrage that lacks only a spotter can get one from available Command (4.2).
    return any(refusal is None or (refusal.section == "26.1" and army.available) for refusal in refusals)
