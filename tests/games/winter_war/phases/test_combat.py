"""Who may attack what, and who must (13)."""

from random import Random

import pytest

from tests.games.winter_war.table import block, position

rule = pytest.mark.rule
DIVISION, FINNS = "rifle-division at 0504", "regiment at 0505"
LENINGRAD = ["0504 soviet city Leningrad 30"]


def soviet(*units, **keys):
    return position(*units, phase="soviet combat", **keys)


def finnish(*units, **keys):
    return position(*units, phase="finnish combat", **keys)


def second_wave(*units, timoshenko=True, **keys):
    return position(*units, phase="soviet second wave", timoshenko=timoshenko, **keys)


def strengths(table, action):
    return table.odds(action)["Attack to defence"].split()[0]


@rule("winter-war", "13.0")
@pytest.mark.parametrize("unarmed", ["ski-detachment", "finnish-hq", "coast"])
def test_a_unit_without_an_attack_factor_never_attacks(unarmed):
    table = finnish(DIVISION, f"{unarmed} at 0505", FINNS)

    assert (table.refused("select f001"), table.why_not("0505")) == ("13.0", None)


@rule("winter-war", "13.0")
def test_each_unit_attacks_once_and_each_hex_is_attacked_once():
    table = finnish(DIVISION, "rifle-division at 0506", FINNS, FINNS).play("select f001; attack 0504")

    assert table.refusal("select f001") == "A unit attacks once in a phase (13.0)"
    assert table.refusal("attack 0504") == "The units at 0504 have been attacked in this phase (13.0)"
    assert strengths(table, "attack 0506") == "2:4"


@rule("winter-war", "13.0")
def test_a_stack_defends_as_one_against_all_its_neighbours():
    table = finnish(DIVISION, "rifle-regiment at 0504", FINNS, "division at 0503", "regiment at 0507")

    assert strengths(table, "attack 0504") == "8:5"
    assert table.refused("select f003") == "13.0"
    assert table.why_not("0507") == "13.0"


@rule("winter-war", "13.0")
def test_an_attack_on_several_hexes_needs_every_attacker_next_to_each():
    table = finnish(DIVISION, "rifle-regiment at 0605", FINNS, "regiment at 0604", "regiment at 0503")
    table.play("select f001; aim 0605")

    assert table.refused("add f003") == "13.0"
    assert strengths(table.play("add f002"), "attack 0504") == "4:5"


@rule("winter-war", "13.0", "10.1")
def test_only_ski_and_mountain_units_attack_into_mountains():
    table = finnish("ski-brigade at 0504", FINNS, "ski-battalion at 0505", terrain={"mountain": "0504"})

    assert strengths(table, "attack 0504") == "1:2"
    assert table.play("select f002").refused("add f001") == "13.0"


@rule("winter-war", "13.1")
def test_finland_attacks_with_whom_it_likes_or_not_at_all():
    table = finnish(DIVISION, FINNS, "division at 0505")

    assert "end" in table.legal
    assert strengths(table.play("select f001"), "attack 0504") == "2:4"


@rule("winter-war", "13.1", "18.2")
def test_leningrad_cannot_be_attacked():
    table = finnish(DIVISION, "rifle-division at 0506", FINNS, places=LENINGRAD)

    assert table.refused("attack 0504") == "18.2"


@rule("winter-war", "13.2", "9.3")
def test_the_phase_cannot_end_while_an_attack_is_owed():
    table = soviet(DIVISION, FINNS)

    assert table.refusal("end") == "Attacks are still owed on 0505 (13.2)"
    assert [each.hex for each in table.view.scene.markers if each.text == "OWED"] == ["0505"]
    assert table.play("attack 0505").phase.endswith("Finnish movement")


@rule("winter-war", "13.2")
def test_every_unit_in_a_zone_must_attack():
    table = soviet(DIVISION, "rifle-regiment at 0506 suppressed", FINNS).play("select s001")

    assert table.refusal("attack 0505").startswith("The unit at 0506 must attack")
    assert strengths(table.play("add s002"), "attack 0505") == "8:2"


@rule("winter-war", "13.2")
def test_every_hex_that_projects_a_zone_must_be_attacked():
    table = soviet(DIVISION, FINNS, "regiment at 0503").play("select s001")

    assert table.refusal("attack 0505") == "0503 must be attacked, and no unit would be left for it (13.2)"
    assert strengths(table.play("aim 0503"), "attack 0505") == "6:4"


@rule("winter-war", "13.2")
def test_a_weak_attack_frees_the_rest_for_another_hex():
    table = soviet("big-corps at 0504", "rifle-regiment at 0504", "division at 0505", "regiment at 0503")
    table.play("select s002; attack 0505")

    assert strengths(table, "attack 0503") == "20:2"


