"""Ground movement, terrain, weather and zones of control."""

import pytest

from tests.games.winter_war.table import FINNS, block, position, rule, selected

COLUMN = block("0501", "0512")


@rule("10.0", "2.3")
def test_a_unit_goes_as_far_as_its_movement_factor():
    table = selected("rifle-division at 0505")

    assert len(table.choices("move")) == 6 + 12
    assert (table.cost("0506"), table.cost("0507")) == ("1", "2")
    assert table.refusal("move 0508") == "0508 is 3 MP away, and the unit has 2 (10.0)"


@rule("10.0")
def test_a_move_may_be_made_in_stages_but_nothing_is_saved_for_the_next_turn():
    table = selected("finnish-hq at 0505").play("move 0506; select f001")
    assert table.refused("move 0509") == "10.0"

    table.play("move 0507").pass_until("Turn 2 of 11: Finnish movement").play("select f001")

    assert table.refusal("move 0511") == "0511 is 4 MP away, and the unit has 3 (10.0)"
    assert table.play("move 0510").refused("select f001") == "10.0"


@rule("10.0", "2.3")
def test_a_static_unit_never_moves():
    assert position("coast at 0505", phase=FINNS).refused("select f001") == "10.0"


@rule("10.0")
def test_one_hex_is_always_possible_but_only_as_the_whole_move():
    costly = {"terrain": {"marsh": "0506"}, "hexsides": {"river": ["0505 0506"]}}

    assert (
        selected("rifle-division at 0505", **costly).play("move 0506; select s001").choices("move") == set()
    )
    assert (
        selected("rifle-division at 0504", **costly).play("move 0505; select s001").refused("move 0506")
        == "10.0"
    )


@rule("10.0", "5.1")
def test_a_stack_moves_at_the_pace_of_its_slowest_and_only_its_owner_moves_it():
    table = position("tank-brigade at 0505", "rifle-division at 0505", "nkvd at 0101", "regiment at 0912")
    assert table.choices("select") == {"s001", "s002", "s003"}

    table.play("select s001")
    assert table.refused("add s003") == "10.0"
    assert table.play("add s002").refused("move 0508") == "10.0"
    assert table.play("move 0507").at("0507") == ["rifle-division", "tank-brigade"]


@rule("5.1", "1.2")
def test_the_finnish_player_moves_the_foreign_units():
    table = position("swedish at 0101", "volunteers at 0103", "british at 0105", "nkvd at 0912", phase=FINNS)

    assert table.choices("select") == {"f001", "f002", "f003"}


@rule("10.0", "10.1", "21.1")
@pytest.mark.parametrize(
    ("unit", "keys", "cost"),
    [
        ("regiment", {"terrain": {"forest": "0506"}}, "2"),
        ("ski-battalion", {"terrain": {"forest": "0506"}}, "1"),
        ("regiment", {"terrain": {"marsh": "0506"}}, "2"),
        ("regiment", {"terrain": {"marsh": "0506"}, "frozen": True}, "1"),
        ("regiment", {"terrain": {"forest": "0506"}, "places": ["0506 finnish town Salla"]}, "1"),
        ("regiment", {"hexsides": {"river": ["0505 0506"]}}, "2"),
        ("regiment", {"hexsides": {"lake": ["0505 0506"]}}, "2"),
        ("regiment", {"hexsides": {"river": ["0505 0506"]}, "frozen": True}, "1"),
        ("regiment", {"hexsides": {"lake": ["0505 0506"]}, "frozen": True}, "1"),
        (
            "regiment",
            {"terrain": {"forest": "0506"}, "hexsides": {"river": ["0505 0506"]}, "roads": [COLUMN]},
            "½",
        ),
        ("regiment", {"terrain": {"forest": "0506"}, "roads": ["0506 0507"]}, "2"),
        ("nkvd", {"terrain": {"forest": "0506"}, "rails": [COLUMN]}, "½"),
        ("ski-battalion", {"terrain": {"mountain": "0506"}}, "2"),
        ("ski-brigade", {"terrain": {"mountain": "0506"}}, "2"),
        ("alpine", {"terrain": {"mountain": "0506"}}, "2"),
        ("tank-brigade", {"terrain": {"forest": "0506"}, "roads": [COLUMN]}, "½"),
        ("tank-brigade", {"terrain": {"marsh": "0506"}, "frozen": True}, "1"),
        ("finnish-hq", {"terrain": {"forest": "0506"}}, "2"),
    ],
)
def test_the_cost_of_a_step(unit, keys, cost):
    assert selected(f"{unit} at 0505", **keys).cost("0506") == cost


