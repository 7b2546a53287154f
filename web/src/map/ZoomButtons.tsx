import { useKeys } from "../ui/keys";
import { REPEATS } from "../ui/repeats";
import type { Camera } from "./camera";
import { cameraKeys, ZOOM_STEP } from "./gestures";
import "./ZoomButtons.css";

export function ZoomButtons({ camera, find }: { camera: Camera; find?(): void }) {
  useKeys(cameraKeys(camera));
  const buttons: [string, string, () => void][] = [
    ["Zoom in", "M8 3V13M3 8H13", () => camera.zoomSmoothly(ZOOM_STEP)],
    ["Zoom out", "M3 8H13", () => camera.zoomSmoothly(1 / ZOOM_STEP)],
    ["Show the whole map", "M2 6V2H6M10 2H14V6M14 10V14H10M6 14H2V10", () => camera.showWhole()],
  ];
  if (find)
    buttons.unshift([
      "Find a place or unit",
      "M10.5 10.5L14.5 14.5M2 6.8a4.8 4.8 0 1 0 9.6 0a4.8 4.8 0 1 0-9.6 0",
      find,
    ]);
  return (
    <div class="zoom">
      {buttons.map(([label, icon, press]) => (
        <button key={label} type="button" aria-label={label} title={label} {...REPEATS} onClick={press}>
          <svg viewBox="0 0 16 16" aria-hidden="true">
            <path d={icon} />
          </svg>
        </button>
      ))}
    </div>
  );
}
