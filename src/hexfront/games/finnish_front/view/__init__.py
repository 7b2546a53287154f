"""What a player sees: the board, the pieces on it, and the panels beside it."""
