/** Works out, once for a close-up sheet, every shape that its painter draws. */

import type { Cell, Edge } from "../../../api/types";
import {
  bearing,
  between,
  boxAround,
  distance,
  hexagon,
  jitter,
  noise,
  type Point,
  RADIUS,
  sidesOf,
  surrounds,
  toward,
} from "../../geometry";
import type { HexMap } from "../../hexMap";
import { hexGrid } from "../grid";
import type { Motif, Scattered } from "../motifs";
import { linesOf, shapeOf } from "../pen";
import { routeNetwork } from "../routes";
import { middleOf, plots } from "./houses";
import { BUSHES, CRATERS, CROWNS, SCRUB, TUFTS } from "./motifs";
import { hillshade, type Terrace, terraces } from "./relief";

/** The share of its hex that a terrain covers where the sheet gives it no shape. */
const USUAL_FOOTPRINT = 0.75;

export interface Countryside {
  hexMap: HexMap;
  terraces: Terrace[];
  /** All that lies outside the hexes. */
  margin: Path2D;
  /** Those that touch are one crop. */
  fields: { shape: Path2D; cells: Cell[] }[];
  rough: Path2D;
  woods: Path2D;
  yards: Path2D;
  houses: Point[][];
  roads: Path2D;
  rails: Path2D;
  trenches: Path2D;
  sides: Record<Edge["kind"], Path2D>;
  grid: Path2D;
  craters: Scattered[];
  hedges: Scattered[];
  /** Worked out when first painted. */
  decoration(): { shade: HTMLCanvasElement; plants: Scattered[] };
}

export function surveyCountryside(hexMap: HexMap): Countryside {
  const { cells, edges } = hexMap.sheet;
  const all = (terrain: string) => cells.filter((cell) => cell.terrain === terrain);
  const sides = (kind: Edge["kind"]) =>
    edges.flatMap((edge) => (edge.kind === kind ? hexside(hexMap, edge) : []));
  const { left, top, right, bottom } = hexMap.bounds;
  const margin = shapeOf(hexMap.outlines(cells));
  margin.rect(left - 1, top - 1, right - left + 2, bottom - top + 2);
  const within = (terrain: string, motifs: Motif[], pitch: number, size: number) =>
    all(terrain).flatMap((cell) => plant(hexMap, cell, motifs, pitch, size));
  const decorate = () => ({
    shade: hillshade(hexMap),
    plants: [
      ...within("open", TUFTS, 0.36, 0.09),
      ...within("rough", SCRUB, 0.115, 0.1),
      ...all("woods").flatMap(footprints).flatMap(undergrowth),
      ...within("woods", CROWNS, 0.125, 0.25),
    ],
  });
  let decoration: ReturnType<typeof decorate> | undefined;
  return {
    hexMap,
    terraces: terraces(hexMap),
    margin,
    fields: clusters(hexMap, all("field")).map((cells) => ({ cells, shape: groundOf(cells) })),
    rough: groundOf(all("rough")),
    woods: groundOf(all("woods")),
    yards: groundOf(all("building")),
    houses: all("building").flatMap((cell) => houses(hexMap, cell)),
    roads: routeNetwork(hexMap, "road"),
    rails: routeNetwork(hexMap, "rail"),
    trenches: linesOf(trenchLines(hexMap, all("trench")).map(zigzag)),
    sides: {
      hedge: linesOf(sides("hedge")),
      stream: linesOf(sides("stream").map(meander)),
      barrier: linesOf(sides("barrier")),
    },
    grid: hexGrid(hexMap),
    craters: all("crater").flatMap(shellHoles),
    hedges: sides("hedge").flatMap(hedgerow),
    decoration: () => (decoration ??= decorate()),
  };
}

function footprints(cell: Cell): Point[][] {
  return cell.shapes.length > 0 ? cell.shapes : [hexagon(cell.at, USUAL_FOOTPRINT)];
}

/** Every ring is turned the same way, so that filling by the nonzero rule gives their union. */
function groundOf(cells: Cell[]): Path2D {
  const turn = (ring: Point[]) => sidesOf(ring).reduce((sum, [a, b]) => sum + a[0] * b[1] - a[1] * b[0], 0);
  const rings = cells.flatMap(footprints).map((ring) => (turn(ring) < 0 ? ring.toReversed() : ring));
  return shapeOf(rings);
}

function covered(hexMap: HexMap, terrain: string, point: Point): boolean {
  const cell = hexMap.cellAt(point);
  return cell?.terrain === terrain && footprints(cell).some((ring) => surrounds(ring, point));
}

function clusters(hexMap: HexMap, cells: Cell[]): Cell[][] {
  const left = new Set(cells);
  return cells.flatMap((first) => {
    if (!left.delete(first)) return [];
    const cluster = [first];
    for (const cell of cluster) {
      for (const other of left) {
        const border = between(cell.at, other.at, 0.48);
        if (distance(cell.at, other.at) < 1.1 && covered(hexMap, cell.terrain, border) && left.delete(other))
          cluster.push(other);
      }
    }
    return [cluster];
  });
}

