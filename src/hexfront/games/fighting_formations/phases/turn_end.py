"""The end of a turn (21.12), and of the game (21.3, 22)."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.engine.steps import Choice, Step
from hexfront.games.fighting_formations.constants import (
    CUBES,
    ENEMY,
    FULL_SMOKE,
    NATION,
    ROWS,
    SIDES,
    SIGN,
    THIN_SMOKE,
)
from hexfront.games.fighting_formations.phases.fate import Cast, Faces
from hexfront.games.fighting_formations.phases.set_up import Deploy
from hexfront.games.fighting_formations.state import Command
from hexfront.games.fighting_formations.world import Field
from hexfront.hexmap.coordinates import label
from hexfront.view.scene import Offer, Prompt, Result
from hexfront.wargame.schedules import catch_up


def score(field: Field) -> int:
    """The victory points, with those for the objectives as they are held now."""
    objectives = field.scenario.objectives
    held = sum(objectives[int(at)].points * SIGN[side] for at, side in field.state.control.items())
    return field.state.points + held


def end_game(field: Field) -> None:
    total = score(field)
    winner = field.leader(total)
    margin = f"by {abs(total)} VP" if total else "a tie on points, as they hold the Fate card"
    field.state.result = Result(winner, "points" if total else "fate", f"The {NATION[winner]}s win {margin}.")
    field.say(field.state.result.reason, "21.3" if total else "9.2", winner, "heading")


class FirstTurn(Step[Field], frozen=True, tag="first-turn"):
    def run(self, world: Field) -> None:
        world.say(f"Turn {world.state.turn}", "21.11", None, "heading")
        if not world.state.cubes:
            world.then(*reseeding(world))


class EndTurn(Step[Field], frozen=True, tag="end-turn"):
    def run(self, world: Field) -> None:
        state, scenario = world.state, world.scenario
        if state.turn == scenario.last_turn:
            end_game(world)
            return
        state.turn += 1
        world.say(f"Turn {state.turn}", "21.12", None, "heading")
        due, state.out_of_step = catch_up(state.out_of_step, state.turn, beginning=True)
        arrivals = [Deploy(side, turn) for side in (ENEMY[state.active], state.active) for turn in due]
        world.then(ThinSmoke(), Snipe(state.sniper), Regroup(), *arrivals, *reseeding(world))
        if 0 < scenario.sudden_death <= state.turn:
            world.then(SuddenDeath(side=state.active))


class SuddenDeath(Cast, frozen=True, kw_only=True, tag="sudden-death"):
    section = "21.22"

    def sizes(self, field: Field) -> Faces:
        return 10, 10

    def ends(self, field: Field, faces: Faces) -> bool:
        return sum(faces) < field.state.turn

    def meaning(self, field: Field, faces: Faces) -> str:
        result = "the game ends" if self.ends(field, faces) else "play goes on"
        return f"sudden death needs less than {field.state.turn}, so {result}"

    def loser(self, field: Field, faces: Faces) -> str:
        leader = field.leader(score(field))
        return ENEMY[leader] if self.ends(field, faces) else leader

    def grave(self, field: Field) -> bool:
        return True

    def resolve(self, field: Field) -> None:
        if self.ends(field, self.faces):
            end_game(field)


class ThinSmoke(Step[Field], frozen=True, tag="thin-smoke"):
    def run(self, world: Field) -> None:
        if smoke := world.state.smoke:
            world.state.smoke = {at: THIN_SMOKE for at, level in smoke.items() if level == FULL_SMOKE}
            world.say("Depleted Smoke clears, and full Smoke becomes depleted.", "8.3")


def commands_of(field: Field, side: str) -> list[Command]:
    return [command for command in field.state.commands.values() if command.side == side]


class Snipe(Choice[Field], frozen=True, tag="snipe"):
    def actions(self, world: Field) -> list[str]:
        targets = commands_of(world, ENEMY[self.side])
        return [f"target {command.id}" for command in targets] if len(targets) > 1 else []

    def run(self, world: Field) -> None:
        world.then(
            *(Sniping(side=self.side, target=each.id) for each in commands_of(world, ENEMY[self.side]))
        )

    def apply(self, world: Field, side: str, verb: str, args: list[str]) -> None:
        world.then(Sniping(side=side, target=args[0]))

    def prompt(self, world: Field, side: str) -> Prompt:
        count = len(commands_of(world, ENEMY[side]))
        return Prompt(
            f"Click the Command marker that your sniper aims at. A d10 of {count} or less hits.",
            "21.12/sniper",
        )

    def offers(self, world: Field, side: str) -> Iterator[Offer]:
        for each in commands_of(world, ENEMY[side]):
            text = f"Aim at the {'Tactical' if each.tactical else 'Mission'} Command"
            yield Offer(f"target {each.id}", text, "attack", hex=label(each.hex))


class Sniping(Cast, frozen=True, kw_only=True, tag="sniping"):
    section = "21.12/sniper"
    target: str

    def sizes(self, field: Field) -> Faces:
        return (10,)

    def subject(self) -> str:
        return self.target

    def hits(self, field: Field, faces: Faces) -> bool:
        return faces[0] <= len(commands_of(field, ENEMY[self.side]))

    def meaning(self, field: Field, faces: Faces) -> str:
        at, count = label(field.state.commands[self.target].hex), len(commands_of(field, ENEMY[self.side]))
        result = "hits" if self.hits(field, faces) else "misses"
        return f"the {NATION[self.side]} sniper needs {count} or less, and {result} the Command at {at}"

    def loser(self, field: Field, faces: Faces) -> str:
        return self.against(self.hits(field, faces))

    def grave(self, field: Field) -> bool:
        return True

    def resolve(self, field: Field) -> None:
        if self.hits(field, self.faces):
            field.then(Casualty(ENEMY[self.side], self.target))


class Casualty(Choice[Field], frozen=True, tag="casualty"):
    target: str

    def actions(self, world: Field) -> tuple[str, ...]:
        return "lose", "lower"

    def apply(self, world: Field, side: str, verb: str, args: list[str]) -> None:
        if verb == "lose":
            at = world.state.commands.pop(self.target).hex
            world.say(f"The {NATION[side]} Command at {label(at)} is lost.", "21.12/sniper", side, path=[at])
        else:
            radius = max(0, world.state.armies[side].radius - 1)
            world.change_army(side, radius=radius)
            world.say(f"{NATION[side]} Command & Control is now {radius}.", "21.12/sniper", side)

    def prompt(self, world: Field, side: str) -> Prompt:
        return Prompt("The sniper hits. Choose what you lose for good.", "21.12/sniper")

    def offers(self, world: Field, side: str) -> Iterator[Offer]:
        radius = world.state.armies[side].radius
        yield Offer("lose", f"The Command marker at {label(world.state.commands[self.target].hex)}")
        yield Offer("lower", f"Command radius: {radius} to {max(0, radius - 1)}")


class Regroup(Step[Field], frozen=True, tag="regroup"):
    def run(self, world: Field) -> None:
        state = world.state
        for side in SIDES:
            army, tired = state.armies[side], sum(each.tactical for each in commands_of(world, side))
            world.change_army(side, available=army.available + army.pending, pending=tired)
        state.commands = {
            id_: replace(each, tactical=True) for id_, each in state.commands.items() if not each.tactical
        }
        world.say(
            "Command regroups: pending to available, Tactical to pending, Mission to Tactical.",
            "21.12/regroup",
        )


def reseeding(field: Field) -> list[Step[Field]]:
    return [Reseed(side=field.state.active)] * CUBES


class Reseed(Cast, frozen=True, kw_only=True, tag="reseed"):
    section = "21.12/reseed"

    def sizes(self, field: Field) -> Faces:
        return (ROWS,)

    def meaning(self, field: Field, faces: Faces) -> str:
        return f"cube {len(field.state.cubes) + 1} goes to row {faces[0]}"

    def loser(self, field: Field, faces: Faces) -> None:
        return None

    def resolve(self, field: Field) -> None:
        field.state.cubes = tuple(sorted((*field.state.cubes, *self.faces)))
