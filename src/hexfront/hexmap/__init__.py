"""Hex geometry that knows no game: coordinates, sets of hexes, cheapest paths, and an owner's numbering."""
