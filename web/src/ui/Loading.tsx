import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { persist, problemOf } from "../api/client";
import { Brand } from "./Brand";
import "./Loading.css";

/** Loads what a page needs, trying again while the server is away. Gives it, or else what is wrong. */
export function useLoaded<Value>(load: () => Promise<Value>): [Value | null, string] {
  const [outcome, setOutcome] = useState<[Value | null, string]>([null, ""]);
  // Not `useEffect`, which would wait for a frame to be drawn before asking.
  useLayoutEffect(() => {
    let wanted = true;
    const retry = () => {
      setOutcome([null, "The hexfront server is not answering. Trying again…"]);
      return wanted;
    };
    persist(load, retry).then(
      (value) => setOutcome([value, ""]),
      (error) => setOutcome([null, problemOf(error).message]),
    );
    return () => {
      wanted = false;
    };
  }, []);
  return outcome;
}

interface LoadingProps {
  doing: string;
  failure: string;
  /** Shown after a failure. */
  remedy?: ComponentChildren;
}

export function Loading({ doing, failure, remedy }: LoadingProps) {
  return (
    <main class="curtain">
      <Brand />
      {failure ? <p role="alert">{failure}</p> : <p>{doing}</p>}
      {failure && remedy}
      {failure && (
        <a class="button" href="#/">
          Back to the start page
        </a>
      )}
    </main>
  );
}
