"""Guessing what a side cannot see (7.3, 24.2), from only what it can."""

from msgspec.structs import replace

from hexfront.games.winter_war.components.counters import Counter
from hexfront.games.winter_war.constants import ENEMY, FINNISH, SOVIET
from hexfront.games.winter_war.phases.event_choices import VOLUNTEER_AIR
from hexfront.games.winter_war.phases.logistics import Rationing
from hexfront.games.winter_war.phases.losses import Losses
from hexfront.games.winter_war.phases.unit_queue import UnitQueue
from hexfront.games.winter_war.rules.logistics import Depots
from hexfront.games.winter_war.rules.pool import pool
from hexfront.games.winter_war.rules.stacking import excess, out_of_bounds
from hexfront.games.winter_war.state import Arrival, Unit
from hexfront.games.winter_war.world import WinterWarWorld


def resample(world: WinterWarWorld, side: str) -> None:
    state, enemy = world.state, ENEMY[side]
    if world.fog or any(arrival.secret for arrival in state.track[enemy]):
        # What is left on the track is the printed schedule.
        state.track[enemy] = tuple(
            each for each in state.track[enemy] if not (each.received or each.reserved)
        )
        if state.side == enemy:
            state.hand = None
        if enemy == FINNISH:
            state.happened = tuple(event for event in state.happened if event != VOLUNTEER_AIR)
    if not world.fog:
        return
    if enemy == SOVIET:
        state.duties = ()  # they show which of its units can attack
    world.steps[:] = [
        replace(step, first=None)
        if isinstance(step, UnitQueue) and step.side == enemy and step.hides_order(world)
        else step
        for step in world.steps
    ]
    if state.phase == "air":  # which parts are to take a loss says what they are
        world.steps[:] = [
            replace(step, claims=()) if isinstance(step, Losses) and step.side == enemy else step
            for step in world.steps
        ]
    hidden = [unit for unit in world.units_of(enemy) if world.concealed(unit)]
    for unit in hidden:
        world.remove(unit)
    free = pool(world, enemy)
    for unit in hidden:
        counter = _guess(world, unit, free)
        free[counter.id] -= 1
        slot = Arrival(counter.id, received=True, area=_any_area(world, enemy)) if unit.slot else None
        moved = int(bool(unit.spent or unit.halted))
        world.add(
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
    if enemy == SOVIET and any(isinstance(step, Rationing) for step in world.steps):
        state.short = Depots(world).proposal()


def _any_area(world: WinterWarWorld, side: str) -> str:
    return max(
        (area for owner, area in world.components.areas if owner == side),
        key=lambda area: world.components.areas[side, area].bit_count(),
    )


def _guess(world: WinterWarWorld, unit: Unit, free: dict[str, int]) -> Counter:
    """A counter that is not accounted for, and that could stand there face down."""
    bit, frozen, abroad = (
        world.grid.bit[unit.hex],
        world.state.frozen,
        world.board.country[unit.hex] == "neutral",
    )
    counters = [counter for name in free if not world.always_face_up(counter := world.counters[name])]
    counters = [counter for counter in counters if not out_of_bounds(world, counter) & bit]
    for test in (
        lambda counter: abroad or not world.board.refuse_hex(counter.gait, unit.hex, frozen),
        lambda counter: free[counter.id] > 0,
        lambda counter: counter.arm != "train",
        lambda counter: counter.irreplaceable == abroad and counter.arm != "shock",
        lambda counter: not excess(world, unit.hex, world.stack(unit.hex), counter),
    ):
        counters = list(filter(test, counters)) or counters
    cup = [counter for counter in counters for _ in range(max(1, free[counter.id]))]
    return cup[world.roll(range(len(cup)))]
