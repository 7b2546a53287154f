"""One package for each game. The rest of hexfront finds them through the `hexfront.games` entry point."""
