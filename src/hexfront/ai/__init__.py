"""The computer players that suit any game, the search behind `strong`, hints and the review."""
