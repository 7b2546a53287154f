"""Retreats (14.3)."""

from hexfront.errors import Refusal
from hexfront.games.winter_war.constants import ENEMY, FINNISH
from hexfront.games.winter_war.rules.movement import closed_zone, infiltrates
from hexfront.games.winter_war.rules.routes import Path, distinct
from hexfront.games.winter_war.rules.stacking import has_room, out_of_bounds, refuse_bounds, refuse_room
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex, distance
from hexfront.hexmap.hex_sets import HexSet
from hexfront.view.text import token
from hexfront.view.words import counted


def refuse_ground(world: WinterWarWorld, unit: Unit, origin: Hex, to: Hex) -> Refusal | None:
    """Why this unit cannot take this step after a battle, zones of control aside."""
    counter = world.counter(unit)
    if refusal := world.board.refuse_step(counter.gait, origin, to, world.state.frozen) or refuse_bounds(
        world, counter, to
    ):
        return refusal
    return (
        Refusal("14.3", f"The enemy holds {token(to)}")
        if world.occupied[ENEMY[unit.side]] & world.grid.bit[to]
        else None
    )


def open_steps(world: WinterWarWorld, unit: Unit, origin: Hex, closed: HexSet = 0) -> list[Hex]:
    """The steps that `refuse_ground` allows, but for those into `closed`."""
    counter, bit = world.counter(unit), world.grid.bit
    closed |= world.occupied[ENEMY[unit.side]] | out_of_bounds(world, counter)
    steps = world.board.ways(counter.gait, world.state.frozen).edges[origin]
    return [to for to, _ in steps if not closed & bit[to]]


def _barring_zone(world: WinterWarWorld, unit: Unit, origin: Hex) -> HexSet:
    """The part of the enemy zone into which this unit cannot retreat from this hex."""
    zone = world.zone(ENEMY[unit.side])
    if not infiltrates(world, unit):
        return zone
    north = world.board.arctic & world.board.home[FINNISH]  # 24.3
    return zone & ~north | closed_zone(world, unit, origin) & north


def refuse_retreat_step(world: WinterWarWorld, unit: Unit, origin: Hex, to: Hex) -> Refusal | None:
    if refusal := refuse_ground(world, unit, origin, to):
        return refusal
    barred = world.grid.bit[to] & _barring_zone(world, unit, origin)
    return Refusal("14.3", f"{token(to)} is in an enemy zone of control") if barred else None


def retreat_paths(world: WinterWarWorld, unit: Unit, hexes: int, *, zones: bool = True) -> list[Path]:
    """Each step leads further from the start. A unit that would overstack goes on."""
    counter, ends = world.counter(unit), []
    front: list[Path] = [] if counter.static else [(unit.hex,)]
    length = 0
    while front:
        length += 1
        reached = [
            (*path, to)
            for path in front
            for to in open_steps(world, unit, path[-1], _barring_zone(world, unit, path[-1]) if zones else 0)
            if length == 1 or distance(unit.hex, to) == length
        ]
        front = []
        for path in distinct(world, unit, reached) if length > 1 else reached:
            if length >= hexes and has_room(world, path[-1], counter):
                ends.append(path)
            else:
                front.append(path)
    return ends


def refuse_retreat(world: WinterWarWorld, unit: Unit, to: Hex, hexes: int) -> Refusal | None:
    counter = world.counter(unit)
    if refusal := world.board.refuse_hex(counter.gait, to, world.state.frozen):
        return refusal
    length = distance(unit.hex, to)
    if length < hexes:
        return Refusal("14.3", f"The unit must end {counted(hexes, 'hex', 'hexes')} from where it stands")
    origin = min(world.grid.neighbours[to], key=lambda hex_: distance(unit.hex, hex_))
    if refusal := refuse_retreat_step(world, unit, origin, to) or refuse_room(world, to, counter):
        return refusal
    return Refusal(
        "14.3",
        "A unit goes further only to avoid overstacking" if length > hexes else "Every way there is blocked",
    )


def stands_fast(world: WinterWarWorld, unit: Unit) -> Refusal | None:
    """The rule by which this unit ignores a retreat."""
    stack, place = world.stack(unit.hex), world.board.places.get(unit.hex)
    if unit.hex in world.state.laagers:
        return Refusal("24.1", "the laager")
    if len(stack) > 1 and any(world.counter(each).arm == "nkvd" for each in stack):
        return Refusal("19.2/nkvd", "the NKVD")
    if world.counter(unit).static and place and place.kind != "town":
        return Refusal("14.3", f"the {place.kind}")
    return None
