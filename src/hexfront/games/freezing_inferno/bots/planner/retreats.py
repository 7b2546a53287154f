"""Where a beaten unit falls back to, and whether it does so when it need not (6.3)."""

from hexfront.games.freezing_inferno.bots.appraisal import FAR, cover, foes, march_costs
from hexfront.games.freezing_inferno.bots.spending import Decision
from hexfront.games.freezing_inferno.phases.retreat import Retreat
from hexfront.games.freezing_inferno.rules.supply import supplied_area
from hexfront.games.freezing_inferno.rules.values import fire_range
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex, distance, label


def retreat(world: InfernoWorld, step: Retreat) -> Decision:
    unit, cities = world.state.units[step.unit], world.board.cities
    ways, fed = step.ways(world), supplied_area(world, unit.side)
    still_to_act = [foe for foe in foes(world, unit.side) if not foe.attacked and not foe.done]
    goal = min(
        (at for at, city in cities.items() if city.key),
        key=lambda at: distance(at, unit.hex),
        default=unit.hex,
    )

    def value(at: Hex) -> float:
        fire = sum(
            distance(foe.hex, at) <= fire_range(world, foe)
            if foe.kind == "artillery"
            else 0.5 * (distance(foe.hex, at) <= 2)
            for foe in still_to_act
        )
        place = (12 if cities[at].key else 4) if at in cities else 0
        way = min(FAR, march_costs(world.board, goal).get(at, FAR))
        loss = ways[at].loss if at in ways else 0
        return (
            place + 2 * bool(fed & world.grid.bit[at]) + cover(world, unit, at) - fire - 0.15 * way - 3 * loss
        )

    best = max(ways, key=value)
    if step.optional and value(unit.hex) + (1.5 if unit.strength > 2 else 0) >= value(best):
        return "stay", "Holds: no hex behind it is better."
    return (
        f"retreat {label(best)}",
        "Falls back to the best hex for cover, supply and distance from the enemy.",
    )
