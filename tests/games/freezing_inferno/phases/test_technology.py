"""Chapter 11."""

import pytest

from tests.games.freezing_inferno.table import by_roll, position


def lab(side="soviet", funds=50, modules="technology", **keys):
    return position(round=2, phase=f"{side} research", funds={side: funds}, modules=modules, **keys)


def status(table, name):
    """The USSR's, then Finland's."""
    return next(row[1:] for row in table.panel("Research").rows if row[0] == name)


def forecast(table, side):
    return next((fact.value for fact in table.panel("Weather", side).facts if fact.label == "Forecast"), None)


@pytest.mark.rule("freezing-inferno", "11", "11.1", "11.2", "11.3", "11.4", "11.5")
@pytest.mark.parametrize(
    ("side", "own"), [("soviet", "howitzer kv2 aerosani"), ("finnish", "motti molotov sniper")]
)
def test_each_sides_columns_and_what_a_field_costs(side, own):
    columns = lab(side).choices("research")
    costs = {column: 50 - sum(lab(side).play(f"research {column}").funds) for column in columns}

    assert costs == {"meteorology": 1, "espionage": 3, "sabotage": 3} | dict.fromkeys(own.split(), 3)


@pytest.mark.rule("freezing-inferno", "11")
def test_a_column_advances_two_fields_a_turn_up_to_the_sixth_while_the_money_lasts():
    table = lab(funds=11, research={"soviet sabotage": 5}).play(
        "research kv2; research kv2; research sabotage"
    )

    assert "at most 2 fields" in table.refusal("research kv2")
    assert "last field" in table.refusal("research sabotage")
    assert "costs 3 MC, and you have 2" in table.refusal("research espionage")
    assert table.refused("activate kv2") == "11"
    assert status(table, "KV-2 tank") == ("field 2", "")


@pytest.mark.rule("freezing-inferno", "11")
@pytest.mark.parametrize("field", [3, 4, 5, 6])
def test_activation_needs_a_roll_up_to_the_field_and_failure_starts_the_column_again(field):
    for die, outcome in ((field, "active"), (field + 1, "start")):
        table = lab(research={"soviet kv2": field}, dice=[die]).play("activate kv2")
        assert status(table, "KV-2 tank")[0] == outcome


@pytest.mark.rule("freezing-inferno", "11")
def test_a_column_is_tried_once_in_a_turn():
    tables = {"research_fields": "field,roll below,markers\n1,4,1"}
    table = lab(tables=tables, dice=[8]).play("research kv2; activate kv2; research kv2")

    assert "tried once" in table.refusal("activate kv2")


@pytest.mark.rule("freezing-inferno", "11.2", "11.3")
@pytest.mark.parametrize("column", ["espionage", "sabotage"])
@pytest.mark.parametrize(
    ("field", "markers"), [(3, "1 marker"), (4, "2 markers"), (5, "3 markers"), (6, "4 markers")]
)
def test_the_field_gives_the_number_of_markers_and_the_column_can_be_used_again(column, field, markers):
    table = lab(research={f"soviet {column}": field}, dice=[1]).play(f"activate {column}; research {column}")

    assert status(table, column.title())[0] == f"field 1, {markers}"


@pytest.mark.rule("freezing-inferno", "11.4", "11.5")
@pytest.mark.parametrize(
    ("side", "first", "second", "section"),
    [("finnish", "motti", "sniper", "11.4"), ("soviet", "kv2", "aerosani", "11.5")],
)
def test_one_national_column_at_a_time(side, first, second, section):
    table = lab(side, research={f"{side} {first}": 3}, dice=[1])
    assert table.refused(f"research {second}") == section

    table.play(f"activate {first}; research {second}")
    assert "active already" in table.refusal(f"research {first}")


@pytest.mark.rule("freezing-inferno", "11.1")
def test_the_forecast_is_secret_and_comes_true():
    dice = [1, 1, 1, 9, 12, 1, 1, 1]  # card, weather, forecast; card, forecast
    table = position(modules="weather technology", advances=["finnish meteorology"], dice=dice).play(
        "end; end"
    )

    assert [forecast(table, side) for side in ("finnish", "soviet", None)] == ["Cold, fog", None, None]
    assert "fog" in table.log("finnish")
    assert "fog" not in table.log("soviet")
    assert "12" not in table.log("soviet")
    assert "Weather: cold, fog" in table.play("end; end").log("soviet")


@pytest.mark.rule("freezing-inferno", "11.1")
def test_both_sides_share_one_forecast_and_the_last_round_has_none():
    advances = ["finnish meteorology", "soviet meteorology"]
    table = position(modules="weather technology", advances=advances, round=6, dice=[1, 1, 1, 4, 7])

    table.pass_until("Round 7")
    assert [forecast(table, side) for side in ("finnish", "soviet")] == ["Icy, snow"] * 2
    assert forecast(table.pass_until("Round 8"), "soviet") is None


def spied_attack(markers, dice):
    table = position(
        "soviet tank 5 at 0504",
        "finnish infantry 5 at 0505",
        tables={"ground_combat": by_roll("1/-", "2/-", "3/-")},
        modules="technology",
        markers=markers,
        dice=dice,
    )
    return table.play("select st1; attack 0505")


