"""What the bot works out from the enemy's position. It is kept while its own units move."""

from functools import cached_property

from hexfront.games.freezing_inferno.bots.appraisal import FAR, march_costs, nearest
from hexfront.games.freezing_inferno.components.board import City
from hexfront.games.freezing_inferno.constants import AIRCRAFT, ENEMY, FIGHTING
from hexfront.games.freezing_inferno.rules.values import fire_range
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.hexmap.hex_sets import HexSet

Attack = tuple[tuple[float, ...], Unit, Unit]  # its rank, the attacker and the target


def _inputs(world: InfernoWorld, side: str) -> tuple[object, ...]:
    """All that an `Enemy` depends on."""
    state, enemy = world.state, ENEMY[side]
    runways = world.airfields[enemy] & ~(world.troops[side] | world.planes[side])
    conditions = world.components, world.options, state.round, state.card, state.weather, state.advances
    return side, conditions, world.units_of(enemy), world.cities, runways


class Enemy:
    def __init__(self, world: InfernoWorld, side: str) -> None:
        self._inputs = _inputs(world, side)
        self._board, self._stats = world.board, world.components.stats
        self._units = world.units_of(ENEMY[side])
        self._batteries = [
            (unit.hex, fire_range(world, unit)) for unit in self._units if unit.kind == "artillery"
        ]
        self.foes = [unit for unit in self._units if unit.kind in FIGHTING]
        self.foe_hexes = world.grid.set_of(foe.hex for foe in self.foes)
        self._within: dict[int, list[HexSet]] = {}
        self._gaps: dict[Hex, int] = {}
        self._spearheads: dict[Hex, Unit | None] = {}
        # The priorities fill these in as they go.
        self.open_reach: dict[Unit, HexSet] = {}
        self.attacks: dict[Unit, list[Attack]] = {}  # those not yet found to be too poor
        self.needs: dict[City, float] | None = None
        self.goals: dict[Hex, tuple[int, City] | None] = {}  # for a unit there: how far, and to which city

    def is_unchanged(self, world: InfernoWorld, side: str) -> bool:
        return self._inputs == _inputs(world, side)

    def within(self, steps: int) -> list[HexSet]:
        """What lies within 0, 1, ... `steps` steps of a foe."""
        if steps not in self._within:
            grid = self._board.grid
            self._within[steps] = grid.spread(self.foe_hexes, grid.everywhere, steps)
        return self._within[steps]

    def gap(self, hex_: Hex) -> int:
        """The distance to the nearest foe."""
        if hex_ not in self._gaps:
            self._gaps[hex_] = nearest(hex_, self.foes)
        return self._gaps[hex_]

    def spearhead(self, goal: Hex) -> Unit | None:
        """The foe with the shortest march to this hex."""
        if goal not in self._spearheads:
            costs = march_costs(self._board, goal)
            self._spearheads[goal] = min(self.foes, key=lambda foe: costs.get(foe.hex, FAR), default=None)
        return self._spearheads[goal]

    @cached_property
    def shelled(self) -> HexSet:
        """The hexes within range of its artillery."""
        hexes = 0
        for at, range_ in self._batteries:
            hexes |= self._board.grid.disc(at, range_)
        return hexes

    @cached_property
    def bombed(self) -> HexSet:
        """About where its aircraft can strike."""
        hexes = 0
        for unit in self._units:
            if unit.kind in AIRCRAFT:
                hexes |= self._board.grid.disc(unit.hex, self._stats[unit.kind].move // 2)
        return hexes
