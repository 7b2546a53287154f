"""A preview is what the real battle does to the state, for every face of every die."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import isclose, prod
from typing import Any

from msgspec import msgpack

from hexfront import Game
from hexfront.engine.rules import Rules
from hexfront.engine.steps import choices_of
from hexfront.engine.world import World
from hexfront.lab.conformance.probe import (
    Probe,
    Violation,
    loaded_dice,
    passing_action,
    require,
    require_same,
)
from hexfront.view.scene import Odds

Move = tuple[str, str] | None  # a side and its action, unless the step runs by itself
_MAX_STEPS_TO_BATTLE = 200
_MAX_BRANCHES = 40_000  # of one battle with several dice


def check_odds(game: Game, side: str, probe: Probe, only: str | None = None) -> None:
    """Check each preview on offer, or only that of one action."""
    if not game.legal_actions(side):
        return
    offers = game.world.offers(side)
    for offer in [offer for offer in offers if offer.odds and only in (None, offer.action)]:
        assert offer.odds is not None
        *first, action = (part.strip() for part in offer.action.split(";"))
        verb, one_die = action.split()[0], any(outcome.faces for outcome in offer.odds.outcomes)
        if not one_die and probe.branches[verb] > probe.branches_allowed:
            continue
        trial = game.copy()
        if first:
            trial.apply_all(";".join(first), side)
        if one_die:
            _compare(trial, side, action, offer.odds)
        elif (real := _chances(trial, side, action, probe)) is not None:
            _compare_chances(action, offer.odds, real)
            probe.checks[f"previews of {verb}, with several dice"] += 1
        else:
            probe.checks["previews with too many dice to try"] += 1
            continue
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
    move: Move = (side, action)
    for _ in range(_MAX_STEPS_TO_BATTLE):
        before = world.copy()
        _take_step(world, move)
        if (outcome := rules.battle_outcome(before, world)) is not None:
            require(len(dice) == 1, f"The battle of {action!r} takes {len(dice)} rolls, and its preview one")
            return outcome, dice[0]
        if world.state.result is not None:
            break
        move = _passing_move(rules, world)
    raise Violation(f"The offer {action!r} shows odds, but leads to no battle")


def _compare_chances(action: str, odds: Odds, real: dict[str, float]) -> None:
    promised: dict[str, float] = defaultdict(float)
    for outcome in odds.outcomes:
        promised[outcome.meaning] += outcome.chance
    for meaning in promised | real:
        shown, chance = promised.get(meaning, 0), real.get(meaning, 0)
        require(
            isclose(shown, chance, abs_tol=1e-9),
            f"The odds shown for {action!r} are not the real battle's: "
            f"{meaning!r} has a chance of {chance:.6g}, not {shown:.6g}",
        )


def _chances(game: Game, side: str, action: str, probe: Probe) -> dict[str, float] | None:
    """Of each outcome, from every way that the dice can fall; None if there are too many.

    All the branches go on a step at a time, and those that come to the same world are joined.
    """
    rules, verb = game.rules, action.split()[0]
    outcomes: dict[str, float] = defaultdict(float)
    branches, limit = [(game.world, 1.0)], probe.branches[verb] + _MAX_BRANCHES
    for number in range(_MAX_STEPS_TO_BATTLE):
        joined: dict[bytes, tuple[World[Any], float]] = {}
        for before, chance in branches:
            require(before.state.result is None, f"The offer {action!r} shows odds, but leads to no battle")
            move = _passing_move(rules, before) if number else (side, action)
            for world, share in _every_roll(rules, before, move):
                probe.branches[verb] += 1
                if probe.branches[verb] > limit:
                    return None
                if (outcome := rules.battle_outcome(before, world)) is not None:
                    outcomes[outcome] += chance * share
                else:
                    key = msgpack.encode((world.state, world.steps))
                    joined[key] = world, joined.get(key, (world, 0.0))[1] + chance * share
        if not (branches := list(joined.values())):
            return outcomes
    raise Violation(f"The offer {action!r} shows odds, but leads to no battle")


def _every_roll(rules: Rules[Any], before: World[Any], move: Move) -> Iterator[tuple[World[Any], float]]:
    """The world after one step, for each fall of the dice that it casts, with the chance of that fall."""
    scripts: list[tuple[int, ...]] = [()]  # for each of the first dice, the place of its face
    while scripts:
        yield _roll(rules, before, move, scripts)


def _roll(
    rules: Rules[Any], before: World[Any], move: Move, scripts: list[tuple[int, ...]]
) -> tuple[World[Any], float]:
    """Plays the last script. A die beyond its end shows its first face, and adds scripts for the others."""
    world, script = before.copy(), list(scripts.pop())
    sizes: list[int] = []

    def pick(faces: Sequence[int]) -> int:
        if (harmless := rules.harmless_face(world, faces)) is not None:
            return harmless
        if len(sizes) == len(script):
            scripts.extend((*script, place) for place in range(1, len(faces)))
            script.append(0)
        sizes.append(len(faces))
        return faces[script[len(sizes) - 1]]

    world.dice = loaded_dice(pick)
    _take_step(world, move)
    return world, 1 / prod(sizes)


def _take_step(world: World[Any], move: Move) -> None:
    step = world.steps.pop()
    if move is None:
        step.run(world)
    else:
        choices_of(step, move[0]).play(world, move[1])


def _passing_move(rules: Rules[Any], world: World[Any]) -> Move:
    side = world.steps[-1].decider(world)
    if side is None or not world.steps[-1].needs_answer(world) or not (legal := world.legal(side)):
        return None
    return side, passing_action(rules, legal)
