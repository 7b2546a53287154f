import pytest

from tests.games.fighting_formations.shooting import PINNED, aiming, cited
from tests.games.fighting_formations.table import ordered, position, rule

PAIR = ("rifles at 0505", "rifles at 0605")
GUARDS = ("grenadiers at 0502", "grenadiers at 0602")  # Rate of Fire 4
MISS = [1, 1]


def fired(*units, dice=(), **keys):
    """The first American unit has fired at 0502, and missed."""
    return aiming(*units, dice=[*MISS, *dice], **keys).play("fire 0502 he")


def moved(*units, **keys):
    """The first American unit has moved north, to 0505."""
    return ordered("american move", *units, **keys).play("select a1; step 0505")


@rule("34.3", "34.31", "34.32", "34.34")
def test_each_attack_gets_one_answer_from_any_unit():
    table = fired(*PAIR, *GUARDS, dice=[5, 5, 9, 9])
    assert (table.to_move, table.choices("select")) == ("german", {"g1", "g2"})
    assert table.play("select g2").refused("fire 0605 he") == "34.31"
    table.play("fire 0505 he")
    assert (table.to_move, table.choices("select")) == ("american", {"a2"})


@rule("34.3")
def test_holding_fire_draws_no_answer():
    assert aiming(*PAIR, *GUARDS).play("hold").to_move == "american"


@rule("34.31", "35.61")
@pytest.mark.parametrize(
    ("actor", "ammunition"), [("rifles", {"he"}), ("sherman", {"ap"}), ("greyhound", {"he", "ap"})]
)
def test_the_ammunition_must_suit_the_acting_unit(actor, ammunition):
    shots = {f"0505 {ammo}" for ammo in ammunition}
    others = ("flak-20 at 0502", "m10 at 0505")
    assert fired(f"{actor} at 0505", *others).play("select g1").choices("fire") == shots
    assert moved(f"{actor} at 0506", *others).play("select g1").choices("fire") == shots


@rule("34.31")
def test_rifles_cannot_answer_a_tank():
    assert fired("sherman at 0505", GUARDS[0], "pak-40 at 0602").refused("select g1") == "34.31"


@rule("34.32", "35.62", "4.32")
@pytest.mark.parametrize(
    ("command", "cost"), [([], 2), (["german at 0502 tactical"], 1), (["german at 0502"], 0)]
)
def test_a_reaction_costs_initiative_by_command(command, cost):
    answer = "select g1; fire 0505 he"
    assert fired(*PAIR, *GUARDS, command=command, dice=MISS).play(answer).state.initiative == cost
    assert moved("rifles at 0506", *GUARDS, command=command, dice=MISS).play(answer).state.initiative == cost


@rule("34.32", "35.62")
def test_no_reaction_pushes_the_pawn_past_20():
    keys = {"initiative": 19, "command": ["german at 0502 tactical"], "german": {"radius": 0}}
    assert fired(*PAIR, *GUARDS, **keys).refused("select g2") == "34.32"
    table = moved("rifles at 0506", *GUARDS, dice=MISS, **keys)
    assert table.refused("select g2") == "35.62"
    assert table.play("select g1; fire 0505 he").state.initiative == 20


@rule("35.62", "4.2")
def test_command_placed_in_the_pause_makes_the_shot_free():
    table = moved("rifles at 0506", GUARDS[0], initiative=20, german={"available": 1}, dice=MISS)
    assert table.choices("select") == set()
    assert table.play("command; post 0502; select g1; fire 0505 he").state.initiative == 20


@rule("34.32", "35.62")
def test_a_unit_in_melee_does_not_react_outside_its_hex():
    assert fired("rifles at 0505", "rifles at 0602", *GUARDS).refused("select g2") == "34.32"
    assert moved("rifles at 0506", "rifles at 0602", *GUARDS).refused("select g2") == "35.62"


@rule("34.33", "34.32")
@pytest.mark.parametrize(("low", "spent"), [(4, True), (5, False)])
def test_return_fire_goes_on_until_the_unit_is_spent(low, spent):
    table = fired(*PAIR, *GUARDS, dice=[6, low, 9, 9, *MISS])
    table.play("select g1; fire 0505 he; select a2; fire 0502 he")
    assert ("g1" not in table.choices("select")) == spent
    assert not spent or table.refused("select g1") == "34.33"
    assert not table.play("decline").unit("g1").spent


