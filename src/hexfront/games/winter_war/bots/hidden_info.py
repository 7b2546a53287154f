"""Guessing what a side cannot see (7.3, 24.2), from only what it can."""

from msgspec.structs import replace

from hexfront.games.winter_war.components.counters import Counter
from hexfront.games.winter_war.constants import ENEMY, FINNISH, SOVIET
from hexfront.games.winter_war.phases.event_choices import VOLUNTEER_AIR
from hexfront.games.winter_war.phases.losses import Losses
from hexfront.games.winter_war.phases.unit_queue import Filing
from hexfront.games.winter_war.rules.logistics import Depots, Rationing
from hexfront.games.winter_war.rules.pool import pool
from hexfront.games.winter_war.rules.stacking import excess, out_of_bounds
from hexfront.games.winter_war.state import Arrival, Unit
from hexfront.games.winter_war.world import War


def resample(war: War, side: str) -> None:
    state, enemy = war.state, ENEMY[side]
    if war.fog or any(arrival.secret for arrival in state.track[enemy]):
        # What is left on the track is the printed schedule.
        state.track[enemy] = tuple(
            each for each in state.track[enemy] if not (each.received or each.reserved)
        )
        if state.side == enemy:
            state.hand = None
        if enemy == FINNISH:
            state.happened = tuple(event for event in state.happened if event != VOLUNTEER_AIR)
    if not war.fog:
        return
    if enemy == SOVIET:
        state.duties = ()  # they show which of its units can attack
    war.steps[:] = [
        replace(step, first=None)
        if isinstance(step, Filing) and step.side == enemy and step.telling(war)
        else step
        for step in war.steps
    ]
    if state.phase == "air":  # which parts are to take a loss says what they are
        war.steps[:] = [
            replace(step, claims=()) if isinstance(step, Losses) and step.side == enemy else step
            for step in war.steps
        ]
    hidden = [unit for unit in war.units_of(enemy) if war.concealed(unit)]
    for unit in hidden:
        war.remove(unit)
    free = pool(war, enemy)
    for unit in hidden:
        counter = _guess(war, unit, free)
        free[counter.id] -= 1
        slot = Arrival(counter.id, received=True, area=_any_area(war, enemy)) if unit.slot else None
        moved = int(bool(unit.spent or unit.halted))
        war.put_back(
            Unit(
                unit.id,
                enemy,
                counter.id,
                unit.hex,
                unit.suppressed,
                False,
                slot,
                spent=moved,
                fought=unit.fought,
                engaged=unit.engaged,
            )
        )
    if enemy == SOVIET and any(isinstance(step, Rationing) for step in war.steps):
        state.short = Depots(war).proposal()


def _any_area(war: War, side: str) -> str:
    return max(
        (area for owner, area in war.kit.areas if owner == side),
        key=lambda area: war.kit.areas[side, area].bit_count(),
    )


def _guess(war: War, unit: Unit, free: dict[str, int]) -> Counter:
    """A counter that is not accounted for, and that could stand there face down."""
    bit, frozen, abroad = war.grid.bit[unit.hex], war.state.frozen, war.board.country[unit.hex] == "neutral"
    counters = [counter for name in free if not war.tells_on_itself(counter := war.counters[name])]
    counters = [counter for counter in counters if not out_of_bounds(war, counter) & bit]
    for test in (
        lambda counter: abroad or not war.board.refuse_hex(counter.gait, unit.hex, frozen),
        lambda counter: free[counter.id] > 0,
        lambda counter: counter.arm != "train",
        lambda counter: counter.irreplaceable == abroad and counter.arm != "shock",
        lambda counter: not excess(war, unit.hex, war.stack(unit.hex), counter),
    ):
        counters = list(filter(test, counters)) or counters
    cup = [counter for counter in counters for _ in range(max(1, free[counter.id]))]
    return cup[war.roll(range(len(cup)))]
