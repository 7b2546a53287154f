import csv
import io

import pytest

import hexfront
from hexfront import BadInput
from hexfront.core.pack import Pack
from hexfront.core.registry import all_rules
from hexfront.packs.folder import MAX_FILE_BYTES, house_pack, owner_pack, with_files
from tests.core import duel

DEADLY = "roll,loss\n" + "".join(f"{roll},9\n" for roll in range(1, 7))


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


@pytest.mark.parametrize(
    ("name", "size", "message"),
    [
        ("hit.csv", 1, "Did you mean 'hits.csv'"),
        ("hits.csv.txt", 1, "Did you mean 'hits.csv'"),
        ("hits.ods", 1, "Unknown duel table 'hits.ods'"),
        ("notes.txt", 1, "holds none of the files"),
        ("hits.csv", MAX_FILE_BYTES + 1, "limit of 4 MB"),
    ],
)
def test_a_file_that_cannot_be_used_is_not_passed_over(tmp_path, name, size, message):
    (tmp_path / name).write_bytes(b"x" * size)
    with pytest.raises(BadInput, match=message):
        owner_pack(duel.RULES, tmp_path)


def test_a_missing_folder(tmp_path):
    with pytest.raises(BadInput, match=r"Cannot read the pack folder .*nowhere"):
        owner_pack(duel.RULES, tmp_path / "nowhere")


@pytest.mark.parametrize(("rows", "art"), [("Forest;101\n", "ours"), ("lake;101\n", "{}")])
def test_our_artwork_stays_only_with_our_map(rows, art):
    files = {"hexes.csv": "hex,terrain\n0101,forest\n", "art.json": "ours"}
    house = Pack(files, dict.fromkeys(files, "house"))
    assert with_files(house, {"hexes.csv": f"Terrain;Hex\n{rows}"}).files["art.json"] == art


@pytest.mark.parametrize("name", all_rules())
def test_house_tables_saved_again_by_a_spreadsheet_make_the_same_game(name, tmp_path):
    for file, text in house_pack(all_rules()[name]).files.items():
        if file.endswith(".csv"):
            with (tmp_path / file).open("w", encoding="utf-8-sig", newline="") as out:
                csv.writer(out, delimiter=";").writerows([["My table"], [], *csv.reader(io.StringIO(text))])
    ours, theirs = hexfront.new_game(name).sheet(), hexfront.new_game(name, pack=tmp_path).sheet()
    for part in ("cells", "routes", "places", "art"):
        assert getattr(theirs, part) == getattr(ours, part)
    assert [chart.rows for chart in theirs.charts] == [chart.rows for chart in ours.charts]
