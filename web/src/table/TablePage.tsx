import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { persist, problemOf, server } from "../api/client";
import { Atlas } from "../map/atlas";
import { Session } from "../play/session";
import { Stage } from "../play/stage";
import { Brand } from "../ui/Brand";
import { mapFontsLoaded } from "../ui/fonts";
import { Table } from "./Table";

/** Fetches a game, then lays its table. */
export function TablePage({ token }: { token: string }) {
  const [session, setSession] = useState<Session | null>(null);
  const [failure, setFailure] = useState("");
  useEffect(() => {
    let opened: Session | undefined;
    let wanted = true;
    const retry = () => {
      setFailure("The hexfront server is not answering. Trying again…");
      return wanted;
    };
    persist(() => Promise.all([server.sheet(token), server.state(token), mapFontsLoaded()]), retry).then(
      ([sheet, state]) => {
        opened = new Session(state, new Stage(new Atlas(sheet)));
        if (wanted) setSession(opened);
      },
      (error) => setFailure(problemOf(error).message),
    );
    return () => {
      wanted = false;
      opened?.close();
    };
  }, [token]);
  // The session opens once the map is on screen, because the camera must know its size.
  useLayoutEffect(() => session?.open(), [session]);

  if (session) return <Table session={session} />;
  return (
    <main class="curtain">
      <Brand />
      {failure ? <p role="alert">{failure}</p> : <p>Laying out the map…</p>}
      {failure && (
        <a class="button" href="#/">
          Back to the start page
        </a>
      )}
    </main>
  );
}
