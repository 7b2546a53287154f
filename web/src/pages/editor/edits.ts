/** What the editor's tools do to a pack's tables. */

import type { Anchor, LaidGrid, Rows, TableInfo } from "../../api/types";
import type { Workshop } from "./packEditor";
import { type Fields, fieldsOf, hexColumns, records, rowOf, withFields, without, withRow } from "./records";

export const HEXES = "hexes";
export const HEXSIDES = "hexsides";
export const SCENARIOS = "scenarios";
export const TERRAIN = "terrain";
/** Painted in place of a terrain, it takes the hex off the map. */
export const NO_HEX = "off the map";

/** The hexes table, with one column of these hexes changed. */
export function painted(shop: Workshop, column: string, values: Map<string, string>): Rows {
  const [info, table] = [shop.about(HEXES), shop.table(HEXES)];
  if (!info) return table;
  const places = new Map(shop.inScope(HEXES).map(([index, fields]) => [shop.hexesIn(fields.hex)[0], index]));
  const rows: (string[] | null)[] = [...table.rows];
  const fresh = shop.fresh(info);
  for (const [hex, value] of values) {
    const index = places.get(hex) ?? rows.length;
    const fields = {
      ...(places.has(hex) ? fieldsOf(table, table.rows[index]) : fresh),
      hex,
      [column]: value,
    };
    if (places.has(hex) || column === TERRAIN)
      rows[index] =
        value === NO_HEX ? null : rowOf(table, column === TERRAIN ? suited(info, fields) : fields);
  }
  return { ...table, rows: rows.filter((row) => row !== null) };
}

const blanks = new WeakMap<TableInfo, Map<string | undefined, Fields[]>>();

/** Water has no country, and land needs one: the house map shows which terrain goes with an empty cell. */
function suited(info: TableInfo, fields: Fields): Fields {
  const byTerrain = blanks.get(info) ?? Map.groupBy(records(info.content), (each) => each[TERRAIN]);
  blanks.set(info, byTerrain);
  const alike = byTerrain.get(fields[TERRAIN]) ?? [];
  const changes = Object.keys(info.forms).flatMap((column) => {
    const empty = alike.filter((each) => !each[column]).length;
    if (alike.length > 0 && empty === alike.length) return [[column, ""]];
    return empty === 0 && !fields[column] ? [[column, info.fresh[column] ?? ""]] : [];
  });
  return { ...fields, ...Object.fromEntries(changes) };
}

/** Sets a table of places. Where they are a terrain of their own, the map follows. */
export function setPlaces(shop: Workshop, info: TableInfo, table: Rows, gesture: unknown = null): void {
  const named = (rows: Rows) =>
    records(rows).flatMap((fields) => hexColumns(info).flatMap((column) => shop.hexesIn(fields[column])));
  const ground = shop.about(HEXES)?.fresh[TERRAIN] ?? "";
  const terrain = () =>
    new Map([
      ...named(shop.table(info.name)).map((hex) => [hex, ground] as const),
      ...named(table).map((hex) => [hex, info.paints] as const),
    ]);
  shop.setTables(
    { [info.name]: table, ...(info.paints && { [HEXES]: painted(shop, TERRAIN, terrain()) }) },
    gesture,
  );
}

/** Puts this on the side between two hexes or, with no kind, takes away all that is there. */
export function setHexside(shop: Workshop, pair: string[], kind: string, gesture: unknown): void {
  const there = shop
    .inScope(HEXSIDES)
    .filter(([, { hexes }]) => shop.hexesIn(hexes).sort().join() === pair.toSorted().join());
  const rest = without(shop.table(HEXSIDES), (_, index) => there.some(([place]) => place === index));
  if (kind ? !there.some(([, fields]) => fields.kind === kind) : there.length > 0)
    shop.setTables(
      { [HEXSIDES]: kind ? withRow(rest, { ...shop.scope, kind, hexes: pair.join(" ") }) : rest },
      gesture,
    );
}

/** What `startMap` would take away that is the owner's. */
export function lostToABlankMap(shop: Workshop, image: string): string[] {
  const tables = shop.components.filter((info) => (info.name === HEXES || info.anew) && shop.owns(info.name));
  return [
    ...tables.map(({ title }) => title),
    ...(shop.draft.image && shop.draft.image !== image ? ["the image"] : []),
    ...(shop.draft.art ? ["the artwork"] : []),
  ];
}

/** A blank map on this grid, with one scenario. */
export function startMap(shop: Workshop, grid: LaidGrid, image: string, anchors: Anchor[]): void {
  const { scenario = "", map = "" } = shop.about(SCENARIOS)?.fresh ?? {};
  const tables = shop.components.flatMap((info) => {
    const rows = info.name === HEXES ? Object.keys(grid.hexes).map((hex) => ({ hex })) : info.anew;
    const table = shop.table(info.name);
    return rows
      ? [
          [
            info.name,
            { ...table, rows: rows.map((row) => rowOf(table, { ...info.fresh, scenario, map, ...row })) },
          ],
        ]
      : [];
  });
  shop.change({
    tables: { ...shop.draft.tables, ...Object.fromEntries(tables) },
    numbering: grid.numbering,
    image,
    anchors,
    art: "",
  });
}

export function addScenario(shop: Workshop): void {
  const taken = records(shop.table(SCENARIOS)).map((each) => each.scenario);
  const number = [...taken.keys(), taken.length]
    .map((index) => index + 1)
    .find((each) => !taken.includes(`scenario-${each}`));
  const scope = { ...shop.scope, scenario: `scenario-${number}` };
  const tables = ofScenarios(shop).map((info): [string, Rows] => {
    const named: Fields = info.name === SCENARIOS ? { title: `Scenario ${number}` } : {};
    return [
      info.name,
      (info.anew ?? []).reduce(
        (table, row) => withRow(table, { ...info.fresh, ...scope, ...row, ...named }),
        shop.table(info.name),
      ),
    ];
  });
  shop.setTables(Object.fromEntries(tables.filter(([name, table]) => table !== shop.table(name))));
  shop.chooseScenario(scope.scenario);
}

export function removeScenario(shop: Workshop): void {
  const { scenario } = shop.scope;
  shop.setTables(
    Object.fromEntries(
      ofScenarios(shop).map(({ name }) => [
        name,
        without(shop.table(name), (fields) => fields.scenario === scenario),
      ]),
    ),
  );
}

export function ofScenarios(shop: Workshop): TableInfo[] {
  return shop.components.filter((info) => info.content.columns.includes("scenario"));
}

export function setFields(
  shop: Workshop,
  info: TableInfo,
  index: number,
  fields: Fields,
  gesture: unknown = null,
): void {
  setPlaces(shop, info, withFields(shop.table(info.name), index, fields), gesture);
}
