"""A set-up with a plan: the suggested one, with the infantry put where it would first want to move to."""

from hexfront.engine.scripted_player import Plan, Why
from hexfront.games.fighting_formations.bots.parameters import Tactics
from hexfront.games.fighting_formations.bots.staff import Staff
from hexfront.games.fighting_formations.phases.set_up import SetUp
from hexfront.games.fighting_formations.rules import placement
from hexfront.games.fighting_formations.world import Field
from hexfront.hexmap.coordinates import label


def _rehearsed(field: Field, side: str) -> Field:
    """As play would begin, with a suggested set-up for an enemy that has yet to make its own."""
    field = field.copy()
    field.act(side, "ready")
    if (enemy := field.to_move) and isinstance(field.steps[-1], SetUp):
        for action in ("suggest", "ready"):
            if action in field.legal(enemy):
                field.act(enemy, action)
    return field


def improve(field: Field, side: str, doctrine: Tactics) -> Plan:
    imagined, orders = _rehearsed(field, side), list[str | Why]()
    for piece in field.state.placed:
        force = field.scenario.forces[piece.force]
        alike = (each for each in imagined.stack(piece.hex) if each.type == force.what)
        unit = next(alike, None)
        if unit is None or piece.hidden or unit.inside or field.types[unit.type].kind != "infantry":
            continue
        lift, trial = f"lift p{field.state.placed.index(piece)}", field.copy()
        trial.act(side, lift)
        mover = Staff(imagined, side, doctrine).mover(unit)
        best = max(placement.sites(trial, force), key=mover.appeal, default=unit.hex)
        if mover.appeal(best) > mover.appeal(unit.hex) + doctrine.least_shift:
            trial.act(side, f"place {label(best)}")
            field = trial
            imagined.update(unit, hex=best)
            orders += [Why("Starting here saves it a move under fire."), lift, f"place {label(best)}"]
    return [*orders, Why("No other piece would be better elsewhere."), "ready"]
