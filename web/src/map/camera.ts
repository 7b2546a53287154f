import { batch } from "@preact/signals";
import { fieldsAsSignals } from "../ui/signals";
import {
  type Box,
  between,
  boxAround,
  clamp,
  distance,
  encloses,
  extent,
  grow,
  holds,
  middle,
  type Point,
} from "./geometry";

/** Pixels a hex at which counters can be read. */
const READING_SCALE = 56;
const CLOSE_READING_SCALE = 72;
/** Below this, a counter is only a speck of colour. */
const DISTANT_SCALE = 34;
const LARGEST_SCALE = 220;
const REST_MS = 140;
const FLIGHT_MS = 380;

/** Which part of the map is on screen. */
export class Camera {
  centre: Point;
  /** Pixels a hex. */
  scale = READING_SCALE;
  size: Point = [0, 0];
  moving = false;
  /** The scale at which the camera last stopped, for what is too slow to lay out at every frame. */
  restingScale = READING_SCALE;
  /** The scale that the player chose, while the camera has pulled back from it to show something long. */
  private pulledBackFrom: number | null = null;
  private restTimer = 0;
  /** Counts movements, so that an animation can tell that a newer one has replaced it. */
  private movement = 0;

  constructor(
    private readonly bounds: Box,
    private readonly closeUp: boolean,
  ) {
    this.centre = middle(bounds);
    fieldsAsSignals(this);
  }

  get visible(): Box {
    return boxAround([this.toMap([0, 0]), this.toMap(this.size)]);
  }

  get pulledBack(): boolean {
    return this.pulledBackFrom !== null;
  }

  get distant(): boolean {
    return this.scale < DISTANT_SCALE;
  }

  toMap([x, y]: Point): Point {
    const [width, height] = this.size;
    return [this.centre[0] + (x - width / 2) / this.scale, this.centre[1] + (y - height / 2) / this.scale];
  }

  toScreen([x, y]: Point): Point {
    const [width, height] = this.size;
    return [(x - this.centre[0]) * this.scale + width / 2, (y - this.centre[1]) * this.scale + height / 2];
  }

  resize(size: Point): void {
    const first = this.size[0] === 0;
    batch(() => {
      this.size = size;
      this.place(this.centre, first ? this.wholeScale : this.scale);
    });
  }

  pan([dx, dy]: Point): void {
    this.movement++;
    this.place([this.centre[0] - dx / this.scale, this.centre[1] - dy / this.scale], this.scale);
  }

  /** Zooms, and holds still the part of the map at this point of the screen. */
  zoom(factor: number, at: Point): void {
    this.movement++;
    this.pulledBackFrom = null;
    const scale = this.allowed(this.scale * factor);
    this.place(between(this.toMap(at), this.centre, this.scale / scale), scale);
  }

  zoomSmoothly(factor: number): Promise<void> {
    this.pulledBackFrom = null;
    return this.fly(this.centre, this.allowed(this.scale * factor), FLIGHT_MS / 2);
  }

  showWhole(): Promise<void> {
    this.pulledBackFrom = null;
    return this.fly(middle(this.bounds), this.wholeScale);
  }

  shows(point: Point): boolean {
    return holds(grow(this.visible, -0.4), point);
  }

  /** Brings all the points on screen, and does not move if they already are. */
  async reveal(points: Point[]): Promise<void> {
    if (points.length === 0) return;
    const box = boxAround(points, 1.2);
    const chosen = this.pulledBackFrom ?? this.scale;
    const scale = Math.min(chosen, this.fitting(box));
    if (!this.pulledBack && encloses(this.visible, boxAround(points, 0.5))) return;
    this.pulledBackFrom = scale < chosen ? chosen : null;
    await this.fly(this.filling(middle(box), scale), scale);
  }

  /** Goes close enough to read counters, to where the most of these points are. */
  async closeIn(points: Point[]): Promise<void> {
    const scale = Math.max(
      this.pulledBackFrom ?? this.scale,
      this.closeUp ? CLOSE_READING_SCALE : READING_SCALE,
    );
    this.pulledBackFrom = null;
    const reach = Math.min(...this.size) / scale / 2 - 1;
    const crowds = points.map((point) => points.filter((other) => distance(point, other) <= reach));
    const largest = crowds.reduce((best, crowd) => (crowd.length > best.length ? crowd : best), []);
    if (largest.length > 0) await this.fly(this.filling(middle(boxAround(largest)), scale), scale);
  }

  private get wholeScale(): number {
    return Math.min(this.fitting(grow(this.bounds, 0.8)), LARGEST_SCALE);
  }

  private fitting(box: Box): number {
    const [width, height] = extent(box);
    return Math.min(this.size[0] / width, this.size[1] / height);
  }

  private allowed(scale: number): number {
    return clamp(scale, this.wholeScale, LARGEST_SCALE);
  }

  /** The centre nearest to this one that shows the least empty space around the map. */
  private filling([x, y]: Point, scale: number): Point {
    const { left, top, right, bottom } = grow(this.bounds, 0.8);
    const within = (value: number, low: number, high: number, half: number) =>
      high - low < 2 * half ? (low + high) / 2 : clamp(value, low + half, high - half);
    return [
      within(x, left, right, this.size[0] / scale / 2),
      within(y, top, bottom, this.size[1] / scale / 2),
    ];
  }

  private async fly(centre: Point, scale: number, ms = FLIGHT_MS): Promise<void> {
    const flight = ++this.movement;
    const [from, fromScale, start] = [this.centre, this.scale, performance.now()];
    const unseen = document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (let time = unseen ? 1 : 0; flight === this.movement; time = (performance.now() - start) / ms) {
      const share = (1 - Math.cos(Math.PI * Math.min(time, 1))) / 2;
      this.place(between(from, centre, share), fromScale * (scale / fromScale) ** share);
      if (time >= 1) return this.rest();
      await new Promise(requestAnimationFrame);
    }
  }

  private place([x, y]: Point, scale: number): void {
    const allowed = this.allowed(scale);
    // The map may go far to one side, so that zoom can hold any point, but never out of sight.
    const slack = (side: number) => Math.max(0, side / 2 - 120) / allowed;
    const [dx, dy] = [slack(this.size[0]), slack(this.size[1])];
    const { left, top, right, bottom } = this.bounds;
    batch(() => {
      this.scale = allowed;
      this.centre = [clamp(x, left - dx, right + dx), clamp(y, top - dy, bottom + dy)];
      this.moving = true;
    });
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(() => this.rest(), REST_MS);
  }

  private rest(): void {
    clearTimeout(this.restTimer);
    this.restingScale = this.scale;
    this.moving = false;
  }
}
