import { letterair, letterequipment, letterground, lettersea, ms } from "milsymbol-parts";

ms.addIcons([letterair, letterequipment, letterground, lettersea]);

export function standardSymbol(code: string): string {
  const look = { fillColor: "#f8f5ea", strokeWidth: 8, infoFields: false, hqStaffLength: 30 };
  return new ms.Symbol(code, look).asSVG();
}

// The first symbol builds the library's tables. Better now, while the game is being fetched.
standardSymbol("SFGPUCI---");
