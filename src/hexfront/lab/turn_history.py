"""How a game stood at the end of each turn."""

from msgspec import Struct

from hexfront import Game
from hexfront.hexmap.coordinates import Hex


class Turn(Struct, frozen=True, array_like=True):
    number: int  # 0 for the set-up
    ground: dict[str, tuple[Hex, ...]]  # where each side's ground units stand
    losses: dict[str, int]  # since the game began


class TurnHistory:
    def __init__(self, game: Game) -> None:
        self.turns: list[Turn] = []
        self._turn = game.rules.turn(game.world)

    def follow(self, game: Game) -> None:
        """Call this after each action."""
        turn = game.rules.turn(game.world)
        if turn != self._turn:
            self._record(game, self._turn)
        if game.result is not None:
            self._record(game, turn)
        self._turn = turn

    def _record(self, game: Game, number: int) -> None:
        pieces = [p for p in game.rules.scene(game.world, None, reveal=True).pieces if not p.aloft]
        ground = {side: tuple(sorted({int(p.hex) for p in pieces if p.side == side})) for side in game.sides}
        self.turns.append(Turn(number, ground, losses_of(game)))


def losses_of(game: Game) -> dict[str, int]:
    return {side: game.world.losses.get(side, 0) for side in game.sides}
