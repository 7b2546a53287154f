import { useState } from "preact/hooks";
import { HUMAN, server } from "../api/client";
import type { GameInfo, Match } from "../api/types";
import { Dialog } from "../ui/Dialog";

export const tableAddress = (match: Match) => `#/play/${match.token}`;

interface Props {
  games: GameInfo[];
  matches: Match[];
  remove(match: Match): void;
  importSave(file: File, players: Record<string, string>): void;
}

export function SavedGames({ games, matches, remove, importSave }: Props) {
  const [doomed, setDoomed] = useState<Match | null>(null);
  const [upload, setUpload] = useState<{ file: File; game: GameInfo } | null>(null);

  const choose = async (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (!file) return;
    const game = await gameOf(file, games);
    if (game) setUpload({ file, game });
    else importSave(file, {});
    input.value = "";
  };

  return (
    <section class="saved">
      <div class="heading">
        <h2>Your games</h2>
        <label class="button">
          Import a save
          <input type="file" onChange={(event) => choose(event.currentTarget)} />
        </label>
      </div>
      {matches.length === 0 && <p>Every game is stored after each move, and waits for you here.</p>}
      <ul>
        {matches.map((match) => (
          <SavedGame
            key={match.token}
            match={match}
            game={games.find(({ id }) => id === match.game)}
            remove={() => setDoomed(match)}
          />
        ))}
      </ul>
      {doomed && (
        <Dialog
          title="Delete this game?"
          accept="Delete"
          onCancel={() => setDoomed(null)}
          onAccept={() => {
            setDoomed(null);
            remove(doomed);
          }}
        >
          <p>
            {doomed.title}, {doomed.phase}. It can't be brought back unless you have exported it.
          </p>
        </Dialog>
      )}
      {upload && (
        <ImportDialog
          game={upload.game}
          close={(players) => {
            setUpload(null);
            if (players) importSave(upload.file, players);
          }}
        />
      )}
    </section>
  );
}

/** Only the server judges a save. This looks for its game's name, to know which sides to ask about. */
async function gameOf(file: File, games: GameInfo[]): Promise<GameInfo | undefined> {
  const opening = await file.slice(0, 2000).text();
  const id = opening.match(/"game"\s*:\s*"([^"]*)"/)?.[1];
  return games.find((game) => game.id === id);
}

function SavedGame({ match, game, remove }: { match: Match; game: GameInfo | undefined; remove(): void }) {
  const name = (side: string) => game?.sides.find(({ id }) => id === side)?.name ?? side;
  const humans = Object.keys(match.players).filter((side) => match.players[side] === HUMAN);
  const { result } = match;
  const standing = result ? (result.winner ? `${name(result.winner)} won` : "Drawn") : match.phase;
  const played = new Date(match.updated).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return (
    <li>
      <h3>{match.title}</h3>
      <p>{standing}</p>
      <small>
        {humans.length > 1 ? "At one screen" : `${humans.map(name)} against the computer`} · {played}
      </small>
      <div class="buttons">
        <a class="button" href={tableAddress(match)}>
          {result ? "Open" : "Resume"}
        </a>
        <a class="button quiet" href={server.saveUrl(match.token)} download>
          Export
        </a>
        <button type="button" class="quiet" onClick={remove}>
          Delete
        </button>
      </div>
    </li>
  );
}

function ImportDialog({
  game,
  close,
}: {
  game: GameInfo;
  close(players: Record<string, string> | null): void;
}) {
  const computer = game.computers[0]?.id ?? HUMAN;
  const [players, setPlayers] = useState(
    Object.fromEntries(game.sides.map(({ id }, index) => [id, index ? computer : HUMAN])),
  );
  return (
    <Dialog
      title={`Import a game of ${game.title}`}
      accept="Import"
      onAccept={() => close(players)}
      onCancel={() => close(null)}
    >
      <p>Who plays each side?</p>
      {game.sides.map(({ id, name }) => (
        <label key={id} class="pick">
          <span>{name}</span>
          <select
            value={players[id]}
            onChange={(event) => setPlayers({ ...players, [id]: event.currentTarget.value })}
          >
            {[{ id: HUMAN, label: "A person" }, ...game.computers].map((player) => (
              <option key={player.id} value={player.id}>
                {player.label}
              </option>
            ))}
          </select>
        </label>
      ))}
    </Dialog>
  );
}
