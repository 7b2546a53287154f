import type { Overlay } from "../../api/types";
import { polygon } from "../geometry";
import { type HexMap, strongColour } from "../hexMap";
import { inSvg } from "../svgUnits";
import "./Overlays.css";

/** Each group has its own hatching and edge, and each side its own slant, so that none relies on hue. */
const HATCHES = [
  { tile: "M0 8H16", width: 2.6, edge: "none" },
  { tile: "M8 8h.1", width: 5, edge: "14 8" },
  { tile: "M4 8H12M8 4V12", width: 1.6, edge: "1 8" },
  { tile: "M0 8L4 4L12 12L16 8", width: 1.6, edge: "20 6 2 6" },
];

/** For what a side has drawn on the map for good. Uniform colours would be lost among the hedges. */
export function lineColour(hexMap: HexMap, side: string | null): string {
  return side === hexMap.sheet.sides[0]?.id ? "#1668c7" : "#8b2aa6";
}

/** The groups that have a switch. */
export function overlayGroups(overlays: Overlay[]): string[] {
  return [...new Set(overlays.flatMap((overlay) => (overlay.forbidden ? [] : overlay.group)))];
}

interface ShadingProps {
  hexMap: HexMap;
  overlay: Overlay;
  groups: string[];
  outline: string;
}

/** An outline, hatched in the overlay's manner. */
export function Shading({ hexMap, overlay, groups, outline }: ShadingProps) {
  const group = groups.indexOf(overlay.group);
  const side = hexMap.sheet.sides.findIndex((style) => style.id === overlay.side);
  const hatch = HATCHES[group % HATCHES.length];
  const colour = strongColour(hexMap.side(overlay.side));
  if (overlay.forbidden)
    return (
      <g class="overlay forbidden" data-overlay={overlay.group}>
        <pattern
          id="hatch-forbidden"
          width={18}
          height={18}
          patternUnits="userSpaceOnUse"
          patternTransform="rotate(45)"
        >
          <rect width={18} height={18} fill="#3a2a2a" opacity={0.16} />
          <path d="M0 9H18" stroke="#6b1d18" stroke-width={3} opacity={0.45} />
        </pattern>
        <path d={outline} fill="url(#hatch-forbidden)" />
      </g>
    );
  if (overlay.shown)
    return (
      <g class="overlay outlined" stroke={lineColour(hexMap, overlay.side)} data-overlay={overlay.group}>
        <path class="backing" d={outline} />
        <path d={outline} />
      </g>
    );
  const id = `hatch-${group}-${side}`;
  return (
    <g class="overlay" stroke={colour} data-overlay={overlay.group}>
      <pattern
        id={id}
        width={16}
        height={16}
        patternUnits="userSpaceOnUse"
        patternTransform={`rotate(${side ? 45 : -45})`}
      >
        <rect width={16} height={16} fill={colour} opacity={0.1} stroke="none" />
        <path d={hatch?.tile} stroke-width={hatch?.width} fill="none" opacity={0.6} />
      </pattern>
      <path d={outline} fill={`url(#${id})`} stroke-dasharray={hatch?.edge} />
    </g>
  );
}

/** `switched` names the groups that the player has switched from their default. */
export function isOn(overlay: Overlay, switched: string[]): boolean {
  return overlay.forbidden || overlay.shown !== switched.includes(overlay.group);
}

export function Overlays({
  hexMap,
  overlays,
  switched,
}: {
  hexMap: HexMap;
  overlays: Overlay[];
  switched: string[];
}) {
  const groups = overlayGroups(overlays);
  return (
    <g>
      {overlays
        .filter((overlay) => isOn(overlay, switched))
        .map((overlay, index) => (
          <Shading key={index} {...{ hexMap, overlay, groups }} outline={outlineOf(hexMap, overlay.hexes)} />
        ))}
    </g>
  );
}

/** SVG path data for the edge of a set of hexes. */
export function outlineOf(hexMap: HexMap, hexes: string[]): string {
  const rings = hexMap.outlines(hexMap.cells(hexes));
  return rings.map((ring) => polygon(ring.map(inSvg))).join("");
}
