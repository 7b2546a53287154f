import { useState } from "preact/hooks";
import type { Camera } from "../map/camera";
import { cameraKeys, ZOOM_STEP } from "../map/gestures";
import { overlayGroups, Shading } from "../map/Overlays";
import { SPEEDS, type Speed, type Stage } from "../play/stage";
import { useKeys } from "../ui/keys";
import { useWatched } from "../ui/watched";
import { Cite, SOURCES, SourceTag } from "./Cite";
import { RollLines } from "./Log";
import { TerrainKey } from "./TerrainKey";

interface Props {
  stage: Stage;
  shown: string[];
  setShown(groups: string[]): void;
}

/** The strip under the map: switches for the key and the overlays, and where the map comes from. */
export function MapStrip({ stage, shown, setShown }: Props) {
  useWatched(stage);
  const { atlas } = stage;
  const { source, art } = atlas.sheet;
  const { overlays } = stage.scene;
  const [keyOpen, setKeyOpen] = useState(false);
  const groups = overlayGroups(overlays);
  const toggle = (group: string) =>
    setShown(shown.includes(group) ? shown.filter((other) => other !== group) : [...shown, group]);
  const legend = overlays.filter((overlay) => shown.includes(overlay.group));
  return (
    <footer class="strip">
      <div class="keys">
        {keyOpen && <TerrainKey atlas={atlas} />}
        {legend.length > 0 && (
          <ul class="card legend">
            {legend.map((overlay) => (
              <li key={overlay.group + overlay.label}>
                <svg viewBox="0 0 64 40" aria-hidden="true">
                  <Shading atlas={atlas} overlay={overlay} groups={groups} outline="M2 2H62V38H2Z" />
                </svg>
                {overlay.label} <Cite section={overlay.section} />
              </li>
            ))}
          </ul>
        )}
      </div>
      <div class="switches">
        <button type="button" aria-pressed={keyOpen} onClick={() => setKeyOpen(!keyOpen)}>
          Terrain key
        </button>
        {groups.map((group) => (
          <button
            key={group}
            type="button"
            aria-pressed={shown.includes(group)}
            onClick={() => toggle(group)}
          >
            {group}
          </button>
        ))}
      </div>
      <p class="credit" title={art.credit}>
        <SourceTag source={source} /> {art.credit || SOURCES[source]}
      </p>
    </footer>
  );
}

export function ZoomButtons({ camera }: { camera: Camera }) {
  useKeys(cameraKeys(camera));
  const buttons: [string, string, () => void][] = [
    ["Zoom in", "M8 3V13M3 8H13", () => camera.zoomSmoothly(ZOOM_STEP)],
    ["Zoom out", "M3 8H13", () => camera.zoomSmoothly(1 / ZOOM_STEP)],
    ["Show the whole map", "M2 6V2H6M10 2H14V6M14 10V14H10M6 14H2V10", () => camera.showWhole()],
  ];
  return (
    <div class="zoom">
      {buttons.map(([label, icon, press]) => (
        <button key={label} type="button" aria-label={label} title={label} onClick={press}>
          <svg viewBox="0 0 16 16" aria-hidden="true">
            <path d={icon} />
          </svg>
        </button>
      ))}
    </div>
  );
}

export function Rolls({ stage }: { stage: Stage }) {
  useWatched(stage);
  const { atlas, camera } = stage;
  const [site] = atlas.centres(stage.rolls.flatMap((line) => line.path?.at(-1) ?? []));
  const low = site !== undefined && site[1] > camera.centre[1] + 1;
  return (
    <div class={low ? "rolls high" : "rolls"} role="status">
      <RollLines lines={stage.rolls} />
    </div>
  );
}

export function SpeedChoice({ stage }: { stage: Stage }) {
  useWatched(stage);
  return (
    <label class="speed">
      Speed
      <select value={stage.speed} onChange={(event) => stage.setSpeed(event.currentTarget.value as Speed)}>
        {Object.keys(SPEEDS).map((speed) => (
          <option key={speed}>{speed}</option>
        ))}
      </select>
    </label>
  );
}