@rule("winter-war", "13.2")
def test_a_unit_in_a_zone_cannot_spend_its_attack_on_a_suppressed_neighbour():
    table = soviet(DIVISION, DIVISION, FINNS, "regiment at 0503 suppressed")

    assert table.refused("attack 0503") == "13.2"
    assert table.play("select s001").refused("attack 0503") == "13.2"
    assert strengths(table.play("aim 0503; add s002"), "attack 0505") == "12:4"


@rule("winter-war", "13.2", "18.2")
@pytest.mark.parametrize(
    ("finns", "keys"),
    [(f"{FINNS} suppressed", {}), (FINNS, {"places": LENINGRAD})],
    ids=["no zone", "Leningrad"],
)
def test_outside_a_zone_the_attack_is_voluntary(finns, keys):
    assert {"end", "attack 0505"} <= soviet(DIVISION, finns, **keys).legal


@rule("winter-war", "13.2", "24.1")
@pytest.mark.parametrize(
    ("unit", "keys"),
    [("soviet-coast", {}), ("army-hq", {}), ("rifle-division", {"laagers": "0504", "rules": "laagers"})],
)
def test_a_unit_that_cannot_attack_owes_nothing(unit, keys):
    assert soviet(f"{unit} at 0504", FINNS, **keys).phase.endswith("Finnish movement")


@rule("winter-war", "13.2")
@pytest.mark.parametrize("seed", range(20))
def test_any_tangle_of_duties_can_be_met(seed):
    random = Random(seed)
    hexes = random.sample(block("0303", "0606").split(), 11)
    units = [f"rifle-division at {at}" for at in hexes[:5]] + [f"regiment at {at}" for at in hexes[5:]]
    table = soviet(*units)
    duties = table.state.duties
    attacked, attackers = set(), set()

    while table.phase.endswith("Soviet combat"):
        # Some attacks of the player's own making, and some as proposed.
        action = random.choice(sorted(table.legal - {"accept"}))
        if action.startswith("attack"):
            offer = table.offer(action)
            attackers.update(offer.involves)
            attacked.update(offer.odds.title.split(" against ")[1].split(", "))
        table.play(action)

    assert duties
    assert (attackers, attacked) == ({id_ for id_, _ in duties}, {f"{at:04}" for _, at in duties})


@rule("winter-war", "13.2")
def test_accepting_the_proposal_makes_every_attack():
    table = soviet(DIVISION, "rifle-division at 0108", FINNS, "regiment at 0503", "regiment at 0109")

    log = table.play("accept").log()

    assert "from 0504 on 0503 and 0505" in log
    assert "from 0108 on 0109" in log


@rule("winter-war", "13.3", "22.0")
@pytest.mark.parametrize(("timoshenko", "phase"), [(True, "Soviet second wave"), (False, "Finnish movement")])
def test_under_timoshenko_a_shock_corps_attacks_again(timoshenko, phase):
    table = soviet("shock-corps at 0504", FINNS, timoshenko=timoshenko).play("attack 0505")

    assert table.phase.endswith(phase)
    assert ("attack 0505" in table.legal) == timoshenko
    assert "end" in table.legal


@rule("winter-war", "13.3")
def test_the_second_wave_is_shock_corps_and_their_stacks():
    table = second_wave("shock-corps at 0504", DIVISION, "rifle-division at 0506", FINNS)

    assert strengths(table, "attack 0505") == "30:2"
    assert table.refused("select s003") == "13.3"


@rule("winter-war", "13.3")
def test_a_second_wave_stack_has_one_target():
    table = second_wave("shock-corps at 0504", DIVISION, FINNS, "regiment at 0503").play("select s001")

    assert table.refused("aim 0503") == "13.3"
    assert table.play("attack 0505").phase.endswith("Finnish movement")


@rule("winter-war", "13.3")
def test_the_second_wave_attacks_only_south_of_the_a_line():
    table = second_wave("shock-corps at 0504", FINNS, "regiment at 0503", arctic=3)

    assert (table.choices("attack"), table.refused("attack 0503")) == ({"0505"}, "13.3")


@rule("winter-war", "19.1", "19.1/volunteers", "19.1/allies", "7.1")
@pytest.mark.parametrize(
    ("one", "other"), [("regiment", "volunteers"), ("regiment", "british"), ("volunteers", "british")]
)
def test_finns_volunteers_and_allies_defend_together_but_attack_apart(one, other):
    units = (DIVISION, f"{one} at 0505", f"{other} at 0505")

    assert strengths(finnish(*units), "attack 0504") == "2:4"
    assert finnish(*units).play("select f001").refused("add f002") == "19.1"
    assert strengths(soviet(*units), "attack 0505") == "6:4"


@rule("winter-war", "19.1/swedish", "24.7")
def test_the_swedish_and_scandinavian_brigades_attack_as_finns():
    table = finnish(DIVISION, FINNS, "swedish at 0505", "scandinavian at 0503")

    assert strengths(table, "attack 0504") == "8:4"
