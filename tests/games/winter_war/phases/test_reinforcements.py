"""Reinforcements, airdrops and landings from the sea."""

import json

import pytest

from tests.games.winter_war.table import block, position, rule, selected

FINLAND = ["0202 finnish city Oulu", "0206 finnish town Salla", "0210 finnish fortification Line"]
RUSSIA = {
    "countries": {"soviet": block("0701", "0912")},
    "places": [
        "0910 soviet city Leningrad 30",
        "0906 soviet city Kem 9",
        "0902 soviet city Murmansk 9",
        "0703 soviet city Apart 9",
        "0912 soviet city Luga 9",
    ],
    "rails": [block("0902", "0912")],
}
LENINGRAD = {"places": ["0502 soviet city Leningrad 30"]}
# Two seas, down the first and the last column.
SEAS = {
    "size": (5, 16),
    "terrain": {"sea": block("0101", "0116") + " " + block("0501", "0516")},
    "waters": {"white sea": block("0101", "0216"), "lake onega": block("0401", "0516")},
    "places": [
        "0201 soviet city Kem 9 port",
        "0203 soviet city Soroka 9 port",
        "0205 finnish town Kemi port",
        "0401 soviet city Onega 9 port",
    ],
    "naval": ["amphibious"],
}


def finns(due, *units, places=FINLAND, **keys):
    return position(*units, phase="finnish reinforcement", track={"finnish": due}, places=places, **keys)


def soviets(due, *units, **keys):
    return position(*units, phase="soviet reinforcement", track={"soviet": due}, **RUSSIA | keys)


def sites(unit, *units, side=finns, how="", **keys):
    return side([f"{unit} on 1{how}"], *units, **keys).play(f"take {unit}")


@rule("8.1")
@pytest.mark.parametrize(
    ("unit", "in_towns"),
    [
        ("division", False),
        ("regiment", False),
        ("volunteers", False),
        ("finnish-hq", False),
        ("ski-battalion", True),
        ("tank-detachment", True),
    ],
)
def test_finns_arrive_in_cities_and_forts_and_the_smallest_in_towns_too(unit, in_towns):
    table = sites(unit)

    assert table.choices("place") == {"0202", "0210", *["0206"] * in_towns}
    assert table.refused("place 0505") == "8.1"


@rule("8.1", "8.3", "12.2.2", "18.1", "10.1")
def test_what_closes_a_finnish_place():
    assert sites("regiment", taken="0202").refused("place 0202") == "8.1"
    assert sites("regiment", "nkvd at 0203").refused("place 0202") == "8.3"
    assert sites("regiment", interdicted="0202").refused("place 0202") == "12.2.2"
    assert sites("division", arctic=2).refused("place 0202") == "18.1"
    assert sites("regiment", terrain={"mountain": "0202"}).refused("place 0202") == "10.1"
    assert sites("regiment", places=["0202 soviet city Kem 9"], taken="0202").refused("place 0202") == "8.1"


@rule("25.1.2", "19.1/train")
def test_the_train_arrives_in_a_southern_town_on_the_railway():
    table = sites(
        "train", arctic=2, rails=[block("0201", "0212")], places=[*FINLAND, "0808 finnish city Turku"]
    )

    assert table.choices("place") == {"0206"}


@rule("8.2")
def test_soviets_arrive_in_leningrad_or_up_an_open_railway():
    assert sites("corps", side=soviets).choices("place") == {"0910", "0906", "0902"}
    assert sites("corps", side=soviets).refused("place 0703") == "8.2"
    assert sites("corps", "regiment at 0804", side=soviets).choices("place") == {"0910", "0906"}
    assert sites("corps", "regiment at 0810", side=soviets).choices("place") == {"0910"}
    assert sites("big-corps", side=soviets, arctic=4).refused("place 0902") == "18.1"


@rule("8.2")
def test_a_railway_to_the_south_edge_will_do():
    table = sites("corps", side=soviets, rails=[block("0703", "0712")])

    assert table.choices("place") == {"0910", "0703"}


