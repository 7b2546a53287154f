"""The end of a turn and of the game (21, 22)."""

import pytest

from tests.games.fighting_formations.table import forces, ordered, position, rule

SNIPED = ["american at 0101", "american at 0202 tactical"]


def ending(*units, **keys):
    """The last cube has been used."""
    return position(*units, cubes=[], **keys)


@rule("21", "21.1", "21.12", "21.12/reseed", "1.1.1", "1.3")
def test_the_last_cube_ends_the_turn_and_ten_dice_seed_the_next():
    dice = [9, 1, 1, 5, 10, 5, 5, 2, 3, 7]
    table = position(turn=4, cubes=[1, 2], initiative=9, dice=dice).play("cube 1; pass")
    assert table.state.turn == 4

    table.play("cube 2; pass")

    assert (table.state.turn, table.state.cubes, table.state.initiative) == (5, tuple(sorted(dice)), 6)


@rule("21.12/reseed", "9.1")
def test_fate_rolls_one_reseed_die_again():
    table = ending(dice=[4, 9, 2, *[6] * 8], ask_fate=True).play("keep; reroll")
    assert table.to_move == "american"

    table.play("; ".join(["keep"] * 9))

    assert table.state.cubes == (2, 4, *[6] * 8)


@rule("21.12")
def test_the_steps_come_in_the_printed_order():
    keys = {"terms": {"sudden_death": 2}, "tables": forces("german,2,command,1,,"), "smoke": "0303"}
    table = ending(command=SNIPED[:1], dice=[9, 9, 9], **keys)

    sections = list(dict.fromkeys(line.section for line in table.game.log(None)))

    assert sections == [
        *("21.12", "21.22", "8.3", "21.12/sniper", "21.12/regroup", "21.12/reinforcements", "21.12/reseed")
    ]


@rule("21.12/regroup", "4.3", "4.4", "1.5")
def test_command_goes_round_its_cycle():
    table = ending(command=SNIPED, american={"available": 1, "pending": 2}, sniper="american")
    army = table.state.armies["american"]

    assert (army.available, army.pending) == (3, 1)
    assert [(each.hex, each.tactical) for each in table.state.commands.values()] == [(101, True)]


@rule("21.12/sniper", "1.3.3")
@pytest.mark.parametrize(("roll", "step"), [(2, "Casualty"), (3, "TakeCube")])
def test_the_sniper_hits_on_the_count_of_enemy_markers(roll, step):
    table = ending(command=[*SNIPED, "german at 0909"], american={"available": 5}, dice=[roll])
    assert (table.to_move, table.choices("target")) == ("german", {"c1", "c2"})

    assert table.play("target c1").step == step


@rule("21.12/sniper", "4.34", "1.6")
@pytest.mark.parametrize(
    ("choice", "radius", "after"),
    [("lose", 2, (2, [])), ("lower", 2, (1, ["c1"])), ("lower", 0, (0, ["c1"]))],
)
def test_the_victim_loses_the_marker_or_a_level(choice, radius, after):
    table = ending(command=SNIPED[:1], american={"radius": radius}, dice=[1])
    assert table.to_move == "american"

    army = table.play(choice).state.armies["american"]

    assert (army.radius, list(table.state.commands)) == after
    assert (army.available, army.pending, table.state.sniper) == (0, 0, "german")


@rule("21.12/reinforcements", "1.3.2", "4.1")
def test_reinforcements_come_in_their_turn_and_area_the_inactive_side_first():
    rows = "american,2,rifles,1,0109,", "american,2,command,1,,", "german,2,stug,1,0101-0201,"
    table = ending("rifles at 0101", tables=forces(*rows, "german,3,mg-42,1,0901,"))
    assert (table.to_move, table.choices("take")) == ("german", {"2"})
    assert table.play("take 2").choices("place") == {"0201"}
    assert table.refused("place 0301") == "21.12/reinforcements"

    table.play("place 0201; face se; ready; suggest; ready")

    assert table.units == {"a1": "0101", "g1": "0201", "a2": "0109"}
    assert (table.unit("g1").facing, table.state.armies["american"].available) == (2, 1)


@rule("21.12/reinforcements", "scenarios")
def test_reinforcements_whose_area_is_taken_come_on_beside_it():
    table = ending("rifles at 0101", tables=forces("german,2,grenadiers,1,0101,"))

    assert table.play("take 0").choices("place") == {"0102", "0201", "0202"}


