import { useState } from "preact/hooks";
import { Canvas, useAtlas } from "./Canvas";
import { Features, Paint } from "./EditorMap";
import { HEXES, HEXSIDES, ofScenarios, TERRAIN } from "./edits";
import type { Workshop } from "./packEditor";
import { hexColumns } from "./records";
import { ScenarioChoice } from "./ScenarioTab";
import { useBrush, useHexsides, useRows } from "./tools";

const NOT_PAINTED = ["hex", "map", "name"];

export function MapTab({ shop, newGrid }: { shop: Workshop; newGrid(): void }) {
  const [layer, setLayer] = useState(TERRAIN);
  const atlas = useAtlas(shop);
  const columns = shop.table(HEXES).columns.filter((column) => !NOT_PAINTED.includes(column));
  const tables = shop.components.filter(
    (info) => info.name !== HEXES && !ofScenarios(shop).includes(info) && hexColumns(info).length > 0,
  );
  const column = columns.includes(layer) ? layer : TERRAIN;
  const brush = useBrush(shop, column);
  const hexsides = useHexsides(shop, atlas);
  const rows = useRows(
    shop,
    atlas,
    tables.find(({ name }) => name === layer),
  );
  const kit = columns.includes(layer) ? brush : layer === HEXSIDES ? hexsides : rows;
  const layers = [
    ...columns.map((each) => [each, each] as const),
    ...tables.map(({ name, title }) => [name, title] as const),
  ];
  return (
    <>
      <Canvas atlas={atlas} tool={kit.tool} picked={kit.picked}>
        <Paint shop={shop} atlas={atlas} column={column} marked={brush.marked} />
        <Features shop={shop} atlas={atlas} />
      </Canvas>
      <section class="bench scrolls" aria-label="Map tools">
        <button type="button" onClick={newGrid}>
          Image and grid…
        </button>
        {shop.scope.map !== undefined && <ScenarioChoice shop={shop} title="Map of" />}
        <h2>Layer</h2>
        <div class="buttons layers">
          {layers.map(([id, title]) => (
            <button key={id} type="button" aria-pressed={id === layer} onClick={() => setLayer(id)}>
              {title}
            </button>
          ))}
        </div>
        <hr />
        {kit.controls}
      </section>
    </>
  );
}
