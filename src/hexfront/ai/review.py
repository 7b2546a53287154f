"""A finished game in review: how the chances went, how much of that was dice, and the worst turns."""

from collections.abc import Callable, Collection
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hexfront.ai.battle_luck import FEWEST_REROLLS, REROLLS, BattleLuck, Rerolls, change_by
from hexfront.ai.better_plans import BetterPlan, better_plan
from hexfront.ai.evaluator import Evaluator
from hexfront.ai.played_stages import PlayedStage, played_stages
from hexfront.ai.weights import shipped_weights
from hexfront.engine.world import World
from hexfront.errors import BadInput, reading_stored
from hexfront.record.game import Game
from hexfront.view.text import shown

_TURNING_POINTS = 4
_MIN_SWING = 0.03
_WORST_TURNS = 3  # of each side
_MIN_LOSS = 0.01  # a turn that lost less is listed only if it has a better plan
_DECIDED = 0.98
_FEWER_REROLLS_AT, _NO_PLANS_AT = 0.25, 0.75  # shares of the time limit


class Stretch(Struct, frozen=True):
    """One stage of the game. Chances are those of the first side, with a draw as half a win."""

    title: str
    moment: int  # how many entries of the journal came before it; at the table, how many frames of the replay
    chance: float  # as it ended
    swing: float  # since the stage before
    dice: float  # the part of the swing that its rolls account for
    roll: str  # the log's line on the roll that did most for the swing
    turning: bool = False


class WorstTurn(Struct, frozen=True):
    side: str
    title: str
    moment: int  # where the side began to plan; counted as in a `Stretch`
    loss: float  # of the side's winning chance, apart from the dice; below zero for a gain
    better: BetterPlan | None = None  # None if the computer found nothing clearly better in its time


class Review(Struct, frozen=True):
    start: float
    stages: tuple[Stretch, ...]
    dice: float  # the sum over the stages
    dice_share: float  # of all the swings, whichever way they went
    worst: tuple[WorstTurn, ...]  # the greatest loss first


class _Turn(Struct, frozen=True):
    summary: WorstTurn
    start: World[Any]
    played: float  # the side's chance after it, with average dice


def reviewed(game: Game, people: Collection[str] = (), time_used: Callable[[], float] = float) -> Review:
    """`people` are the sides whose worst turns are wanted.

    `time_used` gives the share of a time limit that has passed.
    """
    if game.result is None:
        raise BadInput("A game can be reviewed once it is over.")
    weights = shipped_weights(game.rules, game.setup.scenario)
    evaluator, stages, turns = Evaluator(game.rules, weights), list[Stretch](), list[_Turn]()
    with reading_stored("the course of the game"):
        for stage in played_stages(game):
            before = stages[-1].chance if stages else evaluator.chance(stage.start)
            rerolls = REROLLS if time_used() < _FEWER_REROLLS_AT else FEWEST_REROLLS
            lucks = list(Rerolls(game.rules, weights, stage).lucks(rerolls))
            stretch, turn = _judged(game, stage, lucks, before, evaluator.chance(stage.end))
            stages.append(stretch)
            turns += [turn] if turn and turn.summary.side in people else []
    by_dice = sum(abs(each.dice) for each in stages)
    by_play = sum(abs(each.swing - each.dice) for each in stages)
    worst = (_with_better_plan(game, turn, lambda: time_used() > _NO_PLANS_AT) for turn in _worst(turns))
    review = Review(
        stages[0].chance - stages[0].swing if stages else 0.5,
        _with_turning_points(stages),
        sum(each.dice for each in stages),
        by_dice and by_dice / (by_dice + by_play),
        tuple(each for each in worst if each.better or each.loss >= _MIN_LOSS),
    )
    return shown(review, game.pack.numbering)


def _judged(
    game: Game, stage: PlayedStage, lucks: list[BattleLuck], before: float, after: float
) -> tuple[Stretch, _Turn | None]:
    swing = after - before
    dice = change_by(before, sum(each.log_odds for each in lucks))
    luck, roll = max(((each.log_odds * swing, each.text) for each in lucks if each.text), default=(0, ""))
    stretch = Stretch(stage.title, stage.actions[0].moment, after, swing, dice, roll if luck > 0 else "")
    if (planned := stage.planned) is None:
        return stretch, None
    # A better plan would have met the same rolls before it began, such as the weather's.
    earlier = change_by(before, sum(each.log_odds for each in lucks if each.moment < planned.moment))
    side, loss, played = planned.entry.side, dice - swing, max(0.0, min(1.0, after - dice + earlier))
    if side != game.sides[0]:
        loss, played = -loss, 1 - played
    return stretch, _Turn(WorstTurn(side, stage.title, planned.moment, loss), planned.before, played)


def _with_turning_points(stages: list[Stretch]) -> tuple[Stretch, ...]:
    swings = sorted((abs(each.swing) for each in stages), reverse=True)
    least = max([_MIN_SWING, *swings[_TURNING_POINTS - 1 : _TURNING_POINTS]])
    return tuple(replace(each, turning=abs(each.swing) >= least) for each in stages)


def _worst(turns: list[_Turn]) -> list[_Turn]:
    found: list[_Turn] = []
    for turn in sorted(turns, key=lambda turn: -turn.summary.loss):
        listed = sum(each.summary.side == turn.summary.side for each in found)
        matters = turn.summary.loss >= _MIN_LOSS or 1 - _DECIDED < turn.played < _DECIDED
        if matters and listed < _WORST_TURNS:
            found.append(turn)
    return found


def _with_better_plan(game: Game, turn: _Turn, hurry: Callable[[], bool]) -> WorstTurn:
    then = Game(game.rules, game.setup, game.pack, turn.start)
    return replace(turn.summary, better=better_plan(then, turn.summary.side, turn.played, hurry))
