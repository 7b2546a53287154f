"""Regrouping (4.4): sending Strength off to stand alone, or to join a unit of the same kind."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict, replace

from hexfront.errors import Refusal
from hexfront.games.freezing_inferno.constants import AIRCRAFT, MAX_STRENGTH, SINGLE, Recruit
from hexfront.games.freezing_inferno.rules.values import allowance, move_left, refuse_idle
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex

MIN_STRENGTH = 2


def refuse_share(unit: Unit, strength: int) -> Refusal | None:
    """Why this much Strength cannot set out from the unit."""
    if unit.kind in SINGLE:
        return Refusal("4.2", "An AA gun or HQ has no Strength to regroup")
    if not 1 <= strength <= unit.strength:
        return Refusal("4.4", f"The {unit} has a Strength of {unit.strength}")
    if 0 < unit.strength - strength < MIN_STRENGTH:
        return Refusal("4.4", f"Regrouping cannot leave a unit with less than {MIN_STRENGTH} Strength")
    return None


def refuse_alone(unit: Unit, strength: int) -> Refusal | None:
    if strength == unit.strength:
        return Refusal("4.4", "The whole unit has set out to join another: choose which")
    if strength < MIN_STRENGTH:
        return Refusal("4.4", f"A new unit needs at least {MIN_STRENGTH} Strength, so this must join another")
    return None


def partners(world: InfernoWorld, unit: Unit) -> list[Unit]:
    """The units that could take some Strength from this one, if it can reach them."""
    return [
        other
        for other in world.units_of(unit.side, unit.kind)
        if other.strength < MAX_STRENGTH and other.id != unit.id and not refuse_partner(world, unit, 1, other)
    ]


def refuse_partner(world: InfernoWorld, unit: Unit, strength: int, other: Unit | None) -> Refusal | None:
    if other is None or other.id == unit.id or (other.side, other.kind) != (unit.side, unit.kind):
        return Refusal("4.4", f"Strength can only join another {unit.name}")
    if other.strength + strength > MAX_STRENGTH:
        return Refusal(
            "4.4", f"That would make Strength {other.strength + strength}, and the most is {MAX_STRENGTH}"
        )
    if other.wheels != unit.wheels:
        return Refusal("7.2", "Tanks on wheels and tanks on tracks cannot join")
    return refuse_idle(world, other)


def unit_beside(world: InfernoWorld, unit: Unit, hex_: Hex) -> Unit | None:
    """What stands in this hex at the unit's own level: on the ground, or parked."""
    return (world.air if unit.kind in AIRCRAFT else world.ground).get(hex_)


def split(
    world: InfernoWorld, unit: Unit, strength: int, path: Sequence[Hex], travel: dict[str, Any]
) -> Unit:
    """A part of the unit becomes a unit of its own at the end of the path."""
    world.weaken(unit, strength)
    status = asdict(replace(unit, **travel))
    for name in ("id", "side", "kind", "strength", "hex"):
        del status[name]
    part = world.enlist(unit.side, Recruit(unit.kind, strength), path[-1], **status)
    text = f"{unit} splits: {strength} Strength goes to {world.board.place_name(part.hex)}."
    world.say(text, "4.4", unit.side, "move", piece=part.id, path=path)
    return part


def join(world: InfernoWorld, unit: Unit, strength: int, path: Sequence[Hex], travel: dict[str, Any]) -> None:
    """The joined unit can go no further, and do no more, than the more worn of its parts."""
    host = unit_beside(world, unit, path[-1])
    assert host is not None
    part = replace(unit, **travel)
    world.weaken(unit, strength)
    joined = replace(host, supplied=host.supplied and part.supplied)
    off_road = host.off_road or part.off_road
    rolling = host.wheels and not off_road
    left = max(0, min(move_left(world, each, special=rolling) for each in (host, part)))
    world.update(
        host,
        strength=host.strength + strength,
        supplied=joined.supplied,
        spent=max(0, allowance(world, joined, special=rolling) - left),
        moved=True,
        off_road=off_road,
        attacked=host.attacked or part.attacked,
    )
    where = world.board.place_name(host.hex)
    text = f"{unit} sends {strength} Strength to {where}, making {host.strength + strength}."
    world.say(text, "4.4", unit.side, "move", path=path)
