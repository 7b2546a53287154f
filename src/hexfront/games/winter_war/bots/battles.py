"""The bot's attacks, air missions, and moves after a battle."""

from collections.abc import Sequence

from hexfront.engine.scripted_player import ActionList, Why
from hexfront.games.winter_war.bots.appraisal import (
    FAR,
    Appraiser,
    cover,
    ground_worth,
    march_costs,
    stake,
    unit_worth,
)
from hexfront.games.winter_war.bots.fighting import Attacks, allocate, clusters
from hexfront.games.winter_war.bots.offensive import objective
from hexfront.games.winter_war.bots.parameters import WinterWarParameters
from hexfront.games.winter_war.constants import ENEMY, FINNISH, SOVIET
from hexfront.games.winter_war.phases.advance import Advance, Withdrawal
from hexfront.games.winter_war.phases.air import Missions
from hexfront.games.winter_war.phases.unit_queue import UnitQueue
from hexfront.games.winter_war.rules.combat import fronts
from hexfront.games.winter_war.rules.mandatory_attacks import owed, proposal
from hexfront.games.winter_war.rules.routes import Way
from hexfront.games.winter_war.rules.supply import self_supplied, supplied_area
from hexfront.games.winter_war.state import Mission, Unit
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex, label


def _orders(units: Sequence[Unit], targets: Sequence[Hex]) -> list[str]:
    orders = [f"select {units[0].id}", *(f"add {unit.id}" for unit in units[1:])]
    return [*orders, *(f"aim {label(hex_)}" for hex_ in targets[1:]), f"attack {label(targets[0])}"]


def _owed_attacks(world: WinterWarWorld, appraiser: Appraiser) -> Attacks:
    """The proposed attacks on one stretch of the front, or better ones."""
    duties: dict[str, list[Hex]] = {}
    for id_, hex_ in owed(world):
        duties.setdefault(id_, []).append(hex_)
    units = next(clusters([world.state.units[id_] for id_ in duties], duties))
    aims = {id_: attack.targets[0] for attack in proposal(world) for id_ in attack.attackers}
    choices = [
        [
            ([world.state.units[id_] for id_ in attack.attackers], attack.targets)
            for attack in proposal(world)
            if world.state.units[attack.attackers[0]] in units
        ]
    ]
    starts = [[aims[unit.id] for unit in units]]
    starts += [
        [hex_ if hex_ in duties[unit.id] else aims[unit.id] for unit in units]
        for hex_ in sorted({at for unit in units for at in duties[unit.id]})
    ]
    choices += [found[1] for start in starts if (found := allocate(appraiser, units, duties, start))]
    return max(choices, key=lambda attacks: sum(appraiser.gain(*attack) for attack in attacks))


def next_attack(world: WinterWarWorld, side: str, parameters: WinterWarParameters) -> ActionList:
    appraiser, able = Appraiser(world, side, parameters), fronts(world, side)
    if owed(world):
        first = max(_owed_attacks(world, appraiser), key=lambda attack: appraiser.gain(*attack))
        return [
            Why("Of the ways to make the attacks that you owe, this promises the most."),
            *_orders(*first),
        ]
    options: Attacks = []
    for hex_ in sorted({hex_ for hexes in able.values() for hex_ in hexes}):
        units = [world.state.units[id_] for id_, hexes in able.items() if hex_ in hexes]
        for army in sorted({world.counter(unit).army for unit in units}):
            force = [unit for unit in units if world.counter(unit).army == army]
            options += [
                (group, [hex_])
                for group in (force, [unit for unit in force if unit.hex not in world.components.worth])
                if group
            ]
    # A landing force that does not attack is lost anyway (20.4).
    best = max(options, key=lambda attack: (attack[0][0].afloat, appraiser.gain(*attack)), default=None)
    if best and (best[0][0].afloat or appraiser.gain(*best) >= parameters.least_attack):
        return [
            Why("At these odds, the likely gain in ground and enemy losses outweighs your own."),
            *_orders(*best),
        ]
    return [Why("No attack that is left is worth its risks."), "end"]


