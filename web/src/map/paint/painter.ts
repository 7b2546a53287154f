/** Paints any part of the map sheet at any scale. */

import type { Caption } from "../../api/types";
import { type Box, clamp, extent, grow, holds, noise } from "../geometry";
import { paintBuildings } from "./buildings";
import { paintNumbers } from "./grid";
import type { Landscape } from "./landscape";
import { stamper } from "./motifs";
import { at, fill, newPen, type Pen, stroke } from "./pen";

const SNOW = "#f9f8f2";
export const WATER = "#a3c4d7";
const SHORE = "#557f99";
/** Pixels a hex from which hex numbers and village names are printed. */
const NUMBERS_SCALE = 68;
const VILLAGES_SCALE = 44;

const CAPTIONS: Record<
  Caption["kind"],
  { font: string; colour: string; spacing: number; capitals?: boolean }
> = {
  country: { font: "700 100px Alegreya", colour: "#39404cb0", spacing: 45, capitals: true },
  region: { font: "italic 500 100px Alegreya", colour: "#4d4a45b8", spacing: 22, capitals: true },
  sea: { font: "italic 500 100px Alegreya", colour: "#2f5f80", spacing: 16 },
  lake: { font: "italic 500 100px Alegreya", colour: "#2a5876", spacing: 4 },
  village: { font: "italic 500 100px Alegreya", colour: "#3f4348", spacing: 1 },
};

export function paintLandscape(
  pen: Pen,
  landscape: Landscape,
  box: Box,
  scale: number,
  ratio: number,
  sketch: boolean,
): void {
  const pixel = 1 / scale;
  const near = grow(box, 0.7);
  const cells = landscape.hexMap.sheet.cells.filter((cell) => holds(near, cell.at));

  paintLand(pen, landscape, pixel);
  paintWater(pen, landscape, box);
  const stamp = stamper(pen, scale * ratio);
  // From afar, thousands of trees are only noise.
  pen.globalAlpha = clamp(scale / 70, 0.45, 0.92);
  for (const { motif, at, size } of sketch ? [] : landscape.scattered())
    if (holds(near, at)) stamp(motif, ...at, size);
  pen.globalAlpha = 1;
  fill(pen, landscape.neutral, "#d9d6cdc4");
  stroke(pen, landscape.grid, `rgb(52 70 84 / ${clamp(scale / 220, 0.17, 0.34)})`, Math.min(pixel, 0.02));
  paintLines(pen, landscape, pixel);
  for (const cell of cells) paintBuildings(pen, landscape.hexMap, cell);
  if (scale >= NUMBERS_SCALE) paintNumbers(pen, cells, pixel, "#33444fb8", "#f9f8f266");
  for (const caption of landscape.hexMap.sheet.art.captions) {
    if (caption.kind !== "village" || scale >= VILLAGES_SCALE) paintCaption(pen, caption);
  }
}

/** Leaves the water transparent, so that every wash stops at the shore by itself. */
function paintLand(pen: Pen, landscape: Landscape, pixel: number): void {
  const shore = Math.max(1.5 * pixel, 0.026);
  stroke(pen, landscape.land, SHORE, shore);
  fill(pen, landscape.land, SNOW);
  pen.globalCompositeOperation = "source-atop";
  for (const water of [landscape.lakes, landscape.ponds]) stroke(pen, water, SHORE, shore);
  pen.globalCompositeOperation = "destination-out";
  for (const water of [landscape.lakes, landscape.ponds]) fill(pen, water, SNOW);
  pen.globalCompositeOperation = "source-over";
  fill(pen, landscape.islets, SNOW);
  pen.globalCompositeOperation = "destination-over";
  stroke(pen, landscape.islets, SHORE, shore);

  pen.globalCompositeOperation = "source-atop";
  const { bounds } = landscape.hexMap;
  pen.drawImage(snowShadows(), bounds.left, bounds.top, ...extent(bounds));
  pen.globalAlpha = 0.022;
  for (const { shape, colour } of landscape.territories) fill(pen, shape, colour);
  pen.globalAlpha = 0.125;
  for (const { shape, colour } of landscape.claims) fill(pen, shape, colour);
  pen.globalAlpha = 1;
  for (const { shape, colour } of landscape.landWashes) {
    fill(pen, shape, colour);
    stroke(pen, shape, `${colour.slice(0, 7)}24`, 0.11);
  }
  stroke(pen, landscape.rivers, "#5b96bd", Math.max(1.2 * pixel, 0.05));
}

/** Paints beneath the land, so from the top down: ice, shallows, open water. */
function paintWater(pen: Pen, landscape: Landscape, box: Box): void {
  pen.globalCompositeOperation = "destination-over";
  for (const { shape, colour } of landscape.waterWashes) fill(pen, shape, colour);
  for (const width of [0.14, 0.36]) stroke(pen, landscape.land, "#ffffff2b", width);
  pen.fillStyle = WATER;
  pen.fillRect(box.left - 1, box.top - 1, ...extent(grow(box, 1)));
  pen.globalCompositeOperation = "source-over";
}

function paintLines(pen: Pen, { borders, frontiers, ruled, roads, rails }: Landscape, pixel: number): void {
  stroke(pen, ruled, "#f9f8f2b0", 0.13);
  stroke(pen, ruled, "#5b4a8c", Math.max(1.4 * pixel, 0.05), [0.14, 0.1]);
  stroke(pen, borders, "#c8443a30", 0.2);
  stroke(pen, borders, "#b5322b", Math.max(1.3 * pixel, 0.04), [0.22, 0.06, 0.05, 0.06]);
  stroke(pen, frontiers, "#c8443a30", 0.2);
  stroke(pen, frontiers, "#b5322b", Math.max(1.6 * pixel, 0.05));
  const road = Math.max(1.1 * pixel, 0.04);
  stroke(pen, roads, "#6f5236", road + Math.max(pixel, 0.028));
  stroke(pen, roads, "#efcf94", road);
  stroke(pen, rails, "#34373c", Math.max(pixel, 0.022));
  stroke(pen, rails, "#34373c", 0.085, [0.018, 0.12]);
}

export function paintCaption(pen: Pen, caption: Caption): void {
  const { font, colour, spacing, capitals } = CAPTIONS[caption.kind];
  const text = capitals ? caption.text.toUpperCase() : caption.text;
  const draw = () => {
    pen.font = font;
    pen.letterSpacing = `${spacing}px`;
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    if (caption.kind !== "sea" && caption.kind !== "country") {
      pen.setLineDash([]);
      pen.lineWidth = 16;
      pen.strokeStyle = "#f9f8f2c0";
      pen.strokeText(text, 0, 0);
    }
    pen.fillStyle = colour;
    pen.fillText(text, 0, 0);
  };
  at(pen, caption.at, draw, (caption.angle * Math.PI) / 180, caption.size / 100);
}

/** A few pixels of blue shadow which, stretched over the sheet, give the snow its gentle relief. */
function snowShadows(): HTMLCanvasElement {
  const pen = newPen(36, 48);
  const image = pen.createImageData(pen.canvas.width, pen.canvas.height);
  for (let x = 0; x < image.width; x++) {
    for (let y = 0; y < image.height; y++)
      image.data.set([130, 160, 185, 255 * 0.11 * noise([x, y]) ** 2], 4 * (y * image.width + x));
  }
  pen.putImageData(image, 0, 0);
  return pen.canvas;
}
