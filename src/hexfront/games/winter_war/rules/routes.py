"""Ways to one hex that differ in effect, between which the player chooses (10.0, 14.3, 14.4).

The usual way is written `0607`. Any other is `0607 via 0506`, or `0607 direct` if it is a single step.
"""

from collections.abc import Iterable, Sequence

from hexfront.errors import Refusal
from hexfront.games.winter_war.constants import ENEMY
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import War
from hexfront.hexmap.coordinates import Hex, label, labels
from hexfront.hexmap.hex_sets import HexSet
from hexfront.view.words import listed

Path = tuple[Hex, ...]  # it starts where the unit stands
Routes = dict[str, Path]  # by notation
Effect = tuple[HexSet, bool]  # the places that it takes, and whether it turns the unit face up


def enemy_places(war: War, side: str) -> HexSet:
    """The places that change hands when this side enters them (5.3)."""
    found: HexSet | None = war.memo.get(("enemy places", side))
    if found is None:
        held = (at for at in war.board.places if war.holder(at) == ENEMY[side])
        found = war.memo["enemy places", side] = war.grid.set_of(held)
    return found


def revealing_ground(war: War, unit: Unit) -> HexSet:
    """Where this unit would be turned face up (24.2)."""
    return war.board.home[ENEMY[unit.side]] if war.concealed(unit) else 0


def effect(war: War, unit: Unit, path: Sequence[Hex]) -> Effect:
    entered = war.grid.set_of(path[1:])
    return entered & enemy_places(war, unit.side), bool(entered & revealing_ground(war, unit))


def distinct(war: War, unit: Unit, paths: Iterable[Path]) -> list[Path]:
    """Of the paths with the same end and the same effect, the first."""
    found: dict[tuple[Hex, Effect], Path] = {}
    for path in paths:
        found.setdefault((path[-1], effect(war, unit, path)), path)
    return list(found.values())


def notation(path: Sequence[Hex]) -> str:
    """For a way other than the usual one."""
    return f"{label(path[-1])} {' '.join(('via', *labels(path[1:-1]))) if path[2:] else 'direct'}"


def named(paths: Iterable[Path]) -> Routes:
    """The first path to each hex is the usual way there."""
    routes: Routes = {}
    for path in sorted(paths, key=lambda path: path[-1]):
        routes[notation(path) if label(path[-1]) in routes else label(path[-1])] = path
    return routes


def way_text(path: Sequence[Hex]) -> str:
    """What tells it from other ways, to follow the name of its end."""
    return f" through {listed(labels(path[1:-1]))}" if path[2:] else " in one step"


def effect_text(war: War, unit: Unit, path: Sequence[Hex]) -> str:
    """What happens on the way, which the end of the path does not show."""
    places, revealed = effect(war, unit, path)
    passed = [war.board.place_name(at) for at in war.grid.members(places) if at != path[-1]]
    texts = [f"Takes {listed(passed)} on the way."] if passed else []
    if revealed:
        texts.append("Entering the enemy's country turns the unit face up.")
    return " ".join(texts)


def refuse_route(legal: Sequence[str], verb: str, args: Sequence[str], section: str) -> Refusal | None:
    """For a hex that can be reached, but not as it was written."""
    ways = [repr(action) for action in legal if args and action.split()[:2] == [verb, args[0]]]
    text = f"That way is closed, or has the same effect as one that is listed. Write {' or '.join(ways)}"
    return Refusal(section, text) if ways else None
