"""The defender's retreat (6.3)."""

from collections.abc import Iterator

from msgspec import Struct

from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.freezing_inferno.constants import ENEMY
from hexfront.games.freezing_inferno.rules.control import occupy, refuse_city
from hexfront.games.freezing_inferno.rules.movement import refuse_standing
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex, bearings, distance, label, labels, parse_hex, step
from hexfront.view.scene import Offer, Prompt

FREE_HEXES = 2  # each hex beyond costs a point of Strength
_COMPASS = ("north", "north-east", "south-east", "south", "south-west", "north-west")


class Way(Struct, frozen=True):
    path: tuple[Hex, ...]
    loss: int


def _paths(origin: Hex, direction: int, length: int) -> Iterator[tuple[Hex, ...]]:
    """Each shortest way to the hex so far down the line of attack, or to the hex on either side of it."""
    courses = [[direction] * length]
    for veer in (-1, 1):
        courses += [
            [direction + (veer if at == turn else 0) for at in range(length)] for turn in range(length)
        ]
    for course in courses:
        path = [origin]
        for way in course:
            if (to := step(path[-1], way)) is None:
                break
            path.append(to)
        else:
            yield tuple(path)


def _holds_enemy(world: InfernoWorld, unit: Unit, hex_: Hex) -> bool:
    other = world.defender_at(hex_)
    return other is not None and other.side != unit.side


def _bars_retreat(world: InfernoWorld, unit: Unit, hex_: Hex) -> bool:
    """Water does not, but an enemy, a neutral country and the edge of the map do."""
    return not world.board.airspace & world.grid.bit.get(hex_, 0) or _holds_enemy(world, unit, hex_)


def refuse_shelter(world: InfernoWorld, unit: Unit, hex_: Hex) -> Refusal | None:
    if refusal := refuse_standing(world, hex_) or refuse_city(world, unit, hex_):
        return refusal
    if hex_ in world.ground or _holds_enemy(world, unit, hex_):
        return Refusal("6.3", f"The {world.defender_at(hex_)} is there")
    return None


def ways_out(world: InfernoWorld, unit: Unit, direction: int) -> dict[Hex, Way]:
    """The free hexes at the shortest distance that has any, if the unit would survive going so far."""
    for length in range(1, FREE_HEXES + unit.strength):
        ways = {
            path[-1]: Way(path, max(0, length - FREE_HEXES))
            for path in _paths(unit.hex, direction, length)
            if not refuse_shelter(world, unit, path[-1])
            and not any(_bars_retreat(world, unit, at) for at in path[1:])
        }
        if ways:
            return dict(sorted(ways.items()))
    return {}


def order_retreat(world: InfernoWorld, attacker: Unit, defender: Unit, *, optional: bool) -> None:
    directions = bearings(attacker.hex, defender.hex)
    if len(directions) == 1:
        world.then(Retreat(defender.side, defender.id, directions[0], optional))
    else:
        world.then(LineOfFire(attacker.side, defender.id, directions, optional))


class LineOfFire(Choice[InfernoWorld], frozen=True, tag="line-of-fire"):
    """Shellfire came in between two hexsides, so the firer says which one it crossed."""

    unit: str
    directions: tuple[int, ...]
    optional: bool

    def actions(self, world: InfernoWorld) -> list[str]:
        return [f"drive {_COMPASS[direction]}" for direction in self.directions]

    def apply(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> None:
        world.then(Retreat(ENEMY[side], self.unit, _COMPASS.index(args[0]), self.optional))

    def prompt(self, world: InfernoWorld, side: str) -> Prompt:
        unit = world.state.units[self.unit]
        return Prompt(f"Your fire falls between two hexsides. Which way does it drive the {unit}?", "6.3")

    def offers(self, world: InfernoWorld, side: str) -> Iterator[Offer]:
        for direction in self.directions:
            ways = ways_out(world, world.state.units[self.unit], direction)
            detail = f"It could go to {', '.join(labels(ways))}." if ways else "It would have nowhere to go."
            yield Offer(f"drive {_COMPASS[direction]}", f"To the {_COMPASS[direction]}", detail=detail)


class Retreat(Choice[InfernoWorld], frozen=True, tag="retreat"):
    unit: str
    direction: int
    optional: bool

    def ways(self, world: InfernoWorld) -> dict[Hex, Way]:
        return ways_out(world, world.state.units[self.unit], self.direction)

    def actions(self, world: InfernoWorld) -> list[str]:
        actions = [f"retreat {label(hex_)}" for hex_ in self.ways(world)] + ["stay"] * self.optional
        return actions if len(actions) > 1 else []

    def run(self, world: InfernoWorld) -> None:
        unit = world.state.units[self.unit]
        if ways := self.ways(world):
            self._go(world, *ways)
        elif self.optional:
            world.say(f"The {unit} has nowhere to go, and holds its ground.", "6.3", self.side)
        else:
            world.count_loss(unit.side, unit.strength)
            world.remove(unit)
            world.say(f"The {unit} cannot retreat, and is destroyed.", "6.3", self.side, path=[unit.hex])

    def apply(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "stay":
            world.say(f"The {world.state.units[self.unit]} holds its ground.", "6.2/(DR)", side)
        else:
            self._go(world, int(args[0]))

    def _go(self, world: InfernoWorld, to: Hex) -> None:
        unit, way = world.state.units[self.unit], self.ways(world)[to]
        world.count_loss(unit.side, way.loss)
        world.update(unit, hex=to, strength=unit.strength - way.loss)
        toll = f", losing {way.loss} Strength on the way" if way.loss else ""
        text = f"The {unit} retreats to {world.board.place_name(to)}{toll}."
        world.say(text, "6.3", self.side, "move", piece=unit.id, path=way.path)
        occupy(world, self.side, to)

    def refuse(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        unit = world.state.units[self.unit]
        if verb == "stay":
            return Refusal("6.2", f"The {unit} lost the battle, and must retreat")
        to = parse_hex(args[0]) if verb == "retreat" and args else None
        if to is None:
            return None
        if refusal := refuse_shelter(world, unit, to):
            return refusal
        length, nearest = distance(unit.hex, to), len(next(iter(self.ways(world).values())).path) - 1
        if length > nearest:
            return Refusal("6.3", "A unit retreats no further than the nearest free hex")
        if any(path[-1] == to for path in _paths(unit.hex, self.direction, length)):
            return Refusal("6.3", f"Every way to {label(to)} crosses an enemy unit or a neutral country")
        return Refusal(
            "6.3", f"A retreat leads away from the attacker, here to the {_COMPASS[self.direction]}"
        )

    def intent(self, world: InfernoWorld, side: str, hex_: Hex) -> str | None:
        return f"retreat {label(hex_)}"

    def prompt(self, world: InfernoWorld, side: str) -> Prompt:
        unit = world.state.units[self.unit]
        ask = (
            "may hold its ground or retreat. Choose a hex, or hold"
            if self.optional
            else "must retreat. Choose a hex"
        )
        return Prompt(f"The {unit} {ask}.", "6.3", standing=world.standing_order(side, "retreat"))

    def offers(self, world: InfernoWorld, side: str) -> Iterator[Offer]:
        for hex_, way in self.ways(world).items():
            text = f"Retreat to {world.board.place_name(hex_)}" + (f", losing {way.loss}" if way.loss else "")
            cost = f"-{way.loss}" if way.loss else ""
            yield Offer(
                f"retreat {label(hex_)}", text, "move", hex=label(hex_), path=labels(way.path), cost=cost
            )
        if self.optional:
            yield Offer("stay", "Hold", primary=True)
