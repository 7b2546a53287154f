"""The player `basic`: it weighs what each order would bring against its cost in Initiative."""

from collections.abc import Callable, Sequence

from hexfront.engine.scripted_player import ActionList, ParametricScript, Why, openly
from hexfront.games.fighting_formations.bots import answers, deploying, reasons, standing_orders, support
from hexfront.games.fighting_formations.bots.appraisal import Attacks
from hexfront.games.fighting_formations.bots.parameters import FormationsParameters
from hexfront.games.fighting_formations.bots.staff import Staff
from hexfront.games.fighting_formations.constants import ENEMY, FACINGS
from hexfront.games.fighting_formations.phases.acting import Acting
from hexfront.games.fighting_formations.phases.activation import Activate
from hexfront.games.fighting_formations.phases.anytime import PlaceCommand
from hexfront.games.fighting_formations.phases.assets import PickSite, PlayAsset
from hexfront.games.fighting_formations.phases.attacks import PickVictim
from hexfront.games.fighting_formations.phases.defence import DefenceOrder, Incoming
from hexfront.games.fighting_formations.phases.facing import Face
from hexfront.games.fighting_formations.phases.fate import Roll
from hexfront.games.fighting_formations.phases.firing import Aim
from hexfront.games.fighting_formations.phases.impact import Swoop
from hexfront.games.fighting_formations.phases.moving import Moving
from hexfront.games.fighting_formations.phases.notation import PAIR, order_action
from hexfront.games.fighting_formations.phases.orders import GiveOrder, TakeCube
from hexfront.games.fighting_formations.phases.rally import Rallying
from hexfront.games.fighting_formations.phases.reaction import React
from hexfront.games.fighting_formations.phases.set_up import SetUp
from hexfront.games.fighting_formations.phases.sightings import LayMines
from hexfront.games.fighting_formations.phases.spotting import Disrupt, Spot
from hexfront.games.fighting_formations.phases.turn_end import Casualty, Snipe
from hexfront.games.fighting_formations.rules.firer import Firer
from hexfront.games.fighting_formations.rules.groups import ready_units
from hexfront.games.fighting_formations.rules.rally import rally_chance
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import bearings, distance, label

_USUAL_ANSWERS = {
    "ready": "All the pieces are placed.",
    "suggest": "The suggested set-up is a sound start.",
    "drop": "",
    "proceed": "",
}
_COMMAND = openly("Command here saves the most Initiative.")


class Basic(ParametricScript[FormationsWorld, FormationsParameters]):
    defaults = FormationsParameters()

    def decide(self, world: FormationsWorld, side: str, legal: Sequence[str]) -> ActionList:
        return _decide(world, side, legal, self.parameters)


def _decide(
    world: FormationsWorld, side: str, legal: Sequence[str], parameters: FormationsParameters
) -> ActionList:
    def staff() -> Staff:
        return Staff(world, side, parameters)

    match step := world.steps[-1]:
        case _ if world.to_move != side:
            return [legal[0]]
        case SetUp() if parameters.least_shift < 1 and not step.turn and "ready" in legal:
            return deploying.improve(world, side, parameters)
        case Roll():
            answer = answers.fate(world, side, step, parameters)
            again = openly("Uses Fate: this roll went badly, and a new one will likely go better.")
            return [again if answer == "reroll" else Why("Fate is better kept for a worse moment."), answer]
        case React():
            return _react(staff, world, step, parameters)
        case Aim():
            shot = answers.shoot(world, step.firer, legal, parameters)
            return [reasons.for_shot(world, step.firer, shot, parameters), shot]
        case Moving():
            first, *others = world.group()
            if others:
                return [Why("Units that move apart are harder to hit together."), f"drop {others[0].id}"]
            actions = (own := staff()).mover(first).actions(legal)
            return [reasons.for_move(own, first, actions), *actions]
        case Acting():
            return _next_unit(staff, world)
        case TakeCube():
            return _take_cube(staff())
        case GiveOrder():
            order = (own := staff()).best_order(step.orders(world))
            return [reasons.for_order(own, order, step.row), order_action(order)]
        case Activate():
            return _activate(staff())
        case PlaceCommand():
            at = staff().best_post({})[1]
            return [_COMMAND, f"post {label(at)}" if at else "cancel"]
        case Rallying():
            return [reasons.for_rally(world, action := _rally(world, step, parameters)), action]
        case PlayAsset():
            return [Why("Of your cards, this does the most now."), staff().card[1]]
        case PickSite():
            site = support.best_site(world, side, step.effect, staff().goals.attacking, parameters)[1]
            return [Why("It does the most good here."), f"target {site}"]
        case Spot():
            aim = support.best_aim(world, side, step.ability, parameters, step.spotter)[1]
            why = Why("Allowing for drift, this aim does the most harm to the enemy and the least to you.")
            return [why, f"target {label(aim)}" if aim else _harmless(world, side)]
        case Swoop():
            at = max(step.hexes, key=lambda at: support.harm_at(world, side, step.weapon, at, parameters))
            return [Why("The most harm can be done here."), f"target {label(at)}"]
        case Incoming():
            why = Why("A card is worth playing only if it is likely to save a hit.")
            return [why, answers.take_cover(world, side, step, parameters)]
        case DefenceOrder():
            return [Why("Hit units roll first, as they have the most to lose."), "proceed"]
        case Disrupt():
            heavy = support.harm_at(world, ENEMY[side], step.call.weapon, step.call.aim, parameters) > 0.4
            why = Why("Only a heavy barrage is worth a card.")
            return [why, legal[-1] if heavy and not step.call.smoke else "decline"]
        case PickVictim():
            return [Why("This unit is the least at risk."), f"expose {standing_orders.safest(world, step)}"]
        case Face():
            return [Why("Face the nearest enemy."), _face(world, step)]
        case LayMines():
            enemies = [unit.hex for unit in world.units_of(ENEMY[side])]
            site = min(
                world.legal_values(side, "lay"),
                key=lambda to: min((distance(to, at) for at in enemies), default=0),
            )
            return [Why("This is nearest to the enemy."), f"lay {label(site)}"]
        case Snipe():
            marker = min(
                world.legal_values(side, "target"), key=lambda id_: world.state.commands[id_].tactical
            )
            return [Why("Mission Command is worth more to the enemy than Tactical."), f"target {marker}"]
        case Casualty():
            if world.state.armies[side].radius == 1:
                return [Why("With a radius of 0, each Command marker would reach only its own hex."), "lose"]
            return [Why("A smaller radius costs less than a lost Command marker."), "lower"]
    action = next((action for action in _USUAL_ANSWERS if action in legal), legal[0])
    return [Why(_USUAL_ANSWERS.get(action, "")), action]


