"""The special actions (3.27, player aid) and reaction cards (10) that go with a shot."""

from hexfront.games.fighting_formations.components.cards import FATE, REACTIONS, Ability
from hexfront.games.fighting_formations.constants import NATION
from hexfront.games.fighting_formations.rules import hands, shots
from hexfront.games.fighting_formations.rules.shots import Mode
from hexfront.games.fighting_formations.state import Sighting, Unit
from hexfront.games.fighting_formations.world import FormationsWorld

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


def mortars(world: FormationsWorld) -> Ability:
    """What the Barrage action calls."""
    return Ability("barrage", world.components.values["unit barrage accuracy"], "mortars")


def flame_targets(world: FormationsWorld, unit: Unit) -> list[Unit | Sighting]:
    """What a flamethrower reaches. A unit in melee attacks nothing outside its hex (34.2)."""
    near = [at for at in world.board.grid.neighbours[unit.hex] if None in shots.bearings_on(world, unit, at)]
    hexes = [unit.hex] if world.in_melee(unit) else near
    pieces: list[Unit | Sighting] = [each for at in hexes for each in world.stack(at)]
    pieces += [each for at in hexes for each in world.sightings_at(at)]
    return [piece for piece in pieces if piece.side != unit.side]


def _fits(world: FormationsWorld, unit: Unit, mode: Mode, use: str, uses: list[str]) -> bool:
    fire, reacting = world.types[unit.type].fire, mode in shots.REACTING
    if use not in SPECIALS or use in uses or (use in _INSTEAD and (uses or reacting)):
        return False
    if use == "flamethrower":
        return bool(flame_targets(world, unit))
    if not fire or world.in_melee(unit):
        return False
    if use in ("apcr", "heat"):
        return "ap" in fire and (not reacting or "ap" in shots.effective_ammo(world))
    return use != "barrage" or mode == "fire"


def arming(world: FormationsWorld, unit: Unit, mode: Mode, armed: Armed) -> list[str]:
    """The actions that add one more special action or card to the shot."""
    side, type_ = unit.side, world.types[unit.type]
    uses, paid = [use for use, _ in armed], [card for _, card in armed]
    hand = hands.without(world.state.armies[side].hand, (card for card in paid if card != FATE))
    cards, actions = list(dict.fromkeys(hand)), []
    for use in type_.specials if unit.hit is None and cards else ():
        if _fits(world, unit, mode, use, uses):
            recovered = use in _RECOVERED and world.state.fate == side and FATE not in paid
            actions += [f"use {use} {card}" for card in cards + [FATE] * recovered]
    if type_.fire and not world.in_melee(unit):
        actions += hands.plays(world, side, "aim", hand)
    if mode in shots.REACTING and "steady" not in uses:
        actions += hands.plays(world, side, "steady", hand)
    return actions


def pay_for(world: FormationsWorld, side: str, armed: Armed) -> None:
    for use, card in armed:
        if use in REACTIONS:
            hands.play(world, side, card, use)
            continue
        name, _, section = SPECIALS[use]
        if card == FATE:
            world.hand_over_fate()
            price = "give up the Fate card to keep their asset"
        else:
            hands.discard(world, side, card)
            price = f"discard {hands.title(world, side, card)}"
        world.say(f"{name}: the {NATION[side]}s {price}.", section, side)