def next_mission(world: WinterWarWorld, step: Missions, parameters: WinterWarParameters) -> str:
    """Guns first, then the enemy stacks that our own strongest are about to fight."""
    side, grid = step.side, world.grid

    def appeal(mission: Mission) -> float:
        if mission.kind != "strike":
            return 100 if mission.kind == "bombard" else 0
        stack = world.stack(mission.hex)
        if parameters.seasoned:
            return (
                0.6
                + _gain_by_suppressing(world, side, mission.hex, parameters)
                + 0.02 * stake(world, mission.hex, parameters)
            )
        pressure = sum(
            world.counter(unit).attack
            for at in grid.neighbours[mission.hex]
            for unit in world.stack(at)
            if unit.side == side
        )
        return (
            min(pressure, 40)
            * (
                ground_worth(world, side, mission.hex, parameters)
                + sum(unit_worth(world, unit, parameters) for unit in stack)
            )
            / 100
        )

    best = max(step.possible(world), key=appeal, default=None)
    return f"{best.kind} {label(best.hex)}" if best and appeal(best) > 0.5 else "done"


def _gain_by_suppressing(
    world: WinterWarWorld, side: str, hex_: Hex, parameters: WinterWarParameters
) -> float:
    """How much better the coming attack on this hex would go (14.1)."""
    force = [world.state.units[id_] for id_, hexes in fronts(world, side).items() if hex_ in hexes]
    if not force:
        return 0.0
    struck = world.copy()
    for unit in world.stack(hex_):
        struck.update(unit, suppressed=True)
    before, after = (Appraiser(each, side, parameters).gain(force, [hex_]) for each in (world, struck))
    return after - before if side == SOVIET else max(0.0, after) - max(0.0, before)


def _supplied(world: WinterWarWorld, unit: Unit) -> int:
    return supplied_area(world, unit.side) | self_supplied(world, unit.type)


def fall_back(world: WinterWarWorld, step: UnitQueue) -> str:
    if isinstance(step, Withdrawal):
        # Skiers hold a place, but slip away from a stronger enemy anywhere else.
        leaving = [
            unit
            for unit, _ in step.line(world)
            if unit.hex not in world.components.worth or not world.counter(unit).defence
        ]
        if not leaving:
            return "done"
        if leaving[0] != step.line(world)[0][0]:
            return f"select {leaving[0].id}"
    unit, routes = step.line(world)[0]
    fed, enemy = _supplied(world, unit), world.grid.around(world.occupied[ENEMY[unit.side]])

    def safety(name: Way) -> float:
        *passed, hex_ = routes[name][1:]
        bit, worth = world.grid.bit[hex_], world.components.worth
        taken = sum(worth.get(at, 0) for at in passed if at in worth and world.holder(at) != unit.side)
        return (
            taken
            + worth.get(hex_, 0)
            + cover(world, unit.side, hex_)
            + 3 * bool(bit & fed)
            - bool(bit & enemy)
        )

    return f"{step.verb} {max(routes, key=safety)}"


def advance(world: WinterWarWorld, step: Advance, parameters: WinterWarParameters) -> str:
    worth, options = world.components.worth, []
    for unit, routes in step.line(world):
        fed = _supplied(world, unit)
        goal = objective(world, unit.hex, fed, parameters) if step.side == SOVIET else None
        costs = march_costs(world.board, goal, world.state.frozen) if goal else {}
        for name, path in routes.items():
            to = path[-1]
            value: float = sum(worth[at] for at in path[1:] if at in worth and world.holder(at) != step.side)
            if to == unit.hex:  # going there and back only takes the place
                options.append((value, unit.id, to, str(name)))
                continue
            value += worth.get(to, 0) * (world.counter(unit).defence / 20 if step.side == SOVIET else 0)
            value -= (
                worth.get(unit.hex, 0)
                * (len(world.stack(unit.hex)) == 1)
                * (1 if step.side == FINNISH else 0.3)
            )
            value += 0.5 * (costs.get(unit.hex, FAR) - costs.get(to, FAR)) - 4 * (
                not fed & world.grid.bit[to]
            )
            options.append((value, unit.id, to, str(name)))
    value, id_, _, way = max(options, default=(0, "", 0, ""))
    if value <= 0:
        return "done"
    return f"advance {way}" if id_ == step.line(world)[0][0].id else f"select {id_}"
