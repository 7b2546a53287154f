"""Retreats (14.3), and the displacement of units that a breakdown leaves overstacked (11.3)."""

from msgspec.structs import replace

from hexfront.errors import Refusal
from hexfront.games.winter_war.constants import ENEMY, FINNISH, SOVIET
from hexfront.games.winter_war.phases.unit_queue import Filing
from hexfront.games.winter_war.rules.movement import closed_zone, infiltrates, travel
from hexfront.games.winter_war.rules.routes import Path, distinct, refuse_route
from hexfront.games.winter_war.rules.stacking import Overstack, crowding, has_room, refuse_bounds, refuse_room
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import War
from hexfront.hexmap.coordinates import Hex, distance, label, parse_hex
from hexfront.view.scene import Prompt


def refuse_ground(war: War, unit: Unit, origin: Hex, to: Hex) -> Refusal | None:
    """Why this unit cannot take this step after a battle, zones of control aside."""
    counter = war.counter(unit)
    if refusal := war.board.refuse_step(counter.gait, origin, to, war.state.frozen) or refuse_bounds(
        war, counter, to
    ):
        return refusal
    return (
        Refusal("14.3", f"The enemy holds {label(to)}")
        if war.occupied[ENEMY[unit.side]] & war.grid.bit[to]
        else None
    )


def refuse_retreat_step(war: War, unit: Unit, origin: Hex, to: Hex) -> Refusal | None:
    if refusal := refuse_ground(war, unit, origin, to):
        return refusal
    bit, zone = war.grid.bit[to], war.zone(ENEMY[unit.side])
    if bit & war.board.arctic & war.board.home[FINNISH] and infiltrates(war, unit):  # 24.3
        zone = closed_zone(war, unit, origin)
    return Refusal("14.3", f"{label(to)} is in an enemy zone of control") if bit & zone else None


def retreat_paths(war: War, unit: Unit, hexes: int, *, zones: bool = True) -> list[Path]:
    """Each step leads further from the start. A unit that would overstack goes on."""
    refuse = refuse_retreat_step if zones else refuse_ground
    counter, ends = war.counter(unit), []
    front: list[Path] = [] if counter.static else [(unit.hex,)]
    length = 0
    while front:
        length += 1
        reached = [
            (*path, to)
            for path in front
            for to in war.grid.neighbours[path[-1]]
            if distance(unit.hex, to) == length and not refuse(war, unit, path[-1], to)
        ]
        front = []
        for path in distinct(war, unit, reached) if length > 1 else reached:
            if length >= hexes and has_room(war, path[-1], counter):
                ends.append(path)
            else:
                front.append(path)
    return ends


def refuse_retreat(war: War, unit: Unit, to: Hex, hexes: int) -> Refusal | None:
    counter = war.counter(unit)
    if refusal := war.board.refuse_hex(counter.gait, to, war.state.frozen):
        return refusal
    length = distance(unit.hex, to)
    if length < hexes:
        return Refusal("14.3", f"The unit must end {hexes} hex{'es' * (hexes > 1)} from where it stands")
    origin = min(war.grid.neighbours[to], key=lambda hex_: distance(unit.hex, hex_))
    if refusal := refuse_retreat_step(war, unit, origin, to) or refuse_room(war, to, counter):
        return refusal
    return Refusal(
        "14.3",
        "A unit goes further only to avoid overstacking" if length > hexes else "Every way there is blocked",
    )


def stands_fast(war: War, unit: Unit) -> Refusal | None:
    """The rule by which this unit ignores a retreat."""
    stack, place = war.stack(unit.hex), war.board.places.get(unit.hex)
    if unit.hex in war.state.laagers:
        return Refusal("24.1", "the laager")
    if len(stack) > 1 and any(war.counter(each).arm == "nkvd" for each in stack):
        return Refusal("19.2/nkvd", "the NKVD")
    if war.counter(unit).static and place and place.kind != "town":
        return Refusal("14.3", f"the {place.kind}")
    return None


def order_retreat(war: War, side: str, hexes: int) -> None:
    going = []
    for unit in war.engaged(side):
        if unit.afloat:
            continue  # it has nowhere to go, and is lost when the battle ends (20.4)
        if cause := stands_fast(war, unit):
            war.say(f"Thanks to {cause.text}, the {war.told(unit)} stands fast.", cause.section, side)
        else:
            going.append(unit.id)
    war.then(Retreat(side, tuple(going), hexes))


class _Forced(Filing, frozen=True):
    def verb(self) -> str:
        return "retreat"

    def length(self) -> int:
        return 1

    def paths(self, war: War, unit: Unit) -> list[Path]:
        return retreat_paths(war, unit, self.length())

    def actions(self, world: War) -> list[str]:
        moves = self.moves(world)
        return moves if len(moves) > 1 else []

    def refuse(self, world: War, side: str, verb: str, args: list[str]) -> Refusal | None:
        to = parse_hex(args[0]) if verb == "retreat" and args else None
        if refusal := refuse_route(world.legal(side), verb, args, "14.3"):
            return refusal
        return refuse_retreat(world, self.line(world)[0][0], to, self.length()) if to else None

    def take_only_way(self, war: War) -> bool:
        moves = self.moves(war)
        for move in moves:
            self.apply(war, self.side, "retreat", move.split()[1:])
        return bool(moves)


class Retreat(_Forced, frozen=True, tag="retreat"):
    units: tuple[str, ...]
    hexes: int

    def length(self) -> int:
        return self.hexes

    def waiting(self, war: War) -> list[Unit]:
        return [war.state.units[id_] for id_ in self.units]

    def go(self, war: War, unit: Unit, path: Path) -> None:
        rest = war.steps[-1]
        assert isinstance(rest, Retreat)
        war.steps[-1] = replace(rest, units=tuple(id_ for id_ in rest.units if id_ != unit.id))
        travel(war, unit, path, "retreats to", "14.3")

    def run(self, world: War) -> None:
        if self.take_only_way(world):
            return
        for unit in self.waiting(world):
            if unit.side == SOVIET and retreat_paths(world, unit, self.hexes, zones=False):  # 24.4
                world.state.spoils += world.counter(unit).attack
            world.eliminate(unit, "cannot retreat, and is eliminated", "14.3")

    def prompt(self, world: War, side: str) -> Prompt:
        unit = self.line(world)[0][0]
        far = f"{self.hexes} hex{'es' * (self.hexes > 1)}"
        return Prompt(
            f"The {world.name(unit)} at {label(unit.hex)} must retreat {far}. Choose where to.",
            "14.3",
            standing=world.standing(side, "retreat"),
        )


class Displace(_Forced, frozen=True, tag="displace"):
    def waiting(self, war: War) -> list[Unit]:
        return [unit for unit in crowding(war, self.side) if unit.engaged]

    def go(self, war: War, unit: Unit, path: Path) -> None:
        travel(war, unit, path, "is displaced to", "11.3")

    def together(self, war: War) -> list[str]:
        return []  # only the excess leaves

    def run(self, world: War) -> None:
        if not self.take_only_way(world) and self.waiting(world):
            world.then(Overstack(self.side))

    def prompt(self, world: War, side: str) -> Prompt:
        unit = self.line(world)[0][0]
        return Prompt(
            f"{label(unit.hex)} is overstacked. Move the {world.name(unit)} out, or click another unit.",
            "11.3",
            standing=world.standing(side, "retreat"),
        )
