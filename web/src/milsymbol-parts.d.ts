declare module "milsymbol-parts" {
  import type * as milsymbol from "milsymbol";

  export const ms: { Symbol: typeof milsymbol.Symbol; addIcons(icons: unknown): void };
  export const std2525c: unknown;
}
