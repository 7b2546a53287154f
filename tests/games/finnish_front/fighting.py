"""Battles on the small map of table.py."""

from tests.games.finnish_front.table import always, during

ATTACKER, DEFENDER = "f-a 6-3-5 at 0505", "s-d at 0504"
NORTH = {"0503", "0404", "0604"}  # next to 0504, and not to 0505
FLANKS = {"0405", "0605"}  # next to both
FORT = "s-f 3-1-0 fortress at"
# A strip of land down column 5.
STRIP = {"terrain": {"sea": " ".join(f"0{column}0{row}" for column in (4, 6) for row in range(1, 10))}}


def combat(*units, commands="a", **keys):
    return during("combat", commands, *units, **keys)


def fought(result, *units, table="assault", dice=(), **keys):
    """The first battle, just after it has rolled this result. `dice` are the rolls that follow."""
    return combat(*(units or (ATTACKER, DEFENDER)), tables=always(result), dice=[1, *dice], **keys).play(
        table
    )


def facts(*units, **keys):
    return combat(*units, **keys).odds("assault")
