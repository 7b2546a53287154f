"""Reinforcements, refits and conversions."""

import pytest

from tests.games.finnish_front.table import during, on, position, rule

FINLAND = {
    "regions": {"finland": "0101 0102 0103 0104 0105 0106", "occupied": "0305", "norway": "0501 0502"},
    "places": ["0101 town Kemi", "0105 city Turku", "0305 town Salla", "0501 town Kirkenes", "0909 town Kem"],
}
RAILWAY = {
    "rails": ["0501 0502 0503 0504 0505 0506 0507 0508"],
    "places": ["0503 town Kem", "0507 town Loukhi", "0508 town Salla", "0101 town Polyarnyy"],
    "regions": {"occupied": "0508"},
    "areas": {"rail exits": "0501", "east edge": "0901 0902"},
}


def arriving(commands, id_, *units, **keys):
    return during("reinforcement", commands, *units, boxes={"due": [id_]}, **{"turn": 9} | keys)


def sites(commands, id_, *units, **keys):
    return arriving(commands, id_, *units, **keys).play(f"take {id_}").choices("place")


@rule("13.1", "13.2", "13.3", "13.4")
def test_a_reinforcement_must_be_placed_and_then_moves_in_full():
    table = arriving("a", "f-trk-bde", turn=4, **FINLAND)
    assert table.refused("done") == "13.3"
    table.play("take f-trk-bde; place 0101; select f-trk-bde; move 0106")

    assert table.used("f-trk-bde") == 5


@rule("13.1", "13.3")
@pytest.mark.parametrize(("commands", "turn", "keys"), [("a", 3, FINLAND), ("2nd", 4, FINLAND), ("a", 4, {})])
def test_it_waits_for_its_turn_its_command_and_a_hex(commands, turn, keys):
    table = arriving(commands, "f-trk-bde", turn=turn, cup=["tfo"], **keys)

    assert (table.step, table.where("f-trk-bde")) == ("Draw", "due")


@rule("13.3", "8.2")
def test_an_arrival_may_overstack_at_a_price():
    table = arriving("a", "f-trk-bde", *(f"f-{name} at 0101" for name in "wxyz"), **FINLAND).play(
        "take f-trk-bde"
    )

    assert "Overstacked" in table.offer("place 0101").confirm
    assert table.play("place 0101").step == "Overstack"


@rule("21.25", "21.27")
def test_where_finns_arrive():
    assert sites("a", "f-trk-bde", **FINLAND) == {"0101", "0105", "0305"}
    assert sites("a", "f-trk-bde", "s-x at 0106", "s-y at 0305", **FINLAND) == {"0101"}
    assert sites("a", "f-1-part", "s-x at 0104", **FINLAND) == {"0101", "0102", "0106", "0305"}


@rule("21.15", "21.25", "21.26")
@pytest.mark.parametrize(
    ("command", "fort", "at"),
    [("a", "f-la-fort", "0102"), ("19th", "g-210-fort", "0103"), ("n", "s-21-fort", "0902")],
)
def test_a_fortress_joins_a_supplied_unit_of_its_nation(command, fort, at):
    units = "f-x at 0102", "g-x at 0103", "s-x at 0902", "f-y at 0109", "g-y at 0108", "s-y at 0909"

    assert sites(command, fort, *units, areas={"axis supply": "0101", "soviet supply": "0901"}) == {at}


@rule("21.26")
def test_germans_arrive_in_norway_and_one_a_turn_in_finland():
    keys = FINLAND | {"areas": {"axis supply": "0101 0105"}, "turn": 4}
    table = during("reinforcement", "aokn", boxes={"due": ["g-193-rgt", "g-388-rgt"]}, **keys)

    assert table.play("take g-193-rgt").choices("place") == {"0101", "0105", "0501"}
    assert table.play("place 0101; take g-388-rgt").refused("place 0105") == "21.26"
    assert table.play("place 0501; done; done").state.happened == ()
    assert sites("aokn", "g-193-rgt", "s-x at 0106", control={"soviet": "0101"}, **keys) == {"0501"}


@rule("21.14", "21.27", "13.3")
@pytest.mark.parametrize(
    ("units", "keys", "hexes"),
    [
        ((), {}, {"0503", "0507"}),
        (("g-x at 0405",), {}, {"0503"}),
        ((), {"control": {"axis": "0503"}}, {"0507"}),
        (("g-x at 0402",), {}, {"0901", "0902"}),
        (("g-x at 0402", "g-y at 0901"), {}, {"0902"}),
    ],
)
def test_soviets_arrive_on_an_open_railway_or_else_the_east_edge(units, keys, hexes):
    assert sites("14th", "s-88-div", *units, **RAILWAY, **keys) == hexes


@rule("21.15")
def test_soviet_partisans_arrive_anywhere_free_in_the_ussr():
    assert sites("n", "s-1-part", "f-x at 0103", size=(1, 6), regions={"occupied": "0101"}) == {
        "0105",
        "0106",
    }


