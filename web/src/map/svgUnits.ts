import type { Point } from "./geometry";

/** The SVG layers measure a hex as this many units, because browsers set tiny font sizes badly. */
export const SVG_UNITS = 100;

export function inSvg([x, y]: Point): Point {
  return [x * SVG_UNITS, y * SVG_UNITS];
}

export function translation(point: Point): string {
  return `translate(${inSvg(point).join(" ")})`;
}
