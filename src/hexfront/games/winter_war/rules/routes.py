"""Ways to one hex that differ in effect, between which the player chooses (10.0, 14.3, 14.4).

The usual way is written `0607`. Any other is `0607 via 0506`, or `0607 direct` if it is a single step.
"""

from collections.abc import Iterable, Sequence
from operator import itemgetter

from msgspec import Struct

from hexfront.errors import Refusal
from hexfront.games.winter_war.constants import ENEMY
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex, label, labels
from hexfront.hexmap.hex_sets import HexSet
from hexfront.view.text import tokens
from hexfront.view.words import listed

Path = tuple[Hex, ...]  # it starts where the unit stands
Effect = tuple[HexSet, bool]  # the places that it takes, and whether it turns the unit face up


class Way(Struct, frozen=True, gc=False):
    to: Hex
    via: tuple[Hex, ...] | None = None  # None for the usual way

    def __str__(self) -> str:
        if self.via is None:
            return label(self.to)
        return " ".join((label(self.to), "via" if self.via else "direct", *labels(self.via)))


Routes = dict[Way, Path]


def detour(path: Sequence[Hex]) -> Way:
    return Way(path[-1], tuple(path[1:-1]))


def revealing_ground(world: WinterWarWorld, unit: Unit) -> HexSet:
    """Where this unit would be turned face up (24.2)."""
    return world.board.home[ENEMY[unit.side]] if world.concealed(unit) else 0


def effect(world: WinterWarWorld, unit: Unit, path: Sequence[Hex]) -> Effect:
    entered = world.grid.set_of(path[1:])
    return entered & world.held[ENEMY[unit.side]], bool(entered & revealing_ground(world, unit))


def distinct(world: WinterWarWorld, unit: Unit, paths: list[Path]) -> list[Path]:
    """Of the paths with the same end and the same effect, the first."""
    if len({path[-1] for path in paths}) == len(paths):
        return paths
    found: dict[tuple[Hex, Effect], Path] = {}
    for path in paths:
        found.setdefault((path[-1], effect(world, unit, path)), path)
    return list(found.values())


def named(paths: Iterable[Path]) -> Routes:
    """The first path to each hex is the usual way there."""
    routes: Routes = {}
    for path in sorted(paths, key=itemgetter(-1)):
        usual = Way(path[-1])
        routes[detour(path) if usual in routes else usual] = path
    return routes


def way_text(path: Sequence[Hex]) -> str:
    """What tells it from other ways, to follow the name of its end."""
    return f" through {listed(tokens(path[1:-1]))}" if path[2:] else " in one step"


def effect_text(world: WinterWarWorld, unit: Unit, path: Sequence[Hex]) -> str:
    """What happens on the way, which the end of the path does not show."""
    places, revealed = effect(world, unit, path)
    passed = [world.board.place_name(at) for at in world.grid.members(places) if at != path[-1]]
    texts = [f"Takes {listed(passed)} on the way."] if passed else []
    if revealed:
        texts.append("Entering the enemy's country turns the unit face up.")
    return " ".join(texts)


def refuse_route(verb: str, legal: Iterable[Way], to: Hex, section: str) -> Refusal | None:
    """For a hex that can be reached, but not as it was written."""
    ways = [f"'{verb} {way}'" for way in legal if way.to == to]
    text = f"That way is closed, or has the same effect as one that is listed. Write {' or '.join(ways)}"
    return Refusal(section, text) if ways else None