@rule("34.33")
def test_the_active_unit_is_never_spent():
    assert not fired(*PAIR, *GUARDS).unit("a1").spent


@rule("35.6", "35.61", "35.62", "35.64")
def test_every_unit_may_op_fire_once_at_each_step():
    table = moved("rifles at 0506", *GUARDS, dice=[5, 5, 9, 9] * 2).play("select g1; fire 0505 he")
    assert table.refused("select g1") == "35.62"
    table.play("select g2; fire 0505 he")
    assert table.to_move == "american"
    assert table.play("step 0504").choices("select") == {"g1", "g2"}


@rule("35.6", "35.62")
def test_a_pivot_a_step_and_a_shot_draw_three_shots_for_three_initiative():
    keys = {"terrain": {"rough": "0505"}, "command": ["german at 0502 tactical"]}
    spared = [4, 4, 10, 10]
    table = ordered(
        "american assault", "sherman at 0506 ne", "pak-40 at 0502", dice=spared * 2 + MISS + spared, **keys
    )
    table.play("select a1; pivot n; select g1; fire 0506 ap; step 0505; select g1; fire 0505 ap")
    assert table.used("a1") == 3
    table.play("aim a1; fire 0502 he; select g1; fire 0505 ap")
    assert (len(cited(table, "35.6")), table.state.initiative, table.to_move) == (3, 3, "american")


@rule("35.62", "34.13")
def test_ap_loses_a_step_in_op_fire_but_not_in_return_fire():
    assert moved("sherman at 0506", "pak-40 at 0502").play("select g1").odds("fire 0505 ap")["Dice"] == "2d8"
    assert fired("sherman at 0505", "pak-40 at 0502").play("select g1").odds("fire 0505 ap")["Dice"] == "2d10"


@rule("35.63")
def test_a_shot_can_miss_and_leave_the_unit_ready():
    table = moved("rifles at 0506", "mg-42 at 0502", smoke="0503", dice=[3, 9]).play(
        "select g1; fire 0505 he"
    )
    assert (cited(table, "34.15"), table.unit("g1").spent) == ([], False)


@rule("35.63", "5.2")
def test_a_shot_can_hit_and_leave_the_unit_spent():
    table = moved("rifles at 0506", "rifles at 0909", "mg-42 at 0502", dice=[2, 9, 1, 1, PINNED])
    table.play("select g1; fire 0505 he")
    assert (table.hit("a1"), table.unit("g1").spent) == ("pinned", True)
    assert not table.choices("step")


@rule("35.61")
def test_op_fire_ends_with_the_mover():
    table = moved("rifles at 0506 shaken", "rifles at 0505", *GUARDS, dice=[9, 9, 1, 1, 10, 10, 10, 10])
    assert table.play("select g1; fire 0505 he").to_move == "american"
    assert "a1" not in table.units


@rule("35.6")
def test_an_advance_draws_no_fire():
    table = ordered("american advance", "rifles at 0506", "rifles at 0909", *GUARDS)
    assert table.play("select a1; step 0505").to_move == "american"


@rule("35.6", "6.3")
@pytest.mark.parametrize("back", ["dummy at 0502", "hidden at 0502 mg-42"])
def test_any_marker_that_sees_the_mover_makes_a_pause(back):
    table = moved("rifles at 0506", sightings=[f"german {back}"])
    assert table.legal == {"decline", "reveal s1"}
    assert table.play("reveal s1").choices("select") == ({"g1"} if "hidden" in back else set())


@rule("35.6")
def test_nobody_is_asked_who_has_no_shot():
    units = ("rifles at 0506 active", "grenadiers at 0502 spent", "grenadiers at 0602 suppressed")
    assert position(*units, order="american move").play("select a1; step 0505").to_move == "american"


@rule("35.61", "34.31")
def test_a_unit_that_held_its_fire_can_still_shoot():
    assert fired(*PAIR, GUARDS[0]).play("select g1; hold").choices("select") == {"g1"}
    table = moved("rifles at 0506", *GUARDS, dice=[5, 5, 9, 9] * 2)
    table.play("select g1; hold; select g2; fire 0505 he")
    assert table.choices("select") == {"g1"}
    assert table.play("select g1; fire 0505 he").to_move == "american"
