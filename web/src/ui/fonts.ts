import "@fontsource/alegreya/latin-500-italic.css";
import "@fontsource/alegreya/latin-700.css";
import "@fontsource/barlow/400.css";
import "@fontsource/barlow/500.css";
import "@fontsource/barlow/600.css";
import "@fontsource/barlow-condensed/latin-600.css";

/** A canvas doesn't redraw its text when a font arrives, and the counters would all be laid out twice. */
export function mapFontsLoaded(): Promise<unknown> {
  const onCanvas = ["italic 500 1em Alegreya", "700 1em Alegreya", "500 1em Barlow"];
  const fonts = [...onCanvas, "600 1em Barlow", "600 1em Barlow Condensed"];
  return Promise.allSettled(fonts.map((font) => document.fonts.load(font)));
}
