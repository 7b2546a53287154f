import { type MatchApi, persist, refusedWith, Unreachable } from "../api/client";
import type { State } from "../api/types";
import { Watched } from "../ui/watched";

const HEALED_MS = 4000;

/** The connection to one game. It tries again by itself, and knows how it stands. */
export class Line extends Watched {
  status: "up" | "down" | "healed" = "up";
  closed = false;

  constructor(private readonly api: MatchApi) {
    super();
  }

  /** With a cursor this waits for news, except after a break, when any answer is news. */
  fetch(after?: string, signal?: AbortSignal): Promise<State> {
    const ask = () =>
      this.api.state(this.status === "down" ? undefined : after, signal).catch((error) => {
        throw refusedWith(error, 503) ? new Unreachable() : error;
      });
    return this.insist(ask, signal);
  }

  /** For a request that does no harm if it arrives twice. */
  async insist<Reply>(ask: () => Promise<Reply>, signal?: AbortSignal): Promise<Reply> {
    try {
      const reply = await persist(ask, () => {
        if (this.closed || signal?.aborted) return false;
        this.set("down");
        return true;
      });
      this.heal();
      return reply;
    } catch (error) {
      if (!(error instanceof Unreachable)) this.heal();
      throw error;
    }
  }

  private heal(): void {
    if (this.status !== "down") return;
    this.set("healed");
    setTimeout(() => this.status === "healed" && this.set("up"), HEALED_MS);
  }

  private set(status: Line["status"]): void {
    this.status = status;
    this.changed();
  }
}

export function whenVisible(): Promise<unknown> | undefined {
  if (document.hidden)
    return new Promise((resume) => document.addEventListener("visibilitychange", resume, { once: true }));
}
