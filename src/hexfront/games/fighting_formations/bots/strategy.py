"""What the search knows of this game: each order is a stage, and the plans are the orders on offer."""

from collections.abc import Hashable, Iterator
from math import tanh

from msgspec.structs import replace

from hexfront.engine.portfolio import Portfolio, ScriptPlan
from hexfront.engine.scripted_player import ActionList, Why
from hexfront.engine.strategy import Weights, weighted
from hexfront.games.fighting_formations.bots import answers, reasons
from hexfront.games.fighting_formations.bots.appraisal import KIND_WORTH
from hexfront.games.fighting_formations.bots.basic import Basic
from hexfront.games.fighting_formations.bots.goals import Goals, orders_left
from hexfront.games.fighting_formations.bots.parameters import FormationsParameters
from hexfront.games.fighting_formations.bots.prospects import Prospects
from hexfront.games.fighting_formations.bots.staff import Staff
from hexfront.games.fighting_formations.bots.yardsticks import PACKAGE
from hexfront.games.fighting_formations.constants import CUBES, ENEMY, NATION, SIDES, SIGN
from hexfront.games.fighting_formations.phases.acting import Acting
from hexfront.games.fighting_formations.phases.activation import Activate
from hexfront.games.fighting_formations.phases.moving import Moving
from hexfront.games.fighting_formations.phases.notation import order_action
from hexfront.games.fighting_formations.phases.orders import GiveOrder, TakeCube
from hexfront.games.fighting_formations.phases.rally import Rallying
from hexfront.games.fighting_formations.phases.reaction import React
from hexfront.games.fighting_formations.rules.victory import score
from hexfront.games.fighting_formations.world import MISSION, FormationsWorld
from hexfront.hexmap.coordinates import distance, label
from hexfront.wargame.yardsticks import veteran_parameters

_LAST_ORDERS = 5  # with so few left in the game, a playout goes to its end
_RIVALS = 3  # other orders that are tried
_MOVING_ORDERS = ("move", "advance", "assault")
# Log-odds at the start of a game. They double by its end, and that of the lead grows eightfold.
_GUESSES = {"lead": 0.25, "initiative": 0.15, "to move": 0.07, "fate": 0.17}
_ARMY_GUESSES = {
    "strength": 1.8,
    "hit": -0.6,
    "silenced": -0.4,
    "pinned": -0.12,
    "fire": 0.35,
    "danger": -0.2,
    "near": 1.1,
    "beside": 0.5,
    "commanded": 0.22,
    "garrison": 0.11,
    "fresh garrison": 0.12,
    "manned": 0.2,
    "command": 0.22,
    "cards": 0.2,
    "exited": 0.8,
}


class FormationsStrategy(Portfolio[FormationsWorld, FormationsParameters]):
    script = Basic
    calm = Acting, Activate, Moving, Rallying, React, TakeCube
    share_of_turn = 0.25

    def parameters(self, scenario: str, side: str) -> FormationsParameters:
        return veteran_parameters(PACKAGE, FormationsParameters, scenario, side)

    def with_caution(self, parameters: FormationsParameters, caution: float) -> FormationsParameters:
        return replace(
            parameters,
            danger=parameters.danger * caution,
            crossing=parameters.crossing * caution,
            melee_risk=parameters.melee_risk * caution,
            return_fire=parameters.return_fire * caution,
            haste=parameters.haste / caution,
            storm=parameters.storm / caution,
        )

    def stage(self, world: FormationsWorld) -> Hashable:
        choosing = any(isinstance(step, TakeCube) for step in world.steps)
        return world.state.turn, len(world.state.cubes) - choosing

    def phase(self, world: FormationsWorld) -> Hashable:
        return self.stage(world), world.state.placing

    def title(self, world: FormationsWorld) -> str:
        state = world.state
        return f"Turn {state.turn}: {NATION[state.active]} {state.order.title()}" if state.order else ""

    def is_planned(self, world: FormationsWorld, side: str) -> bool:
        if not isinstance(world.steps[-1], TakeCube) or world.to_move != side:
            return False
        return not answers.markers_to_reveal(world, side, Goals(world, side, Basic.defaults).attacking)

    def plans(
        self, world: FormationsWorld, side: str, parameters: FormationsParameters
    ) -> list[ScriptPlan[FormationsParameters]]:
        return list(_orders(Staff(world, side, parameters)))

    def rest_of_opening(self, world: FormationsWorld, side: str, opening: ActionList) -> ActionList:
        match step := world.steps[-1]:
            case TakeCube() if world.allows(side, str(opening[1])):
                return opening
            case GiveOrder() if not step.sniping and world.allows(side, action := str(opening[2])):
                staff = Staff(world, side, FormationsParameters())
                return Why(reasons.for_order(staff, action.removeprefix("order "), step.row).text), action
        return ()

    def work(self, world: FormationsWorld) -> float:
        return 11000 / max(8, len(world.state.units))  # each decision costs more in a larger battle

    def lookahead(self, world: FormationsWorld) -> int:
        return _LAST_ORDERS + 2 if 2 * orders_left(world) <= _LAST_ORDERS else 2

    def features(self, world: FormationsWorld, weights: Weights) -> dict[str, float]:
        state = world.state
        lead, late = score(world), self.progress(world)
        ahead = tanh(lead / 6) + (0.5 if world.leader(lead) == SIDES[0] else -0.5)
        found = {
            "lead": ahead * (1 + 3 * late),
            "initiative": state.initiative / 10,
            "to move": SIGN[world.leader(state.initiative)] / 2,
            "fate": SIGN[state.fate] / 2,
        }
        found = weighted(found, _GUESSES)
        for side in SIDES:
            found |= weighted(_army(world, side), _ARMY_GUESSES, f"{side} ", SIGN[side])
        return {name: value * (1 + late) for name, value in found.items()}

    def progress(self, world: FormationsWorld) -> float:
        gone = (world.state.turn - world.scenario.first_turn + 1) * CUBES - len(world.state.cubes)
        return gone / (gone + 2 * orders_left(world)) if gone > 0 else 0.0


