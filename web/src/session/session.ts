import { HUMAN, type MatchApi, problemOf, refusedWith, Unreachable } from "../api/client";
import { keyring } from "../api/keyring";
import type {
  Access,
  DealRequest,
  DiceRequest,
  Frame,
  LogLine,
  Offer,
  Problem,
  SeatRequest,
  State,
} from "../api/types";
import { recall, remember } from "../ui/stored";
import { Watched } from "../ui/watched";
import { Attention } from "./autofocus";
import { Talk } from "./chat";
import { Line, whenVisible } from "./connection";
import { NO_OFFERS } from "./offers";
import { isRoll, type Stage } from "./playback";

const STALE_PROMPT = 409;
const LINK_GONE = [403, 404];

const LOST_MOVE = "Your last choice did not reach the server. Make it again if you still want it.";
const LATE_ORDERS = "The turn passed before the standing orders could be changed, so they are as they were.";

interface Request {
  send(after: string): Promise<State>;
  /** It is not kept for a server that is down, which at one screen may be started again days later. */
  isMove?: boolean;
}

/** One game at this table: sends the player's choices, and plays out what comes back. */
export class Session extends Watched {
  readonly line: Line;
  readonly talk: Talk;
  /** As much of the log as has been played out. */
  log: LogLine[] = [];
  /** The first line of the log that was written while the player was away. */
  awayFrom: number | null = null;
  /** What is being played out happened while the player was away. */
  catchingUp = false;
  /** Awaiting the server or the computer, or playing out moves: no choice can be made. */
  busy = true;
  /** The side whose moves are being played out. */
  acting: string | null = null;
  problem: Problem | null = null;
  /** Says which of the player's wishes never reached the server. */
  undelivered = "";
  /** Why this link no longer opens the game. */
  shutOut = "";
  /** Set while the table is hidden. Calling it shows the table to the side that is to move. */
  liftCurtain: (() => void) | null = null;
  /** The rolls, open to both sides, that led to the screen being passed. */
  rollsBehindCurtain: LogLine[] = [];
  /** Each reply tells what is new since the one before, so requests go one at a time. */
  private readonly requests: Request[] = [];
  private idling = new AbortController();
  private readonly attention: Attention;
  private unsentOrders: Record<string, string> | null = null;
  private ordersOnTheirWay: Record<string, string> = {};
  private wholeLog: LogLine[] = [];
  private seatedSide: string | null = null;
  private shownView = "";
  private wasHidden = false;
  private newPrompt = false;
  private pollFailed = false;
  private byHand: boolean;

  constructor(
    public state: State,
    readonly stage: Stage,
    readonly api: MatchApi,
    readonly access: Access,
  ) {
    super();
    this.line = new Line(api);
    this.talk = new Talk(state.match.token, api, this.line, (error) => this.report(error));
    this.attention = new Attention(stage);
    this.byHand = keyring.held(state.match.token).adjusting ?? false;
  }

  get online(): boolean {
    return this.state.match.mode === "online";
  }

  /** Whether the computer has the table, or moves are being played out. */
  get watching(): boolean {
    return this.acting !== null || this.state.thinking;
  }

  /** The game waits for another side alone. */
  get outOfTurn(): boolean {
    const { view, match } = this.state;
    return !view.result && !match.awaited.includes(view.side ?? "");
  }

  /** By post, the turn file has been taken. Any further step here would part the two copies of the game. */
  get posted(): boolean {
    const { match, prompt_number } = this.state;
    return match.mode === "post" && this.outOfTurn && keyring.held(match.token).sent === prompt_number;
  }

  /** Whether the game waits for this player, to move or to answer a proposal. */
  get wanted(): boolean {
    const { match, sides, proposal } = this.state;
    const toMove = sides.some((side) => match.awaited.includes(side) && match.players[side] === HUMAN);
    return !this.shutOut && (toMove || (proposal !== null && !sides.includes(proposal.side)));
  }

  get canTalk(): boolean {
    return this.online && this.state.sides.length > 0;
  }

  get offers(): Offer[] {
    return this.handsOff ? NO_OFFERS : this.state.view.offers;
  }

  /** The player is changing the position by hand, and so is offered no moves. */
  get adjusting(): boolean {
    return this.byHand && !this.state.view.result;
  }

  /** The offer that a lesson asks for. */
  get taught(): Offer | undefined {
    const { action, onward } = this.state.coaching ?? {};
    return this.offers.find((offer) => offer.action === action && offer.onward.join() === onward?.join());
  }

  get canUndo(): boolean {
    return !this.handsOff && this.state.view.can_undo;
  }

  /** Changes to the standing orders that the server does not hold yet. */
  get unsavedOrders(): Record<string, string> {
    return { ...this.ordersOnTheirWay, ...this.unsentOrders };
  }

