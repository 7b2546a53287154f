import type { Route } from "../../api/types";
import { between, distance, jitter, type Point } from "../geometry";
import type { HexMap } from "../hexMap";

/** One kind of route as a network of curves, each stretch drawn once however many routes share it. */
export function routeNetwork(hexMap: HexMap, kind: Route["kind"]): Path2D {
  const links = new Map<string, Set<string>>();
  const link = (from: string, to: string) => links.set(from, (links.get(from) ?? new Set<string>()).add(to));
  for (const { hexes } of hexMap.sheet.routes.filter((route) => route.kind === kind)) {
    hexes.forEach((hex, index) => {
      const next = hexes[index + 1];
      if (next === undefined) return;
      link(hex, next);
      link(next, hex);
    });
  }
  // Close up, a line of sight can follow a road, which must therefore keep to the dots.
  const close = hexMap.sheet.close_up;
  // Otherwise each hex bends its routes a little, and differently for each kind, so that road and rail run side by side.
  const hub = (centre: Point) => jitter(centre, close ? 0 : 0.07, kind.charCodeAt(1));
  const network = new Path2D();
  for (const [hex, neighbours] of links) {
    const [centre] = hexMap.centres([hex]).map(hub);
    if (!centre) continue;
    const exits = hexMap.centres([...neighbours]).map((other) => between(centre, hub(other)));
    const beyond = exits.length === 1 && exits[0] ? between(exits[0], centre, 2.3) : centre;
    addJunction(network, centre, close && !hexMap.cellAt(beyond) ? [...exits, beyond] : exits);
  }
  return network;
}

/** The two most opposite exits make one curve, and any others join it. */
function addJunction(network: Path2D, centre: Point, exits: Point[]): void {
  const pairs = exits.flatMap((a, index) => exits.slice(index + 1).map((b): [Point, Point] => [a, b]));
  const [through] = pairs.sort((one, other) => distance(...other) - distance(...one));
  if (through) {
    network.moveTo(...through[0]);
    network.quadraticCurveTo(...centre, ...through[1]);
  }
  const meeting = through ? between(centre, between(...through)) : centre;
  for (const exit of exits.filter((point) => !through?.includes(point))) {
    network.moveTo(...exit);
    network.quadraticCurveTo(...between(exit, centre), ...meeting);
  }
}
