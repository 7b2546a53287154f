"""Who can take Return Fire (34.3) or Op Fire (35.6), and with what shot."""

from collections.abc import Iterator

from msgspec import Struct

from hexfront.errors import Refusal
from hexfront.games.fighting_formations.constants import TRACK_END
from hexfront.games.fighting_formations.rules import shots
from hexfront.games.fighting_formations.rules.firer import Firer
from hexfront.games.fighting_formations.rules.shots import Aimed, Mode, effective_ammo, target_of
from hexfront.games.fighting_formations.state import Sighting, Unit
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex, distance


class BestShot(Struct, frozen=True):
    """A unit's best plain shot."""

    unit: Unit
    aimed: Aimed | None  # None in melee
    chance: float
    cost: int
    endangers: bool = False  # its own side


def markers_in_sight(world: FormationsWorld, side: str, target: Hex) -> list[Sighting]:
    """The Sighting markers that could hide a shooter."""
    sees = world.board.sight.sees
    return [each for each in world.state.sightings.values() if each.side == side and sees(each.hex, target)]


def threats(world: FormationsWorld, side: str, target: Hex) -> Iterator[Unit]:
    """The units that could fire, if need be with new Command, a card, or by leaving a pillbox."""
    state, sees, ammunition = world.state, world.board.sight.sees, effective_ammo(world)
    army = state.armies[side]
    any_price = army.available or world.can_pay_for_any(side)
    for unit in state.units.values():
        if unit.side != side or unit.spent or unit.id in state.reacted:
            continue
        if (at := unit.hex) != target:
            type_, span = world.types[unit.type], distance(at, target)
            extra = 1 if army.hand and unit.hit is None and "lmg" in type_.specials else 0
            for ammo in ammunition:
                if ammo in type_.fire and span <= 3 * (type_.fire[ammo][1] + extra):
                    break
            else:
                continue
            if not sees(at, target) or (len(world.stacks[at]) > 1 and world.in_melee(unit)):
                continue
            if unit.facing is not None and not (unit.inside or shots.bearings_on(world, unit, target)):
                continue
        if (unit.hit is None or not world.marker(unit).no_fire) and (any_price or world.can_pay_for(unit)):
            yield unit


def shooters(world: FormationsWorld, side: str) -> list[Unit]:
    """The threats that can fire as things stand."""
    if (target := target_of(world)) is None:
        return []
    any_price = world.can_pay_for_any(side)
    return [
        unit
        for unit in threats(world, side, target)
        if (any_price or world.can_pay_for(unit))
        and (not unit.inside or unit.hex == target or shots.bearings_on(world, unit, target))
    ]


def best_shots(world: FormationsWorld, side: str, mode: Mode, *, pivoting: bool = True) -> list[BestShot]:
    """One for each unit that has a shot without cards, the likeliest first."""
    found = (
        best_shot(world, Firer(side, unit.id, mode), pivoting=pivoting) for unit in shooters(world, side)
    )
    return sorted(filter(None, found), key=lambda each: (-each.chance, each.cost))


def best_shot(world: FormationsWorld, firer: Firer, *, pivoting: bool = True) -> BestShot | None:
    unit, cost = world.state.units[firer.unit], firer.cost(world)
    if victims := firer.victims(world):
        return BestShot(unit, None, min(shots.melee(world, unit, victim).chance for victim in victims), cost)
    rated = [
        (shots.chance_to_hit(world, firer.shot(world, aimed)), aimed)
        for aimed in firer.aims(world)
        if pivoting or aimed[2] is None
    ]
    if not rated:
        return None
    chance, aimed = max(rated, key=lambda each: each[0])
    return BestShot(unit, aimed, chance, cost, world.holds(firer.side, aimed[0]))


def refuse_reaction(world: FormationsWorld, unit: Unit, mode: Mode, target: Hex) -> Refusal | None:
    exceptions, rate = ("34.32", "34.33") if mode == "return" else ("35.62", "35.63")
    if unit.spent:
        return Refusal(rate, f"The {world.describe(unit)} is Spent until this order ends")
    if unit.id in world.state.reacted:
        return Refusal(exceptions, f"The {world.describe(unit)} has already fired at this activity")
    if refusal := shots.refuse_firer(world, unit):
        return refusal
    if not world.can_pay_for(unit):
        return Refusal(exceptions, f"The shot would push the Initiative pawn past {TRACK_END}")
    if world.in_melee(unit) and unit.hex != target:
        return Refusal(exceptions, "A unit in melee cannot react to a unit outside its hex")
    fire = world.types[unit.type].fire
    if not (fitting := [ammo for ammo in effective_ammo(world) if ammo in fire]):
        section = "34.31" if mode == "return" else "35.61"
        return Refusal(section, f"The {world.describe(unit)} has no firepower that can harm that unit")
    return shots.refuse_shot(world, unit, target, max(fitting, key=lambda ammo: fire[ammo][1]))
