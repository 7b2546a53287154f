"""Numbering schemes, images and VASSAL modules."""

import io
from itertools import combinations, product
from math import dist, floor

import pytest
from PIL import Image

from hexfront import BadInput
from hexfront.engine.pack import Anchor
from hexfront.hexmap.coordinates import distance
from hexfront.hexmap.numbering import Numbering
from hexfront.packs.read import alignment, images
from hexfront.packs.read.vassal import read_module
from tests.packs.making import png, scan, zipped

WAYS = list(
    product(
        ("flat", "pointed"), ("odd", "even", "each forward", "each back"), ("right", "left"), ("down", "up")
    )
)


@pytest.mark.parametrize("way", WAYS, ids="-".join)
def test_hexes_touch_in_the_engine_just_where_they_do_on_paper(way):
    numbering = Numbering(0, 4, 2, 5, *way)
    places = {hex_: numbering.place(*numbering.read(number)) for hex_, number in numbering.numbers.items()}
    assert len(places) == 20
    for a, b in combinations(places, 2):
        assert (distance(a, b) == 1) == (dist(places[a], places[b]) < 1.01)
        on_paper = [q - p for p, q in zip(places[a], places[b], strict=True)]
        assert [
            q - p for p, q in zip(numbering.centre(a), numbering.centre(b), strict=True)
        ] == pytest.approx(on_paper, abs=0.01)


@pytest.mark.parametrize(
    ("scheme", "printed", "typed"),
    [
        ({}, "0328", "328"),
        ({"written_first": "row"}, "2803", "2803"),
        ({"separator": "dot"}, "03.28", "3.28"),
        ({"columns": "letters", "digits": 1}, "C28", "c28"),
        ({"rows": "letters", "written_first": "row", "digits": 1}, "BB3", "bb03"),
    ],
)
def test_printed_numbers(scheme, printed, typed):
    numbering = Numbering(1, 9, 1, 30, **scheme)
    assert (numbering.written(3, 28), numbering.read(typed)) == (printed, (3, 28))


def test_a_number_that_may_have_lost_its_last_zero_is_not_guessed():
    assert Numbering(1, 20, 1, 20, separator="dot").hex_named("12.1") is None


@pytest.mark.parametrize(
    ("numbering", "message"),
    [
        (Numbering(1, 20, 1, 120, digits=3), "larger than the limit"),
        (Numbering(1, 20, 1, 20, digits=1), "cannot be told apart"),
        (Numbering(5, 1), "comes before"),
    ],
)
def test_grids_that_cannot_be(numbering, message):
    with pytest.raises(BadInput, match=message):
        numbering.hex_named("0101")


@pytest.mark.parametrize(
    ("scheme", "clicked"),
    [
        ({}, "0101 0802 0307"),
        ({"shifted": "even"}, "0101 0802 0307"),
        ({"hexes": "pointed", "written_first": "row"}, "0101 0208 0703"),
        (
            {"hexes": "pointed", "shifted": "even", "written_first": "row", "rows": "letters", "digits": 1},
            "A1 B8 G3",
        ),
    ],
)
def test_three_clicks_tell_the_scheme_and_cover_the_map(scheme, clicked):
    numbering = Numbering(1, 8, 1, 7, **scheme)
    centres = scan(numbering, {})[1]
    anchors = [
        Anchor(number, round(centres[number][0]) + 1, round(centres[number][1])) for number in clicked.split()
    ]
    size = tuple(max(each) + 5 for each in zip(*centres.values(), strict=True))
    assert alignment.numbering_to_cover(alignment.best_numbering(anchors), anchors, size) == numbering


@pytest.mark.parametrize(
    ("anchors", "message"),
    [
        ([("0101", 0, 0), ("0103", 0, 100), ("0105", 0, 200)], "lie in one line"),
        ([("0101", 400, 0), ("0901", 0, 0), ("0109", 400, 460)], "do not fit the grid"),
        ([("0101", 0, 0), ("Oulu", 400, 0), ("0109", 0, 460)], "'Oulu' is not a hex number"),
    ],
)
def test_anchors_that_cannot_be(anchors, message):
    with pytest.raises(BadInput, match=message):
        alignment.matrix_of(Numbering(1, 9, 1, 9), [Anchor(*each) for each in anchors])


