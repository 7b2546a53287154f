"""What terrain does to a step (24, and the Terrain Chart)."""

import pytest

from tests.games.fighting_formations.table import rule
from tests.games.fighting_formations.walks import MOVERS, cost, moving

SIDE = ["0505 0504"]


@rule(
    "2",
    "24",
    "24.2",
    "24.6",
    "24.7",
    "24.9",
    "35.1",
    "3.24",
    "aid/trench",
    "aid/crater",
    "aid/woods",
    "aid/field",
)
@pytest.mark.parametrize(
    ("terrain", "passable", "costs"),
    [
        ("open", "", [1, 1, 2]),
        ("rough", "", [2, 2, 3]),
        ("field", "", [1.5, 1, 2.5]),
        ("crater", "", [1, 2, 3]),
        ("trench", "", [2, "aid/trench", "aid/trench"]),
        ("building", "0504", [2, 2, 3]),
        ("building", "", [2, "24.9", "24.9"]),
        ("woods", "0504", [2, 2, 3]),
        ("woods", "", [2, "aid/woods", "aid/woods"]),
    ],
)
def test_each_type_costs_what_the_chart_says(terrain, passable, costs):
    assert [cost(unit, terrain={terrain: "0504"}, passable=passable) for unit in MOVERS] == costs


@rule("24.1", "aid/bocage", "aid/stream", "aid/obstacle")
@pytest.mark.parametrize(
    ("kind", "costs"),
    [
        ("bocage", [4, 8, "aid/bocage"]),
        ("stream", [5, 8, 12]),
        ("obstacle", [3, "aid/obstacle", "aid/obstacle"]),
    ],
)
def test_a_hexside_adds_to_the_hex(kind, costs):
    assert [cost(unit, terrain={"rough": "0504"}, hexsides={kind: SIDE}) for unit in MOVERS] == costs


@rule("24.8")
def test_a_road_replaces_hex_and_hexside_only_along_it():
    ground = {"terrain": {"building": "0504"}, "hexsides": {"stream": SIDE, "bocage": SIDE}}

    assert [cost(unit, roads=SIDE, **ground) for unit in MOVERS] == [1, 0.5, 0.25]
    assert [cost(unit, roads=["0504 0503"], terrain={"rough": "0504"}) for unit in MOVERS] == [2, 2, 3]


@rule("24.55")
def test_the_rulebooks_climbs():
    houses = {"building": "0504 0505"}

    assert cost("stuart", levels={"-1": "0505", "1": "0504"}) == 1 + 6
    assert cost("rifles", levels={"1": "0505", "2": "0504"}, terrain=houses) == 3
    assert cost("rifles", levels={"2": "0505", "1": "0504"}, terrain=houses) == 2


@rule("24.2", "35.22")
def test_a_climb_adds_to_a_road_and_wire_and_reverse_multiply_the_sum():
    assert cost("greyhound", levels={"1": "0504"}, roads=SIDE) == 3.25
    assert cost("stuart", levels={"1": "0504"}, fortifications=["wire at 0504"]) == 8
    assert cost("stuart", "step 0506", terrain={"rough": "0506"}, fortifications=["wire at 0506"]) == 12


@rule("aid/trench")
def test_a_step_along_a_trench_costs_one_whatever_is_there():
    assert cost("rifles", trenches=SIDE, levels={"2": "0504"}, fortifications=["wire at 0504"]) == 1


@rule("24.91")
def test_no_vehicle_crosses_a_built_over_hexside():
    ground = {"passable": "0504 0505", "hexsides": {"joined": SIDE}}

    assert [cost(unit, terrain={"building": SIDE[0]}, **ground) for unit in MOVERS] == [2, "24.91", "24.91"]
    assert cost("stuart", terrain={"woods": SIDE[0]}, **ground) == 2


@rule("24.10", "24.101", "24.103", "35.5", "24.91")
@pytest.mark.parametrize("terrain", ["building", "woods", "trench"])
def test_a_road_leads_through_impassable_ground_in_column(terrain):
    table = moving("stuart at 0505", terrain={terrain: "0504"}, roads=["0505 0504 0503"])
    table.play("step 0504 right")
    assert table.world.in_column(table.unit("a1"))
    assert table.refused("step 0604") == "35.5"

    table.play("pivot n; step 0503")

    assert not table.world.in_column(table.unit("a1"))


@rule("24.102", "3.32")
@pytest.mark.parametrize("there", ["sherman", "stug"])
def test_a_column_holds_three_squads_of_either_side(there):
    units = "stuart-platoon at 0505", f"{there} at 0504", "rifles-platoon at 0504"
    keys = {"terrain": {"building": "0504"}, "passable": "0504", "command": ["american at 0505"]}
    assert moving(*units, order="assault", **keys).refused("step 0504") == "24.102"

    squads = moving(*["stuart at 0505"] * 3, *units[1:], order="assault", **keys).play("add a2")
    assert "step 0504" in squads.legal
    assert squads.play("add a3").refused("step 0504") == "24.102"


