"""The board image, hex grid and numbering of a VASSAL module. Only its XML and that image are read."""

from collections.abc import Iterator
from math import floor, isfinite, prod, sqrt
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from hexfront.engine.pack import Anchor
from hexfront.errors import BadInput, quoted
from hexfront.hexmap.numbering import Numbering, Script
from hexfront.packs.read import archives
from hexfront.packs.read.alignment import numbering_to_cover
from hexfront.packs.read.archives import MB
from hexfront.packs.read.images import Image, read_image

MAX_MODULE_BYTES = 300 * MB
MAX_XML_BYTES = 24 * MB
_SMALLEST_HEX = 8  # pixels


class Board(NamedTuple):
    image: Image
    numbering: Numbering | None  # none if the board has no hex grid
    anchors: tuple[Anchor, ...]
    name: str
    others: tuple[str, ...]  # the names of all the module's boards


def read_module(data: bytes, name: str, wanted: str = "") -> Board:
    """The board of this name, or else the most like a map: with a numbered hex grid and a large image."""
    with archives.opened(data, name) as archive:
        boards = {
            each.get("name") or each.attrib["image"]: each
            for each in _named(_tree(archive, name), "Board")
            if f"images/{each.get('image')}" in archive.entries
        }
        if not boards:
            raise BadInput(f"{name} has no board with an image.")
        if wanted and wanted not in boards:
            raise BadInput(f"{name} has no board {quoted(wanted)}.")

        def rank(key: str) -> tuple[bool, bool, int]:
            size = archive.entries[f"images/{boards[key].get('image')}"].file_size
            return _has(boards[key], "HexGridNumbering"), _has(boards[key], "HexGrid"), size

        board = boards[chosen := wanted or max(boards, key=rank)]
        image = read_image(
            archive.read(f"images/{board.get('image')}"), f"The module's image {quoted(board.get('image'))}"
        )
    grids = _grids(board, image)
    grid = max(grids, key=lambda each: (_has(each, "HexGridNumbering"), prod(grids[each])), default=None)
    numbering, anchors = (None, ()) if grid is None else _numbered(grid, grids[grid], image)
    return Board(image, numbering, anchors, chosen, tuple(boards))


def _tree(archive: archives.Archive, name: str) -> Element:
    file = next((each for each in ("buildFile.xml", "buildFile") if each in archive.entries), None)
    if file is None:
        raise BadInput(f"{name} is not a VASSAL module: it has no buildFile.")
    if archive.entries[file].file_size > MAX_XML_BYTES:
        raise BadInput(f"The buildFile of {name} is larger than the limit of {MAX_XML_BYTES // MB} MB.")
    try:
        root = fromstring(archive.read(file), forbid_dtd=True)
    except (ParseError, DefusedXmlException, LookupError) as error:
        raise BadInput(f"The buildFile of {name} cannot be read: {error!s:.120}") from None
    if root.tag.endswith("ModuleExtension"):
        raise BadInput(f"{name} is an extension. Open the module that it extends.")
    return root


def _named(root: Element, kind: str) -> Iterator[Element]:
    return (each for each in root.iter() if each.tag.rpartition(".")[2] == kind)


def _has(root: Element, kind: str) -> bool:
    return next(_named(root, kind), None) is not None


def _grids(board: Element, image: Image) -> dict[Element, tuple[float, float]]:
    """Each with the size from which it counts backwards: its zone's, or else the board's."""
    sizes = dict.fromkeys(
        _named(board, "HexGrid"), (image.size[0] / image.shrunk, image.size[1] / image.shrunk)
    )
    for zone in _named(board, "Zone"):
        corners = [
            [_number(part, "a zone's path") for part in pair.split(",")]
            for pair in zone.get("path", "").split(";")
            if pair.count(",") == 1
        ]
        if corners:
            width, height = (max(each) - min(each) for each in zip(*corners, strict=True))
            sizes |= dict.fromkeys(_named(zone, "HexGrid"), (width, height))
    return sizes


