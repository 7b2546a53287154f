"""Placing units that arrive during play: those bought (9) and those that the League sends (12)."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.freezing_inferno.constants import AIRCRAFT, ENEMY, Recruit
from hexfront.games.freezing_inferno.rules.airports import refuse_airfield
from hexfront.games.freezing_inferno.rules.movement import refuse_standing
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex, label, parse_hex
from hexfront.view.scene import Offer, Prompt
from hexfront.view.words import sentence


def refuse_room(world: InfernoWorld, side: str, recruit: Recruit, hex_: Hex, section: str) -> Refusal | None:
    if recruit.kind in AIRCRAFT:
        return refuse_airfield(world, side, hex_)
    if refusal := refuse_standing(world, hex_):
        return refusal
    if (other := world.defender_at(hex_)) and (hex_ in world.ground or other.side != side):
        return Refusal(section, f"The {other} is there")
    if (hex_ in world.board.cities or hex_ in world.board.towers) and world.holder(hex_) == ENEMY[side]:
        return Refusal(section, f"The enemy holds {world.board.place_name(hex_)}")
    return None


class Arrival(Choice[InfernoWorld], frozen=True, kw_only=True):
    """The owner picks the order, and each hex. It runs when nothing more can be placed."""

    chosen: Recruit | None = None

    def pool(self) -> str:
        """The key of these units in `state.waiting`."""
        raise NotImplementedError

    def section(self) -> str:
        raise NotImplementedError

    def candidates(self, world: InfernoWorld) -> set[Hex]:
        """Hexes among which all the possible sites are."""
        raise NotImplementedError

    def refuse_site(self, world: InfernoWorld, recruit: Recruit, hex_: Hex) -> Refusal | None:
        raise NotImplementedError

    def sites(self, world: InfernoWorld) -> dict[Recruit, list[Hex]]:
        """For each unit that can be placed next, where."""
        waiting = [self.chosen] if self.chosen else dict.fromkeys(world.state.waiting[self.pool()])
        hexes = sorted(self.candidates(world)) if waiting else []
        sites = {
            each: [hex_ for hex_ in hexes if not self.refuse_site(world, each, hex_)] for each in waiting
        }
        return {recruit: hexes for recruit, hexes in sites.items() if hexes}

    def actions(self, world: InfernoWorld) -> list[str]:
        sites = self.sites(world)
        if len(sites) == 1:
            return [f"place {label(hex_)}" for hexes in sites.values() for hex_ in hexes]
        return [f"take {recruit.notation}" for recruit in sites]

    def apply(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "take":
            world.then(replace(self, chosen=Recruit.named(args)))
            return
        (recruit,), hex_ = self.sites(world), int(args[0])
        waiting = list(world.state.waiting[self.pool()])
        waiting.remove(recruit)
        world.state.waiting[self.pool()] = tuple(waiting)
        world.enlist(side, recruit, hex_)
        text = f"{sentence(side)} {recruit} arrives at {world.board.place_name(hex_)}."
        world.say(text, self.section(), side, path=[hex_])
        world.then(replace(self, chosen=None))

    def refuse(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        sites = self.sites(world)
        hex_ = parse_hex(args[0]) if verb == "place" and args else None
        return self.refuse_site(world, next(iter(sites)), hex_) if hex_ and len(sites) == 1 else None

    def intent(self, world: InfernoWorld, side: str, hex_: Hex) -> str | None:
        return f"place {label(hex_)}" if len(self.sites(world)) == 1 else None

    def prompt(self, world: InfernoWorld, side: str) -> Prompt:
        sites = self.sites(world)
        if len(sites) == 1:
            return Prompt(f"Choose a hex for your new {next(iter(sites))}.", self.section())
        return Prompt("New units arrive. Choose which to place next.", self.section())

    def offers(self, world: InfernoWorld, side: str) -> Iterator[Offer]:
        sites = self.sites(world)
        for recruit, hexes in sites.items():
            if len(sites) > 1:
                yield Offer(f"take {recruit.notation}", sentence(str(recruit)))
                continue
            for hex_ in hexes:
                yield Offer(
                    f"place {label(hex_)}",
                    f"Place it at {world.board.place_name(hex_)}",
                    "place",
                    hex=label(hex_),
                )
        if self.chosen:
            yield Offer("undo", "Cancel", cancel=True)


class PlaceNewUnits(Arrival, frozen=True, tag="place-new-units"):
    def pool(self) -> str:
        return self.side

    def section(self) -> str:
        return "9"

    def candidates(self, world: InfernoWorld) -> set[Hex]:
        beside = (hex_ for hq in world.units_of(self.side, "hq") for hex_ in world.grid.neighbours[hq.hex])
        hq_waits = any(recruit.kind == "hq" for recruit in world.state.waiting[self.side])
        return {*beside, *world.board.cities} if hq_waits else set(beside)

    def refuse_site(self, world: InfernoWorld, recruit: Recruit, hex_: Hex) -> Refusal | None:
        if recruit.kind == "hq" and not world.cities[self.side]:
            return Refusal("9", "A side that controls no city cannot place a new HQ")
        if recruit.kind == "hq" and hex_ in world.board.cities:
            return refuse_room(world, self.side, recruit, hex_, "9")
        near = filter(None, map(world.ground.get, world.grid.neighbours.get(hex_, ())))
        if not any(unit.kind == "hq" and unit.side == self.side for unit in near):
            city = ", or in one of your cities" if recruit.kind == "hq" else ""
            return Refusal("9", f"A new unit is placed next to an HQ{city}")
        return refuse_room(world, self.side, recruit, hex_, "9")

    def run(self, world: InfernoWorld) -> None:
        if waiting := world.state.waiting[self.side]:
            names = ", ".join(map(str, waiting))
            world.say(
                f"With nowhere to go, these wait for the next reinforcement round: {names}.", "9", self.side
            )
