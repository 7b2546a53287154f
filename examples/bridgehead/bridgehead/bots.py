"""A computer player: it makes for the town, and attacks what it meets."""

from random import Random

from bridgehead.phases import Act
from hexfront.engine.seat import Seat
from hexfront.hexmap.coordinates import distance


class Basic:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def choose(self, seat: Seat) -> str:
        world, legal = seat.sample(0).world, seat.legal_actions()
        if not isinstance(step := world.steps[-1], Act):
            return legal[0]
        here, town = world.state.units[step.unit], world.components.towns[0]

        def rank(action: str) -> tuple[int, bool, float]:
            verb, _, to = action.partition(" ")
            return (
                distance(int(to) if verb == "move" else here, town),
                verb != "attack",
                self._random.random(),
            )

        return "stay" if here == town else min(legal, key=rank)
