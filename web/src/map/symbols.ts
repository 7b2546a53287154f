import { ms, std2525c } from "milsymbol-parts";

ms.addIcons(std2525c);

const drawn = new Map<string, string>();

/** SVG for a NATO symbol that fills whatever box it is put in. Both sides get the friendly frame, as on cardboard. */
export function symbolSvg(code: string): string {
  let svg = drawn.get(code);
  if (svg === undefined) {
    const friendly = `${code.slice(0, 1)}F${code.slice(2)}`;
    const look = { fillColor: "#f8f5ea", strokeWidth: 8, infoFields: false, hqStaffLength: 30 };
    svg = new ms.Symbol(friendly, look).asSVG().replace(/ width="[^"]*" height="[^"]*"/, "");
    drawn.set(code, svg);
  }
  return svg;
}