  async open(): Promise<void> {
    const wake = () => this.online && this.idling.abort();
    document.addEventListener("visibilitychange", wake);
    for (let state: State | null = this.state; !this.line.closed && !this.shutOut; state = await this.next())
      if (state) await this.receive(state);
    document.removeEventListener("visibilitychange", wake);
  }

  close(): void {
    this.line.closed = true;
    this.idling.abort();
    this.stage.hurry(true);
  }

  act({ action, onward }: Offer): void {
    if (this.busy) return;
    const { prompt_number } = this.state;
    this.stage.clearRolls();
    this.move((after) => this.api.act({ prompt_number, action, onward, after }));
  }

  undo(): void {
    const { prompt_number } = this.state;
    if (this.canUndo && !this.busy) this.move((after) => this.api.undo({ prompt_number, after }));
  }

  tellDice(request: Pick<DiceRequest, "face" | "typed">): void {
    const { prompt_number } = this.state;
    this.ask((after) => this.api.tellDice({ ...request, prompt_number, after }));
  }

  setAdjusting(adjusting: boolean): void {
    this.byHand = adjusting;
    keyring.note(this.state.match.token, { adjusting });
    this.changed();
  }

  standIn(): void {
    const { prompt_number } = this.state;
    if (!this.busy) this.move((after) => this.api.standIn({ prompt_number, after }));
  }

  /** Skips the moves that are being played out, and ends the computer's search. */
  hurry(): void {
    if (this.acting === null && this.state.sides.length > 0)
      this.api.moveNow().catch((error) => this.report(error));
    else this.stage.hurry(true);
  }

  /** While the table is busy, the change waits for the next gap between requests. */
  giveOrders(values: Record<string, string>): void {
    this.unsentOrders = { ...this.unsentOrders, ...values };
    this.ask();
  }

  deal(deal: Omit<DealRequest, "prompt_number">): void {
    const seen = this.state.prompt_number;
    // Adjustments are made in quick succession, and each moves the prompt on.
    const number = () => (deal.deal === "adjustment" ? this.state.prompt_number : seen);
    this.ask((after) => this.api.deal({ ...deal, prompt_number: number(), after }));
  }

  /** A refusal goes to the caller, who can show it beside what was typed. */
  changeSeat(change: SeatRequest): Promise<unknown> {
    return new Promise((done, refused) =>
      this.ask((after) => {
        const reply = this.api.changeSeat({ ...change, after });
        reply.then(done, refused);
        return reply.catch(() => this.line.fetch());
      }),
    );
  }

  takeSeatBack(side: string): void {
    this.ask((after) => this.api.changeSeat({ side, player: HUMAN, after }));
  }

  async postTurn(): Promise<void> {
    const { match, prompt_number } = this.state;
    await this.api.downloadTurn();
    keyring.note(match.token, { sent: prompt_number });
    this.changed();
  }

  /** Fetches what a request with no state in its reply has brought, such as a turn file. */
  catchUp(): void {
    this.ask((after) => this.line.fetch(after));
  }

  refresh(): void {
    if (!this.busy) this.ask(() => this.line.fetch());
  }

  report(error: unknown): void {
    this.problem = problemOf(error);
    this.changed();
  }

  dismissProblem(): void {
    this.problem = null;
    this.undelivered = "";
    this.changed();
  }

  /** Whether the table cannot go on until the player asks it to. */
  get stalled(): boolean {
    return !this.busy && (this.pollFailed || this.state.trouble !== "");
  }

  private get handsOff(): boolean {
    return (
      this.watching || this.posted || this.adjusting || this.state.roll_wanted !== null || this.shutOut !== ""
    );
  }

  /** Two people at one screen must not see each other's. */
  private get ordersName(): string {
    const { match, view, sides } = this.state;
    return `orders.${match.game}${sides.length > 1 ? `.${view.side}` : ""}`;
  }

