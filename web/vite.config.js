import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

// milsymbol exports only its whole, which holds six symbol standards. We need a few parts of one.
const milsymbolParts = fileURLToPath(new URL("node_modules/milsymbol/index.mjs", import.meta.url));

export default defineConfig({
  base: "./",
  resolve: { alias: { "milsymbol-parts": milsymbolParts } },
  build: {
    outDir: "../src/hexfront/server/static",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 600,
    license: { fileName: "licences.md" },
  },
});
