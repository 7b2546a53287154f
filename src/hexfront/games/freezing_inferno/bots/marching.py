"""Priorities 3 to 5: where units go when they have nothing to take or attack."""

from collections.abc import Callable
from operator import itemgetter

from hexfront.games.freezing_inferno.bots.appraisal import FAR, city_worth, cover, march_costs, nearest
from hexfront.games.freezing_inferno.bots.task import Survey, Task, march_task
from hexfront.games.freezing_inferno.components.board import City
from hexfront.games.freezing_inferno.constants import AIRCRAFT, ENEMY, FIGHTING, FINNISH
from hexfront.games.freezing_inferno.rules.control import cities_held
from hexfront.games.freezing_inferno.rules.movement import moves
from hexfront.games.freezing_inferno.rules.values import fire_range, supply_range
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex, distance

# Scores are in movement points towards the goal.
_COVER_IN_ATTACK = 0.7
_COVER_IN_DEFENCE = 3
_BEYOND_SUPPLY = 8
_GUNS_EXPOSED = 10
_TARGET_IN_RANGE = 5
_LINE_DEPTH = 6  # how far from a city its defenders may stand
_THREAT_HORIZON = 45
_FORT_WATCH = 6  # hexes: a fortification is held while an enemy is this near


def _best_hex(
    world: InfernoWorld, unit: Unit, score: Callable[[Hex], float], hexes: list[Hex] | None = None
) -> Hex:
    return max([unit.hex, *(moves(world, unit).ends if hexes is None else hexes)], key=score)


def _march(world: InfernoWorld, origin: Hex, city: City) -> int:
    return march_costs(world.board, city.hex).get(origin, FAR)


def objective(world: InfernoWorld, unit: Unit) -> City | None:
    """The enemy-held city that is nearest for its worth."""
    cities = cities_held(world, ENEMY[unit.side])
    return min(cities, key=lambda city: (_march(world, unit.hex, city) + 6) / city_worth(city), default=None)


def _threats(survey: Survey) -> dict[City, float]:
    """For each Finnish city that the enemy is closing on or holds, how much it needs help."""
    world, needs = survey.world, {}
    for city in world.board.cities.values():
        if city.home == survey.side:
            costs = march_costs(world.board, city.hex)
            weight = sum(
                foe.strength * max(0, 1 - costs.get(foe.hex, FAR) / _THREAT_HORIZON)
                for foe in survey.enemy.foes
            )
            if world.holder(city.hex) != survey.side:
                needs[city] = city_worth(city)
            elif weight:
                needs[city] = city_worth(city) * weight**0.5
    return needs


def _goal(survey: Survey, unit: Unit) -> tuple[int, City] | None:
    """How far the unit has to march, and to which city."""
    world, enemy = survey.world, survey.enemy
    if unit.hex not in enemy.goals:
        if enemy.needs is None:
            enemy.needs = _threats(survey) if survey.side == FINNISH else {}
        needs = enemy.needs
        city = max(needs, key=lambda at: needs[at] / (_march(world, unit.hex, at) + 8) ** 1.5, default=None)
        city = city or objective(world, unit)
        enemy.goals[unit.hex] = None if city is None else (_march(world, unit.hex, city), city)
    return enemy.goals[unit.hex]


def march(survey: Survey) -> Task | None:
    orders = [
        ((unit.kind == "artillery", goal[0]), unit, goal[1])
        for unit in survey.free
        if (goal := _goal(survey, unit))
    ]
    if not orders:
        return None
    _, unit, city = min(
        orders, key=itemgetter(0)
    )  # the foremost go first and clear the road; the guns follow
    defending = survey.world.holder(city.hex) == survey.side
    to, shelled = _march_hex(survey, unit, city, defending=defending)
    if defending:
        reason = f"Priority 1: guard the approaches to {city.name}."
    else:
        reason = f"Priority 3: advance on {city.name}."
    if shelled:
        reason += " Priority 4 keeps it out of artillery range."
    return march_task(unit, to, reason)


