"""Where the victors pursue to (12), and where the beaten retreat (11). Both are scored like any move."""

from hexfront.engine.plans import Brief
from hexfront.engine.scripted_player import ActionList, Why
from hexfront.games.finnish_front.bots.planner import options, reasons
from hexfront.games.finnish_front.bots.planner.attacks import Fight, Lines
from hexfront.games.finnish_front.bots.planner.changes import Changes
from hexfront.games.finnish_front.bots.planner.fighting import line_of
from hexfront.games.finnish_front.bots.planner.moves import Moves
from hexfront.games.finnish_front.bots.planner.options import INFILTRATE, Options
from hexfront.games.finnish_front.bots.planner.position import Position
from hexfront.games.finnish_front.bots.planner.situation import Situation
from hexfront.games.finnish_front.phases.battle import EndBattle
from hexfront.games.finnish_front.phases.pursuit import Pursuit
from hexfront.games.finnish_front.phases.retreat import Retreat
from hexfront.games.finnish_front.rules.mandatory_attacks import declared_targets
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import label

_TRIALS_A_PURSUER = 8
_RETREATS_TRIED = 6


def pursue(world: FinnishFrontWorld, brief: Brief, step: Pursuit) -> ActionList:
    situation, units, choices = Situation(world, brief), step.able(world), {}
    for unit in units:
        reach, land = step.reach(world, unit), world.board.land
        slips = options.unblocked(situation, unit, reach.infiltrations & land)
        stays = world.grid.bit[unit.hex] & (land if reach.hexes & land else -1)
        choices[unit.id] = Options(unit.id, {"": reach.hexes & land | stays, INFILTRATE: slips})
    attacking = brief.side == world.state.side
    again = attacking and any(isinstance(each, EndBattle) and each.chaining for each in world.steps)
    declared = declared_targets(world)
    pending = [
        (line, targets)
        for attack in (world.state.attacks if attacking else ())
        if (line := line_of(world, attack.origins))
        and (targets := tuple(at for at in attack.targets if at in situation.enemy_stacks))
    ]

    def fights(position: Position, lines: Lines) -> list[Fight]:
        """The attacks that are declared, and the best that the pursuers could add (12.6)."""
        attacks, orders = position.attacks, position.orders
        line = position.engaged(lambda id_: id_ in orders and orders[id_].to != situation.pieces[id_].at)
        extras = [
            fight
            for stack in (line if again else ())
            for at in attacks.targets_of(stack[0])
            if at not in declared and (fight := attacks.fight((stack,), (at,), lines)).worth > 0
        ]
        best = sorted(extras, key=lambda each: -each.worth)[:1]
        return [*(attacks.fight(*each, lines) for each in pending), *best]

    moves = Moves(Position(situation, list(choices), fights), choices, attacks=again)
    moves.script(list(choices))
    changes = Changes(moves)
    for _ in range(_TRIALS_A_PURSUER * len(choices)):
        moves.attempt(changes.draw(brief.random))
    world = world.copy()  # to see which unit is in hand after each has gone
    going = [order for unit in units if (order := moves.orders[unit.id]).to != unit.hex]
    actions: list[str | Why] = []
    for order in going:
        origin = situation.pieces[order.unit].at
        in_hand = step.pursuer(world).id == order.unit
        text = reasons.for_order(moves.position, order)
        steps = [*([] if in_hand else [f"select {order.unit}"]), f"{order.way or 'pursue'} {label(order.to)}"]
        actions += (
            Why(text, reasons.in_the_open(world, brief.side, origin, order, situation.campaign.places)),
            *steps,
        )
        if order.way == INFILTRATE:  # the enemy may block it
            return actions
        for action in steps:
            world.act(brief.side, action)
        if world.to_move != brief.side or not isinstance(following := world.steps[-1], Pursuit):
            return actions
        step = following
    return [*actions, Why("The other units are better where they are."), "done"]


def retreat(world: FinnishFrontWorld, brief: Brief, step: Retreat) -> ActionList:
    hexes, grid = world.grid.set_of(step.options(world)), world.grid
    hexes = hexes & ~grid.set_of(declared_targets(world)) or hexes
    position = Position(Situation(world, brief), [step.unit])
    moves, scores = Moves(position, {step.unit: Options(step.unit, {"": hexes})}), {}
    friendly = grid.members(hexes & (world.board.settled | position.occupied))
    for at in dict.fromkeys((*moves.ranked(step.unit)[:_RETREATS_TRIED], *friendly[:_RETREATS_TRIED])):
        position.give(moves.options[step.unit].order(at, grid.bit[at]))
        scores[at] = position.score() - (not world.board.land & grid.bit[at])
    best = max(scores, key=scores.__getitem__)
    return Why(
        "Of the hexes that are open, this does most for its safety and its task."
    ), f"retreat {label(best)}"
