import { between, type Point, sidesOf } from "../geometry";

export type Pen = CanvasRenderingContext2D;
type Shape = Path2D | string;

const asPath = (shape: Shape) => (typeof shape === "string" ? new Path2D(shape) : shape);

export function newPen(width: number, height: number, settings?: CanvasRenderingContext2DSettings): Pen {
  const canvas = document.createElement("canvas");
  canvas.width = Math.ceil(width);
  canvas.height = Math.ceil(height);
  return penOf(canvas, settings);
}

export function penOf(canvas: HTMLCanvasElement, settings?: CanvasRenderingContext2DSettings): Pen {
  const pen = canvas.getContext("2d", settings);
  if (!pen) throw new Error("This browser cannot draw on a canvas.");
  return pen;
}

export function fill(
  pen: Pen,
  shape: Shape,
  colour: string | CanvasGradient,
  rule: CanvasFillRule = "evenodd",
): void {
  pen.fillStyle = colour;
  pen.fill(asPath(shape), rule);
}

export function stroke(pen: Pen, shape: Shape, colour: string, width: number, dashes: number[] = []): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.lineJoin = "round";
  pen.lineCap = dashes.length > 0 ? "butt" : "round";
  pen.setLineDash(dashes);
  pen.stroke(asPath(shape));
}

/** Draws with the origin moved to a point, and the axes turned and scaled. */
export function at(pen: Pen, [x, y]: Point, draw: () => void, angle = 0, scale = 1): void {
  pen.save();
  pen.translate(x, y);
  pen.rotate(angle);
  pen.scale(scale, scale);
  draw();
  pen.restore();
}

export function shapeOf(rings: Point[][]): Path2D {
  return linesOf(rings, true);
}

export function linesOf(lines: Point[][], closed = false): Path2D {
  const path = new Path2D();
  for (const line of lines) {
    line.forEach(([x, y], index) => {
      if (index === 0) path.moveTo(x, y);
      else path.lineTo(x, y);
    });
    if (closed) path.closePath();
  }
  return path;
}

/** Closed curves that round every corner of the rings. */
export function roundedShapeOf(rings: Point[][]): Path2D {
  const path = new Path2D();
  for (const sides of rings.map(sidesOf)) {
    const last = sides.at(-1);
    if (!last) continue;
    path.moveTo(...between(...last));
    for (const [a, b] of sides) path.quadraticCurveTo(a[0], a[1], (a[0] + b[0]) / 2, (a[1] + b[1]) / 2);
    path.closePath();
  }
  return path;
}
