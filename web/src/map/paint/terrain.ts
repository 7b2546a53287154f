import { DIRECTIONS, type Point, toward } from "../geometry";
import { CRACKS, DRIFTS, HILLS, type Motif, PEAKS, REEDS, TREES, WAVES } from "./motifs";

/** How one kind of terrain is drawn. */
export interface Texture {
  water?: boolean;
  /** Washed over the whole region. */
  tint?: string;
  /** Scattered over each hex: at these offsets from its centre, this many hexes wide. */
  scatter?: { motifs: Motif[]; spots: Point[]; size: number };
}

const CENTRE: Point = [0, 0];

function ring(radius: number, turn: number, step = 1): Point[] {
  return DIRECTIONS.filter((index) => index % step === 0).map((index) =>
    toward(CENTRE, ((index + turn) * Math.PI) / 3, radius),
  );
}

const OPEN_WATER: Texture = { water: true, scatter: { motifs: WAVES, spots: [CENTRE], size: 0.42 } };
const PLAIN: Texture = { scatter: { motifs: DRIFTS, spots: [[0.05, 0.1]], size: 0.45 } };

const TEXTURES: Record<string, Texture> = {
  forest: {
    tint: "#7ea58c66",
    scatter: { motifs: TREES, spots: [CENTRE, ...ring(0.23, 0.5), ...ring(0.41, 0)], size: 0.27 },
  },
  hills: { tint: "#cdb27a6b", scatter: { motifs: HILLS, spots: ring(0.25, 0.5, 2), size: 0.56 } },
  mountains: { tint: "#8f8aa073", scatter: { motifs: PEAKS, spots: ring(0.23, 0.5, 2), size: 0.62 } },
  marsh: { tint: "#8fb8b466", scatter: { motifs: REEDS, spots: [CENTRE, ...ring(0.33, 0)], size: 0.2 } },
  city: { tint: "#d9a98559" },
  town: { tint: "#d9a98533" },
  fortification: { tint: "#a59c8c59" },
  airfield: { tint: "#aeb6bf59" },
  lake: OPEN_WATER,
  sea: OPEN_WATER,
  "frozen sea": {
    water: true,
    tint: "#e3f0f5d9",
    scatter: { motifs: CRACKS, spots: ring(0.22, 0.3, 3), size: 0.52 },
  },
};

export function textureOf(terrain: string): Texture {
  return TEXTURES[terrain] ?? PLAIN;
}
