"""The data folder: the SQLite database of matches and packs, its layout, and its repair."""
