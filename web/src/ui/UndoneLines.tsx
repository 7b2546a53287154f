import { useLayoutEffect, useRef } from "preact/hooks";
import type { LogLine } from "../api/types";
import "./UndoneLines.css";

const LINES_IN_VIEW = 2;

/** All the log lines that a take-back would undo. The last are the likeliest cause of the request. */
export function UndoneLines({ lines }: { lines: LogLine[] }) {
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => void list.current?.scrollTo(0, list.current.scrollHeight), [lines.length]);
  if (lines.length === 0) return null;
  return (
    <>
      {lines.length > LINES_IN_VIEW && <small>All these {lines.length} lines of the log are undone:</small>}
      <ul ref={list} class="undone scrolls">
        {lines.map((line, index) => (
          <li key={index}>{line.text}</li>
        ))}
      </ul>
    </>
  );
}
