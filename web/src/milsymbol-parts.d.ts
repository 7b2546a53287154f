declare module "milsymbol-parts" {
  import type * as milsymbol from "milsymbol";

  export const ms: { Symbol: typeof milsymbol.Symbol; addIcons(icons: unknown): void };
  export const letterair: unknown;
  export const letterequipment: unknown;
  export const letterground: unknown;
  export const lettersea: unknown;
}