@rule("21.2", "21.21", "21.22", "1.3.1")
@pytest.mark.parametrize(
    ("turn", "dice", "over"), [(6, [1, 1], False), (7, [3, 4], True), (7, [4, 4], False), (10, [5, 5], True)]
)
def test_sudden_death_is_a_roll_below_the_new_turn_from_its_space_on(turn, dice, over):
    table = ending(turn=turn, dice=dice, terms={"sudden_death": 8})

    assert (table.game.result is not None) == over
    assert (table.state.cubes == ()) == over


@rule("21.22", "9.1", "9.2")
def test_fate_can_put_off_sudden_death_but_then_breaks_the_tie_for_the_enemy():
    table = ending(turn=7, dice=[1, 1, 2, 2], terms={"sudden_death": 8}, ask_fate=True)

    assert table.play("reroll; keep").game.result.winner == "american"


@rule("21.3", "22", "1.2.2", "9.2")
@pytest.mark.parametrize(
    ("points", "fate", "winner"),
    [
        (45, "german", "american"),
        (-1, "american", "german"),
        (0, "german", "german"),
        (0, "american", "american"),
    ],
)
def test_the_leader_wins_after_the_last_turn(points, fate, winner):
    assert ending(turn=3, terms={"last_turn": 3}, points=points, fate=fate).game.result.winner == winner


@rule("21.3", "22.1")
def test_an_elimination_scores_and_losing_every_unit_does_not_end_the_game():
    table = ordered("american fire", "rifles at 0505", "pak-40 at 0504 shaken", dice=[12, 12, 1, 1])

    table.play("select a1; fire 0504 he")

    assert (list(table.units), table.state.points, table.game.result) == (["a1"], 2, None)


@rule("22.1")
def test_a_broken_platoon_scores_as_one_squad():
    table = ordered("german fire", "grenadiers at 0505", "rifles-platoon at 0504 shaken", dice=[12, 12, 1, 1])

    table.play("select g1; fire 0504 he")

    assert (table.at("0504"), table.state.points) == (["rifles", "rifles"], -1)


@rule("22.3", "22")
def test_objectives_fall_to_a_unit_that_passes_and_score_at_the_end():
    terms = {"objectives": {"0504": 5, "0101": 3, "0909": 9}, "last_turn": 1}
    table = ordered("american move", "rifles at 0505", terms=terms, control={"0504 0101": "german"}, cubes=[])

    table.play("select a1; step 0504; step 0503; stop")

    assert table.game.result.reason == "The Americans win by 2 VP."


@rule("22.3")
def test_an_objective_changes_hands_only_when_one_side_is_alone_in_it():
    keys = {"terms": {"objectives": {"0504": 1}}, "initiative": -1}
    table = ordered("american advance", "rifles at 0505", "grenadiers at 0504", **keys)
    assert table.play("select a1; step 0504").state.control == {"0504": "german"}

    table.play("cube 6; order advance; activate g1; begin; select g1; step 0503")

    assert table.state.control == {"0504": "american"}


EXITS = {"exits": {"american": "0501"}}


@rule("22.2", "22")
@pytest.mark.parametrize("order", ["advance", "assault", "move"])
@pytest.mark.parametrize(("unit", "points"), [("rifles at 0501 shaken", 1), ("sherman-platoon at 0501", 9)])
def test_a_unit_that_leaves_the_map_scores_at_once(order, unit, points):
    table = ordered(f"american {order}", unit, "grenadiers at 0503", terms=EXITS).play("select a1; exit")

    assert (list(table.units), table.state.points, table.step) == (["g1"], points, "TakeCube")


@rule("22.2")
@pytest.mark.parametrize(
    ("units", "actions", "section"),
    [
        (["rifles at 0601"], "select a1", "22.2"),
        (["sherman at 0501 ne"], "select a1", "35.21"),
        (["howitzer-105 at 0501 s"], "select a1", "35.1"),
        (["rifles at 0501", "grenadiers at 0501"], "select a1", "31.2"),
        (["gun-57 at 0501", "rifles at 0501 pinned"], "select a1; add a2", "5.2"),
    ],
)
def test_leaving_the_map_obeys_the_rules_of_a_step(units, actions, section):
    table = ordered("american move", *units, terms=EXITS, fortifications=["entrenchments at 0501"])

    assert table.play(actions).refused("exit") == section


@rule("21.3", "22.2")
def test_a_breakthrough_wins_at_once():
    terms = EXITS | {"exits_to_win": {"american": 4}}
    units = "sherman-platoon at 0501", "rifles at 0501", "stuart at 0501 s"
    table = ordered("american move", *units, terms=terms, points=-99).play("select a1; exit; select a2; exit")
    assert table.game.result is None

    assert table.play("select a3; exit").game.result.winner == "american"