@rule("24.102")
def test_a_sides_hidden_vehicles_keep_their_place_in_a_column():
    keys = {"terrain": {"woods": "0504"}, "passable": "0504", "sightings": ["american hidden at 0504 m10"]}

    assert (cost("stuart-platoon", **keys), cost("stuart", **keys)) == ("24.102", 2)


@rule("3.32")
def test_other_hexes_hold_any_number():
    table = moving("stuart-platoon at 0505", *["sherman-platoon at 0504", "rifles-platoon at 0504"] * 5)

    assert len(table.play("step 0504").at("0504")) == 11


@rule("aid/bog", "aid/bocage", "aid/crater")
@pytest.mark.parametrize("order", ["move", "advance"])
@pytest.mark.parametrize(
    ("ground", "roll", "at", "goes_on"),
    [
        ({"hexsides": {"bocage": SIDE}}, 3, "0505", False),
        ({"hexsides": {"bocage": SIDE}}, 4, "0504", True),
        ({"terrain": {"crater": "0504"}}, 3, "0504", False),
        ({"terrain": {"crater": "0504"}}, 4, "0504", True),
        ({"terrain": {"crater": "0504"}, "roads": SIDE}, 1, "0504", True),
    ],
)
def test_a_vehicle_bogs_short_of_a_hedgerow_or_in_a_crater(order, ground, roll, at, goes_on):
    table = moving("stuart at 0505", order=order, dice=[roll], **ground).play("step 0504")

    assert (table.units["a1"], "pivot s" in table.legal) == (at, goes_on)


@rule("aid/bog", "35")
def test_a_group_goes_on_without_its_bogged_vehicle_which_then_draws_op_fire():
    units = "stuart at 0505", "stuart at 0505", "pak-40 at 0502"
    table = moving(*units, hexsides={"bocage": SIDE}, dice=[1, 9]).play("add a2; step 0504")
    assert (table.units["a2"], table.state.actors) == ("0504", ("a2",))

    table.play("decline")

    assert (table.to_move, table.units["a1"], table.state.actors) == ("german", "0505", ("a1",))


CARD = {"american": {"hand": ["mortars"]}}


@rule("aid/breach")
@pytest.mark.parametrize(("roll", "at", "breaches"), [(4, "0504", ((504, 505),)), (3, "0505", ())])
def test_breaching_bocage_takes_a_card_all_mp_and_a_bog_check(roll, at, breaches):
    table = moving("sherman at 0505 s", hexsides={"bocage": SIDE}, dice=[roll], **CARD)
    assert table.refused("breach 0504 mortars") == "aid/breach"

    table.play("pivot n; breach 0504 mortars")
    if breaches:
        table.play("face ne")

    assert (table.units["a1"], table.state.breaches, table.step) == (at, breaches, "TakeCube")
    assert table.state.armies["american"].discards == ("mortars",)


@rule("aid/breach")
@pytest.mark.parametrize("unit", ["sherman", "engineers"])
def test_a_tank_obstacle_is_breached_from_where_the_unit_stands(unit):
    table = moving(f"{unit} at 0505", hexsides={"obstacle": SIDE}, **CARD).play("breach 0504 mortars")

    assert (table.units["a1"], table.state.breaches, table.step) == ("0505", ((504, 505),), "TakeCube")


@rule("aid/breach")
@pytest.mark.parametrize(
    ("unit", "kind", "order", "before", "keys"),
    [
        ("greyhound at 0505", "obstacle", "move", "", CARD),
        ("rifles at 0505", "obstacle", "move", "", CARD),
        ("engineers at 0505", "bocage", "move", "", CARD),
        ("engineers at 0505 shaken", "obstacle", "move", "", CARD),
        ("sherman at 0505", "stream", "move", "", CARD),
        ("sherman at 0505", "bocage", "advance", "", CARD),
        ("sherman at 0506", "bocage", "move", "step 0505", CARD),
        ("sherman at 0505", "bocage", "move", "pivot s; pivot n", CARD),
        ("sherman at 0505", "bocage", "move", "", {}),
    ],
)
def test_who_cannot_breach(unit, kind, order, before, keys):
    table = moving(unit, order=order, hexsides={kind: SIDE}, **keys)

    assert (table.play(before) if before else table).refused("breach 0504 mortars") == "aid/breach"


@rule("aid/breach")
@pytest.mark.parametrize("kind", ["bocage", "obstacle"])
def test_a_breach_opens_the_hexside_to_all(kind):
    assert [cost(unit, hexsides={kind: SIDE}, breaches=SIDE) for unit in MOVERS] == [1, 1, 2]
