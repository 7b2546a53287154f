"""The Order Matrix and the Initiative (1, 20, 30, 37)."""

import pytest

from tests.games.fighting_formations.table import position, rule


@rule("1.1", "1.1.2", "30", "20.1")
def test_a_cube_buys_the_order_of_its_row_or_any_below():
    table = position(cubes=[3, 3, 8], initiative=5)
    assert table.choices("cube") == {"3", "8"}
    assert table.refused("cube 4") == table.refused("order move") == "20.1"

    table.play("cube 3")

    assert (table.state.cubes, table.state.initiative) == ((3, 8), 2)
    assert table.choices("order") == {"asset", "move", "fire"}
    assert table.refused("order rally") == "1.1.2"


@rule("1.1", "30")
def test_each_side_reads_its_own_column():
    table = position(initiative=-1).play("cube 2")

    assert (table.to_move, table.state.initiative) == ("german", 1)
    assert table.choices("order") == {"asset", "fire"}


@rule("1.2", "1.2.1", "20")
@pytest.mark.parametrize(
    ("initiative", "fate", "side"),
    [
        (1, "german", "american"),
        (-1, "american", "german"),
        (0, "german", "german"),
        (0, "american", "american"),
    ],
)
def test_the_pawn_says_who_orders_and_fate_breaks_the_tie(initiative, fate, side):
    assert position(initiative=initiative, fate=fate).to_move == side


@rule("20", "20.1")
def test_a_side_goes_on_while_it_keeps_the_initiative_and_pays_even_to_pass():
    table = position(initiative=6).play("cube 2; pass; cube 3; pass")
    assert (table.to_move, table.state.initiative) == ("american", 1)

    table.play("cube 4; pass")

    assert (table.to_move, table.state.initiative, len(table.state.cubes)) == ("german", -3, 7)


def test_the_table_offers_each_order_with_its_cheapest_cube():
    table = position(cubes=[1, 4, 7], initiative=1)

    offered = {offer.action for offer in table.view.offers if ";" in offer.action}

    assert {"cube 1; order asset", "cube 4; order move", "cube 7; order sniper"} <= offered
    assert not any("advance" in action for action in offered)


@rule("37", "1.3.3")
@pytest.mark.parametrize("row", range(5, 11))
def test_sniper_turns_the_marker_and_gives_an_order_from_below_its_own_row(row):
    table = position("rifles at 0505", initiative=1).play(f"cube {row}; order sniper")

    assert table.state.sniper == "american"
    assert table.choices("order") == {"rally", "fire", "move", "asset"}
    assert table.refused("order sniper") == table.refused("order support-1") == "37"
    assert table.play("order move").legal == {"activate a1", "begin"}
    assert table.state.initiative == 1 - row


@rule("20.2", "30", "30.3")
def test_a_reaction_needs_no_cube_and_the_end_of_the_order_clears_all():
    table = position(
        "rifles at 0505 active",
        "browning at 0909 active",
        "grenadiers at 0502",
        order="american move",
        dice=[1, 1],
    )
    table.play("select a1; step 0504; select g1; fire 0504 he; stop")
    assert (table.unit("g1").spent, table.unit("a1").active, table.unit("a2").active) == (True, False, True)

    table.play("end")

    assert not any(unit.active or unit.spent or unit.used for unit in table.state.units.values())
    assert (table.step, len(table.state.cubes)) == ("TakeCube", 10)


@rule("1.4")
def test_only_the_side_with_air_support_can_call_aircraft():
    def plays(air):
        keys = {"american": {"hand": ["thunderbolts"]}, "command": ["american at 0505"], "initiative": 1}
        return position("grenadiers at 0101", air=air, **keys).play("cube 1; order asset").choices("play")

    assert "thunderbolts barrage" in plays("american")
    assert "thunderbolts barrage" not in plays("german")
