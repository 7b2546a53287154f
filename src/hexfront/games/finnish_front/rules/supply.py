"""Supply lines (14), and where eliminated units go (13.8)."""

from collections.abc import Sequence
from functools import lru_cache

from hexfront.games.finnish_front.components import Components
from hexfront.games.finnish_front.components.counters import Counter
from hexfront.games.finnish_front.constants import AIRLIFT, AXIS, ENEMY, SOVIET
from hexfront.games.finnish_front.state import Battle, Unit
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.hex_sets import HexSet

LINE_LENGTH = {AXIS: 4, SOVIET: 3}  # off the roads (14.14)


@lru_cache(maxsize=64)
def _traced(components: Components, side: str, closed: HexSet, depots: HexSet, roads: bool) -> HexSet:
    """A line can begin in a closed hex, but enters none. A supply unit with a line is a source itself."""
    printed, trunk, lines = (
        components.board.areas[f"{side} supply"],
        components.terrain_costs.trunk(side, roads=roads),
        components.terrain_costs.lines(side),
    )
    sources = printed & ~closed
    while True:
        area = lines.within(trunk.flood(sources, ~closed), LINE_LENGTH[side], closed)
        if not (relays := depots & area & ~closed & ~sources):
            return area | printed
        sources |= relays


def supplied_area(world: FinnishFrontWorld, side: str, closed: HexSet | None = None) -> HexSet:
    """`closed` stands in for the enemy's hexes and zones, to learn what a move would cut off."""
    enemy, units, bit = ENEMY[side], world.state.units, world.grid.bit
    depots = airlift = 0
    for counter in world.components.suppliers[side]:
        if at := units[counter.id].hex:
            airlift |= bit[at] * (counter.type == AIRLIFT)
            depots |= bit[at] * (counter.type != AIRLIFT)
    unseen = world.state.placing and world.state.side == enemy  # his set-up must not show in the lines
    if closed is None:
        closed = 0 if unseen else world.occupied[enemy] | world.zone(enemy)
    return _traced(world.components, side, closed, depots, world.weather != "thaw") | airlift


def in_supply(world: FinnishFrontWorld, unit: Unit, area: HexSet | None = None) -> bool:
    counter = world.counter(unit)
    area = supplied_area(world, counter.side) if area is None else area
    return counter.type == "partisan" or bool(area & world.grid.bit[unit.hex])


def irreplaceable(counter: Counter) -> bool:
    """21.16"""
    return counter.side == SOVIET and counter.size == "division" and counter.type in ("armor", "motorized")


def _had_line_in_battle(world: FinnishFrontWorld, battle: Battle, unit: Unit) -> bool:
    """As the battle began, whatever it has cost either side since."""
    if unit.id in (*battle.attackers, *battle.defenders) and not unit.landed:
        return unit.id not in (battle.unsupplied or ())
    # The free supply of a landing (17.3) is no line, and a fortress that did not attack was not checked.
    side, ground = world.counter(unit).side, world.terrain_costs.ground(world.weather)
    held = world.occupied[ENEMY[side]]
    held |= world.grid.set_of(battle.targets if side == world.state.side else battle.origins)
    return in_supply(world, unit, supplied_area(world, side, held | ground.beyond(held & ground.enterable)))


def eliminate_together(world: FinnishFrontWorld, units: Sequence[Unit], cause: str, section: str) -> None:
    """No loss opens or cuts the line of a unit that is lost with it, or in the same battle (13.8, 14.1)."""
    battle = world.state.battle
    lines = [_had_line_in_battle(world, battle, unit) if battle else in_supply(world, unit) for unit in units]
    for unit, supplied in zip(units, lines, strict=True):
        eliminate(world, unit, cause, section, supplied=supplied)


def eliminate(world: FinnishFrontWorld, unit: Unit, cause: str, section: str, *, supplied: bool) -> None:
    counter, state = world.counter(unit), world.state
    for_good = irreplaceable(counter) or not supplied
    fate = (
        "It goes to the Refit Box"
        if not for_good
        else "It is never replaced"
        if irreplaceable(counter)
        else "With no supply line, it is lost for good"
    )
    world.say(
        f"The {world.name_and_hex(unit)} {cause}. {fate}.", section, counter.side, "battle", path=[unit.hex]
    )
    world.count_loss(counter.side)
    world.stow(unit.id, "dead" if for_good else "refit")
    if for_good and counter.side == AXIS and counter.size == "division" and unit.id not in state.fallen:
        state.fallen += (unit.id,)
