"""Who can be activated, deploy or muster (25, 30.1, 30.2)."""

from itertools import combinations

from msgspec.structs import replace

from hexfront.errors import Refusal
from hexfront.games.fighting_formations.components.units import platoon_of
from hexfront.games.fighting_formations.constants import PLATOON, TRACK_END
from hexfront.games.fighting_formations.state import Unit
from hexfront.games.fighting_formations.world import OUT_OF_COMMAND, FormationsWorld
from hexfront.hexmap.coordinates import Hex


def refuse_activation(world: FormationsWorld, unit: Unit) -> Refusal | None:
    if unit.active:
        return Refusal("30.1", f"The {world.describe(unit)} is activated already")
    if world.state.order == "rally" and unit.hit is None:
        return Refusal("36", "A fresh unit cannot be activated to rally")
    if not world.can_pay_for(unit):
        return Refusal("30.1", f"Activating it would push the Initiative pawn past {TRACK_END}")
    return None


def refuse_forming(world: FormationsWorld, unit: Unit, section: str) -> Refusal | None:
    if not unit.active or unit.formed:
        return Refusal(section, "A unit deploys or musters only as it is activated, and not both")
    if world.command_cost(unit.side, unit.hex) == OUT_OF_COMMAND:
        return Refusal(section, "A unit that is Out of Command can neither deploy nor muster")
    return None


def musters(world: FormationsWorld, active: list[Unit]) -> list[tuple[Unit, ...]]:
    """Each different way to make a platoon. It faces as the first of its squads does."""
    alike: dict[tuple[Hex, str], list[Unit]] = {}
    for unit in active:
        if unit.hit is None and not unit.formed and platoon_of(unit.type) in world.types:
            alike.setdefault((unit.hex, unit.type), []).append(unit)
    ways: dict[object, tuple[Unit, ...]] = {}
    for squads in alike.values():
        if len(squads) >= PLATOON and not refuse_forming(world, squads[0], ""):
            for three in combinations(squads, PLATOON):
                looks = tuple(sorted((each.facing or 0, each.inside) for each in three))
                for first in three:
                    way = (first, *(each for each in three if each is not first))
                    ways.setdefault((first.hex, first.type, first.facing, looks), way)
    return list(ways.values())


def refuse_muster(world: FormationsWorld, squads: list[Unit]) -> Refusal:
    if len(set(squads)) == PLATOON and musters(world, [unit for unit in squads if unit.active]):
        like = [unit for unit in world.stack(squads[0].hex) if unit.active and unit.type == squads[0].type]
        ways = " or ".join(f"'muster {' '.join(unit.id for unit in way)}'" for way in musters(world, like))
        return Refusal("30.22", f"Like squads are interchangeable, so say {ways}")
    return Refusal(
        "30.22", "A muster takes three fresh, activated squads in one hex, of a name that has a platoon"
    )


def split(world: FormationsWorld, first: Unit, count: int) -> None:
    for _ in range(count - 1):
        world.add(replace(first, id=world.new_id(first.side[0]), hit=None))
