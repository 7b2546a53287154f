"""A take-back: how far it goes, what it undoes, and carrying it out."""

from collections import Counter
from dataclasses import dataclass

from hexfront import BadInput, Game
from hexfront.record import interventions
from hexfront.record.interventions import in_force, is_setting_up
from hexfront.record.journal import Entry
from hexfront.server.messages import HUMAN, Match, Undoing
from hexfront.server.storage.seating import Seating
from hexfront.view.text import shown_text, tokens


def moment_before(game: Game, seating: Seating, side: str, choices: int) -> int:
    """Just before the player's own choice: what a standing order or a route answered does not count."""
    made = seating.seats[side].choices
    if 0 < choices <= len(made):
        return made[-choices]
    moment = interventions.last_choice(game, side) if choices == 1 else None
    if moment is None:
        raise BadInput(
            f"You have only {len(made)} to take back." if made else "You have nothing to take back."
        )
    return moment


@dataclass(frozen=True)
class TakeBack:
    """All actions are undone from `both_from` on, and before that, the side's own from `moment` on."""

    game: Game
    side: str
    moment: int
    both_from: int | None

    @classmethod
    def to(cls, moment: int, game: Game, match: Match, side: str) -> "TakeBack":
        """Where both sides set up at once, the other's set-up is kept."""
        if not is_setting_up(game.world_after(moment)):
            return cls(game, side, moment, moment)
        reveal = next((number for number, entry in in_force(game) if number >= moment and entry.final), None)
        # The computer loses no work by setting up again, and so has a set-up that nobody has seen.
        if reveal is not None and any(match.players[each] != HUMAN for each in game.sides if each != side):
            return cls(game, side, moment, moment)
        return cls(game, side, moment, reveal)

    def undone(self) -> list[tuple[int, Entry]]:
        return [
            (number, entry)
            for number, entry in in_force(self.game, adjustments=True)
            if self._undoes_all_at(number) or (number >= self.moment and entry.side == self.side)
        ]

    def outcome(self) -> Game:
        game = self.game.copy()
        if self.both_from is not None:
            interventions.take_back(game, self.side, self.both_from)
        if self.both_from is None or not all(self._undoes_all_at(number) for number, _ in self.undone()):
            interventions.undo_set_up(game, self.side, self.moment, announced=True)
        return game

    def shown_to(self, viewer: str) -> Undoing:
        """All that it would undo, as far as this side has seen it."""
        game, entries = self.game, [entry for _, entry in self.undone()]
        lines = tuple(line for entry in entries for line in game.lines_of(entry, viewer))
        now, then = game.scene(viewer), self.outcome().scene(viewer)
        if self.both_from is None:
            whose = "your" if viewer == self.side else "your opponent's"
            text = f"Only {whose} own set-up goes back. The other set-up stays as it is."
        else:
            dice = ", dice included" if any(line.roll is not None for line in lines) else ""
            text = f"Play returns to: {then.phase}. All since then is undone{dice}. Later rolls will be new."
        if own := sum(entry.side == viewer for entry in entries):
            text += f" It undoes {own:,} of your own actions."
        # Not every action writes to the log.
        here, there = (Counter((piece.hex, piece.name) for piece in each.pieces) for each in (now, then))
        if hexes := sorted({int(hex_) for hex_, _ in (here - there) + (there - here)}):
            text += shown_text(f" Counters change at {', '.join(tokens(hexes))}.", game.pack.numbering)
        return Undoing(text, lines)

    def _undoes_all_at(self, number: int) -> bool:
        return self.both_from is not None and number >= self.both_from
