"""Air markers, but for their support of attacks."""

import pytest

from tests.games.finnish_front.table import THAW, WINTER, during, position, rule

GERMAN = ["g-1-air", "g-2-air", "g-3-air", "g-lf5-lift"]
AXIS, SOVIET = [*GERMAN, "f-1-air", "f-2-air"], ["s-1-air", "s-2-air", "s-3-air"]


def flying(commands, *units, ready=AXIS, **keys):
    return during("movement", commands, *units, boxes={"ready": ready}, **{"cup": ["tfo"]} | keys)


def fly_all(table):
    """The number of missions flown."""
    flown = 0
    while table.choices("fly"):
        table.play(f"fly {min(table.choices('fly'))}")
        table.play(max(table.legal - {"cancel"}))
        flown += 1
    return flown


@rule("18.7", "21.10", "21.19", "21.20", "21.40", "21.41", "21.43")
@pytest.mark.parametrize(
    ("commands", "keys", "missions"),
    [
        ("19th", {}, 2),
        ("2nd", {}, 2),
        ("aokn 19th", {}, 4),
        ("aokn 19th 3rd", {}, 6),
        ("luftflotte", {}, 3),
        ("aokn 19th 3rd", {"turn": WINTER}, 3),
        ("aokn 19th 3rd", {"turn": THAW, "ready": AXIS[1:]}, 3),
        ("7th", {"ready": SOVIET}, 0),
        ("n 7th", {"ready": [*SOVIET, "b-raf-air"]}, 1),
        ("7th", {"ready": SOVIET, "turn": 9}, 1),
        ("n 7th", {"ready": SOVIET, "turn": 9}, 2),
    ],
)
def test_how_many_markers_fly(commands, keys, missions):
    assert fly_all(flying(commands, **keys)) == missions


@rule("18.1", "18.7", "21.20", "21.43")
def test_why_a_marker_stays_on_the_ground():
    assert flying("19th").refused("fly f-1-air") == "21.20"
    assert flying("luftflotte").refused("fly g-lf5-lift") == "18.7"
    assert flying("7th", "s-54-div at 0101", ready=SOVIET).refused("fly s-2-air") == "21.43"
    assert "g-1-air is next" in flying("19th").refusal("fly g-2-air")
    assert flying("19th").play("fly g-1-air; interdict 0505").refused("fly g-1-air") == "18.1"
    assert flying("19th").play("fly g-1-air; cancel; done").where("g-1-air") == "ready"


@rule("18.3")
def test_interdiction_costs_the_enemy_one_more_in_seven_hexes():
    keys = {"size": (1, 9), "roads": ["0101 0102 0103 0104 0105 0106"]}
    soviet = during("movement", "n", "s-x 4-2-6 at 0101", "g-1-air at 0104", **keys)
    axis = during("movement", "a", "f-x at 0101", "g-1-air at 0104", **keys)

    assert soviet.play("select s-x").refused("move 0107") == "18.3"
    assert (soviet.play("move 0106").used("s-x"), axis.play("select f-x; move 0106").used("f-x")) == (
        5.5,
        2.5,
    )


@rule("18.3", "15.2")
def test_interdiction_reveals_those_in_its_zone_and_those_who_pass():
    table = flying("19th", "s-x at 0504", "s-y at 0504", "s-z at 0503", entrenched="0504 0503")
    table.play("fly g-1-air; interdict 0505; fly g-2-air")
    assert {piece.id for piece in table.view.scene.pieces} & {"s-x", "s-y", "s-z"} == {"s-x", "s-y"}
    assert table.refused("interdict 0505") == "18.3"

    units = "s-x at 0101", "s-secret 4-2-9 at 0101", "s-z at 0107", "g-1-air at 0104"
    assert "secret" in during("movement", "n", *units, size=(1, 9)).play("select s-secret; move 0107").log(
        "axis"
    )


@rule("18.4", "18.5", "4.2", "21.43")
def test_interception_spends_both_markers_until_the_next_turn():
    table = flying("7th", "g-1-air at 0505", "g-2-air at 0101", ready=SOVIET).play("fly s-1-air")
    assert (table.refused("intercept 0504"), table.refused("interdict 0504")) == ("18.4", "21.43")
    table.play("intercept 0505")
    assert (table.where("g-1-air"), table.where("s-1-air")) == ("used", "used")

    table.play("pass; pass")
    assert {table.where(id_) for id_ in ("g-1-air", "g-2-air", "s-1-air")} == {"ready"}


@rule("18.4", "18.6")
@pytest.mark.parametrize(
    ("action", "left"), [("intercept 0505", "g-lf5-lift"), ("intercept 0505 supply", "g-1-air")]
)
def test_the_interceptor_chooses_between_two_markers_in_a_hex(action, left):
    table = flying("7th", "g-1-air at 0505", "g-lf5-lift at 0505", ready=SOVIET).play(
        f"fly s-1-air; {action}"
    )

    assert [id_ for id_ in GERMAN if table.where(id_) == "0505"] == [left]


@rule("18.6", "14.7")
def test_aerial_supply_comes_before_movement_and_feeds_one_hex():
    units = "g-2-mtn at 0505", "g-3-mtn at 0506"
    table = position(*units, cup=["19th"], boxes={"ready": GERMAN}, supplied=False).play(
        "draw; fly g-lf5-lift"
    )
    assert {action.split()[0] for action in table.legal} == {"supply", "cancel"}
    table.play("supply 0505")

    assert [table.state.units[id_].halved for id_ in ("g-2-mtn", "g-3-mtn")] == [False, True]


@rule("21.29")
def test_finnish_aircraft_keep_to_their_side_of_the_railway():
    table = flying("aokn 3rd", areas={"no finnish air": "0909"})

    assert table.play("fly f-1-air").refused("interdict 0909") == "21.29"
    assert table.play("cancel; fly g-1-air; interdict 0909").where("g-1-air") == "0909"
