"""Command markers on the map (4)."""

import pytest

from tests.games.fighting_formations.table import ordered, position, rule


def where(table):
    return {id_: f"{command.hex:04}" for id_, command in table.state.commands.items()}


@rule("4", "4.1", "4.2", "1.5")
def test_available_command_goes_anywhere_mission_side_up():
    table = position(initiative=1, american={"available": 1, "pending": 1}).play("command")
    assert len(table.choices("post")) == 81

    table.play("post 0109")

    assert (where(table), table.state.commands["c1"].tactical) == ({"c1": "0109"}, False)
    assert table.step == "TakeCube"
    assert table.refused("command") == "4.1"


@rule("4.2")
def test_the_inactive_side_places_command_during_the_enemys_order():
    table = ordered("american move", "rifles at 0505", german={"available": 1}).play("select a1")
    assert table.game.legal_actions("german") == ("command",)

    table.game.apply("command", "german")
    table.play("post 0101")

    assert (where(table), table.to_move, table.step) == ({"c1": "0101"}, "american", "Moving")


@rule("4.2")
def test_command_cannot_come_between_a_roll_and_its_result():
    table = position(cubes=[], ask_fate=True, german={"available": 1}, american={"available": 1})

    assert table.legal == {"keep", "reroll"}
    assert table.game.legal_actions("american") == ()


@rule("4.3", "4.31", "1.6")
@pytest.mark.parametrize(("radius", "costs"), [(0, [0, 2, 2, 2]), (1, [0, 0, 2, 2]), (2, [0, 0, 0, 2])])
def test_the_radius_ignores_terrain_and_enemies(radius, costs):
    table = position(
        "grenadiers at 0504",
        command=["american at 0505"],
        american={"radius": radius},
        terrain={"woods": "0504"},
    )

    assert [table.world.command_cost("american", at) for at in (505, 504, 503, 502)] == costs
    assert table.world.command_cost("german", 505) == 2


@rule("4.31", "4.32")
def test_mission_command_trumps_tactical():
    table = position(command=["american at 0505 tactical", "american at 0502"])

    assert [table.world.command_cost("american", at) for at in (504, 505)] == [0, 1]


@rule("4.33", "4.35")
def test_command_is_picked_up_and_left_on_the_way_for_free():
    table = ordered("american move", "rifles at 0505", command=["american at 0504", "german at 0101"])
    table.play("select a1")
    assert table.refused("carry c1") == table.refused("carry c2") == "4.33"

    table.play("step 0504; carry c1; step 0503; park c1; step 0502")

    assert (where(table)["c1"], table.used("a1")) == ("0503", 3)


@rule("4.33", "31.1")
def test_command_rides_along_in_an_advance_and_not_with_the_next_unit():
    table = ordered("american advance", "rifles at 0505", "rifles at 0504", command=["american at 0505"])

    table.play("select a1; carry c1; step 0504; select a2; step 0503")

    assert where(table) == {"c1": "0504"}


@rule("4.33", "22.2")
def test_command_that_leaves_the_map_is_gone():
    terms = {"exits": {"american": "0501"}}
    table = ordered("american move", "rifles at 0501", command=["american at 0501"], terms=terms)

    army = table.play("select a1; carry c1; exit").state.armies["american"]

    assert (where(table), army.available, army.pending) == ({}, 0, 0)


@rule("4.34", "4.35")
def test_command_is_captured_in_passing_and_bars_nobody():
    table = ordered("american move", "rifles at 0505", command=["german at 0504"])

    table.play("select a1; step 0504; step 0503")

    assert (where(table), table.state.armies["german"].pending) == ({}, 0)


@rule("4.34")
def test_command_is_safe_in_melee_until_its_last_friend_leaves():
    table = ordered("american advance", "rifles at 0505", "grenadiers at 0505", command=["american at 0505"])
    assert where(table) == {"c1": "0505"}

    assert where(table.play("select a1; step 0504")) == {}


@rule("4.34", "4.2")
def test_command_placed_on_the_enemy_is_lost_after_a_warning():
    table = position("grenadiers at 0101", initiative=1, american={"available": 1}).play("command")
    assert table.offer("post 0101").confirm
    assert not table.offer("post 0102").confirm

    assert where(table.play("post 0101")) == {}


@rule("4.35")
def test_command_takes_no_objective_and_uncovers_nothing():
    keys = {"terms": {"objectives": {"0505": 1}}, "sightings": ["german dummy at 0505"]}
    table = position(initiative=1, american={"available": 1}, **keys).play("command; post 0505")

    assert (table.state.control, list(table.state.sightings)) == ({}, ["s1"])
