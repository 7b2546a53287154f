"""The rules as functions of the world, by chapter of the rulebook. None of them asks a player anything."""
