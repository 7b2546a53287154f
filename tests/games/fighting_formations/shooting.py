"""Shots and cards, for the tests of fire."""

from tests.games.fighting_formations.table import ordered, position

# With a full cup, the forced die that draws each hit marker.
SHAKEN, PINNED, SUPPRESSED, PANICKED = 0, 8, 17, 26


def aiming(*units, side="american", **keys):
    """In a Fire order, the side's first unit has been selected."""
    return ordered(f"{side} fire", *units, **keys).play(f"select {side[0]}1")


def asset_order(side, card, *units, **keys):
    """The side has given an Asset order, with this card in its hand."""
    keys[side] = {"hand": [card]} | keys.get(side, {})
    return position(*units, initiative=9 if side == "american" else -9, **keys).play("cube 1; order asset")


def holding(*cards):
    return {"hand": cards}


def chance(table, action):
    return table.offer(action).odds.outcomes[0].chance


def hindrance(table, action):
    """The highest die that misses."""
    (text,) = (value for label, value in table.odds(action).items() if label.startswith("Hindrance"))
    return int(text.split()[3])


def cover_of(table, action):
    """For each piece that would roll."""
    return [int(note.label.split("cover ")[1].split()[0]) for note in table.offer(action).odds.notes]


def cited(table, section):
    return [line.text for line in table.game.log(None) if line.section == section]
