from math import sqrt

import pytest

from hexfront.engine.dice import D6
from hexfront.engine.world import World
from hexfront.record.interventions import take_back
from hexfront.record.luck import luck_of
from hexfront.wargame.roll_luck import at_most, high, low, summed
from tests.duel import Shot, played
from tests.games.fighting_formations.shooting import aiming
from tests.games.freezing_inferno import table as inferno
from tests.games.winter_war import table as winter


def lucks(game):
    return {each.side: [point.luck for point in each.points] for each in luck_of(game)}


def shoot(monkeypatch, faces, only=None):
    """Red's shots show these faces, and high is good."""

    def run(step, world: World):
        face = faces[world.dice.cast]
        world.roll(D6)
        world.say("A shot.", roll=face, only=only, luck=high("red", face, D6))

    monkeypatch.setattr(Shot, "run", run)


def test_luck_matches_a_calculation_by_hand(monkeypatch):
    """A 6 beats five faces: 5/6. A 2 beats one and loses to four: -3/6. The variance is 70/216 a roll."""
    shoot(monkeypatch, [6, 2, 5])
    red, blue = luck_of(played("shoot", "end", "shoot", "end", "shoot"))
    assert [point.total for point in red.points] == pytest.approx([5 / 6, 2 / 6, 5 / 6], abs=0.001)
    assert red.points[-1].normal == pytest.approx(1.96 * sqrt(3 * 70 / 216), abs=0.001)
    assert red.summary == "+0.8 after 3 rolls: within the normal range of ±1.9."
    assert (blue.points, blue.summary) == ((), "No rolls yet.")


def test_a_run_of_ones_is_called_unlucky(monkeypatch):
    shoot(monkeypatch, [1] * 4)
    assert luck_of(played(*["shoot"] * 4))[0].summary.startswith("-3.3 after 4 rolls: unluckier")


def test_hidden_rolls_and_those_taken_back_do_not_count(monkeypatch):
    shoot(monkeypatch, [6], only="red")
    assert lucks(played("shoot"))["red"] == []
    shoot(monkeypatch, [6, 1])
    take_back(game := played("shoot", "shoot"), "red", 5)
    assert lucks(game)["red"] == [0.833]


@pytest.mark.parametrize(
    "weights",
    [
        [low("red", face, D6) for face in D6],
        [at_most("red", face, 2, D6) for face in D6],
        [high("red", face, (1, 2, 2, 2, 3, 3)) for face in (1, 2, 2, 2, 3, 3)],
        [summed("red", one + other, (6, 6), high_is_good=True) for one in D6 for other in D6],
    ],
)
def test_fair_dice_average_nothing_with_the_stated_variance(weights):
    assert sum(luck.edge for luck in weights) == pytest.approx(0, abs=1e-4)
    assert sum(luck.edge**2 for luck in weights) / len(weights) == pytest.approx(
        weights[0].variance, abs=1e-4
    )


def test_a_low_roll_is_good_for_flak_and_bad_for_a_bomber_and_cards_do_not_count():
    units = ("soviet bomber 5 at 0101", "finnish aa at 0108")
    table = inferno.position(*units, airports={"A": "soviet 0101"}, dice=[1, 1, 1])
    table.play("select sb1; strike 0108; continue").pass_until("Round 2")
    assert lucks(table.game) == {"soviet": [-0.875], "finnish": [0.75]}


def test_a_roll_that_espionage_discards_still_counts():
    keys = {"modules": "technology", "markers": {"soviet espionage": 1}, "dice": [1, 8]}
    table = inferno.position("soviet tank 5 at 0504", "finnish infantry 5 at 0505", **keys)
    assert lucks(table.play("select st1; attack 0505; reroll").game)["soviet"] == [-0.875, 0.875]


def test_a_battle_that_every_face_decides_alike_is_no_luck():
    table = winter.position("rifle-division at 0504", "regiment at 0505", phase="soviet combat")
    assert lucks(table.play("attack 0505").game) == {"soviet": [], "finnish": []}


def test_a_shot_is_the_firers_luck_and_a_defence_roll_the_targets():
    table = aiming("rifles at 0506", "grenadiers at 0502", dice=[10, 10, 1, 1]).play("fire 0502 he")
    assert lucks(table.game) == {"american": [0.99], "german": [-0.99]}
