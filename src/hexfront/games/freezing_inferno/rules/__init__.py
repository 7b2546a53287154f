"""The rules as functions of a world, by chapter of the rulebook. They ask the players nothing."""
