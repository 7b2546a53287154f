"""What the table shows: the board, the pieces and the panels."""