  private takeOrders(): Request | undefined {
    const [side, values] = [this.state.view.side, this.unsentOrders];
    this.unsentOrders = null;
    if (!side || !values) return;
    const [name, held] = [this.ordersName, this.state.standing.values];
    this.ordersOnTheirWay = values;
    const send = async (after: string) => {
      const reply = await this.api.giveOrders({ side, values, after });
      remember(name, { ...held, ...values });
      return reply;
    };
    return { send };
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

  private move(send: Request["send"]): void {
    this.ask(send, true);
  }

  private ask(send?: Request["send"], isMove = false): void {
    if (this.shutOut) return;
    if (send) this.requests.push({ send, isMove });
    this.undelivered = "";
    this.busy = true;
    this.problem = null;
    this.pollFailed = false;
    this.idling.abort();
    this.changed();
  }

  /** Sends the next request; with none, waits for one or for news. */
  private async next(): Promise<State | null> {
    const request = this.requests.shift() ?? this.takeOrders();
    if (!request) return this.listen();
    this.busy = true;
    const state = await this.deliver(request).catch((error) => {
      this.problem = problemOf(error);
      return null;
    });
    this.ordersOnTheirWay = {};
    return state;
  }

  /** A lost request may or may not have counted, and a stale one didn't: only the server knows where we are. */
  private async deliver(request: Request): Promise<State> {
    let tries = 0;
    const send = () => {
      tries++;
      return request.send(this.state.cursor);
    };
    try {
      return await (this.online || !request.isMove ? this.line.insist(send) : send());
    } catch (error) {
      const stale = refusedWith(error, STALE_PROMPT);
      if (!stale && !(error instanceof Unreachable)) throw error;
      if (stale && tries === 1) this.problem = problemOf(error);
      const state = await this.line.fetch();
      if (!stale && state.prompt_number === this.state.prompt_number) this.undelivered = LOST_MOVE;
      return state;
    }
  }

  private async listen(): Promise<State | null> {
    if (this.line.closed) return null;
    const { thinking, trouble, cursor } = this.state;
    const computing = thinking && !trouble && !this.pollFailed;
    if (!computing) this.settle();
    this.idling = new AbortController();
    const { signal } = this.idling;
    // A browser has few connections to a server, so a hidden tab gives its own up.
    if (this.online && document.hidden) this.wasHidden = true;
    if (this.online ? document.hidden || this.pollFailed : !computing) {
      await new Promise((resume) => signal.addEventListener("abort", resume));
      return null;
    }
    try {
      // With no cursor, the server tells what was missed.
      const after = this.wasHidden ? undefined : cursor;
      this.wasHidden = false;
      return await this.line.fetch(after, signal);
    } catch (error) {
      if (signal.aborted) return null;
      if (refusedWith(error, ...LINK_GONE)) this.shutOut = problemOf(error).message;
      else this.problem = problemOf(error);
      this.pollFailed = true;
      this.settle();
      return null;
    }
  }

  /** Gives the table back to the player. */
  private settle(): void {
    if (this.newPrompt && !(this.adjusting && this.attention.settled))
      this.attention.attend(this.state.view, this.outOfTurn);
    if (this.busy) this.stage.hurry(false);
    this.newPrompt = this.busy = this.catchingUp = false;
    this.acting = null;
    this.changed();
  }

  private async receive(state: State): Promise<void> {
    const before = this.state;
    const wasAsked = this.shownView !== "" && !this.outOfTurn;
    const viewText = JSON.stringify(state.view);
    // A line of chat must not close the player's cards, nor move their map.
    const still = viewText === this.shownView && state.frames.length === 0;
    if (state.view.side !== before.view.side && this.unsentOrders) {
      this.unsentOrders = null;
      this.undelivered = LATE_ORDERS;
    }
    this.state = still ? { ...state, view: before.view } : state;
    this.shownView = viewText;
    const pointed = this.talk.hear(state);
    if (pointed && !wasAsked) this.stage.camera.reveal(this.stage.atlas.centres([pointed]));
    const open = () => this.wholeLog.filter((line) => !line.only);
    const told = open().length;
    this.wholeLog = [...this.wholeLog.slice(0, state.log_from), ...state.log];
    if (!still) {
      this.rollsBehindCurtain = this.seatedSide ? open().slice(told).filter(isRoll).slice(-3) : [];
      if (state.curtain && state.view.side !== this.seatedSide) await this.drawCurtain();
      if (state.view.side !== this.seatedSide) this.recallOrders();
      this.seatedSide = state.view.side;
      // Nor must the opponent's set-up take the table from a player who is at their own.
      const meanwhile =
        this.online && wasAsked && state.prompt_number === before.prompt_number && !this.outOfTurn;
      await this.show(state, meanwhile);
      this.newPrompt ||= !meanwhile;
    }
    this.log = this.wholeLog;
    this.changed();
  }

  private async show({ match, sides, view, frames, away }: State, atOnce: boolean): Promise<void> {
    const lines = frames.flatMap((frame) => frame.lines);
    const isOthers = ({ side }: LogLine) => side && (match.players[side] !== HUMAN || !sides.includes(side));
    const other = !atOnce && lines.find(isOthers)?.side;
    if (other) {
      const firstLine = this.wholeLog.length - lines.length;
      this.busy = true;
      this.catchingUp = away;
      if (away) {
        this.awayFrom = firstLine;
        this.log = this.wholeLog.slice(0, firstLine);
        this.attention.setScene(frames);
      }
      await this.playOut(frames, other, firstLine);
    }
    // Moves that were passed over stay unseen, but their last rolls are shown.
    const passedOver = this.stage.skipping ? lines.filter(isRoll) : [];
    this.stage.show(view.scene, other ? passedOver : lines);
  }

  private async playOut(frames: Frame[], side: string, firstLine: number): Promise<void> {
    let told = firstLine;
    for (const frame of frames) {
      this.acting = frame.lines.find((line) => line.side)?.side ?? this.acting ?? side;
      if (this.online) await whenVisible();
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
    this.attention.forget();
  }
}
