import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Piece } from "../../api/types";
import { Counter } from "../Counter";
import type { Point } from "../geometry";
import type { HexMap } from "../hexMap";
import { arrange, type Slot } from "../stacks";
import { inSvg } from "../svgUnits";
import "./Pieces.css";

/** A piece on its way along a path to where it now stands. */
export interface Travel {
  piece: string;
  path: string[];
  ms: number;
}

interface Props {
  hexMap: HexMap;
  pieces: Piece[];
  selectable: Set<string>;
  travels: Travel[];
}

export function Pieces({ hexMap, pieces, selectable, travels }: Props) {
  const travelOf = (slot: Slot) => travels.findLast((travel) => travel.piece === slot.piece.id);
  const height = (slot: Slot) => (travelOf(slot) ? 2 : Number(slot.piece.active));
  const slots = arrange(hexMap, pieces).sort((a, b) => height(a) - height(b));
  return (
    <g>
      {slots.map((slot) => (
        <Placed
          key={slot.piece.id}
          hexMap={hexMap}
          slot={slot}
          travel={travelOf(slot)}
          selectable={slot.tops.some((piece) => selectable.has(piece.id))}
        />
      ))}
    </g>
  );
}

function Placed(props: { hexMap: HexMap; slot: Slot; travel: Travel | undefined; selectable: boolean }) {
  const { hexMap, slot, travel, selectable } = props;
  const { piece } = slot;
  const element = useRef<SVGGElement>(null);
  useLayoutEffect(() => {
    if (!travel) return;
    const way = travel.path.at(-1) === piece.hex ? travel.path.slice(0, -1) : travel.path;
    const stops = [
      ...hexMap.centres(way).map((point) => placement(point, 1.06)),
      placement(slot.at, slot.scale),
    ];
    const animation = element.current?.animate(
      { transform: stops },
      { duration: travel.ms, easing: "ease-in-out" },
    );
    return () => animation?.cancel();
  }, [travel]);
  const face = useMemo(
    () => <Counter piece={piece} side={hexMap.side(piece.side)} />,
    [JSON.stringify(piece)],
  );
  return (
    <g
      ref={element}
      class={`piece${selectable ? " selectable" : ""}${piece.active ? " active" : ""}${piece.called ? " called" : ""}`}
      style={{ transform: placement(slot.at, slot.scale) }}
      data-piece={piece.id}
      data-hex={piece.hex}
    >
      {face}
    </g>
  );
}

/** The size of each stack, for a layer above all that could hide it. */
export function Counts({ hexMap, pieces }: { hexMap: HexMap; pieces: Piece[] }) {
  const stacks = arrange(hexMap, pieces).filter((slot) => slot.tops.length > 1);
  return (
    <g>
      {stacks.map(({ piece, at, scale, tops }) => (
        <g key={piece.id} class="count" style={{ transform: placement(at, scale) }}>
          <circle cx={35} cy={-31} r={12.5} />
          <text x={35} y={-23.5}>
            {tops.length}
          </text>
        </g>
      ))}
    </g>
  );
}

/** Rings the pieces that would take part in what the player is pointing at. */
export function Involved({ hexMap, pieces, ids }: { hexMap: HexMap; pieces: Piece[]; ids: string[] }) {
  if (ids.length === 0) return null;
  const slots = arrange(hexMap, pieces).filter((slot) => ids.includes(slot.piece.id));
  return (
    <g>
      {slots.map(({ piece, at, scale }) => (
        <g
          key={piece.id}
          class="involved"
          style={{ transform: placement(at, scale) }}
          data-involved={piece.id}
        >
          <Counter piece={piece} side={hexMap.side(piece.side)} />
        </g>
      ))}
    </g>
  );
}

function placement(point: Point, scale: number): string {
  const [x, y] = inSvg(point);
  return `translate(${x}px, ${y}px) scale(${scale})`;
}
