import type { Piece } from "../api/types";
import type { Point } from "./geometry";
import type { HexMap } from "./hexMap";

/** How many edges show beneath a top counter. Its count tells the rest. */
const EDGES_SHOWN = 3;

/** Where a counter is drawn. */
export interface Slot {
  piece: Piece;
  at: Point;
  scale: number;
  /** For a top counter, itself and all beneath it; for any other, nothing. */
  tops: Piece[];
}

/** The piece and those that are stacked with it. Aircraft make a stack of their own. */
export function stackOf(pieces: Piece[], piece: Piece): Piece[] {
  return pieces.filter((other) => other.hex === piece.hex && other.aloft === piece.aloft);
}

/** Every piece's slot, bottom counter first. Aircraft move aside for what stands in their hex. */
export function arrange(hexMap: HexMap, pieces: Piece[]): Slot[] {
  return [...Map.groupBy(pieces, (piece) => piece.hex)].flatMap(([hex, here]) => {
    const centre = hexMap.cell(hex)?.at;
    if (!centre) return [];
    const ground = here.filter((piece) => !piece.aloft);
    const air = here.filter((piece) => piece.aloft);
    if (ground.length === 0 || air.length === 0) return stack(here, centre, 1);
    const [x, y] = centre;
    return [...stack(ground, [x - 0.17, y + 0.13], 0.78), ...stack(air, [x + 0.29, y - 0.24], 0.66)];
  });
}

/** The first piece lies on top, unless another is more important to see. */
function stack(pieces: Piece[], [x, y]: Point, scale: number): Slot[] {
  const weight = ({ active, called, badges, spent, symbol }: Piece) =>
    [active, called && !spent, badges.some((badge) => badge.warning), !spent || called, symbol !== ""].reduce(
      (sum, claim) => 2 * sum + Number(claim),
      0,
    );
  const top = pieces.length - 1;
  const deepest = Math.min(top, EDGES_SHOWN);
  const step = (top > 1 ? 0.06 : 0.08) * scale;
  return pieces
    .toReversed()
    .sort((a, b) => weight(a) - weight(b))
    .map((piece, index) => {
      const shift = (deepest / 2 - Math.min(top - index, deepest)) * step;
      return { piece, at: [x - shift, y - shift], scale, tops: index === top ? pieces : [] };
    });
}
