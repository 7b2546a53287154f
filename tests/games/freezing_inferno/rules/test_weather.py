"""Chapter 10."""

import pytest

from tests.games.freezing_inferno.table import position


def next_weather(temperature, d10, d12):
    table = position(modules="weather", temperature=temperature, phase="finnish actions", dice=[1, d10, d12])
    panel = table.play("end").panel("Weather")
    return panel.tracks[0].spaces[panel.tracks[0].at].lower(), panel.facts[0].value.lower()


@pytest.mark.rule("freezing-inferno", "10")
def test_it_starts_very_cold_and_clear_and_is_rolled_only_with_the_module():
    assert position(modules="weather").panel("Weather").text == "Lakes bear infantry."
    assert position(modules="weather").play("end; end").log().count("Weather dice") == 1
    assert "Weather" not in position().play("end; end").log()


@pytest.mark.rule("freezing-inferno", "10.1")
def test_the_temperature_roll():
    rolled = [next_weather("cold", d10, 1)[0] for d10 in range(1, 11)]

    assert rolled == ["cold"] * 3 + ["very cold"] * 5 + ["chilly"] * 2


@pytest.mark.rule("freezing-inferno", "10.1")
def test_the_track_has_ends_and_the_new_temperature_decides_what_falls():
    assert next_weather("icy", 4, 1) == ("icy", "clear")
    assert next_weather("chilly", 9, 1) == ("chilly", "clear")
    assert next_weather("cold", 9, 7) == ("chilly", "rain")


@pytest.mark.rule("freezing-inferno", "10.2", "10.2/clear", "10.2/snow", "10.2/rain", "10.2/fog")
@pytest.mark.parametrize(
    ("temperature", "from_seven"),
    [
        ("icy", "snow snow clear snow snow fog"),
        ("very cold", "snow snow clear snow snow fog"),
        ("cold", "snow rain rain snow snow fog"),
        ("chilly", "rain rain rain clear rain fog"),
    ],
)
def test_example_the_first_sky_that_the_temperature_allows(temperature, from_seven):
    rolled = [next_weather(temperature, 1, d12)[1] for d12 in range(1, 13)]

    assert rolled == ["clear"] * 6 + from_seven.split()


@pytest.mark.rule("freezing-inferno", "3.4", "10.1")
@pytest.mark.parametrize(
    ("temperature", "crossing"),
    [
        pytest.param(
            "icy", {"infantry", "artillery"}, marks=pytest.mark.rule("freezing-inferno", "10.1/icy")
        ),
        pytest.param("very cold", {"infantry"}, marks=pytest.mark.rule("freezing-inferno", "10.1/very-cold")),
        pytest.param("cold", set(), marks=pytest.mark.rule("freezing-inferno", "10.1/cold")),
        pytest.param("chilly", set(), marks=pytest.mark.rule("freezing-inferno", "10.1/chilly")),
    ],
)
def test_what_the_lakes_bear(temperature, crossing):
    def crosses(kind):
        keys = {"size": (1, 4), "terrain": {"lake": "0102"}, "modules": "weather", "temperature": temperature}
        return "move 0103" in position(f"soviet {kind} 5 at 0101", **keys).play(f"select s{kind[0]}1").legal

    assert set(filter(crosses, ("infantry", "artillery", "tank"))) == crossing


@pytest.mark.rule("freezing-inferno", "10.1/chilly", "10.2/rain", "10.2/clear")
@pytest.mark.parametrize(
    ("temperature", "sky", "clear"),
    [("cold", "clear", 3), ("cold", "rain", 4), ("chilly", "clear", 4), ("chilly", "rain", 4)],
)
def test_mud_adds_one_point_to_clear_terrain_off_the_road(temperature, sky, clear):
    table = position(
        "soviet tank 5 at 0505",
        terrain={"forest": "0504"},
        roads=["0505 0405"],
        modules="weather",
        temperature=temperature,
        sky=sky,
    ).play("select st1")

    assert [table.cost(hex_) for hex_ in ("0506", "0504", "0405")] == [clear, 4, 2]


def under(sky):
    units = (
        "soviet tank 5 at 0505",
        "soviet tank 5 at 0707 unsupplied",
        "soviet bomber 5 at 0101",
        "soviet hq at 0101",
    )
    return position(
        *units,
        size=(9, 18),
        airports={"A": "soviet 0101", "B": "soviet 0116 0117"},
        modules="weather",
        sky=sky,
    )


@pytest.mark.rule("freezing-inferno", "10.2/fog")
def test_fog_costs_a_point_and_grounds_aircraft():
    table = under("fog")

    assert [table.figure(id_, "Move") for id_ in ("st1", "st2")] == [13, 6]
    assert table.refused("select sb1") == table.play("select sh1").refused("airlift 0116") == "10.2"


@pytest.mark.rule("freezing-inferno", "10.2/snow")
def test_snow_costs_aircraft_four_hexes():
    table = under("snow")

    assert [table.figure(id_, "Move") for id_ in ("sb1", "st1")] == [13, 14]
    assert table.play("select sb1").choices("airlift") == {"0116"}
