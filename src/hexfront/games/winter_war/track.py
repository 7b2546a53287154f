"""What the rules ask about a side's turn track, worked out once for each state of it."""

from functools import cached_property
from operator import attrgetter

from msgspec import Struct

from hexfront.games.winter_war.constants import AIR, SKI_BATTALION
from hexfront.games.winter_war.state import Arrival


class Kind(Struct, frozen=True, gc=False):
    """Waiting units that are alike. Units of one type may differ in where they can be placed."""

    type: str
    rank: int = 1

    def __str__(self) -> str:
        return f"{self.type} {self.rank}" if self.rank > 1 else self.type


def holds_counter(arrival: Arrival) -> bool:
    """Scheduled ski battalions are drawn from the pool only when they are due (25.1.2)."""
    return arrival.type != AIR and (arrival.received or arrival.reserved or arrival.type != SKI_BATTALION)


class TrackIndex:
    def __init__(self, arrivals: tuple[Arrival, ...]) -> None:
        self.arrivals = arrivals
        self.has_secrets = any(map(attrgetter("secret"), arrivals))
        self.waiting = [each for each in arrivals if each.received]

    @cached_property
    def counters_held(self) -> list[str]:
        return [each.type for each in self.arrivals if each.type != SKI_BATTALION or holds_counter(each)]

    @cached_property
    def kinds(self) -> dict[Kind, list[Arrival]]:
        alike: dict[tuple[str, str, str, int], list[Arrival]] = {}
        for each in self.waiting:
            alike.setdefault((each.type, each.entry, each.area, each.family), []).append(each)
        named: dict[Kind, list[Arrival]] = {}
        ranks: dict[str, int] = {}
        for arrivals in alike.values():
            type_ = arrivals[0].type
            rank = ranks[type_] = ranks.get(type_, 0) + 1
            named[Kind(type_, rank)] = arrivals
        return named
