from tests.games.finnish_front.fighting import ATTACKER, DEFENDER, combat, fought
from tests.games.finnish_front.table import always, rule

# f-a touches both enemies; f-b touches only 0605, and f-c only 0504.
TWO_ON_TWO = ATTACKER, "f-b at 0604", DEFENDER, "s-e at 0605"
CHAIN = ATTACKER, "f-b at 0705", DEFENDER, "s-e at 0605"
APART = "f-a at 0202", "s-d at 0201", "f-b at 0808", "s-e at 0807"


def battle(table):
    return set(table.state.battle.attackers), set(table.state.battle.defenders)


@rule("9.6", "10.1", "10.5", "15.1")
def test_a_unit_in_a_zone_of_control_must_attack():
    table = combat(ATTACKER, DEFENDER)
    assert table.legal == {"assault", "mobile"}
    assert battle(table) == ({"f-a"}, {"s-d"})


@rule("9.6", "10.3", "10.8")
def test_only_activated_units_attack_and_all_of_a_hex_defend():
    table = combat(ATTACKER, "f-b at 0505", "f-c 2nd at 0505", "f-e 2nd at 0503", DEFENDER, "s-e 7th at 0504")
    assert battle(table) == ({"f-a", "f-b"}, {"s-d", "s-e"})


@rule("10.3")
def test_activated_commands_attack_together_and_fortresses_attack_too():
    table = combat(ATTACKER, "f-b 1-2-0 fortress 2nd at 0503", DEFENDER, commands="a 2nd")
    assert battle(table) == ({"f-a", "f-b"}, {"s-d"})


@rule("10.5")
def test_there_is_no_attack_across_the_sea():
    assert combat(ATTACKER, DEFENDER, hexsides={"sea": ["0505 0504"]}).state.battle is None


@rule("10.6")
def test_a_hex_is_attacked_from_all_six_sides():
    ring = [f"f-u{at} at {at}" for at in ("0504", "0605", "0606", "0506", "0406", "0405")]
    assert combat("s-d at 0505", *ring).odds("assault")["Attack to defence"] == "24:4 = 600%"


@rule("10.9", "10.11")
def test_a_lone_stack_attacks_all_its_neighbours_at_once():
    assert battle(combat(ATTACKER, "f-b at 0505", DEFENDER, "s-e at 0506")) == (
        {"f-a", "f-b"},
        {"s-d", "s-e"},
    )


@rule("10.9")
def test_stacks_that_all_touch_all_targets_can_make_one_battle():
    table = combat(*TWO_ON_TWO).play("select 0505; add 0604; add 0504; add 0605; declare")
    assert battle(table) == ({"f-a", "f-b"}, {"s-d", "s-e"})


@rule("10.9")
def test_every_attacker_must_touch_every_target():
    assert combat(*CHAIN).play("accept").step == "Battles"
    table = combat(*TWO_ON_TWO, "s-f at 0506").play("select 0505; add 0506")
    assert table.refused("add 0604") == "10.9"


@rule("10.4", "10.5")
def test_a_declaration_may_not_spare_an_enemy_or_strand_a_stack():
    table = combat(*TWO_ON_TWO)
    assert table.refused("done") == "10.5"
    assert "0605 must be attacked" in table.play("select 0505; add 0604; add 0504").refusal("declare")
    assert "0604 must attack" in table.play("cancel; select 0505; add 0504; add 0605").refusal("declare")


@rule("10.10")
def test_the_attacker_shares_out_his_stacks_as_he_likes():
    for target, other in ((504, 605), (605, 504)):
        table = combat(*TWO_ON_TWO).play(f"select 0505; add {target:04}; declare")
        assert [(each.origins, each.targets) for each in table.state.attacks] == [
            ((505,), (target,)),
            ((604,), (other,)),
        ]


@rule("10.4", "10.7", "15.1")
def test_declared_attacks_are_fought_in_any_order_once_each_and_are_not_called_off():
    table = combat(*APART, tables=always("BB"))
    assert table.legal == {"fight 0201", "fight 0807"}
    assert table.refused("done") == "15.1"
    assert battle(table.play("fight 0807")) == ({"f-b"}, {"s-e"})
    assert battle(table.play("assault")) == ({"f-a"}, {"s-d"})
    assert table.play("assault").log().count("Attack from") == 2


@rule("10.1")
def test_a_unit_with_no_strength_is_lost_without_an_escort():
    assert combat("f-a 0-2-3 supply at 0505", DEFENDER).where("f-a") == "refit"
    assert combat(ATTACKER, "s-d 0-2-3 supply at 0504").where("s-d") == "refit"
    assert combat("f-a 0-2-3 supply 2nd at 0505", DEFENDER).where("f-a") == "0505"


@rule("10.1")
def test_an_escorted_unit_with_no_strength_shares_the_result():
    table = fought("DE", ATTACKER, DEFENDER, "s-e 0-2-3 supply at 0504")
    assert table.where("s-e") == "refit"
    assert "without an escort" not in table.log()
