let milsymbol: typeof import("./milsymbol");

/** milsymbol is most of the table's code, so it loads apart. A page must await this before it draws a counter. */
export const symbolsLoaded = import("./milsymbol").then((loaded) => {
  milsymbol = loaded;
});

/** The standard tells aircraft apart by a letter too small for a counter, so they get silhouettes. These are the left halves. */
const FIGHTER = "M0-16Q-2.4-15-2.6-8L-16-5.5Q-18.5-3-16-1.5L-2.4 1L-1.2 10.5L-6.5 12V14.5L0 15.5";
const BOMBER =
  "M0-16Q-2.6-15.5-2.6-6.5H-5.6V-10.5Q-7.4-14-9.2-10.5V-6L-21-4Q-23-2-21-.5L-2.4 2L-1.5 11L-8.5 12V15L0 15.5";

const FOOT = '<path d="M25 50L175 150M25 150L175 50"/>';
/** What goes in the frame where the standard's own detail is too fine for a counter, by the code from its fifth letter. */
const BOLD: Record<string, string> = {
  UCIO: `${FOOT}<path d="M70 150L100 112L130 150Z" fill="#000"/>`,
  UCIC: `${FOOT}<path d="M76 146L116 120L124 124M124 146L84 120L76 124"/>`,
  UCIA: `${FOOT}<path d="M70 144Q85 114 100 142Q115 114 130 144"/>`,
  UCIN: '<circle cx="100" cy="71" r="8"/><path d="M100 79V136M78 92H122M62 110Q68 136 100 136T138 110"/>',
  UCFM: '<circle cx="100" cy="128" r="11"/><path d="M100 117V66M78 88L100 64L122 88"/>',
  UST: '<circle cx="100" cy="100" r="34"/><path d="M66 100H134M100 66V134M76 76L124 124M124 76L76 124" stroke-width="6"/>',
  EWRH: '<path d="M100 142V62M74 86L100 62L126 86M76 100H124M76 114H124M76 128H124"/>',
  EWG: '<path d="M100 58V120M76 76V110M124 76V110M72 143L100 120L128 143"/>',
  EWH: '<path d="M100 58V116M76 74V110M124 74V110"/><circle cx="100" cy="129" r="12"/>',
  EWA: '<path d="M100 58V120M76 72V106M124 72V106M66 141Q100 100 134 141Z"/>',
  UULM: '<text x="100" y="126" font-size="74" fill="#000" stroke="none">MP</text>',
  "UCF---H":
    '<circle cx="100" cy="82" r="13" fill="#000"/><path d="M25 132H55V112H85V132H115V112H145V132H175"/>',
  "UCA---MT":
    '<rect x="52" y="68" width="96" height="40" rx="20"/><path d="M56 130h.1M80 130h.1M120 130h.1M144 130h.1" stroke-width="20" stroke-linecap="round"/>',
};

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
  const bold = BOLD[code.slice(4).replace(/-+$/, "")];
  if (bold) {
    const frame = '<path d="M25 50H175V150H25Z" fill="#f8f5ea"/>';
    return `<svg viewBox="17 42 166 116"><g fill="none" stroke="#000" stroke-width="8">${frame}${bold}</g></svg>`;
  }
  const svg = milsymbol.standardSymbol(`${code.slice(0, 1)}F${code.slice(2)}`);
  const label = /^S.G.UH-/.test(code) ? '<text x="100" y="126" font-size="74" fill="#000">HQ</text>' : "";
  return svg
    .replace("</svg>", `${label}</svg>`)
    .replace(/ width="[^"]*" height="[^"]*"/, "")
    .replaceAll('stroke-width="3"', 'stroke-width="8"');
}
