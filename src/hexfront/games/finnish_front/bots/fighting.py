"""Support, the choice of table, pursuit and pursuit combat."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexfront.games.finnish_front.bots.appraisal import Appraisal
from hexfront.games.finnish_front.constants import TABLES
from hexfront.games.finnish_front.phases.combat import Battles
from hexfront.games.finnish_front.phases.pursuit import Pursuit
from hexfront.games.finnish_front.rules import combat, mandatory_attacks
from hexfront.games.finnish_front.rules.stacking import room
from hexfront.games.finnish_front.state import Battle
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, label

_WORTH_A_STRIKE = 0.5


def _worths(
    world: FinnishFrontWorld, appraisal: Appraisal, battle: Battle, tables: Sequence[str]
) -> list[tuple[float, str]]:
    sides = [
        [world.counter(unit) for unit in world.among(ids)] for ids in (battle.attackers, battle.defenders)
    ]
    attack, defence = (sum(each.combat for each in counters) + 0.5 for counters in sides)
    ours, theirs = (max(counters, key=lambda each: each.combat).tactical for counters in sides)
    prize, figures = (
        appraisal.parameters.ground + sum(appraisal.prizes.get(at, 0) for at in battle.targets),
        combat.assess(world, battle),
    )
    stance = appraisal.stance(battle.targets, world.occupied[appraisal.side], (ours, theirs))
    return [
        (
            appraisal.table_worth(
                table,
                figures.column(world, table),
                attack,
                defence,
                prize,
                ratings=(ours, theirs),
                stance=stance,
            ),
            table,
        )
        for table in tables
    ]


def support(appraisal: Appraisal, legal: Sequence[str]) -> str:
    world, side, battle = appraisal.world, appraisal.side, combat.battle_of(appraisal.world)
    tables = [table for table in TABLES if table in legal]
    worth, table = (max if side == world.state.side else min)(
        _worths(world, appraisal, battle, tables or TABLES)
    )
    # A strike that names no hex flies to the least guarded.
    help_ = [f"air {value}" for value in world.legal_values(side, "air") if isinstance(value, str)]
    if "bombard" in legal:
        help_.append("bombard")
    if help_:
        better = max(_worths(world, appraisal, replace(battle, air=battle.air + 1), tables or TABLES))[0]
        if better - worth > _WORTH_A_STRIKE * (len(world.state.cup) > 3):
            return help_[-1]
    return table if tables else "proceed"


def pursue(appraisal: Appraisal, step: Pursuit, legal: Sequence[str]) -> str:
    world, unit = appraisal.world, step.pursuer(appraisal.world)
    counter, bit, vacated = world.counter(unit), world.grid.bit, step.vacated(world)

    def appeal(at: Hex) -> float:
        others = [each for each in world.stack(at) if each.id != unit.id]
        if (at != unit.hex and room(world, at) < 1) or not world.board.region[at]:
            return -50.0
        worth = 0.0 if appraisal.supplied[step.side] & bit[at] else -2.5
        worth += (
            appraisal.prizes.get(at, 0)
            * (not others)
            * (0.8 if at in appraisal.prizes and appraisal.owns(at) else 1)
        )
        return (
            worth
            + 0.2 * world.terrain_costs.shift[at]
            + 0.5 * bool(vacated & bit[at])
            + 0.4 * bool(others)
            - (counter.combat < 2 and not others)
        )

    moves = [(verb, at) for verb in ("pursue", "infiltrate") for at in world.legal_values(step.side, verb)]
    verb, best = max(moves, key=lambda move: appeal(move[1]))
    if appeal(best) > appeal(unit.hex):
        return f"{verb} {label(best)}"
    return "stay" if "stay" in legal else "done"


def next_battle(appraisal: Appraisal, step: Battles) -> list[str]:
    world = appraisal.world
    for pursuit in step.pursuits(world):
        if isinstance(pursuit, tuple):
            return [f"join {label(pursuit[0])} {label(pursuit[1])}"]
        if target := _good_target(appraisal, pursuit):
            return [f"press {label(pursuit)}", f"add {label(target)}", "declare"]
    for at in world.legal_values(step.side, "select"):
        if (target := _good_target(appraisal, at)) and any(unit.fled for unit in world.stack(target)):
            return [f"select {label(at)}", f"add {label(target)}", "declare"]
    targets = world.legal_values(step.side, "fight")
    return [f"fight {label(targets[0])}" if targets else "done"]


def _good_target(appraisal: Appraisal, at: Hex) -> Hex | None:
    """The best hex for this stack to attack of its own accord, if the attack is worth making."""
    world, declared = appraisal.world, mandatory_attacks.declared_targets(appraisal.world)
    units = [
        unit
        for unit in world.stack(at)
        if unit.id in world.state.pursuers or (world.is_activated(unit) and not unit.fought)
    ]
    targets = [each for each in mandatory_attacks.reachable(world, at) if each not in declared]
    worth, target = max((appraisal.attack_worth(appraisal.force(units), [each]), each) for each in targets)
    return target if worth > 1 else None
