"""Ground movement (3.4, 4.5.1, 4.6, 7.2)."""

from functools import lru_cache

from msgspec import Struct

from hexfront.errors import Refusal
from hexfront.games.freezing_inferno.components.board import Board
from hexfront.games.freezing_inferno.constants import ENEMY, FIGHTING, KIND_NAME
from hexfront.games.freezing_inferno.rules.control import occupy, refuse_city
from hexfront.games.freezing_inferno.rules.values import move_left
from hexfront.games.freezing_inferno.rules.weather import crosses_lakes, muddy
from hexfront.games.freezing_inferno.rules.zones import zone_for_mover
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex, label
from hexfront.hexmap.hex_sets import HexSet
from hexfront.hexmap.paths import Edges, Reach, explore

_ANY_DISTANCE = 400  # movement points, for telling a player what a move would cost


class Leg(Struct, frozen=True):
    """One move from hex to hex."""

    path: list[Hex]
    cost: int
    on_wheels: bool  # all along roads, so that it counts against the longer Move
    halts: bool


class Moves(Struct, frozen=True):
    across: Reach
    by_road: Reach | None  # for a tank on wheels
    stops: set[Hex]
    reached: list[Hex]  # friends' hexes and water too
    ends: list[Hex]  # where the move may end
    road_bonus: int  # how much longer the Move is for keeping to roads

    def leg(self, to: Hex) -> Leg:
        """By road if it can be, unless a short cut leaves more to spend."""
        reach = self.across
        if self.by_road and to in self.by_road.cost:
            by_road = self.by_road.cost[to]
            if by_road - reach.cost.get(to, by_road) <= self.road_bonus:
                reach = self.by_road
        return Leg(reach.path(to), reach.cost[to], reach is self.by_road, to in self.stops)


def _going(world: InfernoWorld, unit: Unit) -> tuple[bool, bool, bool]:
    return crosses_lakes(world, unit.kind), world.card.frozen_sea, muddy(world.state.weather)


def edges_for(world: InfernoWorld, unit: Unit) -> Edges:
    return world.board.edges(*_going(world, unit))


def _obstacles(world: InfernoWorld, unit: Unit, whole: bool, budget: int) -> tuple[HexSet, HexSet]:
    """Within this budget: the hexes that the unit cannot enter, and those that end its move."""
    grid, enemy, steps = world.grid, ENEMY[unit.side], budget // world.board.cheapest_step
    near = grid.disc(unit.hex, steps)
    in_touch = world.guards[enemy] & grid.disc(unit.hex, steps + 1)
    zone = zone_for_mover(world, unit, whole=whole) if in_touch else 0
    # A unit would have to stop in a zone, and none may stop on water.
    barred = world.troops[enemy] | world.planes[enemy] | zone & ~world.board.land
    if unit.kind not in FIGHTING:
        barred |= world.cities[enemy]
    return barred & near, (zone | world.cities[enemy]) & near


@lru_cache(maxsize=2048)
def _explored(
    board: Board,
    going: tuple[bool, bool, bool],
    start: Hex,
    budget: int,
    road_budget: int | None,
    obstacles: tuple[HexSet, HexSet],
) -> tuple[Reach, Reach | None, set[Hex], list[Hex]]:
    barred, stops = (set(board.grid.members(hexes)) for hexes in obstacles)
    across = explore(board.edges(*going), start, budget, barred, stops)
    by_road = None if road_budget is None else explore(board.road_edges, start, road_budget, barred, stops)
    return (
        across,
        by_road,
        stops,
        sorted(across.came_from.keys() | by_road.came_from if by_road else across.came_from),
    )


def moves(world: InfernoWorld, unit: Unit, *, whole: bool = True) -> Moves:
    """Where the unit can go now or, if not `whole`, where a part of it can."""
    key = ("moves", unit.id, whole)
    found: Moves | None = world.memo.get(key)
    if found is None:
        budget = 0 if unit.halted else move_left(world, unit)
        rolling = unit.wheels and not unit.off_road and not unit.halted
        road_budget = move_left(world, unit, special=True) if rolling else 0
        obstacles = _obstacles(world, unit, whole, max(budget, road_budget, 0))
        across, by_road, stops, reached = _explored(
            world.board, _going(world, unit), unit.hex, budget, road_budget if rolling else None, obstacles
        )
        standing, ground = world.board.land_hexes, world.ground
        ends = [hex_ for hex_ in reached if hex_ in standing and hex_ not in ground]
        found = world.memo[key] = Moves(across, by_road, stops, reached, ends, road_budget - budget)
    return found


