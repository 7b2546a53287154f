"""The units that a plan gives orders to: those on the map, those that arrive, and those that could be formed.

A piece that is not yet a unit has a name that begins with its type and a colon.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from hexfront.engine.plans import Order
from hexfront.games.winter_war.bots.planner.ground import ground_of
from hexfront.games.winter_war.components.counters import Counter
from hexfront.games.winter_war.constants import ENEMY, FINNISH
from hexfront.games.winter_war.rules import landings, pool
from hexfront.games.winter_war.rules.movement import moves, refuse_rail
from hexfront.games.winter_war.rules.reinforcements import arrival_sites
from hexfront.games.winter_war.rules.set_up import open_sites
from hexfront.games.winter_war.rules.stacking import out_of_bounds
from hexfront.games.winter_war.state import Arrival, Unit
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex, distance
from hexfront.hexmap.hex_sets import HexSet

_MERGERS = 5  # for each way of forming a unit


@dataclass(slots=True, eq=False)
class Piece:
    id: str
    counter: Counter
    origin: Hex  # none while it is off the map
    reach: HexSet
    suppressed: bool = False
    leaps: HexSet = 0  # the part of its reach that needs a landing or an airdrop
    arrival: Arrival | None = None


@dataclass(slots=True, eq=False)
class Regrouping:
    """A breakdown or a reorganization (11.0). A piece that is out of use has an order with no hex."""

    inputs: tuple[Piece, ...]
    outputs: tuple[Piece, ...]
    number: int = 0  # of a breakdown


def type_named(name: str) -> str:
    """Empty for the id of a unit."""
    return name.partition(":")[0] if ":" in name else ""


def standing(world: WinterWarWorld, side: str) -> list[Piece]:
    """The side's units, none of which may move."""
    return [
        Piece(unit.id, world.counter(unit), unit.hex, world.grid.bit[unit.hex], unit.suppressed)
        for unit in world.units_of(side)
        if not unit.afloat
    ]


def moving(world: WinterWarWorld, side: str) -> list[Piece]:
    pieces = standing(world, side)
    for piece in pieces:
        unit = world.state.units[piece.id]
        piece.reach = _reach(world, unit)
        piece.leaps = (landings.beaches(world, unit) | landings.drop_zones(world, unit)) & ~piece.reach
        piece.reach |= piece.leaps
    return pieces


def _reach(world: WinterWarWorld, unit: Unit) -> HexSet:
    reach = moves(world, unit).reached | world.grid.bit[unit.hex]
    if unit.bound_to_finland or world.board.country[unit.hex] == "neutral":  # 17.2
        return reach & world.board.home[FINNISH] or reach
    return reach


def waiting(world: WinterWarWorld, side: str) -> list[Piece]:
    """Those that the side can place now."""
    pieces: list[Piece] = []
    for arrival, *others in world.track(side).kinds.values():
        if world.state.turn:
            reach = _reach_on_arrival(world, side, arrival)
        else:
            reach = open_sites(world, side, arrival, world.grid.everywhere)
        for _ in range(1 + len(others) if reach else 0):
            name = f"{arrival.type}:new:{len(pieces)}"
            pieces.append(Piece(name, world.counters[arrival.type], 0, reach, arrival=arrival))
    return pieces


def _reach_on_arrival(world: WinterWarWorld, side: str, arrival: Arrival) -> HexSet:
    counter, enemy = world.counters[arrival.type], ENEMY[side]
    sites = arrival_sites(world, side, arrival) & ~world.occupied[enemy]
    if arrival.entry == "sea" or counter.static:
        return sites
    reach = 0
    if arrival.entry == "partisans":  # too many to try one by one
        barred = world.occupied[enemy] | out_of_bounds(world, counter)
        starts = [sites] + [0] * (2 * counter.move)
        ground = ground_of(world.board, world.state.frozen)
        rails = not (world.state.interdicted or refuse_rail(world, Unit("", side, arrival.type, 0)))
        return ground.reach(side, counter.gait, starts, barred, world.zone(enemy), rails)
    for at in world.grid.members(sites):
        reach |= reach_from(world, counter, at)
    return reach & ~world.board.home["neutral"]


