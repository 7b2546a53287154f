import type { Piece } from "../api/types";
import type { Atlas } from "./atlas";
import type { Point } from "./geometry";

/** Where a counter is drawn. */
export interface Slot {
  piece: Piece;
  at: Point;
  scale: number;
}

/** Every piece's slot, bottom counter first. Aircraft move aside for what stands in their hex. */
export function arrange(atlas: Atlas, pieces: Piece[]): Slot[] {
  const byHex = new Map<string, Piece[]>();
  for (const piece of pieces) byHex.set(piece.hex, [...(byHex.get(piece.hex) ?? []), piece]);
  return [...byHex].flatMap(([hex, here]) => {
    const centre = atlas.cell(hex)?.at;
    if (!centre) return [];
    const ground = here.filter((piece) => !piece.aloft);
    const air = here.filter((piece) => piece.aloft);
    if (ground.length === 0 || air.length === 0) return stack(here, centre, 1);
    const [x, y] = centre;
    return [...stack(ground, [x - 0.17, y + 0.13], 0.78), ...stack(air, [x + 0.29, y - 0.24], 0.66)];
  });
}

function stack(pieces: Piece[], [x, y]: Point, scale: number): Slot[] {
  const step = Math.min(0.09, 0.24 / pieces.length) * scale;
  return pieces.map((piece, index) => {
    const shift = (index - (pieces.length - 1) / 2) * step;
    return { piece, at: [x + shift, y - shift], scale };
  });
}
