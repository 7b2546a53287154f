import { type MatchApi, problemOf } from "../api/client";
import type { Frame, LogLine, Problem, Replay } from "../api/types";
import { clamp } from "../map/geometry";
import { fieldsAsSignals } from "../ui/signals";
import type { Playback } from "./playback";

const PAGE_FRAMES = 25;

/** A finished game, shown again a frame at a time. */
export class Replayer {
  frame = 0;
  playing = false;
  log: LogLine[] = [];
  problem: Problem | null = null;
  private readonly pages = new Map<number, Promise<Frame[]>>();
  /** Counts the viewer's requests, so that work for an earlier one can stop. */
  private request = 0;
  private running = Promise.resolve();

  constructor(
    private readonly api: MatchApi,
    readonly replay: Replay,
    private readonly playback: Playback,
  ) {
    fieldsAsSignals(this);
  }

  get last(): number {
    return this.replay.length - 1;
  }

  /** With `hexes`, the view is of those, and not of the frame's own move and rolls. */
  seek(index: number, hexes?: string[]): void {
    this.frame = clamp(index, 0, this.last);
    const wanted = this.frame;
    this.begin(false, async (current) => {
      const frame = await this.load(wanted);
      if (!current()) return;
      const { hexMap, camera } = this.playback;
      this.playback.clearRolls();
      this.playback.show(frame.scene, hexes ? [] : frame.lines);
      this.log = this.logAfter(wanted);
      if (hexes || frame.lines.length > 0)
        camera.reveal(hexMap.centres(hexes ?? frame.lines.flatMap((line) => line.path ?? [])));
    });
  }

  /** Goes to the next or the last frame in which something happens. */
  step(by: 1 | -1): void {
    const ends = this.replay.log_ends;
    let index = this.frame + by;
    while (index > 0 && index < this.last && ends[index] === ends[index - 1]) index += by;
    this.seek(index);
  }

  play(): void {
    this.begin(true, async (current) => {
      for (let index = this.frame < this.last ? this.frame + 1 : 0; index <= this.last; index++) {
        const frame = await this.load(index);
        if (!current()) return;
        this.frame = index;
        let shown = this.replay.log_ends[index - 1] ?? 0;
        await this.playback.play(frame, () => {
          this.log = this.replay.log.slice(0, ++shown);
        });
        await new Promise(requestAnimationFrame);
      }
    });
  }

  /** Resolves once the replay no longer uses the playback. */
  stop(): Promise<void> {
    this.begin(false, async () => {});
    return this.running;
  }

  private begin(playing: boolean, work: (current: () => boolean) => Promise<void>): void {
    const request = ++this.request;
    const current = () => request === this.request;
    this.playing = playing;
    this.problem = null;
    this.playback.hurry(true);
    this.running = this.running.then(async () => {
      if (!current()) return;
      this.playback.hurry(false);
      await work(current).catch((error) => {
        this.problem = problemOf(error);
        this.pages.clear();
      });
      if (current()) this.playing = false;
    });
  }

  private logAfter(index: number): LogLine[] {
    return this.replay.log.slice(0, this.replay.log_ends[index]);
  }

  private async load(index: number): Promise<Frame> {
    const start = index - (index % PAGE_FRAMES);
    const page =
      this.pages.get(start) ?? this.api.replayFrames(start, PAGE_FRAMES).then(({ frames }) => frames);
    this.pages.set(start, page);
    const frame = (await page)[index - start];
    if (!frame) throw new Error(`The replay has no step ${index + 1}.`);
    return frame;
  }
}
