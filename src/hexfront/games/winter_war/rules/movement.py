"""Ground movement (10), and zones of control (9.2). Costs are in half points."""

from collections.abc import Sequence
from itertools import pairwise

from hexfront.errors import Refusal
from hexfront.games.winter_war.constants import ENEMY, FINNISH, SOVIET, points
from hexfront.games.winter_war.rules.reach import RAIL_COST, Leg, Mover, Moves, moves_of
from hexfront.games.winter_war.rules.stacking import out_of_bounds, refuse_bounds
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.hexmap.hex_sets import HexSet
from hexfront.hexmap.paths import explore
from hexfront.hexmap.paths_by_sets import union
from hexfront.view.text import token

_ANY_DISTANCE = 300


def allowance(world: WinterWarWorld, unit: Unit) -> int:
    move = world.counter(unit).move
    return 2 * (move // 2 if unit.suppressed else move)  # 16.1


def infiltrates(world: WinterWarWorld, unit: Unit) -> bool:
    """24.3"""
    counter = world.counter(unit)
    able = counter.small and counter.arm == "ski" and not unit.suppressed
    return able and world.plays("infiltration") and not world.state.low_morale


def screens(world: WinterWarWorld) -> list[Unit]:
    """The Soviet units that Finnish skiers cannot slip past (24.5)."""
    soviets = world.units_of(SOVIET) if world.plays("better-prepared") else []
    return [unit for unit in soviets if world.counter(unit).arm in ("ski", "cavalry")]


def closed_zone(world: WinterWarWorld, unit: Unit, origin: Hex) -> HexSet:
    """The part of the enemy zone that this unit cannot enter from a hex that is itself in the zone."""
    zone = world.zone(ENEMY[unit.side])
    if not infiltrates(world, unit):
        return zone
    screened = union([world.zone_from(screen) for screen in screens(world)])
    return zone if screened & world.grid.bit[origin] else screened


def refuse_moving(world: WinterWarWorld, unit: Unit) -> Refusal | None:
    """Why this unit cannot move at all now."""
    counter = world.counters[unit.type]
    if counter.static:
        return Refusal("10.0", "A static unit never moves")
    if unit.hex in world.state.laagers:
        return Refusal("24.1", "Units in a laager cannot move")
    if unit.landed and unit.landed == world.state.turn:
        return Refusal("20.4", "Allies that have just landed move no further in this turn")
    if unit.halted:
        return _why_halted(world, unit)
    if counter.arm == "train":
        if unit.suppressed or world.state.phase == "events":
            return Refusal("19.1/train", "The train moves only by rail, which is closed to it now")
    elif unit.spent and unit.spent >= allowance(world, unit):
        return Refusal("10.0", "This unit has used all its movement")
    return None


def _why_halted(world: WinterWarWorld, unit: Unit) -> Refusal:
    counter = world.counter(unit)
    if world.zone(ENEMY[unit.side]) & world.grid.bit[unit.hex]:
        return Refusal("9.2", "An enemy zone of control has ended its move")
    if counter.arm == "paratroop":
        return Refusal("19.2/paratroops", "Paratroops do not move in the phase of their drop")
    if counter.amphibious and not unit.spent:
        return Refusal("20.2", "A unit that has put to sea moves no further")
    return Refusal("11.0", "A unit that breaks down or reorganizes after moving moves no further")


def refuse_rail(world: WinterWarWorld, unit: Unit) -> Refusal | None:
    if unit.suppressed:
        return Refusal("16.1", "A suppressed unit cannot go by rail")
    if unit.railed:
        return Refusal("10.1", "A unit goes by rail only once in a phase")
    if world.state.phase == "events":
        return Refusal("17.2/radio-intelligence", "This move cannot go by rail")
    if world.state.blizzard_turn == world.state.turn:
        return Refusal("17.3/severe-climate", "No trains run in this turn")
    return None


def moves(world: WinterWarWorld, unit: Unit) -> Moves:
    counter, enemy, state = world.counters[unit.type], ENEMY[unit.side], world.state
    zone, barred = world.zone(enemy), world.occupied[enemy] | out_of_bounds(world, counter)
    mover = Mover(
        world.board,
        state.frozen,
        unit.side,
        counter.gait,
        unit.hex,
        allowance(world, unit) - unit.spent,
        not unit.spent,
        not refuse_moving(world, unit),
        not refuse_rail(world, unit),
        zone,
        barred,
        barred | closed_zone(world, unit, unit.hex) if zone & world.grid.bit[unit.hex] else barred,
        world.grid.set_of(state.interdicted) if state.interdicted and unit.side == FINNISH else 0,  # 12.2.2
    )
    return moves_of(mover)


def travel(
    world: WinterWarWorld, unit: Unit, path: Sequence[Hex], how: str, section: str, **changes: int | bool
) -> None:
    """Take a unit along a path, by any means but flight."""
    if world.concealed(unit) and any(world.board.country[hex_] == ENEMY[unit.side] for hex_ in path):
        unit = world.update(unit, seen=True)  # 24.2
    world.say(
        f"{world.public_name(unit)} {how} {world.board.place_name(path[-1])}.",
        section,
        unit.side,
        "move",
        piece=unit.id,
        path=path,
    )
    world.update(unit, hex=path[-1], **changes)
    for hex_ in filter(world.board.places.__contains__, path[1:]):
        world.enter(unit.side, hex_)


def march(world: WinterWarWorld, unit: Unit, leg: Leg) -> None:
    halted = bool(world.zone(ENEMY[unit.side]) & world.grid.bit[leg.path[-1]])
    how, section = ("goes by rail to", "10.2") if leg.by_rail else ("moves to", "10.0")
    spent, railed = unit.spent + leg.cost, unit.railed or leg.by_rail
    travel(world, unit, leg.path, how, section, spent=spent, railed=railed, halted=halted)
    if world.board.country[unit.hex] == "neutral":  # 17.2
        unit = world.state.units[unit.id]
        if (world.grid.bit[unit.hex] | moves(world, unit).reached) & world.board.home[SOVIET]:
            world.update(unit, bound_to_finland=True)


def stranded_allies(world: WinterWarWorld) -> list[Unit]:
    """The Allies that have just come overland, and are not in Finland (17.2)."""
    country = world.board.country
    return [
        unit
        for unit in world.state.units.values()
        if country[unit.hex] == "neutral" or (unit.bound_to_finland and country[unit.hex] != FINNISH)
    ]


def refuse_move(world: WinterWarWorld, unit: Unit, to: Hex) -> Refusal | None:
    """Why `moves` does not reach this hex."""
    board, bit, counter, frozen = world.board, world.grid.bit, world.counter(unit), world.state.frozen
    if moves(world, unit).reached & bit.get(to, 0):
        return None
    if (
        refusal := refuse_moving(world, unit)
        or board.refuse_hex(counter.gait, to, frozen)
        or refuse_bounds(world, counter, to)
    ):
        return refusal
    if to == unit.hex:
        return Refusal("10.0", "The unit is there already")
    if world.occupied[ENEMY[unit.side]] & bit[to]:
        return Refusal("10.0", f"The enemy holds {token(to)}. Attacks come in the combat phase")
    ways = board.ways(counter.gait, frozen)
    direct = explore(ways.edges, unit.hex, _ANY_DISTANCE, (), ())
    near, left = world.grid.neighbours[to], allowance(world, unit) - unit.spent
    if unit.hex in near and (refusal := _refuse_path(world, unit, [unit.hex, to])):
        return refusal
    if direct.cost.get(to, left + 1) <= left:
        return _refuse_path(world, unit, direct.path(to))
    line = explore(board.railways[unit.side].edges, unit.hex, _ANY_DISTANCE, (), ())
    if to in line.cost:
        closed = None if counter.arm == "train" else refuse_rail(world, unit)
        costly = Refusal("10.2", f"A journey by rail costs 1 MP, and the unit has {points(left)}")
        return closed or _refuse_path(world, unit, line.path(to), by_rail=True) or costly
    if to not in direct.cost:
        steps = [board.refuse_step(counter.gait, origin, to, frozen) for origin in near]
        apart = Refusal("10.1", f"No way that this unit can take leads to {token(to)}")
        return steps[0] if all(steps) or (counter.arm == "train" and steps[0]) else apart
    halved = " (halved, as it is suppressed)" if unit.suppressed else ""
    return Refusal(
        "10.0", f"{token(to)} is {points(direct.cost[to])} MP away, and the unit has {points(left)}{halved}"
    )


def _refuse_path(
    world: WinterWarWorld, unit: Unit, path: list[Hex], *, by_rail: bool = False
) -> Refusal | None:
    bit, zone, counter = world.grid.bit, world.zone(ENEMY[unit.side]), world.counter(unit)
    cut = set(world.state.interdicted if unit.side == FINNISH and (by_rail or counter.arm == "train") else ())
    for here, to in pairwise(path):
        if refusal := world.board.refuse_step(counter.gait, here, to, world.state.frozen):
            return refusal
        if here == unit.hex and bit[here] & zone and bit[to] & closed_zone(world, unit, here):
            return Refusal("9.2", f"{token(here)} and {token(to)} are both in an enemy zone of control")
        if here != unit.hex and bit[here] & zone:
            return Refusal("9.2", f"The enemy zone of control at {token(here)} ends the move")
        if bit[to] & world.occupied[ENEMY[unit.side]]:
            return Refusal("10.0", f"The enemy at {token(to)} bars the way")
        if here in cut or to in cut:
            return Refusal("12.2.2", "No train runs into or out of an interdicted hex")
        if refusal := refuse_bounds(world, counter, to):
            return refusal
    return None


def lost_stations(world: WinterWarWorld, side: str) -> HexSet:
    """The places on the side's railways that the enemy has taken."""
    return world.held[ENEMY[side]] & world.board.railways[side].enterable


def refuse_boarding(world: WinterWarWorld, unit: Unit) -> Refusal | None:
    """Lines differ only in the places that they retake, so without such a place there is no choice."""
    if refusal := refuse_moving(world, unit) or refuse_rail(world, unit):
        return refusal
    if world.counter(unit).arm == "train":
        return Refusal("19.1/train", "The armoured train can move in stages at no cost")
    if allowance(world, unit) - unit.spent < RAIL_COST:
        return Refusal("10.2", "A journey by rail costs 1 MP")
    places = lost_stations(world, unit.side)
    places = places and places & moves(world, unit).reached & ~world.zone(ENEMY[unit.side])
    if not places or not places & world.grid.set_of(moves(world, unit).lines):
        return Refusal("10.2", "No railway from this hex passes a place that the enemy has taken")
    return None
