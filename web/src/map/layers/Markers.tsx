import type { Marker } from "../../api/types";
import { bearing, between, star } from "../geometry";
import type { HexMap } from "../hexMap";
import { translation } from "../svgUnits";
import "./Markers.css";

const TOKEN_HEIGHT = 21;

interface Props {
  hexMap: HexMap;
  markers: Marker[];
}

/** Beneath the counters, and wide enough to show around them. */
export function Bursts({ hexMap, markers }: Props) {
  const hexes = markers.flatMap((marker) => (marker.kind === "battle" ? marker.hex : []));
  return (
    <g>
      {hexMap.cells([...new Set(hexes)]).map(({ hex, at }) => (
        <path key={hex} class="burst" d={star(12, 68, 46)} transform={translation(at)} />
      ))}
    </g>
  );
}

/** Above the counters, in a corner. */
export function Flags({ hexMap, markers }: Props) {
  return (
    <g>
      {markers.map((marker) => {
        const centre = hexMap.cell(marker.hex)?.at;
        if (!centre || marker.kind !== "control") return null;
        const side = hexMap.side(marker.side);
        return (
          <g key={marker.hex} class="flag" transform={`${translation(centre)} translate(39 6)`}>
            <path d="M0 22V-24Q7-28 13-24T26-24V-4Q19 0 13-4T0-4" fill={side.colour} />
            <circle cx={13} cy={-14} r={4} fill={side.ink} stroke="none" />
          </g>
        );
      })}
    </g>
  );
}

/** Words at the foot of their hex, one under another, and arrows across its sides. */
export function Tokens({ hexMap, markers }: Props) {
  const worded = markers.filter((marker) => marker.kind === "token" && marker.text);
  return (
    <g>
      {markers.map(({ hex, kind, toward }, index) => {
        const [from, to] = hexMap.centres([hex, toward ?? ""]);
        if (!from || !to || kind === "work" || kind === "gap") return null;
        // An upright arrow stands aside for the word at the foot of the hex.
        const aside = Math.abs(from[0] - to[0]) < 0.1 ? -38 : 0;
        const transform = `${translation(between(from, to))} translate(${aside}) rotate(${(bearing(from, to) * 180) / Math.PI})`;
        return (
          <path key={index} class="direction-arrow" d="M-15-6H0V-15L20 0L0 15V6H-15Z" transform={transform} />
        );
      })}
      {[...Map.groupBy(worded, (marker) => marker.hex)].flatMap(([hex, here]) =>
        [...Map.groupBy(here, (marker) => marker.text)].map(([word, alike], row) => {
          const centre = hexMap.cell(hex)?.at;
          if (!centre) return null;
          const text = alike.length > 1 ? `${word} ×${alike.length}` : word;
          const width = 12 + 9 * text.length;
          const side = hexMap.side(alike[0]?.side);
          const transform = `${translation(centre)} translate(0 ${42 + row * TOKEN_HEIGHT})`;
          return (
            <g key={hex + word} class="token" transform={transform} data-hex={hex}>
              <rect
                x={-width / 2}
                y={-TOKEN_HEIGHT / 2}
                width={width}
                height={TOKEN_HEIGHT}
                rx={3}
                fill={side.colour}
                stroke={side.ink}
              />
              <text y={6.5} fill={side.ink}>
                {text}
              </text>
            </g>
          );
        }),
      )}
    </g>
  );
}
