import type { View } from "../api/types";
import { boxAround, extent } from "../map/geometry";
import { hexOffers } from "./offers";
import type { Stage } from "./stage";

/** So few hexes to choose from, as in a retreat, that the player should see them all. */
const FEW = 6;
/** Hexes to choose from that all lie within this many pixels are too small to choose among. */
const SPECK_PIXELS = 100;

/** Moves the camera if what the prompt is about lies off-screen or, as a phase begins, is too small to read. */
export function bringIntoView({ atlas, camera }: Stage, { scene, offers }: View, newPhase: boolean): void {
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
