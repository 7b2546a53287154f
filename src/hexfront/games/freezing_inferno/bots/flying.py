"""The bot's aircraft when they do not strike: airlifts, moving base, and where to land."""

from collections.abc import Iterable

from hexfront.games.freezing_inferno.bots.appraisal import FAR, circle, march_costs
from hexfront.games.freezing_inferno.bots.enemy import Enemy
from hexfront.games.freezing_inferno.bots.task import Survey, Task, go
from hexfront.games.freezing_inferno.constants import AIRCRAFT, FINNISH
from hexfront.games.freezing_inferno.rules.airlift import airlift_fields
from hexfront.games.freezing_inferno.rules.flight import fields_within
from hexfront.games.freezing_inferno.rules.movement import moves
from hexfront.games.freezing_inferno.rules.values import move_left
from hexfront.hexmap.coordinates import Hex, label

_SAFE_DISTANCE = 5  # hexes between a base and the enemy
_WORTH_A_LIFT = 22  # movement points saved: two turns on foot


def best_base(enemy: Enemy, fields: Iterable[Hex], home: Hex | None) -> Hex:
    """Near the front, but not so near as to be overrun or shelled."""

    def fault(field: Hex) -> float:
        gap = enemy.gap(field)
        return max(gap - _SAFE_DISTANCE, 2 * (_SAFE_DISTANCE - gap)) - 1.5 * (field == home)

    return min(fields, key=fault)


def rebase(survey: Survey) -> Task | None:
    world = survey.world
    for plane in survey.ready:
        if plane.kind in AIRCRAFT:
            near = fields_within(world, plane, plane.hex, move_left(world, plane))
            if (base := best_base(survey.enemy, near, plane.hex)) != plane.hex:
                return Task(plane, (f"fly {label(base)}",), "Move to a safe airfield near the front.")
    return None


def lift(survey: Survey) -> Task | None:
    """Priority 4: fly infantry as far forward as a bomber can take it."""
    world = survey.world
    for bomber in (unit for unit in survey.ready if unit.kind == "bomber"):
        near = circle(world.grid, bomber.hex, 3)
        for unit in survey.free if near & world.troops[survey.side] else ():
            if unit.kind != "infantry" or not near & world.grid.bit[unit.hex]:
                continue
            if survey.side == FINNISH and survey.enemy.gap(unit.hex) < 2 * _SAFE_DISTANCE:
                continue
            if unit.hex != bomber.hex and (
                bomber.hex not in moves(world, unit).ends
                or world.grid.bit[bomber.hex] & moves(world, unit).stops
            ):
                continue
            trial = world.copy()
            trial.update(unit, hex=bomber.hex)
            to = min(airlift_fields(trial, bomber.hex), key=lambda field: _to_go(survey, field), default=None)
            if to and _to_go(survey, unit.hex) - _to_go(survey, to) >= _WORTH_A_LIFT:
                reason = f"Priority 4: airlift infantry forward to {world.board.airport_at[to].name}."
                return Task(unit, (*go(unit, bomber.hex), f"airlift {label(to)}"), reason)
    return None


def _to_go(survey: Survey, origin: Hex) -> int:
    """About how many movement points lie between this hex and the fighting that matters."""
    world = survey.world
    if survey.side == FINNISH:
        return survey.enemy.gap(origin) * world.board.cost["clear"]
    goals = [
        city for city in world.board.cities.values() if city.key and world.holder(city.hex) != survey.side
    ]
    return min((march_costs(world.board, city.hex).get(origin, FAR) for city in goals), default=FAR)
