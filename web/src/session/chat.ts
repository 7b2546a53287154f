import type { MatchApi } from "../api/client";
import { keyring, newAttempt } from "../api/keyring";
import type { Remark, State, TalkRequest } from "../api/types";
import { fieldsAsSignals } from "../ui/signals";
import type { Connection } from "./connection";

const POINTING_MS = 8000;

/** The chat, the hexes pointed at and the server's notices, and how much of them has been read. */
export class Chat {
  remarks: Remark[] = [];
  /** The remark whose hex is marked on the map. */
  pointed: Remark | null = null;
  /** The next click on the map points at a hex. */
  aiming = false;
  draft = "";
  /** Lines that the server does not hold yet. */
  unsent: TalkRequest[] = [];
  private sides: string[] = [];
  private read: number;
  private noticed: number;
  private noticedBy: Record<string, number>;
  /** At one screen, the side that has it. One player cannot put away a notice for the other. */
  private atScreen: string | null = null;
  private timer = 0;
  private outbox: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly token: string,
    private readonly api: MatchApi,
    private readonly connection: Connection,
    private readonly report: (error: unknown) => void,
  ) {
    ({
      read: this.read = 0,
      noticed: this.noticed = 0,
      noticedBy: this.noticedBy = {},
    } = keyring.held(token));
    fieldsAsSignals(this);
  }

  get unread(): Remark[] {
    return this.remarks.slice(this.read).filter(({ side }) => side && !this.sides.includes(side));
  }

  /** These stay in view until they are acknowledged, so that no flood of chat can bury one. */
  get newNotices(): Remark[] {
    const { atScreen } = this;
    const [first, own] = atScreen ? [this.noticedBy[atScreen] ?? 0, [atScreen]] : [this.noticed, this.sides];
    return this.remarks.slice(first).filter(({ side, doer }) => !side && !(doer && own.includes(doer)));
  }

  /** Gives the hex that has just been pointed at, if any. */
  receive({ talk_from, talk, sides, view }: State): string | undefined {
    const known = Math.max(this.remarks.length, this.read);
    this.sides = sides;
    this.atScreen = sides.length > 1 ? view.side : null;
    if (talk.length === 0) return;
    this.remarks = [...this.remarks.slice(0, talk_from), ...talk];
    const pointing = this.remarks.slice(known).findLast((remark) => remark.hex);
    if (pointing) this.mark(pointing);
    return pointing?.hex ?? undefined;
  }

  mark(remark: Remark | null): void {
    this.pointed = remark;
    clearTimeout(this.timer);
    if (remark) this.timer = setTimeout(() => this.mark(null), POINTING_MS);
  }

  write(draft: string): void {
    this.draft = draft;
  }

  aim(aiming: boolean): void {
    this.aiming = aiming;
  }

  /** Sends the draft, with any hex. Lines go in order, and one that is refused returns to the draft. */
  send(hex: string | null = null): void {
    const request = { attempt: newAttempt(), text: this.draft.trim(), hex };
    if (!request.text && !hex) return;
    this.aiming = false;
    this.unsent = [...this.unsent, request];
    this.write("");
    this.outbox = this.outbox
      .then(() => this.connection.withRetries(() => this.api.talk(request)))
      .catch((error) => {
        this.write(`${request.text} ${this.draft}`.trim());
        this.report(error);
      })
      .finally(() => {
        this.unsent = this.unsent.filter((other) => other !== request);
      });
  }

  markRead(): void {
    if (this.read === this.remarks.length) return;
    this.read = this.remarks.length;
    keyring.note(this.token, { read: this.read });
  }

  acknowledge(): void {
    if (this.atScreen) this.noticedBy = { ...this.noticedBy, [this.atScreen]: this.remarks.length };
    else this.noticed = this.remarks.length;
    keyring.note(this.token, { noticed: this.noticed, noticedBy: this.noticedBy });
  }
}
