/** The shape of the ground: a tint and a contour for each level, and the light on the slopes. */

import { between, clamp, extent, grow, noise, type Point, sidesOf } from "../../geometry";
import type { HexMap } from "../../hexMap";
import { newPen, roundedShapeOf } from "../pen";

const LOWEST = -1;
const TINTS = ["#9dba86", "#bfd08f", "#d5d293", "#dcc588", "#d4ae78", "#c49669"];
const SAMPLES_PER_HEX = 10;
const SLOPE_SAMPLES = 2;

export function tintOf(level: number): string {
  return TINTS[clamp(level - LOWEST, 0, TINTS.length - 1)] ?? "";
}

export interface Terrace {
  level: number;
  /** All the ground at this level or above. Levels fill whole hexes, so only the corners are rounded. */
  shape: Path2D;
}

/** From the lowest up. */
export function terraces(hexMap: HexMap): Terrace[] {
  const { cells } = hexMap.sheet;
  const levels = cells.map((cell) => cell.level);
  const [low, high] = [Math.min(...levels), Math.max(...levels)];
  return Array.from({ length: high - low + 1 }, (_, index) => {
    const level = low + index;
    const rings = hexMap.outlines(cells.filter((cell) => cell.level >= level));
    const eased = (ring: Point[]) =>
      sidesOf(ring).flatMap(([a, b]) => [between(a, b, 0.22), between(a, b, 0.78)]);
    return { level, shape: roundedShapeOf(rings.map(eased)) };
  });
}

/** A small picture to stretch over the sheet: slopes lit from the north-west, and patches in the grass. */
export function hillshade(hexMap: HexMap): HTMLCanvasElement {
  const { bounds } = hexMap;
  const [across, down] = extent(bounds);
  const pen = newPen(across * SAMPLES_PER_HEX, down * SAMPLES_PER_HEX);
  const { width, height } = pen.canvas;
  const inner = grow(bounds, -0.6);
  const pointOf = (index: number): Point => [
    clamp(bounds.left + (((index % width) + 0.5) / width) * across, inner.left, inner.right),
    clamp(bounds.top + ((Math.floor(index / width) + 0.5) / height) * down, inner.top, inner.bottom),
  ];
  const sampled = (value: (index: number) => number) =>
    new Float32Array(width * height).map((_, index) => value(index));
  const near = (field: Float32Array, index: number, dx: number, dy: number) =>
    field[
      clamp(Math.floor(index / width) + dy, 0, height - 1) * width + clamp((index % width) + dx, 0, width - 1)
    ] ?? 0;
  const blurred = (field: Float32Array, dx: number, dy: number) =>
    sampled((index) => {
      let sum = 0;
      for (let step = -SLOPE_SAMPLES; step <= SLOPE_SAMPLES; step++)
        sum += near(field, index, step * dx, step * dy);
      return sum / (2 * SLOPE_SAMPLES + 1);
    });
  const smooth = (field: Float32Array) => blurred(blurred(blurred(blurred(field, 1, 0), 0, 1), 1, 0), 0, 1);

  const ground = smooth(sampled((index) => hexMap.cellAt(pointOf(index))?.level ?? 0));
  const patches = smooth(sampled((index) => noise([(index % width) >> 3, (index / width) >> 3]) - 0.5));
  const image = pen.createImageData(width, height);
  for (let index = 0; index < ground.length; index++) {
    const slope = near(ground, index, 1, 1) - near(ground, index, -1, -1);
    const light = 0.72 * slope + 0.17 * (patches[index] ?? 0) + 0.05 * (noise([index, 0]) - 0.5);
    const colour = light > 0 ? [255, 251, 214] : [52, 62, 34];
    image.data.set([...colour, 255 * Math.min(Math.abs(light), 0.5)], 4 * index);
  }
  pen.putImageData(image, 0, 0);
  return pen.canvas;
}