def after_leg(unit: Unit, leg: Leg) -> dict[str, int | bool]:
    """What a leg changes in the unit that makes it, its hex aside."""
    off_road = unit.wheels and not leg.on_wheels
    return {"spent": unit.spent + leg.cost, "moved": True, "halted": leg.halts, "off_road": off_road}


def enter_hexes(world: InfernoWorld, side: str, leg: Leg) -> None:
    for hex_ in leg.path[1:]:
        if hex_ in world.board.cities or hex_ in world.board.towers:
            occupy(world, side, hex_)


def march(world: InfernoWorld, unit: Unit, leg: Leg) -> None:
    to = leg.path[-1]
    world.update(unit, hex=to, **after_leg(unit, leg))
    text = f"{unit} moves to {world.board.place_name(to)} for {leg.cost} MP."
    world.say(text, "4.5.1", unit.side, "move", piece=unit.id, path=leg.path)
    enter_hexes(world, unit.side, leg)


def refuse_standing(world: InfernoWorld, hex_: Hex) -> Refusal | None:
    """Why no ground unit can be put in this hex, whoever owns it."""
    if hex_ not in world.board.terrain:
        return Refusal("3", f"{label(hex_)} is not on the map")
    if world.board.country[hex_] == "neutral":
        return Refusal("3.1", f"{label(hex_)} is in a neutral country")
    if hex_ not in world.board.land_hexes:
        terrain = world.board.terrain[hex_]
        fact = "is impassable" if terrain == "sea" else "can at most be crossed: no unit stops there"
        return Refusal("3.4", f"The {terrain} at {label(hex_)} {fact}")
    return None


def refuse_end(world: InfernoWorld, unit: Unit, to: Hex, *, whole: bool = True) -> Refusal | None:
    """Why `moves` does not list this hex among the ends."""
    if refusal := refuse_standing(world, to) or refuse_city(world, unit, to):
        return refusal
    if to == unit.hex:
        return Refusal("4.5.1", f"The {unit.name} is at {label(to)} already")
    if (other := world.defender_at(to)) and other.side != unit.side:
        return Refusal("4.5.1", f"The {other} is in the way")
    if to in world.ground:
        return Refusal("4.5.1", f"A unit may pass through the {world.ground[to]}, but not stop there")
    return refuse_route(world, unit, to, whole=whole)


def refuse_route(world: InfernoWorld, unit: Unit, to: Hex, *, whole: bool = True) -> Refusal | None:
    """Why the unit cannot get as far as this hex."""
    if to in moves(world, unit, whole=whole).reached:
        return None
    if unit.halted:
        if unit.hex in world.board.cities and not zone_for_mover(world, unit) & world.grid.bit[unit.hex]:
            return Refusal("4.8", f"Entering {world.board.cities[unit.hex].name} ended this unit's move")
        return Refusal("4.6", f"The enemy zone of control at {label(unit.hex)} has ended this unit's move")
    left, edges = move_left(world, unit), edges_for(world, unit)
    direct = explore(edges, unit.hex, _ANY_DISTANCE, (), ())
    if to not in direct.cost:
        return Refusal("3.4", f"No way that {KIND_NAME[unit.kind]} can cross leads to {label(to)}")
    barred, stops = map(world.grid.members, _obstacles(world, unit, whole, _ANY_DISTANCE))
    path = direct.path(to) if direct.cost[to] <= left else None
    rolling = unit.wheels and not unit.off_road
    road_left = move_left(world, unit, special=True)
    if path is None and rolling:
        by_road = explore(world.board.road_edges, unit.hex, road_left, (), ())
        path = by_road.path(to) if to in by_road.cost else None
    for hex_ in path[1:-1] if path else ():
        if other := world.defender_at(hex_) if hex_ in barred else None:
            return Refusal("4.5.1", f"The {other} bars the way, and going round it is too far")
        if hex_ in stops and hex_ in world.board.cities and world.holder(hex_) != unit.side:
            return Refusal(
                "4.8", f"The way lies through {world.board.cities[hex_].name}, which the enemy holds"
            )
        if hex_ in stops:
            return Refusal("4.6", f"The enemy zone of control at {label(hex_)} ends the move")
    has = f"{max(left, 0)}" + (f", or {road_left} along roads" if rolling else "")
    halved = "" if unit.supplied else " (halved, as it is out of supply)"
    return Refusal(
        "4.5.1", f"{label(to)} is {direct.cost[to]} MP away, and the {unit.name} has {has}{halved}"
    )
