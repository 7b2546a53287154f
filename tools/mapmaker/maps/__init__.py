"""One recipe and one writer for each map, named after its game."""
