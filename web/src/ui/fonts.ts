import "@fontsource/alegreya/latin-500-italic.css";
import "@fontsource/alegreya/latin-700.css";
import "@fontsource/barlow/400.css";
import "@fontsource/barlow/500.css";
import "@fontsource/barlow/600.css";
import "@fontsource/barlow-condensed/latin-600.css";

const ON_CANVAS = ["italic 500 1em Alegreya", "700 1em Alegreya", "500 1em Barlow"];
const ON_COUNTERS = ["600 1em Barlow", "600 1em Barlow Condensed"];

/** A canvas doesn't redraw its text when a font arrives, and the counters would all be laid out twice. */
export const mapFontsLoaded = Promise.allSettled(
  [...ON_CANVAS, ...ON_COUNTERS].map((font) => document.fonts.load(font)),
);
