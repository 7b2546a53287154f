"""The state, and the steps that change it."""

from collections.abc import Iterator
from typing import Literal

from bridgehead.kit import BLUE, COVER, RED, RESULTS, Kit
from hexfront.core.dice import D6
from hexfront.core.errors import Refusal
from hexfront.core.hexes import Hex, label
from hexfront.core.scene import Fact, Odds, Offer, Outcome, Prompt, Result
from hexfront.core.steps import Choice, Step
from hexfront.core.world import State, World

LAST_TURN, PACE = 4, 2


class Standing(State, kw_only=True):
    turn: int = 0
    units: dict[str, Hex] = {}  # by id, such as red1
    spent: tuple[str, ...] = ()


def side_of(unit: str) -> str:
    return unit.rstrip("0123456789")


class Field(World[Standing]):
    kit: Kit

    def unit_at(self, at: Hex) -> str | None:
        return next((unit for unit, its in self.state.units.items() if its == at), None)

    def column(self, target: Hex) -> str:
        return "cover" if self.kit.terrain[target] in COVER else "open"


class NextTurn(Step[Field], frozen=True, tag="next-turn"):
    """Section 1."""

    def run(self, world: Field) -> None:
        state = world.state
        if state.turn < LAST_TURN:
            state.turn, state.spent = state.turn + 1, ()
            world.say(f"Turn {state.turn}", "1", kind="heading")
            world.then(Command(RED), Command(BLUE), self)
        elif any(side_of(world.unit_at(town) or "") == RED for town in world.kit.towns):
            state.result = Result(RED, "victory", "Red holds the town.")
        else:
            state.result = Result(BLUE, "victory", "Red does not hold the town.")


class Command(Choice[Field], frozen=True, tag="command"):
    """Section 1."""

    def actions(self, world: Field) -> list[str]:
        own = (unit for unit in sorted(world.state.units) if side_of(unit) == self.side)
        return [*(f"select {unit}" for unit in own if unit not in world.state.spent), "end"]

    def apply(self, world: Field, side: str, verb: str, args: list[str]) -> None:
        if verb == "select":
            world.state.spent += (args[0],)
            world.then(Act(side, args[0]), self)

    def prompt(self, world: Field, side: str) -> Prompt:
        return Prompt("Click a unit, or end your turn.", "1")

    def offers(self, world: Field, side: str) -> Iterator[Offer]:
        for action in world.legal(side)[:-1]:
            yield Offer(action, "Select this unit", "select", piece=action.split()[1])
        yield Offer("end", "End the turn", primary=True)


class Act(Choice[Field], frozen=True, tag="act"):
    """Sections 2 and 3."""

    unit: str
    moved: bool = False

    def actions(self, world: Field) -> list[str]:
        grid, units = world.kit.grid, world.state.units
        here, free = grid.bit[units[self.unit]], world.kit.land & ~grid.set_of(units.values())
        enemies = grid.set_of(at for unit, at in units.items() if side_of(unit) != self.side)
        reach = 0 if self.moved else grid.spread(here, free, PACE)[-1] & free
        return [*grid.actions("move", reach), *grid.actions("attack", grid.around(here) & enemies), "stay"]

    def apply(self, world: Field, side: str, verb: str, args: list[str]) -> None:
        if verb == "move":
            path = (world.state.units[self.unit], int(args[0]))
            world.state.units[self.unit] = path[-1]
            world.say(f"A unit moves to {args[0]}.", "2", side, "move", piece=self.unit, path=path)
            world.then(Act(side, self.unit, moved=True))
        elif verb == "attack":
            world.then(Battle(self.unit, int(args[0])))

    def intent(self, world: Field, side: str, hex_: Hex) -> str:
        return f"{'attack' if world.unit_at(hex_) else 'move'} {label(hex_)}"

    def refuse(self, world: Field, side: str, verb: str, args: list[str]) -> Refusal | None:
        return {
            "move": Refusal("2", f"A unit moves once, over at most {PACE} empty hexes of land"),
            "attack": Refusal("3", "A unit attacks an enemy next to it"),
        }.get(verb)

    def prompt(self, world: Field, side: str) -> Prompt:
        return Prompt("Attack, or stay." if self.moved else "Move, attack, or stay.", "2")

    def offers(self, world: Field, side: str) -> Iterator[Offer]:
        for action in world.legal(side)[:-1]:
            verb, to = action.split()
            if verb == "move":
                yield Offer(action, f"Move to {to}", "move", hex=to)
            else:
                yield Offer(action, f"Attack {to}", "attack", hex=to, odds=odds(world, int(to)))
        yield Offer("stay", "Stay here", primary=True)


class Battle(Step[Field], frozen=True, tag="battle"):
    """Section 3."""

    attacker: str
    target: Hex

    def run(self, world: Field) -> None:
        face = world.roll(D6, "the attack")
        code, side = world.kit.results[world.column(self.target), face], side_of(self.attacker)
        world.say(f"Rolled {face}: {RESULTS[code]}.", "3", side, "battle", path=[self.target], roll=face)
        if loser := {"a": self.attacker, "d": world.unit_at(self.target)}.get(code):
            del world.state.units[loser]
            world.count_loss(side_of(loser))


def odds(world: Field, target: Hex) -> Odds:
    column, outcomes = world.column(target), []
    for code, meaning in RESULTS.items():
        favours: Literal["attacker", "defender", "neither"] = (
            "attacker" if code == "d" else "defender" if code == "a" else "neither"
        )
        if faces := tuple(face for face in D6 if world.kit.results[column, face] == code):
            outcomes.append(Outcome(code.upper(), meaning, len(faces) / 6, faces, favours))
    return Odds(f"Attack on {label(target)}", (Fact("Column", column, "3"),), tuple(outcomes))
