import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { LogLine } from "../../../api/types";
import { strongColour } from "../../../map/hexMap";
import type { Playback } from "../../../session/playback";
import { SCROLLS } from "../../../ui/keys";
import { Cite } from "../Cite";
import "./Log.css";

/** A long game has thousands of lines: only the last are laid out until more are asked for. */
const PAGE_LINES = 150;
/** The first frame has only those that are in view, so that the table opens sooner. */
const FIRST_LINES = 20;

interface Props {
  lines: LogLine[];
  /** The first line that was written while the player was away. */
  awayFrom: number | null;
  playback: Playback;
}

export function Log({ lines, awayFrom, playback }: Props) {
  const list = useRef<HTMLOListElement>(null);
  const [shown, setShown] = useState(FIRST_LINES);
  useEffect(() => setShown(PAGE_LINES), []);
  useLayoutEffect(
    () => list.current?.scrollTo(0, list.current.scrollHeight),
    [lines.length, shown === FIRST_LINES],
  );
  const first = Math.max(0, lines.length - shown);
  return (
    <ol ref={list} class="scrolls" {...SCROLLS}>
      {first > 0 && (
        <li>
          <button type="button" class="quiet" onClick={() => setShown(Infinity)}>
            Show {first} earlier lines
          </button>
        </li>
      )}
      {lines.slice(first).flatMap((line, index) => [
        first + index === awayFrom && (
          <li key="away" class="away">
            Since you were away
          </li>
        ),
        <Line key={first + index} line={line} playback={playback} />,
      ])}
    </ol>
  );
}

function Line({ line, playback }: { line: LogLine; playback: Playback }) {
  return useMemo(
    () => (
      <li
        class={`line ${line.kind ?? "note"}`}
        style={line.side ? { borderColor: strongColour(playback.hexMap.side(line.side)) } : {}}
      >
        <Die roll={line.roll} />
        <span>
          {line.path?.length ? (
            <a href={location.hash} title="Show on the map" onClick={() => playback.trace(line)}>
              {line.text}
            </a>
          ) : (
            line.text
          )}{" "}
          <Cite section={line.section} />
        </span>
      </li>
    ),
    [line],
  );
}

export function RollLines({ lines }: { lines: LogLine[] }) {
  return lines.map((line, index) => (
    <p key={`${index} ${line.text}`}>
      <Die roll={line.roll} />
      <span>{line.text}</span>
    </p>
  ));
}

function Die({ roll }: { roll: LogLine["roll"] }) {
  if (roll == null) return null;
  return (
    <span class="die" title={`Rolled ${roll}`}>
      {roll}
    </span>
  );
}