@rule("10.1", "5.2")
@pytest.mark.parametrize(
    ("unit", "keys", "section"),
    [
        ("regiment", {"terrain": {"sea": "0506"}, "frozen": True}, "10.1"),
        ("regiment", {"terrain": {"ladoga": "0506"}, "frozen": True}, "10.1"),
        ("regiment", {"terrain": {"mountain": "0506"}, "roads": [COLUMN]}, "10.1"),
        ("tank-brigade", {"terrain": {"forest": "0506"}}, "10.1"),
        ("tank-brigade", {"terrain": {"forest": "0506"}, "roads": ["0506 0507"]}, "10.1"),
        ("tank-detachment", {"terrain": {"marsh": "0506"}}, "10.1"),
        ("army-hq", {"terrain": {"forest": "0506"}, "frozen": True}, "10.1"),
        ("regiment", {"countries": {"neutral": "0506"}}, "5.2"),
        ("british", {"countries": {"neutral": "0506"}}, "5.2"),
        ("nkvd", {"countries": {"neutral": "0506"}}, "5.2"),
        ("regiment", {"countries": {"soviet": "0506"}}, None),
    ],
)
def test_ground_that_is_closed(unit, keys, section):
    assert selected(f"{unit} at 0505", **keys).why_not("0506") == section


@rule("18.3", "21.1", "10.1")
@pytest.mark.parametrize("water", ["lake", "ice"])
def test_lakes_and_the_bay_bear_troops_only_in_the_freeze(water):
    assert selected("tank-brigade at 0505", terrain={water: "0506"}).refused("move 0506") == "10.1"
    assert selected("tank-brigade at 0505", terrain={water: "0506"}, frozen=True).cost("0506") == "1"


@rule("10.1", "21.1")
def test_example_a_sea_hexside_is_crossed_only_in_the_freeze():
    strait = {"size": (1, 4), "hexsides": {"sea": ["0102 0103"]}}

    assert selected("regiment at 0102", **strait).refused("move 0103") == "10.1"
    assert selected("regiment at 0102", frozen=True, **strait).cost("0103") == "1"


@rule("21.0", "21.1", "20.3")
def test_the_freeze_comes_on_turn_8_and_takes_the_naval_markers():
    table = position("army-hq at 0505", turn=7, naval=["gunfire", "amphibious"], terrain={"lake": "0506"})
    assert table.play("select s001").refused("move 0506") == "10.1"

    table.play("drop").pass_until("Turn 8").play("select s001")

    assert table.cost("0506") == "1"
    assert table.state.naval == ()


@rule("21.0")
def test_an_early_freeze_lasts():
    table = position("army-hq at 0505", finnish_event="freeze", terrain={"lake": "0506"})

    assert table.pass_until("Turn 3").play("select s001").cost("0506") == "1"


@rule("10.1")
def test_road_and_open_country_mix_in_one_move():
    table = selected("regiment at 0501", roads=[block("0501", "0505")])

    assert (table.cost("0504"), table.cost("0506")) == ("1½", "3")
    assert table.refused("move 0507") == "10.0"


@rule("16.1", "16.0")
@pytest.mark.parametrize("unit", ["regiment", "light-division"])
def test_suppression_halves_movement_and_drops_the_fraction(unit):
    table = selected(f"{unit} at 0505 suppressed", roads=[COLUMN])

    assert table.cost("0507") == "1"
    assert "halved" in table.refusal("move 0508")


@rule("10.2")
def test_a_unit_walks_to_the_railway_rides_for_one_point_and_walks_on():
    table = selected("regiment at 0402", rails=[COLUMN])

    assert (table.cost("0512"), table.cost("0612")) == ("R2", "R3")
    assert table.offer("move 0512").path[:2] == ("0402", "0502")
    assert table.refused("move 0712") == "10.0"


@rule("10.1", "10.2")
def test_example_a_unit_cannot_ride_walk_and_ride_again():
    table = selected("regiment at 0501", rails=[COLUMN]).play(
        "move 0511; select f001; move 0512; select f001"
    )

    assert table.refused("move 0501") == "10.1"
    assert table.play("drop").pass_until("Turn 2 of 11: Finnish movement").state.units["f001"].railed is False


@rule("10.2")
def test_a_journey_by_rail_needs_a_whole_point():
    table = selected("regiment at 0301", rails=[COLUMN], roads=["0402 0502"]).play("move 0401; select f001")

    assert table.play("move 0402; select f001; move 0502; select f001").refused("move 0512") == "10.2"


