"""Whether to draw or pass (4.5), and which commands a headquarters or an offensive activates (5, 6.1)."""

from hexfront.engine.plans import Brief
from hexfront.engine.scripted_player import ActionList, Why, openly
from hexfront.games.finnish_front.bots.planner.movement import MovementDraft
from hexfront.games.finnish_front.bots.planner.situation import Situation
from hexfront.games.finnish_front.bots.planner.threats import Threats
from hexfront.games.finnish_front.constants import COMMANDS, ENEMY, side_of
from hexfront.games.finnish_front.rules import reinforcements, victory
from hexfront.games.finnish_front.rules.commands import activate, in_play, titles
from hexfront.games.finnish_front.rules.supply import out_of_supply
from hexfront.games.finnish_front.world import FinnishFrontWorld

_UNEVEN = 0.3  # the difference in the shares of each side's commands that have yet to act
_TRIED = 3  # commands of each nation


def draw_or_pass(world: FinnishFrontWorld, side: str, *, enemy_passed: bool) -> ActionList:
    """A pass costs nothing unless the enemy passes too."""
    ending = victory.verdict(world) if world.state.turn >= world.last_turn else victory.sudden_death(world)
    if ending and ending.winner:
        if ending.winner == side:
            return openly("If the turn ends now, this side wins."), "pass"
        return Why("If the turn ended now, the enemy would win."), "draw"
    sides = [side_of(chit) for chit in world.state.cup if chit in COMMANDS]
    if sides and side not in sides:
        return openly("Only the enemy has commands left in the cup."), "pass"
    in_all = [side_of(each) for each in in_play(world)]
    ours, theirs = (sides.count(each) / in_all.count(each) for each in (side, ENEMY[side]))
    if enemy_passed and theirs - ours > _UNEVEN:
        return openly("The enemy has more to lose if the turn ends now."), "pass"
    return Why("The next marker may be one of yours."), "draw"


def choose_commands(
    world: FinnishFrontWorld, brief: Brief, headquarters: tuple[str, ...], shift: int
) -> ActionList:
    """It drafts a plan for each of the likeliest, and takes the best."""
    situation, choices = Situation(world, brief), world.legal_values(brief.side, "with")
    singles = sorted((each[0] for each in choices if len(each) == 1), key=lambda each: -_use(situation, each))
    tried = [
        each
        for number, each in enumerate(singles)
        if sum(COMMANDS[other].nation == COMMANDS[each].nation for other in singles[:number]) < _TRIED
    ]
    threats = Threats(situation)
    scores = {each: _score(situation, threats, brief, (*headquarters, each), shift) for each in tried}
    alone = _score(situation, threats, brief, headquarters, shift) if headquarters else 0.0
    best = max(
        (each for each in choices if all(command in scores for command in each)),
        key=lambda each: sum(scores[command] - alone for command in each),
    )
    if headquarters and all(scores[command] < alone - 0.02 for command in best):
        return Why("Each of the others would have to attack at poor odds, or give ground."), "alone"
    return Why(f"An extra phase does most for {titles(best)}."), f"with {' '.join(best)}"


def _use(situation: Situation, command: str) -> float:
    return sum(
        situation.uses[piece.id] + 0.3 * situation.point * piece.combat
        for piece in situation.armies[situation.side]
        if piece.counter.command == command and not piece.fortress
    )


def _score(
    situation: Situation, threats: Threats, brief: Brief, commands: tuple[str, ...], shift: int
) -> float:
    world = situation.world.copy()
    activate(world, commands, shift)
    world.state.stage = "movement"
    for unit in out_of_supply(world, brief.side, world.activated()):
        world.update(unit, halved=True)
    refits = [
        id_
        for id_ in world.activated_ids("refit")
        if not reinforcements.refuse_refit(world, world.state.units[id_])
    ]
    strength = sorted(world.counters[id_].combat for id_ in (*reinforcements.due(world), *refits))[-2:]
    return MovementDraft(situation.seen_in(world), brief, (), threats).score() + 0.5 * situation.point * sum(
        strength
    )
