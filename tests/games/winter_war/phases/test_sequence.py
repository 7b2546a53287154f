"""The sequence of play (6.0), victory (4), and the options that change forces and points (24.5-24.7)."""

from collections import Counter

import pytest

import hexfront
from tests.games.winter_war.table import block, position

rule = pytest.mark.rule
CITIES = [f"{at} soviet city City{at} 5" for at in ("0902", "0906", "0910")]
STRONGHOLDS = ["0202 finnish city Turku", "0505 finnish fortification Line", "0208 finnish town Kemi"]


def ending(*units, points=None, places=STRONGHOLDS, **keys):
    tables = {"victory_points": f"what,points\nKemi,{points}"} if points is not None else {}
    return position(*units, phase="finnish events", turn=11, places=places, tables=tables, **keys)


def total(table):
    return int(table.panel("Soviet victory points").title.split()[-1])


def forces(side, **options):
    """What a side sets up, what it has on its track, and its air units."""
    game = hexfront.new_game("winter-war", "free", options, seed=1)
    while game.to_move != side:
        game.apply_all("suggest 1; ready")
    state = game.world.state
    return Counter((arrival.type, arrival.due) for arrival in state.track[side]), state.air[side]


@rule("winter-war", "6.0")
def test_the_two_player_turns_differ_and_events_close_the_turn():
    units = ("shock-corps at 0505", "ski-battalion at 0504", "regiment at 0506", "corps at 0903")
    table = position(
        *units,
        phase="soviet logistics",
        arctic=4,
        places=["0505 soviet city Home 9", "0902 soviet city Murmansk 1"],
        air={"soviet": 1, "finnish": 1},
        track={"soviet": ["nkvd on 1"], "finnish": ["regiment on 1"]},
        timoshenko=True,
        finnish_event="ceasefire",
        soviet_event="enhanced logistics",
    )
    phases = []
    while table.phase.startswith("Turn 1 "):
        phases.append(table.phase.split(": ")[1])
        table.play(next(verb for verb in (*table.passes, "choose 0902") if verb in table.legal))

    assert phases == [
        *("Soviet logistics", "Soviet reinforcement", "Soviet movement", "Finnish withdrawal"),
        *("Soviet air", "Soviet combat", "Soviet second wave"),
        *("Finnish reinforcement", "Finnish movement", "Finnish air", "Finnish combat"),
        *("Finnish events", "Soviet events"),
    ]


@rule("winter-war", "4.0", "6.0")
def test_the_game_ends_after_turn_11():
    table = position(turn=10).pass_until("Turn 11 of 11: Finnish movement")

    assert table.game.result is None
    assert table.play("end").game.result.reason.startswith("A Finnish strategic victory after turn 11")


@rule("winter-war", "4.1")
@pytest.mark.parametrize(("finns", "over"), [("0909", True), ("0506", False)])
def test_the_ussr_wins_at_once_with_every_city_and_fortification_undisputed(finns, over):
    table = position("nkvd at 0503", f"regiment at {finns}", places=STRONGHOLDS, taken="0202")
    result = table.play("select s001; move 0505").game.result

    assert (result and (result.winner, result.level)) == (("soviet", "strategic") if over else None)


@rule("winter-war", "4.1")
def test_sudden_death_can_come_in_an_advance():
    keys = {"phase": "soviet combat", "result": "DE", "places": STRONGHOLDS, "taken": "0202"}
    table = position("corps at 0504", "regiment at 0505", **keys).play("attack 0505")

    assert table.game.result is None
    assert table.play("advance 0505").game.result.winner == "soviet"


@rule("winter-war", "4.1")
@pytest.mark.parametrize(("to", "over"), [("0910", True), ("0810", True), ("0709", False)])
def test_finland_wins_at_once_in_or_next_to_three_supply_cities(to, over):
    units = ("ski-detachment at 0710", "regiment at 0902", "regiment at 0905")
    table = position(*units, phase="finnish movement", places=CITIES)
    result = table.play(f"select f001; move {to}").game.result

    assert (result and (result.winner, result.level)) == (("finnish", "strategic") if over else None)


