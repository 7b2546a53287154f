import "@fontsource/alegreya/latin-500-italic.css";
import "@fontsource/alegreya/latin-700.css";
import "@fontsource/barlow/400.css";
import "@fontsource/barlow/500.css";
import "@fontsource/barlow/600.css";
import "@fontsource/barlow-condensed/latin-600.css";

/** A canvas doesn't redraw its text when a font arrives, so the map waits for these. */
export function mapFontsLoaded(): Promise<unknown> {
  const fonts = ["italic 500 1em Alegreya", "700 1em Alegreya", "500 1em Barlow"];
  return Promise.allSettled(fonts.map((font) => document.fonts.load(font)));
}
