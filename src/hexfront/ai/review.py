"""A finished game in review: how the chances went, where they turned, and how much of that was dice."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from hexfront.ai.evaluator import Evaluator
from hexfront.ai.playouts import mirrored, play_on
from hexfront.ai.strong import strong_player
from hexfront.ai.weights import shipped_weights, strategy_of
from hexfront.engine.dice import Dice
from hexfront.engine.world import World
from hexfront.errors import BadInput, reading_stored
from hexfront.record.game import Game
from hexfront.record.interventions import in_force
from hexfront.record.journal import Entry, Snapshot, snapshots_after, world_of
from hexfront.view.text import shown

_REROLLS = 6  # of each battle, to learn what could have been expected of it
_MAX_BATTLE_ACTIONS = 16  # the most actions that are played to finish a battle
_TURNING_POINTS = 4
_MIN_SWING = 0.03


class Stretch(Struct, frozen=True):
    """One stage of the game. Chances are those of the first side, with a draw as half a win."""

    title: str
    moment: int  # how many entries of the journal came before it; at the table, how many frames of the replay
    chance: float  # as it ended
    swing: float  # since the stage before
    dice: float  # the part of the swing that its rolls account for
    roll: str  # the log's line on the roll that did most for the swing
    turning: bool = False


class Review(Struct, frozen=True):
    start: float
    stages: tuple[Stretch, ...]
    dice: float  # the sum over the stages
    dice_share: float  # of all the swings, whichever way they went


class _Reviewer:
    def __init__(self, game: Game) -> None:
        self._game, self.strategy = game, strategy_of(game.rules)
        self._weights = weights = shipped_weights(game.rules, game.setup.scenario)
        self.evaluator = Evaluator(game.rules, weights)

    def actions(self) -> Iterator[tuple[int, Entry, World[Any], World[Any]]]:
        """Each action that was not taken back, with the worlds before and after it, read from the record."""
        game = self._game
        standing, first = dict(in_force(game)), game.first_snapshot()
        before = self._world(first)
        for moment, snapshot in enumerate(snapshots_after(first, game.history())):
            after = self._world(snapshot)
            if moment in standing:
                yield moment, standing[moment], before, after
            before = after

    def _world(self, snapshot: Snapshot) -> World[Any]:
        return world_of(self._game.rules, self._game.setup, self._game.pack, snapshot)

    def is_calm(self, world: World[Any]) -> bool:
        return not world.steps or isinstance(world.steps[-1], self.strategy.calm)

    def expected(self, before: World[Any], entry: Entry, moment: int) -> float | None:
        """The chance after this action's battle, over other dice. None if today's rules refuse it."""
        if not before.allows(entry.side, entry.action):
            return None
        total = 0.0
        for number in range(_REROLLS):
            world, dice = before.copy(), Dice.seeded(moment * _REROLLS + number // 2)
            world.dice = mirrored(dice) if number % 2 else dice
            world.act(entry.side, entry.action)
            scripts = {
                side: strong_player(self._game.rules, 0, 0, self._weights) for side in self._game.sides
            }
            for _ in range(_MAX_BATTLE_ACTIONS):
                if self.is_calm(world):
                    break
                play_on(world, scripts)
            total += self.evaluator.chance(world)
        return total / _REROLLS


def reviewed(game: Game) -> Review:
    if game.result is None:
        raise BadInput("A game can be reviewed once it is over.")
    with reading_stored("the course of the game"):
        start, stages = _stages(game, _Reviewer(game))
    swings = sorted((abs(each.swing) for each in stages), reverse=True)
    least = max([_MIN_SWING, *swings[_TURNING_POINTS - 1 : _TURNING_POINTS]])
    stages = [replace(each, turning=abs(each.swing) >= least) for each in stages]
    by_dice, by_play = (
        sum(abs(each.dice) for each in stages),
        sum(abs(each.swing - each.dice) for each in stages),
    )
    review = Review(
        start, tuple(stages), sum(each.dice for each in stages), by_dice and by_dice / (by_dice + by_play)
    )
    return shown(review, game.pack.numbering)


def _stages(game: Game, reviewer: _Reviewer) -> tuple[float, list[Stretch]]:
    strategy, evaluator, stages = reviewer.strategy, reviewer.evaluator, list[Stretch]()
    start = chance = None
    title, begun, lucks = "", 0, list[tuple[float, str]]()
    expected, battle_log = None, ""  # of the battle that is under way

    def close(world: World[Any]) -> None:
        nonlocal chance
        swing, chance = evaluator.chance(world) - (chance or 0), evaluator.chance(world)
        luck, roll = max(((luck * swing, roll) for luck, roll in lucks if roll), default=(0, ""))
        stages.append(
            Stretch(
                title or "Between turns",
                begun,
                chance,
                swing,
                sum(each for each, _ in lucks),
                roll if luck > 0 else "",
            )
        )

    last = None
    for moment, entry, before, last in reviewer.actions():
        if not game.rules.turn(before) and last.steps:  # the set-up
            continue
        if chance is None:
            start = chance = evaluator.chance(before)
            begun = moment
        title = title or strategy.title(before)
        if entry.rolls and expected is None:
            expected, battle_log = reviewer.expected(before, entry, moment), ""
        battle_log = " ".join(
            [battle_log, *(line.text for line in entry.lines if line.kind in ("battle", "roll"))]
        ).strip()
        over = strategy.stage(last) != strategy.stage(before)
        if expected is not None and (over or reviewer.is_calm(last)):
            lucks.append((evaluator.chance(last) - expected, battle_log))
            expected = None
        if over and last.steps:
            close(last)
            title, begun, lucks = "", moment + 1, []
    if last is not None and chance is not None:
        close(last)
    return 0.5 if start is None else start, stages
