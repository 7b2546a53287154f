"""Victory conditions, levels and sudden death (20, 21.4, 21.5, 28.2)."""

from typing import NamedTuple

from hexfront.games.finnish_front.components.objectives import CONDITIONS
from hexfront.games.finnish_front.constants import (
    AXIS,
    ENEMY,
    GATEWAYS,
    HEARTLAND,
    SIDE_NAME,
    SIDES,
    SOVIET,
    THREE_TOWNS,
)
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.hex_sets import HexSet
from hexfront.view.scene import Result

LEVELS = ("draw", "tactical", "operational", "strategic")


class Condition(NamedTuple):
    text: str
    have: int
    need: int
    hexes: HexSet = 0

    @property
    def met(self) -> bool:
        return self.have >= self.need > 0


def conditions(world: FinnishFrontWorld, side: str) -> list[Condition]:
    board, state, controlled = world.board, world.state, world.places_of(side)
    places = board.settled
    occupied = places & board.regions["occupied"]

    def control(text: str, hexes: HexSet, need: int) -> Condition:
        return Condition(text, (hexes & controlled).bit_count(), need, hexes)

    if world.components.objectives:
        own = [
            control(each.text, each.places, each.need)
            for each in world.components.objectives
            if each.side == side
        ]
        return own + [Condition("", 0, 0)] * (CONDITIONS - len(own))
    whole = control("Control all of Occupied Finland's cities and towns", occupied, occupied.bit_count())
    if side == AXIS:
        railway = control(
            "Control a place on the Murmansk-Belomorsk railway", places & board.areas["murmansk-belomorsk"], 1
        )
        return [
            whole,
            railway,
            control("Control Schlusselberg or Volkhov", board.named(*GATEWAYS), 1),
        ]
    dead = Condition("Put Axis divisions in the dead pile", len(state.fallen), 8 if world.long else 4)
    if world.long:
        return [whole, dead, control(f"Control two of {', '.join(HEARTLAND)}", board.named(*HEARTLAND), 2)]
    held = Condition(
        "Occupy two places in Occupied Finland", (occupied & world.occupied[SOVIET]).bit_count(), 2, occupied
    )
    return [held, dead, control(f"Control two of {', '.join(THREE_TOWNS)}", board.named(*THREE_TOWNS), 2)]


def tally(world: FinnishFrontWorld) -> dict[str, int]:
    return {side: sum(each.met for each in conditions(world, side)) for side in SIDES}


def sudden_death(world: FinnishFrontWorld) -> Result | None:
    met = tally(world)
    for side in SIDES:
        if met[side] == len(LEVELS) - 1 and not met[ENEMY[side]]:
            return Result(
                side, "epic", f"An epic {SIDE_NAME[side]} victory: all three conditions, against none."
            )
    return None


def verdict(world: FinnishFrontWorld) -> Result:
    """As it would be if the game ended now."""
    met, committed = tally(world), world.state.committed
    margin = met[AXIS] - met[SOVIET]
    score = f"the Axis meets {met[AXIS]} of its conditions and the USSR {met[SOVIET]}"
    winner, level = None if not margin else AXIS if margin > 0 else SOVIET, LEVELS[abs(margin)]
    if (
        len(committed) == 1
        and (winner, level) != (committed[0], LEVELS[-1])
        and winner != ENEMY[committed[0]]
    ):
        who = SIDE_NAME[committed[0]]
        reason = f"The {who} player committed alone, and loses for want of a strategic victory: {score}."
        return Result(ENEMY[committed[0]], LEVELS[1], reason)
    return Result(
        winner, level, f"{f'{SIDE_NAME[winner]} {level} victory' if winner else 'A draw'}: {score}."
    )
