"""A game's components as data: our house tables, and an owner's own in their place."""
