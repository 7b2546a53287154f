"""Where an aircraft should be based: within range of the fighting that matters, and out of the enemy's."""

from collections.abc import Sequence

from hexfront.games.freezing_inferno.bots.appraisal import foes
from hexfront.games.freezing_inferno.rules.values import fire_range
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex, distance


def best_field(world: InfernoWorld, plane: Unit, fields: Sequence[Hex]) -> Hex:
    radius = world.components.stats[plane.kind].move // 2
    keys = [city.hex for city in world.board.cities.values() if city.key]
    enemies = [
        (foe, foe.strength / (6 + min([distance(foe.hex, key) for key in keys], default=0)))
        for foe in foes(world, plane.side)
    ]

    def appeal(field: Hex) -> float:
        value, danger = 0.0, 0.0
        for foe, weight in enemies:
            gap = distance(field, foe.hex)
            value += weight * (1 if gap <= radius else 0.8 * radius / gap)
            if gap <= (fire_range(world, foe) if foe.kind == "artillery" else 3):
                danger += 0.15 if field in world.ground else 0.3
        return value * (1 - min(0.9, danger)) * (1.05 if field == plane.hex else 1)

    return max(fields, key=appeal, default=plane.hex)
