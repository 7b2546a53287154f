import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { LogLine } from "../api/types";
import { strongColour } from "../map/atlas";
import type { Stage } from "../play/stage";
import { Cite } from "./Cite";

/** A long game has thousands of lines: only the last are laid out until more are asked for. */
const PAGE_LINES = 150;

export function Log({ lines, stage }: { lines: LogLine[]; stage: Stage }) {
  const list = useRef<HTMLOListElement>(null);
  const [shown, setShown] = useState(PAGE_LINES);
  const [tall, setTall] = useState(false);
  useLayoutEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [lines.length, tall]);
  const first = Math.max(0, lines.length - shown);
  return (
    <section class={tall ? "log tall" : "log"} aria-label="Log">
      <h2>
        Log
        <button type="button" class="quiet" onClick={() => setTall(!tall)}>
          {tall ? "Shrink" : "Enlarge"}
        </button>
      </h2>
      <ol ref={list} class="scrolls">
        {first > 0 && (
          <li>
            <button type="button" class="quiet" onClick={() => setShown(Infinity)}>
              Show {first} earlier lines
            </button>
          </li>
        )}
        {lines.slice(first).map((line, index) => (
          <Line key={first + index} line={line} stage={stage} />
        ))}
      </ol>
    </section>
  );
}

function Line({ line, stage }: { line: LogLine; stage: Stage }) {
  return useMemo(
    () => (
      <li
        class={`line ${line.kind ?? "note"}`}
        style={line.side ? { borderColor: strongColour(stage.atlas.side(line.side)) } : {}}
      >
        <Die roll={line.roll} />
        <span>
          {line.path?.length ? (
            <a href={location.hash} title="Show on the map" onClick={() => stage.trace(line)}>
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