@rule("21.11", "13.1")
def test_a_marker_arrives_as_its_turn_begins():
    boxes = [
        position(phase="turn", turn=turn, boxes={"due": ["b-raf-air"]}).where("b-raf-air") for turn in (1, 2)
    ]

    assert boxes == ["due", "ready"]


@rule("21.23", "13.5", "2.2")
@pytest.mark.parametrize(("to", "box"), [("0305", "invasion"), ("0106", "called")])
def test_entering_finland_proper_calls_up_the_reserves(to, box):
    table = during("movement", "n", "s-x at 0206", boxes={"invasion": ["f-5res-bde"]}, **FINLAND)
    assert table.play(f"select s-x; move {to}").where("f-5res-bde") == box

    assert ("take f-5res-bde" in table.play("done").legal) == (box == "called")


@rule("13.8", "21.24")
def test_a_refit_costs_the_tactical_rating_from_its_own_nations_points():
    boxes = {"refit": ["f-x 1-4-4", "f-y 1-3-4", "g-x 1-4-4 a", "f-2-div"], "dead": ["f-z"]}
    table = during("reinforcement", "a", boxes=boxes, **FINLAND)
    assert table.choices("refit") == {"f-x", "f-y", "g-x"}
    assert (table.refused("refit f-2-div"), table.refused("refit f-z")) == ("4.2", "13.8")
    table.play("refit f-x; place 0101")

    assert (table.choices("refit"), table.refused("refit f-y")) == ({"g-x"}, "13.8")
    assert table.play("done; done; done").state.purses["finnish"] == 6


@rule("21.16", "21.17", "21.24")
@pytest.mark.parametrize(
    ("turn", "holders", "purses"),
    [
        (1, "", (5, 4, 6, 0)),
        (9, "", (7, 4, 4, 0)),
        (1, "sss", (6, 4, 6, 0)),
        (1, "fgg", (5, 4, 6, 2)),
        (1, "ss", (5, 4, 6, 0)),
    ],
)
def test_refit_points(turn, holders, purses):
    units = [f"{nation}-x{row} at 010{3 * row + 1}" for row, nation in enumerate(holders)]
    places = ["0101 town Alakurtti", "0104 town Kestenga", "0107 town Petrozavodsk"]
    table = position(*units, phase="turn", turn=turn, places=places)

    assert table.state.purses == dict(zip(("soviet", "german", "finnish", "axis"), purses, strict=True))


@rule("21.24")
def test_the_bonus_serves_either_nation_and_is_spent_last():
    table = during(
        "reinforcement",
        "a",
        boxes={"refit": ["f-x 1-3-4"]},
        refit_points={"finnish": 2, "axis": 2},
        **FINLAND,
    )
    purses = table.play("refit f-x; place 0101").state.purses

    assert (purses["finnish"], purses["axis"], purses["german"]) == (0, 1, 4)


@rule("26.1", "21.16")
def test_the_dead_can_be_refitted_at_twice_the_cost_and_still_count():
    table = during("reinforcement", "a", boxes={"dead": ["f-1-div"]}, options=on("refit-dead"), **FINLAND)
    assert table.refused("refit f-14-div") == "13.8"
    table.play("refit f-1-div; place 0101")
    assert (table.state.purses["finnish"], table.state.fallen) == (0, ("f-1-div",))

    dead = {"dead": ["s-3-arm", "s-163-mot", "s-5-abn"]}
    soviet = during("reinforcement", "n", boxes=dead, options=on("refit-dead"), **RAILWAY)
    assert (soviet.choices("refit"), soviet.refused("refit s-3-arm")) == ({"s-5-abn"}, "21.16")


@rule("13.9", "21.21")
@pytest.mark.parametrize(
    ("command", "keys", "unit"),
    [
        ("36th", {}, "g-nord-mtn"),
        ("36th", {"turn": 7}, "g-nord-mot"),
        ("36th", {"supplied": False}, "g-nord-mot"),
        ("18th", {}, "g-nord-mot"),
    ],
)
def test_a_conversion_needs_the_old_unit_activated_and_supplied(command, keys, unit):
    table = arriving(command, "g-nord-mtn", "g-nord-mot at 0505", "g-169-div at 0505", **keys)

    assert table.at("0505") == [unit, "g-169-div"]


@rule("13.9")
def test_a_unit_converts_as_soon_as_it_is_refitted():
    table = during(
        "reinforcement", "a", turn=10, boxes={"due": ["f-ps-div"], "refit": ["f-ps-arm"]}, **FINLAND
    )
    assert table.where("f-ps-div") == "due"

    assert (table.play("refit f-ps-arm; place 0101").at("0101"), table.where("f-ps-arm")) == (
        ["f-ps-div"],
        "withdrawn",
    )
