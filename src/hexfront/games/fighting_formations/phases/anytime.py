"""What either side may do at any time: place Command (4.2), reveal a marker (6.3), leave a fortification."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.fighting_formations.constants import ENEMY, NATION
from hexfront.games.fighting_formations.phases.sightings import contents, reveal, reveal_warning
from hexfront.games.fighting_formations.rules.losses import take_ground
from hexfront.games.fighting_formations.state import Command
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex, distance, label
from hexfront.hexmap.hex_sets import Grid
from hexfront.view.scene import Offer, Prompt

_GROUP = "Reveal a Sighting marker"


class Interruptible(Choice[FormationsWorld], frozen=True):
    """A decision that either side can break into. It must read all that it needs from the state anew."""

    def choices(self, world: FormationsWorld) -> list[str]:
        """The decider's own actions. With none, the step runs."""
        raise NotImplementedError

    def choose(self, world: FormationsWorld, verb: str, args: list[str]) -> None:
        raise NotImplementedError

    def ask(self, world: FormationsWorld) -> Prompt:
        raise NotImplementedError

    def options(self, world: FormationsWorld) -> Iterable[Offer]:
        raise NotImplementedError

    def objection(self, world: FormationsWorld, verb: str, args: list[str]) -> Refusal | None:
        return None

    def pointing(self, world: FormationsWorld, at: Hex) -> str | None:
        return None

    def actions(self, world: FormationsWorld) -> list[str]:
        choices = self.choices(world)
        return choices and choices + self.actions_out_of_turn(world, self.side)

    def actions_out_of_turn(self, world: FormationsWorld, side: str) -> list[str]:
        state = world.state
        actions = ["command"] if state.armies[side].available else []
        if state.sightings:
            actions += [f"reveal {each.id}" for each in state.sightings.values() if each.side == side]
        if state.works:
            actions += [
                f"leave {each.id}" for each in state.units.values() if each.inside and each.side == side
            ]
        return actions

    def apply(self, world: FormationsWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "command":
            world.then(PlaceCommand(side), self)
        elif verb == "reveal":
            world.then(self)
            reveal(world, world.state.sightings[args[0]])
        elif verb == "leave":
            world.then(self)
            unit = world.state.units[args[0]]
            world.say(
                f"The {world.describe(unit)} leaves its {world.state.works[unit.inside].kind}.",
                "aid/shelters",
                side,
            )
            world.update(unit, inside="")
        else:
            self.choose(world, verb, args)

    def refuse(self, world: FormationsWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        if verb == "command" and not args:
            return Refusal("4.1", "None of your Command markers is available")
        return self.objection(world, verb, args) if side == self.side else None

    def intent(self, world: FormationsWorld, side: str, hex_: Hex) -> str | None:
        return self.pointing(world, hex_) if side == self.side and hex_ in world.board.terrain else None

    def prompt(self, world: FormationsWorld, side: str) -> Prompt:
        return self.ask(world) if side == self.side else Prompt(f"Waiting for the {NATION[self.side]}s.")

    def offers(self, world: FormationsWorld, side: str) -> Iterator[Offer]:
        if side == self.side:
            yield from self.options(world)
        state = world.state
        for action in self.actions_out_of_turn(world, side):
            verb, _, id_ = action.partition(" ")
            if verb == "command":
                text = f"Place Command ({state.armies[side].available} left)"
                yield Offer(action, text, detail="Units in its radius act for free this turn.", section="4.2")
            elif verb == "reveal":
                sighting = state.sightings[id_]
                text, detail = f"Reveal {label(sighting.hex)}", f"It is {contents(world, sighting)}."
                yield Offer(
                    action,
                    text,
                    detail=detail,
                    section="6.3",
                    group=_GROUP,
                    involves=(id_,),
                    confirm=reveal_warning(world, sighting),
                )
            else:
                unit = state.units[id_]
                text = f"{world.types[unit.type].name} at {label(unit.hex)}"
                group = "Leave a fortification"
                yield Offer(action, text, section="aid/shelters", group=group, involves=(id_,))


@lru_cache(maxsize=16)
def _posts(grid: Grid) -> tuple[str, ...]:
    return (*(f"post {label(at)}" for at in grid.hexes), "cancel")


class PlaceCommand(Choice[FormationsWorld], frozen=True, tag="place-command"):
    def actions(self, world: FormationsWorld) -> tuple[str, ...]:
        return _posts(world.board.grid)

    def apply(self, world: FormationsWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "post":
            command = Command(world.new_id("c"), side, int(args[0]))
            world.state.commands[command.id] = command
            world.change_army(side, available=world.state.armies[side].available - 1)
            world.say(f"{NATION[side]} Command is placed at {args[0]}.", "4.2", side, path=[command.hex])
            take_ground(world, command.hex)

    def prompt(self, world: FormationsWorld, side: str) -> Prompt:
        radius = world.state.armies[side].radius
        return Prompt(f"Click a hex for the Command marker. Its radius is {radius}.", "4.2")

    def offers(self, world: FormationsWorld, side: str) -> Iterator[Offer]:
        radius, units = world.state.armies[side].radius, world.units_of(side)
        for at in world.board.grid.hexes:
            near = tuple(unit.id for unit in units if distance(unit.hex, at) <= radius)
            lost = world.holds(ENEMY[side], at) and not world.holds(side, at)
            yield Offer(
                f"post {label(at)}",
                f"Command at {label(at)}",
                "place",
                hex=label(at),
                cost=str(len(near) or ""),
                detail=f"{len(near)} of your units would be under Mission Command.",
                involves=near,
                confirm="The enemy holds this hex, so the marker is captured at once." * lost,
            )
        yield Offer("cancel", "Keep it for later", cancel=True)
