"""Supply lines, city capacity and suppression."""

import pytest

from hexfront.games.winter_war.rules.logistics import depots
from tests.games.winter_war.table import block, position, rule

CITY, TOWN = "0101 soviet city Kem 9", "0101 finnish town Salla"
ROAD = [block("0101", "0112")]
# One column of land, with a column of Ladoga's water beside it but for one hex that touches 0103 and 0104.
DEFILE = {"size": (2, 14), "terrain": {"ladoga": block("0201", "0214").replace("0204", "")}}


def soviets(*units, places=(CITY,), **keys):
    return position(*units, phase="soviet logistics", places=places, **keys)


def finns(*units, places=(TOWN,), **keys):
    return position(*units, phase="finnish logistics", places=places, **keys)


@rule("15.0", "15.1", "16.0")
def test_a_line_is_five_hexes_through_any_terrain():
    rough = {"terrain": {"forest": "0102 0103", "marsh": "0104"}, "hexsides": {"lake": ["0104 0105"]}}

    assert soviets("corps at 0106", "corps at 0107", **rough).suppressed == {"s002"}
    assert finns("regiment at 0106", "regiment at 0107", **rough).suppressed == {"f002"}


@rule("15.0", "21.1")
@pytest.mark.parametrize(
    ("keys", "before", "after"),
    [
        ({"terrain": {"mountain": "0103"}}, False, False),
        ({"terrain": {"sea": "0103"}}, False, False),
        ({"terrain": {"ladoga": "0103"}}, False, False),
        ({"countries": {"neutral": "0103"}}, False, False),
        ({"terrain": {"lake": "0103"}}, False, True),
        ({"terrain": {"ice": "0103"}}, False, True),
        ({"hexsides": {"sea": ["0103 0104"]}}, False, True),
        ({"terrain": {"mountain": "0105"}}, True, True),
    ],
)
def test_what_blocks_a_line_before_and_after_the_freeze(keys, before, after):
    for frozen, supplied in ((False, before), (True, after)):
        assert (not soviets("ski-brigade at 0105", size=(1, 9), frozen=frozen, **keys).suppressed) == supplied


@rule("15.0", "9.4")
@pytest.mark.parametrize(
    ("units", "cut_off"),
    [
        (["corps at 0106", "regiment at 0204"], {"s001"}),
        (["corps at 0106", "regiment at 0204 suppressed"], set()),
        (["corps at 0106", "regiment at 0103 suppressed"], {"s001"}),
        (["corps at 0103", "regiment at 0204"], set()),
        (["corps at 0103", "corps at 0104", "regiment at 0204"], {"s002"}),
    ],
)
def test_enemies_and_their_zones_block_all_but_the_units_own_hex(units, cut_off):
    assert soviets(*units, **DEFILE).suppressed - {"f001"} == cut_off


@rule("15.0", "15.4")
def test_a_source_in_an_enemy_zone_feeds_only_its_garrison():
    assert soviets("corps at 0101", "corps at 0201", "regiment at 0102").suppressed == {"s002"}
    assert finns("regiment at 0101", "regiment at 0201", "nkvd at 0102").suppressed == {"f002"}


@rule("15.1")
@pytest.mark.parametrize(
    ("place", "taken", "finn_fed", "soviet_fed"),
    [
        ("finnish city Oulu", "", True, False),
        ("finnish town Salla", "", True, False),
        ("finnish fortification Line", "", True, False),
        ("finnish town Salla", "0101", False, False),
        ("soviet city Kem 9", "", False, True),
        ("soviet city Kem 9", "0101", False, False),
        ("soviet city Kem", "", False, False),
        ("soviet fortification Line", "", False, False),
    ],
)
def test_sources(place, taken, finn_fed, soviet_fed):
    keys = {"places": [f"0101 {place}"], "taken": taken}

    assert (not finns("volunteers at 0103", "swedish at 0103", **keys).suppressed) == finn_fed
    assert (not soviets("corps at 0103", **keys).suppressed) == soviet_fed


@rule("15.0", "15.4")
@pytest.mark.parametrize(
    ("units", "roads", "supplied"),
    [
        (["corps at 0111", "army-hq at 0106"], ROAD, True),
        (["corps at 0112", "army-hq at 0106"], ROAD, False),
        (["corps at 0108", "army-hq at 0107"], ROAD, False),
        (["corps at 0108", "army-hq at 0106"], [], False),
        (["corps at 0108", "army-hq at 0106"], ["0101 0102 0103", "0104 0105 0106"], False),
        (["corps at 0112", "army-hq at 0106", "army-hq at 0110"], ROAD, False),
        (["corps at 0108", "army-hq at 0106", "regiment at 0204"], ROAD, False),
        (["corps at 0108", "army-hq at 0103", "regiment at 0204"], ROAD, False),
    ],
)
def test_one_hq_on_a_road_relays_for_five_more_hexes(units, roads, supplied):
    assert soviets(*units, roads=roads, **DEFILE).suppressed == (set() if supplied else {"s001"})


@rule("15.0")
def test_the_finnish_hq_relays_too_by_road_and_rail_together():
    links = {"roads": ["0101 0102 0103"], "rails": ["0103 0104 0105 0106"]}

    assert finns("regiment at 0111", "regiment at 0112", "finnish-hq at 0106", **links).suppressed == {"f002"}