@rule("8.3", "7.2")
def test_example_reinforcements_overstack_and_then_disperse_at_full_speed():
    table = finns(["regiment on 1"] * 3).play("; ".join(["take regiment; place 0202"] * 3))
    assert table.at("0202") == ["regiment"] * 3

    table.play("select f003; move 0205; end")

    assert (len(table.units), table.choices("lose"), table.suppressed) == (3, set(), set())


@rule("8.0", "8.3", "3.2")
def test_a_unit_comes_on_its_turn_and_may_be_held_back():
    table = finns(["regiment on 2", "division on 4"])
    assert "movement" in table.phase

    assert table.pass_until("Turn 2 of 11: Finnish reinforcement").choices("take") == {"regiment"}
    assert table.pass_until("Turn 4 of 11: Finnish reinforcement").choices("take") == {"regiment", "division"}


@rule("8.4")
def test_air_units_go_to_the_display():
    table = finns(["air on 1", "air on 2"])

    assert (table.state.air["finnish"], table.units, table.track("finnish")) == (1, {}, [("air", 2)])


@rule("7.3")
def test_the_map_is_open_but_the_enemys_track_is_not():
    def soviet_view(due):
        return json.dumps(position("regiment at 0505", track={"finnish": due}).game.view("soviet"))

    assert "2-2-3" in soviet_view([])
    assert soviet_view(["division on 3"]) == soviet_view(["air on 5", "swedish on 6"])
    assert finns(["division on 3"]).panel("Finnish turn track", "finnish").rows == (("3", "6-6-2 division"),)


@rule("11.0")
def test_units_break_down_and_reorganize_off_the_map():
    table = soviets(["big-corps on 1"]).play("take big-corps; break 1")
    assert table.track("soviet") == [("rifle-division", 1)] * 3

    table.play("combine corps 1; take corps; place 0902")

    assert (table.at("0902"), table.track("soviet")) == (["corps"], [("rifle-division", 1)])


@rule("25.1.1", "25.1.2", "22.0", "23.0")
def test_bracketed_units_come_only_with_timoshenko_or_good_morale_and_never_late():
    assert soviets(["corps on 1 bracketed"], timoshenko=True).choices("take") == {"corps"}
    assert soviets(["corps on 1 bracketed"]).track("soviet") == []
    assert finns(["regiment on 1 bracketed"]).choices("take") == {"regiment"}
    assert finns(["regiment on 1 bracketed"], low_morale=True).track("finnish") == []


@rule("25.1.2")
def test_a_regiment_may_stand_in_for_two_missing_ski_battalions_but_not_for_one():
    def short_of(free, **counts):
        return finns(["ski-battalion on 1"] * 2, counts={"ski-battalion": free} | counts)

    assert short_of(0).play("substitute").choices("take") == {"regiment"}
    assert short_of(0).play("decline").track("finnish") == []
    assert short_of(0, regiment=0).track("finnish") == []
    assert short_of(1).track("finnish") == [("ski-battalion", 1)]


@rule("8.1", "20.4")
def test_allies_land_on_the_arctic_coast_even_in_a_zone_and_move_no_further():
    coast = {
        "terrain": {"sea": block("0101", "0901")},
        "waters": {"arctic ocean": block("0101", "0902")},
        "places": [],
    }
    table = sites("british", "nkvd at 0202", how=" sea", countries={"soviet": block("0702", "0902")}, **coast)

    assert table.choices("place") == set(block("0102", "0602").split())
    assert table.refused("place 0603") == "20.4"
    assert table.play("place 0602").refused("select f001") == "20.4"


@rule("8.1", "5.2", "17.2/allied-intervention")
def test_allies_that_come_overland_must_enter_finland_and_bring_a_soviet_answer():
    table = finns(["british on 1 land"] * 2, places=[], countries={"neutral": block("0101", "0212")})
    assert table.play("take british").choices("place") == set(block("0201", "0212").split())

    table.play("place 0205; take british; place 0209; select f001")
    assert table.refused("move 0206") == "5.2"
    assert table.play("move 0305").offer("end").confirm

    assert table.play("end").units == {"f001": "0305"}
    assert table.track("soviet") == [("rifle-division", 2), ("tank-brigade", 2)]


