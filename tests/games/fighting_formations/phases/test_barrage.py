import pytest

from hexfront.games.fighting_formations.rules.barrage import landing
from hexfront.hexmap.coordinates import distance
from tests.games.fighting_formations.shooting import SHAKEN, asset_order, cited
from tests.games.fighting_formations.table import position, rule

SPOTTER = {"command": ["american at 0509"]}
TRUE, MISS, HIT = 20, [1, 1], [20, 20]


def called(card, *units, **keys):
    return asset_order("american", card, *units, **SPOTTER | keys).play(f"play {card} barrage")


def numbers(table):
    """What the barrage needed against each piece."""
    return [int(text.split()[3]) for text in cited(table, "26.5") if "needs" in text]


@rule("26", "26.1")
def test_command_spots_what_it_sees():
    table = called("field-guns", "rifles at 0503", terrain={"building": "0505"})
    assert "target 0505" in table.legal
    assert table.refused("target 0504") == table.why_not("0504") == "26.1"


@rule("26.1", "4.2")
def test_a_barrage_needs_a_spotter_and_more_can_be_placed_before_aiming():
    keys = {"american": {"available": 2}, "terrain": {"building": "0505"}}
    table = asset_order("american", "field-guns", "rifles at 0509", **keys)
    assert table.refused("play field-guns barrage") == "26.1"
    assert "target 0504" not in table.play("command; post 0509; play field-guns barrage").legal
    assert "target 0504" in table.play("command; post 0501").legal


@rule("26.1")
@pytest.mark.parametrize(
    ("unit", "spots"), [("rifles at 0509", True), ("rifles at 0509 shaken", False), ("m10 at 0509", False)]
)
def test_fresh_infantry_spots_for_mortars(unit, spots):
    assert ("play mortars barrage" in asset_order("american", "mortars", unit).legal) == spots


@rule("26.2")
def test_the_grid_drifts_two_hexes_then_one_then_none():
    world = position().world
    ends = [landing(world, 505, roll) for roll in range(1, 20)]
    assert [distance(505, end) for end in ends] == [2] * 12 + [1] * 6 + [0]
    assert (len(set(ends)), ends[0]) == (19, 503)
    assert (landing(world, 505, -4), landing(world, 505, 32)) == (503, 505)


@rule("26.2", "26.24")
@pytest.mark.parametrize(("die", "lands"), [(13, "0505"), (7, "0504"), (1, "0507")])
def test_the_cards_accuracy_adds_to_the_roll(die, lands):
    assert f"falls on {lands} " in called("field-guns", dice=[die]).play("target 0505").log()


@rule("26.21")
def test_a_round_off_the_map_ends_the_barrage():
    table = called("field-guns", "grenadiers at 0501", dice=[7]).play("target 0501")
    assert (numbers(table), table.step) == ([], "TakeCube")


@rule("26.22")
def test_pre_plotting_trades_fate_for_accuracy():
    table = called("field-guns", fate="american", dice=[7]).play("plot; target 0505")
    assert ("falls on 0505 " in table.log(), table.state.fate) == (True, "german")
    assert called("field-guns", fate="american").play("target 0505").state.fate == "american"
    assert called("field-guns", fate="german").refused("plot") == "26.22"
    assert called("mortars", fate="american").refused("plot") == "26.22"


@rule("26.23", "8.1")
def test_a_smoke_barrage_fills_seven_hexes_and_attacks_nobody():
    table = called("mortars", "grenadiers at 0505", dice=[TRUE]).play("smoke; target 0505")
    assert table.state.smoke == dict.fromkeys(["0505", "0504", "0605", "0606", "0506", "0406", "0405"], 5)
    assert numbers(table) == []
    assert called("corps-artillery").refused("smoke") == "26.23"


@rule("8.3")
def test_smoke_thins_and_then_clears():
    table = position(cubes=[1], initiative=5, smoke="0505", thin_smoke="0101").play("cube 1; pass")
    assert table.state.smoke == {"0505": 2}


