import { useEffect, useState } from "preact/hooks";
import type { Sightline } from "../../api/types";
import type { Session } from "../../session/session";

export interface Sight {
  on: boolean;
  /** The hex to look from, once one is chosen. */
  origin: string | null;
  lines: Sightline[];
  look(origin: string | null): void;
  close(): void;
}

/** The lines of sight from one hex, fetched again as the game goes on, since smoke comes and goes. */
export function useSight(session: Session): Sight {
  const [wanted, setWanted] = useState<{ origin: string | null } | null>(null);
  const [known, setKnown] = useState<{ origin: string; lines: Sightline[] } | null>(null);
  const origin = wanted?.origin ?? null;
  useEffect(() => {
    if (!origin) return;
    let current = true;
    session.api.sight(origin).then(
      ({ lines }) => current && setKnown({ origin, lines }),
      (error) => session.report(error),
    );
    return () => {
      current = false;
    };
  }, [origin, session.state.view]);
  return {
    on: wanted !== null,
    origin,
    lines: known && known.origin === origin ? known.lines : [],
    look: (origin) => setWanted({ origin }),
    close: () => setWanted(null),
  };
}
