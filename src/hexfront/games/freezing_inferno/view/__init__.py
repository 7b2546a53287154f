"""What the table draws: the board, the pieces on it, and the panels beside it."""
