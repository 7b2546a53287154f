/** The pack's map as the editor draws it: flat colours and plain lines, straight from the tables. */

import { useMemo } from "preact/hooks";
import type { Piece } from "../../api/types";
import { bearing, between, polygon, polyline, RADIUS, toward } from "../../map/geometry";
import type { Atlas } from "../../map/hexMap";
import { Counts, Pieces } from "../../map/layers/Pieces";
import { inSvg, translation } from "../../map/svgUnits";
import { colourOf } from "./colours";
import { HEXES, HEXSIDES } from "./edits";
import type { Workshop } from "./packEditor";
import { hexColumns, isYes } from "./records";

const NONE = new Set<string>();
/** Over an image, a hex's paint is a dot, which leaves the image in view. */
const DOT = 0.34;

interface Props {
  shop: Workshop;
  atlas: Atlas;
}

export function Paint({ shop, atlas, column, marked }: Props & { column: string; marked: Set<string> }) {
  const table = shop.table(HEXES);
  return useMemo(() => {
    const flag = shop.about(HEXES)?.forms[column]?.kind === "flag";
    const rows = shop
      .inScope(HEXES)
      .flatMap(([, fields]) => atlas.cells(shop.hexesIn(fields.hex)).map((cell) => ({ cell, fields })));
    const groups = Map.groupBy(rows, ({ fields }) =>
      flag ? (isYes(fields[column] ?? "") ? "yes" : "no") : (fields[column] ?? "").toLowerCase(),
    );
    const size = (hex: string) => (atlas.image ? DOT * (marked.has(hex) ? 1.5 : 1) : 1);
    const country = table.columns.find((each) => each === "country" || each === "region") ?? "";
    const lands = Map.groupBy(
      rows.filter(({ fields }) => fields[country]),
      ({ fields }) => fields[country],
    );
    return (
      <g class="paint">
        {[...groups].map(([value, hexes]) => (
          <path
            key={value}
            data-value={value}
            fill={colourOf(value)}
            d={hexes.map(({ cell }) => polygon(atlas.hexagon(cell.at, size(cell.hex)).map(inSvg))).join("")}
          />
        ))}
        {lands.size > 1 && (
          <path
            class="border"
            d={[...lands.values()]
              .flatMap((hexes) => atlas.outlines(hexes.map(({ cell }) => cell)))
              .map((ring) => polygon(ring.map(inSvg)))
              .join("")}
          />
        )}
      </g>
    );
  }, [table, atlas, column, marked.size]);
}

/** Hexsides, routes and places. */
export function Features({ shop, atlas }: Props) {
  const tables = shop.components.filter(
    (info) => info.name !== HEXES && !info.places && hexColumns(info).length > 0,
  );
  return useMemo(
    () => (
      <g class="features">
        {tables.flatMap((info) =>
          shop.inScope(info.name).map(([index, fields]) => {
            const [column = ""] = hexColumns(info);
            const points = atlas.centres(shop.hexesIn(fields[column]));
            const [[a, b], key, kind] = [points, info.name + index, info.forms[column]?.kind];
            if (a && kind === "hex")
              return (
                <g key={key} class="pin" transform={translation(a)}>
                  <circle r={13} />
                  <text y={38}>{fields.name}</text>
                </g>
              );
            if (!a || !b || kind !== "chain") return null;
            const across = (sign: number) =>
              toward(between(a, b), bearing(a, b) + (sign * Math.PI) / 2, RADIUS / 2);
            const line = info.name === HEXSIDES ? [across(1), across(-1)] : points;
            return (
              <path
                key={key}
                class={`${info.name} ${fields.kind ?? ""}`}
                stroke={colourOf(fields.kind ?? "road")}
                d={polyline(line.map(inSvg))}
              />
            );
          }),
        )}
      </g>
    ),
    [atlas, shop.scope.scenario, ...tables.map(({ name }) => shop.table(name))],
  );
}

/** The units that the scenario in hand places. The id of each is its row. */
export function placedUnits(shop: Workshop): Piece[] {
  const info = shop.components.find((each) => each.places);
  const [what = "", where = ""] = info?.places ?? [];
  return shop.inScope(info?.name ?? "").flatMap(([index, fields]) => {
    const names = [fields[what]?.toLowerCase(), `${fields.side}-${fields[what]}`];
    const spare = shop.checked?.spares.find(({ id }) => names.includes(id));
    const [hex] = shop.hexesIn(`${fields[where]} ${fields.suggested ?? ""}`);
    const badges = fields.turn ? [{ text: `T${fields.turn}`, meaning: "", section: "", warning: false }] : [];
    return spare && hex ? [{ ...spare, id: `${index}`, hex, badges }] : [];
  });
}

export function Units({ shop, atlas }: Props) {
  const pieces = placedUnits(shop);
  return (
    <>
      <Pieces atlas={atlas} pieces={pieces} selectable={NONE} travels={[]} />
      <Counts atlas={atlas} pieces={pieces} />
    </>
  );
}
