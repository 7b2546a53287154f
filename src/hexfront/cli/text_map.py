"""A map in plain text: each hex is three letters wide and two lines high."""

from collections import defaultdict
from string import ascii_uppercase

from hexfront.view.board import Sheet
from hexfront.view.scene import Piece, Scene

TERRAIN_SIGNS = {"clear": ".", "forest": "^", "sea": "~", "lake": "o"}
SPARE_SIGNS = '"=+:%&,;!?'
PLACE_SIGN = "#"


def draw_map(sheet: Sheet, scene: Scene) -> str:
    terrains = sorted({cell.terrain for cell in sheet.cells})
    spare = iter(SPARE_SIGNS)
    signs = {terrain: TERRAIN_SIGNS.get(terrain) or next(spare, "?") for terrain in terrains}
    initials = [side.name[0].upper() for side in sheet.sides]
    distinct = initials if len(set(initials)) == len(initials) else ascii_uppercase
    letters = {side.id: letter for side, letter in zip(sheet.sides, distinct, strict=False)}
    stacks: dict[str, list[Piece]] = defaultdict(list)
    for piece in scene.pieces:
        stacks[piece.hex].append(piece)

    texts = {cell.hex: signs[cell.terrain] for cell in sheet.cells}
    texts |= {place.hex: PLACE_SIGN for place in sheet.places}
    for hex_, stack in stacks.items():
        texts[hex_] = "".join(letters[piece.side] for piece in stack[:2])

    legend = [f"{letters[side.id]} {side.name}" for side in sheet.sides]
    legend += [f"{PLACE_SIGN} place", *(f"{sign} {terrain}" for terrain, sign in signs.items())]
    names = {place.hex: f" ({place.name})" for place in reversed(sheet.places)}
    printed = {cell.hex: cell.number for cell in sheet.cells if cell.number}
    roster = [
        f"{printed.get(hex_, hex_)}{names.get(hex_, '')}: "
        + "; ".join(_piece_text(piece, letters) for piece in stacks[hex_])
        for hex_ in sorted(stacks)
    ]
    # The numbers of the columns and rows are the engine's, so an owner's map goes without them.
    grid = [line[3:] for line in _grid(texts)[1:]] if printed else _grid(texts)
    return "\n".join([*grid, "", "   ".join(legend), "", *roster])


def _piece_text(piece: Piece, letters: dict[str, str]) -> str:
    strength = "" if piece.strength is None else f", strength {piece.strength}"
    return f"{letters[piece.side]} {piece.name} {piece.factors}{strength}"


def _grid(texts: dict[str, str]) -> list[str]:
    """Odd columns lie half a hex, or one line, below the number of their row."""
    spots = {}
    for hex_, text in texts.items():
        column, row = divmod(int(hex_), 100)
        spots[column, 2 * row + column % 2] = text
    columns = range(min(x for x, _ in spots), max(x for x, _ in spots) + 1)
    lines = ["   " + "".join(f" {column:02d}" for column in columns)]
    for y in range(min(y for _, y in spots) // 2 * 2, max(y for _, y in spots) + 1):
        margin = "   " if y % 2 else f"{y // 2:02d} "
        lines.append((margin + "".join(f"{spots.get((x, y), ''):>3}" for x in columns)).rstrip())
    return lines
