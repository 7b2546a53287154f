"""The places in a plan's score: those that it takes, leaves open or disputes (4.2, 5.4), and raids (4.1)."""

import math

from hexfront.games.winter_war.bots.planner.ground import ground_of
from hexfront.games.winter_war.bots.planner.threats import Access
from hexfront.games.winter_war.bots.planner.values import Values, event_chance
from hexfront.games.winter_war.constants import ENEMY, FINNISH, SOVIET
from hexfront.games.winter_war.world import CITIES_FOR_SUDDEN_DEATH, WinterWarWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.hexmap.hex_sets import HexSet

_WALK_IN = {
    SOVIET: 0.72,
    FINNISH: 0.9,
}  # the share of a place's worth that is lost if it lies open
_LANDING = 0.2
_UNBARRED = 0.5  # the chance that no zone stops a second move
_KEEPS = {SOVIET: 0.95, FINNISH: 0.5}  # the chance that each side keeps a place that it has stormed
_ROAD_LOST, _HEX_LOST = 0.1, 0.015  # for each hex of our country that the enemy can get to
_ROAD_WON, _HEX_WON = 0.9, 0.4
_UNDISPUTED = 1.0, 0.3, 0.18, 0.1, 0.05, 0.02, 0.0  # by the hexes next to a place that Finland can get to
_SUDDEN_DEATH = 200.0
_RAIDS = 0.0, 0.3, 2.0  # by the supply cities that Finland threatens
_RAID_RISKS = 0.0, 0.4, 4.0, 30.0, 40.0  # by those that it could


class Places:
    def __init__(self, world: WinterWarWorld, values: Values) -> None:
        self._world, self._values, self._side = world, values, values.side
        self._ground = ground_of(world.board, world.state.frozen)
        grid, board = world.grid, world.board
        self._ours, self._theirs = world.held[self._side], world.held[ENEMY[self._side]]
        self._home = board.home[self._side]
        self._roads = self._home & board.highways.enterable
        self._scoring = board.finnish_places & grid.set_of(world.components.worth)
        self.gates = [grid.disc(at, 1) for at in grid.members(world.components.supply_cities)]
        self._dash = event_chance(world, "radio intelligence") if self._side == SOVIET else 0.0
        self._dashes = self._ways_to_cities() if self._dash else {}
        self._stakes: dict[HexSet, float] = {}

    def _ways_to_cities(self) -> dict[Hex, HexSet]:
        """For each supply city that Finland may enter: the hexes that are one move by ski from it."""
        world = self._world
        points = 2 * max((each.move for each in world.counters.values() if each.gait == "ski"), default=0)
        cities = world.components.supply_cities & self._ours & ~world.board.leningrad
        return {
            at: self._ground.reach(FINNISH, "ski", [world.grid.bit[at]] + [0] * points, 0, 0, False)
            for at in world.grid.members(cities)
        }

    def stake(self, places: HexSet) -> float:
        if (found := self._stakes.get(places)) is None:
            found = self._stakes[places] = sum(
                [self._values.stakes[at] for at in self._world.grid.members(places)]
            )
        return found

    def captures(self, entered: HexSet) -> float:
        return self.stake(self._theirs & entered)

    def open_places(self, occupied: HexSet) -> HexSet:
        return self._ours & ~occupied

    def gaps(self, occupied: HexSet, entered: HexSet, access: HexSet, landings: HexSet) -> float:
        """What the enemy can take without a fight."""
        bare = (self._ours | self._theirs & entered) & ~occupied
        places = _WALK_IN[self._side] * self.stake(bare & access) + _LANDING * self.stake(
            bare & landings & ~access
        )
        for at, near in self._dashes.items():  # an event may give one Finn a second move (17.2)
            if near & access and self._world.grid.bit[at] & bare & ~access:
                places += self._dash * _UNBARRED * self._values.stakes[at]
        return (places + self.ground_open(access)) * math.sqrt(self._values.caution)

    def ground_open(self, access: HexSet) -> float:
        lost = _ROAD_LOST * (access & self._roads).bit_count() + _HEX_LOST * (access & self._home).bit_count()
        return lost * self._values.future

    def worth_of_clearing(self, at: Hex) -> float:
        world, values, bit = self._world, self._values, self._world.grid.bit[at]
        worth = values.stakes.get(at, 0) * _KEEPS[self._side]
        if self._side == FINNISH:
            return worth + _HEX_WON * values.future
        worth += _ROAD_WON if bit & world.board.highways.enterable else _HEX_WON
        freed = world.grid.members(self._ground.ring[at] & self._ours & self._scoring)
        return worth + 0.2 * values.final * sum([world.components.worth[each] for each in freed])

    def with_zones(self, access: Access) -> HexSet:
        """Where a Finnish unit can go and have a zone (9.1)."""
        return access.foot | access.skis & ~self._world.board.home[SOVIET]

    def undisputed(self, entered: HexSet, access: Access) -> float:
        """For the USSR: the points that Finland cannot spoil."""
        finns, rings, worth = self.with_zones(access), self._ground.ring, self._world.components.worth
        held = self._world.grid.members((self._ours | entered) & self._scoring & ~(access.foot | access.skis))
        return self._values.final * sum(
            [worth[at] * _UNDISPUTED[(rings[at] & finns).bit_count()] for at in held]
        )

    def disputed(self, entered: HexSet, zone: HexSet) -> float:
        """For Finland: the points that it spoils."""
        spoiled = self._world.grid.members(self._theirs & self._scoring & (zone | entered))
        return self._values.final * sum([self._world.components.worth[at] for at in spoiled])

    def _threatened(self, finns: HexSet) -> int:
        return sum([bool(gate & finns) for gate in self.gates])

    def raids(self, occupied: HexSet) -> float:
        count = self._threatened(occupied)
        return _SUDDEN_DEATH if count >= CITIES_FOR_SUDDEN_DEATH else _RAIDS[count] * self._values.future

    def may_be_raided(self, finns: HexSet) -> bool:
        return self._threatened(finns) >= CITIES_FOR_SUDDEN_DEATH

    def raid_risk(self, access: HexSet) -> float:
        return _RAID_RISKS[min(self._threatened(access), len(_RAID_RISKS) - 1)]
