import { persist, problemOf } from "../api/client";
import { packs } from "../api/packs";
import type {
  Checked,
  GameInfo,
  Kept,
  LaidGrid,
  Numbering,
  PackDraft,
  PackInfo,
  Rows,
  TableInfo,
} from "../api/types";
import { Watched } from "../ui/watched";
import { type Fields, records, valuesOf } from "./records";

const SAVE_AFTER_MS = 500;
const UNDO_STEPS = 200;

/** One pack in the editor. Each change can be undone, and is stored and checked a moment later. */
export class Workshop extends Watched {
  info: PackInfo;
  draft: PackDraft;
  grid: LaidGrid | null = null;
  image: ImageBitmap | null = null;
  checked: Checked | null = null;
  checking = true;
  /** Why the last save or check failed. */
  failure = "";
  private chosenScenario = "";
  private saved: PackDraft;
  private readonly past: PackDraft[] = [];
  private future: PackDraft[] = [];
  private gesture: unknown = null;
  private timer = 0;
  private saving = Promise.resolve();
  private laidFor = "";
  private loadedImage = "";

  constructor(
    { info, draft }: Kept,
    readonly game: GameInfo,
    readonly components: TableInfo[],
  ) {
    super();
    this.info = info;
    this.draft = this.saved = draft;
  }

  get unsaved(): boolean {
    return this.draft !== this.saved;
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** The scenario in hand and, in a game whose scenarios have their own maps, its map. */
  get scope(): Fields {
    const scenarios = records(this.table("scenarios"));
    const { scenario = "", map } =
      scenarios.find((each) => each.scenario === this.chosenScenario) ?? scenarios[0] ?? {};
    return map === undefined ? { scenario } : { scenario, map };
  }

  chooseScenario(id: string): void {
    this.chosenScenario = id;
    this.changed();
  }

  about(name: string): TableInfo | undefined {
    return this.components.find((each) => each.name === name);
  }

  table(name: string): Rows {
    return this.draft.tables?.[name] ?? this.about(name)?.content ?? { columns: [], rows: [] };
  }

  /** The rows that belong to the scenario or map in hand, each with its place in the table. */
  inScope(name: string): [number, Fields][] {
    const scope = Object.entries(this.scope);
    return [...records(this.table(name)).entries()].filter(([, fields]) =>
      scope.every(([column, value]) => !fields[column] || fields[column] === value),
    );
  }

  /** What a new row starts with. */
  fresh(info: TableInfo): Fields {
    const firsts = Object.entries(info.forms).map(([column, form]) => [
      column,
      form.kind === "choice" && !form.values?.includes("") ? (valuesOf(form)[0] ?? "") : "",
    ]);
    return { ...Object.fromEntries(firsts), ...info.fresh, ...this.scope };
  }

  /** The hexes that a cell names, as the grid writes them. */
  hexesIn(cell = ""): string[] {
    const known = (word: string) =>
      [word.toUpperCase(), word.padStart(4, "0")].find((each) => this.grid?.hexes[each]);
    return cell.split(/\s+/).flatMap((word) => known(word) ?? []);
  }

  /** Changes with the same `gesture`, one after another, are undone as one. */
  change(draft: Partial<PackDraft>, gesture: unknown = null): void {
    if (gesture === null || gesture !== this.gesture) this.past.push(this.draft);
    if (this.past.length > UNDO_STEPS) this.past.shift();
    [this.future, this.gesture] = [[], gesture];
    this.take({ ...this.draft, ...draft });
  }

  setTables(tables: Record<string, Rows>, gesture: unknown = null): void {
    this.change({ tables: { ...this.draft.tables, ...tables } }, gesture);
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  async open(): Promise<void> {
    await this.layOut();
    void this.check();
  }

  /** Resolves once all that has been done so far is stored. */
  save(): Promise<void> {
    clearTimeout(this.timer);
    const store = async () => {
      const { draft } = this;
      if (draft === this.saved) return;
      const waiting = () => {
        this.fail("The server is not answering. Your work is kept here, and stored when it is back.");
        return true;
      };
      this.info = await persist(() => packs.save(this.info, draft), waiting);
      this.saved = draft;
      this.fail("");
    };
    this.saving = this.saving.then(store, store);
    return this.saving;
  }

  async check(games = 0): Promise<Checked | null> {
    const { draft } = this;
    this.checking = true;
    this.changed();
    try {
      await this.save();
      const checked = await packs.check(this.info.id, games);
      if (draft === this.draft) [this.checked, this.checking] = [checked, false];
      this.fail("");
      return checked;
    } catch (error) {
      this.checking = false;
      this.fail(problemOf(error).message);
      return null;
    }
  }

  private fail(message: string): void {
    this.failure = message;
    this.changed();
  }

  private travel(from: PackDraft[], to: PackDraft[]): void {
    const draft = from.pop();
    if (!draft) return;
    to.push(this.draft);
    this.gesture = null;
    this.take(draft);
  }

  private take(draft: PackDraft): void {
    this.draft = draft;
    this.checking = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.check(), SAVE_AFTER_MS);
    this.layOut().catch((error) => this.fail(problemOf(error).message));
    this.changed();
  }

  /** Fetches the grid and the image, if they are not those in hand. */
  private async layOut(): Promise<void> {
    const { numbering, anchors = [], image = "" } = this.draft;
    const wish = { numbering: numbering ?? this.engineGrid(), anchors: image ? anchors : [] };
    const name = JSON.stringify([wish, image]);
    if (name === this.laidFor) return;
    this.laidFor = name;
    const [grid, bitmap] = await Promise.all([
      packs.grid(wish),
      image === this.loadedImage ? this.image : image ? packs.image(image) : null,
    ]);
    if (name !== this.laidFor) return;
    [this.grid, this.image, this.loadedImage] = [grid, bitmap, image];
    this.changed();
  }

  /** The extent of a map that has the engine's own numbers. */
  private engineGrid(): Numbering {
    const { columns, rows } = this.table("hexes");
    const numbers = rows
      .map((row) => Number(row[columns.indexOf("hex")]))
      .filter((hex) => hex > 100 && hex < 9999);
    const most = (part: (hex: number) => number) =>
      numbers.reduce((last, hex) => Math.max(last, part(hex)), 1);
    return {
      last_column: most((hex) => Math.floor(hex / 100)),
      last_row: Math.min(
        98,
        most((hex) => hex % 100),
      ),
    };
  }
}