def _take_cube(staff: Staff) -> ActionList:
    if markers := answers.markers_to_reveal(staff.world, staff.side, staff.goals.attacking):
        return [Why("A hidden unit cannot take part in an order."), f"reveal {markers[0].id}"]
    row, order = staff.best_cube()
    return [reasons.for_order(staff, order, row), f"cube {row}", order_action(order)]


def _activate(staff: Staff) -> ActionList:
    world, side = staff.world, staff.side
    gains = staff.gains(world.state.order)
    if staff.wants_command(gains):
        return [_COMMAND, "command", f"post {label(staff.best_post(gains)[1])}"]
    wanted = [
        unit
        for unit in world.among(world.legal_values(side, "activate"))
        if gains[unit.id] > 0.01 + staff.price * world.command_cost(side, unit.hex)
    ]
    if wanted:
        why = Why("These units can do more than the Initiative that they cost.")
        return [why, *(f"activate {unit.id}" for unit in sorted(wanted, key=lambda unit: -gains[unit.id]))]
    for unit in world.among(world.legal_values(side, "deploy")):
        if world.marker(unit).red:
            return [
                openly("Two fresh squads are better than a platoon that is unlikely to rally."),
                f"deploy {unit.id}",
            ]
        if staff.parameters.deploys > 0:
            return [openly("Splits the platoon: three squads get three shots."), f"deploy {unit.id}"]
    return [Why("No other unit is worth its cost in Initiative."), "begin"]


def _next_unit(staff: Callable[[], Staff], world: FormationsWorld) -> ActionList:
    ready = ready_units(world)
    if world.state.order == "fire":
        return [Why("This unit has yet to fire."), f"select {ready[0].id}"]
    goals = staff().goals
    unit = min(ready, key=lambda unit: goals.distances(unit).get(unit.hex, 0))
    return [Why("The foremost unit goes first, and clears the way."), f"select {unit.id}"]


def _react(
    staff: Callable[[], Staff], world: FormationsWorld, step: React, parameters: FormationsParameters
) -> ActionList:
    side, poor = step.side, (Why("No shot is good enough for its cost."), "decline")
    if markers := answers.ambushers(world, side, world.among(world.state.actors)):
        return [Why("The enemy has come within range of a hidden unit."), f"reveal {markers[0].id}"]
    aims = [Firer(side, id_, step.mode) for id_ in world.legal_values(side, "select")]
    attacks = Attacks(world, parameters)
    gains = {aim.unit: attacks.best(aim)[0] for aim in aims}
    if max(gains.values(), default=0) < parameters.least_reaction + 0.005:
        return poor
    own = staff()
    if any(aim.cost(world) and gains[aim.unit] > 0.08 for aim in aims) and own.wants_command(gains):
        return [_COMMAND, "command", f"post {label(own.best_post(gains)[1])}"]
    # A unit that holds its fire can be selected again, so only one that will shoot is selected.
    shooters = [aim for aim in aims if gains[aim.unit] > answers.LEAST_WORTH]
    if not shooters:
        return poor
    worth, unit = max((gains[aim.unit] - own.price * aim.cost(world), aim.unit) for aim in shooters)
    return (
        [Why("This unit has the best shot."), f"select {unit}"] if worth > parameters.least_reaction else poor
    )


def _rally(world: FormationsWorld, step: Rallying, parameters: FormationsParameters) -> str:
    hopeful = [
        u
        for u in step.waiting(world)
        if not world.marker(u).red or rally_chance(world, u, step.bonus) > parameters.risky_rally
    ]
    if not hopeful:
        return "end"
    unit, cards = hopeful[0], world.legal_values(step.side, "play")
    better = rally_chance(world, unit, step.bonus + 1) - rally_chance(world, unit, step.bonus)
    if cards and better > (0.1 if world.marker(unit).red else 0.16):
        return f"play {PAIR.write(cards[0])}"
    return f"rally {unit.id}"


def _face(world: FormationsWorld, step: Face) -> str:
    at = (world.state.works.get(step.piece) or world.state.units[step.piece]).hex
    enemies = [unit.hex for unit in world.units_of(ENEMY[step.side]) if unit.hex != at]
    ways = bearings(at, min(enemies, key=lambda each: distance(at, each))) if enemies else step.choices
    return f"face {FACINGS[min(step.choices, key=lambda way: min((way - ways[0]) % 6, (ways[0] - way) % 6))]}"


def _harmless(world: FormationsWorld, side: str) -> str:
    """With no enemy in sight, the aim that is furthest from its own units."""
    own = [unit.hex for unit in world.units_of(side)]
    aim = max(
        world.legal_values(side, "target"), key=lambda to: min((distance(to, at) for at in own), default=0)
    )
    return f"target {label(aim)}"
