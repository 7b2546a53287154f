"""The player `basic`: it weighs what each order would bring against its cost in Initiative."""

from collections.abc import Sequence

from hexfront.core.hexes import bearings, distance, label
from hexfront.core.seat import Planner
from hexfront.games.fighting_formations import standing
from hexfront.games.fighting_formations.activation import Acting, Activate
from hexfront.games.fighting_formations.anytime import PlaceCommand
from hexfront.games.fighting_formations.assets import PickSite, PlayAsset
from hexfront.games.fighting_formations.attacks import Incoming, PickVictim
from hexfront.games.fighting_formations.barrage import Disrupt, Spot, Swoop
from hexfront.games.fighting_formations.bots import answers, support
from hexfront.games.fighting_formations.bots.appraisal import best_attack
from hexfront.games.fighting_formations.bots.staff import Staff
from hexfront.games.fighting_formations.facing import Face
from hexfront.games.fighting_formations.fate import Cast
from hexfront.games.fighting_formations.field import Field
from hexfront.games.fighting_formations.firing import Aim
from hexfront.games.fighting_formations.moving import Moving
from hexfront.games.fighting_formations.orders import GiveOrder, TakeCube
from hexfront.games.fighting_formations.rally import Rallying, rally_chance
from hexfront.games.fighting_formations.reaction import React
from hexfront.games.fighting_formations.sightings import LayMines
from hexfront.games.fighting_formations.terms import ENEMY, FACINGS
from hexfront.games.fighting_formations.turn_end import Casualty, Snipe

_USUAL_ANSWERS = ("ready", "suggest", "drop", "proceed")


class Basic(Planner[Field]):
    def decide(self, world: Field, side: str, legal: Sequence[str]) -> list[str]:
        return _decide(world, side, legal)


def _decide(field: Field, side: str, legal: Sequence[str]) -> list[str]:
    match step := field.steps[-1]:
        case _ if field.to_move != side:
            return [legal[0]]
        case Cast():
            return [answers.fate(field, side, step)]
        case React():
            return _react(field, step, legal)
        case Aim():
            return [answers.shoot(field, step, legal)]
        case Moving():
            first, *others = field.among(field.state.group)
            return [f"drop {others[0].id}"] if others else Staff(field, side).mover(first).plan(legal)
        case Acting():
            return [_next_unit(field, step)]
        case TakeCube():
            return _take_cube(field, side)
        case GiveOrder():
            return [Staff(field, side).best_order(step.orders(field))[1]]
        case Activate():
            return _activate(field, side, legal)
        case PlaceCommand():
            at = Staff(field, side).best_post({})[1]
            return [f"post {label(at)}" if at else "cancel"]
        case Rallying():
            return [_rally(field, step, legal)]
        case PlayAsset():
            return [Staff(field, side).card[1]]
        case PickSite():
            return [
                f"target {support.best_site(field, side, step.effect, Staff(field, side).goals.attacking)[1]}"
            ]
        case Spot():
            aim = support.best_aim(field, side, step.ability, step.spotter)[1]
            return [f"target {label(aim)}" if aim else _harmless(field, side, legal)]
        case Swoop():
            at = max(step.hexes, key=lambda at: support.harm_at(field, side, step.weapon, at))
            return [f"target {label(at)}"]
        case Incoming():
            return [answers.take_cover(field, side, step, legal)]
        case Disrupt():
            heavy = support.harm_at(field, ENEMY[side], step.call.weapon, step.call.aim) > 0.4
            return [legal[-1] if heavy and not step.call.smoke else "decline"]
        case PickVictim():
            return [f"expose {standing.safest(field, step)}"]
        case Face():
            return [_face(field, step)]
        case LayMines():
            enemies = [unit.hex for unit in field.units_of(ENEMY[side])]
            return [
                min(
                    legal,
                    key=lambda action: min((distance(int(action[4:]), at) for at in enemies), default=0),
                )
            ]
        case Snipe():
            return [min(legal, key=lambda action: field.state.commands[action.split()[1]].tactical)]
        case Casualty():
            radius = field.state.armies[side].radius
            return ["lower" if radius != 1 else "lose"]
    return [next((action for action in _USUAL_ANSWERS if action in legal), legal[0])]


