"""Why the script chose an order, a move or a shot.

What is logged rests only on the choice itself and on the units in the open: never on a card or a Sighting
marker. A move's reason does not name its last hex, which the enemy must not know when it chooses Op Fire.
"""

from collections.abc import Sequence

from hexfront.engine.scripted_player import Why, openly
from hexfront.games.fighting_formations.bots.appraisal import hit_worth
from hexfront.games.fighting_formations.bots.goals import FAR
from hexfront.games.fighting_formations.bots.parameters import FormationsParameters
from hexfront.games.fighting_formations.bots.staff import Staff
from hexfront.games.fighting_formations.components.charts import order_kind
from hexfront.games.fighting_formations.constants import ENEMY
from hexfront.games.fighting_formations.rules.firer import Firer
from hexfront.games.fighting_formations.state import Unit
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex, distance, parse_hex
from hexfront.view.words import counted, sentence

_ORDERS = {
    "advance": "One hex, with no Op Fire, gains the most now",
    "assault": "Your units can both close in and fire",
    "asset": "A card in your hand has a good use now",
    "fire": "You have shots that are worth the Initiative",
    "move": "Better positions are within reach",
    "rally": "Your hit units are worth restoring",
    "sniper": "It takes the Sniper marker, and still gives a good order",
    "support": "More cards are worth more than any order that you could give",
    "pass": "No order is worth its cost, so spend as little Initiative as you can",
}
_UNITS_CAN = {
    "advance": "reach a better hex without drawing Op Fire",
    "assault": "close in or fire",
    "fire": "fire with a chance to hit",
    "move": "reach a better position",
    "rally": "try to recover from a hit",
}


def for_order(staff: Staff, order: str, row: int) -> Why:
    kind = order_kind(order)
    if kind in _UNITS_CAN:
        able = sum(gain > 0 for gain in staff.gains(kind).values())
        logged = f"Chooses {sentence(kind)}: {counted(able, 'unit')} can {_UNITS_CAN[kind]}."
    elif kind == "pass":
        logged = "Passes, to save Initiative for a better order."
    else:
        logged = f"Chooses {sentence(kind)}: it expects no more from any other order."
    return Why(f"{_ORDERS[kind]}. The cube costs {row} Initiative.", logged)


def for_move(staff: Staff, unit: Unit, actions: Sequence[str]) -> Why:
    verbs = {action.split()[0] for action in actions}
    hexes = [parse_hex(action.split()[1]) for action in actions if action.startswith("step ")]
    if hexes and hexes[-1]:
        text = _gain_of_move(staff, unit, hexes[-1])
        return Why(text) if unit.moved else openly(text)  # once in the log, however often it is interrupted
    if "exit" in verbs:
        return openly("Leaves the map, which scores points.")
    if "unhook" in verbs:
        return openly("Unhooks the gun, so that it can fire.")
    if "pivot" in verbs:
        return Why("It is better placed with this facing.")
    if "aim" in verbs:
        return Why("It has a good shot from here.")
    return Why("No hex within reach is better than this one.")


def _gain_of_move(staff: Staff, unit: Unit, to: Hex) -> str:
    """The part of the hex's appeal that grows most."""
    world, parameters, prospects, mover = staff.world, staff.parameters, staff.prospects, staff.mover(unit)
    type_, objectives = world.types[unit.type], world.scenario.objectives
    place = objectives[to].name if to in objectives else ""
    if world.holds(ENEMY[unit.side], to):
        return f"Closes in, to fight for {place}." if place else "Closes in, to fight in melee."
    if place:
        return f"Moves to take {place}." if to in staff.goals.wanted else f"Moves to guard {place}."
    safer = prospects.danger(type_, unit.hex) - prospects.danger(type_, to)
    better_shot = prospects.field_of_fire(type_, to) - prospects.field_of_fire(type_, unit.hex)
    gains = {
        "Moves to a hex where enemy fire is less dangerous.": parameters.danger * safer,
        "Moves to get a better shot.": parameters.field_of_fire * better_shot,
        _towards_goal(staff, unit): mover.haste * (mover.left - mover.distances.get(to, FAR)),
        "Spreads out, so that one shot cannot hit several units.": 0.02 * _fewer_friends(world, unit, to),
    }
    text = max(gains, key=gains.__getitem__)
    return text if gains[text] > 0 else "Moves to a hex that it rates higher."


def _towards_goal(staff: Staff, unit: Unit) -> str:
    objectives = staff.world.scenario.objectives
    goals = [at for at in staff.goals.hexes(unit) if at in objectives]
    if staff.goals.exits or not goals:
        return "Moves towards the exit, which scores points."
    return f"Moves towards {objectives[min(goals, key=lambda at: distance(at, unit.hex))].name}."


def _fewer_friends(world: FormationsWorld, unit: Unit, to: Hex) -> int:
    here, there = (sum(each.side == unit.side for each in world.stack(at)) for at in (unit.hex, to))
    return here - 1 - there


def for_shot(world: FormationsWorld, aim: Firer, action: str, parameters: FormationsParameters) -> Why:
    if action == "hold":
        return Why("No shot is worth taking.")
    if action == "melee":
        return openly("The enemy is in its hex, so it can attack only there.")
    best = "This does the most harm, counting the chance to hit and what the target is worth."
    verb, _, rest = action.partition(" ")
    at = parse_hex(rest.split()[0]) if verb == "fire" else None
    targets = [unit for unit in world.stack(at) if unit.side != aim.side] if at else []
    if not targets:
        return Why(best)
    target = max(targets, key=lambda unit: hit_worth(world, unit, parameters))
    if target.hex in world.scenario.objectives and parameters.garrison > 1:
        cause = f"it is in {world.scenario.objectives[target.hex].name}, an objective"
    elif target.hit is not None:
        cause = "it is hit already, so another hit does more harm"
    elif len(targets) > 1:
        cause = f"one shot can hit the {len(targets)} units in its hex"
    elif aim.reacting:
        cause = "it is moving within range" if aim.mode == "op" else "it has just fired, and is within range"
    else:
        cause = "no other shot would do more harm"
    return Why(best, f"Fires at the {world.name(target.type)}: {cause}.")


def for_rally(world: FormationsWorld, action: str) -> Why:
    advice = "Rally unless a failure would likely cost the unit."
    verb, _, id_ = action.partition(" ")
    if verb != "rally":
        return Why(advice)
    face = world.marker(world.state.units[id_])
    cause = (
        "it cannot fire now"
        if face.no_fire
        else "it cannot move now"
        if face.no_move
        else "a second hit would be worse"
    )
    return Why(advice, f"Tries to rally the {world.unit_name(id_)}: {cause}.")
