"""What must be true of every state."""

from collections.abc import Iterator

from hexfront.core.hexes import label
from hexfront.games.winter_war.pool import pool
from hexfront.games.winter_war.stacking import crowding, out_of_bounds
from hexfront.games.winter_war.terms import SIDES, TURNS
from hexfront.games.winter_war.war import War


def faults(war: War) -> Iterator[str]:
    state, board = war.state, war.board
    if not 0 <= state.turn <= TURNS:
        yield f"there is no turn {state.turn}"
    for side in SIDES:
        if state.air[side] < 0:
            yield f"the {side} side has fewer than no air units"
        # A guess at face-down units may need a counter twice.
        if not any(map(war.concealed, war.units_of(side))):
            yield from (
                f"more {name} counters are in use than there are"
                for name, free in pool(war, side).items()
                if free < 0
            )
            # Without news the game has just begun from a position, which may be overstacked.
            if state.phase == "logistics" and state.news and crowding(war, side):
                yield "a hex has stayed overstacked"
    for unit in state.units.values():
        counter, name = war.counter(unit), f"the {war.name(unit)} at {label(unit.hex)}"
        arriving = (
            board.country[unit.hex] == "neutral"
            and unit.side != "soviet"
            and state.phase in ("reinforcement", "movement")
        )
        if counter.side != unit.side:
            yield f"{name} is on the wrong side"
        if (board.refuse_hex(counter.gait, unit.hex, state.frozen) and not arriving) or out_of_bounds(
            war, counter
        ) & war.grid.bit[unit.hex]:
            yield f"{name} cannot stand there"
        if not unit.afloat and unit not in war.stack(unit.hex):
            yield f"{name} is not where the index has it"
        if not unit.afloat and any(other.side != unit.side for other in war.stack(unit.hex)):
            yield f"{name} shares its hex with the enemy"
        if unit.spent > 2 * counter.move:
            yield f"{name} has gone beyond its movement"
    yield from (f"the laager at {label(hex_)} is empty" for hex_ in state.laagers if not war.stack(hex_))
