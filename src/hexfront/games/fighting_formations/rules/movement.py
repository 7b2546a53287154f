"""Whether a step is allowed, and what it costs (24.10, 31, 32, 35, player aid)."""

from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from hexfront.errors import Refusal
from hexfront.games.fighting_formations.components.terrain_costs import Way
from hexfront.games.fighting_formations.components.units import UnitType
from hexfront.games.fighting_formations.constants import (
    BLOCKING_OBSTACLES,
    CASEMATES,
    ENEMY,
    MP,
    PLATOON,
    points,
)
from hexfront.games.fighting_formations.state import Unit
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex, step
from hexfront.view.text import token

REVERSE = 3  # times the cost (35.22)
UNHOOK = 6 * MP
_CLOSES = {
    "infantry": ("advance", "an Advance", "31.2"),
    "vehicle": ("assault", "an Assault", "32.2"),
    "gun": ("move", "a Move", "35.4"),
}
_HALTED_BY = {"leg": "wire", "track": "roadblock", "wheel": ""}  # in or out only by an Advance
_SLOWED_BY = {"leg": "roadblock", "track": "wire", "wheel": ""}
_KINDS = {"infantry": "Infantry", "gun": "A gun", "vehicle": "A vehicle"}
beside = cache(step)


def left(world: FormationsWorld, unit: Unit) -> int:
    """Its movement points, in quarters."""
    speed = world.types[unit.type].speed
    return (speed // 2 if world.state.order == "assault" else speed) - unit.used


def _refuse_halted(world: FormationsWorld, unit: Unit) -> Refusal | None:
    if unit.hit is not None and world.marker(unit).no_move:
        return Refusal("5.2", f"The {world.describe(unit)} is {world.marker(unit).name}, and cannot move")
    if unit.stuck:
        return Refusal("aid/bog", f"The {world.describe(unit)} has bogged down until this order ends")
    return None


def refuse_mover(world: FormationsWorld, unit: Unit) -> Refusal | None:
    if unit.moved and world.state.order == "advance":
        return Refusal("31.1", "An Advance is one hex")
    return _refuse_halted(world, unit)


def refuse_points(world: FormationsWorld, unit: Unit, cost: int) -> Refusal | None:
    if world.state.order != "advance" and cost > left(world, unit):
        has = points(left(world, unit))
        return Refusal("35.1", f"It costs {points(cost)} MP, and the {world.name(unit.type)} has {has} left")
    return None


def _refuse_melee(type_: UnitType, order: str) -> Refusal | None:
    allowed, name, section = _CLOSES[type_.kind]
    if order == allowed:
        return None
    return Refusal(section, f"{_KINDS[type_.kind]} enters or leaves the enemy's hex only in {name}")


def _refuse_leaving(world: FormationsWorld, type_: UnitType, at: Hex, order: str) -> Refusal | None:
    if order != "advance":
        for work in world.works_at(at):
            if work.kind == _HALTED_BY[type_.mobility]:
                return Refusal(
                    f"aid/{work.kind}", f"Only an Advance takes it out of the {work.kind} at {token(at)}"
                )
    return None


def passage(
    world: FormationsWorld, type_: UnitType, at: Hex, to: Hex, order: str, breached: bool = False
) -> Way | Refusal:
    """A forward step, as terrain, fortifications and the enemy make it."""
    state, stacks = world.state, world.stacks
    if state.breaches and not breached:
        breached = world.breached(at, to)
    way = world.components.terrain_costs.way(type_.mobility, at, to, breached)
    if isinstance(way, Refusal):
        return way
    if state.works and not way.sunken and (world.works_at(at) or world.works_at(to)):
        if refusal := _refuse_leaving(world, type_, at, order):
            return refusal
        if kinds := [work.kind for work in world.works_at(to) if work.kind in BLOCKING_OBSTACLES]:
            if type_.mobility == "wheel":
                return Refusal(f"aid/{kinds[0]}", f"No wheeled vehicle enters the {kinds[0]} at {token(to)}")
            if (halt := _HALTED_BY[type_.mobility]) in kinds and order != "advance":
                return Refusal(f"aid/{halt}", f"Only an Advance takes it into the {halt} at {token(to)}")
            if _SLOWED_BY[type_.mobility] in kinds:
                way = replace(way, cost=2 * way.cost)
    enemy = ENEMY[type_.side]
    if (to in stacks and world.holds(enemy, to)) or (at in stacks and world.holds(enemy, at)):
        return _refuse_melee(type_, order) or way
    return way


def step_cost(world: FormationsWorld, unit: Unit, to: Hex, breached: bool = False) -> Way | Refusal:
    """The unit's step to a neighbouring hex, before it is asked to pay."""
    ahead = unit.facing is None or beside(unit.hex, unit.facing) == to
    if not ahead and beside(unit.hex, (unit.facing or 0) + 3) != to:
        section = "31.1" if world.state.order == "advance" else "35.21"
        return Refusal(section, f"The {world.name(unit.type)} moves only straight ahead or back: pivot first")
    way = passage(world, world.types[unit.type], unit.hex, to, world.state.order, breached)
    return way if ahead or isinstance(way, Refusal) else replace(way, cost=REVERSE * way.cost)


def refuse_column(world: FormationsWorld, group: Sequence[Unit], to: Hex) -> Refusal | None:
    """A side's own hidden vehicles count, as they must still fit when they are revealed."""
    if to not in world.components.terrain_costs.narrow or not any(map(world.is_vehicle, group)):
        return None
    ids = [unit.id for unit in group]
    types = [unit.type for unit in (*group, *(each for each in world.stack(to) if each.id not in ids))]
    types += [what for each in world.sightings_at(to) if each.side == group[0].side for what in each.hides]
    if vehicle_squads(world, types) > PLATOON:
        return Refusal("24.102", f"Only one platoon or three squads of vehicles fit In Column at {token(to)}")
    return None


def vehicle_squads(world: FormationsWorld, types: Sequence[str]) -> int:
    return sum(type_.squads for what in types if (type_ := world.types.get(what)) and type_.kind == "vehicle")


def refuse_step(world: FormationsWorld, group: Sequence[Unit], to: Hex) -> Refusal | None:
    for unit in group:
        way = refuse_mover(world, unit) or step_cost(world, unit, to)
        if refusal := way if isinstance(way, Refusal) else refuse_points(world, unit, way.cost):
            return refusal
    return refuse_column(world, group, to)


def exit_cost(world: FormationsWorld, unit: Unit) -> int | Refusal:
    """Of leaving the map (22.2)."""
    type_, order = world.types[unit.type], world.state.order
    if unit.hex not in world.scenario.briefs[unit.side].exits:
        return Refusal("22.2", f"The scenario lets none of your units leave the map at {token(unit.hex)}")
    if refusal := refuse_mover(world, unit) or _refuse_leaving(world, type_, unit.hex, order):
        return refusal
    if world.in_melee(unit) and (refusal := _refuse_melee(type_, order)):
        return refusal
    cost = MP
    if unit.facing is not None and beside(unit.hex, unit.facing) in world.board.terrain:
        if beside(unit.hex, unit.facing + 3) in world.board.terrain:
            return Refusal("35.21", "A gun or vehicle must face off the map, or reverse off it")
        cost *= REVERSE
    return refuse_points(world, unit, cost) or cost


def refuse_pivot(world: FormationsWorld, unit: Unit) -> Refusal | None:
    if unit.facing is None:
        return Refusal("3.4", "Infantry has no facing")
    if unit.inside and (work := world.casemate(unit)):
        return Refusal("aid/shelters", f"A gun cannot pivot inside a {work.kind}")
    if world.state.order == "advance" and unit.pivoted:
        return Refusal("31.1", "In an Advance a unit pivots once, before or after it moves")
    return _refuse_halted(world, unit) or refuse_points(world, unit, MP)


def refuse_aim(world: FormationsWorld, unit: Unit) -> Refusal | None:
    if world.state.order != "assault" or unit.fired:
        return Refusal("32.1", "A moving unit fires only in an Assault, and only once")
    if world.marker(unit).no_fire:
        return Refusal("5.2", f"The {world.describe(unit)} is {world.marker(unit).name}, and cannot fire")
    if not world.types[unit.type].fire and not world.in_melee(unit):
        return Refusal("3.21", f"The {world.name(unit.type)} has no firepower")
    return refuse_points(world, unit, MP)


def refuse_unhook(world: FormationsWorld, unit: Unit) -> Refusal | None:
    if "unhook" not in world.types[unit.type].specials:
        return Refusal("aid/unhook", f"The {world.name(unit.type)} tows no gun")
    if unit.hit is not None:
        return Refusal("3.27", "Only a fresh unit can take a special action")
    if world.state.order == "advance":
        return Refusal("aid/unhook", f"Unhooking costs {points(UNHOOK)} MP, and an Advance gives none")
    return refuse_points(world, unit, UNHOOK)


def refuse_shelter(world: FormationsWorld, unit: Unit) -> Refusal | None:
    type_, work = world.types[unit.type], world.shelter_at(unit.hex)
    if work is None or unit.inside:
        return Refusal("aid/shelters", "There is no fortification here for it to enter")
    inmates = [each for each in world.stack(unit.hex) if each.inside]
    if type_.kind == "vehicle":
        return Refusal("aid/shelters", "A fortification takes only infantry and guns")
    if any(each.side != unit.side for each in inmates):
        return Refusal("aid/shelters", "The enemy is inside")
    if type_.squads + sum(world.types[each.type].squads for each in inmates) > PLATOON:
        return Refusal("aid/shelters", "A fortification holds one platoon or three squads")
    if work.kind in CASEMATES and unit.facing not in (None, work.facing):
        return Refusal("aid/shelters", f"The gun must first pivot to face as the {work.kind} does")
    return None


def refuse_breach(world: FormationsWorld, unit: Unit, to: Hex) -> Refusal | None:
    type_, barrier = world.types[unit.type], world.components.terrain_costs.barrier(unit.hex, to)
    if barrier is None or world.breached(unit.hex, to):
        return Refusal("aid/breach", "No unbreached hedgerow or tank obstacle lies on that hexside")
    if type_.mobility != "track" and not (
        barrier == "obstacle" and "breach" in type_.specials and unit.hit is None
    ):
        return Refusal(
            "aid/breach", "Only tracked vehicles breach, though fresh engineers can clear a tank obstacle"
        )
    if not world.state.armies[unit.side].hand:
        return Refusal("aid/breach", "A breach costs an asset card, and you have none")
    if world.state.order == "advance" or unit.moved or unit.fired or unit.used > MP or left(world, unit) <= 0:
        return Refusal("aid/breach", "A breach takes a whole Move or Assault, but for one pivot")
    if unit.facing is not None and beside(unit.hex, unit.facing) != to:
        return Refusal("aid/breach", "The vehicle must face the hexside")
    if barrier == "bocage" and isinstance(way := step_cost(world, unit, to, breached=True), Refusal):
        return way
    return refuse_mover(world, unit) or (refuse_column(world, [unit], to) if barrier == "bocage" else None)


def open_breach(world: FormationsWorld, side: str, at: Hex, to: Hex) -> None:
    world.state.breaches += ((min(at, to), max(at, to)),)
    world.say(f"A breach is opened between {token(at)} and {token(to)}.", "aid/breach", side, path=[to])
