import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Cell, Offer, WhyNot } from "../api/types";
import type { Pointing } from "../map/gestures";
import { MapView } from "../map/MapView";
import { Arrow, OfferMarks, Reach } from "../map/Offers";
import { Overlays, outlineOf } from "../map/Overlays";
import { Pieces } from "../map/Pieces";
import { Markers, PlaceNames } from "../map/Places";
import { SVG_UNITS } from "../map/units";
import { offersAt } from "../play/offers";
import type { Stage } from "../play/stage";
import { useKeys } from "../ui/keys";
import { useWatched } from "../ui/watched";
import { Card, HexSummary, OfferDetail, Refusal } from "./HexCard";

/** How long the pointer rests on a hex before the server is asked why nothing can be done there. */
const REST_MS = 450;

interface Spot {
  cell: Cell;
  piece: string | null;
}

interface Props {
  stage: Stage;
  offers: Offer[];
  overlaysShown: string[];
  take(offer: Offer): void;
  /** Null while no question is put to the player. */
  askWhyNot: ((hex: string) => Promise<WhyNot>) | null;
  /** What Escape does when no card is open. */
  escape: (() => void) | undefined;
}

/** The map with all that is on it, and what pointing and clicking there do. */
export function Board({ stage, offers, overlaysShown, take, askWhyNot, escape: onEscape }: Props) {
  useWatched(stage);
  const { atlas, camera, scene, travels, traced } = stage;
  const [hovered, setHovered] = useState<Spot | null>(null);
  const [pinned, setPinned] = useState<Spot | null>(null);
  const [scale, setScale] = useState(camera.scale);
  useLayoutEffect(() => setPinned(null), [scene]);
  useLayoutEffect(
    () =>
      camera.watch(() => {
        if (!camera.moving) return setScale(camera.scale);
        setHovered(null);
        setPinned(null);
      }),
    [camera],
  );
  useKeys({ Escape: pinned ? () => setPinned(null) : onEscape });

  const spotAt = (pointing: Pointing | null): Spot | null => {
    const struck = scene.pieces.find((piece) => piece.id === pointing?.piece);
    const cell = struck ? atlas.cell(struck.hex) : pointing && atlas.cellAt(pointing.at);
    return cell ? { cell, piece: struck?.id ?? null } : null;
  };
  const offersOn = (spot: Spot | null) =>
    spot ? offersAt(offers, scene.pieces, spot.cell.hex, spot.piece) : [];
  const handlers = {
    point(pointing: Pointing | null) {
      const spot = spotAt(pointing);
      if (spot?.cell !== hovered?.cell || spot?.piece !== hovered?.piece) setHovered(spot);
    },
    click(pointing: Pointing, byTouch: boolean) {
      const spot = spotAt(pointing);
      const [offer, another] = offersOn(spot);
      // A finger can't hover, so its first tap shows the odds.
      const oddsUnseen = byTouch && offer?.odds && pinned?.cell !== spot?.cell;
      if (offer && !another && !oddsUnseen) take(offer);
      else setPinned(pinned?.cell === spot?.cell ? null : spot);
    },
    inspect: (pointing: Pointing) => setPinned(spotAt(pointing)),
  };

  const spot = pinned ?? hovered;
  const meant = offersOn(spot);
  const why = useWhyNot(meant.length === 0 ? spot?.cell.hex : undefined, pinned !== null, askWhyNot);
  const hasOdds = meant.some((offer) => offer.odds);

  const board = useMemo(() => {
    const selectable = new Set(offers.flatMap((offer) => offer.piece ?? []));
    return (
      <g style={{ "--pixel": `${SVG_UNITS / scale}px` }}>
        <Overlays atlas={atlas} overlays={scene.overlays} shown={overlaysShown} />
        <Reach atlas={atlas} offers={offers} />
        <Markers atlas={atlas} markers={scene.markers} kind="battle" />
        {traced?.path && <Arrow atlas={atlas} path={traced.path} hostile={traced.kind === "battle"} />}
        {traced?.path && <path class="traced" d={outlineOf(atlas, traced.path.slice(-1))} />}
        <Pieces atlas={atlas} pieces={scene.pieces} selectable={selectable} travels={travels} />
        <Markers atlas={atlas} markers={scene.markers} kind="control" />
        <PlaceNames atlas={atlas} pieces={scene.pieces} scale={scale} />
        <OfferMarks
          atlas={atlas}
          offers={offers}
          occupied={new Set(scene.pieces.map((piece) => piece.hex))}
        />
      </g>
    );
  }, [scene, offers, overlaysShown, travels, traced, scale]);

  return (
    <div class={offersOn(hovered).length > 0 ? "board-area actionable" : "board-area"}>
      <MapView atlas={atlas} camera={camera} handlers={handlers}>
        {board}
        {spot && <path class="pointed" d={outlineOf(atlas, [spot.cell.hex])} />}
        {meant[0] && <Arrow atlas={atlas} path={meant[0].path} hostile={meant[0].kind === "attack"} />}
      </MapView>
      {spot && (
        <Card camera={camera} cell={spot.cell} docked={!pinned && !hasOdds} pinned={pinned !== null}>
          <Refusal why={why} />
          {pinned && meant.length > 0 && (
            <div class="buttons chooser">
              {meant.map((offer) => (
                <button
                  key={offer.action}
                  type="button"
                  data-action={offer.action}
                  onClick={() => take(offer)}
                >
                  {offer.label}
                </button>
              ))}
            </div>
          )}
          {meant
            .filter((offer) => offer.odds || offer.detail || (!pinned && offer.kind !== "select"))
            .map((offer) => (
              <OfferDetail key={offer.action} offer={offer} />
            ))}
          {!hasOdds && !(pinned && meant.length > 1) && (
            <HexSummary atlas={atlas} cell={spot.cell} scene={scene} />
          )}
          {hasOdds && !pinned && <small>Right-click to keep this open and follow its links.</small>}
        </Card>
      )}
    </div>
  );
}

function useWhyNot(hex: string | undefined, atOnce: boolean, ask: Props["askWhyNot"]): WhyNot | null {
  const [answer, setAnswer] = useState<{ hex: string; ask: Props["askWhyNot"]; why: WhyNot } | null>(null);
  useEffect(() => {
    if (!hex || !ask) return;
    // A failure here is left unsaid: the player's next action reports it.
    const fetchAnswer = () =>
      ask(hex).then(
        (why) => setAnswer({ hex, ask, why }),
        () => {},
      );
    const timer = setTimeout(fetchAnswer, atOnce ? 0 : REST_MS);
    return () => clearTimeout(timer);
  }, [hex, atOnce, ask]);
  return answer && answer.hex === hex && answer.ask === ask ? answer.why : null;
}