def _march_hex(survey: Survey, unit: Unit, city: City, *, defending: bool) -> tuple[Hex, bool]:
    """Where to go, and whether enemy artillery kept the unit from somewhere better."""
    world, bit = survey.world, survey.world.grid.bit
    if (
        survey.side == FINNISH
        and cover(world, unit, unit.hex) > 1
        and survey.enemy.gap(unit.hex) <= _FORT_WATCH
    ):
        return unit.hex, False
    costs = march_costs(world.board, city.hex)
    near_enemy = survey.enemy.within(max(5, fire_range(world, unit)))
    # An HQ moves last, so it can still follow a unit that runs a little ahead.
    supplied = 0
    for hq in world.units_of(unit.side, "hq"):
        supplied |= world.grid.disc(hq.hex, supply_range(world, unit.side) + (0 if hq.done else 2))
    spearhead = survey.enemy.spearhead(city.hex) if defending else None

    def score(hex_: Hex) -> float:
        cost = costs.get(hex_, FAR)
        value = -float(cost)
        if spearhead:
            value = -max(cost, _LINE_DEPTH) - 0.6 * distance(hex_, spearhead.hex) * (unit.kind != "artillery")
        if bit[hex_] & near_enemy[5]:
            value += cover(world, unit, hex_) * (
                _COVER_IN_DEFENCE if survey.side == FINNISH else _COVER_IN_ATTACK
            )
        if not bit[hex_] & supplied:
            value -= _BEYOND_SUPPLY
        if unit.kind == "artillery":
            value += _TARGET_IN_RANGE * bool(bit[hex_] & near_enemy[fire_range(world, unit)])
            value -= _GUNS_EXPOSED * bool(bit[hex_] & near_enemy[2])
        return value

    best, shelled = _best_hex(world, unit, score), survey.enemy.shelled
    if not bit[best] & shelled or bit[unit.hex] & shelled:
        return best, False
    safe = _best_hex(
        world, unit, score, [hex_ for hex_ in moves(world, unit).ends if not bit[hex_] & shelled]
    )
    # An attacker that cannot get nearer in safety closes in, or one battery would stop an army for good.
    return (safe, True) if defending or safe != unit.hex else (best, False)


def follow(survey: Survey) -> Task | None:
    """Anti-aircraft guns, then HQs, move to where they serve the most units."""
    unit = next((unit for kind in ("aa", "hq") for unit in survey.ready if unit.kind == kind), None)
    if unit is None:
        return None
    world, grid = survey.world, survey.world.grid
    hq = unit.kind == "hq"
    radius = supply_range(world, unit.side) if hq else fire_range(world, unit)
    troops = [each for each in world.units_of(unit.side) if each.kind in FIGHTING]
    others = [each for each in world.units_of(unit.side, unit.kind) if each.id != unit.id]
    # Its own charges are the units that it is nearest to; with none, it joins the nearest of all.
    charges = [each for each in troops if distance(each.hex, unit.hex) <= nearest(each.hex, others) + 1]
    charges = charges or sorted(troops, key=lambda each: distance(each.hex, unit.hex))[:1]
    near_enemy = survey.enemy.within(6)[1:]
    shelled, posts = survey.enemy.shelled, survey.posts
    bombed = survey.enemy.bombed if hq else 0
    planes_due = hq and any(recruit.kind in AIRCRAFT for recruit in world.state.waiting[unit.side])
    runways = grid.around(world.airfields[unit.side]) if planes_due else 0
    served, close = 7 if hq else 3, radius // 2

    def score(hex_: Hex) -> float:
        bit, value = grid.bit[hex_], 0.0
        for each in charges:
            gap = distance(hex_, each.hex)
            value += (served if gap <= radius else 0) - (0.5 * (gap - close) if gap > close else 0)
        value -= len([ring for ring in near_enemy if bit & ring]) * (2 if hq else 0.7)
        value -= (
            4 * bool(bit & shelled) + 4 * bool(bit & bombed) + 3 * (hex_ in posts) - 3 * bool(bit & runways)
        )
        return value + 0.5 * cover(world, unit, hex_) + 0.6 * bool(world.board.road_edges[hex_])

    to = _best_hex(world, unit, score)
    reason = (
        "Priority 5: the HQ moves last, to keep units in supply."
        if hq
        else "The AA gun keeps up with the troops."
    )
    return march_task(unit, to, reason)
