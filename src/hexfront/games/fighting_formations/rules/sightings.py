"""What a Sighting marker hides, and what revealing it does to wheeled units (6.4)."""

from hexfront.games.fighting_formations.constants import BLOCKING_OBSTACLES, DUMMY, HIDDEN, SHELTERS
from hexfront.games.fighting_formations.rules.losses import eliminate
from hexfront.games.fighting_formations.state import Sighting
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.view.words import listed


def contents(world: FormationsWorld, sighting: Sighting) -> str:
    if sighting.back == HIDDEN:
        return listed(what if what in SHELTERS else world.name(what) for what in sighting.hides)
    return "a false sighting" if sighting.back == DUMMY else sighting.back


def reveal_warning(world: FormationsWorld, sighting: Sighting) -> str:
    """For its owner, whose own wire or roadblock destroys wheeled units (6.4)."""
    at = sighting.hex
    types = [unit.type for unit in world.stack(at)] + [what for what in sighting.hides if what in world.types]
    snared = sighting.back in BLOCKING_OBSTACLES or any(
        work.kind in BLOCKING_OBSTACLES for work in world.works_at(at)
    )
    wheeled = any(world.types[what].mobility == "wheel" for what in types)
    return "Your wheeled units in that hex will be eliminated." if snared and wheeled else ""


def trap_wheels(world: FormationsWorld, at: Hex) -> None:
    """Wire and roadblocks are impassable to them, whichever of the two was revealed last (6.4)."""
    if snare := next((work.kind for work in world.works_at(at) if work.kind in BLOCKING_OBSTACLES), None):
        while wheeled := [unit for unit in world.stack(at) if world.types[unit.type].mobility == "wheel"]:
            eliminate(world, wheeled[0], f"is caught in the {snare}", "6.4")
