/** Pasting into a table. Where a paste could mean two things, the owner is asked. */

import type { Rows, TableInfo } from "../../api/types";
import { blockOf, leftovers, oneLine, overwritten, wholeTable, widthOf } from "./clipboard";
import type { PackEditor } from "./packEditor";
import { isFree } from "./records";

const LONG_TEXTS = ["prose", "hexes", "chain", "area"];

export function paste(
  editor: PackEditor,
  info: TableInfo,
  event: ClipboardEvent,
  top: number,
  left: number,
): void {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const block = blockOf(text);
  const table = editor.table(info.name);
  if (block.length === 1 && widthOf(block) === 1) {
    // The browser pastes plain text into the cell, but would keep a spreadsheet's quotation marks.
    if (block[0]?.[0] === oneLine(text)) return;
    event.preventDefault();
    editor.setTables({ [info.name]: overwritten(table, block, top, left) });
    return;
  }
  event.preventDefault();
  const put = (rows: Rows) => () =>
    editor.largeChange(`Before a paste into ${info.title}`, () => editor.setTables({ [info.name]: rows }));
  const whole = wholeTable(block, info.fixed[0] ?? "");
  const pasted = overwritten(table, block, top, left);
  const rest = leftovers(pasted, block, top, left, (column) => isFree(info, column));
  const fromCells = event.clipboardData?.getData("text/html").includes("<table");
  const kind = info.forms[table.columns[left] ?? ""]?.kind ?? "";

  if (whole && !editor.owns(info.name)) put(whole)();
  else if (whole)
    editor.ask({
      title: "Replace the whole table?",
      text: `What you pasted has its own headings, so it takes the place of your ${info.title}.`,
      answers: [["Replace it", put(whole)]],
    });
  else if (rest)
    editor.ask({
      title: "Is that the whole table?",
      text: `What you pasted does not cover ${[
        rest.columns.length > 0 &&
          `the column${rest.columns.length > 1 ? "s" : ""} ${rest.columns.join(", ")}`,
        rest.rows > 0 && (rest.rows > 1 ? `the last ${rest.rows} rows` : "the last row"),
      ]
        .filter(Boolean)
        .join(", or ")}.`,
      answers: [
        ["Yes, remove the rest", put(rest.trimmed)],
        ["No, keep the rest", put(pasted)],
      ],
    });
  else if (widthOf(block) === 1 && !fromCells && LONG_TEXTS.includes(kind))
    editor.ask({
      title: "One cell, or one for each line?",
      text: `What you pasted has ${block.length} lines.`,
      answers: [
        ["One cell", put(overwritten(table, [[oneLine(block.join(" "))]], top, left))],
        ["One for each line", put(pasted)],
      ],
    });
  else put(pasted)();
}
