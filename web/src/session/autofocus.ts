import type { Frame, View } from "../api/types";
import { boxAround, extent } from "../map/geometry";
import { hexOffers } from "./offers";
import type { Stage } from "./playback";

/** So few hexes to choose from, as in a retreat, that the player should see them all. */
const FEW = 6;
/** Hexes to choose from that all lie within this many pixels are too small to choose among. */
const SPECK_PIXELS = 100;

/** Moves the camera if what the prompt is about lies off-screen or, as a phase begins, is too small to read. */
function bringIntoView({ atlas, camera }: Stage, { scene, offers }: View, newPhase: boolean): void {
  const battles = scene.markers.filter((marker) => marker.kind === "battle");
  const subjects = atlas.centres(
    [...scene.pieces.filter((piece) => piece.active), ...battles].map(({ hex }) => hex),
  );
  const hexes = atlas.centres(hexOffers(offers).flatMap((offer) => offer.hex ?? []));
  const offered = scene.pieces.filter((piece) => offers.some((offer) => offer.piece === piece.id));
  const choices = hexes.length > 0 ? hexes : atlas.centres(offered.map((piece) => piece.hex));
  const speck = hexes.length > 0 && Math.max(...extent(boxAround(hexes, 0.5))) * camera.scale < SPECK_PIXELS;

  if (newPhase && camera.distant) camera.closeIn(subjects.length > 0 ? subjects : choices);
  else if (subjects.length > 0) camera.reveal(hexes.length <= FEW ? [...subjects, ...hexes] : subjects);
  else if (camera.pulledBack || (speck && hexes.length > 1) || !choices.some((point) => camera.shows(point)))
    camera.closeIn(choices);
}

/** Where the camera goes as the game asks its questions. */
export class Attention {
  private closedIn = false;
  /** The formations that had the move when the player was last asked. */
  private called = "";
  private phase = "";

  constructor(private readonly stage: Stage) {}

  get settled(): boolean {
    return this.closedIn;
  }

  /** Another player has the screen. */
  forget(): void {
    this.closedIn = false;
  }

  /** A table that has just been laid has no board yet, on which to play out what was missed. */
  setScene(frames: Frame[]): void {
    const { atlas, camera, scene } = this.stage;
    if (scene.phase || !frames[0]) return;
    this.stage.show(frames[0].scene);
    const places = frames.flatMap((frame) => frame.lines).flatMap((line) => line.path ?? []);
    camera.closeIn(atlas.centres(places));
  }

  /** Goes in close when the player first has pieces to see, or a formation is called; else moves only if it must. */
  attend(view: View, outOfTurn: boolean): void {
    if (outOfTurn && this.closedIn) return;
    const { atlas, camera } = this.stage;
    const own = view.scene.pieces.filter((piece) => view.side === null || piece.side === view.side);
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
