"""Retreats and routs (11), morale checks (24), and who conducts them (22.4)."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.core.dice import D6
from hexfront.core.errors import Refusal
from hexfront.core.hexes import Hex, distance, label, labels, parse_hex
from hexfront.core.scene import Offer, Prompt
from hexfront.core.steps import Choice, Step
from hexfront.core.words import listed
from hexfront.games.finnish_front.combat import battle_of, involved
from hexfront.games.finnish_front.front import Front
from hexfront.games.finnish_front.hindering import best_rating
from hexfront.games.finnish_front.stacking import room, unit_offers
from hexfront.games.finnish_front.state import Unit
from hexfront.games.finnish_front.supply import eliminate, supplied_area
from hexfront.games.finnish_front.terms import ENEMY, FINNISH, SIDE_NAME, SOVIET

Path = tuple[Hex, ...]


class Ways:
    """The paths of one unit's retreat, and the enemy ratings that had to be shown to find them (11.3)."""

    def __init__(self, front: Front, unit: Unit, length: int) -> None:
        self._front, self._counter = front, front.counter(unit)
        self._edges = front.going.ways(self._counter, front.weather).edges
        self.ratings: dict[Hex, int] = {}
        rings: list[dict[Hex, Path]] = [{unit.hex: (unit.hex,)}]
        while len(rings) <= length and (ring := self._next(rings[-1], {unit.hex})):
            if not (ring := {to: path for to, path in ring.items() if distance(unit.hex, to) == len(rings)}):
                break
            rings.append(ring)
        ends = self._with_room(rings[-1]) if len(rings) > length else []
        havens = [path for ring in rings[1:length] for at, path in ring.items() if self._haven(at)]
        dry = [path for path in (*ends, *havens) if front.board.terrain[path[-1]] != "lake"]
        self.paths = dry or ends
        self.fatal = not self.paths
        if self.fatal:
            self.paths = list(rings[-1].values())

    def _open(self, to: Hex) -> bool:
        front, enemy = self._front, ENEMY[self._counter.side]
        if front.holds(enemy, to):
            return False
        if to not in self.ratings and front.zone(enemy) & front.grid.bit[to]:
            self.ratings[to] = best_rating(front, enemy, to)
        return self._counter.tactical > self.ratings.get(to, 0)

    def _next(self, ring: dict[Hex, Path], behind: set[Hex]) -> dict[Hex, Path]:
        found: dict[Hex, Path] = {}
        # A path through a friendly fortress is worth having, so those come first.
        for at, path in sorted(ring.items(), key=lambda pair: not self._haven(pair[0])):
            for to, _ in self._edges[at]:
                if to not in found and to not in behind and to not in path and self._open(to):
                    found[to] = (*path, to)
        return found

    def _haven(self, at: Hex) -> bool:
        front = self._front
        return front.holds(self._counter.side, at) and front.fortified(at) and room(front, at) > 0

    def _with_room(self, ring: dict[Hex, Path]) -> list[Path]:
        """Only if all are full does the unit go further."""
        behind: set[Hex] = set()
        while ring and not (ends := [path for at, path in ring.items() if room(self._front, at) > 0]):
            behind |= set(ring)
            ring = self._next(ring, behind)
        return ends if ring else []


class FallBack(Step[Front], frozen=True, tag="fall-back"):
    side: str
    rout: bool
    tested: bool = False  # morale can soften it (24.1)

    def run(self, world: Front) -> None:
        units = involved(world, self.side)
        steady = [unit for unit in units if self.tested and self._passes(world, unit)]
        routed = tuple(unit.id for unit in units if self.rout and unit not in steady)
        going = tuple(unit.id for unit in units if self.rout or unit not in steady)
        forts = sorted({unit.hex for unit in world.among(going) if world.fortified(unit.hex)})
        world.then(Stand(self.side, tuple(forts), going, routed))

    def _passes(self, front: Front, unit: Unit) -> bool:
        counter, place, bit = front.counter(unit), front.board.places.get(unit.hex), front.grid.bit[unit.hex]
        in_city = place is not None and place.kind == "city" and front.board.region[unit.hex] == "ussr"
        at_home = (
            bool(front.going.homeland & bit)
            if counter.nation == FINNISH
            else counter.nation == SOVIET and in_city
        )
        roll = front.roll(D6)
        passes = roll < 6 and roll <= counter.tactical + at_home
        text = f"The {front.told(unit)} {'passes' if passes else 'fails'} its morale check{', at home' * at_home}."
        front.say(text, "24.1", self.side, "roll", roll=roll)
        return passes


