"""Columns and shifts (14.0, 14.1)."""

import pytest

from tests.games.winter_war.table import every_roll, position

rule = pytest.mark.rule
DIVISION, FINNS = "rifle-division at 0504", "regiment at 0505"
PLAIN = {"Attack to defence": "6:2 = 300%", "Column": "300-399%"}


def odds(*units, side="soviet", target="0505", **keys):
    return position(*units, phase=f"{side} combat", **keys).odds(f"attack {target}")


def shifts(*units, **keys):
    return {cause: value for cause, value in odds(*units, **keys).items() if cause not in PLAIN}


@rule("winter-war", "14.0")
def test_example_1_odds_beyond_the_table_use_its_end_columns():
    units = ("big-corps at 0504", "ski-battalion at 0505")

    assert odds(*units, side="finnish", target="0504") == {"Attack to defence": "1:12 = 8%", "Column": "≤49%"}
    assert odds(*units) == {"Attack to defence": "20:1 = 2000%", "Column": "≥700%"}


@rule("winter-war", "14.0")
def test_example_2_a_shift_counts_from_the_last_column():
    assert (
        odds("big-corps at 0504", "ski-battalion at 0505", terrain={"marsh": "0505"})["Column"] == "600-699%"
    )


@rule("winter-war", "14.0")
@pytest.mark.parametrize(
    ("attacker", "defender", "percent", "column"),
    [
        ("rifle-regiment", "swedish", "2:3 = 66%", "50-99%"),
        ("rifle-regiment", "light-division", "2:4 = 50%", "50-99%"),
        ("rifle-division", "division", "6:6 = 100%", "100-149%"),
        ("nkvd", "ski-detachment", "1:0", "≥700%"),
    ],
)
def test_the_percentage_is_rounded_down(attacker, defender, percent, column):
    assert odds(f"{attacker} at 0504", f"{defender} at 0505") == {
        "Attack to defence": percent,
        "Column": column,
    }


@rule("winter-war", "14.0")
def test_shifts_are_netted_before_the_table_limits_them():
    found = odds("big-corps at 0504", f"{FINNS} suppressed", terrain={"marsh": "0505"})

    assert found["Column"] == "≥700%"
    assert odds("nkvd at 0504 suppressed", "division at 0505")["Column"] == "≤49%"


@rule("winter-war", "14.0")
@pytest.mark.parametrize(("die", "code"), [(1, "AE"), (3, "NE"), (6, "DE")])
def test_the_die_picks_the_row(die, code):
    chart = "roll,0,300\n1,AW,AE\n2,AW,NE\n3,AW,NE\n4,AW,NE\n5,AW,DE\n6,AW,DE"
    table = position(DIVISION, FINNS, phase="soviet combat", tables={"combat": chart}, dice=[die])
    outcomes = table.offer("attack 0505").odds.outcomes

    assert [(each.code, each.faces) for each in outcomes] == [("AE", (1,)), ("NE", (2, 3, 4)), ("DE", (5, 6))]
    assert f"Roll {die} gives {code}" in table.play("attack 0505").log()


@rule("winter-war", "14.1")
@pytest.mark.parametrize(
    ("hexes", "concentric"),
    [("0504 0506", True), ("0504 0406 0606", True), ("0504 0606", False), ("0504 0405 0605", False)],
)
def test_a_concentric_attack_holds_or_touches_all_six_neighbours(hexes, concentric):
    found = shifts(*(f"rifle-regiment at {at}" for at in hexes.split()), FINNS)

    assert found == ({"Concentric attack": "1 column right"} if concentric else {})


@rule("winter-war", "14.1")
def test_only_units_in_the_attack_make_it_concentric():
    assert shifts(DIVISION, "army-hq at 0506", FINNS) == {}


@rule("winter-war", "14.1", "16.1")
@pytest.mark.parametrize(
    ("suppressed", "column"),
    [
        ((), "300-399%"),
        ((0, 2), "300-399%"),
        ((2, 3), "500-599%"),
        ((0, 1), "150-199%"),
        (range(4), "300-399%"),
    ],
)
def test_suppression_shifts_only_if_all_of_a_side_has_it(suppressed, column):
    units = [unit + " suppressed" * (n in suppressed) for n, unit in enumerate([DIVISION] * 2 + [FINNS] * 2)]

    assert odds(*units)["Column"] == column


@rule("winter-war", "14.1")
def test_only_the_best_terrain_counts_and_a_road_changes_nothing():
    keys = {"terrain": {"marsh": "0505"}, "hexsides": {"river": ["0504 0505"]}, "roads": ["0504 0505"]}

    assert shifts(DIVISION, FINNS, **keys) == {"Marsh": "1 column left"}
    assert shifts(DIVISION, FINNS, places=["0505 finnish city Viipuri"], **keys) == {"City": "2 columns left"}


@rule("winter-war", "14.1")
@pytest.mark.parametrize("kind", ["river", "lake"])
def test_a_river_helps_only_if_every_attacker_crosses_it(kind):
    hexsides = {kind: ["0504 0505"]}

    assert shifts(DIVISION, FINNS, hexsides=hexsides) == {"River": "1 column left"}
    assert shifts(DIVISION, "nkvd at 0405", FINNS, hexsides=hexsides) == {}
    assert shifts(DIVISION, FINNS, hexsides=hexsides, frozen=True) == {}


@rule("winter-war", "14.1")
def test_some_terrain_helps_one_side_only():
    woods = {"forest": "0504 0505"}

    assert shifts(DIVISION, FINNS, terrain=woods) == {"Forest": "1 column left"}
    assert shifts(DIVISION, FINNS, terrain=woods, side="finnish", target="0504") == {}


@rule("winter-war", "14.1")
def test_several_hexes_defend_with_the_best_terrain_among_them():
    assert shifts(DIVISION, FINNS, "regiment at 0503", terrain={"marsh": "0503"}) == {
        "Marsh": "1 column left"
    }


@rule("winter-war", "14.1")
def test_no_attack_crosses_the_sea_until_it_freezes():
    units, strait = (DIVISION, "rifle-division at 0506", FINNS), {"sea": ["0504 0505"]}

    assert position(*units, phase="finnish combat", hexsides=strait).refused("attack 0504") == "14.1"
    assert odds(DIVISION, FINNS, hexsides=strait, frozen=True) == PLAIN


@rule("winter-war", "14.1", "21.1")
@pytest.mark.parametrize("water", ["ice", "lake"])
def test_ice_favours_the_attacker(water):
    assert odds(DIVISION, FINNS, terrain={water: "0505"}, frozen=True)["Column"] == "400-499%"


@rule("winter-war", "14.2")
@pytest.mark.parametrize(
    ("side", "target", "builder", "code"),
    [
        ("soviet", "0505", "finnish", "NE"),
        ("soviet", "0505", "soviet", "DE"),
        ("finnish", "0504", "soviet", "NE"),
        ("finnish", "0504", "finnish", "DE"),
    ],
)
def test_bracketed_results_apply_in_a_side_s_own_fortification(side, target, builder, code):
    table = position(
        DIVISION,
        FINNS,
        phase=f"{side} combat",
        places=[f"{target} {builder} fortification Line", "0101 finnish city Turku"],
        tables={"combat": every_roll({"0": "DE(NE)"})},
    )

    assert [each.code for each in table.offer(f"attack {target}").odds.outcomes] == [code]
    assert bool(table.play(f"attack {target}").at(target)) == (code == "NE")
