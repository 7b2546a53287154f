"""Chapter 5, with the limits of 3.1."""

from collections import Counter

import pytest

import hexfront
from tests.games.freezing_inferno.table import NO_SETUPS, Table, calendar

SPECIAL = {"0112": "lake,finnish", "0212": "clear,neutral", "0912": "sea,"}
FIELDS = {"finnish": "0101 0102 0103 0104", "soviet": "0901 0902 0903 0904 0905 0906"}
FEW = """unit,finnish basic,soviet basic,finnish advanced,soviet advanced
infantry,1,2,5,10
artillery,0,0,0,0
tank,0,0,0,0
fighter,0,0,0,0
bomber,0,0,0,0
aa,0,0,0,0
hq,0,1,0,1
"""
SETUPS = NO_SETUPS + "\nsoviet,East,0701 0702,,,,,,0801\nfinnish,West,0301,,,,,,\nfinnish,Astray,0701,,,,,,"


def hex_row(column, row):
    hex_ = f"{column:02}{row:02}"
    terrain = "airfield" if hex_ in " ".join(FIELDS.values()) else "clear"
    country = "finnish" if column < 5 else "border" if column == 5 else "soviet"
    return f"{hex_},{SPECIAL.get(hex_, f'{terrain},{country}')}"


@pytest.fixture
def start(tmp_path):
    """A new game on our own map: Finland in columns 1-4, the border in 5, the USSR in 6-9."""

    def start(options=None, **tables):
        hexes = (hex_row(column, row) for column in range(1, 10) for row in range(1, 13))
        airports = (f"Base,{side},{hexes.replace(' ', ',', 1)}" for side, hexes in FIELDS.items())
        files = {
            "hexes": "\n".join(["hex,terrain,country", *hexes]),
            "airports": "\n".join(["name,side,tower,runways", *airports]),
            "cities": "name,hex,side,capacity,key",
            "roads": "hexes",
            "setups": NO_SETUPS,
            "calendar": calendar(),
        }
        for name, text in (files | tables).items():
            (tmp_path / f"{name}.csv").write_text(text, encoding="utf-8")
        return Table(hexfront.new_game("freezing-inferno", options=options, seed=1, pack=tmp_path))

    return start


def fill(game):
    """Each side places the strongest units that it can, until play begins."""
    while "end" not in (legal := game.legal_actions()):
        game.apply("ready" if "ready" in legal else legal[0])
    return game.scene(None).pieces


def seen(table, side):
    return {piece.hex for piece in table.game.scene(side).pieces}


@pytest.mark.rule("freezing-inferno", "5.1", "5.2")
@pytest.mark.parametrize(("forces", "hqs"), [("basic", 3), ("advanced", 4)])
@pytest.mark.parametrize("setup", ["secret", "draft"])
def test_the_starting_forces(start, forces, hqs, setup):
    pieces = fill(start({"forces": forces, "setup": setup}).game)

    assert Counter(piece.id[:2] for piece in pieces) == {
        **{"si": 9, "sa": 3, "st": 4, "sf": 3, "sb": 2, "sg": 4, "sh": hqs},
        **{"fi": 9, "fa": 3, "ft": 2, "ff": 2, "fb": 1, "fg": 4, "fh": hqs},
    }
    assert {piece.strength for piece in pieces} == {5, None}


@pytest.mark.rule("freezing-inferno", "5.1")
def test_basic_units_have_strength_five_and_are_counted(start):
    table = start(forces=FEW)

    assert table.refused("take infantry 4") == table.refused("take tank 5") == "5.1"
    assert table.refused("ready") == "5"
    assert "Try 'take" in table.refusal("take cavalry 5")


@pytest.mark.rule("freezing-inferno", "5.2")
@pytest.mark.parametrize("strengths", [[5] * 9, [4] * 10 + [5], [3] * 15])
def test_example_forty_five_points_of_infantry(start, strengths):
    table = start({"forces": "advanced"})
    for strength in strengths:
        table.game.apply(f"take infantry {strength}")
        table.game.apply(f"place {min(table.choices('place'))}")

    assert sorted(strength for _, strength in table.units.values()) == strengths
    assert table.refused("take infantry 3") == "5.2"


