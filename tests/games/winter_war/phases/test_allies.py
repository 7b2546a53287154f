"""The Allied intervention (17.2, 19.1, 20.4)."""

import pytest

from tests.games.winter_war.table import block, position

rule = pytest.mark.rule
NORTH = {
    "terrain": {"sea": block("0401", "0901")},
    "countries": {"neutral": block("0101", "0212")},
    "waters": {"arctic ocean": block("0401", "0702")},
    "counts": {"alpine": 1, "legion": 1, "polish": 1, "british": 2},
}
PLACES = ["0602 finnish town Petsamo", "0202 neutral town Kirkenes", "0612 finnish city Oulu"]
LENINGRAD = "0912 soviet city Leningrad 30"


def intervention(count, route):
    keys = {"finnish_event": "allied intervention", "dice": [1, count, route], "places": [*PLACES, LENINGRAD]}
    return position(phase="finnish events", **keys, **NORTH)


def landing(*units, **keys):
    track = {"finnish": ["british on 1 sea"]}
    return position(*units, phase="finnish reinforcement", track=track, **keys, **NORTH).play("take british")


@rule("winter-war", "17.2/allied-intervention")
@pytest.mark.parametrize("count", [5, 6])
def test_a_high_roll_brings_all_five_units(count):
    assert len(intervention(count, 1).track("finnish")) == 5


@rule("winter-war", "17.2/allied-intervention")
def test_finland_picks_as_many_as_it_rolls_and_only_once():
    table = intervention(2, 1).play("take alpine")

    assert table.choices("take") == {"legion", "polish", "british"}
    assert table.play("take british").pass_until("Turn 3").track("finnish") == [("alpine", 2), ("british", 2)]


@rule("winter-war", "17.2/allied-intervention", "20.4")
@pytest.mark.parametrize(("route", "hexes"), [(3, block("0402", "0702")), (4, block("0201", "0212"))])
def test_the_second_roll_sends_them_by_sea_or_overland(route, hexes):
    table = intervention(1, route).play("take polish").pass_until("Finnish reinforcement")

    assert table.play("take polish").choices("place") == set(hexes.split())


@rule("winter-war", "17.2/allied-intervention")
def test_allies_must_reach_finland_and_the_ussr_answers_a_turn_later():
    table = intervention(2, 6).play("take british; take british").pass_until("Finnish reinforcement")
    table.play("take british; place 0205; take british; place 0206; select f001; move 0305; end")

    assert (table.units, table.state.gone) == ({"f001": "0305"}, ("british",))
    assert table.phase == "Turn 3 of 11: Soviet reinforcement"
    assert table.track("soviet") == [("rifle-division", 3), ("tank-brigade", 3)]


@rule("winter-war", "19.1/allies")
@pytest.mark.parametrize(
    ("hex_", "taken", "supplied"),
    [("0806", "", True), ("0806", "0602", False), ("0306", "0602", True), ("0612", "", False)],
    ids=["Petsamo", "Petsamo lost", "Kirkenes", "in a Finnish city"],
)
def test_allies_draw_only_on_petsamo_and_kirkenes(hex_, taken, supplied):
    table = position(f"british at {hex_}", phase="finnish logistics", places=PLACES, taken=taken, **NORTH)

    assert (not table.suppressed) == supplied


@rule("winter-war", "19.1", "19.1/swedish", "19.1/volunteers")
def test_swedes_and_volunteers_are_supplied_as_finns():
    units = ("swedish at 0611", "volunteers at 0610")

    assert position(*units, phase="finnish logistics", places=PLACES, **NORTH).suppressed == set()


@rule("winter-war", "20.4")
def test_a_landing_may_be_in_a_zone_and_goes_no_further():
    table = landing("nkvd at 0603")

    assert table.refused("place 0505") == "20.4"
    assert table.play("place 0602").choices("select") == set()


@rule("winter-war", "20.4", "17.2/radio-intelligence")
@pytest.mark.parametrize("enemy", ["0912", "0602"], ids=["unopposed", "after a fight"])
def test_radio_intelligence_cannot_move_a_landing_until_the_next_turn(enemy):
    table = landing(f"nkvd at {enemy}", "regiment at 0308", result="DE", finnish_event="radio intelligence")
    table.play("place 0602; end; attack 0602" if enemy == "0602" else "place 0602").pass_until(
        "Finnish events"
    )

    assert table.choices("select") == {"f001"}
    assert table.refused("select f002") == "20.4"
    assert table.pass_until("Finnish movement").play("select f002; move 0603").at("0603") == ["british"]


@rule("winter-war", "20.4")
@pytest.mark.parametrize(
    ("result", "actions", "left"),
    [
        ("DE", "attack 0602", "british"),
        ("DW", "attack 0602; retreat 0603", "british"),
        ("NE", "attack 0602", "nkvd"),
        ("AW", "attack 0602", "nkvd"),
        ("DE", "end", "nkvd"),
    ],
)
def test_a_landing_on_the_enemy_clears_the_hex_or_is_lost(result, actions, left):
    table = landing("nkvd at 0602", "nkvd at 0702", result=result).play("place 0602; end")

    assert table.choices("attack") == {"0602"}
    assert "will be eliminated" in table.offer("end").confirm
    assert table.play(actions).at("0602") == [left]


@rule("winter-war", "17.2/allied-intervention")
@pytest.mark.parametrize(
    ("moves", "survives"),
    [("0405", False), ("0305 0405", False), ("0305", True), ("0405 0305", True)],
)
def test_allies_who_come_overland_must_end_that_move_in_finland(moves, survives):
    countries = {"neutral": block("0101", "0212"), "soviet": block("0401", "0912")}
    table = position(
        phase="finnish reinforcement", track={"finnish": ["polish on 1 land"]}, countries=countries
    )
    table.play("take polish; place 0205")
    for hex_ in moves.split():
        table.play(f"select f001; move {hex_}")

    assert bool(table.offer("end").confirm) != survives
    assert bool(table.play("end").units) == survives
    if survives:
        table.pass_until("Turn 2 of 11: Finnish movement").play("select f001; move 0405; end")
        assert table.units == {"f001": "0405"}
