"""An owner's files: exported, saved again by spreadsheets, and read back."""

import csv
import io
import json
import shutil
import subprocess
from datetime import datetime

import openpyxl
import pytest
from typer.testing import CliRunner

import hexfront
from hexfront import BadInput
from hexfront.ai.pack_check import inspect
from hexfront.cli import app
from hexfront.engine.dice import Dice
from hexfront.engine.registry import all_rules, rules_for
from hexfront.packs.check.provenance import marked_sheet
from hexfront.packs.read import archives
from hexfront.packs.read.house import components, house_pack, house_schemas
from hexfront.packs.read.owner_files import MAX_TABLE_BYTES, OwnerFiles
from hexfront.packs.read.owner_pack import owner_pack, with_tables
from hexfront.packs.write import export
from hexfront.record.start import start_game
from tests import duel
from tests.packs.making import house_rows, play, write_table, zipped

DEADLY = "roll,loss\n" + "".join(f"{roll},9\n" for roll in range(1, 7))
FI, WW, FN, FF = "freezing-inferno", "winter-war", "finnish-front", "fighting-formations"


def run(*arguments):
    return CliRunner().invoke(app, ["pack", *map(str, arguments)])


def begun(rules, pack):
    return start_game(rules, rules.make_setup(None, None), pack, Dice.seeded(1))


def findings(game, files, games=0):
    return inspect(
        rules_for(game), OwnerFiles("mine", {name: text.encode() for name, text in files.items()}), games
    )[1]


def edited(game, table, *changes):
    text = house_pack(rules_for(game)).files[f"{table}.csv"]
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return {f"{table}.csv": text}


def test_an_owners_table_is_played_labelled_and_kept_in_the_save(tmp_path):
    (tmp_path / "HITS.CSV").write_text(DEADLY, encoding="utf-16")
    for litter in ("notes.txt", "._hits.csv", "~$hits.xlsx"):
        (tmp_path / litter).touch()
    with duel.installed():
        hexfront.new_game("duel", pack=tmp_path).save(tmp_path / "game.json")
        (tmp_path / "HITS.CSV").unlink()
        game = hexfront.load(tmp_path / "game.json")
    for action in ("hide 0101", "ready", "hide 0201", "ready", "shoot"):
        game.apply(action)
    assert (game.result.winner, game.pack.sources) == ("red", {"hits.csv": "owner"})


@pytest.mark.parametrize("name", ["box", "box.xlsx"])
@pytest.mark.parametrize("game", all_rules())
def test_an_export_is_the_identical_game(game, name, tmp_path):
    assert run("export", game, tmp_path / name).exit_code == 0
    given, rules = OwnerFiles.at(tmp_path / name), rules_for(game)
    assert given.texts.keys() == house_schemas(rules).keys()
    assert owner_pack(rules, given) == house_pack(rules)
    # Also with no table recognised as ours, so that the game reads the exported text itself.
    theirs = house_pack(rules).replacing(given.texts)
    games = [begun(rules, pack) for pack in (house_pack(rules), theirs)]
    ours, again = (play(each, most=120).history() for each in games)
    assert ours == again


def test_an_export_never_writes_over_work(tmp_path):
    run("export", WW, tmp_path, "--table", "combat")
    assert sorted(each.name for each in tmp_path.iterdir()) == ["combat.csv", "pack.toml"]
    (tmp_path / "combat.csv").write_text("mine")
    assert "may hold your work" in str(run("export", WW, tmp_path).exception)
    assert (tmp_path / "combat.csv").read_text() == "mine"


@pytest.mark.parametrize("game", all_rules())
def test_every_table_has_a_title_and_the_editor_can_start_it_afresh(game):
    for file, component in components(rules_for(game)).items():
        named = {column for row in (component.fresh, *(component.anew or ())) for column in row}
        assert component.title
        assert not named or named <= set(house_rows(game, file.removesuffix(".csv"))[0])


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
@pytest.mark.parametrize("game", [FI, WW])
def test_exports_survive_libreoffice(game, tmp_path):
    def convert(kind, files, folder):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        subprocess.run(
            ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", folder, *files],
            check=True,
            capture_output=True,
        )

    rules = rules_for(game)
    run("export", game, tmp_path / "box.xlsx")
    run("export", game, tmp_path / "box")
    convert("xlsx", [tmp_path / "box.xlsx"], tmp_path / "book")
    convert("csv:Text - txt - csv (StarCalc):59,34,76", (tmp_path / "box").glob("*.csv"), tmp_path / "tables")
    for path in (tmp_path / "book" / "box.xlsx", tmp_path / "tables"):
        assert OwnerFiles.at(path).texts.keys() == house_schemas(rules).keys()
        assert owner_pack(rules, OwnerFiles.at(path)).sources == house_pack(rules).sources


def test_text_in_an_export_is_never_a_formula():
    rules, title = rules_for(FI), '=HYPERLINK("x")'
    pack = with_tables(rules, edited(FI, "cities", "Helsinki", '"=HYPERLINK(""x"")"'))
    book = openpyxl.load_workbook(io.BytesIO(data := export.as_workbook(rules, pack, title=title)))
    assert {cell.data_type for sheet in book for row in sheet for cell in row} <= {"s", "n", "inlineStr"}
    files = export.as_files(rules, pack)
    rows = [
        row
        for name in files
        if name.endswith(".csv")
        for row in csv.reader(io.StringIO(files[name].decode("utf-8-sig")))
    ]
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "@", "-/"))]
    for given in (OwnerFiles("a", {"a.xlsx": data}), OwnerFiles("a", {"a.zip": export.as_zip(files)})):
        game = begun(rules, owner_pack(rules, given))
        assert game.sheet().places[0].name == title