@rule("10.2")
def test_each_side_rides_only_at_home():
    border = {"rails": [COLUMN], "countries": {"soviet": block("0101", "0906")}, "size": (9, 12)}

    assert selected("rifle-division at 0501", **border).cost("0508") == "R2"
    assert "0509" not in selected("rifle-division at 0501", **border).choices("move")
    assert selected("light-division at 0512", **border).cost("0505") == "R2"
    assert "0504" not in selected("light-division at 0512", **border).choices("move")


@rule("10.2", "9.2")
def test_a_train_journey_may_start_or_end_in_a_zone_but_not_pass_one():
    table = selected("regiment at 0501", "nkvd at 0609", rails=[COLUMN])
    assert table.cost("0508") == "R1"
    assert table.refused("move 0512") == "9.2"

    assert selected("regiment at 0509", "nkvd at 0609", rails=[COLUMN]).cost("0512") == "R1"
    assert "0508" not in selected(
        "light-division at 0509",
        "nkvd at 0609",
        rails=[COLUMN],
        size=(6, 12),
        terrain={"sea": block("0401", "0412")},
    ).choices("move")


@rule("10.2", "16.1", "12.2.2", "10.1")
def test_what_closes_the_railway():
    line = {"rails": [COLUMN], "places": ["0508 finnish town Kemi"]}
    pass_ = {"size": (1, 12), "rails": [block("0101", "0112")], "terrain": {"mountain": "0106"}}

    assert selected("regiment at 0501 suppressed", **line).refused("move 0512") == "16.1"
    assert selected("light-division at 0501", interdicted="0508", **line).refused("move 0512") == "12.2.2"
    assert selected("light-division at 0508", interdicted="0508", **line).cost("0501") == "R1½"
    assert selected("regiment at 0101", **pass_).refused("move 0112") == "10.1"
    assert selected("ski-battalion at 0101", **pass_).cost("0112") == "R1"


@rule("19.1/train")
def test_the_armoured_train_goes_any_distance_on_finnish_rails_and_nowhere_else():
    table = selected("train at 0501", rails=[COLUMN], roads=["0501 0601"], countries={"soviet": "0512"})

    assert table.choices("move") == set(block("0502", "0511").split())
    assert table.refused("move 0601") == table.refused("move 0512") == "19.1/train"
    assert table.play("move 0511; select f001; move 0502").units == {"f001": "0502"}


@rule("19.1/train", "9.2", "12.2.2", "16.1")
def test_what_stops_the_armoured_train():
    line = {"rails": [COLUMN], "places": ["0508 finnish town Kemi"]}
    table = selected("train at 0501", "nkvd at 0606", **line)

    assert table.refused("move 0512") == "9.2"
    assert table.play("move 0505").refused("select f001") == "9.2"
    assert len(table.overlay("Finnish zone of control")) == 6
    assert selected("train at 0501", interdicted="0508", **line).refused("move 0512") == "12.2.2"
    assert position("train at 0501 suppressed", phase=FINNS, **line).refused("select f001") == "19.1/train"


@rule("9.0")
def test_a_zone_is_the_six_hexes_around_whatever_stands_or_grows_there():
    table = position(
        "army-hq at 0505",
        "coast at 0506",
        terrain={"forest": "0504", "marsh": "0405"},
        hexsides={"river": ["0505 0406"], "lake": ["0505 0605"]},
        countries={"soviet": "0606"},
    )

    assert table.overlay("Soviet zone of control") == {"0504", "0506", "0405", "0406", "0605", "0606"}
    assert len(table.overlay("Finnish zone of control")) == 6


@rule("9.0", "9.2", "21.1")
def test_a_zone_stops_at_mountains_water_and_neutrals():
    shore = {
        "terrain": {"mountain": "0504", "lake": "0405", "sea": "0406"},
        "hexsides": {"sea": ["0505 0605"]},
        "countries": {"neutral": "0606"},
    }

    assert position("nkvd at 0505", **shore).overlay("Soviet zone of control") == {"0506"}
    assert position("nkvd at 0505", frozen=True, **shore).overlay("Soviet zone of control") == {
        "0506",
        "0405",
        "0605",
    }
    assert position("ski-brigade at 0504", **shore).overlay("Soviet zone of control") == set()


@rule("9.1", "16.1")
@pytest.mark.parametrize(
    ("unit", "soviet_hexes", "zone"),
    [
        ("regiment at 0505 suppressed", "", 0),
        ("ski-battalion at 0505", "0505", 0),
        ("tank-detachment at 0505", "0505", 0),
        ("ski-detachment at 0505", "0504 0506", 6),
        ("regiment at 0505", "0505", 6),
    ],
)
def test_who_has_no_zone(unit, soviet_hexes, zone):
    assert len(position(unit, countries={"soviet": soviet_hexes}).overlay("Finnish zone of control")) == zone


