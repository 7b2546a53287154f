/** Links keep their secret after the "#", which a browser sends to no server and puts in no referrer. */

import type { Access, Match } from "./types";

export const tableAddress = (token: string) => `#/play/${token}`;
export const watchAddress = (token: string) => `#/watch/${token}`;

const base = (access: Access) => access.url || location.origin + location.pathname;

export const seatLink = (access: Access, token: string, secret: string) =>
  `${base(access)}${tableAddress(token)}/${secret}`;

export const spectatorLink = (access: Access, token: string, secret: string) =>
  `${base(access)}${watchAddress(token)}/${secret}`;

/** It names the game and the side, since the server tells the join page nothing until the seat is taken. */
export const invitationLink = (access: Access, { token, game }: Match, side: string, secret: string) =>
  `${base(access)}#/join/${token}/${secret}/${game}/${side}`;

export function onlyThisMachine(access: Access): boolean {
  return !access.url && /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
}
