import type * as api from "./types";

/** The server answered, and said no. */
export class Refused extends Error {
  constructor(
    readonly status: number,
    readonly problem: api.Problem,
  ) {
    super(problem.message);
  }
}

/** The server did not answer. */
export class Unreachable extends Error {
  constructor() {
    super("The hexfront server is not answering. Is it still running?");
  }
}

export function problemOf(error: unknown): api.Problem {
  if (error instanceof Refused) return error.problem;
  return { message: error instanceof Error ? error.message : String(error), section: "" };
}

async function send<Reply>(path: string, init: RequestInit = {}): Promise<Reply> {
  let response: Response;
  let text: string;
  try {
    response = await fetch(`api/${path}`, init);
    text = await response.text();
  } catch {
    throw new Unreachable();
  }
  if (response.ok) return text ? JSON.parse(text) : (undefined as Reply);
  const isProblem = response.headers.get("content-type")?.includes("json");
  const fallback = { message: `The server answered ${response.status} ${response.statusText}.`, section: "" };
  throw new Refused(response.status, isProblem ? { ...fallback, ...JSON.parse(text) } : fallback);
}

function post<Reply>(path: string, body: object): Promise<Reply> {
  const content = body instanceof Blob ? body : JSON.stringify(body);
  return send(path, { method: "POST", headers: { "content-type": "application/json" }, body: content });
}

const query = (values: Record<string, string>) => new URLSearchParams(values);
const match = (token: string) => `matches/${encodeURIComponent(token)}`;

export const server = {
  catalogue: () => send<api.Catalogue>("games"),
  manual: (game: string) => send<api.Manual>(`games/${game}/manual`),
  matches: () => send<api.MatchList>("matches"),
  begin: (request: api.NewMatch) => post<api.Match>("matches", request),
  import: (save: File, players: Record<string, string>) => post<api.Match>(`imports?${query(players)}`, save),
  delete: (token: string) => send<undefined>(match(token), { method: "DELETE" }),
  saveUrl: (token: string) => `api/${match(token)}/save`,
  sheet: (token: string) => send<api.Sheet>(`${match(token)}/sheet`),
  state: (token: string, after?: string) =>
    send<api.State>(`${match(token)}/state?${query(after ? { after } : {})}`),
  act: (token: string, request: api.ActionRequest) => post<api.State>(`${match(token)}/action`, request),
  undo: (token: string, request: api.UndoRequest) => post<api.State>(`${match(token)}/undo`, request),
  giveOrders: (token: string, request: api.OrdersRequest) =>
    post<api.State>(`${match(token)}/orders`, request),
  sight: (token: string, hex: string) => send<api.Sight>(`${match(token)}/sight?${query({ hex })}`),
  whyNot: (token: string, hex: string) => send<api.WhyNot>(`${match(token)}/why-not?${query({ hex })}`),
  replay: (token: string) => send<api.Replay>(`${match(token)}/replay`),
  replayFrames: (token: string, start: number, count: number) =>
    send<api.ReplayFrames>(`${match(token)}/replay/frames?start=${start}&count=${count}`),
};

export const HUMAN = "human";
const RETRY_MS = 1000;

/** Asks again for as long as the server is away and the answer is still wanted. */
export async function persist<Reply>(ask: () => Promise<Reply>, stillWanted: () => boolean): Promise<Reply> {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof Unreachable && stillWanted())) throw error;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}
