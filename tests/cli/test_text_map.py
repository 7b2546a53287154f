from hexfront.cli.text_map import draw_map
from hexfront.view.board import Art, Cell, Place, Sheet, SideStyle
from hexfront.view.scene import Piece, Scene


def test_odd_columns_lie_lower_and_pieces_cover_the_ground():
    terrain = {"0101": "forest", "0102": "clear", "0201": "sea", "0202": "clear", "0301": "bog"}
    sheet = Sheet(
        "A map",
        (SideStyle("red", "Red", "", "", "Red"), SideStyle("blue", "Blue", "", "", "Blue")),
        "house",
        tuple(Cell(hex_, (0, 0), kind, "") for hex_, kind in terrain.items()),
        (),
        (Place("0102", "Town", "town"),),
        Art(),
        (),
    )
    scene = Scene("", (Piece("1", "blue", "0202", "Infantry", "", "3-4", strength=5),), (), (), ())

    assert draw_map(sheet, scene).splitlines() == [
        "    01 02 03",
        "01      ~",
        '     ^     "',
        "02      B",
        "     #",
        "",
        'R Red   B Blue   # place   " bog   . clear   ^ forest   ~ sea',
        "",
        "0202: B Infantry 3-4, strength 5",
    ]
