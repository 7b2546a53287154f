/** Which way things face. A facing is a hexside, 0 to 5 clockwise from north. */

import type { Offer, Piece } from "../../api/types";
import type { HexMap } from "../hexMap";
import { SVG_UNITS, translation } from "../svgUnits";
import "./Facing.css";

const ARC_LENGTH = 420;

function Turned({ hexMap, hex, facing, ...rest }: TurnedProps) {
  const centre = hexMap.cell(hex ?? "")?.at;
  return centre ? (
    <g transform={`${translation(centre)} rotate(${60 * (facing ?? 0) + hexMap.sheet.turn})`} {...rest} />
  ) : null;
}

type TurnedProps = {
  hexMap: HexMap;
  hex: string | null;
  facing: number | null;
} & preact.JSX.IntrinsicElements["g"];

/** The 120 degrees ahead of each. */
export function Arcs({ hexMap, of }: { hexMap: HexMap; of: (Piece | Offer)[] }) {
  const [x, y] = [ARC_LENGTH * Math.sin(Math.PI / 3), -ARC_LENGTH / 2];
  const { left, top, right, bottom } = hexMap.bounds;
  const distinct = new Map(
    of.filter(({ facing }) => facing !== null).map((it) => [`${it.hex} ${it.facing}`, it]),
  );
  return (
    <g clip-path="url(#sheet-edge)">
      <clipPath id="sheet-edge">
        <path d={`M${left} ${top}H${right}V${bottom}H${left}Z`} transform={`scale(${SVG_UNITS})`} />
      </clipPath>
      <radialGradient id="arc-light" gradientUnits="userSpaceOnUse" cx={0} cy={0} r={ARC_LENGTH}>
        <stop offset={0.1} stop-color="#fff" stop-opacity={0.55} />
        <stop offset={1} stop-color="#fff" stop-opacity={0} />
      </radialGradient>
      {[...distinct].map(([key, { hex, facing }]) => (
        <Turned key={key} {...{ hexMap, hex, facing }} class="arc" data-facing={facing}>
          <path d={`M0 0L${-x} ${y}A${ARC_LENGTH} ${ARC_LENGTH} 0 0 1 ${x} ${y}Z`} fill="url(#arc-light)" />
          <path class="bounds" d={`M${-x} ${y}L0 0L${x} ${y}`} />
        </Turned>
      ))}
    </g>
  );
}

/** Names the arrow that an offer is clicked by. */
export function arrowOf({ hex, facing }: Offer): string | null {
  return hex === null || facing === null ? null : `${hex} ${facing}`;
}

/** An arrow on each hexside that can be turned to. */
export function FacingArrows({ hexMap, offers }: { hexMap: HexMap; offers: Offer[] }) {
  return (
    <g>
      {[...Map.groupBy(offers, arrowOf)].map(
        ([arrow, [offer]]) =>
          arrow &&
          offer && (
            <Turned
              key={arrow}
              hexMap={hexMap}
              hex={offer.hex}
              facing={offer.facing}
              class="turn"
              data-arrow={arrow}
            >
              <path d="M0-74L17-55H7V-43H-7V-55H-17Z" />
            </Turned>
          ),
      )}
    </g>
  );
}
