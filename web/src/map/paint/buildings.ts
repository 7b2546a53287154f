/** What people have built: towns, airfields and fortifications. */

import type { Cell } from "../../api/types";
import {
  bearing,
  between,
  DIRECTIONS,
  hexagon,
  jitter,
  noise,
  type Point,
  polygon,
  sidesOf,
  toward,
} from "../geometry";
import type { HexMap } from "../hexMap";
import { at, fill, type Pen, stroke } from "./pen";

const INK = "#3d4149";
const ROOFS = ["#a8553f", "#8d4a3c", "#b9765a", "#6c6a70"];

export function paintBuildings(pen: Pen, hexMap: HexMap, cell: Cell): void {
  const kinds = new Set<string>([cell.terrain, ...hexMap.places(cell.hex).map((place) => place.kind)]);
  if (kinds.has("fortification")) paintFortification(pen, cell.at);
  if (kinds.has("airfield") || kinds.has("runway") || kinds.has("tower")) paintRunways(pen, hexMap, cell);
  if (kinds.has("city")) paintBlocks(pen, cell.at, 0.43);
  else if (kinds.has("town")) paintBlocks(pen, cell.at, 0.22);
  if (kinds.has("tower")) paintTower(pen, cell.at);
}

/** A street plan: blocks of roofs, thinning towards the edge. */
function paintBlocks(pen: Pen, centre: Point, radius: number): void {
  const pitch = 0.125;
  const steps = [-3.5, -2.5, -1.5, -0.5, 0.5, 1.5, 2.5, 3.5].map((step) => step * pitch);
  const plots = steps.flatMap((x) => steps.map((y): Point => [x, y]));
  const draw = () => {
    for (const plot of plots) {
      const luck = (salt: number) => noise([centre[0] + plot[0], centre[1] + plot[1]], salt);
      if (Math.hypot(...plot) > radius * (0.8 + 0.25 * luck(0))) continue;
      const [x, y] = plot;
      const [width, height] = [0.07 + 0.035 * luck(1), 0.07 + 0.035 * luck(2)];
      pen.fillStyle = "#2d303859";
      pen.fillRect(x - width / 2 + 0.012, y - height / 2 + 0.012, width, height);
      pen.fillStyle = ROOFS[Math.floor(luck(3) * ROOFS.length)] ?? INK;
      pen.fillRect(x - width / 2, y - height / 2, width, height);
      pen.fillStyle = "#ffffff47";
      pen.fillRect(x - width / 2, y - height / 2, width, height / 2);
    }
  };
  at(pen, centre, draw, (noise(centre) - 0.5) * 1.2);
}

/** A toothed rampart, wide enough to show around a counter, and a bunker within. */
function paintFortification(pen: Pen, centre: Point): void {
  const rampart = sidesOf(hexagon(centre, 0.78)).flatMap(([a, b]) => {
    const out = (share: number) => toward(between(a, b, share), bearing(a, b) - Math.PI / 2, 0.06);
    return [a, between(a, b, 0.3), out(0.3), out(0.7), between(a, b, 0.7)];
  });
  stroke(pen, polygon(rampart), "#f7f5efcc", 0.075);
  stroke(pen, polygon(rampart), "#57504a", 0.038);
  at(pen, centre, () => {
    const bunker = "M-.17 .08L-.13-.05Q0-.13 .13-.05L.17 .08Z";
    fill(pen, bunker, "#a7a49c");
    stroke(pen, bunker, INK, 0.018);
    stroke(pen, "M-.07 .01H.07", INK, 0.032);
  });
}

/** The main strip points at the airfield's next hex, so that its hexes read as one. */
function paintRunways(pen: Pen, hexMap: HexMap, cell: Cell): void {
  const mates = DIRECTIONS.flatMap((direction) => hexMap.neighbour(cell, direction) ?? []).filter((other) =>
    hexMap.places(other.hex).some((place) => place.kind === "runway" || place.kind === "tower"),
  );
  const heading = mates[0] ? bearing(cell.at, mates[0].at) : -0.5;
  const strip = (half: number, width: number) => () => {
    fill(pen, `M${-half} ${-width}H${half}V${width}H${-half}Z`, "#737c87");
    stroke(pen, `M${0.05 - half} 0H${half - 0.05}`, "#f5f6f4", 0.016, [0.07, 0.045]);
  };
  at(pen, jitter(cell.at, 0.06), strip(0.3, 0.042), heading + 1.1);
  at(pen, cell.at, strip(0.47, 0.062), heading);
}

/** It stands in the hex's western corner, where no counter covers it. */
function paintTower(pen: Pen, [x, y]: Point): void {
  const draw = () => {
    const tower = "M-3 10L-2-1L-5-3L-6-8H6L5-3L2-1L3 10ZM0-8V-12";
    stroke(pen, tower, "#fbfaf6", 3.6);
    fill(pen, tower, "#b8432f");
    fill(pen, "M-4.4-6.6H4.4L3.9-3.8H-3.9ZM-2.3 2H2.3L2.6 5H-2.6Z", "#fbfaf6");
    stroke(pen, tower, INK, 0.9);
  };
  at(pen, [x - 0.43, y], draw, 0, 0.017);
}
