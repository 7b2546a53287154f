"""Priority 2: choosing targets, and who attacks them."""

from collections.abc import Iterator
from functools import cache, partial
from operator import itemgetter

from hexfront.games.freezing_inferno.bots.appraisal import cover, expected_gain
from hexfront.games.freezing_inferno.bots.enemy import Attack
from hexfront.games.freezing_inferno.bots.task import Survey, Task, go
from hexfront.games.freezing_inferno.constants import AIRCRAFT, ENEMY, FINNISH
from hexfront.games.freezing_inferno.rules.attacks import refuse_attacker, targets
from hexfront.games.freezing_inferno.rules.combat import assess
from hexfront.games.freezing_inferno.rules.flight import strike_targets
from hexfront.games.freezing_inferno.rules.interception import interceptors
from hexfront.games.freezing_inferno.rules.movement import moves
from hexfront.games.freezing_inferno.rules.values import allowance, move_left, total_attack, total_defence
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex, distance, label
from hexfront.hexmap.hex_sets import HexSet

WORTH_A_TRY = 0.5  # expected gain: below it, an attack throws units away
_FLAK_RISK = 2.5


def _attackable(survey: Survey, unit: Unit) -> HexSet:
    """The enemy hexes that this unit could attack in this turn."""
    world, enemy, grid = survey.world, ENEMY[survey.side], survey.world.grid
    if unit.kind in AIRCRAFT:
        return strike_targets(world, unit, unit.hex, move_left(world, unit))
    if unit.kind == "artillery" or refuse_attacker(unit):
        return grid.set_of(targets(world, unit))
    if unit.hex in survey.posts:
        return 0  # a garrison that won would have to advance out of its city
    enemies = world.troops[enemy] | world.planes[enemy]
    if not enemies & grid.disc(unit.hex, allowance(world, unit) // world.board.cheapest_step + 1):
        return 0
    return enemies & grid.around(grid.bit[unit.hex] | moves(world, unit).ends.bits)


def _would_be_met(world: InfernoWorld, unit: Unit, hex_: Hex) -> bool:
    """Priority 4: no bomber flies where a fighter can meet it."""
    return unit.kind == "bomber" and bool(interceptors(world, ENEMY[unit.side], hex_))


def in_reach(survey: Survey, unit: Unit) -> list[Hex]:
    hexes = survey.world.grid.members(_attackable(survey, unit))
    return [hex_ for hex_ in hexes if not _would_be_met(survey.world, unit, hex_)]


def _candidates(survey: Survey, unit: Unit) -> Iterator[Attack]:
    """The attacks that it could make if nothing were in its way, ranked in the rulebook's order."""
    world, enemy, grid = survey.world, ENEMY[survey.side], survey.world.grid
    if unit.kind in AIRCRAFT:
        hexes = world.troops[enemy] & grid.disc(unit.hex, max(0, move_left(world, unit)))
    elif unit.kind in ("infantry", "tank"):
        beside = grid.around(grid.bit[unit.hex] | survey.open_reach(unit))
        hexes = (world.troops[enemy] | world.planes[enemy]) & beside
    else:
        hexes = grid.set_of(targets(world, unit))
    attack = total_attack(world, unit)
    for hex_ in grid.members(hexes):
        target = world.ground.get(hex_) or world.air[hex_]
        if survey.side == FINNISH:
            appeal = world.components.stats[target.kind].move
            last = target.kind == "tank" and unit.kind == "infantry"  # so as to capture it (7.1)
        else:
            appeal, last = -total_defence(world, target), False
        key_city = hex_ in world.board.cities and world.board.cities[hex_].key
        yield (key_city, target.kind == "hq", appeal, not last, attack), unit, target


def flight_risk(world: InfernoWorld, unit: Unit, target: Unit) -> float:
    if unit.kind not in AIRCRAFT:
        return 0
    guns = sum(
        distance(gun.hex, target.hex) <= world.components.stats["aa"].range
        for gun in world.units_of(target.side, "aa")
    )
    duels = (
        expected_gain(world, assess(world, fighter, unit))
        for fighter in interceptors(world, target.side, target.hex)
    )
    return guns * _FLAK_RISK + sum(max(0.0, duel) for duel in duels)


def approach(world: InfernoWorld, unit: Unit, target: Hex) -> Hex:
    """The hex to attack from: the best cover, then the shortest way."""
    found = moves(world, unit)
    beside = [hex_ for hex_ in world.grid.neighbours[target] if hex_ == unit.hex or hex_ in found.ends]
    return max(beside, key=lambda hex_: (cover(world, unit, hex_), -found.across.cost.get(hex_, 0)))


def _is_worth_it(world: InfernoWorld, unit: Unit, target: Unit) -> bool:
    if _would_be_met(world, unit, target.hex):
        return False
    promise = expected_gain(world, assess(world, unit, target))
    return promise >= WORTH_A_TRY and promise - flight_risk(world, unit, target) >= WORTH_A_TRY


def attack(survey: Survey) -> Task | None:
    world, known = survey.world, survey.enemy.attacks
    candidates: list[Attack] = []
    for unit in survey.ready:
        if (its := known.get(unit)) is None:
            its = known[unit] = list(_candidates(survey, unit))
        candidates += its
    attackable = cache(partial(_attackable, survey))
    for candidate in sorted(candidates, key=itemgetter(0), reverse=True):
        _, unit, target = candidate
        if not _is_worth_it(world, unit, target):
            known[unit].remove(candidate)
            continue
        if not attackable(unit) & world.grid.bit[target.hex]:
            continue
        reason = f"Priority 2: {_why(survey, target)}."
        if unit.kind in AIRCRAFT:
            return Task(unit, (f"strike {label(target.hex)}",), reason)
        origin = unit.hex if unit.kind == "artillery" else approach(world, unit, target.hex)
        return Task(unit, (*go(unit, origin), f"attack {label(target.hex)}"), reason)
    return None


def _why(survey: Survey, target: Unit) -> str:
    city = survey.world.board.cities.get(target.hex)
    if city and city.key:
        return f"clear the way into {city.name}"
    if target.kind == "hq":
        return "the enemy HQ comes first"
    return f"hit the {'fastest' if survey.side == FINNISH else 'weakest'} enemy that is worth attacking"
