"""Air missions and naval gunfire (12, 20.1), placed where they do most for the coming attacks."""

from dataclasses import replace

from hexfront.engine.dice import D6
from hexfront.engine.plans import Brief, Plan
from hexfront.engine.scripted_player import ActionList, Why
from hexfront.games.winter_war.bots.planner.attacks import Attacks
from hexfront.games.winter_war.bots.planner.pieces import standing
from hexfront.games.winter_war.bots.planner.position import Position
from hexfront.games.winter_war.bots.planner.public_reasons import for_strike, name_of
from hexfront.games.winter_war.bots.planner.reasons import told
from hexfront.games.winter_war.phases.air import Missions
from hexfront.games.winter_war.rules.air import mission_result, planes_free
from hexfront.games.winter_war.rules.landings import beaches, drop_zones
from hexfront.games.winter_war.state import Mission
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex, label

_A_FLIGHT = 0.25  # what an air unit is worth for each turn that it flies
_WITHIN_REACH = 3  # hexes
_INTERDICTION = 0.04  # for each point of ours that the place's trains and arrivals could dispute


def missions(world: WinterWarWorld, step: Missions, brief: Brief, plan: Plan | None) -> ActionList:
    position = Position(world, step.side, brief.style, standing(world, step.side), fights=True)
    targets = {order.unit: order.target for order in plan.orders} if plan else {}
    held = position.occupied | position.zone()
    aims = {piece: (at, targets.get(piece.id, 0)) for piece, (at, _) in position.aims.items()}
    _, aims = position.attacks.best_aims(aims, held)

    def support(at: Hex) -> float:
        """How much better the attacks go if this hex is suppressed, and so has no zone (14.1, 16.1)."""
        stack = position.enemies[at]
        if stack.suppressed or not position.ground.ring[at] & position.occupied:
            return 0.0
        enemies = position.enemies | {at: replace(stack, suppressed=True, has_zone=False)}
        near = world.grid.disc(at, 3)
        local = {piece: aim for piece, aim in aims.items() if near & world.grid.bit[aim[0]]}
        struck = Attacks(world, position.values, enemies, position.ground_worth).best_aims(local, held)[0]
        return struck - position.attacks.best_aims(local, held)[0]

    judged = [
        (*_judge(position, each, support(each.hex) if each.kind == "strike" else 0), each)
        for each in step.possible(world)
    ]
    actions: list[str | Why] = []
    planes, fleet, taken = planes_free(world, step.side), 1, set[Hex]()
    for gain, reason, mission in sorted(judged, key=lambda each: -each[0]):
        if mission.kind == "bombard":
            if not fleet:
                continue
            fleet = 0
        elif gain > 0 and planes and mission.hex not in taken:
            planes -= 1
            taken.add(mission.hex)
        else:
            continue
        public = for_strike(world, step.side, mission.hex) if mission.kind == "strike" else reason
        actions += told(world, reason, public), f"{mission.kind} {label(mission.hex)}"
    return [*actions, Why("No other mission is worth its risk."), "done"]


def _can_follow_up(position: Position, at: Hex) -> bool:
    """Whether a unit of ours could take this hex soon, if an air attack emptied it."""
    world = position.world
    return bool(position.occupied & world.grid.disc(at, _WITHIN_REACH)) or any(
        (beaches(world, unit) | drop_zones(world, unit)) & world.grid.bit[at]
        for unit in world.units_of(position.side)
    )


def _judge(position: Position, mission: Mission, support: float) -> tuple[float, str]:
    world, values, at = position.world, position.values, mission.hex
    name = name_of(world, at)
    if mission.kind == "bombard":
        bare = len(world.stack(at)) == 1
        return values.stakes.get(at, 0) * (2 if bare else 1), f"Shells the coast defence of {name}."
    gains = {"aa": -_A_FLIGHT * values.left, "ar": -_A_FLIGHT * min(1, values.left) / 2}
    if mission.kind == "interdict":
        near = world.grid.disc(at, 3) & world.held[position.side]
        points = sum(world.components.worth.get(each, 0) for each in world.grid.members(near))
        useful = world.board.on_rail & world.grid.bit[at] and at not in world.state.interdicted
        gains["interdiction"] = _INTERDICTION * points * values.final if useful else 0
        reason = f"Stops trains and reinforcements at {name}."
    else:
        counters = [piece.counter for piece in position.enemies[at].pieces]
        parts = [
            world.counters[part] for each in counters for part in world.components.possible_parts[each.id]
        ]
        loss = min(values.unit(each) for each in (*counters, *parts))
        if len(counters) == 1 and not parts and _can_follow_up(position, at):
            loss += position.ground_worth(at) / 2
        gains |= {"ds": support, "d1": support + loss}
        reason = f"Strikes {name}, " + (
            "to help the attacks that follow." if support > 0 else "to cause losses."
        )
    return sum(gains.get(mission_result(world, position.side, mission, die), 0) for die in D6) / len(
        D6
    ), reason
