"""The bot's aircraft when they do not strike: airlifts, moving base, and where to land."""

from collections.abc import Iterable

from hexfront.games.freezing_inferno.bots.appraisal import FAR, foes, march_costs, nearest
from hexfront.games.freezing_inferno.bots.plan import Plan, Survey, go
from hexfront.games.freezing_inferno.constants import AIRCRAFT, FINNISH
from hexfront.games.freezing_inferno.rules.airlift import airlift_fields
from hexfront.games.freezing_inferno.rules.airports import flight_distance, free_airfields
from hexfront.games.freezing_inferno.rules.movement import moves
from hexfront.games.freezing_inferno.rules.values import move_left
from hexfront.games.freezing_inferno.world import War
from hexfront.hexmap.coordinates import Hex, distance, label

_SAFE_DISTANCE = 5  # hexes between a base and the enemy
_WORTH_A_LIFT = 22  # movement points saved: two turns on foot


def best_base(war: War, side: str, fields: Iterable[Hex], home: Hex | None) -> Hex:
    """Near the front, but not so near as to be overrun or shelled."""
    enemies = foes(war, side)

    def fault(field: Hex) -> float:
        gap = nearest(field, enemies)
        return max(gap - _SAFE_DISTANCE, 2 * (_SAFE_DISTANCE - gap)) - 1.5 * (field == home)

    return min(fields, key=fault)


def rebase(survey: Survey) -> Plan | None:
    war = survey.war
    for plane in survey.ready:
        if plane.kind in AIRCRAFT:
            fields = free_airfields(war, plane.side, plane)
            near = [at for at in fields if flight_distance(war, plane.hex, at) <= move_left(war, plane)]
            if (base := best_base(war, plane.side, near, plane.hex)) != plane.hex:
                return Plan(plane, (f"fly {label(base)}",), "Move to a safe airfield near the front.")
    return None


def lift(survey: Survey) -> Plan | None:
    """Priority 4: fly infantry as far forward as a bomber can take it."""
    war = survey.war
    for bomber in (unit for unit in survey.ready if unit.kind == "bomber"):
        for unit in survey.free:
            if unit.kind != "infantry" or distance(unit.hex, bomber.hex) > 3:
                continue
            if survey.side == FINNISH and nearest(unit.hex, survey.foes) < 2 * _SAFE_DISTANCE:
                continue
            if unit.hex != bomber.hex and (
                bomber.hex not in moves(war, unit).ends or bomber.hex in moves(war, unit).stops
            ):
                continue
            trial = war.copy()
            trial.update(unit, hex=bomber.hex)
            to = min(airlift_fields(trial, bomber.hex), key=lambda field: _to_go(survey, field), default=None)
            if to and _to_go(survey, unit.hex) - _to_go(survey, to) >= _WORTH_A_LIFT:
                reason = f"Priority 4: airlift infantry forward to {war.board.airport_at[to].name}."
                return Plan(unit, (*go(unit, bomber.hex), f"airlift {label(to)}"), reason)
    return None


def _to_go(survey: Survey, origin: Hex) -> int:
    """About how many movement points lie between this hex and the fighting that matters."""
    war = survey.war
    if survey.side == FINNISH:
        return nearest(origin, survey.foes) * war.board.cost["clear"]
    goals = [city for city in war.board.cities.values() if city.key and war.holder(city.hex) != survey.side]
    return min((march_costs(war.board, city.hex).get(origin, FAR) for city in goals), default=FAR)
