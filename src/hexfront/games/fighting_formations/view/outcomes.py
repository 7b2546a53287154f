"""What an attack or a rally did, read from the pieces, so that previews can be held to it."""

from collections.abc import Sequence

from hexfront.games.fighting_formations.phases.attacks import DirectFire, Melee, PickVictim
from hexfront.games.fighting_formations.phases.defence import Defence, DefenceOrder, Incoming
from hexfront.games.fighting_formations.phases.firing import Aim
from hexfront.games.fighting_formations.phases.rally import FAILS, RALLIES, Rally
from hexfront.games.fighting_formations.rules.shots import HIT, MISS
from hexfront.games.fighting_formations.rules.targets import find
from hexfront.games.fighting_formations.world import FormationsWorld

_UNDER_WAY = (DirectFire, Incoming, DefenceOrder, Defence, PickVictim, Melee)


def battle_outcome(before: FormationsWorld, after: FormationsWorld) -> str | None:
    """If the one step between these worlds settled it."""
    match before.steps[-1]:
        case Rally(unit=id_, faces=faces) if faces:
            return RALLIES if any(unit.hit is None for unit in after.among([id_])) else FAILS
        case Defence(piece=id_, friendly=False) | Melee(victim=id_) if find(before, id_) != find(after, id_):
            return HIT
    begun = isinstance(before.steps[-1], (Aim, *_UNDER_WAY))
    return MISS if begun and not any(isinstance(step, _UNDER_WAY) for step in after.steps) else None


def harmless_face(world: FormationsWorld, faces: Sequence[int]) -> int | None:
    return 0 if faces[0] == 0 else None  # only draws count from 0, and any hit marker will do
