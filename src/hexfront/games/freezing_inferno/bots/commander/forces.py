"""The commander's set-up, purchases and arrivals."""

from collections.abc import Sequence

from hexfront.games.freezing_inferno.bots.appraisal import FAR, march_costs, nearest
from hexfront.games.freezing_inferno.bots.commander.fronts import (
    fighters,
    from_the_border,
    march,
    raid_route,
    soviet_prospects,
)
from hexfront.games.freezing_inferno.bots.parameters import InfernoParameters
from hexfront.games.freezing_inferno.bots.spending import Decision
from hexfront.games.freezing_inferno.components.board import City
from hexfront.games.freezing_inferno.constants import (
    AIRCRAFT,
    ENEMY,
    FINNISH,
    MAX_STRENGTH,
    SOVIET,
    Kind,
    Recruit,
)
from hexfront.games.freezing_inferno.rules.control import cities_held
from hexfront.games.freezing_inferno.rules.reinforcements import formation_cost
from hexfront.games.freezing_inferno.rules.values import supply_range
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex, distance, label

_REAR = {"artillery": 3, "aa": 4, "hq": 9}  # movement points behind the front


def _front_for(
    world: InfernoWorld, side: str, kind: Kind, parameters: InfernoParameters, surprise: bool
) -> City | None:
    """The Key City whose share of this kind of unit is furthest from being met."""
    keys = sorted(
        (city for city in world.board.cities.values() if city.key),
        key=lambda city: from_the_border(world.board, city.hex),
    )
    if surprise and len(keys) > world.aims.key_cities:
        keys.insert(world.aims.key_cities - 1, keys.pop())
    shares = {
        city: parameters.easiest / 2
        if rank < world.aims.key_cities
        else 1
        if rank == world.aims.key_cities
        else parameters.hardest * (side == FINNISH)
        for rank, city in enumerate(keys, 1)
    }
    placed = (
        [min(keys, key=lambda city: march(world, unit.hex, city)) for unit in world.units_of(side, kind)]
        if keys
        else []
    )
    if kind == "hq":
        manned = (city for city in keys if shares[city] > 0.12 and city not in placed)
        return max(manned, key=shares.__getitem__, default=max(keys, key=shares.__getitem__, default=None))
    return max(keys, key=lambda city: shares[city] / (placed.count(city) + 0.5), default=None)


def _raids(world: InfernoWorld, kind: Kind, first: City, parameters: InfernoParameters) -> bool:
    """Whether the raiding party still lacks such a unit: a tank, then infantry, and an HQ for two or more."""
    size = round(parameters.raiders)
    wanted = {"tank": min(1, size), "infantry": size - 1, "hq": size > 1}.get(kind, 0)
    nearest_hex = min(march(world, at, first) for at in world.grid.members(world.board.home[FINNISH]))
    return (
        sum(march(world, unit.hex, first) <= nearest_hex + 6 for unit in world.units_of(FINNISH, kind))
        < wanted
    )


