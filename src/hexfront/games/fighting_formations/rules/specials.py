"""The special actions (3.27, player aid) and reaction cards (10) that go with a shot."""

from hexfront.games.fighting_formations.components.cards import FATE, REACTIONS, Ability
from hexfront.games.fighting_formations.constants import NATION
from hexfront.games.fighting_formations.rules import hands, shots
from hexfront.games.fighting_formations.rules.shots import Mode
from hexfront.games.fighting_formations.state import Sighting, Unit
from hexfront.games.fighting_formations.world import Field

Armed = tuple[tuple[str, str], ...]  # each special action or reaction, and its card
# The name of each, what it does, and its section.
SPECIALS = {
    "apcr": ("APCR", "up to +8 AP firepower", "aid/apcr"),
    "heat": ("HEAT", "+8 AP firepower", "aid/heat"),
    "lmg": ("LMG", "+1 range", "aid/lmg"),
    "smoke": ("Smoke", "instead of an attack", "aid/smoke"),
    "flamethrower": ("Flamethrower", "a sure hit on an adjacent unit", "aid/flamethrower"),
    "barrage": ("Barrage", "mortar fire on seven hexes", "aid/barrage"),
}
_INSTEAD = ("smoke", "flamethrower", "barrage")  # of the shot, so that they go with nothing else
_RECOVERED = ("flamethrower", "lmg")  # the Fate card can bring their card back


def caption(use: str) -> str:
    name, effect, _ = SPECIALS[use]
    return f"{name}: {effect}"


def mortars(field: Field) -> Ability:
    """What the Barrage action calls."""
    return Ability("barrage", field.kit.values["unit barrage accuracy"], "mortars")


def scorchable(field: Field, unit: Unit) -> list[Unit | Sighting]:
    """What a flamethrower reaches. A unit in melee attacks nothing outside its hex (34.2)."""
    near = [at for at in field.board.grid.neighbours[unit.hex] if None in shots.bearings_on(field, unit, at)]
    hexes = [unit.hex] if field.in_melee(unit) else near
    pieces: list[Unit | Sighting] = [each for at in hexes for each in field.stack(at)]
    pieces += [each for at in hexes for each in field.sightings_at(at)]
    return [piece for piece in pieces if piece.side != unit.side]


def _fits(field: Field, unit: Unit, mode: Mode, use: str, uses: list[str]) -> bool:
    fire, reacting = field.types[unit.type].fire, mode in shots.REACTING
    if use not in SPECIALS or use in uses or (use in _INSTEAD and (uses or reacting)):
        return False
    if use == "flamethrower":
        return bool(scorchable(field, unit))
    if not fire or field.in_melee(unit):
        return False
    if use in ("apcr", "heat"):
        return "ap" in fire and (not reacting or "ap" in shots.suited(field))
    return use != "barrage" or mode == "fire"


def arming(field: Field, unit: Unit, mode: Mode, armed: Armed) -> list[str]:
    """The actions that add one more special action or card to the shot."""
    side, type_ = unit.side, field.types[unit.type]
    uses, paid = [use for use, _ in armed], [card for _, card in armed]
    hand = hands.without(field.state.armies[side].hand, (card for card in paid if card != FATE))
    cards, actions = list(dict.fromkeys(hand)), []
    for use in type_.specials if unit.hit is None and cards else ():
        if _fits(field, unit, mode, use, uses):
            recovered = use in _RECOVERED and field.state.fate == side and FATE not in paid
            actions += [f"use {use} {card}" for card in cards + [FATE] * recovered]
    if type_.fire and not field.in_melee(unit):
        actions += hands.plays(field, side, "aim", hand)
    if mode in shots.REACTING and "steady" not in uses:
        actions += hands.plays(field, side, "steady", hand)
    return actions


def pay_for(field: Field, side: str, armed: Armed) -> None:
    for use, card in armed:
        if use in REACTIONS:
            hands.play(field, side, card, use)
            continue
        name, _, section = SPECIALS[use]
        if card == FATE:
            field.hand_over_fate()
            price = "give up the Fate card to keep their asset"
        else:
            hands.discard(field, side, card)
            price = f"discard {hands.title(field, side, card)}"
        field.say(f"{name}: the {NATION[side]}s {price}.", section, side)
