"""Units in an off-map display: picking one to place, and breaking down or reorganizing them there (11.0)."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.winter_war.rules import pool
from hexfront.games.winter_war.state import Arrival
from hexfront.games.winter_war.world import War
from hexfront.hexmap.coordinates import Hex, label, parse_hex
from hexfront.hexmap.hex_sets import HexSet
from hexfront.view.scene import Offer
from hexfront.view.words import sentence


def waiting(war: War, side: str) -> list[Arrival]:
    return [arrival for arrival in war.state.track[side] if arrival.received]


def withdraw(war: War, side: str, arrival: Arrival) -> None:
    track = list(war.state.track[side])
    track.remove(arrival)
    war.state.track[side] = tuple(track)


class Display(Choice[War], frozen=True):
    """A unit is taken in hand, and then placed, broken down or put back."""

    def sites(self, war: War, arrival: Arrival) -> HexSet:
        raise NotImplementedError

    def refuse_site(self, war: War, arrival: Arrival, hex_: Hex) -> Refusal | None:
        raise NotImplementedError

    def place(self, war: War, arrival: Arrival, hex_: Hex) -> None:
        raise NotImplementedError

    def part(self, war: War, whole: Arrival, type_: str) -> Arrival:
        """What a unit that comes of a breakdown has in common with the whole."""
        raise NotImplementedError

    def caption(self, arrival: Arrival) -> str:
        raise NotImplementedError

    def kinds(self, war: War) -> dict[str, list[Arrival]]:
        """The waiting units that are alike, under their name in the notation."""
        alike: dict[tuple[str, str, str, int], list[Arrival]] = {}
        for each in waiting(war, self.side):
            alike.setdefault((each.type, each.entry, each.area, each.family), []).append(each)
        named: dict[str, list[Arrival]] = {}
        ranks: dict[str, int] = {}
        for arrivals in alike.values():
            type_ = arrivals[0].type
            rank = ranks[type_] = ranks.get(type_, 0) + 1
            named[f"{type_} {rank}" if rank > 1 else type_] = arrivals
        return named

    def in_hand(self, war: War, hand: Arrival) -> list[str]:
        actions = war.grid.actions("place", self.sites(war, hand))
        return [*actions, *(f"break {way.number}" for way in pool.breakdowns(war, hand.type)), "drop"]

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        hand, world.state.hand = world.state.hand, None
        world.then(self)
        if hand is None:
            world.state.hand = self.kinds(world)[" ".join(args)][0]
        elif verb == "place":
            withdraw(world, side, hand)
            self.place(world, hand, int(args[0]))
        elif verb == "break":
            self.break_down(world, hand, pool.breakdown(world, hand.type, args[0]))

    def break_down(self, war: War, whole: Arrival, way: pool.Breakdown) -> list[Arrival]:
        withdraw(war, self.side, whole)
        parts = [self.part(war, whole, way.parts[0])]
        parts += [replace(parts[0], type=type_) for type_ in way.parts[1:]]
        war.state.track[self.side] += tuple(parts)
        return parts

    def refuse(self, world: War, side: str, verb: str, args: list[str]) -> Refusal | None:
        hand, hex_ = world.state.hand, parse_hex(args[0]) if verb == "place" and args else None
        return self.refuse_site(world, hand, hex_) if hand and hex_ else None

    def intent(self, world: War, side: str, hex_: Hex) -> str | None:
        return f"place {label(hex_)}" if world.state.hand else None

    def hand_offers(self, war: War, hand: Arrival) -> Iterator[Offer]:
        for hex_ in war.grid.members(self.sites(war, hand)):
            yield Offer(
                f"place {label(hex_)}", f"Place it at {war.board.place_name(hex_)}", "place", hex=label(hex_)
            )
        yield from pool.breakdown_offers(war, hand.type)
        yield Offer("drop", "Put it back", cancel=True)

    def taking_offers(self, war: War) -> Iterator[Offer]:
        for name, arrivals in self.kinds(war).items():
            text = sentence(pool.describe(war, [each.type for each in arrivals]))
            yield Offer(f"take {name}", text, group=self.caption(arrivals[0]))
