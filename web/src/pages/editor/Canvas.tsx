import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Cell, LaidGrid } from "../../api/types";
import { Camera } from "../../map/camera";
import { between, distance, type Point } from "../../map/geometry";
import type { Pointing } from "../../map/gestures";
import { Atlas } from "../../map/hexMap";
import { BLANK_SHEET, sketchCell } from "../../map/illustration";
import { outlineOf } from "../../map/layers/Overlays";
import { MapView } from "../../map/MapView";
import { picturePainter } from "../../map/paint";
import { useCursor } from "../../map/useCursor";
import { ZoomButtons } from "../table/MapTools";
import { HEXES } from "./edits";
import type { Workshop } from "./packEditor";

/** One touch of a tool. All those of one drag share their `stroke`. */
export interface Touch {
  cell: Cell;
  at: Point;
  stroke: object;
  first: boolean;
}

export interface Tool {
  touch(touch: Touch): void;
  /** Whether a drag uses the tool. Otherwise it moves the map. */
  drags: boolean;
}

export function atlasOf(
  shop: Workshop,
  grid: LaidGrid | null,
  image: ImageBitmap | null,
  hexes?: string[],
): Atlas {
  const cells = (hexes ?? Object.keys(grid?.hexes ?? {})).map((hex) =>
    sketchCell(hex, grid?.hexes[hex] ?? [0, 0], ""),
  );
  const sheet = {
    ...BLANK_SHEET,
    title: shop.game.title,
    sides: shop.game.sides,
    cells,
    turn: grid?.turn ?? 0,
    picture: grid?.matrix ?? null,
  };
  return new Atlas(sheet, image);
}

/** The grid of the map in hand. */
export function useAtlas(shop: Workshop): Atlas {
  const { grid, image, scope, draft } = shop;
  return useMemo(() => {
    const own = shop.inScope(HEXES).flatMap(([, { hex }]) => shop.hexesIn(hex));
    return atlasOf(
      shop,
      grid,
      image,
      draft.numbering || scope.map === undefined || own.length === 0 ? undefined : own,
    );
  }, [grid, image, scope.map]);
}

/** The hexes on a straight line, without the first. */
export function hexesBetween(atlas: Atlas, from: Cell, to: Cell): Cell[] {
  const line: Cell[] = [];
  for (let here: Cell | undefined = from; here && here !== to; ) {
    const { at } = here;
    const ahead = between(at, to.at, Math.min(1, 1 / distance(at, to.at)));
    here = atlas.cellAt([ahead[0] + 1e-4, ahead[1] + 1e-4]);
    if (here) line.push(here);
  }
  return line;
}

interface Props {
  atlas: Atlas;
  tool: Tool | null;
  /** Outlined. */
  picked: string[];
  children: ComponentChildren;
}

export function Canvas({ atlas, tool, picked, children }: Props) {
  const camera = useMemo(() => new Camera(atlas.bounds, false), [atlas]);
  const paint = useMemo(() => picturePainter(atlas), [atlas]);
  const [hovered, setHovered] = useState<Cell | undefined>();
  const [drag] = useState<{ stroke: object; last: Point }>({ stroke: {}, last: [0, 0] });
  const touch = (at: Point, first: boolean) => {
    const cell = atlas.cellAt(at);
    if (first) drag.stroke = {};
    drag.last = at;
    if (cell) tool?.touch({ cell, at, stroke: drag.stroke, first });
  };
  const handlers = {
    point: (pointing: Pointing | null) => setHovered(pointing ? atlas.cellAt(pointing.at) : undefined),
    click: ({ at }: Pointing) => touch(at, true),
    inspect() {},
    grab({ at }: Pointing) {
      if (tool?.drags) touch(at, true);
      return tool?.drags ?? false;
    },
    // A quick hand skips hexes between two events.
    drag({ at }: Pointing) {
      const [from, steps] = [drag.last, Math.ceil(distance(drag.last, at) / 0.4)];
      for (let step = 1; step <= steps; step++) touch(between(from, at, step / steps), false);
    },
  };
  const cursor = useCursor(atlas, camera, handlers);
  return (
    <div class={tool ? "map drawing" : "map"}>
      <MapView {...{ atlas, camera, paint, handlers, cursor }}>
        {children}
        <path class="traced" d={outlineOf(atlas, picked)} />
        {hovered && <path class="pointed" d={outlineOf(atlas, [hovered.hex])} />}
      </MapView>
      <p class="card hex-number" aria-live="polite">
        {hovered?.hex}
      </p>
      <ZoomButtons camera={camera} />
    </div>
  );
}
