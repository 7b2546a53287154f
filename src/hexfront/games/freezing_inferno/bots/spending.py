"""What the bot does with its Military Capacity: reinforcements, research and lobbying."""

from collections.abc import Sequence

from hexfront.games.freezing_inferno.bots.appraisal import nearest
from hexfront.games.freezing_inferno.constants import (
    AIRCRAFT,
    ENEMY,
    FINNISH,
    KINDS,
    MAX_STRENGTH,
    NATIONAL_RESEARCH,
    SINGLE,
    SOVIET,
    Kind,
    Recruit,
)
from hexfront.games.freezing_inferno.rules.airports import free_airfields
from hexfront.games.freezing_inferno.rules.diplomacy import (
    LOBBYING_COST,
    LOBBYING_ROUNDS,
    space_after_success,
)
from hexfront.games.freezing_inferno.rules.reinforcements import formation_cost, price
from hexfront.games.freezing_inferno.rules.research import FIELDS_A_TURN, field
from hexfront.games.freezing_inferno.world import InfernoWorld

Decision = tuple[str, str]  # an action, and the reason

_PREFERRED: dict[str, tuple[Kind, ...]] = {
    FINNISH: ("bomber", "tank", "artillery", "infantry", "fighter"),
    SOVIET: ("tank", "artillery", "infantry", "bomber", "fighter"),
}
_LEAST_NEW_STRENGTH = 3
_FIELD_TO_TRY = 4
# For each advancement: whose units it bears on, and which.
_AFFECTS: dict[str, tuple[tuple[str, Kind], ...]] = {
    "motti": ((FINNISH, "infantry"),),
    "molotov": ((SOVIET, "tank"),),
    "sniper": ((SOVIET, "infantry"),),
    "howitzer": ((SOVIET, "artillery"),),
    "kv2": ((SOVIET, "tank"),),
    "aerosani": ((SOVIET, "hq"),),
}


def _wants_to_lobby(world: InfernoWorld, side: str) -> bool:
    open_to_it = world.plays("diplomacy") and world.state.round in LOBBYING_ROUNDS
    provoked = side == FINNISH or FINNISH in world.state.lobbyists
    return open_to_it and provoked and space_after_success(world, side) != world.state.league


def _advancement(world: InfernoWorld, side: str) -> str | None:
    """The one under way, or else the one that bears on the most units."""
    left = [column for column in NATIONAL_RESEARCH[side] if not world.has_advance(side, column)]

    def appeal(column: str) -> tuple[int, int]:
        return field(world, side, column), sum(len(world.units_of(*units)) for units in _AFFECTS[column])

    return max(left, key=appeal, default=None)


def _repair_bill(world: InfernoWorld, side: str, *, infantry: bool) -> int:
    units = (unit for unit in world.units_of(side) if unit.supplied and unit.kind not in SINGLE)
    return sum(
        (MAX_STRENGTH - unit.strength) * price(world, unit.kind)
        for unit in units
        if infantry or unit.kind != "infantry"
    )


def purchase(world: InfernoWorld, side: str, legal: Sequence[str]) -> Decision:
    funds = world.state.funds[side]
    for_lobbying = LOBBYING_COST * _wants_to_lobby(world, side)
    hq = Recruit("hq", 1)
    if (
        not world.units_of(side, "hq")
        and hq not in world.state.waiting[side]
        and f"form {hq.notation}" in legal
    ):
        return f"form {hq.notation}", "Without an HQ nothing else can be supplied or placed."
    enemies = world.units_of(ENEMY[side])
    for kind in _PREFERRED[side]:
        weakened = [unit for unit in world.units_of(side, kind) if f"replenish {unit.id}" in legal]
        if weakened and (kind != "infantry" or funds - for_lobbying >= price(world, kind)):
            unit = min(weakened, key=lambda unit: nearest(unit.hex, enemies))
            return f"replenish {unit.id}", "Replenish losses before paying to form units."
    column = _advancement(world, side) if world.plays("technology") else None
    spare = funds - for_lobbying - (FIELDS_A_TURN * world.components.research_cost[column] if column else 0)
    for kind in _wanted(world, side) if world.state.round < world.last_round or side == FINNISH else ():
        strengths = (1,) if kind in SINGLE else range(MAX_STRENGTH, _LEAST_NEW_STRENGTH - 1, -1)
        for recruit in (Recruit(kind, strength) for strength in strengths):
            if formation_cost(world, recruit) <= spare:
                return (
                    f"form {recruit.notation}",
                    "Form a new unit with what is left, keeping the army's balance.",
                )
    return "done", ""


def _wanted(world: InfernoWorld, side: str) -> list[Kind]:
    """The kinds to form, the scarcest first against the starting forces."""
    start = world.components.forces[f"{side} basic"]
    have = {kind: sum(unit.strength for unit in world.units_of(side, kind)) for kind in KINDS}
    for recruit in world.state.waiting[side]:
        have[recruit.kind] += recruit.strength
    hqs = world.units_of(side, "hq")
    runway = any(nearest(hex_, hqs) == 1 for hex_ in free_airfields(world, side))
    runway = runway and not any(recruit.kind in AIRCRAFT for recruit in world.state.waiting[side])
    kinds = [kind for kind in _PREFERRED[side] if start[kind] and (runway or kind not in AIRCRAFT)]
    kinds.sort(key=lambda kind: have[kind] / start[kind])
    return ["hq", *kinds] if have["hq"] < start["hq"] else kinds


def research(world: InfernoWorld, side: str, legal: Sequence[str]) -> Decision:
    spare = world.state.funds[side] - _repair_bill(world, side, infantry=True)
    spare -= LOBBYING_COST * _wants_to_lobby(world, side)
    for column, reason in (
        (_advancement(world, side), "The advancement that affects the most units comes first."),
        ("espionage", "Espionage comes second, to reroll lost battles."),
        ("sabotage", "There is capacity left for sabotage."),
    ):
        if column is None:
            continue
        if field(world, side, column) >= _FIELD_TO_TRY and f"activate {column}" in legal:
            return f"activate {column}", ""
        affordable = column in NATIONAL_RESEARCH[side] or spare >= world.components.research_cost[column]
        if affordable and world.state.round < world.last_round and f"research {column}" in legal:
            return f"research {column}", reason
    return "done", ""


def lobby(world: InfernoWorld, side: str) -> Decision:
    if (
        _wants_to_lobby(world, side)
        and world.state.funds[side] - _repair_bill(world, side, infantry=False) >= LOBBYING_COST
    ):
        return "lobby", "There is capacity left after the valuable units are provided for."
    return "decline", ""