@rule("19.2/paratroops")
def test_paratroops_arrive_in_leningrad_or_on_the_south_edge():
    assert sites("paratroops", side=soviets).choices("place") == {"0910", "0712", "0812", "0912"}


@rule("19.2/paratroops")
def test_a_drop_away_from_the_enemy_needs_no_roll_and_ends_the_move():
    table = selected(
        "paratroops at 0502", "regiment at 0205", terrain={"lake": "0505", "mountain": "0506"}, **LENINGRAD
    )
    for hex_ in ("0509", "0205", "0505", "0506"):
        assert table.refused(f"jump {hex_}") == "19.2/paratroops"

    table.play("jump 0508")

    assert table.units["s001"] == "0508"
    assert "rolls" not in table.log()
    assert table.refused("select s001") == "19.2/paratroops"


@rule("19.2/paratroops")
@pytest.mark.parametrize(("die", "ends"), [(1, "0508"), (4, "0508"), (5, "0502"), (6, None)])
def test_a_drop_beside_the_enemy_is_rolled_for(die, ends):
    table = selected("paratroops at 0502", "regiment at 0509", dice=[die], **LENINGRAD).play("jump 0508")

    assert table.units.get("s001") == ends
    assert table.state.gone == (("paratroops",) if ends is None else ())
    assert table.choices("select") == set()


@rule("19.2/paratroops")
def test_only_paratroops_that_start_in_leningrad_drop():
    assert selected("nkvd at 0502", **LENINGRAD).refused("jump 0508") == "19.2/paratroops"
    table = selected("paratroops at 0501", **LENINGRAD)
    assert table.refused("jump 0505") == "19.2/paratroops"
    assert table.play("move 0502; select s001").refused("jump 0505") == "19.2/paratroops"


@rule("20.2")
def test_example_a_landing_stays_in_its_own_sea_and_within_ten_hexes():
    table = selected("naval-brigade at 0201", "regiment at 0207", **SEAS)

    assert table.choices("sail") == set(block("0202", "0211").split()) - {"0207"}
    for hex_ in ("0401", "0212", "0207", "0105"):
        assert table.refused(f"sail {hex_}") == "20.2"


@rule("20.2")
def test_a_landing_spends_the_marker_and_leaves_the_unit_supplied_and_halted():
    table = selected("rifle-regiment at 0201 suppressed", "naval-brigade at 0203", dice=[4], **SEAS).play(
        "sail 0211"
    )

    assert (table.units["s001"], table.suppressed) == ("0211", set())
    assert table.refused("select s001") == "20.2"
    assert table.play("select s002").refusal("sail 0210") == "The USSR has no amphibious marker (20.2)"


@rule("20.2")
@pytest.mark.parametrize("die", [5, 6])
def test_a_failed_landing_returns_to_any_friendly_port_of_that_sea(die):
    table = selected("rifle-regiment at 0201", dice=[die], **SEAS).play("sail 0211")

    assert table.legal == {"land 0201", "land 0203"}
    assert table.refused("land 0401") == "20.2"
    assert table.play("land 0203").units == {"s001": "0203"}
    assert (table.state.naval, table.choices("select")) == ((), set())


@rule("20.2", "20.3")
def test_who_cannot_sail():
    assert selected("rifle-division at 0201", **SEAS).refused("sail 0209") == "20.2"
    assert selected("nkvd at 0201", **SEAS).refused("sail 0209") == "20.2"
    table = selected("naval-brigade at 0202", **SEAS)
    assert table.refused("sail 0209") == "20.2"
    assert table.play("move 0201; select s001").refused("sail 0209") == "20.2"
    assert selected("naval-brigade at 0201", frozen=True, **SEAS).refused("sail 0209") == "20.3"
