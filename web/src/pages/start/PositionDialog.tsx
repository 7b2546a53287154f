import { useState } from "preact/hooks";
import { server } from "../../api/client";
import type { GameInfo } from "../../api/types";
import { PlayersDialog, takeSeat } from "./Players";

/** Begins a game from the text of a position. */
export function PositionDialog({ games, close }: { games: GameInfo[]; close(): void }) {
  const [text, setText] = useState("");
  const game = games.find(({ id }) => id === text.match(/^\s*game\s*=\s*["']([^"']*)/m)?.[1]) ?? games[0];
  if (!game) return null;
  return (
    <PlayersDialog
      key={game.id}
      title="Open a position"
      game={game}
      close={close}
      begin={(players) => takeSeat(() => server.position(text, players))}
    >
      <textarea
        aria-label="Position"
        placeholder="Paste its text here"
        rows={8}
        spellcheck={false}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
    </PlayersDialog>
  );
}
