import type { Sightline } from "../../api/types";
import { polyline } from "../geometry";
import type { HexMap } from "../hexMap";
import { inSvg } from "../svgUnits";
import { outlineOf } from "./Overlays";
import "./Sight.css";

/** What one hex can see stays bright, and the rest of the map lies in shadow. */
export function SightShading({
  hexMap,
  origin,
  lines,
}: {
  hexMap: HexMap;
  origin: string;
  lines: Sightline[];
}) {
  const seen = (view: Sightline["view"]) =>
    outlineOf(
      hexMap,
      lines.flatMap((line) => (line.view === view ? line.hex : [])),
    );
  return (
    <g class="sight" data-origin={origin}>
      <pattern id="haze" width={14} height={14} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
        <path d="M0 7H14" />
      </pattern>
      <path class="blocked" d={seen("blocked")} />
      <path class="hindered" d={seen("hindered")} fill="url(#haze)" />
      <path class="origin" d={outlineOf(hexMap, [origin])} />
    </g>
  );
}

/** From dot to dot, with a ring round whatever is in the way. */
export function LineOfSight({ hexMap, origin, line }: { hexMap: HexMap; origin: string; line: Sightline }) {
  const ends = hexMap.centres([origin, line.hex]).map(inSvg);
  return (
    <g class={`sight-line ${line.view}`}>
      {line.at && <path class="obstacle" d={outlineOf(hexMap, [line.at])} />}
      <path class="backing" d={polyline(ends)} />
      <path d={polyline(ends)} />
      {ends.map(([x, y]) => (
        <circle key={`${x} ${y}`} cx={x} cy={y} r={5} />
      ))}
    </g>
  );
}
