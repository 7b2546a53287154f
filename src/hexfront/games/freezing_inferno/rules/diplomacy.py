"""The League of Nations (12): its track, and where its aid arrives."""

from hexfront.errors import Refusal
from hexfront.games.freezing_inferno.components.cards import LeagueSpace
from hexfront.games.freezing_inferno.constants import AIRCRAFT, FINNISH, Kind, Recruit
from hexfront.games.freezing_inferno.rules.reinforcements import open_hexes, refuse_room
from hexfront.games.freezing_inferno.rules.zones import zone_against
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex, distance
from hexfront.hexmap.hex_sets import HexSet
from hexfront.view.text import token

LOBBYING_ROUNDS = range(2, 7)
VERDICT_ROUND = 7
LOBBYING_COST = 3
LOBBYING_SUCCEEDS_UP_TO = 7
LEAGUE = "league"  # the key of its units in `state.waiting`


def describe(space: LeagueSpace) -> str:
    units = "units" if space.losses > 1 else "unit"
    parts = [f"Finland loses {space.losses} infantry {units}"] if space.losses else []
    if space.aid:
        parts.append(f"Finland gains {', '.join(map(str, space.aid))}")
    return "; ".join(parts) or "no effect"


def space_after_success(world: InfernoWorld, side: str) -> int:
    return max(0, min(world.state.league + (1 if side == FINNISH else -1), len(world.components.league) - 1))


def aid_sites(world: InfernoWorld, side: str, city: Hex | None, kind: Kind) -> HexSet:
    hexes = open_hexes(world, side, kind)
    if kind in AIRCRAFT:
        return hexes
    return 0 if city is None else hexes & world.grid.disc(city, 1) & ~zone_against(world, side)


def refuse_aid(
    world: InfernoWorld, side: str, city: Hex | None, recruit: Recruit, hex_: Hex
) -> Refusal | None:
    """Why `aid_sites` does not hold this hex."""
    if refusal := refuse_room(world, side, recruit, hex_, "12"):
        return refusal
    if recruit.kind in AIRCRAFT:
        return None
    if city is None or distance(city, hex_) > 1:
        return Refusal("12", "The League's troops arrive in or next to the chosen Key City")
    if zone_against(world, side) & world.grid.bit[hex_]:
        return Refusal("12", f"{token(hex_)} is in a Soviet zone of control")
    return None
