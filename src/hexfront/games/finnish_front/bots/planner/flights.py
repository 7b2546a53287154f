"""The air markers: what one is worth keeping, and missions for those that no attack will need (18)."""

from collections.abc import Sequence

from hexfront.engine.scripted_player import ActionList, Why
from hexfront.games.finnish_front.bots.planner.situation import Situation
from hexfront.games.finnish_front.constants import (
    AIRLIFT,
    BRITISH,
    COMMANDS,
    GERMAN,
    LUFTFLOTTE,
    SOVIET,
    STRIKE,
    side_of,
)
from hexfront.games.finnish_front.rules import air
from hexfront.games.finnish_front.rules.supply import out_of_supply
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, label

_PRICE = 0.035  # of a marker, if later attacks are sure to want it
_WANTED = 0.35  # the share of the sorties of a later chit that its attacks will want


def _later_chits(world: FinnishFrontWorld, nation: str) -> list[str]:
    """Those in the cup whose attacks this nation's markers could support."""
    return [
        chit
        for chit in world.state.cup
        if chit in COMMANDS and chit != LUFTFLOTTE and COMMANDS[chit].nation == _force(nation)
    ]


def _force(nation: str) -> str:
    return SOVIET if nation == BRITISH else nation


def price(situation: Situation) -> float:
    """What a marker could still do in a later attack of this turn."""
    world = situation.world
    nations = [COMMANDS[each].nation for each in world.state.commands if side_of(each) == situation.side]
    return 1e-4 + _PRICE * min((_scarcity(world, each) for each in nations), default=0) ** 2


def _scarcity(world: FinnishFrontWorld, nation: str) -> float:
    chits = _later_chits(world, nation)
    sorties = air.sorties_for(world, [*chits, *(each for each in chits if COMMANDS[each].headquarters)])
    ready = sum(
        _force(each.nation) == nation and each.type == STRIKE and world.state.units[each.id].box == "ready"
        for each in world.components.markers
    )
    return min(1.0, _WANTED * sorties.get(nation, 0) / max(1, ready))


def strikes(world: FinnishFrontWorld, side: str, targets: Sequence[Hex]) -> int:
    """The markers that could support an attack on these hexes now."""
    ready, hexes = dict.fromkeys(world.state.sorties, 0), world.grid.set_of(targets)
    for marker in world.components.aircraft[side]:
        force = _force(marker.nation)
        if force in ready and marker.type == STRIKE and world.state.units[marker.id].box == "ready":
            ready[force] += bool(air.airspace(world, marker) & hexes)
    able = sum(min(count, world.state.sorties[force]) for force, count in ready.items())
    return max(0, min(able, air.flights_left(world, side), air.support_limit(world)))


def supply_drop(world: FinnishFrontWorld, side: str, *, before_moving: bool) -> ActionList:
    """For the strongest stack that is cut off (18.6)."""
    markers = [each for each in air.flyable(world, side) if each.type == AIRLIFT]
    needs: dict[Hex, float] = {}
    last_chance = not (before_moving or _later_chits(world, GERMAN))
    for unit in out_of_supply(world, side, world.boxed(side, "map")) if markers else ():
        if last_chance or world.is_activated(unit):
            needs[unit.hex] = needs.get(unit.hex, 0) + world.counter(unit).combat
    at = max(needs, key=needs.__getitem__, default=0)
    if needs.get(at, 0) < 2:
        return ()
    why = Why(
        f"The stack at {world.board.place_name(at)} has no supply line, and so fights at half strength."
    )
    return why, f"fly {markers[0].id}", f"supply {label(at)}"


def spare_mission(situation: Situation) -> ActionList:
    """As movement ends, for a marker that would otherwise stay on the ground all turn."""
    world, side, enemy = situation.world, situation.side, situation.enemy
    if any(world.zone(enemy) & world.grid.bit[unit.hex] for unit in world.activated()):
        return ()
    for marker in air.flyable(world, side):
        if marker.type != STRIKE or _later_chits(world, marker.nation):
            continue
        if hexes := world.grid.members(air.targets(world, marker, "intercept")):
            why = Why("No attack will need this marker, so it drives off the enemy's.")
            return why, f"fly {marker.id}", f"intercept {label(hexes[0])}"
        if at := _best_to_interdict(situation, air.targets(world, marker, "interdict")):
            why = Why(
                "No attack will need this marker. It shows and slows enemy units that have yet to move."
            )
            return why, f"fly {marker.id}", f"interdict {label(at)}"
    return ()


def _best_to_interdict(situation: Situation, open_: int) -> Hex:
    grid, found = situation.grid, dict[Hex, float]()
    covered = situation.world.interdicted(situation.side)
    for piece in situation.armies[situation.enemy]:
        if situation.chits.this_turn(piece.counter.command) and not covered & grid.bit[piece.at]:
            for at in grid.members(grid.disc(piece.at, 1) & open_):
                weight = 1.5 if at == piece.at else 1
                found[at] = found.get(at, 0) + situation.uses[piece.id] * (1 - piece.fortress) * weight
    return max(found, key=found.__getitem__, default=0)
