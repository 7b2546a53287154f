"""Supply lines (14), and where eliminated units go (13.8)."""

from functools import lru_cache

from hexfront.core.grid import HexSet
from hexfront.games.finnish_front.front import Front
from hexfront.games.finnish_front.kit import Kit
from hexfront.games.finnish_front.kit.counters import Counter
from hexfront.games.finnish_front.state import Unit
from hexfront.games.finnish_front.terms import AIRLIFT, AXIS, ENEMY, SOVIET

LINE_LENGTH = {AXIS: 4, SOVIET: 3}  # off the roads (14.14)


@lru_cache(maxsize=64)
def _traced(kit: Kit, side: str, closed: HexSet, depots: HexSet, roads: bool) -> HexSet:
    """A line can begin in a closed hex, but enters none. A supply unit with a line is a source itself."""
    printed, trunk, lines = (
        kit.board.areas[f"{side} supply"],
        kit.going.trunk(side, roads=roads),
        kit.going.lines(side),
    )
    sources = printed & ~closed
    while True:
        area = lines.within(trunk.flood(sources, ~closed), LINE_LENGTH[side], closed)
        if not (relays := depots & area & ~closed & ~sources):
            return area | printed
        sources |= relays


def supplied_area(front: Front, side: str, closed: HexSet | None = None) -> HexSet:
    """`closed` stands in for the enemy's hexes and zones, to learn what a move would cut off."""
    enemy, units, bit = ENEMY[side], front.state.units, front.grid.bit
    depots = airlift = 0
    for counter in front.kit.suppliers[side]:
        if at := units[counter.id].hex:
            airlift |= bit[at] * (counter.type == AIRLIFT)
            depots |= bit[at] * (counter.type != AIRLIFT)
    unseen = front.state.placing and front.state.side == enemy  # his set-up must not show in the lines
    if closed is None:
        closed = 0 if unseen else front.occupied[enemy] | front.zone(enemy)
    return _traced(front.kit, side, closed, depots, front.weather != "thaw") | airlift


def in_supply(front: Front, unit: Unit, area: HexSet | None = None) -> bool:
    counter = front.counter(unit)
    area = supplied_area(front, counter.side) if area is None else area
    return counter.type == "partisan" or bool(area & front.grid.bit[unit.hex])


def irreplaceable(counter: Counter) -> bool:
    """21.16"""
    return counter.side == SOVIET and counter.size == "division" and counter.type in ("armor", "motorized")


def eliminate(front: Front, unit: Unit, cause: str, section: str) -> None:
    counter, state = front.counter(unit), front.state
    for_good = irreplaceable(counter) or not in_supply(front, unit)
    fate = (
        "It goes to the Refit Box"
        if not for_good
        else "It is never replaced"
        if irreplaceable(counter)
        else "With no supply line, it is lost for good"
    )
    front.say(f"The {front.told(unit)} {cause}. {fate}.", section, counter.side, "battle", path=[unit.hex])
    front.count_loss(counter.side)
    front.stow(unit.id, "dead" if for_good else "refit")
    if for_good and counter.side == AXIS and counter.size == "division" and unit.id not in state.fallen:
        state.fallen += (unit.id,)
