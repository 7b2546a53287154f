"""Retreats and routs (11), morale checks (24), and who conducts them (22.4)."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.engine.dice import D6
from hexfront.engine.steps import Choice, Step
from hexfront.errors import Refusal
from hexfront.games.finnish_front.constants import ENEMY, FINNISH, SIDE_NAME, SOVIET
from hexfront.games.finnish_front.phases.pursuit import Pursuit
from hexfront.games.finnish_front.rules.combat import battle_of, involved
from hexfront.games.finnish_front.rules.retreat import Path, Ways, effects, variants
from hexfront.games.finnish_front.rules.stacking import unit_offers
from hexfront.games.finnish_front.rules.supply import eliminate, eliminate_together, in_supply, supplied_area
from hexfront.games.finnish_front.state import Unit
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, label, labels, parse_hex
from hexfront.view.scene import Offer, Prompt
from hexfront.view.words import listed
from hexfront.wargame.roll_luck import low


def _hexes(count: int) -> str:
    return f"{count} hex{'es' * (count > 1)}"


class FallBack(Step[FinnishFrontWorld], frozen=True, tag="fall-back"):
    side: str
    rout: bool
    tested: bool = False  # morale can soften it (24.1)

    def run(self, world: FinnishFrontWorld) -> None:
        units = involved(world, self.side)
        steady = [unit for unit in units if self.tested and self._passes(world, unit)]
        routed = tuple(unit.id for unit in units if self.rout and unit not in steady)
        going = tuple(unit.id for unit in units if self.rout or unit not in steady)
        forts = sorted({unit.hex for unit in world.among(going) if world.fortified(unit.hex)})
        # Whether its hex stands or goes, a fortress shows itself.
        for unit in [each for at in forts for each in world.stack(at) if world.counter(each).static]:
            world.revealed |= not unit.seen
            world.update(unit, seen=True)
        if self.tested and self.rout and not routed and self.side == world.state.side:
            # AP has become AW for all, which allows no pursuit.
            world.steps[:] = [step for step in world.steps if not isinstance(step, Pursuit)]
        world.then(Stand(self.side, tuple(forts), going, routed))

    def _passes(self, world: FinnishFrontWorld, unit: Unit) -> bool:
        counter, place, bit = world.counter(unit), world.board.places.get(unit.hex), world.grid.bit[unit.hex]
        in_city = place is not None and place.kind == "city" and world.board.region[unit.hex] == "ussr"
        at_home = (
            bool(world.terrain_costs.homeland & bit)
            if counter.nation == FINNISH
            else counter.nation == SOVIET and in_city
        )
        roll = world.roll(D6, "the morale check")
        passes = roll < 6 and roll <= counter.tactical + at_home
        verdict, bonus = "passes" if passes else "fails", ", with +1 for defending its homeland" * at_home
        text = f"The {world.name_and_hex(unit)} {verdict} its morale check{bonus}."
        world.say(text, "24.1", self.side, "roll", roll=roll, luck=low(self.side, roll, D6))
        return passes


class Stand(Choice[FinnishFrontWorld], frozen=True, tag="stand"):
    """A hex with a fortress need not retreat (11.6)."""

    forts: tuple[Hex, ...]
    going: tuple[str, ...]
    routed: tuple[str, ...]

    def abandoned(self, world: FinnishFrontWorld) -> list[Unit]:
        """A fortress that has passed its morale check is not affected (24.2)."""
        steady = [unit for unit in involved(world, self.side) if unit.id not in self.going]
        return [
            unit for unit in world.stack(self.forts[0]) if world.counter(unit).static and unit not in steady
        ]

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        return ["stand", "leave"] if self.forts else []

    def run(self, world: FinnishFrontWorld) -> None:
        world.then(Retreats(battle_of(world).advantage or self.side, self.going, self.routed))

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        at, going = self.forts[0], self.going
        if verb == "stand":
            going = tuple(unit.id for unit in world.among(going) if unit.hex != at)
            world.say(f"The fortress at {label(at)} holds its ground.", "11.6", side, path=[at])
        else:
            eliminate_together(world, self.abandoned(world), "is left behind and eliminated", "11.6")
        world.then(replace(self, forts=self.forts[1:], going=going))

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        return Prompt(
            f"With a fortress at {label(self.forts[0])}, your units there need not retreat.",
            "11.6",
            standing=("retreat",),
        )

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        yield Offer("stand", "Stand fast", primary=True)
        yield Offer("leave", "Retreat, and lose the fortress" if self.abandoned(world) else "Retreat")


class Retreats(Choice[FinnishFrontWorld], frozen=True, tag="retreats"):
    """Units go one at a time (11.5)."""

    going: tuple[str, ...]
    routed: tuple[str, ...]
    in_order: bool = False

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        units = world.among(self.going)
        return [] if self.in_order or len(units) < 2 else ["proceed", *(f"first {unit.id}" for unit in units)]

    def run(self, world: FinnishFrontWorld) -> None:
        for unit in sorted(world.among(self.going), key=lambda unit: -world.counter(unit).combat)[:1]:
            self.apply(world, self.side, "first", [unit.id])

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "proceed":
            world.then(replace(self, in_order=True))
            return
        unit, length = world.state.units[args[0]], 1
        world.then(replace(self, going=tuple(id_ for id_ in self.going if id_ != unit.id)))
        if unit.storming:
            eliminate_together(world, [unit], "is thrown back into the water", "17.3")
            return
        if unit.id in self.routed:
            length = world.roll(D6, "the length of the retreat")
            text = f"The {world.name_and_hex(unit)} routs {_hexes(length)}."
            world.say(text, "11.5", world.counter(unit).side, "roll", roll=length)
        ways = Ways(world, unit, length)
        enemy = ENEMY[world.counter(unit).side]
        for passable, verdict in ((False, "bar its way at"), (True, "have too low a rating to stop it at")):
            if hexes := sorted(at for at, open_ in ways.tested.items() if open_ == passable):
                world.revealed = True
                text = f"As the {world.counter(unit)} falls back, {SIDE_NAME[enemy]} zones of control"
                world.say(f"{text} {verdict} {listed(labels(hexes))}.", "11.3", enemy)
        world.then(
            Retreat(side, unit.id, length, tuple(ways.paths), ways.fatal, tuple(ways.shelters), ways.lanes)
        )

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        return Prompt("The units retreat one at a time. Choose the order.", "11.3", standing=("retreat",))

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        yield Offer("proceed", "Strongest first", primary=True)
        yield from unit_offers(world, "first", "Begin with", world.among(self.going), "Or begin with")


class Retreat(Choice[FinnishFrontWorld], frozen=True, tag="retreat"):
    """Whether the player is asked goes by `shelters`, not by the fortresses that are really there."""

    unit: str
    length: int
    paths: tuple[Path, ...]
    fatal: bool  # none of the paths is long enough
    shelters: tuple[Path, ...] = ()
    lanes: Path = ()  # every hex that is open to it on the way

    def _owns(self, world: FinnishFrontWorld) -> bool:
        return world.counters[self.unit].side == self.side

    def havens(self, world: FinnishFrontWorld) -> list[Path]:
        return [path for path in self.shelters if self._owns(world) and world.fortified(path[-1])]

    def options(self, world: FinnishFrontWorld) -> dict[Hex, Path]:
        havens = self.havens(world)
        paths = havens if havens and self.fatal else [*self.paths, *havens]
        return {path[-1]: path for path in paths}

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        asked = len(self.paths) > 1 or (self.shelters and self._owns(world))
        return [f"retreat {label(at)}" for at in self.options(world)] if asked else []

    def run(self, world: FinnishFrontWorld) -> None:
        self.apply(world, self.side, "retreat", [label(self.paths[0][-1])])

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        # An enemy who conducts it also chooses which stacks it passes, since it may halt there (11.6).
        stacks = [] if self._owns(world) or self.fatal else [path[-1] for path in self.shelters]
        path = self.options(world)[int(args[0])]
        extra = max(0, len(path) - 1 - self.length)
        full = Ways(world, world.state.units[self.unit], self.length).full if extra else ()
        ways = variants(world, world.counters[self.unit], path, self.lanes, stacks, extra, full)
        world.then(Way(side, tuple(self._going(world, path) for path in ways)))

    def _going(self, world: FinnishFrontWorld, path: Path) -> "Halt":
        owner = world.counters[self.unit].side
        if self._owns(world):
            return Halt(owner, self.unit, path, (), self.fatal and not self.havens(world))
        passed = [path[: path.index(each[-1]) + 1] for each in self.shelters if each[-1] in path[:-1]]
        return Halt(owner, self.unit, path, self.shelters if self.fatal else tuple(passed), self.fatal)

    def refuse(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        if verb != "retreat" or not args or (to := parse_hex(args[0])) not in world.board.terrain:
            return None
        text = (
            f"It must end {_hexes(self.length)} away where there is room, on dry land if it can,"
            " and may enter an enemy zone of control only with the better rating"
        )
        return world.terrain_costs.refuse_ban(world.counters[self.unit], to or 0) or Refusal("11.3", text)

    def intent(self, world: FinnishFrontWorld, side: str, hex_: Hex) -> str | None:
        return f"retreat {label(hex_)}"

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        name = world.name_and_hex(world.state.units[self.unit])
        text = f"Retreat the {name} by {_hexes(self.length)}: click a hex."
        if self.fatal:
            fate = "must halt at a fortress" if self.havens(world) else "is eliminated where it stops"
            text += f" It cannot go far enough, and {fate}."
        return Prompt(text, "11.3" if self._owns(world) else "22.4", standing=("retreat",))

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        area = supplied_area(world, side) if self._owns(world) else world.grid.everywhere
        partisan, havens = world.counters[self.unit].type == "partisan", self.havens(world)
        for at, path in self.options(world).items():
            notes = ["It halts at the fortress."] * (path in havens)
            notes += ["Out of supply."] * (not partisan and not area & world.grid.bit[at])
            text = f"Retreat to {world.board.place_name(at)}"
            yield Offer(
                f"retreat {label(at)}", text, "move", hex=label(at), path=labels(path), detail=" ".join(notes)
            )


class Halt(Choice[FinnishFrontWorld], frozen=True, tag="halt"):
    """Where the enemy conducts a retreat, its owner can still end it at a fortress (11.6).

    He is asked wherever one might be hidden, or the question would tell.
    """

    unit: str
    path: Path
    shelters: tuple[Path, ...]
    fatal: bool

    def havens(self, world: FinnishFrontWorld) -> dict[Hex, Path]:
        return {path[-1]: path for path in self.shelters if world.fortified(path[-1])}

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        halts = [f"halt {label(at)}" for at in self.havens(world)]
        return [*["proceed"] * (not (halts and self.fatal)), *halts] if self.shelters else []

    def run(self, world: FinnishFrontWorld) -> None:
        unit = world.state.units[self.unit]
        if len(self.path) > 1:
            unit = world.update(world.travel(unit, self.path, "retreats", "11.1"), fled=True)
        cause = "cannot retreat far enough, and is eliminated"
        if self.fatal and len(self.path) > 1:  # it has left the battle, and traces from its last hex
            eliminate(world, unit, cause, "11.3", supplied=in_supply(world, unit))
        elif self.fatal:
            eliminate_together(world, [unit], cause, "11.3")

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        if not args:
            self.run(world)
            return
        # Where a halt alone saves the unit, the enemy has yet to choose the path to it (22.4).
        path, unit = self.havens(world)[int(args[0])], world.state.units[self.unit]
        lanes = Ways(world, unit, len(path) - 1).lanes if self.fatal else ()
        ways = variants(world, world.counter(unit), path, lanes)
        world.then(Way(ENEMY[side], tuple(Halt(side, self.unit, way, (), fatal=False) for way in ways)))

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        choice = (
            "It may halt at a fortress on the way."
            if self.havens(world)
            else "You have no fortress on the way."
        )
        text = f"The {world.counters[self.unit]} is being driven to {label(self.path[-1])}. {choice}"
        return Prompt(text, "11.6", standing=("retreat",))

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        if "proceed" in self.actions(world):
            yield Offer("proceed", f"Go on to {label(self.path[-1])}", primary=not self.havens(world))
        yield from (Offer(f"halt {at}", f"Halt at {at}", "move", hex=at) for at in labels(self.havens(world)))


class Way(Choice[FinnishFrontWorld], frozen=True, tag="way"):
    """Where a rout has several paths to one hex, and it matters which is taken."""

    goings: tuple[Halt, ...]

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        return [f"path {number + 1}" for number in range(len(self.goings))] if self.goings[1:] else []

    def run(self, world: FinnishFrontWorld) -> None:
        world.then(self.goings[0])

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        world.then(self.goings[int(args[0]) - 1])

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        text = f"Choose the path to {label(self.goings[0].path[-1])}."
        return Prompt(text, "11.3", standing=("retreat",))

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        for action, going in zip(self.actions(world), self.goings, strict=True):
            done = effects(world, world.counters[going.unit], going.path)
            done += tuple(f"may halt at {label(path[-1])}" for path in going.shelters if not going.fatal)
            text = f"By {listed(labels(going.path[1:-1]))}{f': it {listed(done)}' * bool(done)}"
            yield Offer(action, text, path=labels(going.path))
