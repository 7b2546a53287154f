import type { Cell } from "../../api/types";
import { DIRECTIONS } from "../geometry";
import type { HexMap } from "../hexMap";
import { at, linesOf, type Pen } from "./pen";

/** Three sides of each hex, and any on the map's edge, so that no line is drawn twice. */
export function hexGrid(hexMap: HexMap): Path2D {
  return linesOf(
    hexMap.sheet.cells.flatMap((cell) =>
      DIRECTIONS.filter((direction) => direction < 3 || !hexMap.neighbour(cell, direction)).map(
        (direction) => [hexMap.corner(cell.at, direction), hexMap.corner(cell.at, direction + 1)],
      ),
    ),
  );
}

export function paintNumbers(pen: Pen, cells: Cell[], pixel: number, ink: string, halo: string): void {
  pen.font = "500 100px Barlow";
  pen.fillStyle = ink;
  pen.textAlign = "center";
  const size = Math.min(0.125, 12 * pixel) / 100;
  pen.setLineDash([]);
  pen.strokeStyle = halo;
  pen.lineWidth = 26;
  for (const cell of cells) {
    const draw = () => {
      pen.strokeText(cell.number || cell.hex, 0, 0);
      pen.fillText(cell.number || cell.hex, 0, 0);
    };
    at(pen, [cell.at[0], cell.at[1] - 0.385], draw, 0, size);
  }
}
