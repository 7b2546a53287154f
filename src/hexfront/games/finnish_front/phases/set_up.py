"""Setting up (21.6, 21.9, 21.18). The enemy sees nothing of it until it is complete."""

from collections.abc import Iterator

from hexfront.engine.steps import Choice, Step
from hexfront.errors import Refusal
from hexfront.games.finnish_front.components.counters import Counter
from hexfront.games.finnish_front.constants import AXIS, COMMANDS, ENEMY, SIDE_NAME, SOVIET
from hexfront.games.finnish_front.rules import stacking
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, label, parse_hex
from hexfront.hexmap.hex_sets import HexSet
from hexfront.view.scene import Offer, Prompt


def section_for(side: str) -> str:
    return "21.9" if side == SOVIET else "21.18"


def sites(world: FinnishFrontWorld, counter: Counter) -> HexSet:
    return world.board.areas[counter.area] & ~(
        world.full | world.occupied[ENEMY[counter.side]] | world.terrain_costs.banned(counter)
    )


def waiting(world: FinnishFrontWorld, side: str) -> list[Counter]:
    """A unit that has no room left in its area arrives as a reinforcement."""
    counters = (world.counters[unit.id] for unit in world.boxed(side, "due"))
    return [each for each in counters if each.area and sites(world, each)]


class BeginSetUp(Step[FinnishFrontWorld], frozen=True, tag="begin-set-up"):
    side: str

    def run(self, world: FinnishFrontWorld) -> None:
        world.state.side, world.state.placing = self.side, True
        world.then(SetUp(self.side))


def setting_up() -> list[Step[FinnishFrontWorld]]:
    return [BeginSetUp(SOVIET), BeginSetUp(AXIS)]


class SetUp(Choice[FinnishFrontWorld], frozen=True, tag="set-up"):
    def actions(self, world: FinnishFrontWorld) -> list[str]:
        actions = [f"take {counter.id}" for counter in waiting(world, self.side)] or ["ready"]
        return [*actions, "suggest", *(f"take {unit.id}" for unit in world.boxed(self.side, "map"))]

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "ready":
            world.state.placing, world.revealed = False, True
            world.say(f"The {SIDE_NAME[side]} forces are set up.", section_for(side), side)
            return
        world.then(self)
        if verb == "suggest":
            self._suggest(world)
        else:
            world.then(Station(side, args[0], world.state.units[args[0]].hex))
            world.stow(args[0], "due")

    def _suggest(self, world: FinnishFrontWorld) -> None:
        """Places what is left, or else all anew: the units with the smallest areas first."""
        if not waiting(world, self.side):
            for unit in world.boxed(self.side, "map"):
                world.stow(unit.id, "due")
        for counter in sorted(
            waiting(world, self.side),
            key=lambda each: (world.board.areas[each.area].bit_count() > 9, each.combat == 0, -each.combat),
        ):
            open_ = sites(world, counter)
            choices = [at for at in world.components.setups.get(counter.id, ()) if open_ & world.grid.bit[at]]
            if choices := choices or world.grid.members(open_):
                world.place(counter.id, choices[world.roll(range(len(choices))) if choices[1:] else 0])

    def refuse(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        return (
            Refusal(section_for(side), "Some units have yet to be placed")
            if verb == "ready" and not args
            else None
        )

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        if left := len(waiting(world, side)):
            return Prompt(
                f"Set up {left} unit{'s' * (left > 1)}, or take a suggestion that you can change.",
                section_for(side),
            )
        return Prompt("Click a unit to move it, or say that you are ready.", section_for(side))

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        left, placed = waiting(world, side), world.boxed(side, "map")
        if not left:
            yield Offer("ready", "Ready", primary=True)
        text = "Suggest another" if not left else "Suggest the rest" if placed else "Suggest a deployment"
        yield Offer("suggest", text, primary=bool(left))
        for counter in left:
            yield Offer(
                f"take {counter.id}", str(counter).partition(" ")[2], group=COMMANDS[counter.command].title
            )
        for unit in placed:
            yield Offer(f"take {unit.id}", f"Pick up the {world.counter(unit)}", "select", piece=unit.id)


class Station(Choice[FinnishFrontWorld], frozen=True, tag="station"):
    """A unit is put on top of its stack, so that any order can be made (8.6)."""

    unit: str
    origin: Hex  # 0 if it was not on the map

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        return [*world.grid.actions("place", sites(world, world.counters[self.unit])), "cancel"]

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        if at := int(args[0]) if args else self.origin:
            world.place(self.unit, at)
            stacking.raise_to_top(world, self.unit)

    def refuse(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        counter, at = world.counters[self.unit], parse_hex(args[0]) if verb == "place" and args else None
        if at is None or at not in world.board.terrain:
            return None
        if not world.board.areas[counter.area] & world.grid.bit[at]:
            return Refusal(section_for(side), f"{label(at)} is outside its set-up area ({counter.area})")
        if world.holds(ENEMY[side], at):
            return Refusal("8.3", f"The enemy holds {label(at)}")
        return world.terrain_costs.refuse_ban(counter, at) or Refusal(
            "8.1", f"{label(at)} holds only {world.terrain_costs.limit[at]} units"
        )

    def intent(self, world: FinnishFrontWorld, side: str, hex_: Hex) -> str | None:
        return f"place {label(hex_)}"

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        return Prompt(
            f"Click a hex for the {world.counters[self.unit]}. It goes on top of the stack.",
            section_for(side),
        )

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        for at in world.grid.members(sites(world, world.counters[self.unit])):
            yield Offer(
                f"place {label(at)}", f"Place it at {world.board.place_name(at)}", "place", hex=label(at)
            )
        yield Offer("cancel", "Put it back", cancel=True)
