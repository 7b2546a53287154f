"""A set-up with a plan: the suggested one, with the infantry put where it would first want to move to."""

from hexfront.engine.scripted_player import ActionList, Why
from hexfront.games.fighting_formations.bots.parameters import FormationsParameters
from hexfront.games.fighting_formations.bots.staff import Staff
from hexfront.games.fighting_formations.phases.set_up import SetUp
from hexfront.games.fighting_formations.rules import placement
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import label


def _rehearsed(world: FormationsWorld, side: str) -> FormationsWorld:
    """As play would begin, with a suggested set-up for an enemy that has yet to make its own."""
    world = world.copy()
    world.act(side, "ready")
    if (enemy := world.to_move) and isinstance(world.steps[-1], SetUp):
        for action in ("suggest", "ready"):
            if world.allows(enemy, action):
                world.act(enemy, action)
    return world


def improve(world: FormationsWorld, side: str, parameters: FormationsParameters) -> ActionList:
    imagined, orders = _rehearsed(world, side), list[str | Why]()
    for piece in world.state.placed:
        force = world.scenario.forces[piece.force]
        alike = (each for each in imagined.stack(piece.hex) if each.type == force.what)
        unit = next(alike, None)
        if unit is None or piece.hidden or unit.inside or world.types[unit.type].kind != "infantry":
            continue
        lift, trial = f"lift p{world.state.placed.index(piece)}", world.copy()
        trial.act(side, lift)
        mover = Staff(imagined, side, parameters).mover(unit)
        best = max(placement.sites(trial, force), key=mover.appeal, default=unit.hex)
        if mover.appeal(best) > mover.appeal(unit.hex) + parameters.least_shift:
            trial.act(side, f"place {label(best)}")
            world = trial
            imagined.update(unit, hex=best)
            orders += [Why("Starting here saves it a move under fire."), lift, f"place {label(best)}"]
    return [*orders, Why("No other piece would be better elsewhere."), "ready"]
