"""A preview is what the real battle does to the state, for every face of the die."""

from collections.abc import Sequence
from math import isclose
from typing import Any

from hexfront import Game
from hexfront.core.rules import Rules
from hexfront.core.scene import Odds
from hexfront.core.world import World
from hexfront.lab.conformance.probe import Probe, Violation, loaded_dice, require, require_same

_MAX_STEPS_TO_BATTLE = 200


def check_odds(game: Game, side: str, probe: Probe, only: str | None = None) -> None:
    """Check each preview on offer, or only that of one action."""
    if not game.legal_actions(side):
        return
    offers = game.world.steps[-1].offers(game.world, side)
    for offer in [offer for offer in offers if offer.odds and only in (None, offer.action)]:
        assert offer.odds is not None
        *first, action = (part.strip() for part in offer.action.split(";"))
        trial = game.copy()
        if first:
            trial.apply_all(";".join(first), side)
        _compare(trial, side, action, offer.odds)
        probe.checks["previews"] += 1


def _compare(game: Game, side: str, action: str, odds: Odds) -> None:
    problem = f"The odds shown for {action!r} are not the real battle's"
    promised = {face: outcome.meaning for outcome in odds.outcomes for face in outcome.faces}
    require(
        len(promised) == sum(len(outcome.faces) for outcome in odds.outcomes), f"{problem}: a face repeats"
    )
    _, die = _fight(game, side, action, None)
    real = {face: _fight(game, side, action, face)[0] for face in dict.fromkeys(die)}
    require_same(promised, real, problem)
    for outcome in odds.outcomes:
        chance = sum(face in outcome.faces for face in die) / len(die)
        require(isclose(outcome.chance, chance), f"{problem}: {outcome.code} has a chance of {chance}")


def _fight(game: Game, side: str, action: str, face: int | None) -> tuple[str, Sequence[int]]:
    """What the battle does with this face, or any, and all its die's faces. Nothing interferes on the way."""
    rules, world = game.rules, game.world.copy()
    dice: list[Sequence[int]] = []

    def pick(faces: Sequence[int]) -> int:
        if (harmless := rules.harmless_face(world, faces)) is not None:
            return harmless
        dice.append(faces)
        return faces[0] if face is None else face

    world.dice = loaded_dice(pick)
    choice: tuple[str, str] | None = (side, action)
    for _ in range(_MAX_STEPS_TO_BATTLE):
        before, step = world.copy(), world.steps.pop()
        if choice is None:
            step.run(world)
        else:
            verb, *args = choice[1].split()
            step.apply(world, choice[0], verb, args)
        if (outcome := rules.battle_outcome(before, world)) is not None:
            require(len(dice) == 1, f"The battle of {action!r} takes {len(dice)} rolls, and its preview one")
            return outcome, dice[0]
        if world.state.result is not None:
            break
        choice = _passing_choice(rules, world)
    raise Violation(f"The offer {action!r} shows odds, but leads to no battle")


def _passing_choice(rules: Rules[Any], world: World[Any]) -> tuple[str, str] | None:
    world.memo = {}
    side = world.steps[-1].decider(world)
    if side is None or not (legal := world.legal(side)):
        return None
    passes = (action for verb in rules.passing_verbs for action in legal if action.split()[0] == verb)
    return side, next(passes, legal[0])
