/** Cells from a spreadsheet's clipboard, and what they make of a table. */

import type { Rows } from "../../api/types";

export type Block = string[][];

// A spreadsheet puts quotation marks round a cell that holds a line break, a tab or a quotation mark.
const QUOTED_CELL = /(?<=^|[\t\n])"((?:[^"]|"")*)"(?=[\t\n]|$)|[^\t\n]+|[\t\n]/g;

export const oneLine = (text: string) => text.replace(/\s+/g, " ").trim();

export function blockOf(clipboard: string): Block {
  const text = clipboard.replace(/\r\n?/g, "\n").replace(/\n+$/, "");
  const rows: Block = [[""]];
  for (const [token, quoted] of text.matchAll(QUOTED_CELL)) {
    const row = rows.at(-1) ?? [];
    if (token === "\n") rows.push([""]);
    else if (token === "\t") row.push("");
    else row[row.length - 1] = quoted && /["\t\n]/.test(quoted) ? quoted.replaceAll('""', '"') : token;
  }
  // Some leave a cell's own marks bare, and two of those can look like one long cell.
  const bare = text.split("\n").map((line) => line.split("\t"));
  return (isEven(rows) || !isEven(bare) ? rows : bare).map((row) => row.map(oneLine));
}

const isEven = (block: Block) => block.every((row) => row.length === block[0]?.length);

export const widthOf = (block: Block) => block.reduce((most, row) => Math.max(most, row.length), 0);

/** With a block of cells written over it, and grown to fit. Row -1 is the headings. */
export function overwritten({ columns, rows }: Rows, block: Block, top: number, left: number): Rows {
  const width = Math.max(columns.length, left + widthOf(block));
  const line = (old: string[] | undefined, row: number) =>
    Array.from({ length: width }, (_, place) => block[row - top]?.[place - left] ?? old?.[place] ?? "");
  return {
    columns: line(columns, -1),
    rows: Array.from({ length: Math.max(rows.length, top + block.length) }, (_, row) => line(rows[row], row)),
  };
}

/** The block as a whole table, if it has a row of headings with `key` among them. A title may come first. */
export function wholeTable(block: Block, key: string): Rows | null {
  const filled = block.filter((row) => row.some(Boolean) && !row[0]?.startsWith("# "));
  const start = filled.findIndex((row) => row.filter(Boolean).length > 1);
  const [headings = [], ...rows] = start < 0 ? [] : filled.slice(start);
  const columns = headings.map((heading) => heading.toLowerCase().replaceAll("_", " "));
  if (!columns.includes(key)) return null;
  const width = widthOf([columns, ...rows].map((row) => row.slice(0, row.findLastIndex(Boolean) + 1)));
  return overwritten(
    { columns: [], rows: [] },
    [columns, ...rows].map((row) => row.slice(0, width)),
    -1,
    0,
  );
}

export interface Leftovers {
  columns: string[];
  rows: number;
  /** The table without them. */
  trimmed: Rows;
}

/** What a block that looks like a smaller table leaves of the old one, which is `table` after the paste. */
export function leftovers(
  table: Rows,
  block: Block,
  top: number,
  left: number,
  isFree: (column: string) => boolean,
): Leftovers | null {
  const [right, bottom] = [left + widthOf(block), top + block.length];
  const fromTheCorner = top <= 0 && left <= Math.max(1, table.columns.findIndex(isFree));
  if (!fromTheCorner || widthOf(block) < 2 || (top === 0 && block.length < 2)) return null;
  const stays = table.columns.map((column, place) => place < right || !isFree(column));
  const narrowed = (row: string[]) => row.filter((_, place) => stays[place]);
  const rows = bottom > 0 ? table.rows.slice(0, bottom) : table.rows;
  const found = {
    columns: table.columns.filter((_, place) => !stays[place]),
    rows: table.rows.length - rows.length,
    trimmed: { columns: narrowed(table.columns), rows: rows.map(narrowed) },
  };
  return found.columns.length > 0 || found.rows > 0 ? found : null;
}
