import { HUMAN, persist, problemOf, Refused, server, Unreachable } from "../api/client";
import type { Frame, LogLine, Offer, Problem, State } from "../api/types";
import { recall, remember } from "../ui/stored";
import { Watched } from "../ui/watched";
import { bringIntoView } from "./attention";
import { isRoll, type Stage } from "./stage";

const STALE_PROMPT = 409;
const NO_OFFERS: Offer[] = [];

/** One game at this table: sends the player's choices, and plays out what comes back. */
export class Session extends Watched {
  /** As much of the log as has been played out. */
  log: LogLine[] = [];
  /** Awaiting the server or the computer, or playing out moves: no choice can be made. */
  busy = true;
  /** The side whose moves are being played out. */
  acting: string | null = null;
  offline = false;
  problem: Problem | null = null;
  /** Set while the table is hidden. Calling it shows the table to the side that is to move. */
  liftCurtain: (() => void) | null = null;
  /** The rolls, open to both sides, that led to the screen being passed. */
  rollsBehindCurtain: LogLine[] = [];
  private unsentOrders: Record<string, string> | null = null;
  private wholeLog: LogLine[] = [];
  private seatedSide: string | null = null;
  private closedIn = false;
  /** The formations that had the move when the player was last asked. */
  private called = "";
  private phase = "";
  private closed = false;

  constructor(
    public state: State,
    readonly stage: Stage,
  ) {
    super();
  }

  /** Whether the computer has the table. */
  get watching(): boolean {
    return this.acting !== null || this.state.thinking;
  }

  get offers(): Offer[] {
    return this.watching ? NO_OFFERS : this.state.view.offers;
  }

  get canUndo(): boolean {
    return !this.watching && this.state.view.can_undo;
  }

  get standingOrders(): Record<string, string> {
    return { ...this.state.standing.values, ...this.unsentOrders };
  }

  open(): void {
    this.run(async () => this.state);
  }

  close(): void {
    this.closed = true;
    this.stage.hurry(true);
  }

  act({ action, onward }: Offer): void {
    if (this.busy) return;
    this.stage.clearRolls();
    this.run(() => server.act(this.token, { ...this.answering, action, onward }));
  }

  /** While the table is busy, the change waits for the next gap between requests. */
  giveOrders(values: Record<string, string>): void {
    this.unsentOrders = { ...this.unsentOrders, ...values };
    remember(this.ordersName, this.standingOrders);
    if (this.busy) this.changed();
    else this.run(() => this.sendOrders());
  }

  undo(): void {
    if (this.canUndo && !this.busy) this.run(() => server.undo(this.token, this.answering));
  }

  refresh(): void {
    if (!this.busy) this.run(() => this.fetch());
  }

  report(error: unknown): void {
    this.problem = problemOf(error);
    this.changed();
  }

  dismissProblem(): void {
    this.problem = null;
    this.changed();
  }

  private get token(): string {
    return this.state.match.token;
  }

  private get answering() {
    return { prompt_number: this.state.prompt_number, after: this.state.cursor };
  }

  /** Two people at one screen must not see each other's. */
  private get ordersName(): string {
    const { match, view } = this.state;
    const shared = Object.values(match.players).every((player) => player === HUMAN);
    return `orders.${match.game}${shared ? `.${view.side}` : ""}`;
  }

  private sendOrders(): Promise<State> {
    const { view, cursor } = this.state;
    const values = this.unsentOrders ?? {};
    this.unsentOrders = null;
    return server.giveOrders(this.token, { side: view.side ?? "", values, after: cursor });
  }

  /** A side that has given no standing orders in this game takes those last given in this browser. */
  private recallOrders(): void {
    const { standing, view } = this.state;
    if (standing.given || view.result) return;
    const last = recall<Record<string, string>>(this.ordersName, {});
    for (const { id, values } of standing.options) {
      const value = values.slice(1).find((known) => known.id === last[id]);
      if (value) this.unsentOrders = { [id]: value.id, ...this.unsentOrders };
    }
  }

