import { useEffect, useState } from "preact/hooks";
import { server } from "../../api/client";
import { packs } from "../../api/packs";
import { KeyOffer } from "../../app/Host";
import { Brand } from "../../ui/Brand";
import { useAttempt } from "../../ui/forms";
import { useKeys } from "../../ui/keys";
import { Loading, useLoaded } from "../../ui/Loading";
import { REPEATS } from "../../ui/repeats";
import { useWatched } from "../../ui/watched";
import { PlayersDialog, sitDown } from "../start/Players";
import { ConflictDialog, QuestionDialog, VersionsDialog } from "./dialogs";
import { Findings } from "./Findings";
import { GridTab } from "./GridTab";
import { MapTab } from "./MapTab";
import { Workshop } from "./packEditor";
import { ScenarioTab } from "./ScenarioTab";
import { type Spot, TablesTab } from "./TablesTab";
import "../../styles/editor.css";

const TABS = ["Tables", "Map", "Scenarios"] as const;
/** As many as `hexfront pack check` plays. */
const TRIAL_GAMES = 3;

export function EditorPage({ id }: { id: string }) {
  const [shop, failure] = useLoaded(async () => {
    const [kept, { games }] = await Promise.all([packs.get(id), server.catalogue()]);
    const game = games.find((each) => each.id === kept.info.game);
    if (!game) throw new Error(`This pack is for ${kept.info.game}, which is not installed.`);
    const opened = new Workshop(kept, game, (await packs.components(game.id)).tables);
    await opened.open();
    return opened;
  });
  return shop ? (
    <Editor shop={shop} />
  ) : (
    <Loading doing="Opening the box…" failure={failure} remedy={<KeyOffer />} />
  );
}

function Editor({ shop }: { shop: Workshop }) {
  useWatched(shop);
  const { draft, game, conflict } = shop;
  const [tab, setTab] = useState<(typeof TABS)[number] | "Grid">(draft.tables?.hexes ? "Map" : "Tables");
  const [spot, setSpot] = useState<Spot>({ table: "" });
  const [playing, setPlaying] = useState(false);
  const [browsing, setBrowsing] = useState(false);
  const [putOff, setPutOff] = useState(false);
  const [refusal, attempt] = useAttempt();
  useKeys(
    { "Ctrl+z": () => shop.undo(), "Ctrl+y": () => shop.redo(), "Ctrl+Shift+z": () => shop.redo() },
    { whileTyping: true },
  );
  useEffect(() => {
    const warn = (event: Event) => shop.unsaved && event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => {
      removeEventListener("beforeunload", warn);
      shop.save().catch(() => {});
    };
  }, [shop]);
  useEffect(() => {
    setPutOff(false);
    setPlaying(false);
    setBrowsing(false);
  }, [conflict]);
  const turnTo = (place: Spot) => {
    setSpot(place);
    setTab("Tables");
  };
  const download = (kind: "xlsx" | "zip") =>
    attempt(() => shop.withStored((info) => packs.download(info, kind)));
  const playable = !shop.checking && !conflict && (shop.checked?.scenarios.length ?? 0) > 0;

  return (
    <div class="editor" data-state={shop.checking ? "checking" : playable ? "playable" : "faulty"}>
      <header class="bar">
        <Brand />
        <h1 class="status">
          <small>{game.title}</small>
          <input
            type="text"
            aria-label="Name of the pack"
            maxLength={80}
            value={draft.title}
            onInput={(event) => shop.change({ title: event.currentTarget.value }, "title")}
          />
        </h1>
        <nav aria-label="Editor">
          {TABS.map((each) => (
            <button
              key={each}
              type="button"
              aria-pressed={each === (tab === "Grid" ? "Map" : tab)}
              onClick={() => setTab(each)}
            >
              {each}
            </button>
          ))}
          <hr />
          <button
            type="button"
            title="Ctrl+Z"
            {...REPEATS}
            disabled={!shop.canUndo}
            onClick={() => shop.undo()}
          >
            Undo
          </button>
          <button
            type="button"
            title="Ctrl+Y"
            {...REPEATS}
            disabled={!shop.canRedo}
            onClick={() => shop.redo()}
          >
            Redo
          </button>
          <button type="button" disabled={Boolean(conflict)} onClick={() => setBrowsing(true)}>
            Earlier versions
          </button>
          <button type="button" title="A zip of tables, with the image" onClick={() => download("zip")}>
            Export
          </button>
          <button type="button" title="The tables as one spreadsheet" onClick={() => download("xlsx")}>
            Workbook
          </button>
          <button type="button" class="primary" disabled={!playable} onClick={() => setPlaying(true)}>
            Play it now
          </button>
        </nav>
      </header>
      <main>
        {tab === "Tables" && <TablesTab shop={shop} spot={spot} turnTo={turnTo} />}
        {tab === "Map" && <MapTab shop={shop} newGrid={() => setTab("Grid")} />}
        {tab === "Scenarios" && <ScenarioTab shop={shop} openTable={(table) => turnTo({ table })} />}
        {tab === "Grid" && <GridTab shop={shop} close={() => setTab("Map")} />}
      </main>
      <footer class="checks scrolls">
        <p role="status">
          <b>
            {shop.failure ||
              (shop.unsaved
                ? "Saving…"
                : shop.checking
                  ? "Saved. Checking…"
                  : playable
                    ? "Saved, and ready to play."
                    : "Saved, but it cannot be played yet.")}
          </b>{" "}
          {playable && (
            <button type="button" class="quiet" onClick={() => shop.check(TRIAL_GAMES)}>
              Have the computer play it through
            </button>
          )}
          {conflict && (
            <button type="button" onClick={() => setPutOff(false)}>
              Choose what to keep…
            </button>
          )}
          {shop.failure && !conflict && !shop.checking && (
            <button type="button" class="quiet" onClick={() => shop.check()}>
              Try again
            </button>
          )}
        </p>
        {refusal}
        <Findings
          findings={shop.checked?.findings ?? []}
          go={({ table = "", row, column }) => turnTo({ table, row, column })}
        />
      </footer>
      {shop.question && <QuestionDialog shop={shop} question={shop.question} />}
      {conflict && !putOff && <ConflictDialog shop={shop} close={() => setPutOff(true)} />}
      {browsing && <VersionsDialog shop={shop} close={() => setBrowsing(false)} />}
      {playing && (
        <PlayersDialog
          title={`Play ${shop.checked?.scenarios.find(({ id }) => id === shop.scope.scenario)?.title ?? draft.title}`}
          game={game}
          close={() => setPlaying(false)}
          begin={(players) =>
            sitDown(() =>
              shop.withStored(({ id, version }) =>
                server.begin({
                  game: game.id,
                  players,
                  pack: id,
                  pack_version: version,
                  scenario: shop.scope.scenario,
                }),
              ),
            )
          }
        />
      )}
    </div>
  );
}