def _number(text: str, what: str) -> float:
    try:
        if isfinite(value := float(text)) and abs(value) < 1e6:
            return value
    except ValueError:
        pass
    raise BadInput(f"In the module's grid, {what} is {quoted(text)}, which is not a number.")


def _numbered(grid: Element, size: tuple[float, float], image: Image) -> tuple[Numbering, tuple[Anchor, ...]]:
    """VASSAL's lines of hexes are its columns, even where they lie sideways."""
    scheme = next(_named(grid, "HexGridNumbering"), None)
    given = {**grid.attrib, **({"stagger": "false"} if scheme is None else scheme.attrib)}

    def number(name: str, default: float) -> float:
        return _number(given.get(name, str(default)), name)

    def flag(name: str, default: str = "false") -> bool:
        return given.get(name, default).lower() == "true"

    dy = number("dy", 64)
    dx, x0, y0, sideways = number("dx", dy * sqrt(3) / 2), number("x0", 0), number("y0", 32), flag("sideways")
    if min(dx, dy) < _SMALLEST_HEX:
        raise BadInput(f"The module's hexes are under {_SMALLEST_HEX} pixels across.")
    most_rows, most_columns = floor(size[1] / dx + 0.5), floor(size[0] / dy + 0.5)
    lines_back = flag("vDescend" if sideways else "hDescend")
    along_back = flag("hDescend" if sideways else "vDescend")
    line_script, along_script = (_script(given.get(name, "N")) for name in ("hType", "vType"))

    def counted(c: int, r: int) -> tuple[int, int]:
        """Its letters count from A as 0, and ours from 1."""
        line = (most_rows if sideways else most_columns) - c if lines_back else c
        along = (most_columns if sideways else most_rows) - r if along_back else r
        if c % 2 and flag("stagger", "true"):
            along += -1 if along_back else 1
        line += int(number("hOff", 1)) + (line_script == "letters")
        return line, along + int(number("vOff", 1)) + (along_script == "letters")

    odd_raw_are_odd, odd_raw_forward = counted(1, 0)[0] % 2 == 1, not flag("stagger", "true")
    order = -1 if sideways else 1
    across_back, down_back = (lines_back, along_back)[::order]
    columns, rows = (line_script, along_script)[::order]
    line_first = given.get("first", "H")[:1] == "H"
    leading = [
        number(name, 1)
        for name, script in (("hLeading", line_script), ("vLeading", along_script))
        if script == "numbers"
    ]
    digits = max(1, min(3, int(min(leading, default=0)) + 1))
    numbering = Numbering(
        hexes="pointed" if sideways else "flat",
        shifted="odd" if odd_raw_are_odd == odd_raw_forward else "even",
        columns_run="left" if across_back else "right",
        rows_run="up" if down_back else "down",
        written_first="column" if line_first != sideways else "row",
        columns=columns,
        rows=rows,
        digits=digits,
        separator="dot"
        if given.get("sep") or (columns == rows and (digits == 1 or rows == "letters"))
        else "none",
    )
    width, height = (length / image.shrunk for length in image.size[::order])
    anchors = []
    for across, down in ((0.35, 0.35), (0.7, 0.35), (0.35, 0.7)):
        c, r = round((width * across - x0) / dx), round((height * down - y0) / dy)
        pixel = (x0 + c * dx, y0 + (r + c % 2 / 2) * dy)[::order]
        if min(counted(c, r)) < 0:
            raise BadInput(
                "The module's grid has numbers below zero in the middle "
                "of the board, which hexfront cannot follow."
            )
        anchors.append(
            Anchor(
                numbering.written(*counted(c, r)[::order]), pixel[0] * image.shrunk, pixel[1] * image.shrunk
            )
        )
    return numbering_to_cover(numbering, anchors, image.size), tuple(anchors)


def _script(kind: str) -> Script:
    return "letters" if kind[:1] == "A" else "numbers"