def _take_cube(field: Field, side: str) -> list[str]:
    staff = Staff(field, side)
    markers = answers.ambushers(field, side, field.units_of(ENEMY[side]))
    if staff.goals.attacking:
        markers = [each for each in field.state.sightings.values() if each.side == side and each.hides]
    if markers:
        return [f"reveal {markers[0].id}"]
    row, order = staff.best_cube()
    return [f"cube {row}", order]


def _activate(field: Field, side: str, legal: Sequence[str]) -> list[str]:
    staff = Staff(field, side)
    gains = staff.gains(field.state.order)
    if staff.wants_command(gains):
        return ["command", f"post {label(staff.best_post(gains)[1])}"]
    wanted = [
        unit
        for unit in staff.units
        if f"activate {unit.id}" in legal
        and gains[unit.id] > 0.01 + staff.price * field.command_cost(side, unit.hex)
    ]
    if wanted:
        return [f"activate {unit.id}" for unit in sorted(wanted, key=lambda unit: -gains[unit.id])]
    # Two fresh squads are better than a platoon that cannot act and is unlikely to rally.
    broken = [unit for unit in staff.units if field.marker(unit).red and f"deploy {unit.id}" in legal]
    return [f"deploy {broken[0].id}" if broken else "begin"]


def _next_unit(field: Field, step: Acting) -> str:
    ready = step.ready(field)
    if field.state.order == "fire":
        return f"select {ready[0].id}"
    goals = Staff(field, step.side).goals
    return f"select {min(ready, key=lambda unit: goals.distances(unit).get(unit.hex, 0)).id}"


def _react(field: Field, step: React, legal: Sequence[str]) -> list[str]:
    side = step.side
    if markers := answers.ambushers(field, side, field.among(field.state.actors)):
        return [f"reveal {markers[0].id}"]
    aims = [Aim(side, action.split()[1], step.mode) for action in legal if action.startswith("select")]
    gains = {aim.unit: best_attack(field, aim)[0] for aim in aims}
    if max(gains.values(), default=0) < 0.04:
        return ["decline"]
    staff = Staff(field, side)
    if any(aim.cost(field) and gains[aim.unit] > 0.08 for aim in aims) and staff.wants_command(gains):
        return ["command", f"post {label(staff.best_post(gains)[1])}"]
    worth, unit = max((gains[aim.unit] - staff.price * aim.cost(field), aim.unit) for aim in aims)
    return [f"select {unit}" if worth > 0.035 else "decline"]


def _rally(field: Field, step: Rallying, legal: Sequence[str]) -> str:
    hopeful = [
        u for u in step.waiting(field) if not field.marker(u).red or rally_chance(field, u, step.bonus) > 0.45
    ]
    if not hopeful:
        return "end"
    unit, cards = hopeful[0], [action for action in legal if action.startswith("play")]
    better = rally_chance(field, unit, step.bonus + 1) - rally_chance(field, unit, step.bonus)
    return cards[0] if cards and better > (0.1 if field.marker(unit).red else 0.16) else f"rally {unit.id}"


def _face(field: Field, step: Face) -> str:
    at = (field.state.works.get(step.piece) or field.state.units[step.piece]).hex
    enemies = [unit.hex for unit in field.units_of(ENEMY[step.side]) if unit.hex != at]
    ways = bearings(at, min(enemies, key=lambda each: distance(at, each))) if enemies else step.choices
    return f"face {FACINGS[min(step.choices, key=lambda way: min((way - ways[0]) % 6, (ways[0] - way) % 6))]}"


def _harmless(field: Field, side: str, legal: Sequence[str]) -> str:
    """With no enemy in sight, the aim that is furthest from its own units."""
    own = [unit.hex for unit in field.units_of(side)]
    aims = [action for action in legal if action.startswith("target")]
    return max(aims, key=lambda action: min((distance(int(action[7:]), at) for at in own), default=0))
