"""What battles and places are worth, on one scale."""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter

from hexfront.games.winter_war.bots.parameters import WinterWarParameters
from hexfront.games.winter_war.bots.raiding import intruders
from hexfront.games.winter_war.components.board import Board
from hexfront.games.winter_war.constants import ENEMY, FINNISH, SOVIET
from hexfront.games.winter_war.rules.combat import assess, defenders
from hexfront.games.winter_war.rules.retreat import retreat_paths, stands_fast
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.hexmap.hex_sets import HexSet
from hexfront.hexmap.paths import explore
from hexfront.hexmap.paths_by_sets import union

FAR = 400  # half movement points
_ID_AND_HEX = attrgetter("id", "hex")


def lateness(world: WinterWarWorld) -> float:
    return (world.state.turn / world.last_turn) ** 2


def unit_worth(world: WinterWarWorld, unit: Unit, parameters: WinterWarParameters) -> float:
    counter = world.counter(unit)
    factor = parameters.soviet_factor if unit.side == SOVIET else parameters.finnish_factor
    return max(counter.attack, counter.defence, 0.5) * factor + parameters.hq * (counter.arm == "hq")


def stake(world: WinterWarWorld, hex_: Hex, parameters: WinterWarParameters) -> float:
    return world.components.worth.get(hex_, 0) * (
        parameters.barrier if world.board.forts & world.grid.bit[hex_] else 1
    )


def ground_worth(world: WinterWarWorld, side: str, hex_: Hex, parameters: WinterWarParameters) -> float:
    """Of clearing this hex: its own points, and those that a unit in it disputes."""
    worth = world.components.worth
    disputed = sum(
        worth[at] for at in world.grid.neighbours[hex_] if at in worth and world.holder(at) == side
    )
    raid = side == FINNISH and world.board.country[hex_] == SOVIET
    points = stake(world, hex_, parameters) * (parameters.raid if raid else 1) + disputed / 3
    if parameters.intruder > 0 and side == SOVIET and intruders(world) & world.grid.bit[hex_]:
        points += parameters.intruder
    return parameters.ground + parameters.victory_point * points * max(
        0.2, 1 + parameters.late_ground * lateness(world)
    )


class Appraiser:
    """The expected gain of attacks on the enemy as it now stands."""

    def __init__(
        self,
        world: WinterWarWorld,
        side: str,
        parameters: WinterWarParameters,
        staying: Sequence[Unit] | None = None,
    ) -> None:
        """Given the side's units that are `staying` where they are, it sees what a move would trap."""
        self._world, self.parameters = world, parameters
        self._closed = None if staying is None else self._barring(staying)
        self._side = side
        self._gains: dict[tuple[frozenset[tuple[str, Hex]], frozenset[Hex]], float] = {}
        self._stakes: dict[Hex, tuple[float, float, float]] = {}

    def _barring(self, units: Sequence[Unit]) -> HexSet:
        return union([self._world.zone_from(unit) | self._world.grid.bit[unit.hex] for unit in units])

    def _stake_against(self, attackers: Sequence[Unit], hex_: Hex) -> tuple[float, float, float]:
        world, (killed, ground, pushed) = self._world, self._stake(hex_)
        if self._closed is None or not pushed:
            return killed, ground, pushed
        exits = world.board.ways("foot", world.state.frozen).beyond(world.grid.bit[hex_]) & ~self._closed
        return killed, ground, ground if exits & ~self._barring(attackers) else ground + killed

    def _stake(self, hex_: Hex) -> tuple[float, float, float]:
        """What the defenders are worth, what the hex is, and what a retreat from it would bring."""
        if hex_ not in self._stakes:
            world, parameters = self._world, self.parameters
            units, ground = defenders(world, [hex_]), ground_worth(world, self._side, hex_, parameters)
            leaving = [unit for unit in units if not stands_fast(world, unit)]
            trapped = sum(
                unit_worth(world, unit, parameters) for unit in leaving if not retreat_paths(world, unit, 1)
            )
            pushed = trapped + ground * (len(leaving) == len(units))
            self._stakes[hex_] = sum(unit_worth(world, unit, parameters) for unit in units), ground, pushed
        return self._stakes[hex_]

    def gain(self, attackers: Sequence[Unit], targets: Sequence[Hex]) -> float:
        key = (frozenset(map(_ID_AND_HEX, attackers)), frozenset(targets))
        if key not in self._gains:
            world = self._world
            battle = assess(world, attackers, targets)
            stakes = (self._stake_against(attackers, hex_) for hex_ in targets)
            killed, ground, pushed = (sum(parts) for parts in zip(*stakes, strict=True))
            ours = sum(unit_worth(world, unit, self.parameters) for unit in attackers)
            toll = min(ours, battle.defence * ours / battle.attack)
            given_up = sum(
                self.parameters.victory_point * world.components.worth.get(hex_, 0)
                for hex_ in {unit.hex for unit in attackers}
            )
            exchange = killed / 2 if battle.fortified else killed + ground
            values = {
                "AE": -ours - given_up,
                "AW": -0.5 - given_up * (1 if self._side == FINNISH else 0.3),
                "NE": 0.0,
                "DW": pushed,
                "DP": pushed + 1,
                "EX": exchange - toll,
                "HX": killed + ground - toll / 2,
                "DE": killed + ground,
                "DZ": killed + ground + 1,
            }
            self._gains[key] = sum(map(values.__getitem__, battle.results)) / len(battle.results)
        return self._gains[key]


@lru_cache(maxsize=256)
def march_costs(board: Board, goal: Hex, frozen: bool) -> dict[Hex, int]:
    """About how many half movement points each hex is from the goal, over an empty map."""
    return explore(board.ways("foot", frozen).edges, goal, FAR, (), ()).cost


def cover(world: WinterWarWorld, side: str, hex_: Hex) -> int:
    """The columns that this hex gives a defender."""
    return _cover(world.board, world.state.frozen, side, hex_)


@lru_cache(maxsize=8192)
def _cover(board: Board, frozen: bool, side: str, hex_: Hex) -> int:
    place = board.places.get(hex_)
    rows = [
        board.chart[board.ground(hex_, frozen) or "clear"],
        *([board.chart[place.kind]] if place else []),
    ]
    helped = ("both", side, "builder" if place and place.side == side else "")
    return max((row.shift for row in rows if row.helps in helped), default=0)


def foes(world: WinterWarWorld, side: str) -> list[Unit]:
    return [unit for unit in world.units_of(ENEMY[side]) if world.counter(unit).attack]
