"""The Soviet movement phase: HQs forward, assaults, and the rest close up within supply."""

from collections.abc import Sequence
from math import inf

from msgspec.structs import replace

from hexfront.engine.scripted_player import ActionList
from hexfront.games.winter_war.bots.appraisal import FAR, Appraiser, cover, lateness, march_costs
from hexfront.games.winter_war.bots.marching import Staff
from hexfront.games.winter_war.bots.massing import mass
from hexfront.games.winter_war.bots.parameters import WinterWarParameters
from hexfront.games.winter_war.bots.raiding import intruders, open_cities
from hexfront.games.winter_war.constants import FINNISH, SOVIET
from hexfront.games.winter_war.rules.stacking import excess
from hexfront.games.winter_war.rules.supply import LINE_LENGTH, self_supplied, soviet_areas
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import CITIES_FOR_SUDDEN_DEATH, WinterWarWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.hexmap.hex_sets import HexSet
from hexfront.hexmap.paths_by_sets import union


def objective(
    world: WinterWarWorld,
    origin: Hex,
    area: HexSet,
    parameters: WinterWarParameters,
    committed: Sequence[Unit] = (),
) -> Hex | None:
    """The place that is nearest for its points. One beyond supply, or besieged already, counts for less."""
    frozen, bit = world.state.frozen, world.grid.bit
    massed: dict[Hex, int] = {}
    for unit in committed:
        massed[unit.hex] = massed.get(unit.hex, 0) + world.counter(unit).attack
    manned = world.grid.set_of(massed)
    ours = world.controlled(SOVIET)
    points: dict[Hex, float] = {
        at: worth for at, worth in world.components.worth.items() if not ours & bit[at]
    }
    if parameters.intruder > 0:
        points = dict.fromkeys(world.grid.members(intruders(world)), parameters.intruder) | points
    best, most = None, -inf
    for hex_, value in points.items():
        cost = march_costs(world.board, hex_, frozen).get(origin, FAR)
        worth = value * (parameters.forts if world.board.forts & bit[hex_] else 1)
        worth *= 1 if area & bit[hex_] else parameters.beyond_supply
        appeal = worth / (cost + parameters.nearness) ** 2
        if appeal > most and (near := world.grid.disc(hex_, 3) & manned):  # a crowd can only lessen it
            appeal /= 1 + (sum(map(massed.__getitem__, world.grid.members(near))) / parameters.enough) ** 4
        if appeal > most:
            best, most = hex_, appeal
    return best


