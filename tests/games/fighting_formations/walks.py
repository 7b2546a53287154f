"""Positions in which an American unit is about to move."""

from tests.games.fighting_formations.table import ordered

MOVERS = "rifles", "stuart", "greyhound"  # on legs, tracks and wheels


def moving(*units, order="move", **keys):
    return ordered(f"american {order}", *units, **keys).play("select a1")


def cost(unit, action="step 0504", **keys):
    """In MP, or else the section that forbids the step."""
    table = moving(f"{unit} at 0505", dice=[10, 10], **keys)
    return table.play(action).used("a1") if action in table.legal else table.refused(action)
