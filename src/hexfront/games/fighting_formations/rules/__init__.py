"""The rules as functions of the world, by chapter of the rulebook. They ask nothing, and push no step."""