def reach_from(world: WinterWarWorld, counter: Counter, at: Hex) -> HexSet:
    """Of a new unit."""
    unit = Unit("", counter.side, counter.id, at)
    return _reach(world, unit) | landings.drop_zones(world, unit)


def regroupings(world: WinterWarWorld, pieces: Sequence[Piece], earlier: Sequence[Order]) -> list[Regrouping]:
    """Each breakdown by one echelon, some reorganizations of neighbours, and any that was planned before."""
    units = {piece.id: piece for piece in pieces if piece.origin}
    found = [each for piece in units.values() if (each := _breakdown(world, piece))]
    groups = dict.fromkeys(_groups(world, list(units.values())))
    for order in earlier:
        if order.to and "+" in order.unit:
            type_, ids = order.unit.split(":")
            if all(id_ in units for id_ in ids.split("+")):
                groups[type_, tuple(units[id_] for id_ in ids.split("+"))] = None
    return found + [each for type_, group in groups if (each := _merger(world, type_, group))]


def _breakdown(world: WinterWarWorld, piece: Piece) -> Regrouping | None:
    unit, ways = world.state.units[piece.id], pool.breakdowns(world, piece.counter.id)
    if not ways or ways[0].missing or unit.spent or unit.halted or unit.hex in world.state.laagers:
        return None
    parts: list[Piece] = []
    for type_ in ways[0].parts:
        reach = _reach(world, Unit("", unit.side, type_, unit.hex, unit.suppressed))
        name = f"{type_}:{unit.id}:{len(parts)}"
        parts.append(Piece(name, world.counters[type_], unit.hex, reach, unit.suppressed))
    return Regrouping((piece,), tuple(parts), ways[0].number)


def _groups(world: WinterWarWorld, pieces: Sequence[Piece]) -> Iterator[tuple[str, tuple[Piece, ...]]]:
    by_type: dict[str, list[Piece]] = {}
    for piece in pieces:
        if not piece.suppressed:
            by_type.setdefault(piece.counter.id, []).append(piece)
    for type_, counter in world.counters.items():
        parts = counter.parts
        if parts and all(part in by_type for part in parts) and not pool.refuse_forming(world, type_):
            scarcest = min(parts, key=lambda part: len(by_type[part]))
            groups = dict.fromkeys(_group_around(leader, parts, by_type) for leader in by_type[scarcest])
            near = sorted(
                filter(None, groups),
                key=lambda group: sum(distance(each.origin, group[0].origin) for each in group),
            )
            yield from ((type_, group) for group in islice(near, _MERGERS))


def _group_around(leader: Piece, parts: Sequence[str], by_type: dict[str, list[Piece]]) -> tuple[Piece, ...]:
    group, common, wanted = [leader], leader.reach, list(parts)
    wanted.remove(leader.counter.id)
    for part in wanted:
        able = [each for each in by_type[part] if each not in group and each.reach & common]
        if not able:
            return ()
        group.append(min(able, key=lambda each: distance(each.origin, leader.origin)))
        common &= group[-1].reach
    return tuple(sorted(group, key=lambda each: each.id))


def is_together(world: WinterWarWorld, group: Sequence[Piece]) -> bool:
    """Whether these can reorganize first, so that the new unit can move."""
    at = group[0].origin
    units = [world.state.units[each.id] for each in group]
    fresh = all(unit.hex == at and not unit.spent and not unit.halted for unit in units)
    return fresh and not world.zone(ENEMY[units[0].side]) & world.grid.bit[at]


def _merger(world: WinterWarWorld, type_: str, group: tuple[Piece, ...]) -> Regrouping | None:
    counter = world.counters[type_]
    reach = world.board.ways(counter.gait, world.state.frozen).enterable
    reach &= ~(out_of_bounds(world, counter) | world.zone(ENEMY[counter.side]))
    if pool.refuse_forming(world, type_):
        return None
    if is_together(world, group):
        at = group[0].origin
        reach = reach_from(world, counter, at) if reach & world.grid.bit[at] else 0
    else:
        for piece in group:
            reach &= piece.reach & ~piece.leaps
    name = f"{type_}:{'+'.join(each.id for each in group)}"
    return Regrouping(group, (Piece(name, counter, group[0].origin, reach),)) if reach else None