@rule("winter-war", "4.2")
@pytest.mark.parametrize(
    ("points", "winner", "level"),
    [
        *((points, "finnish", "strategic") for points in (0, 30)),
        *((points, "finnish", "morale") for points in (31, 60)),
        *((points, "soviet", "tactical") for points in (61, 80)),
        *((points, "soviet", "operational") for points in (81, 100)),
        (101, "soviet", "strategic"),
    ],
)
def test_the_five_levels_of_victory(points, winner, level):
    result = ending(points=points, taken="0208").game.result

    assert (result.winner, result.level) == (winner, level)


@rule("winter-war", "4.2", "5.4")
def test_finland_s_points_are_subtracted_and_a_disputed_place_scores_nothing():
    chart = {"victory_points": "what,points\nfinnish city,11\nfinnish town,3\nsoviet city,20"}
    keys = {"places": STRONGHOLDS + CITIES, "tables": chart, "taken": "0202 0208 0902"}

    assert total(position(**keys)) == 11 + 3 - 20
    assert total(position("regiment at 0201", "nkvd at 0903", **keys)) == 3


@rule("winter-war", "4.2", "19.1/allies")
def test_each_allied_unit_destroyed_scores():
    keys = {
        "phase": "soviet combat",
        "result": "DE",
        "tables": {"victory_points": "what,points\nallied unit,7"},
    }
    table = position("corps at 0504", "british at 0505", "volunteers at 0505", **keys)

    assert total(table.play("attack 0505")) == 7


@rule("winter-war", "24.0", "24.5", "24.6", "24.7")
@pytest.mark.parametrize(
    ("rules", "points"),
    [
        ("", 0),
        ("better-prepared", -5),
        ("full-mobilization", 20),
        ("scandinavian-alliance", 5),
        ("better-prepared full-mobilization scandinavian-alliance", 20),
    ],
)
def test_options_adjust_the_soviet_total(rules, points):
    assert f"on {points} points" in ending(rules=rules).game.result.reason


@rule("winter-war", "24.5")
def test_a_better_prepared_red_army_has_three_more_units():
    usual, more = forces("soviet")[0], forces("soviet", **{"better-prepared": True})[0]

    assert more == usual + Counter([("cavalry", 0), ("ski-brigade", 0), ("t28", 0)])


@rule("winter-war", "24.5", "24.3")
@pytest.mark.parametrize(("unit", "path"), [("rifle-division", 2), ("cavalry", 3), ("ski-brigade", 3)])
def test_nobody_infiltrates_past_soviet_skiers_or_cavalry(unit, path):
    keys = {"phase": "finnish movement", "rules": "infiltration better-prepared"}
    table = position(f"{unit} at 0504", "ski-battalion at 0505", **keys)

    assert len(table.play("select f001").offer("move 0405").path) == path


@rule("winter-war", "24.6")
def test_full_mobilization_trades_three_battalions_for_much_more():
    (usual, planes), (full, more_planes) = forces("finnish"), forces("finnish", **{"full-mobilization": True})

    assert usual - full == {("ski-battalion", 0): 3, ("air", 6): 1}
    divisions = {("light-division", turn): 1 for turn in (5, 7, 10)}
    assert full - usual == {("fort", 0): 2, ("tank-detachment", 0): 1} | divisions
    assert (planes, more_planes) == (1, 2)


@rule("winter-war", "24.7")
def test_the_scandinavians_each_roll_for_their_turn():
    keys = {"phase": "set-up", "dice": [3, 5]}
    usual, allied = (
        Counter(position(rules=rules, **keys).track("finnish")) for rules in ("", "scandinavian-alliance")
    )

    assert allied - usual == {("scandinavian", 3): 1, ("air", 5): 1}


@rule("winter-war", "24.7")
@pytest.mark.parametrize(("rules", "suppressed"), [("", {"f001"}), ("scandinavian-alliance", set())])
def test_the_alliance_supplies_finland_from_the_west_but_opens_no_border(rules, suppressed):
    sweden = {"countries": {"neutral": block("0101", "0212")}, "rails": ["0105 0205 0305"]}
    table = position("regiment at 0305", phase="finnish logistics", rules=rules, **sweden)

    assert table.suppressed == suppressed
    assert table.play("select f001").refused("move 0205") == "5.2"
