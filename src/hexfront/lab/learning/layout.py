"""Where each hex lies in an array."""

from hexfront.view.board import Sheet


class Layout:
    def __init__(self, sheet: Sheet) -> None:
        self.place = {cell.hex: (int(cell.hex) % 100 - 1, int(cell.hex) // 100 - 1) for cell in sheet.cells}
        self.rows = 1 + max(row for row, _ in self.place.values())
        self.columns = 1 + max(column for _, column in self.place.values())
