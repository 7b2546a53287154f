"""Where a strike can fly (4.5.2), and which anti-aircraft guns a route passes (6.1.4)."""

from collections.abc import Collection, Sequence
from functools import lru_cache, reduce
from math import dist, inf
from operator import and_, or_

from hexfront.games.freezing_inferno.components.board import Board
from hexfront.games.freezing_inferno.constants import ENEMY
from hexfront.games.freezing_inferno.rules.airports import (
    FAR,
    airfields_by_distance,
    by_airport,
    open_airfields,
)
from hexfront.games.freezing_inferno.rules.regroup import Destinations
from hexfront.games.freezing_inferno.rules.values import fire_range, move_left
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.hexmap.hex_sets import Hexes, HexSet
from hexfront.view.scene import Fact
from hexfront.view.text import token


def guns_against(world: InfernoWorld, side: str, fired: Collection[str] = ()) -> list[tuple[Unit, HexSet]]:
    """Each enemy gun that has yet to fire, with the hexes that it covers."""
    guns = (gun for gun in world.units_of(ENEMY[side], "aa") if gun.id not in fired)
    return [(gun, world.grid.disc(gun.hex, fire_range(world, gun))) for gun in guns]


def guns_along(
    world: InfernoWorld, side: str, route: Sequence[Hex], fired: Collection[str] = ()
) -> list[Unit]:
    flown = world.grid.set_of(route)
    return [gun for gun, cover in guns_against(world, side, fired) if cover & flown]


def flak_warning(world: InfernoWorld, guns: Sequence[Unit]) -> Fact:
    if not guns:
        return Fact("Anti-aircraft fire", "none on this route", "6.1.4")
    where = ", ".join(token(gun.hex) for gun in guns)
    hits = world.components.stats["aa"].attack
    return Fact("Anti-aircraft fire", f"from {where}; each gun hits {hits} times in 8", "6.1.4")


def landing_fields(world: InfernoWorld, plane: Unit) -> HexSet:
    return open_airfields(world, plane.side, plane)


def transfers(world: InfernoWorld, plane: Unit) -> Destinations:
    """The other airfield hexes that an aircraft, or a part of it, can fly to."""
    start = world.grid.bit[plane.hex]
    reached = _rings(world.board, start, move_left(world, plane))[-1] & world.board.airfields & ~start
    return Destinations(reached, reached, Hexes(world.grid, reached & open_airfields(world, plane.side)))


def way_home(world: InfernoWorld, plane: Unit, origin: Hex) -> int:
    """How far it is from this hex to the nearest airfield where the plane could land."""
    fields, bit = landing_fields(world, plane), world.grid.bit
    for hexes, field in airfields_by_distance(world.board, origin):
        if fields & bit[field]:
            return hexes
    return FAR


def fields_within(world: InfernoWorld, plane: Unit, origin: Hex, left: int) -> tuple[Hex, ...]:
    """Where the plane can land from this hex, if it can fly so far."""
    near = world.grid.set_of(at for hexes, at in airfields_by_distance(world.board, origin) if hexes <= left)
    return by_airport(world, near & landing_fields(world, plane))


def _between(out: list[HexSet], back: list[HexSet]) -> HexSet:
    """The hexes that can be reached and left in time, given what lies within each distance of both ends."""
    return reduce(or_, map(and_, out, reversed(back)), 0)


@lru_cache(maxsize=1024)
def _rings(board: Board, start: HexSet, steps: int) -> list[HexSet]:
    return board.grid.spread(start, board.airspace, steps)


def within_reach(world: InfernoWorld, origin: Hex, fields: HexSet, left: int) -> HexSet:
    """The hexes that an aircraft can fly over and still land."""
    if left < 0:
        return 0
    return _between(_rings(world.board, world.grid.bit[origin], left), _rings(world.board, fields, left))


def strike_targets(world: InfernoWorld, plane: Unit, origin: Hex, left: int) -> HexSet:
    return within_reach(world, origin, landing_fields(world, plane), left) & world.troops[ENEMY[plane.side]]


def waypoints_to_strike(world: InfernoWorld, plane: Unit, origin: Hex, left: int) -> HexSet:
    """The hexes by way of which the plane can still strike some target and land."""
    grid, airspace = world.grid, world.board.airspace
    enemies = world.troops[ENEMY[plane.side]]
    in_time, finish = 0, []
    for near_home in _rings(world.board, landing_fields(world, plane), left):
        in_time |= grid.around(in_time) & airspace | enemies & near_home
        finish.append(in_time)
    return _between(_rings(world.board, grid.bit[origin], left), finish) & ~grid.bit[origin]


def straight_route(world: InfernoWorld, origin: Hex, goal: Hex, airspace: HexSet | None = None) -> list[Hex]:
    """A shortest way, as near as it can be to a straight line. It leaves out the origin."""
    grid, centre, bit = world.grid, world.board.centre, world.grid.bit
    airspace = world.board.airspace if airspace is None else airspace
    within, hexes = [], bit[goal]
    while not hexes & bit[origin]:
        within.append(hexes)
        hexes |= grid.around(hexes) & airspace
    route, here, end = [], origin, centre[goal]
    for nearer in reversed(within):
        least = inf
        for to in grid.neighbours[here]:
            if bit[to] & nearer and (gap := dist(centre[to], end)) < least:
                here, least = to, gap
        route.append(here)
    return route


def safe_route(
    world: InfernoWorld,
    plane: Unit,
    origin: Hex,
    goal: Hex,
    left: int,
    fields: HexSet,
    fired: Collection[str] = (),
) -> list[Hex]:
    """A way to the goal round each gun that it can avoid, leaving enough to land on one of `fields`."""
    grid, airspace = world.grid, world.board.airspace
    ends, near = grid.bit[origin] | grid.bit[goal], grid.disc(goal, left)
    for _, cover in guns_against(world, plane.side, fired):
        if cover & near and not cover & ends:
            within = grid.spread(grid.bit[goal], airspace & ~cover, left)
            if _steps_to(within, grid.bit[origin]) + _steps_to(within, fields) <= left:
                airspace &= ~cover
    return straight_route(world, origin, goal, airspace)


def _steps_to(within: list[HexSet], goals: HexSet) -> int:
    return next((steps for steps, hexes in enumerate(within) if hexes & goals), FAR)
