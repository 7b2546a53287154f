import { useState } from "preact/hooks";
import type { Piece } from "../../../api/types";
import type { HexMap } from "../../../map/hexMap";
import { CounterButton } from "../CounterButton";
import "./Spares.css";

interface Props {
  hexMap: HexMap;
  spares: Piece[];
  held: Piece | null;
  hold(spare: Piece | null): void;
}

/** A tray of the counters that can be put on the map, one side at a time. */
export function Spares({ hexMap, spares, held, hold }: Props) {
  const sides = hexMap.sheet.sides.filter(({ id }) => spares.some(({ side }) => side === id));
  const [chosen, choose] = useState("");
  const side = sides.find(({ id }) => id === chosen) ?? sides[0];
  return (
    <div class="spares">
      <div class="buttons">
        {sides.map(({ id, name }) => (
          <button key={id} type="button" aria-pressed={id === side?.id} onClick={() => choose(id)}>
            {name}
          </button>
        ))}
      </div>
      <div class="scrolls">
        {spares
          .filter((spare) => spare.side === side?.id)
          .map((spare) => (
            <CounterButton
              key={spare.id}
              hexMap={hexMap}
              piece={spare}
              active={spare.id === held?.id}
              aria-current={spare.id === held?.id}
              title={spare.name}
              data-spare={spare.id}
              onClick={() => hold(spare.id === held?.id ? null : spare)}
            />
          ))}
      </div>
    </div>
  );
}
