import { effect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { encloses, extent, type Point } from "../../map/geometry";
import { strongColour } from "../../map/hexMap";
import { penOf } from "../../map/paint/pen";
import type { Playback } from "../../session/playback";
import "./Overview.css";

const LONGER_SIDE = 150;

/** The whole map in small, with the part that is on screen. It is for the pointer: keys have Find and the cursor. */
export function Overview({ playback }: { playback: Playback }) {
  const { hexMap, camera, scene } = playback;
  const { left, top } = hexMap.bounds;
  const [width, height] = extent(hexMap.bounds);
  const scale = LONGER_SIDE / Math.max(width, height);
  const [box, canvas, frame] = [
    useRef<HTMLDivElement>(null),
    useRef<HTMLCanvasElement>(null),
    useRef<HTMLElement>(null),
  ];

  useEffect(() => {
    const backdrop = box.current?.parentElement?.querySelector<HTMLCanvasElement>(".backdrop");
    if (!canvas.current || !backdrop) return;
    const [pen, pixels] = [penOf(canvas.current), scale * devicePixelRatio];
    [pen.canvas.width, pen.canvas.height] = [width * pixels, height * pixels];
    pen.drawImage(backdrop, 0, 0, pen.canvas.width, pen.canvas.height);
    pen.setTransform(pixels, 0, 0, pixels, -left * pixels, -top * pixels);
    const half = Math.min(0.55, 3 / scale);
    for (const { side, hex } of scene.pieces) {
      const [x, y] = hexMap.cell(hex)?.at ?? [Number.NaN, 0];
      pen.fillStyle = strongColour(hexMap.side(side));
      pen.beginPath();
      pen.roundRect(x - half, y - half, 2 * half, 2 * half, side === hexMap.sheet.sides[0]?.id ? 0 : half);
      pen.fill();
    }
  }, [scene.pieces]);
  useEffect(() => {
    const follow = () => {
      const { visible } = camera;
      if (!box.current || !frame.current) return;
      box.current.hidden = encloses(visible, hexMap.bounds);
      const [across, down] = extent(visible).map((length) => length * scale);
      frame.current.style.cssText = `translate:${(visible.left - left) * scale}px ${(visible.top - top) * scale}px;width:${across}px;height:${down}px`;
    };
    return effect(follow);
  }, [camera]);

  const go = (event: PointerEvent) => {
    if (!event.buttons || !box.current) return;
    box.current.setPointerCapture(event.pointerId);
    const corner = box.current.getBoundingClientRect();
    const to: Point = [
      left + (event.clientX - corner.left) / scale,
      top + (event.clientY - corner.top) / scale,
    ];
    camera.pan([(camera.centre[0] - to[0]) * camera.scale, (camera.centre[1] - to[1]) * camera.scale]);
  };
  return (
    <div
      ref={box}
      class="overview"
      style={{ width: `${width * scale}px`, height: `${height * scale}px` }}
      aria-hidden="true"
      onPointerDown={go}
      onPointerMove={go}
    >
      <canvas ref={canvas} />
      <i ref={frame} />
    </div>
  );
}