@rule("15.2", "19.1/train")
def test_finns_that_need_no_line_and_feed_nobody():
    at_home = ("finnish-hq at 0909", "ski-battalion at 0909", "ski-detachment at 0909", "train at 0910")
    abroad = ("finnish-hq at 0912", "ski-battalion at 0912", "ski-detachment at 0912")

    table = finns(*at_home, *abroad, "tank-detachment at 0910", countries={"soviet": "0912"})

    assert table.suppressed == {"f006", "f007", "f008"}


@rule("15.4")
def test_soviets_that_need_no_line_and_use_no_capacity():
    places = [
        "0101 soviet city Kem 1",
        "0901 soviet fortification A",
        "0903 finnish fortification B",
        "0512 finnish city C",
    ]
    free = ("army-hq at 0909", "nkvd at 0102", "corps at 0901", "corps at 0903", "big-corps at 0101")

    table = soviets(
        *free, "rifle-division at 0103", "nkvd at 0909", places=places, countries={"soviet": "0102"}
    )

    assert "movement" in table.phase
    assert table.suppressed == {"s007"}


@rule("15.1", "19.1")
def test_allies_draw_only_on_petsamo_and_kirkenes():
    places = ["0101 finnish town Petsamo", "0912 finnish city Oulu", "0901 neutral town Kirkenes"]
    allies = ("british at 0106", "british at 0906", "polish at 0907", "alpine at 0912")
    norway = {"places": places, "countries": {"neutral": block("0701", "0902")}}

    assert finns(*allies, "regiment at 0903", **norway).suppressed == {"f003", "f004", "f005"}
    assert finns(*allies[:2], taken="0101", **norway).suppressed == {"f001"}


@rule("24.7", "15.1")
def test_the_alliance_opens_the_railway_from_the_west_with_a_relay_along_it():
    sweden = {"places": [], "countries": {"neutral": block("0101", "0903")}, "rails": [block("0501", "0506")]}
    units = ("regiment at 0506", "regiment at 0511", "regiment at 0512")

    assert finns(*units, **sweden).suppressed == {"f001", "f002", "f003"}
    assert finns(*units, rules="scandinavian-alliance", **sweden).suppressed == {"f002", "f003"}
    assert finns(*units, "finnish-hq at 0506", rules="scandinavian-alliance", **sweden).suppressed == {"f003"}


@rule("15.3")
@pytest.mark.parametrize(
    ("unit", "fed"),
    [
        ("shock-corps", 1),
        ("big-corps", 1),
        ("corps", 1),
        ("rifle-division", 3),
        ("tank-corps", 3),
        ("cavalry", 3),
        ("tank-brigade", 9),
        ("rifle-regiment", 9),
    ],
)
def test_a_city_of_capacity_three_feeds_so_many(unit, fed):
    units = [f"{unit} at {hex_}" for hex_ in block("0102", "0305").split()[: fed + 1]]

    assert len(soviets(*units, places=["0101 soviet city Kem 3"]).play("accept").suppressed) == 1


@rule("15.3")
def test_the_soviet_player_chooses_who_goes_short():
    table = soviets(
        "corps at 0102",
        "rifle-division at 0103",
        "corps at 0911",
        places=["0101 soviet city Kem 3", "0912 soviet city Far 3"],
    )
    assert table.choices("short") == {"s002"}
    assert table.refused("feed s001") == table.refused("short s003") == "15.3"

    table.play("short s002; feed s001")

    assert table.panel("Soviet supply", "soviet").rows == (("Kem", "3", "3", "0"), ("Far", "3", "3", "0"))
    assert table.play("accept").suppressed == {"s002"}


@rule("15.3")
def test_a_unit_is_fed_whole_by_one_city_and_the_best_sharing_is_found():
    def cities(first, second):
        return [f"0101 soviet city Kem {first}", f"0107 soviet city Far {second}"]

    assert soviets("corps at 0104", places=cities(2, 2)).play("accept").suppressed == {"s001"}
    table = soviets("rifle-division at 0104", "corps at 0104", "corps at 0110", places=cities(3, 4))
    assert "movement" in table.phase
    assert table.suppressed == set()


@rule("15.5")
def test_increased_logistics_doubles_one_city_but_not_leningrad():
    places = ["0101 soviet city Kem 3", "0912 soviet city Leningrad 3"]
    table = position(
        "corps at 0102",
        "corps at 0103",
        places=places,
        phase="soviet events",
        soviet_event="enhanced logistics",
    )
    assert table.legal == {"choose 0101"}

    table.play("choose 0101").pass_until("Turn 3")

    assert table.suppressed == set()
    assert table.panel("Soviet supply", "soviet").rows[0] == ("Kem", "6", "6", "0")


@rule("16.2", "16.0", "15.0")
def test_suppression_lifts_only_in_the_owners_logistics_phase_and_never_kills():
    table = position("corps at 0107 suppressed", "corps at 0912 suppressed", "corps at 0106", places=[CITY])

    table.play("select s001; move 0106; select s003; move 0108")
    assert table.pass_until("Finnish movement").suppressed == {"s001", "s002"}
    assert table.pass_until("Turn 2").suppressed == {"s002", "s003"}
    assert len(table.pass_until("Turn 6").units) == 3


def test_a_copy_keeps_its_own_supply_situation():
    world = position("corps at 0102", places=[CITY]).game.world
    depots(world)
    twin = world.copy()

    world.act("soviet", "select s001")
    world.act("soviet", "break 1")

    assert depots(twin).forecast == {"s001": 101}
