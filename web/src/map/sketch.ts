import type { Cell, Sheet } from "../api/types";
import { Atlas } from "./atlas";
import type { Box, Point } from "./geometry";
import { painterFor } from "./paint";

export function sketchCell(hex: string, at: Point, terrain: string, level = 0): Cell {
  return { hex, at, terrain, title: "", facts: [], level, shapes: [] };
}

/** Paints a made-up scrap of map with the real painter, as an illustration. */
export function paintSketch(canvas: HTMLCanvasElement, parts: Partial<Sheet>, box: Box, scale: number): void {
  const art = { areas: [], strokes: [], captions: [], credit: "" };
  const blank: Sheet = {
    title: "",
    sides: [],
    source: "house",
    cells: [],
    routes: [],
    places: [],
    art,
    charts: [],
    edges: [],
    close_up: false,
  };
  painterFor(new Atlas({ ...blank, ...parts }))(canvas, box, scale, devicePixelRatio);
}