def test_a_photo_is_stood_upright_and_loses_its_notes():
    notes = Image.Exif()
    notes[0x0112], notes[0x010F] = 6, "A camera"
    image = images.read_image(png((60, 40), "JPEG", exif=notes), "photo")
    assert (image.size, dict(Image.open(io.BytesIO(image.data)).getexif())) == ((40, 60), {})
    assert images.read_image(image.data, "again") == image


def test_images_past_the_limits(monkeypatch):
    monkeypatch.setattr(images, "KEPT_PIXELS", 75_000)
    assert images.read_image(png(), "scan")[2:] == ((300, 250), 0.5)
    with pytest.raises(BadInput, match="not a PNG"):
        images.read_image(b"<svg onload='x'/>", "scan")
    monkeypatch.setattr(images, "MAX_PIXELS", 1000)
    with pytest.raises(BadInput, match="million pixels"):
        images.read_image(png(), "scan")


def module(grid, numbering, size=(1200, 1000)):
    def attributes(values):
        return " ".join(
            f'{name}="{str(value).lower() if isinstance(value, bool) else value}"'
            for name, value in values.items()
        )

    board = "VASSAL.build.module.map.boardPicker.Board"
    xml = f"""<VASSAL.build.GameModule><own.Map><{board} name="Pile" image="pile.png"/>
        <{board} name="Map" image="maps/main.png"><a.board.ZonedGrid><a.board.HexGrid {attributes(grid)}>
        <a.mapgrid.HexGridNumbering {attributes(numbering)}/></a.board.HexGrid></a.board.ZonedGrid></{board}>
        </own.Map></VASSAL.build.GameModule>"""
    return zipped(
        {
            "buildFile": xml,
            "images/maps/main.png": png(size),
            "images/pile.png": png((1500, 1500)),
            "own/Map.class": "x",
        }
    )


def pixel_of(board, number):
    a, b, c, d, e, f = alignment.matrix_of(board.numbering, board.anchors)
    x, y = board.numbering.centre(board.numbering.hex_named(number))
    return ((d * (x - e) - c * (y - f)) / (a * d - b * c), (a * (y - f) - b * (x - e)) / (a * d - b * c))


def test_a_modules_map_grid_and_numbers_are_taken():
    grid = {"dx": 109.2, "dy": 125.3, "x0": -2, "y0": -14}
    board = read_module(module(grid, {"hOff": 0, "vOff": 0, "stagger": False}), "a.vmod")
    assert (board.name, board.others, board.image.size) == ("Map", ("Pile", "Map"), (1200, 1000))
    assert pixel_of(board, "0302") == pytest.approx((325.6, 299.25), abs=1)


@pytest.mark.parametrize(
    "flags", list(product((False, True), repeat=5)), ids=lambda flags: "".join(map(str, map(int, flags)))
)
def test_every_way_that_a_module_numbers(flags):
    sideways, across, down, stagger, letters = flags
    scheme = {
        "hDescend": across,
        "vDescend": down,
        "stagger": stagger,
        "hOff": 2 - letters,
        "vOff": 3,
        "hType": "NA"[letters],
    }
    board = read_module(
        module({"dx": 80, "dy": 92, "x0": 30, "y0": 50, "sideways": sideways}, scheme), "a.vmod"
    )
    most_rows, most_columns = floor(1000 / 80 + 0.5), floor(1200 / 92 + 0.5)
    for c, r in ((2, 3), (5, 4), (8, 7)):
        if sideways:
            column, row, backwards = most_rows - c if down else c, most_columns - r if across else r, across
        else:
            column, row, backwards = most_columns - c if across else c, most_rows - r if down else r, down
        row += (-1 if backwards else 1) * stagger * (c % 2)
        number = (chr(65 + column + 1) if letters else f"{column + 2:02}") + f"{row + 3:02}"
        u, v = 30 + 80 * c, 50 + 92 * r + 46 * (c % 2)
        assert pixel_of(board, number) == pytest.approx((v, u) if sideways else (u, v), abs=1)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (zipped({"a.txt": "x"}), "not a VASSAL module"),
        (zipped({"buildFile.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}), "cannot be read"),
        (zipped({"buildFile.xml": "<VASSAL.build.module.ModuleExtension/>"}), "is an extension"),
        (zipped({"buildFile.xml": "<a/>"}), "no board with an image"),
        (module({"dy": "NaN"}, {}), "not a number"),
        (module({"dy": 0.01}, {}), "under 8 pixels"),
    ],
    ids=range(6),
)
def test_modules_that_cannot_be_used(data, message):
    with pytest.raises(BadInput, match=message):
        read_module(data, "a.vmod")
