"""The special actions (3.27, player aid) and reaction cards (10) that go with a shot."""

from hexfront.games.fighting_formations.components.cards import FATE, REACTIONS, Ability
from hexfront.games.fighting_formations.constants import NATION
from hexfront.games.fighting_formations.rules import hands, shots
from hexfront.games.fighting_formations.rules.hands import Play
from hexfront.games.fighting_formations.rules.shots import Mode
from hexfront.games.fighting_formations.state import Sighting, Unit
from hexfront.games.fighting_formations.world import FormationsWorld

Use = tuple[str, str]  # a special action or reaction, and its card
Armed = tuple[Use, ...]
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


def _unpaid(world: FormationsWorld, side: str, armed: Armed) -> tuple[str, ...]:
    """The cards that are not yet promised to this shot."""
    hand = world.state.armies[side].hand
    return hands.without(hand, (card for _, card in armed if card != FATE)) if armed else hand


def usable(world: FormationsWorld, unit: Unit, mode: Mode, armed: Armed) -> list[Use]:
    """Each special action that can be added to the shot, with each card that could pay for it."""
    specials = world.types[unit.type].specials
    if unit.hit is not None or not specials or not (hand := _unpaid(world, unit.side, armed)):
        return []
    uses = [use for use, _ in armed]
    found: list[Use] = []
    has_fate = world.state.fate == unit.side and all(card != FATE for _, card in armed)
    for use in specials:
        if _fits(world, unit, mode, use, uses):
            found += [(use, card) for card in dict.fromkeys(hand)]
            if has_fate and use in _RECOVERED:
                found.append((use, FATE))
    return found


def playable_with_shot(world: FormationsWorld, unit: Unit, mode: Mode, armed: Armed) -> list[Play]:
    side = unit.side
    found: list[Play] = []
    if hand := _unpaid(world, side, armed):
        if world.types[unit.type].fire and not world.in_melee(unit):
            found += hands.plays(world, side, "aim", hand)
        if mode in shots.REACTING and all(use != "steady" for use, _ in armed):
            found += hands.plays(world, side, "steady", hand)
    return found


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
