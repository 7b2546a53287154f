import { useLayoutEffect, useRef } from "preact/hooks";
import type { Cell, Place, Route } from "../api/types";
import type { Atlas } from "../map/atlas";
import { boxAround, DIRECTIONS, type Point, RADIUS, toward } from "../map/geometry";
import { paintSketch } from "../map/sketch";

const SWATCH_SCALE = 44;

interface SwatchProps {
  name: string;
  terrain: string;
  route?: Route["kind"];
  place?: Place["kind"];
}

/** Every terrain, route and tower that this map has, painted as the map paints it. */
export function TerrainKey({ atlas }: { atlas: Atlas }) {
  const { cells, routes, places } = atlas.sheet;
  const swatches: SwatchProps[] = [
    ...[...new Set(cells.map((cell) => cell.terrain))].sort().map((terrain) => ({ name: terrain, terrain })),
    ...[...new Set(routes.map((route) => route.kind))].map((route) => ({ name: route, terrain: "", route })),
  ];
  if (places.some((place) => place.kind === "tower"))
    swatches.push({ name: "control tower", terrain: "airfield", place: "tower" });
  return (
    <ul class="card terrain-key" aria-label="Terrain key">
      {swatches.map((swatch) => (
        <Swatch key={swatch.name} {...swatch} />
      ))}
    </ul>
  );
}

function Swatch({ name, terrain, route, place }: SwatchProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const centre: Point = [0, 0];
    const surround = terrain.includes("sea") ? terrain : "";
    const cells: Cell[] = [
      { hex: "centre", at: centre, terrain, title: "", facts: [] },
      ...DIRECTIONS.map((side) => ({
        hex: `${side}`,
        at: toward(centre, ((side + 0.5) * Math.PI) / 3, 1),
        terrain: surround,
        title: "",
        facts: [],
      })),
    ];
    const routes = route ? [{ kind: route, hexes: ["0", "centre", "3"] }] : [];
    const places = place ? [{ hex: "centre", name, kind: place, side: null, value: null, key: false }] : [];
    if (canvas.current)
      paintSketch(canvas.current, { cells, routes, places }, boxAround([centre], RADIUS), SWATCH_SCALE);
  }, []);
  return (
    <li>
      <canvas ref={canvas} />
      <span>{name}</span>
    </li>
  );
}
