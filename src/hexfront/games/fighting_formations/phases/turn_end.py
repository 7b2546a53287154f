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
from hexfront.games.fighting_formations.phases.fate import Faces, Roll
from hexfront.games.fighting_formations.phases.set_up import Deploy
from hexfront.games.fighting_formations.state import Command
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import label
from hexfront.view.scene import Offer, Prompt, Result
from hexfront.wargame.schedules import catch_up


def score(world: FormationsWorld) -> int:
    """The victory points, with those for the objectives as they are held now."""
    objectives = world.scenario.objectives
    held = sum(objectives[int(at)].points * SIGN[side] for at, side in world.state.control.items())
    return world.state.points + held


def end_game(world: FormationsWorld) -> None:
    total = score(world)
    winner = world.leader(total)
    margin = f"by {abs(total)} VP" if total else "a tie on points, as they hold the Fate card"
    world.state.result = Result(winner, "points" if total else "fate", f"The {NATION[winner]}s win {margin}.")
    world.say(world.state.result.reason, "21.3" if total else "9.2", winner, "heading")


class FirstTurn(Step[FormationsWorld], frozen=True, tag="first-turn"):
    def run(self, world: FormationsWorld) -> None:
        world.say(f"Turn {world.state.turn}", "21.11", None, "heading")
        if not world.state.cubes:
            world.then(*reseeding(world))


class EndTurn(Step[FormationsWorld], frozen=True, tag="end-turn"):
    def run(self, world: FormationsWorld) -> None:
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


class SuddenDeath(Roll, frozen=True, kw_only=True, tag="sudden-death"):
    section = "21.22"

    def sizes(self, world: FormationsWorld) -> Faces:
        return 10, 10

    def ends(self, world: FormationsWorld, faces: Faces) -> bool:
        return sum(faces) < world.state.turn

    def meaning(self, world: FormationsWorld, faces: Faces) -> str:
        result = "the game ends" if self.ends(world, faces) else "play goes on"
        return f"sudden death needs less than {world.state.turn}, so {result}"

    def loser(self, world: FormationsWorld, faces: Faces) -> str:
        leader = world.leader(score(world))
        return ENEMY[leader] if self.ends(world, faces) else leader

    def risks_a_loss(self, world: FormationsWorld) -> bool:
        return True

    def resolve(self, world: FormationsWorld) -> None:
        if self.ends(world, self.faces):
            end_game(world)


class ThinSmoke(Step[FormationsWorld], frozen=True, tag="thin-smoke"):
    def run(self, world: FormationsWorld) -> None:
        if smoke := world.state.smoke:
            world.state.smoke = {at: THIN_SMOKE for at, level in smoke.items() if level == FULL_SMOKE}
            world.say("Depleted Smoke clears, and full Smoke becomes depleted.", "8.3")


def commands_of(world: FormationsWorld, side: str) -> list[Command]:
    return [command for command in world.state.commands.values() if command.side == side]


class Snipe(Choice[FormationsWorld], frozen=True, tag="snipe"):
    def actions(self, world: FormationsWorld) -> list[str]:
        targets = commands_of(world, ENEMY[self.side])
        return [f"target {command.id}" for command in targets] if len(targets) > 1 else []

    def run(self, world: FormationsWorld) -> None:
        world.then(
            *(Sniping(side=self.side, target=each.id) for each in commands_of(world, ENEMY[self.side]))
        )

    def apply(self, world: FormationsWorld, side: str, verb: str, args: list[str]) -> None:
        world.then(Sniping(side=side, target=args[0]))

    def prompt(self, world: FormationsWorld, side: str) -> Prompt:
        count = len(commands_of(world, ENEMY[side]))
        return Prompt(
            f"Click the Command marker that your sniper aims at. A d10 of {count} or less hits.",
            "21.12/sniper",
        )

    def offers(self, world: FormationsWorld, side: str) -> Iterator[Offer]:
        for each in commands_of(world, ENEMY[side]):
            text = f"Aim at the {'Tactical' if each.tactical else 'Mission'} Command"
            yield Offer(f"target {each.id}", text, "attack", hex=label(each.hex))


class Sniping(Roll, frozen=True, kw_only=True, tag="sniping"):
    section = "21.12/sniper"
    target: str

    def sizes(self, world: FormationsWorld) -> Faces:
        return (10,)

    def subject(self) -> str:
        return self.target

    def hits(self, world: FormationsWorld, faces: Faces) -> bool:
        return faces[0] <= len(commands_of(world, ENEMY[self.side]))

    def meaning(self, world: FormationsWorld, faces: Faces) -> str:
        at, count = label(world.state.commands[self.target].hex), len(commands_of(world, ENEMY[self.side]))
        result = "hits" if self.hits(world, faces) else "misses"
        return f"the {NATION[self.side]} sniper needs {count} or less, and {result} the Command at {at}"

    def loser(self, world: FormationsWorld, faces: Faces) -> str:
        return self.against(self.hits(world, faces))

    def risks_a_loss(self, world: FormationsWorld) -> bool:
        return True

    def resolve(self, world: FormationsWorld) -> None:
        if self.hits(world, self.faces):
            world.then(Casualty(ENEMY[self.side], self.target))


class Casualty(Choice[FormationsWorld], frozen=True, tag="casualty"):
    target: str

    def actions(self, world: FormationsWorld) -> tuple[str, ...]:
        return "lose", "lower"

    def apply(self, world: FormationsWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "lose":
            at = world.state.commands.pop(self.target).hex
            world.say(f"The {NATION[side]} Command at {label(at)} is lost.", "21.12/sniper", side, path=[at])
        else:
            radius = max(0, world.state.armies[side].radius - 1)
            world.change_army(side, radius=radius)
            world.say(f"{NATION[side]} Command & Control is now {radius}.", "21.12/sniper", side)

    def prompt(self, world: FormationsWorld, side: str) -> Prompt:
        return Prompt("The sniper hits. Choose what you lose for good.", "21.12/sniper")

    def offers(self, world: FormationsWorld, side: str) -> Iterator[Offer]:
        radius = world.state.armies[side].radius
        yield Offer("lose", f"The Command marker at {label(world.state.commands[self.target].hex)}")
        yield Offer("lower", f"Command radius: {radius} to {max(0, radius - 1)}")


class Regroup(Step[FormationsWorld], frozen=True, tag="regroup"):
    def run(self, world: FormationsWorld) -> None:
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


def reseeding(world: FormationsWorld) -> list[Step[FormationsWorld]]:
    return [Reseed(side=world.state.active)] * CUBES


class Reseed(Roll, frozen=True, kw_only=True, tag="reseed"):
    section = "21.12/reseed"

    def sizes(self, world: FormationsWorld) -> Faces:
        return (ROWS,)

    def meaning(self, world: FormationsWorld, faces: Faces) -> str:
        return f"cube {len(world.state.cubes) + 1} goes to row {faces[0]}"

    def loser(self, world: FormationsWorld, faces: Faces) -> None:
        return None

    def resolve(self, world: FormationsWorld) -> None:
        world.state.cubes = tuple(sorted((*world.state.cubes, *self.faces)))