@rule("26.24", "26.6")
def test_artillery_rolls_against_friend_and_foe_in_seven_hexes():
    units = ("grenadiers at 0505", "grenadiers at 0605", "rifles at 0506", "grenadiers at 0503")
    table = called("mortars", *units, dice=[TRUE, *[*HIT, SHAKEN] * 3]).play("target 0505; proceed")
    assert [id_ for id_ in table.units if table.hit(id_)] == ["g1", "g2", "a1"]


@rule("26.24")
def test_aircraft_strike_the_nearest_occupied_hex_even_a_friends():
    keys = {"fortifications": ["wire at 0505"], "dice": [TRUE, *HIT, SHAKEN]}
    table = called("dive-bombers", "rifles at 0508", "grenadiers at 0501", **keys).play("target 0505")
    assert (table.hit("a1"), table.hit("g1"), len(table.state.works)) == ("shaken", "", 1)


@rule("26.24")
def test_the_caller_breaks_a_tie_for_aircraft():
    table = called(
        "thunderbolts", "grenadiers at 0503", sightings=["german dummy at 0507"], dice=[TRUE, *HIT]
    )
    assert table.play("target 0505").choices("target") == {"0503", "0507"}
    assert (table.play("target 0507").state.sightings, table.hit("g1")) == ({}, "")


@rule("26.3")
def test_the_table_gives_each_piece_its_number_and_a_dash_no_roll():
    units = ("grenadiers at 0505", "towed-pak at 0505", "marder at 0505", "panther at 0505")
    table = called("mortars", *units, dice=[TRUE, *MISS * 3]).play("target 0505")
    assert table.choices("strike") == {"g1", "g2", "g3"}
    row = table.world.components.weapons["mortars"].numbers
    assert numbers(table.play("proceed")) == [row["soft"], row["soft vehicle"], row["light armor"]]


@rule("26.4", "24.3")
@pytest.mark.parametrize(("terrain", "cover"), [("building", 4), ("trench", 6), ("woods", 2), ("crater", 0)])
def test_cover_and_terrain_change_the_number_but_not_for_a_fortification(terrain, cover):
    keys = {"terrain": {terrain: "0505"}, "fortifications": ["wire at 0505"], "dice": [TRUE, *MISS * 2]}
    table = called("mortars", "grenadiers at 0505", hexsides={"bocage": ["0505 0506"]}, **keys)
    weapon = table.world.components.weapons["mortars"]
    expected = [weapon.numbers["wire"], weapon.numbers["soft"] + cover + weapon.terrain.get(terrain, 0)]
    assert numbers(table.play("target 0505; proceed")) == expected


@rule("26.3", "26.4", "26.5")
@pytest.mark.parametrize(
    ("first", "dice", "sheltered"), [("w1", HIT + MISS, False), ("g1", MISS + HIT, True)]
)
def test_a_fortification_that_falls_first_shelters_nobody(first, dice, sheltered):
    keys = {"fortifications": ["entrenchments at 0505"], "dice": [TRUE, *dice]}
    table = called("mortars", "grenadiers at 0505 inside", **keys).play(f"target 0505; strike {first}")
    components = table.world.components
    assert components.weapons["mortars"].numbers["soft"] + components.shelters["entrenchments"][
        1
    ] * sheltered in numbers(table)
    assert (table.state.works, table.unit("g1").inside) == ({}, "")


@rule("26.5")
@pytest.mark.parametrize(("short", "marker"), [(0, "shaken"), (1, "")])
def test_the_barrage_wins_a_tie(short, marker):
    number = position().world.components.weapons["mortars"].numbers["soft"]
    table = called("mortars", "grenadiers at 0505", dice=[TRUE, 15, number - 15 - short, SHAKEN])
    assert table.play("target 0505").hit("g1") == marker


@rule("26.5", "26.6", "3.31")
def test_what_a_barrage_breaks_or_reveals_is_spared():
    keys = {"sightings": ["german hidden at 0504 mg-42 entrenchments"], "dice": [TRUE, *HIT * 2]}
    table = called("mortars", "grenadiers-platoon at 0505 shaken", **keys).play("target 0505; proceed")
    assert (table.at("0505"), table.at("0504")) == (["grenadiers"] * 2, ["mg-42"])
    assert len(numbers(table)) == 2
