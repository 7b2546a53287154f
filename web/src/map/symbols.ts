import { letterair, letterequipment, letterground, lettersea, ms } from "milsymbol-parts";

ms.addIcons([letterair, letterequipment, letterground, lettersea]);

/** The standard tells aircraft apart by a letter too small for a counter, so they get silhouettes. These are the left halves. */
const FIGHTER = "M0-16Q-2.4-15-2.6-8L-16-5.5Q-18.5-3-16-1.5L-2.4 1L-1.2 10.5L-6.5 12V14.5L0 15.5";
const BOMBER =
  "M0-16Q-2.6-15.5-2.6-6.5H-5.6V-10.5Q-7.4-14-9.2-10.5V-6L-21-4Q-23-2-21-.5L-2.4 2L-1.5 11L-8.5 12V15L0 15.5";

const drawn = new Map<string, string>();

/** SVG for a MIL-STD-2525C letter code, which fills whatever box it is put in. */
export function symbolSvg(code: string): string {
  const svg =
    drawn.get(code) ?? (/^S.A.MF/.test(code) ? aircraft(code[6] === "F" ? FIGHTER : BOMBER) : nato(code));
  drawn.set(code, svg);
  return svg;
}

function aircraft(half: string): string {
  return `<svg viewBox="-23 -17 46 34"><path d="${half}H.2V-16"/><path d="${half}" transform="scale(-1 1)"/></svg>`;
}

/** Both sides get the friendly frame, as on cardboard. */
function nato(code: string): string {
  const look = { fillColor: "#f8f5ea", strokeWidth: 8, infoFields: false, hqStaffLength: 30 };
  const svg = new ms.Symbol(`${code.slice(0, 1)}F${code.slice(2)}`, look).asSVG();
  const label = /^S.G.UH-/.test(code) ? '<text x="100" y="126" font-size="74" fill="#000">HQ</text>' : "";
  return svg
    .replace("</svg>", `${label}</svg>`)
    .replace(/ width="[^"]*" height="[^"]*"/, "")
    .replaceAll('stroke-width="3"', 'stroke-width="8"');
}
