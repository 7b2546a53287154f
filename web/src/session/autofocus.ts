import type { Frame, View } from "../api/types";
import { boxAround, extent } from "../map/geometry";
import { hexOffers } from "./offers";
import type { Playback } from "./playback";

/** With this many hexes to choose from or fewer, as in a retreat, the player should see them all. */
const FEW = 6;
/** Hexes to choose from that all lie within this many pixels are too small to choose among. */
const TOO_SMALL_PIXELS = 100;

/** Moves the camera if what the prompt is about lies off-screen or, as a phase begins, is too small to read. */
function bringIntoView({ hexMap, camera }: Playback, { scene, offers }: View, newPhase: boolean): void {
  const battles = scene.markers.filter((marker) => marker.kind === "battle");
  const subjects = hexMap.centres(
    [...scene.pieces.filter((piece) => piece.active), ...battles].map(({ hex }) => hex),
  );
  const hexes = hexMap.centres(hexOffers(offers).flatMap((offer) => offer.hex ?? []));
  const offered = scene.pieces.filter((piece) => offers.some((offer) => offer.piece === piece.id));
  const choices = hexes.length > 0 ? hexes : hexMap.centres(offered.map((piece) => piece.hex));
  const tooSmall =
    hexes.length > 0 && Math.max(...extent(boxAround(hexes, 0.5))) * camera.scale < TOO_SMALL_PIXELS;

  if (newPhase && camera.distant) camera.closeIn(subjects.length > 0 ? subjects : choices);
  else if (subjects.length > 0) camera.reveal(hexes.length <= FEW ? [...subjects, ...hexes] : subjects);
  else if (
    camera.pulledBack ||
    (tooSmall && hexes.length > 1) ||
    !choices.some((point) => camera.shows(point))
  )
    camera.closeIn(choices);
}

/** Moves the camera to what each prompt is about. */
export class Autofocus {
  private closedIn = false;
  /** The formations that had the move when the player was last asked. */
  private called = "";
  private phase = "";

  constructor(private readonly playback: Playback) {}

  get settled(): boolean {
    return this.closedIn;
  }

  /** Another player has the screen. */
  forget(): void {
    this.closedIn = false;
  }

  /** A table that has just opened shows no scene yet, and needs one to play back the moves that were missed. */
  showFirstFrame(frames: Frame[]): void {
    const { hexMap, camera, scene } = this.playback;
    if (scene.phase || !frames[0]) return;
    this.playback.show(frames[0].scene);
    const places = frames.flatMap((frame) => frame.lines).flatMap((line) => line.path ?? []);
    camera.closeIn(hexMap.centres(places));
  }

  /** Goes in close when the player first has pieces to see, or a formation is called; else moves only if it must. */
  follow(view: View, outOfTurn: boolean): void {
    if (outOfTurn && this.closedIn) return;
    const { hexMap, camera } = this.playback;
    const own = view.scene.pieces.filter((piece) => view.side === null || piece.side === view.side);
    const called = own.filter((piece) => piece.called);
    const bands = [...new Set(called.map((piece) => piece.band))].sort().join();
    const subjects = bands && bands !== this.called ? called : this.closedIn ? [] : own;
    const newPhase = view.scene.phase !== this.phase;
    this.called = bands;
    this.phase = view.scene.phase;
    if (subjects.length === 0) {
      bringIntoView(this.playback, view, newPhase);
    } else {
      this.closedIn = true;
      const movable = subjects.filter(({ id }) => view.offers.some((offer) => offer.piece === id));
      camera
        .closeIn(hexMap.centres((bands && movable.length > 0 ? movable : subjects).map((piece) => piece.hex)))
        .then(() => bringIntoView(this.playback, view, false));
    }
  }
}