def test_cells_that_a_spreadsheet_changed_are_recovered_or_named():
    def workbook(*cells):
        book = openpyxl.Workbook()
        book.active.title = "Ground combat"
        for row in (["My table"], ["Roll", 0.5, "1½", "3:1"], [1, *cells]):
            book.active.append(row)
        book.save(data := io.BytesIO())
        return OwnerFiles("mine.xlsx", {"mine.xlsx": data.getvalue()})

    rules = rules_for(FI)
    pack, found = inspect(rules, workbook(datetime(2026, 1, 1), "=-/2", "–/dr"), 0)
    game = begun(rules, pack)
    assert (found, [game.world.components.ground_table.cell(column, 1).code for column in range(3)]) == (
        [],
        ["1/1", "-/2", "-/DR"],
    )
    (problem,) = inspect(rules, workbook(datetime(2026, 2, 1), "CA", "CA"), 0)[1]
    assert problem.message.startswith(
        "Sheet 'Ground combat', row 3, column '0.5': A spreadsheet has made the date"
    )


def test_all_problems_are_listed_at_once():
    files = edited(WW, "combat", "1,AE,AE", "1,AX,AE", "6,NE(AW)", "6,??") | edited(
        WW, "terrain", "forest,2", "forest,two"
    )
    found = findings(WW, files | {"terain.csv": "x"})
    assert {(each.table, each.row, each.column) for each in found} == {
        ("", 0, ""),
        ("terrain", 3, "cost"),
        ("combat", 2, "0"),
        ("combat", 7, "0"),
    }
    assert "Did you mean 'terrain'" in found[0].message


@pytest.mark.parametrize(
    ("game", "table", "change", "level", "words"),
    [
        (
            FI,
            "scenarios",
            (",2,5", ",4,5"),
            "warning",
            "the USSR cannot win: it can reach 3 of the Key Cities, and needs 4",
        ),
        (FI, "roads", ("1937 1936 1836", "1937 1836"), "error", "1937 and 1836 do not touch"),
        (FI, "roads", (" 0434 0333", " 0434"), "warning", "stops a hex short of Turku"),
        (FI, "forces", ("fighter,", "fighter,9"), "error", "too few finnish airfield hexes"),
        (WW, "victory_levels", ("61,soviet", "21,soviet"), "error", "figures rise"),
        (FF, "scenarios", ("9,3,0,german", "9,3,-5,german"), "warning", "the Americans cannot win"),
    ],
)
def test_a_pack_must_make_sense(game, table, change, level, words):
    found = findings(game, edited(game, table, *change))
    assert [each.level for each in found if words in each.message] == [level], found


def test_the_check_command_reads_one_table(tmp_path):
    (file := tmp_path / "mine.txt").write_text("Name;Value\nBog roll;4,0\nunit barrage accuracy;8\n")
    result = run("check", file, "--game", FF, "--table", "values", "--json")
    assert json.loads(result.stdout)["rows"][0] == {"name": "bog roll", "value": 4}
    file.write_text("name,value\nbog roll,lots\n")
    assert run("check", file, "--game", FF, "--table", "values").exit_code == 1


def test_the_table_marks_the_owners_cells(tmp_path):
    _, rows = house_rows(FI, "units")
    rows[2]["attack"] = "6"
    write_table(tmp_path, FI, "units", rows[::-1])
    (chart,) = (
        each for each in marked_sheet(hexfront.new_game(FI, pack=tmp_path)).charts if each.source == "owner"
    )
    assert (chart.rest, [chart.rows[row][:2] for row, _ in chart.changed]) == ("rulebook", [("tank", "6")])


def test_our_artwork_stays_only_with_our_map():
    rules = rules_for(FI)
    same, other = (
        with_tables(rules, edited(FI, "hexes", "0101,clear", new)) for new in ("101,Clear", "0101,lake")
    )
    assert (same.sources["art.json"], other.files["art.json"]) == ("house", "{}")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (lambda: {"hit.csv": b"x"}, "Did you mean 'hits'"),
        (lambda: {"hits.ods": b"x"}, "Save it as .xlsx or .csv"),
        (lambda: {"notes.txt": b"x"}, "holds none of the tables"),
        (lambda: {"hits.csv": b"x", "Hits.tsv": b"x"}, "one table twice"),
        (lambda: {"hits.csv": b"x" * (MAX_TABLE_BYTES + 1)}, "limit of 4 MB"),
        (lambda: {"hits.xlsx": b"PK not one"}, "damaged"),
        (lambda: {"pack.toml": b"format = 2"}, "format '2'"),
        (lambda: {"pack.toml": b"game = 'winter-war'"}, "a pack for 'winter-war'"),
        (lambda: {"a.zip": zipped({"../hits.csv": "x"})}, "leads out of its folder"),
        (lambda: {"a.zip": zipped({"b.zip": zipped({})})}, "limit is one level"),
        (lambda: {"a.zip": zipped({"a/b/c/d/e/hits.csv": "x"})}, "folders 4 deep"),
        (lambda: {"a.zip": zipped({"hits.csv": bytes(2**21)})}, "unpacks to more than"),
        (lambda: {"image.csv": b"hex,x,y"}, "needs one image"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused(files, message, monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(BadInput, match=message):
        owner_pack(duel.RULES, OwnerFiles("mine", files()))


def test_a_zip_may_hold_the_packs_folder():
    data = zipped({"My pack/hits.csv": DEADLY, "__MACOSX/My pack/._hits.csv": "x"})
    assert owner_pack(duel.RULES, OwnerFiles("a.zip", {"a.zip": data})).files["hits.csv"] == DEADLY


def test_a_missing_folder(tmp_path):
    with pytest.raises(BadInput, match=r"Cannot read the pack .*nowhere"):
        OwnerFiles.at(tmp_path / "nowhere")
