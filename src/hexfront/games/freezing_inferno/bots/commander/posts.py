"""Where a unit goes when it has nothing to take or attack, or has fired."""

from hexfront.games.freezing_inferno.bots.appraisal import FAR, cover, foes, march_costs, nearest
from hexfront.games.freezing_inferno.bots.commander.fronts import fighters
from hexfront.games.freezing_inferno.bots.commander.risks import Risks
from hexfront.games.freezing_inferno.bots.parameters import InfernoParameters
from hexfront.games.freezing_inferno.components.board import City
from hexfront.games.freezing_inferno.constants import ENEMY
from hexfront.games.freezing_inferno.rules.movement import moves
from hexfront.games.freezing_inferno.rules.values import fire_range, supply_range
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex, distance

_SHORT_LIST = 16  # the hexes whose exposure is worked out
_HQ_STRIDE = 2  # an HQ moves last, so it can follow a unit that runs this far ahead


def best_post(
    world: InfernoWorld, unit: Unit, goal: City, risks: Risks, parameters: InfernoParameters
) -> Hex:
    grid, bit, side = world.grid, world.grid.bit, unit.side
    costs, enemies = march_costs(world.board, goal.hex), foes(world, side)
    spearhead = min(enemies, key=lambda foe: costs.get(foe.hex, FAR), default=None)
    defending = world.holder(goal.hex) == side
    approach = (
        march_costs(world.board, spearhead.hex)
        if defending and spearhead and unit.kind != "artillery"
        else {}
    )
    near = grid.spread(world.troops[ENEMY[side]], grid.everywhere, max(5, fire_range(world, unit)))
    besieged = not defending or near[3] & bit[goal.hex]
    shelling = grid.disc(goal.hex, fire_range(world, unit)) if besieged else 0
    supplied = 0
    for hq in world.units_of(side, "hq"):
        supplied |= grid.disc(hq.hex, supply_range(world, side) + _HQ_STRIDE * (not hq.done))

    def appeal(at: Hex) -> float:
        cost = costs.get(at, FAR)
        value = -float(max(cost, parameters.depth) if defending else cost)
        if approach:
            value -= parameters.blocking * (cost + approach.get(at, FAR))
        if bit[at] & near[5]:
            value += parameters.cover * cover(world, unit, at)
        if unit.kind == "artillery":
            value += parameters.in_range * (
                bool(bit[at] & near[fire_range(world, unit)]) + bool(bit[at] & shelling) / 2
            )
            value += (cost - costs.get(unit.hex, FAR)) * 0.7 * bool(bit[unit.hex] & shelling)
        return value - parameters.hunger * (not bit[at] & supplied) + 0.1 * (at == unit.hex)

    appeals = {at: appeal(at) for at in (unit.hex, *moves(world, unit).ends)}
    hexes = [unit.hex, *sorted(appeals, key=appeals.__getitem__, reverse=True)[:_SHORT_LIST]]
    threats = risks.threats(world, grid.set_of(hexes))
    return max(
        hexes, key=lambda at: appeals[at] - parameters.exposure * risks.exposure(world, unit, at, threats)
    )


def best_hq_post(world: InfernoWorld, hq: Unit, risks: Risks, parameters: InfernoParameters) -> Hex:
    """Where it supplies the most that no other HQ will, out of the enemy's reach."""
    grid, radius, troops = world.grid, supply_range(world, hq.side), fighters(world, hq.side)
    others = [each for each in world.units_of(hq.side, "hq") if each.id != hq.id]
    settled = [each for each in others if each.done]
    charges = [
        (
            unit,
            1.5 if nearest(unit.hex, settled) <= radius else 7 if gap <= nearest(unit.hex, others) + 1 else 3,
        )
        for unit in troops
        if (gap := distance(unit.hex, hq.hex)) <= 2 * radius
    ]
    if not any(need > 3 for _, need in charges):  # it is spare, so it joins whoever is worst off
        charges += [
            (unit, 7)
            for unit in sorted(
                troops, key=lambda unit: distance(unit.hex, hq.hex) - 2 * nearest(unit.hex, others)
            )[:1]
        ]
    pressed = grid.spread(world.troops[ENEMY[hq.side]], grid.everywhere, 5)[-1]
    charges = [
        (unit, need * (parameters.feeding if pressed & grid.bit[unit.hex] else 1)) for unit, need in charges
    ]
    hexes = [hq.hex, *moves(world, hq).ends]
    threats = risks.threats(world, grid.set_of(hexes))

    def appeal(at: Hex) -> float:
        gaps = ((distance(at, unit.hex), need) for unit, need in charges)
        value = sum(need * ((gap <= radius) - 0.07 * max(0, gap - radius // 2)) for gap, need in gaps)
        value += (
            0.5 * cover(world, hq, at)
            + 0.6 * bool(world.board.road_edges[at])
            - 3 * (at in world.board.cities)
        )
        return value - parameters.hq_exposure * risks.exposure(world, hq, at, threats)

    return max(hexes, key=appeal)
