"""Setting up a scenario."""

import pytest

import hexfront
from hexfront.games.fighting_formations import RULES
from tests.games.fighting_formations.table import Table, forces, position, rule

HIDING = "german,,hidden,1,0101-0303,", "german,,pillbox,1,0101-0303,", "german,,pak-40,2,0101-0303,"


def setting_up(*rows, **keys):
    return position(set_up=True, tables=forces(*rows), **keys)


@rule("scenarios", "1.1.1", "21.11", "4.1")
@pytest.mark.parametrize("scenario", [each.id for each in RULES.scenarios])
def test_a_suggested_set_up_starts_each_scenario_as_its_tables_say(scenario):
    table = Table(hexfront.new_game("fighting-formations", scenario=scenario, seed=3))
    terms = table.world.scenario
    assert table.to_move == terms.sets_up_first

    table.pass_set_up()

    state, first = table.state, [force for force in terms.forces if not force.turn]
    assert (table.step, state.turn, len(state.cubes)) == ("TakeCube", terms.first_turn, 10)
    assert terms.cubes in ((), state.cubes)
    for side, army in state.armies.items():
        assert army.available == sum(
            each.count for each in first if (each.side, each.what) == (side, "command")
        )
        assert len(army.hand) == terms.briefs[side].cards * terms.decks


@rule("scenarios")
def test_each_piece_goes_into_its_area_and_can_be_moved_until_all_is_ready():
    table = setting_up("german,,stug,2,0101-0202,", "american,,rifles,1,0909,").play("take 0")
    assert table.choices("place") == {"0101", "0102", "0201", "0202"}
    assert table.why_not("0505") == "scenarios"
    assert table.play("place 0101").refused("ready") == "scenarios"

    table.play("take 0; place 0102; face ne; lift p0; place 0202; ready")

    assert [(unit.hex, unit.facing) for unit in table.state.units.values()] == [(102, 1), (202, 3)]
    assert table.to_move == "american"


@rule("scenarios")
def test_the_enemy_sees_nothing_until_a_side_is_ready():
    table = setting_up("german,,grenadiers,1,0101-0202,")
    before = table.game.view("american"), table.log("american")

    table.play("take 0; place 0102")

    assert (table.game.view("american"), table.log("american")) == before


@rule("scenarios", "24.102", "7")
@pytest.mark.parametrize(
    ("what", "before", "at", "section"),
    [
        ("stug", "", "0101", "24.2"),
        ("stug-platoon", "place 0102; take 0", "0102", "24.102"),
        ("bunker", "place 0201; take 0", "0201", "7"),
        ("hidden", "place 0201; take 0", "0201", "6.1"),
    ],
)
def test_a_piece_sets_up_only_where_it_can_stand(what, before, at, section):
    rows = f"german,,{what},2,0101-0202,", "german,,mg-42,2,0101-0202,"
    table = setting_up(*rows, terrain={"woods": "0101 0102"}, passable="0102")

    assert table.play(f"take 0; {before}".strip("; ")).refused(f"place {at}") == section


@rule("scenarios")
def test_nothing_sets_up_on_an_enemy_unit_or_sighting():
    rows = "german,,mg-42,1,0101,", "german,,dummy,1,0102,", "american,,rifles,1,0101-0104,"
    table = setting_up(*rows).play("suggest; ready; take 2")

    assert table.choices("place") == {"0103", "0104"}


@rule("scenarios", "aid/shelters")
def test_units_start_inside_while_there_is_room_unless_kept_out():
    rows = "german,,bunker,1,0101,", "german,,mg-42,1,0101,", "german,,pak-40-platoon,1,0101,"
    table = setting_up(*rows, "german,,grenadiers,1,0101,").play("take 0; place 0101; face se")

    table.play("take 1; place 0101; outside; take 2; place 0101; take 3; place 0101; ready")

    found = {unit.type: (unit.inside, unit.facing) for unit in table.state.units.values()}
    assert found == {"mg-42": ("", None), "pak-40-platoon": ("w1", 2), "grenadiers": ("", None)}


@rule("6.1", "6.5", "6.51")
def test_a_hidden_marker_needs_a_unit_under_it():
    table = setting_up(*HIDING).play("take 0; place 0202; take 1; hide 0202; take 2; place 0101; take 2")
    assert table.refused("hide 0101") == "6.51"
    assert table.play("place 0202").refused("ready") == "6.51"

    table.play("lift p3; hide 0202; ready")

    assert (table.at("0101"), table.at("0202"), table.state.works) == (["pak-40"], [], {})
    assert table.state.sightings["s1"].hides == ("pillbox", "pak-40")


@rule("6.51")
def test_lifting_a_hidden_marker_returns_what_it_hid():
    table = setting_up(*HIDING).play("take 0; place 0202; take 2; hide 0202; lift p0; drop")

    assert table.state.placed == ()


@rule("6.51")
def test_a_suggestion_leaves_no_hidden_marker_empty():
    table = setting_up("german,,hidden,2,0101-0303,", "german,,mg-42,3,0101-0303,").play("suggest; ready")

    assert [each.hides for each in table.state.sightings.values()] == [("mg-42",)] * 2


@rule("6", "6.1")
def test_the_enemy_cannot_tell_one_sighting_from_another():
    def seen(wire, dummy):
        table = setting_up("german,,wire,1,0101-0102,", "german,,dummy,1,0101-0102,")
        table.play(f"take 0; place {wire}; take 1; place {dummy}; ready")
        return table.game.view("american"), table.log("american")

    assert seen("0101", "0102") == seen("0102", "0101")
