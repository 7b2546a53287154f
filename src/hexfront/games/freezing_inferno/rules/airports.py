"""Where aircraft can land, and their flight from an airfield that is overrun (4.9)."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.freezing_inferno.rules.values import allowance
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex, label, parse_hex
from hexfront.view.scene import Offer, Prompt

FAR = 999  # the flight distance to a hex that cannot be reached at all


def refuse_airfield(world: InfernoWorld, side: str, hex_: Hex, plane: Unit | None = None) -> Refusal | None:
    """Why an aircraft of this side cannot stand here. The hex of `plane` is free for it."""
    if hex_ not in world.board.airport_at:
        return Refusal("4.5.2", f"Aircraft stand only on airfields, and {label(hex_)} is none")
    if world.holder(hex_) != side:
        return Refusal("4.9", f"The enemy holds the control tower of {world.board.airport_at[hex_].name}")
    if (other := world.air.get(hex_)) and (plane is None or other.id != plane.id):
        return Refusal("4.9", f"An airfield hex holds one air unit, and {label(hex_)} has one")
    if (troops := world.ground.get(hex_)) and troops.side != side:
        return Refusal("4.9", f"The {troops} stands on that runway")
    return None


def free_airfields(world: InfernoWorld, side: str, plane: Unit | None = None) -> list[Hex]:
    held = (airport for airport in world.board.airports if world.holder(airport.tower) == side)
    return [
        hex_ for airport in held for hex_ in airport.hexes if not refuse_airfield(world, side, hex_, plane)
    ]


def flight_distance(world: InfernoWorld, origin: Hex, to: Hex) -> int:
    return world.board.flight_distances(origin).get(to, FAR)


def refuse_distance(hexes: int, left: int, section: str) -> Refusal | None:
    if hexes >= FAR:
        return Refusal("3.1", "There is no way there without crossing a neutral country")
    if hexes > left:
        return Refusal(section, f"That flight is {hexes} hexes, and the aircraft can fly {max(left, 0)}")
    return None


def refuse_refuge(world: InfernoWorld, plane: Unit, hex_: Hex) -> Refusal | None:
    if hex_ in world.board.airport_at[plane.hex].hexes:
        return Refusal("4.9", "The aircraft must leave for another airport")
    return refuse_airfield(world, plane.side, hex_) or refuse_distance(
        flight_distance(world, plane.hex, hex_), allowance(world, plane), "4.9"
    )


def refuges(world: InfernoWorld, plane: Unit) -> list[Hex]:
    return [hex_ for hex_ in world.board.airport_at if not refuse_refuge(world, plane, hex_)]


class Evacuate(Choice[InfernoWorld], frozen=True, tag="evacuate"):
    """Aircraft must leave. With several, the owner picks the order, as there may not be room for all."""

    planes: tuple[str, ...]
    chosen: str | None = None

    def _able(self, world: InfernoWorld) -> list[Unit]:
        planes = [world.state.units[id_] for id_ in ([self.chosen] if self.chosen else self.planes)]
        return [plane for plane in planes if refuges(world, plane)]

    def actions(self, world: InfernoWorld) -> list[str]:
        able = self._able(world)
        if len(able) == 1:
            return [f"fly {label(hex_)}" for hex_ in refuges(world, able[0])]
        return [f"select {plane.id}" for plane in able]

    def run(self, world: InfernoWorld) -> None:
        for id_ in self.planes:
            plane = world.state.units[id_]
            world.count_loss(plane.side, plane.strength)
            world.remove(plane)
            world.say(
                f"The {plane} has no airport to flee to, and is lost.", "4.9", self.side, path=[plane.hex]
            )

    def apply(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "select":
            world.then(replace(self, chosen=args[0]))
            return
        plane, to = self._able(world)[0], int(args[0])
        world.update(plane, hex=to)
        text = f"The {plane} flees to {world.board.place_name(to)}."
        world.say(text, "4.9", side, "move", piece=plane.id, path=[plane.hex, to])
        world.then(Evacuate(side, tuple(id_ for id_ in self.planes if id_ != plane.id)))

    def refuse(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        able = self._able(world)
        to = parse_hex(args[0]) if verb == "fly" and args else None
        return refuse_refuge(world, able[0], to) if to and len(able) == 1 else None

    def intent(self, world: InfernoWorld, side: str, hex_: Hex) -> str | None:
        return f"fly {label(hex_)}" if len(self._able(world)) == 1 else None

    def prompt(self, world: InfernoWorld, side: str) -> Prompt:
        able, text = self._able(world), "Your aircraft must leave this airport. Choose which flies first."
        if len(able) == 1:
            text = f"The {able[0]} must flee. Choose a hex of another airport."
        return Prompt(text, "4.9", standing=world.standing_order(side, "aircraft"))

    def offers(self, world: InfernoWorld, side: str) -> Iterator[Offer]:
        able = self._able(world)
        if len(able) > 1:
            yield from (
                Offer(f"select {plane.id}", f"Fly out the {plane}", "select", plane.id, only_selects=True)
                for plane in able
            )
            return
        for hex_ in refuges(world, able[0]):
            text, path = f"Flee to {world.board.place_name(hex_)}", (label(able[0].hex), label(hex_))
            yield Offer(f"fly {label(hex_)}", text, "move", hex=label(hex_), path=path)
