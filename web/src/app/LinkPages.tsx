/** The pages that a link with a secret opens. Each keeps the secret, then takes it out of the address. */

import { useLayoutEffect, useState } from "preact/hooks";
import { matchApi, server } from "../api/client";
import { keyring, newAttempt } from "../api/keyring";
import { tableAddress, watchAddress } from "../api/links";
import { recall, remember } from "../api/stored";
import type { MyMatch } from "../api/types";
import { Masthead } from "../pages/start/Masthead";
import { Brand, SideChip } from "../ui/Brand";
import { NameField, useAttempt } from "../ui/forms";
import { takeHostKey } from "../ui/Host";
import { Loading, useLoaded } from "../ui/Loading";
import { HOST_IS_TRUSTED } from "../ui/warnings";
import "./LinkPages.css";

const LOSES_SEAT = "It can hold only one, so copy that seat's link first: Game, then Links.";

export function HostArrival({ hostKey }: { hostKey: string }) {
  // At once, in case the key is refused or the server is away.
  useLayoutEffect(() => history.replaceState(null, "", "#/host"), []);
  const [, failure] = useLoaded(() => takeHostKey(hostKey).then(() => location.replace("#/")));
  return <Loading doing="Checking the key…" failure={failure} />;
}

async function gameOpenedBy(token: string, secret: string | undefined): Promise<MyMatch | null> {
  return secret ? ((await server.mine([{ token, secret }]))[0] ?? null) : null;
}

/** A seat's link or the spectators'. */
export function LinkArrival({ token, secret }: { token: string; secret: string }) {
  const [enter, failure] = useLoaded(async () => {
    const { seat } = keyring.held(token);
    const [game, held] = await Promise.all([gameOpenedBy(token, secret), gameOpenedBy(token, seat)]);
    if (!game)
      throw new Error(
        "This link opens no game. It may be cut short or have been replaced: ask for a new one.",
      );
    const seated = game.sides.length > 0;
    const go = () => {
      keyring.note(token, seated ? { seat: secret, live: game.match.mode === "online" } : { watch: secret });
      location.replace(seated ? tableAddress(token) : watchAddress(token));
    };
    if (seated && held && seat !== secret) return go;
    go();
    return null;
  });
  if (!enter) return <Loading doing="Finding the game…" failure={failure} />;
  return (
    <main class="curtain">
      <Brand />
      <h1>This browser holds the other seat of this game</h1>
      <p>{LOSES_SEAT}</p>
      <div class="buttons">
        <a class="button primary" href={tableAddress(token)}>
          Keep my seat
        </a>
        <button type="button" onClick={enter}>
          Change seats
        </button>
      </div>
    </main>
  );
}

interface JoinProps {
  token: string;
  invitation: string;
  gameId: string | undefined;
  sideId: string | undefined;
}

/** Waits for a press of its button, so that a program that previews the link cannot use it up. */
export function JoinPage({ token, invitation, gameId, sideId }: JoinProps) {
  const [name, setName] = useState(() => recall("name", ""));
  const [refusal, attempt] = useAttempt();
  const [found, failure] = useLoaded(async () => {
    const { seat, invitation: used } = keyring.held(token);
    const [{ games }, held] = await Promise.all([server.catalogue(), gameOpenedBy(token, seat)]);
    if (held && used === invitation) location.replace(tableAddress(token));
    return { game: games.find(({ id }) => id === gameId), held };
  });
  if (!found) return <Loading doing="Opening the invitation…" failure={failure} />;

  const { game, held } = found;
  const side = game?.sides.find(({ id }) => id === sideId);
  const join = async () => {
    const { attempts } = keyring.held(token);
    const request = { invitation, name, attempt: attempts?.[invitation] ?? newAttempt() };
    keyring.note(token, { attempts: { ...attempts, [invitation]: request.attempt } });
    remember("name", name);
    keyring.seat(await matchApi(token).claim(request));
    keyring.note(token, { invitation });
    location.replace(tableAddress(token));
  };
  const submit = (event: Event) => {
    event.preventDefault();
    attempt(join);
  };
  return (
    <div class="start">
      <Masthead />
      <form class="game join" onSubmit={submit}>
        <div>
          <p class="eyebrow">You are invited to play</p>
          <h2>{game?.title ?? "A board wargame"}</h2>
          <p>{game?.blurb}</p>
        </div>
        {side && (
          <p class="pick">
            <span>Your side</span>
            <span>
              <SideChip side={side} />
            </span>
          </p>
        )}
        <NameField value={name} write={setName} />
        {held && (
          <p class="caution">
            This browser already holds a seat in this game, so this invitation is probably for you to send.{" "}
            {LOSES_SEAT}
          </p>
        )}
        {refusal}
        <div class="buttons">
          {held && (
            <a class="button primary" href={tableAddress(token)}>
              Back to my seat
            </a>
          )}
          <button type="submit" class={held ? "" : "primary"}>
            {held ? "Change seats" : "Take the seat"}
          </button>
        </div>
        <small>
          You need no account: this browser keeps your seat, and the invitation works once. Play live, or a
          few moves a day. {HOST_IS_TRUSTED}
        </small>
      </form>
    </div>
  );
}
