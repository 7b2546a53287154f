"""Victory points, and the end of the game (21.3, 22)."""

from hexfront.games.fighting_formations.constants import NATION, SIGN
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.view.scene import Result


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
