"""Turns a plan into actions, one unit at a time: attacks first, so that the rest can mend what they leave."""

from collections.abc import Mapping

from hexfront.engine.plans import Order
from hexfront.engine.scripted_player import ActionList, Why, openly
from hexfront.games.freezing_inferno.bots import answering
from hexfront.games.freezing_inferno.bots.planner import reasons
from hexfront.games.freezing_inferno.bots.planner.airfields import best_field
from hexfront.games.freezing_inferno.bots.planner.attacks import firing_order
from hexfront.games.freezing_inferno.bots.planner.options import AIRLIFT, is_open
from hexfront.games.freezing_inferno.bots.planner.position import Position
from hexfront.games.freezing_inferno.constants import AIRCRAFT
from hexfront.games.freezing_inferno.phases.activation import Activation
from hexfront.games.freezing_inferno.rules.activation import sabotage_targets, selectable
from hexfront.games.freezing_inferno.rules.flight import fields_within
from hexfront.games.freezing_inferno.rules.values import move_left
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import label


def active_unit(world: InfernoWorld) -> str | None:
    return step.unit if isinstance(step := world.steps[-1], Activation) else None


def next_actions(
    world: InfernoWorld, position: Position, orders: Mapping[str, Order], explain: bool
) -> ActionList:
    side = position.side
    if active := active_unit(world):
        unit = world.state.units[active]
        if (order := orders.get(active)) is None:
            return ()
        if unit.attacked or (order.way.startswith(AIRLIFT) and unit.hex == order.to):
            order = Order(active, order.to, way="wheels" if unit.wheels else "")
        if not is_open(world, unit, order) or (
            world.ground.get(order.to, unit) != unit and unit.kind not in AIRCRAFT
        ):
            return ()
        if steps := _steps(world, unit, order):
            return _explained(position, order, explain, steps)
        return Why("This unit is where the plan wants it."), "done"
    ready = selectable(world, side)
    waiting = [unit for unit in ready if unit.id in orders and _has_work(position, unit, orders[unit.id])]
    for unit in sorted(waiting, key=lambda unit: _turn_of(position, unit, orders[unit.id])):
        for _ in waiting:  # first, whoever stands in its way
            other = world.ground.get(orders[unit.id].to, unit)
            unit = other if other in waiting and unit.kind not in AIRCRAFT else unit  # noqa: PLW2901
        order = orders[unit.id]
        if not is_open(world, unit, order) or (
            unit.kind not in AIRCRAFT and world.ground.get(order.to, unit) != unit
        ):
            return ()
        return _explained(
            position, order, explain, [f"select {unit.id}", *(_steps(world, unit, order) or ["done"])]
        )
    for plane in (unit for unit in ready if unit.kind in AIRCRAFT):
        if (
            field := best_field(world, plane, fields_within(world, plane, plane.hex, move_left(world, plane)))
        ) != plane.hex:
            why = openly(reasons.new_base(world, plane, field))
            return why, f"select {plane.id}", f"fly {label(field)}"
    if sabotage_targets(world, side) and world.enemy_has_turn_left(side) and answering.sabotage(world, side):
        return openly("Sabotages the strongest enemy unit near the front."), "sabotage"
    return Why("No unit has a better place or a good attack left."), "end"


def _has_work(position: Position, unit: Unit, order: Order) -> bool:
    if unit.kind in AIRCRAFT:
        return bool(order.target)
    guards = order.to in position.world.board.cities and reasons.threats_to(position, order.to) > 0
    return bool(order.target) or order.to != unit.hex or unit.wheels != (order.way == "wheels") or guards


def _turn_of(position: Position, unit: Unit, order: Order) -> tuple[object, ...]:
    """Aircraft and guns may open a way, so they come first. Then the most important target does."""
    if order.target:
        worth = position.places.get(order.target, 0) + (order.target in position.forces.theatre.place)
        return 0, unit.kind in ("infantry", "tank"), -worth, firing_order(unit)
    return 1, (unit.kind == "hq") + (unit.kind in ("hq", "aa")), firing_order(unit)


def _steps(world: InfernoWorld, unit: Unit, order: Order) -> list[str]:
    if unit.kind in AIRCRAFT:
        return [f"strike {label(order.target)}"] if order.target else []
    if order.way.startswith(AIRLIFT):
        field = world.state.units[order.way.removeprefix(AIRLIFT)].hex
        return [*([f"move {label(field)}"] if field != unit.hex else []), f"airlift {label(order.to)}"]
    attack = [f"attack {label(order.target)}"] if order.target else []
    if attack and unit.kind == "artillery":  # it moves afterwards (4.5.1)
        return attack
    switch = [order.way or "tracks"] if unit.wheels != (order.way == "wheels") else []
    move = [f"move {label(order.to)}"] if order.to != unit.hex else []
    return [*switch, *move, *attack]


def _explained(position: Position, order: Order, explain: bool, actions: list[str]) -> ActionList:
    return [openly(reasons.for_order(position, order)), *actions] if explain else actions
