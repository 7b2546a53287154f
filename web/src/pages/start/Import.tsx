import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { HUMAN, matchApi, server } from "../../api/client";
import { keyring } from "../../api/keyring";
import { tableAddress } from "../../api/links";
import type { Access, GameInfo } from "../../api/types";
import { myGames } from "../../session/myGames";
import { Dialog } from "../../ui/Dialog";
import { FileButton } from "../../ui/forms";
import { levelOf, Temperament } from "../../ui/Temperament";
import { useTurnLoader } from "../../ui/useTurnLoader";
import { POST_IS_TRUST } from "../../ui/warnings";
import { takeSeat } from "./Players";
import { playedAt } from "./SavedGames";

const ONLINE = "online";
const GLANCE_BYTES = 2000;

type How = Record<string, string>;

interface Props {
  games: GameInfo[];
  access: Access;
  open(file: File, how: How): void;
}

/** Opens a save or a turn file. Only the server checks it: this reads just enough to know what to ask. */
export function Import({ games, access, open }: Props) {
  const [upload, setUpload] = useState<{ file: File; game: GameInfo; isTurn: boolean } | null>(null);
  const choose = async (file: File) => {
    const id = (await file.slice(0, GLANCE_BYTES).text()).match(/"game"\s*:\s*"([^"]*)"/)?.[1];
    const isTurn = (await file.slice(-GLANCE_BYTES).text()).includes('"turn_checksum"');
    const game = games.find((known) => known.id === id);
    if (game) setUpload({ file, game, isTurn });
    else open(file, isTurn ? { mode: "post" } : {});
  };
  const close = (how: How | null) => {
    setUpload(null);
    if (upload && how) open(upload.file, how);
  };
  return (
    <>
      <FileButton label="Import a file" choose={choose} />
      {upload &&
        (upload.isTurn ? (
          <TurnDialog {...upload} host={access.host} close={() => close(null)} />
        ) : (
          <SaveDialog game={upload.game} host={access.host} close={close} />
        ))}
    </>
  );
}

function SaveDialog({ game, host, close }: { game: GameInfo; host: boolean; close(how: How | null): void }) {
  const computer = game.usual_computer;
  const [players, setPlayers] = useState<How>(
    Object.fromEntries(game.sides.map(({ id }, index) => [id, index ? computer : HUMAN])),
  );
  const kinds = [
    { id: HUMAN, label: "A person at this screen" },
    ...(host ? [{ id: ONLINE, label: "A friend online" }] : []),
    ...game.computers,
  ];
  const invited = game.sides.find(({ id }) => players[id] === ONLINE);
  const own = game.sides.find((side) => side !== invited)?.id ?? "";
  // A friend online plays against this screen, never against the computer or another friend.
  const assign = (side: string, player: string) => {
    const others =
      player === ONLINE || (invited && invited.id !== side) ? game.sides.map(({ id }) => [id, HUMAN]) : [];
    setPlayers({ ...players, ...Object.fromEntries(others), [side]: player });
  };
  return (
    <Dialog
      title={`Import a game of ${game.title}`}
      accept="Import"
      onAccept={() => close(invited ? { mode: ONLINE, side: own } : players)}
      onCancel={() => close(null)}
    >
      <p>Who plays each side?</p>
      {game.sides.map(({ id, name }) => (
        <Fragment key={id}>
          <label class="pick">
            <span>{name}</span>
            <select
              value={levelOf(game, players[id])}
              onChange={(event) => assign(id, event.currentTarget.value)}
            >
              {kinds.map((player) => (
                <option key={player.id} value={player.id}>
                  {player.label}
                </option>
              ))}
            </select>
          </label>
          <Temperament game={game} player={players[id]} pick={(player) => assign(id, player)} />
        </Fragment>
      ))}
    </Dialog>
  );
}

interface TurnProps {
  file: File;
  game: GameInfo;
  /** The server finds the host's game from the file. Anyone else must name theirs, to show its link. */
  host: boolean;
  close(): void;
}

function TurnDialog({ file, game, host, close }: TurnProps) {
  const running = [...myGames.known.values()]
    .flatMap((mine) => mine?.match ?? [])
    .filter((match) => !host && match.mode === "post" && match.game === game.id && !match.result);
  const [token, setToken] = useState(running[0]?.token ?? "");
  const { load, refusal, consent } = useTurnLoader();
  const send = (given: How) =>
    token
      ? matchApi(token, keyring.held(token).seat)
          .loadTurn(file, given)
          .then(() => location.assign(tableAddress(token)))
      : takeSeat(() => server.import(file, { mode: "post", ...given }));
  return (
    <>
      <Dialog
        title={`A turn of ${game.title}`}
        accept="Open"
        wide
        onAccept={() => load(send)}
        onCancel={close}
      >
        {running.length === 0 ? (
          <p>This carries on your game against the file's sender, or begins one if you have none yet.</p>
        ) : (
          <label class="pick">
            <span>It belongs to</span>
            <select value={token} onChange={(event) => setToken(event.currentTarget.value)}>
              {running.map((match) => (
                <option key={match.token} value={match.token}>
                  My game of {playedAt(match)}: {match.phase}
                </option>
              ))}
              <option value="">A new game</option>
            </select>
          </label>
        )}
        <p class="caution">{POST_IS_TRUST}</p>
        {refusal}
      </Dialog>
      {consent}
    </>
  );
}