/** Those plots that lie within the footprint, and clear of the street. */
function houses(hexMap: HexMap, cell: Cell): Point[][] {
  const street = hexMap.sheet.routes
    .filter((route) => route.kind === "road" && route.hexes.includes(cell.hex))
    .flatMap((route) => sidesOf(hexMap.centres(route.hexes)).slice(0, -1))
    .flatMap((stretch) => along(stretch, 0.1));
  return plots(cell.at, hexMap.turn).filter(
    (plot) =>
      [...plot, middleOf(plot)].every((point) => covered(hexMap, cell.terrain, point)) &&
      street.every((point) => distance(point, middleOf(plot)) > 0.16),
  );
}

function one(motifs: Motif[], at: Point, size: number): Scattered[] {
  const motif = motifs[Math.floor(noise(at, 1) * motifs.length)];
  return motif ? [{ motif, at, size: size * (0.8 + 0.35 * noise(at, 2)) }] : [];
}

/** Motifs all over a cell's footprints, but none that would hang over the edge. */
function plant(hexMap: HexMap, cell: Cell, motifs: Motif[], pitch: number, size: number): Scattered[] {
  const { left, top, right, bottom } = boxAround([cell.at], RADIUS);
  const planted = [];
  for (let row = Math.floor(top / pitch); row * pitch < bottom; row++) {
    for (let column = Math.floor(left / pitch); column * pitch < right; column++) {
      const at = jitter([(column + (row % 2) / 2) * pitch, row * pitch], pitch * 0.33);
      if (hexMap.cellAt(at) !== cell) continue;
      if (hexagon(at, size * 0.55).every((point) => covered(hexMap, cell.terrain, point)))
        planted.push(...one(motifs, at, size));
    }
  }
  return planted;
}

function along([a, b]: [Point, Point], pitch: number): Point[] {
  const count = Math.max(1, Math.round(distance(a, b) / pitch));
  return Array.from({ length: count }, (_, index) => between(a, b, (index + 0.5) / count));
}

/** Small trees just inside the edge of a wood. */
function undergrowth(ring: Point[]): Scattered[] {
  return sidesOf(ring).flatMap((side) =>
    along(side, 0.085).flatMap((point) => {
      const inset = [1, -1].map((sign) => toward(point, bearing(...side) + (sign * Math.PI) / 2, 0.04));
      return inset.filter((at) => surrounds(ring, at)).flatMap((at) => one(CROWNS, at, 0.15));
    }),
  );
}

function shellHoles({ at }: Cell): Scattered[] {
  const turn = noise(at) * 2 * Math.PI;
  return [0.44, 0.3, 0.36, 0.2, 0.24].flatMap((size, index) =>
    one(CRATERS, toward(at, turn + index * 2.5, 0.42 - size / 2), size),
  );
}

function hedgerow(side: [Point, Point]): Scattered[] {
  const bushes = along(side, 0.052).flatMap((point) => one(BUSHES, jitter(point, 0.012), 0.125));
  const trees = along(side, 0.2).filter((point) => noise(point, 5) < 0.3);
  return [...bushes, ...trees.flatMap((point) => one(CROWNS, point, 0.18))];
}

function hexside(hexMap: HexMap, edge: Edge): [Point, Point][] {
  const [a, b] = hexMap.centres(edge.hexes);
  if (!a || !b) return [];
  const end = (sign: number) => toward(between(a, b), bearing(a, b) + (sign * Math.PI) / 2, RADIUS / 2);
  return [[end(1), end(-1)]];
}

function meander([a, b]: [Point, Point]): Point[] {
  const swing = 0.05 * (noise(between(a, b)) - 0.5);
  return Array.from({ length: 9 }, (_, step) =>
    toward(between(a, b, step / 8), bearing(a, b) + Math.PI / 2, swing * Math.sin((step * Math.PI) / 4)),
  );
}

/** From centre to centre along each trench, and across any trench hex that joins no other. */
function trenchLines(hexMap: HexMap, cells: Cell[]): [Point, Point][] {
  const routes = hexMap.sheet.routes.filter((route) => route.kind === "trench" && route.hexes.length > 1);
  const lone = cells.filter((cell) => !routes.some((route) => route.hexes.includes(cell.hex)));
  return [
    ...routes.flatMap((route) => sidesOf(hexMap.centres(route.hexes)).slice(0, -1)),
    ...lone.map(({ at }): [Point, Point] => [toward(at, -0.3, -0.42), toward(at, -0.3, 0.42)]),
  ];
}

function zigzag([a, b]: [Point, Point]): Point[] {
  const across = bearing(a, b) + Math.PI / 2;
  return [
    a,
    ...along([a, b], 0.165).map((point, index) => toward(point, across, index % 2 ? 0.06 : -0.06)),
    b,
  ];
}
