import { useState } from "preact/hooks";
import type { Piece, TableInfo } from "../../api/types";
import type { Atlas } from "../../map/hexMap";
import { Spares } from "../table/study/Spares";
import { Canvas, type Touch, useAtlas } from "./Canvas";
import { Features, Paint, placedUnits, Units } from "./EditorMap";
import { addScenario, ofScenarios, removeScenario, SCENARIOS, TERRAIN } from "./edits";
import type { Workshop } from "./packEditor";
import { RowForm } from "./RowForm";
import { hexColumns, records, without, withRow } from "./records";
import { type Kit, useRows } from "./tools";

const UNMARKED = new Set<string>();

export function ScenarioChoice({ shop, title }: { shop: Workshop; title: string }) {
  return (
    <label class="pick">
      <span>{title}</span>
      <select
        value={shop.scope.scenario}
        onChange={(event) => shop.chooseScenario(event.currentTarget.value)}
      >
        {records(shop.table(SCENARIOS)).map((each) => (
          <option key={each.scenario} value={each.scenario}>
            {each.title}
          </option>
        ))}
      </select>
    </label>
  );
}

export function ScenarioTab({ shop, openTable }: { shop: Workshop; openTable(name: string): void }) {
  const [part, setPart] = useState(SCENARIOS);
  const atlas = useAtlas(shop);
  const parts = ofScenarios(shop).filter((info) => info.name === SCENARIOS || hexColumns(info).length > 0);
  const info = parts.find(({ name }) => name === part);
  const [[index, fields] = []] = shop.inScope(SCENARIOS);
  const units = useUnits(
    shop,
    atlas,
    parts.find((each) => each.places),
    fields?.["set-up"] === "usual",
  );
  const rows = useRows(shop, atlas, info);
  const terms: Kit = {
    tool: null,
    picked: [],
    controls: info && index !== undefined && (
      <>
        <RowForm shop={shop} info={info} index={index} />
        <small>{info.about}</small>
        <div class="buttons">
          {shop.components
            .filter(({ name }) => name.startsWith("victory"))
            .map(({ name, title }) => (
              <button key={name} type="button" onClick={() => openTable(name)}>
                {title}…
              </button>
            ))}
          <button
            type="button"
            disabled={shop.table(SCENARIOS).rows.length < 2}
            onClick={() =>
              shop.askFirst(
                {
                  title: "Delete this scenario?",
                  text: `“${fields?.title}” goes, with its units and all else that belongs to it.`,
                  accept: "Delete it",
                  reason: `Before “${fields?.title}” was deleted`,
                },
                () => removeScenario(shop),
              )
            }
          >
            Delete this scenario
          </button>
        </div>
      </>
    ),
  };
  const kit = part === SCENARIOS ? terms : info?.places ? units : rows;
  return (
    <>
      <Canvas atlas={atlas} tool={kit.tool} picked={kit.picked}>
        <Paint shop={shop} atlas={atlas} column={TERRAIN} marked={UNMARKED} />
        <Features shop={shop} atlas={atlas} />
        <Units shop={shop} atlas={atlas} />
      </Canvas>
      <section class="bench scrolls" aria-label="Scenario tools">
        <ScenarioChoice shop={shop} title="Scenario" />
        <button type="button" onClick={() => addScenario(shop)}>
          Add a scenario
        </button>
        <div class="buttons layers">
          {parts.map(({ name, title, places }) => (
            <button key={name} type="button" aria-pressed={name === part} onClick={() => setPart(name)}>
              {name === SCENARIOS ? "Turns and victory" : places ? "Units" : title}
            </button>
          ))}
        </div>
        <hr />
        {kit.controls}
      </section>
    </>
  );
}

function useUnits(shop: Workshop, atlas: Atlas, info: TableInfo | undefined, usual: boolean): Kit {
  const [spare, setSpare] = useState<Piece | null>(null);
  const [turn, setTurn] = useState("");
  const [pointed, point] = useState("");
  if (!info?.places || usual)
    return {
      tool: null,
      picked: [],
      controls: (
        <p>
          In this scenario the players set up as the rulebook says. To place units yourself, add a scenario.
        </p>
      ),
    };
  const [what, where] = info.places;
  // Where a scenario gives areas, it also says where reinforcements enter. Otherwise the rules do.
  const offMap = turn !== "" && info.forms[where]?.kind === "hex";
  const add = ({ id, side }: Piece, hex: string) => {
    const bare = id.replace(`${side}-`, "");
    const name = info.forms[what]?.values?.includes(bare) ? bare : id;
    shop.setTables({
      [info.name]: withRow(shop.table(info.name), {
        ...shop.fresh(info),
        side,
        turn,
        [what]: name,
        [where]: hex,
      }),
    });
  };
  const touch = ({ cell }: Touch) =>
    spare && !offMap ? add(spare, cell.hex) : point(cell.hex === pointed ? "" : cell.hex);
  const there = placedUnits(shop).filter(({ hex }) => hex === pointed);
  const listed = shop
    .inScope(info.name)
    .filter(([index]) => there.length === 0 || there.some(({ id }) => id === `${index}`));
  const controls = (
    <>
      <label class="pick">
        <span>Arrives on turn</span>
        <input
          type="text"
          inputMode="numeric"
          placeholder="At the start"
          value={turn}
          onInput={(event) => setTurn(event.currentTarget.value.trim())}
        />
      </label>
      <Spares
        atlas={atlas}
        spares={shop.checked?.spares ?? []}
        held={spare}
        hold={(piece) => (piece && offMap ? add(piece, "") : setSpare(piece))}
      />
      <small>
        {offMap
          ? "Click a counter to add it as a reinforcement."
          : spare
            ? `Click the hexes where a ${spare.name} stands.`
            : "Choose a counter, then click the map."}
      </small>
      <h2>{there.length > 0 ? `At ${pointed}` : "In this scenario"}</h2>
      <ul class="rows">
        {listed.map(([index, fields]) => (
          <li key={index}>
            <span>
              {[
                fields.side,
                Number(fields.count) > 1 && `${fields.count} ×`,
                fields[what],
                fields[where] && `at ${fields[where]}`,
                fields.turn && `on turn ${fields.turn}`,
              ]
                .filter(Boolean)
                .join(" ")}
            </span>
            <button
              type="button"
              class="quiet"
              onClick={() =>
                shop.setTables({ [info.name]: without(shop.table(info.name), (_, each) => each === index) })
              }
            >
              Remove
            </button>
          </li>
        ))}
      </ul>
    </>
  );
  return { tool: { touch, drags: false }, picked: pointed ? [pointed] : [], controls };
}
