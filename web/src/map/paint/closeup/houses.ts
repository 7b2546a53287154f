/** Farms and villages: walled yards, and the houses in them. */

import {
  bearing,
  between,
  distance,
  noise,
  type Point,
  polygon,
  polyline,
  sidesOf,
  toward,
} from "../../geometry";
import { at, fill, type Pen, stroke } from "../pen";

const OUTLINE = "#33291f";
const ROOFS = ["#b4603f", "#6f7884", "#a2523c", "#bf7a50", "#7c7f86"];
const SUN = (-3 * Math.PI) / 4;

/** Where houses might stand in a hex: round its yard, across its sides and on its dot. */
export function plots(centre: Point, turn: number): Point[][] {
  const plot = (angle: number, out: number, length: number, depth: number) => {
    const front = (sign: number) => toward(centre, angle, out + (sign * depth) / 2);
    const end = (point: Point, sign: number) => toward(point, angle + Math.PI / 2, (sign * length) / 2);
    return [end(front(1), 1), end(front(1), -1), end(front(-1), -1), end(front(-1), 1)];
  };
  const first = Math.floor(noise(centre, 3) * 6);
  const facing = (side: number) => ((side + 0.5) * Math.PI) / 3 + turn;
  const sizes: [number, number, number][] = [
    [1, 0.2, 0.13],
    [3, 0.26, 0.15],
    [4, 0.38, 0.18],
    [2, 0.36, 0.17],
    [0, 0.41, 0.22],
  ];
  return [
    ...[0, 1, 2].map((side) => plot(facing(side), 0.5, 0.46, 0.21)),
    ...sizes
      .filter((_, index) => index > 1 || noise(centre, 9 + index) < 0.5)
      .map(([side, length, depth]) => plot(facing(first + side), 0.365 - depth / 2, length, depth)),
    plot(facing(first) + Math.PI / 2, 0, 0.36, 0.2),
  ];
}

/** The wall runs round exactly the ground that blocks a line of sight. */
export function paintYards(pen: Pen, yards: Path2D): void {
  at(pen, [0.025, 0.03], () => fill(pen, yards, "#1c241259", "nonzero"));
  stroke(pen, yards, OUTLINE, 0.045);
  stroke(pen, yards, "#b9b2a2", 0.028);
  fill(pen, yards, "#d8c8a2", "nonzero");
}

export function paintHouses(pen: Pen, houses: Point[][], sketch: boolean): void {
  for (const eaves of houses) {
    for (const reach of [0.015, 0.032]) at(pen, [reach, reach], () => fill(pen, polygon(eaves), "#1c181238"));
    fill(pen, polygon(eaves), ROOFS[Math.floor(noise(middleOf(eaves)) * ROOFS.length)] ?? OUTLINE);
    if (!sketch) paintRoof(pen, eaves);
  }
}

export function middleOf(points: Point[]): Point {
  const mean = (axis: 0 | 1) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return [mean(0), mean(1)];
}

/** A hipped roof, with its ridge along the longest wall. */
function paintRoof(pen: Pen, eaves: Point[]): void {
  const centre = middleOf(eaves);
  const walls = sidesOf(eaves);
  const [[a, b] = [centre, centre]] = walls.toSorted((one, other) => distance(...other) - distance(...one));
  const share = 0.5 - Math.min(0.42, (0.6 * distance(centre, between(a, b))) / distance(a, b));
  const end = (sign: number): Point => [
    centre[0] + sign * share * (b[0] - a[0]),
    centre[1] + sign * share * (b[1] - a[1]),
  ];
  const ridge = (point: Point) => (distance(point, end(1)) < distance(point, end(-1)) ? end(1) : end(-1));
  for (const [from, to] of walls) {
    const light = Math.cos(bearing(centre, between(from, to)) - SUN);
    const slope = polygon([from, to, ridge(to), ridge(from)]);
    fill(pen, slope, light > 0 ? `rgb(255 240 215 / ${0.3 * light})` : `rgb(25 15 20 / ${-0.36 * light})`);
    for (const up of [0.25, 0.5, 0.75]) {
      const course = [between(from, ridge(from), up), between(to, ridge(to), up)];
      stroke(pen, polyline(course), "#24160f26", 0.005);
    }
    stroke(pen, slope, "#2c1d1566", 0.006);
  }
  stroke(pen, polygon(eaves), OUTLINE, 0.011);
  const chimney = () => {
    fill(pen, "M-1-1H2.4V2.4H-1Z", "#1c120c66");
    fill(pen, "M-1.4-1.4H1.4V1.4H-1.4Z", "#ddd2bb");
    fill(pen, "M-.6-.6H.6V.6H-.6Z", OUTLINE);
  };
  at(pen, between(centre, end(1), 0.7), chimney, 0, 0.012);
}
