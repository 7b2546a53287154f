import type { Offer } from "../../api/types";
import type { Point } from "../../map/geometry";
import type { Playback } from "../../session/playback";
import "./Offscreen.css";

const EDGES = ["north", "south", "west", "east"] as const;

/** On each edge of the screen, how many pieces beyond it can still be chosen. A click goes to them. */
export function Offscreen({ playback, offers }: { playback: Playback; offers: Offer[] }) {
  const { hexMap, camera, scene } = playback;
  const { left, top, right, bottom } = camera.visible;
  const edgeOf = ([x, y]: Point) => EDGES[[y < top, y > bottom, x < left, x > right].indexOf(true)];
  const offered = scene.pieces.filter((piece) => offers.some((offer) => offer.piece === piece.id));
  const points = hexMap.centres(offered.map((piece) => piece.hex));
  return (
    <>
      {EDGES.map((edge) => {
        const beyond = points.filter((point) => edgeOf(point) === edge);
        if (beyond.length === 0) return null;
        return (
          <button key={edge} type="button" class={`offscreen ${edge}`} onClick={() => camera.closeIn(beyond)}>
            {beyond.length} more to the {edge}
          </button>
        );
      })}
    </>
  );
}
