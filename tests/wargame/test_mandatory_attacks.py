import random

import pytest

from hexfront.wargame.mandatory_attacks import allocate, broken_duty

# a touches 101 and 102, and b touches 102 and 103.
CHAIN = [("a", 101), ("a", 102), ("b", 102), ("b", 103)]


@pytest.mark.parametrize(
    ("duties", "attackers", "targets", "broken"),
    [
        (CHAIN, "a", [101], None),
        (CHAIN, "a", [101, 102], None),
        (CHAIN, "a", [102], ("spared", "a", 101)),
        (CHAIN, "a", [999], ("astray", "a", 101)),
        ([("a", 101), ("b", 101)], "a", [101], ("stranded", "b", 101)),
        ([("a", 101), ("b", 101)], "ab", [101], None),
        ([], "a", [101], None),
    ],
)
def test_an_attack_may_not_leave_a_duty_that_cannot_be_met(duties, attackers, targets, broken):
    assert broken_duty(duties, attackers, targets) == broken


def test_a_spare_attacker_goes_where_it_gains_most():
    duties = [("a", 101), ("b", 102), ("c", 101), ("c", 102)]
    defence = {101: 9, 102: 1}

    def column(attackers, targets):
        return 2 * len(attackers) // sum(map(defence.get, targets))

    attacks = allocate(duties, lambda who: 2, defence.get, column)
    assert {tuple(each.targets): each.attackers for each in attacks} == {(101,): ["a"], (102,): ["b", "c"]}


def test_any_set_of_duties_is_met_and_its_attacks_can_be_declared_in_any_order():
    dice = random.Random(1)
    for _ in range(300):
        duties = [(who, hex_) for who in "abcde" for hex_ in range(101, 106) if dice.random() < 0.35]
        attacks = allocate(duties, ord, lambda hex_: hex_ % 3, lambda attackers, targets: len(attackers))

        assert sorted(who for each in attacks for who in each.attackers) == sorted(dict(duties))
        assert sorted(hex_ for each in attacks for hex_ in each.targets) == sorted({at for _, at in duties})
        for each in dice.sample(attacks, len(attacks)):
            assert each.targets
            assert {(who, hex_) for who in each.attackers for hex_ in each.targets} <= set(duties)
            assert broken_duty(duties, each.attackers, each.targets) is None
            duties = [(who, at) for who, at in duties if who not in each.attackers and at not in each.targets]