def _orders(staff: Staff) -> Iterator[ScriptPlan[FormationsParameters]]:
    """The script's own choice, the next best orders at their cheapest, and a bolder or warier move."""
    world, parameters = staff.world, staff.parameters
    column, cubes = world.components.matrix[staff.side], world.state.cubes
    rated = []
    for order in dict.fromkeys(column[: max(cubes)]):
        row = min(cube for cube in cubes if cube > column.index(order))
        if order != "sniper" and (worth := staff.worth(order)) > 0:
            rated.append((worth - staff.price * row, row, order))
    rated.append((-staff.price * min(cubes), min(cubes), "pass"))
    choices = [staff.best_cube(), *((row, order) for _, row, order in sorted(rated, reverse=True))]
    choices = list(dict.fromkeys(choices))[: 1 + _RIVALS]

    def plan(
        aim: str, values: FormationsParameters, row: int, order: str
    ) -> ScriptPlan[FormationsParameters]:
        return ScriptPlan(
            aim, values, (reasons.for_order(staff, order, row), f"cube {row}", order_action(order))
        )

    for choice in choices:
        yield plan("", parameters, *choice)
    if move := next((choice for choice in choices if choice[1] in _MOVING_ORDERS), None):
        bold = replace(
            parameters, haste=parameters.haste * 2.5, storm=parameters.storm * 3, danger=parameters.danger / 2
        )
        wary = replace(
            parameters, haste=parameters.haste / 2.5, storm=parameters.storm / 3, danger=parameters.danger * 2
        )
        yield plan("push for the objective, at some risk", bold, *move)
        yield plan("keep under cover", wary, *move)


def _army(world: FormationsWorld, side: str) -> dict[str, float]:
    state, scenario, units = world.state, world.scenario, world.units_of(side)
    scale = 4 + len(scenario.forces) / 2  # about the size of an army
    prospects, exits = Prospects(world, side, FormationsParameters()), scenario.briefs[side].exits
    found = dict.fromkeys(
        (
            "strength",
            "hit",
            "silenced",
            "pinned",
            "fire",
            "danger",
            "near",
            "beside",
            "commanded",
            "garrison",
            "fresh garrison",
        ),
        0.0,
    )
    for unit in units:
        type_, face = world.types[unit.type], world.marker(unit)
        worth = KIND_WORTH[type_.kind] * type_.squads / scale
        gap = min((distance(unit.hex, at) for at in exits or scenario.objectives), default=0)
        found["strength"] += worth
        found["hit"] += (unit.hit is not None) / scale
        found["silenced"] += face.no_fire / scale
        found["pinned"] += face.no_move / scale
        found["fire"] += 0 if face.no_fire else 3 * prospects.field_of_fire(type_, unit.hex) / scale
        found["danger"] += 3 * prospects.danger(type_, unit.hex) / scale
        found["near"] += worth * (1 - gap / 20 if exits else 3 / (3 + gap))
        found["beside"] += worth * (gap <= 1 and not face.no_move)
        found["commanded"] += worth * (world.command_cost(side, unit.hex) == MISSION)
        if unit.hex in scenario.objectives:
            found["garrison"] += type_.squads / 2 / len(scenario.objectives)
            found["fresh garrison"] += (unit.hit is None) / 2 / len(scenario.objectives)
    hidden = sum(bool(each.hides) for each in state.sightings.values() if each.side == side)
    found["strength"] += hidden / scale
    points = sum(each.points for each in scenario.objectives.values()) or 1
    manned = sum(
        each.points
        for at, each in scenario.objectives.items()
        if world.holds(side, at) and (state.control.get(label(at)) == side or world.holds(ENEMY[side], at))
    )
    army = state.armies[side]
    return found | {
        "manned": manned / points,
        "command": army.available / 2,
        "cards": len(army.hand) / 4,
        "exited": army.exited / 4,
    }
