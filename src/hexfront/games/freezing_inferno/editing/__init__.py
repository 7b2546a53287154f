"""Games that are made or changed by hand: positions, adjustments, and the checks on them."""
