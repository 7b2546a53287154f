/** The server names hexes by the engine's numbers. Where an owner's map prints others, its words get those. */

import type { Sheet } from "./types";

const WORDS = new Set(
  "text label detail title value name note reason meaning confirm message plan group obstacle purpose".split(
    " ",
  ),
);
/** What players type has the printed numbers already, and a position is for the engine. */
const AS_IT_IS = new Set(["talk", "match", "tracks"]);
const NUMBER = /(?<![\d.,]|(?:uary|March|April|May|June|July|August|ber) )\b\d{4,5}\b/g;

export type Renumber = <Reply>(reply: Reply) => Reply;

export function renumbering(sheet: Sheet): Renumber {
  const printed = new Map(sheet.cells.flatMap(({ hex, number }) => (number ? [[hex, number]] : [])));
  const retold = (value: unknown, key: string): unknown => {
    if (typeof value === "string")
      return WORDS.has(key) ? value.replace(NUMBER, (hex) => printed.get(hex) ?? hex) : value;
    if (typeof value !== "object" || value === null || AS_IT_IS.has(key)) return value;
    if (Array.isArray(value)) return value.map((each) => retold(each, key));
    return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, retold(each, name)]));
  };
  return <Reply>(reply: Reply) => (printed.size > 0 ? (retold(reply, "") as Reply) : reply);
}
