import type { Piece } from "../../api/types";
import { CounterIcon } from "../../map/Counter";
import type { HexMap } from "../../map/hexMap";
import "./CounterButton.css";

type Props = {
  hexMap: HexMap;
  piece: Piece;
  /** For a screen reader. */
  label?: string;
  active: boolean;
  selectable?: boolean;
} & preact.JSX.IntrinsicElements["button"];

/** A button that looks like a counter. */
export function CounterButton({ hexMap, piece, label = piece.name, active, selectable, ...rest }: Props) {
  return (
    <button
      type="button"
      class={`piece-button${selectable ? " selectable" : ""}${active ? " active" : ""}`}
      {...rest}
    >
      <CounterIcon piece={piece} side={hexMap.side(piece.side)} />
      <span class="visually-hidden">{label}</span>
    </button>
  );
}