@pytest.mark.rule("freezing-inferno", "5.2")
def test_no_advanced_unit_is_under_three_nor_leaves_less_than_that(start):
    table = start({"forces": "advanced"})
    assert "at least 3" in table.refusal("take tank 2")

    table.play("take bomber 5; place 0901")
    assert "would leave 2" in table.refusal("take bomber 3")


@pytest.mark.rule("freezing-inferno", "5", "5.2")
def test_a_division_that_would_run_out_of_airfields_is_refused(start):
    table = start({"forces": "advanced"}).play("take bomber 3; place 0901")

    assert table.refused("take fighter 3") == "5"


@pytest.mark.rule("freezing-inferno", "3.1", "5")
def test_where_a_unit_may_set_up(start):
    table = start().play("take tank 5; place 0901; take infantry 5")

    assert len(table.choices("place")) == 4 * 12 - 2
    assert [table.why_not(at) for at in ("0505", "0405", "0212", "0912", "0901")] == [
        "3.1",
        "3.1",
        "3.1",
        "3.4",
        "5",
    ]

    table.play("place 0801; take fighter 5")
    assert table.choices("place") == set(FIELDS["soviet"].split())
    assert table.refused("place 0802") == "4.5.2"
    assert table.play("place 0901; take bomber 5").refused("place 0901") == "4.9"


@pytest.mark.rule("freezing-inferno", "5")
def test_a_secret_set_up_is_made_at_the_same_time_and_revealed_at_the_end(start):
    table = start(forces=FEW, setups=SETUPS)
    assert [action for action in table.game.legal_actions("finnish") if "suggest" in action] == ["suggest 1"]

    table.game.apply("suggest 1", "finnish")
    table.play("suggest 1; ready")
    assert table.game.legal_actions("soviet") == ()
    assert [seen(table, side) for side in ("soviet", "finnish", None)] == [
        {"0701", "0702", "0801"},
        {"0301"},
        set(),
    ]

    table.play("ready")
    assert seen(table, "finnish") == {"0701", "0702", "0801", "0301"}
    assert table.phase == "Round 1 of 8: Soviet turn"


@pytest.mark.rule("freezing-inferno", "5")
def test_a_suggested_set_up_can_be_changed(start):
    table = start(forces=FEW, setups=SETUPS).play("suggest 1; lift si1; place 0609")
    assert seen(table, "soviet") == {"0609", "0702", "0801"}

    assert table.play("lift sh1; remove").choices("take") == {"hq 1"}
    assert table.play("suggest 1; clear").units == {}


@pytest.mark.rule("freezing-inferno", "5")
@pytest.mark.parametrize("setups", [SETUPS, NO_SETUPS], ids=["suggested", "none"])
def test_a_guess_at_the_enemys_set_up_is_whole_and_owes_nothing_to_the_real_one(start, setups):
    guesses = []
    for hex_ in ("0605", "0909"):
        table = start(forces=FEW, setups=setups)
        table.play(
            f"take hq 1; place {hex_}; take infantry 5; place 0601; take infantry 5; place 0602; ready"
        )
        guesses.append(seen(Table(table.game.guess("finnish", seed=3)), "soviet"))

    assert guesses[0] == guesses[1]
    assert len(guesses[0]) == 3


@pytest.mark.rule("freezing-inferno", "5")
def test_a_draft_alternates_in_the_open_until_one_side_has_run_out(start):
    table, order = start({"setup": "draft"}, forces=FEW, setups=SETUPS), []
    for pick in ("take hq 1; place 0605", "suggest 1", "suggest 1", "suggest 1"):
        order.append(table.to_move)
        assert len(seen(table.play(pick), None)) == len(order)

    assert order == ["soviet", "finnish", "soviet", "soviet"]
    assert table.phase == "Round 1 of 8: Soviet turn"


@pytest.mark.parametrize(
    ("row", "changed", "message"),
    [
        ("tank,0,0,0,0", "tank,0,0,0,2", "2 Strength of soviet tank is too little"),
        ("tank,0,0,0,0", "tank,0,0,0,500", "too few soviet hexes"),
        ("bomber,0,0,0,0", "bomber,0,0,25,0", "too few finnish airfield hexes"),
    ],
)
def test_forces_that_cannot_be_set_up_are_refused(start, row, changed, message):
    with pytest.raises(hexfront.BadInput, match=message):
        start({"forces": "advanced"}, forces=FEW.replace(row, changed))