class Stand(Choice[Front], frozen=True, tag="stand"):
    """A hex with a fortress need not retreat (11.6)."""

    forts: tuple[Hex, ...]
    going: tuple[str, ...]
    routed: tuple[str, ...]

    def actions(self, world: Front) -> list[str]:
        return ["stand", "leave"] if self.forts else []

    def run(self, world: Front) -> None:
        world.then(Retreats(battle_of(world).advantage or self.side, self.going, self.routed))

    def apply(self, world: Front, side: str, verb: str, args: list[str]) -> None:
        at, going = self.forts[0], self.going
        if verb == "stand":
            going = tuple(unit.id for unit in world.among(going) if unit.hex != at)
            world.say(f"The fortress at {label(at)} holds its ground.", "11.6", side, path=[at])
        else:
            for unit in [each for each in world.stack(at) if world.counter(each).static]:
                eliminate(world, unit, "is left behind", "11.6")
        world.then(replace(self, forts=self.forts[1:], going=going))

    def prompt(self, world: Front, side: str) -> Prompt:
        return Prompt(
            f"With a fortress at {label(self.forts[0])}, your units there need not retreat.",
            "11.6",
            standing=("stand",),
        )

    def offers(self, world: Front, side: str) -> Iterator[Offer]:
        yield Offer("stand", "Stand fast", primary=True)
        yield Offer("leave", "Retreat, and lose the fortress")


class Retreats(Choice[Front], frozen=True, tag="retreats"):
    """Units go one at a time (11.5), in an order that matters only where room is short."""

    going: tuple[str, ...]
    routed: tuple[str, ...]
    in_order: bool = False

    def actions(self, world: Front) -> list[str]:
        units = world.among(self.going)
        return [] if self.in_order or len(units) < 2 else ["proceed", *(f"first {unit.id}" for unit in units)]

    def run(self, world: Front) -> None:
        for unit in sorted(world.among(self.going), key=lambda unit: -world.counter(unit).combat)[:1]:
            self.apply(world, self.side, "first", [unit.id])

    def apply(self, world: Front, side: str, verb: str, args: list[str]) -> None:
        if verb == "proceed":
            world.then(replace(self, in_order=True))
            return
        unit, length = world.state.units[args[0]], 1
        world.then(replace(self, going=tuple(id_ for id_ in self.going if id_ != unit.id)))
        if unit.storming:
            eliminate(world, unit, "is thrown back into the water", "17.3")
            return
        if unit.id in self.routed:
            length = world.roll(D6)
            world.say(
                f"The {world.told(unit)} routs {length} hex{'es' * (length > 1)}.",
                "11.5",
                None,
                "roll",
                roll=length,
            )
        ways = Ways(world, unit, length)
        if ways.ratings:
            world.revealed = True
            shown = listed(f"{rating} at {label(at)}" for at, rating in sorted(ways.ratings.items()))
            enemy = ENEMY[world.counter(unit).side]
            world.say(f"{SIDE_NAME[enemy]} zones of control show a best rating of {shown}.", "11.3", enemy)
        world.then(Retreat(side, unit.id, length, tuple(ways.paths), ways.fatal))

    def prompt(self, world: Front, side: str) -> Prompt:
        return Prompt("The units retreat one at a time. Choose the order.", "11.3", standing=("retreat",))

    def offers(self, world: Front, side: str) -> Iterator[Offer]:
        yield Offer("proceed", "Strongest first", primary=True)
        yield from unit_offers(world, "first", "Begin with", world.among(self.going), "Or begin with")


