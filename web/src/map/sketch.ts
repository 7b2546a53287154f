import type { Sheet } from "../api/types";
import { Atlas } from "./atlas";
import type { Box } from "./geometry";
import { surveyLandscape } from "./paint/landscape";
import { paintMap } from "./paint/painter";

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
  };
  paintMap(canvas, surveyLandscape(new Atlas({ ...blank, ...parts })), box, scale, devicePixelRatio);
}
