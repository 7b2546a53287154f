"""What a unit or group that advances, assaults or moves can do next (31, 32, 35)."""

from collections.abc import Iterator, Sequence
from math import inf

from hexfront.errors import Refusal
from hexfront.games.fighting_formations.constants import points
from hexfront.games.fighting_formations.rules import movement
from hexfront.games.fighting_formations.rules.cover import shielded
from hexfront.games.fighting_formations.rules.routes import routes
from hexfront.games.fighting_formations.state import Unit
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.view.text import token

Group = Sequence[Unit]


def ready_units(world: FormationsWorld) -> list[Unit]:
    """A group that has split finishes before any other unit begins (35)."""
    active = [unit for unit in world.state.units.values() if unit.active]
    return [unit for unit in active if unit.party] or active


def finish(world: FormationsWorld) -> None:
    for unit in world.group():
        world.rest(unit)
    world.state.group = world.state.carried = ()


def can_act(world: FormationsWorld, group: Group) -> bool:
    """Together, or after it splits."""
    if len(group) > 1:
        return any(_can_act_together(world, units) for units in (group, *([unit] for unit in group)))
    return bool(group) and _can_act_together(world, group)


def _can_act_together(world: FormationsWorld, group: Group) -> bool:
    return bool(
        pivots(world, group)
        or any(destinations(world, group))
        or can_exit(world, group)
        or can_enter(world, group)
        or can_aim(world, group)
        or can_unhook(world, group)
        or breaches(world, group)
    )


def destinations(world: FormationsWorld, group: Group) -> Iterator[Hex]:
    """The hexes that `movement.refuse_step` allows."""
    at, free = group[0].hex, world.state.order == "advance"
    hexes, budgets = world.board.grid.neighbours[at], []
    for unit in group:
        left = inf if free else movement.left(world, unit)
        if left <= 0 or movement.refuse_mover(world, unit):
            return
        budgets.append((unit, left))
        if unit.facing is not None:
            axis = movement.beside(at, unit.facing), movement.beside(at, unit.facing + 3)
            hexes = tuple([to for to in hexes if to in axis])
    for to in hexes:
        for unit, left in budgets:
            way = movement.step_cost(world, unit, to)
            if isinstance(way, Refusal) or way.cost > left:
                break
        else:
            if not movement.refuse_column(world, group, to):
                yield to


def can_exit(world: FormationsWorld, group: Group) -> bool:
    return group[0].hex in world.scenario.briefs[group[0].side].exits and not refuse_exit(world, group)


def refuse_exit(world: FormationsWorld, group: Group) -> Refusal | None:
    return next(
        (cost for unit in group if isinstance(cost := movement.exit_cost(world, unit), Refusal)), None
    )


def pivots(world: FormationsWorld, group: Group) -> list[int]:
    facings: set[int] = set()
    for unit in group:
        if unit.facing is not None:
            if movement.refuse_pivot(world, unit):
                return []
            facings.add(unit.facing)
    if len(facings) == 1:
        return [way for way in range(6) if way not in facings]
    return [*range(6)] if facings else []


def refuse_pivots(world: FormationsWorld, group: Group) -> Refusal | None:
    faced = [unit for unit in group if unit.facing is not None] or group
    return next(filter(None, (movement.refuse_pivot(world, unit) for unit in faced)), None)


def can_enter(world: FormationsWorld, group: Group) -> list[str]:
    if not world.shelter_at(group[0].hex):
        return []
    return [unit.id for unit in group if not movement.refuse_shelter(world, unit)]


def can_aim(world: FormationsWorld, group: Group) -> list[str]:
    if world.state.order != "assault":
        return []
    return [unit.id for unit in group if not movement.refuse_aim(world, unit)]


def can_unhook(world: FormationsWorld, group: Group) -> list[str]:
    return [
        unit.id
        for unit in group
        if world.types[unit.type].unhooks and not movement.refuse_unhook(world, unit)
    ]


def breaches(world: FormationsWorld, group: Group) -> list[tuple[Hex, str]]:
    """Each hexside that a lone unit can breach, with each card that could pay for it."""
    unit = group[0]
    hand = world.state.armies[unit.side].hand
    if not hand or unit.moved or len(group) > 1:
        return []
    return [
        (to, card)
        for to in world.board.grid.neighbours[unit.hex]
        if world.components.terrain_costs.barrier(unit.hex, to)
        and not movement.refuse_breach(world, unit, to)
        for card in dict.fromkeys(hand)
    ]


def joiners(world: FormationsWorld, group: Group) -> list[str]:
    """Before the group begins, any activated unit in its hex; after that, only its own (35)."""
    stack = world.stack(group[0].hex)
    if len(stack) == len(group):
        return []
    begun = any(unit.party for unit in group)
    return [u.id for u in stack if u.active and u.id not in world.state.group and (u.party or not begun)]


def exposed(world: FormationsWorld, group: Group) -> list[str]:
    """The infantry that could take another's place behind the group's armor (35.3)."""
    if len(group) < 3 or world.state.order == "advance":
        return []
    types = [world.types[unit.type] for unit in group]
    largest = max(
        (each.squads for each in types if each.kind == "vehicle" and "ap" in each.defence), default=0
    )
    covered = shielded(world) if largest else []
    return [
        unit.id
        for unit, type_ in zip(group, types, strict=True)
        if type_.kind == "infantry" and type_.squads <= largest and unit.id not in covered
    ]


def refuse_distant(world: FormationsWorld, group: Group, to: Hex) -> Refusal:
    if refusal := next(filter(None, (movement.refuse_mover(world, unit) for unit in group)), None):
        return refusal
    if world.state.order == "advance":
        return Refusal("31.1", "An Advance is one hex")
    for unit in group:
        type_, order = world.types[unit.type], world.state.order
        ways = [movement.passage(world, type_, at, to, order) for at in world.board.grid.neighbours[to]]
        if isinstance(ways[0], Refusal) and all(isinstance(way, Refusal) for way in ways):
            return ways[0]
    if any(at == to for at, _ in routes(world, group)):
        return Refusal("35", "A step leads to a neighbouring hex")
    least = points(min(movement.left(world, unit) for unit in group))
    return movement.refuse_column(world, group, to) or Refusal(
        "35.1", f"{token(to)} is out of reach with {least} MP"
    )