class Retreat(Choice[Front], frozen=True, tag="retreat"):
    unit: str
    length: int
    paths: tuple[Path, ...]
    fatal: bool

    def actions(self, world: Front) -> list[str]:
        return [f"retreat {label(path[-1])}" for path in self.paths] if len(self.paths) > 1 else []

    def run(self, world: Front) -> None:
        self.apply(world, self.side, "retreat", [label(self.paths[0][-1])])

    def apply(self, world: Front, side: str, verb: str, args: list[str]) -> None:
        path, owner = (
            next(path for path in self.paths if path[-1] == int(args[0])),
            world.counters[self.unit].side,
        )
        forts = [
            at for at in path[1:-1] if world.holds(owner, at) and world.fortified(at) and room(world, at) > 0
        ]
        world.then(Halt(owner, self.unit, path, tuple(forts) if side != owner else (), self.fatal))

    def refuse(self, world: Front, side: str, verb: str, args: list[str]) -> Refusal | None:
        if verb != "retreat" or not args or parse_hex(args[0]) not in world.board.terrain:
            return None
        text = f"It must end {self.length} away, with room, and pass enemy zones only where it has the better rating"
        return Refusal("11.3", text)

    def intent(self, world: Front, side: str, hex_: Hex) -> str | None:
        return f"retreat {label(hex_)}"

    def prompt(self, world: Front, side: str) -> Prompt:
        doom = " It cannot go far enough, and is eliminated where it stops." * self.fatal
        text = f"Retreat the {world.told(world.state.units[self.unit])} {self.length} hex{'es' * (self.length > 1)}.{doom}"
        return Prompt(text, "11.3", standing=("retreat",))

    def offers(self, world: Front, side: str) -> Iterator[Offer]:
        area = supplied_area(world, world.counters[self.unit].side)
        for path in self.paths:
            at = path[-1]
            notes = "It halts at the fortress. " * (len(path) <= self.length and not self.fatal)
            notes += "Out of supply." * (
                side == world.counters[self.unit].side and not area & world.grid.bit[at]
            )
            yield Offer(
                f"retreat {label(at)}",
                f"Retreat to {world.board.place_name(at)}",
                "move",
                hex=label(at),
                path=labels(path),
                detail=notes,
            )


class Halt(Choice[Front], frozen=True, tag="halt"):
    """Where the enemy conducts a retreat, its owner can still end it at a fortress (11.6)."""

    unit: str
    path: Path
    forts: tuple[Hex, ...]
    fatal: bool

    def actions(self, world: Front) -> list[str]:
        return ["proceed", *(f"halt {label(at)}" for at in self.forts)] if self.forts else []

    def run(self, world: Front) -> None:
        unit = world.state.units[self.unit]
        if len(self.path) > 1:
            unit = world.update(world.travel(unit, self.path, "retreats", "11.1"), fled=True)
        if self.fatal:
            eliminate(world, unit, "has nowhere to retreat to", "11.3")

    def apply(self, world: Front, side: str, verb: str, args: list[str]) -> None:
        (replace(self, path=self.path[: self.path.index(int(args[0])) + 1]) if args else self).run(world)

    def prompt(self, world: Front, side: str) -> Prompt:
        return Prompt(
            f"The {world.counters[self.unit]} is being driven past a fortress. Halt there?",
            "11.6",
            standing=("stand",),
        )

    def offers(self, world: Front, side: str) -> Iterator[Offer]:
        yield Offer("proceed", f"Go on to {label(self.path[-1])}")
        yield from (Offer(f"halt {at}", f"Halt at {at}", "move", hex=at) for at in labels(self.forts))
