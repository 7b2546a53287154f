"""What things are worth, in units of one infantry squad eliminated."""

from collections.abc import Hashable

from hexfront.games.fighting_formations.bots.parameters import FormationsParameters
from hexfront.games.fighting_formations.phases.notation import shot_action
from hexfront.games.fighting_formations.rules import shots
from hexfront.games.fighting_formations.rules.firer import Firer
from hexfront.games.fighting_formations.state import Sighting, Unit
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex

KIND_WORTH = {"infantry": 1.0, "gun": 1.6, "vehicle": 2.0}


def hit_worth(world: FormationsWorld, piece: Unit | Sighting, parameters: FormationsParameters) -> float:
    if isinstance(piece, Sighting):
        return 0.12
    worth = KIND_WORTH[world.types[piece.type].kind] * (parameters.finish if piece.hit is not None else 0.55)
    return worth * parameters.garrison if piece.hex in world.scenario.objectives else worth


class Attacks:
    """Rates one side's attacks in a world that does not change. Shots that are alike are rated once."""

    def __init__(self, world: FormationsWorld, parameters: FormationsParameters) -> None:
        self._world, self._parameters = world, parameters
        self._worths: dict[Hashable, float] = {}
        self._directional: dict[Hex, bool] = {}

    def best(self, aim: Firer) -> tuple[float, str]:
        """Its worth, and its action."""
        world, parameters, unit = self._world, self._parameters, self._world.state.units[aim.unit]
        if world.marker(unit).no_fire:
            return 0.0, "hold"
        if aim.uses("flamethrower"):
            return max(
                (
                    (hit_worth(world, each, parameters), f"flame {each.id}")
                    for each in aim.flame_targets(world)
                ),
                default=(0, "hold"),
            )
        if victims := aim.victims(world):
            return min(
                shots.melee(world, unit, each).chance * hit_worth(world, each, parameters) for each in victims
            ), "melee"
        if not (aims := aim.aims(world)):
            return 0.0, "hold"
        extras = aim.extras(world)
        worths = [
            self._worth(shots.plan_shot(world, unit, target, ammo, aim.mode, pivot, extras))
            for target, ammo, pivot in aims
        ]
        return (best := max(worths)), shot_action(aims[worths.index(best)])

    def _worth(self, shot: shots.Shot) -> float:
        world, target = self._world, shot.target
        if target not in self._directional:
            self._directional[target] = shots.direction_matters(world, target)
        origin = shot.firer.hex if self._directional[target] else None
        key = target, origin, shot.ammo, shot.op, shot.dice, shot.power, shot.hindrance[0]
        if (worth := self._worths.get(key)) is None:
            worth = self._worths[key] = sum(
                chance
                * hit_worth(world, piece, self._parameters)
                * (-1.3 if piece.side == shot.firer.side else 1)
                for piece, chance in shots.chances(world, shot)
            )
        return worth