@pytest.mark.rule("freezing-inferno", "11.2")
def test_the_roller_decides_first_and_each_new_roll_is_put_to_both():
    table, asked = spied_attack({"soviet espionage": 2, "finnish espionage": 1}, [3, 1, 2]), []
    assert "You roll 3 in the battle at 0505: attacker loses 3" in table.view.prompt.text
    for answer in ("reroll", "keep", "reroll", "keep"):
        asked.append(table.to_move)
        table.play(answer)

    assert asked == ["soviet", "soviet", "finnish", "soviet"]
    assert table.units["st1"] == ("0504", 3)
    assert status(table, "Espionage") == ("1 marker", "start")


@pytest.mark.rule("freezing-inferno", "11.2")
def test_research_lobbying_and_flak_can_be_rerolled_but_not_the_weather():
    keys = {"markers": {"finnish espionage": 1}, "modules": "technology diplomacy weather"}

    table = lab(research={"soviet kv2": 3}, dice=[1, 8], **keys).play("activate kv2; reroll")
    assert status(table, "KV-2 tank")[0] == "start"

    table = position(round=2, phase="soviet diplomacy", funds={"soviet": 3}, dice=[1, 10], **keys)
    assert "rolls 10 for lobbying: a failure" in table.play("lobby; reroll").log()

    table = position(
        "soviet bomber 5 at 0101", "finnish aa at 0108", airports={"A": "soviet 0101"}, dice=[8, 1], **keys
    )
    assert table.play("select sb1; strike 0108; reroll").units["sb1"][1] == 4

    assert position(**keys).play("end; end").legal == {"end"}


@pytest.mark.rule("freezing-inferno", "11.3")
def test_a_sabotaged_unit_misses_its_next_turn():
    units = ("finnish tank 5 at 0505", "finnish hq at 0101")
    table = position(*units, modules="technology", markers={"soviet sabotage": 2})

    assert table.play("sabotage; target ft1; sabotage").legal == {"target fh1"}
    assert table.play("target fh1").refused("sabotage") == "11.3"
    assert table.play("end").refused("select ft1") == "11.3"
    assert "select ft1" in table.play("end; end").legal


@pytest.mark.rule("freezing-inferno", "11.4/motti")
@pytest.mark.parametrize(("kind", "free"), [("infantry", True), ("tank", False)])
def test_motti_tactics_free_the_infantry_from_zones(kind, free):
    table = position(
        f"finnish {kind} 5 at 0503", "soviet hq at 0505", phase="finnish actions", advances=["finnish motti"]
    )

    assert bool(table.play(f"select f{kind[0]}1; move 0504").choices("move")) == free


@pytest.mark.rule("freezing-inferno", "11.4/motti")
def test_motti_tactics_do_not_open_supply_lines():
    units = ("finnish infantry 5 at 0106", "finnish hq at 0101", "soviet hq at 0203")

    assert position(*units, size=(2, 9), advances=["finnish motti"], traced=True).badges("fi1") == {"OOS"}


@pytest.mark.parametrize(
    ("advance", "effect"),
    [
        pytest.param(
            "finnish molotov",
            {("finnish", "infantry", "tank"): 1},
            marks=pytest.mark.rule("freezing-inferno", "11.4/molotov"),
        ),
        pytest.param(
            "finnish sniper",
            {("finnish", "infantry", "infantry"): 1},
            marks=pytest.mark.rule("freezing-inferno", "11.4/sniper"),
        ),
        pytest.param(
            "soviet kv2",
            {("finnish", "tank", "tank"): -1},
            marks=pytest.mark.rule("freezing-inferno", "11.5/kv2"),
        ),
    ],
)
def test_an_advance_modifies_just_one_kind_of_attack(advance, effect):
    found = {}
    for side, enemy in (("finnish", "soviet"), ("soviet", "finnish")):
        for kind in ("infantry", "tank"):
            units = (f"{side} {kind} 5 at 0505", f"{enemy} infantry 5 at 0504", f"{enemy} tank 5 at 0506")
            table = position(*units, phase=f"{side} actions", advances=[advance]).play(
                f"select {side[0]}{kind[0]}1"
            )
            found[side, kind, "infantry"] = table.modifier("attack 0504")
            found[side, kind, "tank"] = table.modifier("attack 0506")

    assert {battle: modifier for battle, modifier in found.items() if modifier} == effect


@pytest.mark.rule("freezing-inferno", "11.5/howitzer")
def test_howitzers_add_a_hex_for_soviet_artillery_alone():
    units = (
        "soviet artillery 5 at 0101",
        "soviet aa at 0201",
        "finnish artillery 5 at 0106",
        "finnish hq at 0107",
    )
    table = position(*units, advances=["soviet howitzer"])

    assert [table.figure(id_, "Range") for id_ in ("sa1", "sg1", "fa1")] == [5, 4, 4]
    assert table.play("select sa1").choices("attack") == {"0106"}


@pytest.mark.rule("freezing-inferno", "11.5/aerosani")
def test_aerosani_carry_soviet_supply_nine_hexes():
    soviet = ("soviet hq at 0101", "soviet aa at 0110", "soviet aa at 0111")
    table = position(
        *soviet, "finnish hq at 0901", "finnish aa at 0909", advances=["soviet aerosani"], traced=True
    )

    assert [table.badges(id_) for id_ in ("sg1", "sg2", "fg1")] == [set(), {"OOS"}, {"OOS"}]
