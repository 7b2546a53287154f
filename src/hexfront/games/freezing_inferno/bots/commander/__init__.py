"""The scripts that `strong` chooses from. They plan by fronts, where `basic` goes down a list."""

from hexfront.games.freezing_inferno.bots.commander.turn import Commander

__all__ = ["Commander"]
