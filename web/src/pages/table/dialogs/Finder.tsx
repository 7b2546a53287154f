import { useState } from "preact/hooks";
import type { Playback } from "../../../session/playback";
import { Dialog } from "../../../ui/Dialog";
import { matches } from "../../../ui/search";
import "./Finder.css";

const MOST_SHOWN = 9;

interface Found {
  name: string;
  hex: string;
  piece?: string;
}

/** Finds a place, a unit or a hex by its name or number. */
export function Finder({ playback, close }: { playback: Playback; close(): void }) {
  const { hexMap, scene } = playback;
  const [words, setWords] = useState("");
  const number = (hex: string) => hexMap.cell(hex)?.number || hex;
  const known: Found[] = [
    ...new Map(hexMap.sheet.places.toReversed().map(({ name, hex }) => [name, { name, hex }])).values(),
    ...hexMap.sheet.art.captions.flatMap(({ text, at }) => ({
      name: text,
      hex: hexMap.cellAt(at)?.hex ?? "",
    })),
    ...scene.pieces.map(({ name, factors, hex, id }) => ({
      name: `${name} ${name.includes(factors) ? "" : factors}`,
      hex,
      piece: id,
    })),
  ];
  const numbered = hexMap.sheet.cells.filter(({ hex }) =>
    [words.trim().toUpperCase(), words.trim().padStart(4, "0")].includes(number(hex)),
  );
  const found: Found[] = words.trim()
    ? [
        ...numbered.map(({ title, hex }) => ({ name: title, hex })),
        ...known.filter(({ name, hex }) => hex && matches(name, words)),
      ]
    : [];
  const go = (place: Found | undefined) => {
    if (!place) return;
    close();
    playback.visit(place.hex, place.piece);
  };
  return (
    <Dialog title="Find" onAccept={() => go(found[0])} onCancel={close}>
      <input
        type="text"
        autofocus
        aria-label="A place, a unit or a hex number"
        placeholder="A place, a unit or a hex number"
        value={words}
        onInput={(event) => setWords(event.currentTarget.value)}
      />
      <ul class="found">
        {found.slice(0, MOST_SHOWN).map((place) => (
          <li key={`${place.name} ${place.hex} ${place.piece}`}>
            <button type="button" class="quiet" onClick={() => go(place)}>
              {place.name} <small>{number(place.hex)}</small>
            </button>
          </li>
        ))}
      </ul>
      <small role="status">
        {words.trim() &&
          (found.length === 0
            ? "Nothing that you can see has that name."
            : found.length > MOST_SHOWN
              ? `And ${found.length - MOST_SHOWN} more.`
              : "Enter goes to the first.")}
      </small>
    </Dialog>
  );
}