def set_up_site(
    world: InfernoWorld, side: str, hexes: Sequence[Hex], parameters: InfernoParameters, surprise: bool
) -> Hex:
    kind = world.state.hands[side].kind
    if kind == "infantry":
        cities = sorted(cities_held(world, side), key=lambda city: -city.capacity)
        posts = (
            [city for city in cities if city.key]
            if side == FINNISH
            else cities[: max(0, round(parameters.home_guard))]
        )
        if bare := [city.hex for city in posts if city.hex in hexes]:
            return bare[0]
    if (
        side == FINNISH
        and (route := raid_route(world.board, world.aims.home_cities))
        and _raids(world, kind, route[0], parameters)
    ):
        return min(hexes, key=lambda at: march(world, at, route[0]) + 2 * (kind == "hq"))
    city = _front_for(world, side, kind, parameters, surprise)
    if city is None:
        return hexes[0]
    if kind in AIRCRAFT:
        return min(hexes, key=lambda at: distance(at, city.hex))
    costs, gap = march_costs(world.board, city.hex), from_the_border(world.board, city.hex)
    if side == SOVIET:
        line, approach = float(gap + _REAR.get(kind, 0)), {}
    else:
        gate = min(
            world.grid.members(world.board.home[SOVIET]), key=lambda at: costs.get(at, FAR), default=city.hex
        )
        line, approach = gap - parameters.setback - _REAR.get(kind, 0), march_costs(world.board, gate)

    def fault(at: Hex) -> float:
        cost = costs.get(at, FAR)
        if not approach:
            return abs(cost - line) - 3 * (
                kind == "artillery" and distance(at, city.hex) <= world.components.stats[kind].range
            )
        way = approach.get(at, FAR)
        return (
            abs(way - (gap - line))
            + 0.5 * (cost + way)
            - (world.board.terrain[at] == "fortification") * 3 * (kind == "infantry")
        )

    return min(hexes, key=fault)


def purchase(world: InfernoWorld, side: str, legal: Sequence[str], parameters: InfernoParameters) -> Decision:
    waiting, hq = world.state.waiting[side], Recruit("hq", 1)
    last = world.state.round == world.last_round  # what is formed now comes too late to act
    hqs = len(world.units_of(side, "hq")) + waiting.count(hq)
    if (
        hqs < max(1, round(world.components.forces[f"{side} basic"]["hq"] + parameters.spare_hqs))
        and f"form {hq.notation}" in legal
        and not last
    ):
        return f"form {hq.notation}", "An HQ is cheap, and all else depends on it."
    keys = list(soviet_prospects(world))[: world.aims.key_cities]
    worn = [unit for unit in fighters(world, side) if f"replenish {unit.id}" in legal]
    if worn and (last or parameters.replenishes > 0):
        unit = min(worn, key=lambda unit: min((distance(unit.hex, city.hex) for city in keys), default=0))
        return f"replenish {unit.id}", "Units near the Key Cities are replenished first."
    wants: dict[Kind, float] = {
        "infantry": parameters.infantry,
        "artillery": parameters.artillery,
        "tank": parameters.tank,
    }
    strength = max(1, min(MAX_STRENGTH, round(parameters.recruits)))
    for least in (strength, 1):
        for kind in sorted(
            wants, key=lambda kind: -wants[kind] / (1 + sum(each.kind == kind for each in waiting))
        ):
            recruits = (Recruit(kind, each) for each in range(strength, least - 1, -1))
            recruit = next(
                (each for each in recruits if formation_cost(world, each) <= world.state.funds[side]), None
            )
            if recruit and not last:
                return f"form {recruit.notation}", "Capacity does no good unspent."
    return "done", ""


def arrival_site(world: InfernoWorld, side: str, hexes: Sequence[Hex], kind: Kind) -> Decision:
    """Towards the Key City on which the war turns. An HQ goes where units lack one."""
    keys = list(soviet_prospects(world))[: world.aims.key_cities]
    if side == SOVIET:
        keys = [city for city in keys if world.holder(city.hex) != SOVIET] or keys
    focus, enemies, hqs = (
        keys[-1].hex if keys else hexes[0],
        world.units_of(ENEMY[side]),
        world.units_of(side, "hq"),
    )
    radius = supply_range(world, side)
    unsupplied = (
        [unit for unit in fighters(world, side) if nearest(unit.hex, hqs) > radius] if kind == "hq" else []
    )

    def fault(at: Hex) -> float:
        danger = max(0, (5 if kind == "hq" else 3 if kind == "artillery" else 0) - nearest(at, enemies))
        return (
            distance(at, focus)
            + 3 * danger
            - 5 * sum(distance(at, unit.hex) <= radius for unit in unsupplied)
        )

    return f"place {label(min(hexes, key=fault))}", "New units go where the war will be decided."
