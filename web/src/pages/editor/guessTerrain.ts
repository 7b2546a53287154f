/** Guesses each hex's terrain from the image, by the hex that looks most like it among those that the owner has marked. */

import type { LaidGrid } from "../../api/types";
import { type Point, toward } from "../../map/geometry";
import { newPen } from "../../map/paint/pen";

/** The image is shrunk to about this, which also smooths away the grain of a print. */
const PIXELS_A_HEX = 24;
const SAMPLES = 90;
const GOLDEN_ANGLE = 2.39996;
/** Clear of the printed hexsides. */
const SAMPLED_RADIUS = 0.42;
const SHARES = [0.1, 0.3, 0.5, 0.7, 0.9];

export function guessTerrain(
  image: ImageBitmap,
  grid: LaidGrid,
  marked: Map<string, string>,
  open: string[],
): Map<string, string> {
  const lookOf = looks(image, grid);
  const examples = [...marked].map(([hex, value]) => ({ look: lookOf(hex), value }));
  return new Map(
    open.map((hex) => {
      const look = lookOf(hex);
      const gaps = examples.map((example) =>
        example.look.reduce((sum, each, place) => sum + (each - (look[place] ?? 0)) ** 2, 0),
      );
      return [hex, examples[gaps.indexOf(Math.min(...gaps))]?.value ?? ""];
    }),
  );
}

/** A hex's look is how its colours are spread, so that trees on white differ from a plain pale green. */
function looks(image: ImageBitmap, { hexes, matrix }: LaidGrid): (hex: string) => number[] {
  const [a = 1, b = 0] = matrix ?? [];
  const shrink = Math.min(1, PIXELS_A_HEX * Math.hypot(a, b));
  const pen = newPen(image.width * shrink, image.height * shrink, { willReadFrequently: true });
  const { width, height } = pen.canvas;
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, 0, 0, width, height);
  const { data } = pen.getImageData(0, 0, width, height);
  const toImage = new DOMMatrix(matrix ?? undefined).inverse();
  const colourAt = ([x, y]: Point) => {
    const pixel = toImage.transformPoint({ x, y });
    const [column, row] = [
      Math.min(width - 1, Math.max(0, pixel.x * shrink)),
      Math.min(height - 1, Math.max(0, pixel.y * shrink)),
    ];
    const [red = 0, green = 0, blue = 0] = data.subarray(4 * (Math.floor(row) * width + Math.floor(column)));
    // Hue counts for more than lightness, which changes across a photo.
    return [(red + green + blue) / 6, red - green, (red + green) / 2 - blue];
  };
  return (hex) => {
    const colours = Array.from({ length: SAMPLES }, (_, step) =>
      colourAt(toward(hexes[hex] ?? [0, 0], step * GOLDEN_ANGLE, SAMPLED_RADIUS * Math.sqrt(step / SAMPLES))),
    );
    return [0, 1, 2].flatMap((channel) => {
      const sorted = colours.map((colour) => colour[channel] ?? 0).sort((one, other) => one - other);
      return SHARES.map((share) => sorted[Math.floor(share * SAMPLES)] ?? 0);
    });
  };
}