class Offensive(Staff):
    def __init__(self, world: WinterWarWorld, side: str, parameters: WinterWarParameters) -> None:
        super().__init__(world, side, parameters)
        self._appraiser = Appraiser(world, side, parameters)
        self._threatened = world.grid.spread(world.occupied[FINNISH], world.grid.everywhere, 4)[-1]
        self._screens = self._screening_posts() if parameters.screen > 0 else {}

    def actions(self) -> ActionList:
        world = self.world
        for unit in self.waiting():
            if world.counter(unit).arm == "hq":
                self._move_hq(unit)
        if self.parameters.seasoned:
            self._guard_cities()
        area = union(list(soviet_areas(world).values()))
        forts = world.grid.set_of(
            at for at in world.grid.members(world.board.forts) if world.holder(at) == FINNISH
        )
        depot = (
            world.grid.spread(forts, world.grid.everywhere, 4)[-1] & area if self.parameters.masses > 0 else 0
        )
        mass(self, depot, marching=False)
        lively = [
            unit for unit in self.waiting() if self.reach(unit) & world.grid.around(world.occupied[FINNISH])
        ]
        self.assault(
            lively,
            lambda unit: area | self_supplied(world, unit.type) | world.grid.bit[unit.hex],
            self.parameters.least_assault,
        )
        mass(self, depot if world.state.turn < world.last_turn else 0, marching=True)
        # Units whose hex an assault has filled go first, while there is still room behind them.
        for unit in sorted(
            self.waiting(), key=lambda unit: not excess(world, unit.hex, [*self.settled(unit.hex), unit])
        ):
            self._close_up(unit, area)
        return self.finish()

    def _guard_cities(self) -> None:
        """Weak units bar the way to supply cities, until Finland cannot get to enough at once (4.1)."""
        world, grid = self.world, self.world.grid
        for _ in range(CITIES_FOR_SUDDEN_DEATH):
            engaged = world.zone(FINNISH)
            guards = [
                unit
                for unit in world.units_of(SOVIET)
                if unit.id not in self.pending or engaged & grid.bit[unit.hex]
            ]
            cities = open_cities(world, guards)
            if len(cities) < CITIES_FOR_SUDDEN_DEATH or not (post := self._guard_post(cities, guards)):
                return
            self.send(*post, "It bars the way to a supply city. Finns at three of them would win the war.")

    def _guard_post(self, cities: list[Hex], guards: list[Unit]) -> tuple[Unit, Hex] | None:
        world, grid = self.world, self.world.grid
        around = union([grid.disc(city, 2) for city in cities]) & ~world.zone(FINNISH) & ~grid.set_of(cities)
        tried = 0
        for unit in self.waiting()[::-1]:
            hexes = self.reach(unit) & around & ~tried if unit not in guards and not unit.suppressed else 0
            tried |= hexes
            for at in grid.members(hexes):
                roomy = not excess(world, at, [*self.settled(at), unit])
                if roomy and len(open_cities(world, [*guards, replace(unit, hex=at)])) < len(cities):
                    return unit, at
        return None

    def _move_hq(self, hq: Unit) -> None:
        """As far forward as its own line allows, and clear of the enemy."""
        world, grid = self.world, self.world.grid
        closed = world.occupied[FINNISH] | world.zone(FINNISH)
        linked = union(
            world.board.highways.waves([world.components.supply_cities] + [0] * LINE_LENGTH, closed, 0)
        )
        danger = grid.spread(world.occupied[FINNISH], grid.everywhere, 2)[-1]
        fellows = grid.set_of(
            unit.hex
            for unit in world.units_of(SOVIET)
            if unit.type == hq.type and unit.id not in self.pending
        )
        doubled = grid.spread(fellows, grid.everywhere, 1)[-1]
        # It stays on its own front, and so does not take the train.
        hexes = self.reach(hq) & grid.disc(hq.hex, LINE_LENGTH)
        goal = objective(world, hq.hex, grid.everywhere, self.parameters)
        costs = march_costs(world.board, goal, world.state.frozen) if goal else {}

        def score(hex_: Hex) -> float:
            bit = grid.bit[hex_]
            return (
                -costs.get(hex_, FAR)
                + 30 * bool(bit & linked)
                - 30 * bool(bit & closed)
                - self.parameters.hq_danger * bool(bit & danger)
                - 3 * bool(bit & doubled)
            )

        self.send_to_best(
            hq, grid.members(hexes), score, lambda _: "From here the HQ relays supply furthest forward."
        )

    def _close_up(self, unit: Unit, area: HexSet) -> None:
        world, bit, parameters = self.world, self.world.grid.bit, self.parameters
        committed = [each for each in world.units_of(SOVIET) if each.id not in self.pending]
        goal = objective(world, unit.hex, area, parameters, committed)
        costs = march_costs(world.board, goal, world.state.frozen) if goal else {}
        fed, zone = area | self_supplied(world, unit.type), world.zone(FINNISH)

        def score(hex_: Hex) -> float:
            value = (
                -float(costs.get(hex_, FAR))
                - parameters.out_of_supply * (not bit[hex_] & fed)
                + 0.3 * cover(world, SOVIET, hex_)
            )
            company = hex_ in world.stacks and self.settled(hex_)
            if bit[hex_] & zone and not company:
                value += self._forced_attack(unit, hex_)
            if (
                not company
                and hex_ in world.components.worth
                and (world.holder(hex_) == FINNISH or bit[hex_] & self._threatened)
            ):
                ours = world.board.places[hex_].side == SOVIET
                if not ours or (
                    world.counter(unit).size != "corps" and not bit[hex_] & world.board.leningrad
                ):
                    value += parameters.garrison * min(world.components.worth[hex_], 10)
            return value if company else value + self._screens.get(hex_, 0)

        def why(hex_: Hex) -> str:
            if hex_ in world.components.worth:
                deed = "holds" if world.holder(hex_) == SOVIET else "takes"
                return f"It {deed} {world.board.place_name(hex_)}."
            if hex_ in self._screens:
                return "It keeps the enemy from disputing a place that you have taken."
            return (
                f"It closes on {world.board.place_name(goal)}." if goal else "It takes cover within supply."
            )

        self.send_to_best(
            unit, world.grid.members(self.reach(unit) & world.grid.disc(unit.hex, 7)), score, why
        )

    def _screening_posts(self) -> dict[Hex, float]:
        """The hexes from which a Finn could dispute a captured place (5.4), by the points at stake."""
        world, posts = self.world, dict[Hex, float]()
        for at, points in world.components.worth.items():
            if world.board.places[at].side == FINNISH and world.holder(at) == SOVIET:
                for post in world.grid.members(world.grid.around(world.grid.bit[at]) & self._threatened):
                    posts[post] = posts.get(post, 0) + self.parameters.screen * points * lateness(world) ** 2
        return posts

    def _forced_attack(self, unit: Unit, hex_: Hex) -> float:
        """What comes of standing here alone, and so having to attack (13.2)."""
        world, bit = self.world, self.world.grid.bit[hex_]
        if not world.counter(unit).attack:
            return -5 * self.parameters.unplanned_attack
        near = world.grid.members(world.occupied[FINNISH] & world.grid.around(bit))
        targets = [at for at in near if any(world.zone_from(enemy) & bit for enemy in world.stack(at))]
        return (
            min(0, 2 * self._appraiser.gain([replace(unit, hex=hex_)], targets))
            - self.parameters.unplanned_attack
        )
