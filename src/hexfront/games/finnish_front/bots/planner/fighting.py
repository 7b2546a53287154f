"""The Combat Sub-Phase: how to declare the attacks, their order, their support, and the table."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from hexfront.engine.scripted_player import ActionList, Why
from hexfront.games.finnish_front.bots.planner import battles, flights, reasons
from hexfront.games.finnish_front.bots.planner.attacks import Attacks, Fight, Line, Lines
from hexfront.games.finnish_front.bots.planner.situation import Situation, Stack
from hexfront.games.finnish_front.constants import TABLES
from hexfront.games.finnish_front.phases.combat import Battles
from hexfront.games.finnish_front.rules import combat, mandatory_attacks
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, label

_WORTH_ATTACKING = 0.01  # for an attack that is not owed


def _lines(situation: Situation) -> Lines:
    world, stacks = situation.world, dict[Hex, Stack]()
    for piece in situation.armies[situation.side]:
        stacks[piece.at] = (*stacks.get(piece.at, ()), piece.id)
    starving = world.occupied[situation.enemy] & ~situation.supplied[situation.enemy]
    return Lines(stacks, world.occupied[situation.side], situation.supplied[situation.side], starving)


def line_of(world: FinnishFrontWorld, origins: Sequence[Hex], pursuing: Hex = 0) -> Line:
    """The units in these hexes that have yet to attack, with any pursuers in that one."""
    stacks = {at: [unit.id for unit in combat.fighters(world, at)] for at in origins}
    if pursuing:
        pursuers = [unit.id for unit in world.among(world.state.pursuers) if unit.hex == pursuing]
        stacks[pursuing] = [*stacks.get(pursuing, ()), *pursuers]
    return tuple((at, tuple(ids)) for at, ids in stacks.items() if ids)


def _additions(fight: Fight) -> list[str]:
    hexes = (*fight.targets, *(at for at, _ in fight.line[1:]))
    return [*(f"add {label(at)}" for at in hexes), "declare"]


def declare(situation: Situation) -> ActionList:
    world = situation.world
    origins = list(dict.fromkeys(origin for origin, _ in mandatory_attacks.owed(world)))
    declared = sorted(mandatory_attacks.declared_targets(world))
    fights = Attacks(situation).owed(line_of(world, origins), _lines(situation), declared)
    fight = max(fights, key=lambda each: each.worth)
    if mandatory_attacks.refuse_leaving_out(world, [at for at, _ in fight.line], fight.targets):
        return ["accept"]
    why = Why(reasons.for_attack(situation, fight, len(fights) > 1))
    return [why, f"select {label(fight.line[0][0])}", *_additions(fight)]


def next_battle(situation: Situation, step: Battles) -> ActionList:
    """The best attack comes first, while the stacks that close its ring are still in place."""
    world, attacks, lines = situation.world, Attacks(situation), _lines(situation)
    pending = {}
    for attack in world.state.attacks:
        line, targets = line_of(world, attack.origins), _still_held(situation, attack.targets)
        pending[attack.targets[0]] = attacks.fight(line, targets, lines).worth if line and targets else 0.0
    extras = list(_extra_attacks(situation, step, attacks, lines, pending))
    if extras and (best := max(extras, key=lambda each: each[0]))[0] > _WORTH_ATTACKING:
        return best[1]
    if not pending:
        return Why("No other attack is worth its risk."), "done"
    why = Why("This attack promises most, so it comes before any other can spoil it.")
    return why, f"fight {label(max(pending, key=pending.__getitem__))}"


def _still_held(situation: Situation, targets: Sequence[Hex]) -> tuple[Hex, ...]:
    return tuple(at for at in targets if at in situation.enemy_stacks)


def _extra_attacks(
    situation: Situation, step: Battles, attacks: Attacks, lines: Lines, pending: dict[Hex, float]
) -> Iterator[tuple[float, ActionList]]:
    """By pursuers (12.6), and on units that have retreated (11.7)."""
    world, declared = situation.world, mandatory_attacks.declared_targets(situation.world)
    starts = [("select", at) for at in step.near_fugitives(world)]
    for pursuit in step.pursuits(world):
        if not isinstance(pursuit, tuple):
            starts.append(("press", pursuit))
            continue
        attack = next(each for each in world.state.attacks if each.targets[0] == pursuit[1])
        if targets := _still_held(situation, attack.targets):
            fight = attacks.fight(line_of(world, attack.origins, pursuit[0]), targets, lines)
            why = Why("The pursuers improve the odds of this attack.")
            gain = fight.worth - pending[pursuit[1]] + _WORTH_ATTACKING
            yield gain, (why, f"join {label(pursuit[0])} {label(pursuit[1])}")
    free = mandatory_attacks.free_stacks(world)
    for verb, origin in starts:
        for target in attacks.targets_of(origin):
            if target in declared or (
                verb == "select" and not any(unit.fled for unit in world.stack(target))
            ):
                continue
            partners = [at for at in free if at != origin and target in attacks.targets_of(at)]
            for others in (
                each for size in range(len(partners) + 1) for each in combinations(partners, size)
            ):
                line = line_of(world, [origin, *others], origin if verb == "press" else 0)
                fight = attacks.fight(line, (target,), lines)
                why = Why(reasons.for_attack(situation, fight))
                yield fight.worth, (why, f"{verb} {label(origin)}", *_additions(fight))


def support(situation: Situation, legal: Sequence[str]) -> ActionList:
    """For the attacker, who now sees the defenders."""
    world, battle = situation.world, combat.battle_of(situation.world)
    units = world.among(battle.attackers)
    line = tuple((at, tuple(unit.id for unit in units if unit.hex == at)) for at in battle.origins)
    matchup = Attacks(situation).matchup(line, battle.targets, _lines(situation))
    figures, tables = combat.assess(world, battle), [each for each in TABLES if each in legal]
    odds, shift = battles.percent(figures.attack, figures.defence), sum(each[0] for each in figures.shifts)

    def best(more: int) -> tuple[float, str]:
        return max(
            (matchup.worth(battles.results(world.components, table, odds, shift + more, True))[0], table)
            for table in tables or TABLES
        )

    worth, table = best(0)
    if "bombard" in legal and best(1)[0] > worth:
        return Why("The ships' guns give a better column."), "bombard"
    if markers := [each for each in world.legal_values(situation.side, "air") if isinstance(each, str)]:
        price = flights.price(situation) + 0.01 * len(world.state.attacks)
        count = max(1, flights.strikes(world, situation.side, battle.targets))
        if any(best(more)[0] - worth > more * price for more in range(1, count + 1)):
            return Why("The better column is worth an air marker."), f"air {markers[0]}"
    if not tables:
        return Why("More support would add too little."), "proceed"
    return Why(f"At these odds, the {table.title()} table promises most."), table
