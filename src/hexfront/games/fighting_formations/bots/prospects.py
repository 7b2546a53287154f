"""A rough view of the fire that could come at a hex, and go from it. It leaves out arcs and Smoke."""

from functools import cached_property, lru_cache

from hexfront.games.fighting_formations.bots.appraisal import KIND_WORTH, hit_worth
from hexfront.games.fighting_formations.bots.parameters import FormationsParameters
from hexfront.games.fighting_formations.components import Components
from hexfront.games.fighting_formations.components.board import Board
from hexfront.games.fighting_formations.components.units import UnitType
from hexfront.games.fighting_formations.constants import ENEMY
from hexfront.games.fighting_formations.rules.chances import die_size, to_hit
from hexfront.games.fighting_formations.rules.cover import ground_cover
from hexfront.games.fighting_formations.state import Unit
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex, distance

_INSIDE = 4  # about the cover of a fortification
Lane = tuple[int, int, int, int]  # a clear line: its range, its hindrance, and the cover at each end


class _Lanes(dict[Hex, Lane | None]):
    """From one hex to the others within a range, worked out when first asked for."""

    def __init__(self, board: Board, at: Hex, limit: int) -> None:
        self._board, self._at, self._limit = board, at, limit

    def __missing__(self, to: Hex) -> Lane | None:
        board, at, lane = self._board, self._at, None
        if 0 < (span := distance(at, to)) <= self._limit and board.sight.sees(at, to):
            here, there = ground_cover(board, at, to)[0], ground_cover(board, to, at)[0]
            lane = span, board.sight.line(at, to).hindrance, here, there
        self[to] = lane
        return lane


_lanes_from = lru_cache(maxsize=1024)(_Lanes)


@lru_cache(maxsize=20_000)
def _chance(
    components: Components,
    firer: str,
    target: str,
    span: int,
    hindrance: int,
    ground: int,
    shelter: int | None,
) -> float:
    """Of a hit, with the best ammunition."""
    defence, best = components.types[target].defence, 0.0
    cover = 0 if shelter is None else max(shelter, ground)
    for ammo, (power, reach) in components.types[firer].fire.items():
        if ammo in defence and span <= 3 * reach:
            size = die_size((span == 1) - (span - 1) // reach)
            best = max(best, to_hit(size, hindrance, (power - defence[ammo][0] - cover,)))
    return best


def _shelter(world: FormationsWorld, unit: Unit) -> int | None:
    """The least cover that it has. None stands for a vehicle In Column, which has no cover at all."""
    return None if world.in_column(unit) else _INSIDE if unit.inside else 0


class Prospects:
    def __init__(self, world: FormationsWorld, side: str, parameters: FormationsParameters) -> None:
        self._world, self.parameters = world, parameters
        self.enemies = world.units_of(ENEMY[side])
        self._dangers: dict[tuple[Hex, str], float] = {}
        self._fields: dict[tuple[Hex, str], float] = {}

    @cached_property
    def _longest_shot(self) -> int:
        """Of any unit on the map. Lines of sight are costly, so no longer one is traced."""
        types, present = self._world.types, {unit.type for unit in self._world.state.units.values()}
        return 3 * max((reach for each in present for _, reach in types[each].fire.values()), default=0)

    @cached_property
    def _firers(self) -> list[Unit]:
        return [unit for unit in self.enemies if not self._world.marker(unit).no_fire]

    @cached_property
    def _different_firers(self) -> tuple[list[tuple[Hex, str]], list[int]]:
        """Each hex and type that the firers have, and for each firer its place in that list."""
        different: dict[tuple[Hex, str], int] = {}
        places = [different.setdefault((unit.hex, unit.type), len(different)) for unit in self._firers]
        return list(different), places

    @cached_property
    def _targets(self) -> list[tuple[Hex, str, int | None, float]]:
        """Each different enemy: its hex, type and shelter, and what a hit on it is worth."""
        world = self._world
        found = (
            (unit.hex, unit.type, _shelter(world, unit), hit_worth(world, unit, self.parameters))
            for unit in self.enemies
        )
        return list(dict.fromkeys(found))

    def in_sight(self, at: Hex) -> list[tuple[Unit, int]]:
        """The enemies in sight, each with its range."""
        sees = self._world.board.sight.sees
        return [
            (each, distance(at, each.hex)) for each in self.enemies if each.hex != at and sees(at, each.hex)
        ]

    def _chances(self, target: str, at: Hex, shelter: int | None) -> list[float]:
        """That each of the `_firers` would hit a unit of this type there."""
        components, lanes = self._world.components, _lanes_from(self._world.board, at, self._longest_shot)
        different, places = self._different_firers
        chances = [
            _chance(components, firer, target, lane[0], lane[1], lane[2], shelter)
            if (lane := lanes[origin])
            else 0.0
            for origin, firer in different
        ]
        return [*map(chances.__getitem__, places)]

    def danger(self, type_: UnitType, at: Hex) -> float:
        """The worth that a unit would lose there if each enemy in sight fired on it once, up to a limit."""
        key = at, type_.family
        if key not in self._dangers:
            world = self._world
            if type_.kind == "vehicle":
                shelter = None if at in world.components.terrain_costs.narrow else 0
            else:
                shelter = world.components.shelters[work.kind][0] if (work := world.shelter_at(at)) else 0
            chance = sum(self._chances(type_.id, at, shelter))
            self._dangers[key] = 0.55 * KIND_WORTH[type_.kind] * chance / (1 + chance / 2)
        return self._dangers[key]

    def answer(self, unit: Unit) -> float:
        """What Return Fire (34.3) would cost this unit, by the parameters."""
        world, parameters = self._world, self.parameters
        if parameters.return_fire <= 0 or world.in_melee(unit):
            return 0.0
        chances = self._chances(unit.type, unit.hex, _shelter(world, unit))
        likely = (
            chance / (1 + world.command_cost(each.side, each.hex) / 2)
            for each, chance in zip(self._firers, chances, strict=True)
            if chance and not (each.spent or world.in_melee(each))
        )
        exposed = sum(hit_worth(world, each, parameters) for each in world.stack(unit.hex))
        return parameters.return_fire * max(likely, default=0.0) * exposed

    def field_of_fire(self, type_: UnitType, at: Hex) -> float:
        """The worth of the best shot that such a unit would have from there."""
        key = at, type_.id
        if key not in self._fields:
            components, lanes = self._world.components, _lanes_from(self._world.board, at, self._longest_shot)
            worths = [
                _chance(components, type_.id, target, lane[0], lane[1], lane[3], shelter) * worth
                for to, target, shelter, worth in self._targets
                if (lane := lanes[to])
            ]
            self._fields[key] = max(worths, default=0.0)
        return self._fields[key]
