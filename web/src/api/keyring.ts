/** The secrets that this browser holds, and what it notes about each game. */

import { isLasting, namesAfter, recall, remember } from "./stored";
import type { Seated } from "./types";

export interface Held {
  seat?: string;
  watch?: string;
  /** Online and unfinished, so its status is polled. */
  live?: boolean;
  /** For each invitation tried here, the attempt that was sent with it. */
  attempts?: Record<string, string>;
  /** The invitation that gave the seat. */
  invitation?: string;
  /** The dice's commitment when this browser first saw the game. */
  commitment?: string;
  /** How many lines of chat and notices have been read, and how many acknowledged. */
  read?: number;
  noticed?: number;
  /** The same for each of two people at one screen, by side. */
  noticedBy?: Record<string, number>;
  /** The table is open for adjusting by hand. */
  adjusting?: boolean;
}

// Two servers under one host name must not be sent each other's secrets.
const SERVER = new URL(".", location.href).pathname;
const GAME = `${SERVER}game.`;

export const keyring = {
  hostKey: () => recall(`${SERVER}key`, ""),
  keepHostKey: (key: string | null) => remember(`${SERVER}key`, key),
  tokens: () => namesAfter(GAME),
  held: (token: string) => recall<Held>(GAME + token, {}),
  note: (token: string, notes: Held) => remember(GAME + token, { ...keyring.held(token), ...notes }),
  seat: ({ token, secret, mode }: Seated) => keyring.note(token, { seat: secret, live: mode === "online" }),
  forget: (token: string) => remember(GAME + token, null),
  lasts: (token: string) => isLasting(GAME + token),
};

/** Names a request, so that a repeat of it counts once. Plain HTTP has no `randomUUID`. */
export function newAttempt(): string {
  return [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
}
