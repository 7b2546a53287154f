import pytest

from tests.games.fighting_formations.shooting import aiming, cover_of
from tests.games.fighting_formations.table import ordered, rule

SHOT = "fire 0502 he"
HEDGE = {"bocage": ["0502 0503"]}


@rule("24.3")
@pytest.mark.parametrize(
    ("terrain", "cover"),
    [("building", 4), ("trench", 3), ("woods", 2), ("rough", 1), ("field", 0), ("crater", 0), ("open", 0)],
)
def test_terrain_adds_to_the_defence_roll(terrain, cover):
    table = aiming("rifles at 0505", "grenadiers at 0502", terrain={terrain: "0502"}, dice=[2, 2, 5, 5])
    assert cover_of(table, SHOT) == [cover]
    assert f"defends with {23 + cover} " in table.play(SHOT).log()


@rule("24.3")
@pytest.mark.parametrize(("terrain", "best"), [("building", 4), ("rough", 3)])
def test_covers_do_not_add_up(terrain, best):
    keys = {"terrain": {terrain: "0502"}, "fortifications": ["entrenchments at 0502"]}
    assert cover_of(aiming("rifles at 0505", "grenadiers at 0502 inside", **keys), SHOT) == [best]


@rule("24.3")
@pytest.mark.parametrize(("firer", "cover"), [("0505", 4), ("0501", 0), ("0704", 4)])
def test_a_hedgerow_covers_against_fire_across_it(firer, cover):
    hedges = {"bocage": ["0502 0503", "0502 0603"]}
    assert cover_of(aiming(f"rifles at {firer}", "grenadiers at 0502", hexsides=hedges), SHOT) == [cover]


@rule("24.3")
@pytest.mark.parametrize(("facing", "flanked"), [("s", False), ("n", True)])
def test_a_pillbox_has_its_bracketed_cover_to_the_flank(facing, flanked):
    table = aiming("rifles at 0505", "mg-42 at 0502 inside", fortifications=[f"pillbox at 0502 {facing}"])
    assert cover_of(table, SHOT) == [table.world.components.shelters["pillbox"][flanked]]


@rule("24.3", "24.102")
def test_a_vehicle_in_column_has_no_cover():
    keys = {"terrain": {"woods": "0502"}, "passable": "0502", "hexsides": HEDGE}
    table = aiming("rifles at 0505", "scout-car at 0502", "grenadiers at 0502", **keys)
    assert cover_of(table, SHOT) == [0, 4]


@rule("24.3")
def test_a_sighting_has_the_terrains_cover_and_not_that_of_what_it_hides():
    keys = {"terrain": {"rough": "0502"}, "sightings": ["german hidden at 0502 mg-42 bunker"]}
    assert cover_of(aiming("rifles at 0505", **keys), SHOT) == [1]


def moved_together(*units, first="", **keys):
    """The units go from 0506 to 0505 as a group, and a machine gun takes aim."""
    table = ordered("american move", *(f"{unit} at 0506" for unit in units), "mg-42 at 0502", **keys)
    table.play("; ".join(["select a1", *(f"add a{n + 2}" for n in range(len(units) - 1))]))
    if first:
        table.play(first)
    return cover_of(table.play("step 0505; select g1"), "fire 0505 he")


@rule("35.3", "24.6")
@pytest.mark.parametrize(
    ("group", "covers"),
    [
        (["rifles"], [-1]),
        (["sherman", "rifles"], [0]),
        (["sherman", "rifles", "bazooka"], [0, -1]),
        (["sherman", "rifles-platoon"], [-1]),
        (["sherman", "sherman", "sherman", "rifles-platoon"], [-1]),
        (["sherman-platoon", "rifles-platoon", "bazooka"], [0, -1]),
        (["sherman-platoon", "rifles", "rifles", "rifles", "bazooka"], [0, 0, 0, -1]),
        (["sherman", "gun-57"], [-1]),
        (["towed-57", "rifles"], [-1, -1]),
    ],
)
def test_armor_shelters_the_infantry_that_moves_with_it(group, covers):
    assert moved_together(*group) == covers


@rule("35.3")
def test_the_mover_says_who_is_sheltered():
    assert moved_together("sherman", "rifles", "bazooka", first="shield a3") == [-1, 0]


@rule("35.3")
def test_armor_that_only_shares_the_hex_shelters_nobody():
    table = ordered("american move", "rifles at 0506", "sherman at 0505", "mg-42 at 0502")
    assert cover_of(table.play("select a1; step 0505; select g1"), "fire 0505 he") == [-1]
