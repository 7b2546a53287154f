"""What things are worth, in units of one infantry squad eliminated."""

from hexfront.games.fighting_formations.bots.parameters import Tactics
from hexfront.games.fighting_formations.components.units import UnitType
from hexfront.games.fighting_formations.constants import ENEMY
from hexfront.games.fighting_formations.phases.notation import shot_action
from hexfront.games.fighting_formations.rules import shots
from hexfront.games.fighting_formations.rules.chances import die_size, to_hit
from hexfront.games.fighting_formations.rules.cover import ground_cover
from hexfront.games.fighting_formations.rules.firer import Firer
from hexfront.games.fighting_formations.state import Sighting, Unit
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex, distance

KIND_WORTH = {"infantry": 1.0, "gun": 1.6, "vehicle": 2.0}


def hit_worth(world: FormationsWorld, piece: Unit | Sighting, doctrine: Tactics) -> float:
    if isinstance(piece, Sighting):
        return 0.12
    worth = KIND_WORTH[world.types[piece.type].kind] * (doctrine.finish if piece.hit is not None else 0.55)
    return worth * doctrine.garrison if piece.hex in world.scenario.objectives else worth


def shot_worth(world: FormationsWorld, shot: shots.Shot, doctrine: Tactics) -> float:
    side = shot.firer.side
    return sum(
        chance * hit_worth(world, piece, doctrine) * (-1.3 if piece.side == side else 1)
        for piece, chance in shots.chances(world, shot)
    )


def best_attack(world: FormationsWorld, aim: Firer, doctrine: Tactics) -> tuple[float, str]:
    unit = world.state.units[aim.unit]
    if world.marker(unit).no_fire:
        return 0.0, "hold"
    if any(use == "flamethrower" for use, _ in aim.armed):
        return max(
            ((hit_worth(world, each, doctrine), f"flame {each.id}") for each in aim.flame_targets(world)),
            default=(0, "hold"),
        )
    if victims := aim.victims(world):
        return min(
            shots.melee(world, unit, each).chance * hit_worth(world, each, doctrine) for each in victims
        ), "melee"
    rated = [(shot_worth(world, aim.shot(world, aimed), doctrine), aimed) for aimed in aim.aims(world)]
    worth, aimed = max(rated, key=lambda each: each[0], default=(0.0, None))
    return (worth, shot_action(aimed)) if aimed else (0.0, "hold")


class Prospects:
    """A rough view of the fire that could come at a hex, and go from it. It leaves out arcs and Smoke."""

    def __init__(self, world: FormationsWorld, side: str, doctrine: Tactics) -> None:
        self._world, self.doctrine = world, doctrine
        self._enemies = [(unit, world.types[unit.type]) for unit in world.units_of(ENEMY[side])]
        self._seen: dict[Hex, list[tuple[Unit, UnitType, int, int]]] = {}
        self._dangers: dict[tuple[Hex, str], float] = {}

    def facing(self, at: Hex) -> list[tuple[Unit, UnitType, int, int]]:
        """The enemies in sight, each with its range and the hindrance."""
        if at not in self._seen:
            sight = self._world.board.sight
            self._seen[at] = [
                (unit, type_, distance(at, unit.hex), sight.line(at, unit.hex).hindrance)
                for unit, type_ in self._enemies
                if unit.hex != at and sight.sees(at, unit.hex)
            ]
        return self._seen[at]

    def _chance(
        self, firer: UnitType, origin: Hex, target: UnitType, at: Hex, span: int, hindrance: int, shelter: int
    ) -> float:
        world, best = self._world, 0.0
        for ammo, (power, reach) in firer.fire.items():
            if ammo in target.defence and span <= 3 * reach:
                exposed = target.kind == "vehicle" and at in world.components.terrain_costs.narrow
                cover = 0 if exposed else max(shelter, ground_cover(world, at, origin)[0])
                size = die_size((span == 1) - (span - 1) // reach)
                best = max(best, to_hit(size, hindrance, (power - target.defence[ammo][0] - cover,)))
        return best

    def danger(self, type_: UnitType, at: Hex) -> float:
        """The worth that a unit would lose there if each enemy in sight fired on it once, up to a limit."""
        key = at, type_.family
        if key not in self._dangers:
            world = self._world
            work = world.shelter_at(at) if type_.kind != "vehicle" else None
            shelter = world.components.shelters[work.kind][0] if work else 0
            chance = sum(
                self._chance(enemy, unit.hex, type_, at, span, hindrance, shelter)
                for unit, enemy, span, hindrance in self.facing(at)
                if not world.marker(unit).no_fire
            )
            self._dangers[key] = 0.55 * KIND_WORTH[type_.kind] * chance / (1 + chance / 2)
        return self._dangers[key]

    def answer(self, unit: Unit) -> float:
        """What Return Fire (34.3) would cost this unit, by the doctrine."""
        world, doctrine = self._world, self.doctrine
        if doctrine.return_fire <= 0 or world.in_melee(unit):
            return 0.0
        chances = (
            self._chance(
                enemy, each.hex, world.types[unit.type], unit.hex, span, hindrance, 4 * bool(unit.inside)
            )
            / (1 + world.command_cost(each.side, each.hex) / 2)
            for each, enemy, span, hindrance in self.facing(unit.hex)
            if not (world.marker(each).no_fire or each.spent or world.in_melee(each))
        )
        exposed = sum(hit_worth(world, each, doctrine) for each in world.stack(unit.hex))
        return doctrine.return_fire * max(chances, default=0.0) * exposed

    def field_of_fire(self, type_: UnitType, at: Hex) -> float:
        world = self._world
        return max(
            (
                self._chance(type_, at, enemy, unit.hex, span, hindrance, 4 * bool(unit.inside))
                * hit_worth(world, unit, self.doctrine)
                for unit, enemy, span, hindrance in self.facing(at)
            ),
            default=0.0,
        )
