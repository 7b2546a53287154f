"""Scheduled arrivals come once each, however the turn is changed by hand."""

import pytest

from hexfront.record import interventions
from tests.games.fighting_formations import table as formations
from tests.games.finnish_front import table as front
from tests.games.freezing_inferno import table as inferno


def adjust(table, *adjustments):
    for adjustment in adjustments:
        interventions.adjust(table.game, table.game.sides[0], adjustment)


def pass_until(table, reached):
    """Brings on whatever arrives, and does nothing else."""
    verbs = ("keep", "ready", "suggest", "place", "take", "draw", "pass", "done", "end", "proceed", "cube")
    while not reached():
        legal = table.game.legal_actions()
        table.game.apply(next((each for verb in verbs for each in legal if each.startswith(verb)), legal[0]))


@pytest.mark.parametrize("turns", [[3], [4], [4, 1], [5, 2, 1], [4, 1, 5]])
def test_fighting_formations(turns):
    rows = "american,2,rifles,1,0109,", "american,3,command,1,,", "german,3,stug,1,0901,"
    table = formations.position("rifles at 0505", turn=1, tables=formations.forces(*rows))
    command = table.state.armies["american"].available
    for turn in turns:
        adjust(table, f"set turn {turn}")
        pass_until(table, lambda turn=turn: table.state.turn > turn and table.step == "TakeCube")
        assert sorted(unit.type for unit in table.state.units.values()) == ["rifles", "rifles", "stug"]
        assert table.state.armies["american"].available == command + 1


@pytest.mark.parametrize("side", ["soviet", "finnish"])
@pytest.mark.parametrize("rounds", [[2], [4], [4, 1], [6, 1, 4]])
def test_freezing_inferno(rounds, side):
    rows = "scenario,unit,hex,turn\nstandard,soviet-tank-2,,2\nstandard,finnish-infantry-3,,2"
    scenarios = (
        "scenario,title,summary,set-up,first turn,last turn,key cities,soviet cities\n"
        "standard,War,A war.,placed,1,8,2,5"
    )
    tables = {"placements": rows, "scenarios": scenarios}
    table = inferno.position("soviet hq at 0202", "finnish hq at 0810", tables=tables)
    for number in rounds:
        pass_until(
            table, lambda: (table.game.world.state.side, table.game.world.state.phase) == (side, "actions")
        )
        adjust(table, f"set round {number}")
        pass_until(table, lambda n=number: table.game.world.state.round > n + (side == "finnish"))
        state = table.game.world.state
        assert sorted(unit.kind for unit in state.units.values()) == ["hq", "hq", "infantry", "tank"]
        assert state.waiting["soviet"] == state.waiting["finnish"] == ()


def test_the_finnish_front():
    keys = {"regions": {"finland": "0101"}, "places": ["0101 town Kemi"], "boxes": {"due": ["f-trk-bde"]}}
    table = front.position("s-x at 0909", turn=2, **keys)
    for turn in (7, 3):
        adjust(table, f"set turn {turn}")
        pass_until(table, lambda turn=turn: table.state.turn > turn + 1 and table.step == "Draw")
        assert table.where("f-trk-bde") == "0101"
    assert sum("arrives at Kemi" in line.text for line in table.game.log("axis")) == 1
