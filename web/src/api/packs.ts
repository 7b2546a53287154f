import { download, fetchImage, query, send } from "./client";
import type * as api from "./types";

export type PackFile = "xlsx" | "zip";

/** The routes for owners' packs, which are the host's. */
export const packs = {
  shelf: () => send<api.Shelf>("packs"),
  components: (game: string) => send<api.Components>(`games/${game}/components`),
  create: (body: api.PackDraft) => send<api.PackInfo>("packs", { body }),
  load(files: File[], game = "") {
    const body = new FormData();
    for (const file of files) body.append("files", file, file.webkitRelativePath || file.name);
    return send<api.Loaded>(`packs/files?${query({ game })}`, { body });
  },
  get: (id: string) => send<api.Kept>(`packs/${id}`),
  save: ({ id, version }: api.PackInfo, body: api.PackDraft) =>
    send<api.PackInfo>(`packs/${id}?version=${version}`, { method: "PUT", body }),
  delete: (id: string) => send<undefined>(`packs/${id}`, { method: "DELETE" }),
  check: (id: string, games = 0) => send<api.Checked>(`packs/${id}/check?games=${games}`, { body: {} }),
  download: (id: string, kind: PackFile) => download(`packs/${id}/file?kind=${kind}`, {}),
  downloadHouse: (game: string, kind: PackFile) => download(`games/${game}/pack?kind=${kind}`, {}),
  scan: (body: File, board = "") => send<api.Scan>(`images?${query({ name: body.name, board })}`, { body }),
  image: (digest: string) => fetchImage(`images/${digest}`, {}),
  grid: (body: api.GridRequest) => send<api.LaidGrid>("grids", { body }),
};
