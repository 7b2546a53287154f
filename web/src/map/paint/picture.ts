/** Paints an owner's image of the map, in place of our art. */

import { type Box, extent, grow } from "../geometry";
import type { HexMap } from "../hexMap";
import { paintPlace } from "./closeup/painter";
import { type Pen, stroke } from "./pen";

const PAPER = "#f3f0e6";

export interface Pictured {
  hexMap: HexMap;
  /** Faint, as the image has its own grid. It shows where the two grids differ. */
  grid: Path2D;
}

export function paintPicture(pen: Pen, { hexMap, grid }: Pictured, box: Box, scale: number): void {
  pen.fillStyle = PAPER;
  pen.fillRect(box.left - 1, box.top - 1, ...extent(grow(box, 1)));
  if (hexMap.image && hexMap.sheet.picture) {
    pen.save();
    pen.transform(...hexMap.sheet.picture);
    pen.imageSmoothingQuality = "medium";
    pen.drawImage(hexMap.image, 0, 0);
    pen.restore();
  }
  stroke(pen, grid, "#34465433", 1 / scale);
  for (const place of hexMap.sheet.places) paintPlace(pen, hexMap, place);
}
