"""Where two ways to one hex differ in effect, the player can take either."""

import pytest

from tests.games.freezing_inferno.table import position

TOWER = {"Utti": "finnish 0405 0305"}


def ways(table, action):
    """The action for each way, by whether it passes the tower."""
    offers = [offer for offer in table.view.offers if offer.action.startswith(action)]
    return {"0405" in offer.path: offer.action for offer in offers}


@pytest.mark.rule("freezing-inferno", "4.5.1", "4.4", "4.9")
@pytest.mark.parametrize("taking", [False, True])
@pytest.mark.parametrize(
    ("first", "action"), [("", "move 0404"), ("; send 2", "split 0404"), ("; send 1", "join 0304")]
)
def test_a_unit_or_a_part_of_it_takes_a_tower_on_the_way_or_leaves_it(first, action, taking):
    units = "soviet infantry 5 at 0505", "soviet infantry 2 at 0304", "soviet infantry 5 at 0504"
    table = position(*units, airports=TOWER).play(f"select si1{first}")
    chosen = ways(table, action)[taking]
    assert ("taking the airport of Utti" in table.offer(chosen).label) == taking
    assert ("0405" in table.play(chosen).captured) == taking


@pytest.mark.rule("freezing-inferno", "4.5.1")
def test_another_way_costs_its_own_points_and_keeps_to_the_move():
    table = position("soviet infantry 5 at 0505", airports=TOWER).play("select si1")
    assert ways(table, "move 0508") == {False: "move 0508"}
    assert "5 MP left" in table.play("move 0504 way 2").view.prompt.text


@pytest.mark.rule("freezing-inferno", "7.2")
def test_a_tank_on_wheels_keeps_to_the_road_or_cuts_the_corner():
    for action, left in (("move 0504", "10 MP left, 16 along roads."), ("move 0504 way 2", "11 MP left.")):
        table = position("soviet tank 5 at 0505 wheels", roads=["0505 0405 0504"]).play("select st1")
        assert "0405 way 2" not in table.choices("move")
        assert left in table.play(action).view.prompt.text


def test_with_nothing_at_stake_there_is_one_way():
    table = position("soviet tank 5 at 0505", airports={"Kem": "soviet 0405"}).play("select st1")
    assert not [action for action in table.legal if "way" in action]