  private async run(request: () => Promise<State>): Promise<void> {
    this.busy = true;
    this.problem = null;
    this.stage.hurry(false);
    this.changed();
    try {
      await this.receive(await request().catch((error) => this.recover(error)));
      while ((this.unsentOrders || (this.state.thinking && !this.state.trouble)) && !this.closed) {
        const next = this.unsentOrders ? this.sendOrders() : this.fetch(this.state.cursor);
        await this.receive(await next.catch((error) => this.recover(error)));
      }
      this.attend();
    } catch (error) {
      this.problem = problemOf(error);
    }
    this.busy = false;
    this.acting = null;
    this.changed();
  }

  /** A lost request may or may not have counted, and a stale one didn't: only the server knows where we are. */
  private recover(error: unknown): Promise<State> {
    const stale = error instanceof Refused && error.status === STALE_PROMPT;
    if (!stale && !(error instanceof Unreachable)) throw error;
    if (stale) this.problem = error.problem;
    return this.fetch();
  }

  private async fetch(after?: string): Promise<State> {
    try {
      return await persist(
        () => server.state(this.token, this.offline ? undefined : after),
        () => {
          this.offline = true;
          this.changed();
          return !this.closed;
        },
      );
    } finally {
      this.offline = false;
    }
  }

  private async receive(state: State): Promise<void> {
    if (state.view.side !== this.state.view.side) this.unsentOrders = null;
    this.state = state;
    const open = () => this.wholeLog.filter((line) => !line.only);
    const told = open().length;
    this.wholeLog = [...this.wholeLog.slice(0, state.log_from), ...state.log];
    this.rollsBehindCurtain = this.seatedSide ? open().slice(told).filter(isRoll).slice(-3) : [];
    if (state.curtain && state.view.side !== this.seatedSide) await this.drawCurtain();
    if (state.view.side !== this.seatedSide) this.recallOrders();
    this.seatedSide = state.view.side;

    const lines = state.frames.flatMap((frame) => frame.lines);
    const computer = lines.find(({ side }) => side && state.match.players[side] !== HUMAN)?.side;
    if (computer) await this.playOut(state.frames, computer, this.wholeLog.length - lines.length);
    // Moves that were passed over stay unseen, but their last rolls are shown.
    const passedOver = this.stage.skipping ? lines.filter(isRoll) : [];
    this.stage.show(state.view.scene, computer ? passedOver : lines);
    this.log = this.wholeLog;
    this.changed();
  }

  private async playOut(frames: Frame[], side: string, firstLine: number): Promise<void> {
    let told = firstLine;
    for (const frame of frames) {
      this.acting = frame.lines.find((line) => line.side)?.side ?? this.acting ?? side;
      await this.stage.play(frame, () => {
        if (this.stage.skipping) told++;
        else this.log = this.wholeLog.slice(0, ++told);
        this.changed();
      });
    }
  }

  private async drawCurtain(): Promise<void> {
    // Where the last player was looking could give away their set-up.
    this.stage.camera.showWhole();
    await new Promise<void>((lift) => {
      this.liftCurtain = lift;
      this.changed();
    });
    this.liftCurtain = null;
    this.closedIn = false;
  }

  /** Goes in close when the player first has pieces to see, or a formation is called; else moves only if it must. */
  private attend(): void {
    const { atlas, camera } = this.stage;
    const { view } = this.state;
    const own = view.scene.pieces.filter((piece) => piece.side === view.side);
    const called = own.filter((piece) => piece.called);
    const bands = [...new Set(called.map((piece) => piece.band))].sort().join();
    const subjects = bands && bands !== this.called ? called : this.closedIn ? [] : own;
    const newPhase = view.scene.phase !== this.phase;
    this.called = bands;
    this.phase = view.scene.phase;
    if (subjects.length === 0) {
      bringIntoView(this.stage, view, newPhase);
    } else {
      this.closedIn = true;
      const movable = subjects.filter(({ id }) => view.offers.some((offer) => offer.piece === id));
      camera
        .closeIn(atlas.centres((bands && movable.length > 0 ? movable : subjects).map((piece) => piece.hex)))
        .then(() => bringIntoView(this.stage, view, false));
    }
  }
}
