/** Markers of a close-up map. What lies under the counters is wide enough to show around them. */

import type { ComponentChildren } from "preact";
import type { Marker } from "../../api/types";
import { bearing, between, hexagon, type Point, polygon, toward } from "../geometry";
import type { HexMap } from "../hexMap";
import { translation } from "../svgUnits";
import { lineColour } from "./Overlays";
import "./Fieldworks.css";

interface Props {
  hexMap: HexMap;
  markers: Marker[];
}

/** Copies of a drawing, turned evenly about the origin. */
function Round({ count, children }: { count: number; children: ComponentChildren }) {
  return Array.from({ length: count }, (_, index) => (
    <g key={index} transform={`rotate(${(360 * index) / count})`}>
      {children}
    </g>
  ));
}

function Casemate({ walls }: { walls: string }) {
  return (
    <>
      <path class="concrete" d={walls} />
      <path class="roof" d={walls} transform="scale(.7)" />
      <path class="slit" d="M-17-43H17M0-43V-55" />
    </>
  );
}

/** Each faces north. */
const WORKS: Record<string, ComponentChildren> = {
  entrenchments: (
    <>
      <circle class="dug" r={40} />
      <Round count={14}>
        <rect class="sandbag" x={-9.5} y={-50} width={19} height={12} rx={5} />
      </Round>
    </>
  ),
  pillbox: <Casemate walls={polygon(hexagon([0, 0], 96))} />,
  bunker: <Casemate walls="M-30-48H30L47-31V45H-47V-31Z" />,
  wire: (
    <Round count={22}>
      <circle class="coil" cy={-43} r={8} />
    </Round>
  ),
  roadblock: (
    <>
      <rect class="beam" x={-53} y={-7} width={106} height={14} />
      <path class="stripes" d="M-49 0H53" />
      <path class="trestle" d="M-53-16L-37 16M-37-16L-53 16M53-16L37 16M37-16L53 16" />
    </>
  ),
  mines: (
    <>
      <circle class="tape" r={45} />
      <Round count={8}>
        <circle class="mine" cy={-45} r={6.5} />
        <circle class="fuse" cy={-45} r={2} />
      </Round>
    </>
  ),
};

const PUFFS = [0, 1, 2, 3, 4, 5, 6].map((index): Point => toward([0, 0], index * 0.9, 29 + (index % 3) * 3));

export function Fieldworks({ hexMap, markers }: Props) {
  const drawn = (kind: Marker["kind"], draw: (marker: Marker, at: Point, to: Point) => ComponentChildren) =>
    markers.map((marker, index) => {
      const [at, to] = hexMap.centres([marker.hex, marker.toward ?? ""]);
      if (!at || marker.kind !== kind) return null;
      return (
        <g key={index} class={`marker ${kind}`} data-hex={marker.hex}>
          {draw(marker, at, to ?? [at[0], at[1] - 1])}
        </g>
      );
    });
  const turn = (at: Point, to: Point) => `rotate(${(bearing(at, to) * 180) / Math.PI + 90})`;
  return (
    <g>
      {drawn("gap", (_, at, to) => (
        <g transform={`${translation(between(at, to))} ${turn(at, to)}`}>
          <rect x={-15} y={-12} width={30} height={24} rx={5} />
          <path d="M-22-15L-15-9V9L-22 15M22-15L15-9V9L22 15" />
        </g>
      ))}
      {drawn("work", ({ text }, at, to) => (
        <g transform={`${translation(at)} ${turn(at, to)}`}>{WORKS[text]}</g>
      ))}
      {drawn("smoke", ({ text }, at) => (
        <g transform={translation(at)} opacity={Math.min(0.92, 0.35 + 0.11 * Number(text))}>
          {PUFFS.map(([x, y]) => (
            <circle key={x} class="under" cx={x + 2} cy={y + 3} r={22} />
          ))}
          {[...PUFFS, [0, 0]].map(([x, y]) => (
            <circle key={x} cx={x} cy={y} r={21} />
          ))}
        </g>
      ))}
    </g>
  );
}

/** Above the counters, down the western side of the hex: command posts and the thickness of smoke. */
export function Numbered({ hexMap, markers }: Props) {
  const numbered = markers.filter(({ kind }) => kind === "command" || kind === "smoke");
  return (
    <g>
      {[...Map.groupBy(numbered, (marker) => marker.hex)].flatMap(([hex, here]) =>
        here.map(({ kind, side, text }, row) => {
          const centre = hexMap.cell(hex)?.at;
          if (!centre) return null;
          const { colour, ink } = hexMap.side(side);
          const transform = `${translation(centre)} translate(-50 ${27 * (row - (here.length - 1) / 2)})`;
          return (
            <g key={hex + row} class={`numbered ${kind}`} transform={transform} data-hex={hex}>
              {kind === "command" ? (
                <>
                  <circle class="rim" r={17} fill={lineColour(hexMap, side)} />
                  <circle r={12} fill={colour} stroke="#fffdf0" />
                </>
              ) : (
                <rect x={-11} y={-12} width={22} height={24} rx={8} />
              )}
              <text y={7.5} fill={kind === "command" ? ink : undefined}>
                {text}
              </text>
            </g>
          );
        }),
      )}
    </g>
  );
}