@rule("9.2")
def test_entering_a_zone_costs_nothing_more_and_ends_the_move():
    table = selected("nkvd at 0503", "regiment at 0505")

    assert table.cost("0504") == "1"
    assert table.refused("move 0505") == "10.0"
    assert table.play("move 0504").refused("select s001") == "9.2"


@rule("9.2")
def test_from_zone_to_zone_only_by_way_of_a_free_hex():
    assert selected("rifle-division at 0504 suppressed", "regiment at 0505").refused("move 0605") == "9.2"
    assert selected("rifle-division at 0504", "regiment at 0505").offer("move 0605").path == (
        "0504",
        "0604",
        "0605",
    )


@rule("9.2")
def test_a_friend_does_not_open_a_zone():
    table = selected(
        "nkvd at 0501",
        "nkvd at 0504",
        "regiment at 0605",
        roads=[COLUMN],
        terrain={"sea": block("0401", "0412")},
    )

    assert table.refused("move 0506") == "9.2"


@rule("18.1")
@pytest.mark.parametrize(
    ("unit", "section"),
    [
        ("big-corps", "18.1"),
        ("division", "18.1"),
        ("corps", None),
        ("shock-corps", None),
        ("light-division", None),
    ],
)
def test_the_largest_units_stay_south_of_the_a_line(unit, section):
    assert selected(f"{unit} at 0505", arctic=4).why_not("0504") == section


@rule("18.2")
def test_finns_and_their_zones_stay_out_of_leningrad():
    table = selected("regiment at 0505", places=["0506 soviet city Leningrad 30"])

    assert table.refused("move 0506") == "18.2"
    assert table.overlay("Finnish zone of control") == {"0504", "0405", "0406", "0605", "0606"}
    assert (
        len(
            position("nkvd at 0506", places=["0506 soviet city Leningrad 30"]).overlay(
                "Soviet zone of control"
            )
        )
        == 6
    )


@rule("24.3")
@pytest.mark.parametrize("unit", ["ski-battalion", "ski-detachment"])
def test_skiers_infiltrate_one_hex_and_stop(unit):
    table = selected(f"{unit} at 0504", "nkvd at 0505", rules="infiltration")

    assert table.cost("0605") == "1"
    assert table.play("move 0605").refused("select f001") == "9.2"


@rule("24.3", "23.0", "24.5")
@pytest.mark.parametrize(
    ("units", "keys"),
    [
        (["ski-battalion at 0504", "nkvd at 0505"], {"rules": ""}),
        (["regiment at 0504", "nkvd at 0505"], {}),
        (["tank-detachment at 0504", "nkvd at 0505"], {}),
        (["ski-battalion at 0504 suppressed", "nkvd at 0505"], {}),
        (["ski-battalion at 0504", "nkvd at 0505"], {"low_morale": True}),
        (
            ["ski-battalion at 0504", "nkvd at 0505", "cavalry at 0705"],
            {"rules": "infiltration better-prepared"},
        ),
        (
            ["ski-battalion at 0504", "nkvd at 0505", "ski-brigade at 0404"],
            {"rules": "infiltration better-prepared"},
        ),
    ],
)
def test_who_cannot_infiltrate(units, keys):
    table = selected(*units, terrain={"sea": "0604"}, **{"rules": "infiltration"} | keys)

    assert table.refused("move 0605") == "9.2"


@rule("5.3", "5.2")
def test_example_viipuri_stays_with_the_last_side_to_enter():
    table = position(
        "army-hq at 0503",
        "finnish-hq at 0508",
        places=["0505 finnish city Viipuri", "0101 finnish city Turku"],
    )
    assert table.captured == {}

    assert table.play("select s001; move 0505").captured == {"0505": "soviet"}
    assert table.pass_until("Turn 2").play("select s001; move 0503").captured == {"0505": "soviet"}
    assert table.pass_until("Finnish movement").play("select f001; move 0505").captured == {}


@rule("5.3")
def test_passing_through_takes_a_place():
    assert selected("nkvd at 0504", places=["0505 finnish town Salla"]).play("move 0506").captured == {
        "0505": "soviet"
    }


@rule("5.4")
@pytest.mark.parametrize(
    ("finn", "points"), [("regiment at 0507", 5), ("regiment at 0506", 0), ("regiment at 0506 suppressed", 5)]
)
def test_a_place_in_an_enemy_zone_is_disputed_even_if_occupied(finn, points):
    table = position("nkvd at 0505", finn, places=["0505 finnish town Salla"])

    assert table.panel("Soviet victory points").title == f"Soviet victory points: {points}"
