import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Cell, Offer, WhyNot } from "../api/types";
import { Arcs, arrowOf, FacingArrows } from "../map/Facing";
import { Fieldworks, Numbered } from "../map/Fieldworks";
import type { Pointing } from "../map/gestures";
import { MapView } from "../map/MapView";
import { Bursts, Flags, Tokens } from "../map/Markers";
import { Arrow, OfferMarks, Reach } from "../map/Offers";
import { Overlays, outlineOf } from "../map/Overlays";
import { Counts, Involved, Pieces } from "../map/Pieces";
import { PlaceNames, Sources } from "../map/Places";
import { SightShading, Thread } from "../map/Sight";
import { stackOf } from "../map/stacks";
import { SVG_UNITS } from "../map/units";
import { hexOffers, isSideline, keyOf, offersAt, offersFor, stackOffers } from "../play/offers";
import type { Stage } from "../play/stage";
import type { Talk } from "../play/talk";
import { PointedHex } from "../remote/Chat";
import { useKeys } from "../ui/keys";
import { useWatched } from "../ui/watched";
import { Fan } from "./Fan";
import { Card, Chooser, HexSummary, OfferDetail, Refusal } from "./HexCard";
import { ThreadNote } from "./SightNotes";
import { useFan } from "./useFan";
import type { Sight } from "./useSight";

/** How long the pointer rests on a hex before the server is asked why nothing can be done there. */
const REST_MS = 450;

interface Spot {
  cell: Cell;
  piece: string | null;
  arrow: string | null;
}

interface Props {
  stage: Stage;
  offers: Offer[];
  switched: string[];
  sight: Sight;
  /** Null where there is nobody to point at a hex for. */
  talk: Talk | null;
  /** Pieces to pick out, for a button elsewhere. */
  involved: string[];
  /** The move that the computer advises. */
  advised: Offer | undefined;
  take(offer: Offer): void;
  /** Null while no question is put to the player. */
  askWhyNot: ((hex: string) => Promise<WhyNot>) | null;
  /** What Escape does when no card is open. */
  escape: (() => void) | undefined;
}

/** The map with all that is on it, and what pointing and clicking there do. */
export function Board({
  stage,
  offers,
  switched,
  sight,
  talk,
  involved,
  advised,
  take,
  askWhyNot,
  escape: onEscape,
}: Props) {
  useWatched(stage);
  useWatched(talk ?? stage);
  const { atlas, camera, scene, travels, traced } = stage;
  const [hovered, setHovered] = useState<Spot | null>(null);
  const [pinned, setPinned] = useState<Spot | null>(null);
  const [scale, setScale] = useState(camera.scale);
  const [weighed, setWeighed] = useState<Offer | null>(null);

  const offersOn = (spot: Spot | null) =>
    spot?.arrow
      ? offers.filter((offer) => arrowOf(offer) === spot.arrow)
      : spot
        ? offersAt(offers, scene.pieces, spot.cell.hex, spot.piece)
        : [];
  /** The first piece of the stack at this spot, if there is one with something to click in it. */
  const stackAt = (spot: Spot | null) => {
    const here = scene.pieces.filter((piece) => piece.hex === spot?.cell.hex);
    const struck = here.find((piece) => piece.id === spot?.piece) ?? here[0];
    const stack = struck ? stackOf(here, struck) : [];
    return stack.length > 1 && offersFor(offers, stack).length > 0 ? stack[0] : undefined;
  };
  // Where a click means the hex, resting the pointer is the way to the counters in it.
  const fan = useFan(
    !pinned && !hovered?.arrow && offersOn(hovered)[0]?.hex ? stackAt(hovered)?.id : undefined,
  );
  const fanned = scene.pieces.find((piece) => piece.id === fan.piece);
  const fannedAt = fanned && atlas.cell(fanned.hex)?.at;
  const putAway = () => {
    setPinned(null);
    fan.close();
  };
  useLayoutEffect(putAway, [scene]);
  useLayoutEffect(
    () =>
      camera.watch(() => {
        if (!camera.moving) return setScale(camera.scale);
        setHovered(null);
        putAway();
      }),
    [camera],
  );
  const inHand = scene.pieces.filter((piece) => piece.active);
  const toggleSight = () =>
    sight.on ? sight.close() : sight.look(hovered?.cell.hex ?? inHand[0]?.hex ?? null);
  const pointOut = () => (hovered ? talk?.send(hovered.cell.hex) : talk?.aim(!talk.aiming));
  useKeys({
    ...(talk && { p: pointOut, P: pointOut }),
    Escape: talk?.aiming
      ? () => talk.aim(false)
      : pinned || fan.clicked
        ? putAway
        : sight.on
          ? sight.close
          : onEscape,
    ...(atlas.sheet.close_up && { s: toggleSight, S: toggleSight }),
  });

  const spotAt = (pointing: Pointing | null): Spot | null => {
    const struck = scene.pieces.find((piece) => piece.id === pointing?.piece);
    const turn = offers.find((offer) => pointing?.arrow && arrowOf(offer) === pointing.arrow);
    const hex = turn?.hex ?? struck?.hex;
    const cell = hex ? atlas.cell(hex) : pointing && atlas.cellAt(pointing.at);
    return cell ? { cell, piece: struck?.id ?? null, arrow: turn ? arrowOf(turn) : null } : null;
  };
  const handlers = {
    point(pointing: Pointing | null) {
      const spot = spotAt(pointing);
      if (spot?.cell !== hovered?.cell || spot?.piece !== hovered?.piece || spot?.arrow !== hovered?.arrow)
        setHovered(spot);
    },
    click(pointing: Pointing, byTouch: boolean) {
      const spot = spotAt(pointing);
      const [offer, another] = offersOn(spot);
      const stack = offer?.hex ? undefined : stackAt(spot);
      putAway();
      if (talk?.aiming) return spot && talk.send(spot.cell.hex);
      if (spot && sight.on && !(sight.origin && offer)) return sight.look(spot.cell.hex);
      if (stack) {
        const [whole] = stackOffers(offers, stack.hex);
        if (stack.id !== fan.piece) fan.open(stack.id);
        else if (whole) take(whole);
        return;
      }
      // A finger can't hover, so its first tap shows the odds.
      const oddsUnseen = byTouch && offer?.odds && pinned?.cell !== spot?.cell;
      if (offer && !another && !oddsUnseen) take(offer);
      else if (offer || !fan.clicked) setPinned(pinned?.cell === spot?.cell ? null : spot);
    },
    inspect(pointing: Pointing) {
      fan.close();
      setPinned(spotAt(pointing));
    },
  };

  const spot = pinned ?? hovered;
  const meant = offersOn(spot);
  const why = useWhyNot(meant.length === 0 ? spot?.cell.hex : undefined, pinned !== null, askWhyNot);
  const hasOdds = meant.some((offer) => offer.odds);
  const likeliest = meant.find((offer) => offer === weighed) ?? meant[0];

  // Close up, a hex can be shot at in many ways: the card lists them all, and gives the odds of one at a time.
  const listed = atlas.sheet.close_up && hasOdds && meant.length > 1;
  const standsHere = (id: string) =>
    scene.pieces.some((piece) => piece.id === id && piece.hex === pinned?.cell.hex);
  const sidelines = offers.filter(
    (offer) => atlas.sheet.close_up && isSideline(offer) && offer.involves.every(standsHere),
  );
  const thread = sight.lines.find((line) => line.hex === spot?.cell.hex);
  const pointedAt = scene.pieces.filter((piece) => piece.id === spot?.piece);

  const ground = useMemo(
    () => (
      <>
        <Fieldworks atlas={atlas} markers={scene.markers} />
        {sight.origin && <SightShading atlas={atlas} origin={sight.origin} lines={sight.lines} />}
      </>
    ),
    [scene, sight.origin, sight.origin && sight.lines],
  );

  const board = useMemo(() => {
    const selectable = new Set(offers.flatMap((offer) => offer.piece ?? []));
    const onHexes = hexOffers(offers);
    return (
      <g style={{ "--pixel": `${SVG_UNITS / scale}px` }}>
        <Overlays atlas={atlas} overlays={scene.overlays} switched={switched} />
        <Reach atlas={atlas} offers={onHexes} />
        <Bursts atlas={atlas} markers={scene.markers} />
        {traced?.path && <Arrow atlas={atlas} path={traced.path} hostile={traced.kind === "battle"} />}
        {traced?.path && <path class="traced" d={outlineOf(atlas, traced.path.slice(-1))} />}
        <Pieces atlas={atlas} pieces={scene.pieces} selectable={selectable} travels={travels} />
        <Sources atlas={atlas} />
        <Flags atlas={atlas} markers={scene.markers} />
        <PlaceNames atlas={atlas} pieces={scene.pieces} scale={scale} />
        <OfferMarks
          atlas={atlas}
          offers={onHexes}
          occupied={new Set(scene.pieces.map((piece) => piece.hex))}
        />
      </g>
    );
  }, [scene, offers, switched, travels, traced, scale]);

  const topmost = useMemo(
    () => (
      <>
        <Tokens atlas={atlas} markers={scene.markers} />
        <Numbered atlas={atlas} markers={scene.markers} />
        <Counts atlas={atlas} pieces={scene.pieces} />
        <FacingArrows atlas={atlas} offers={offers} />
      </>
    ),
    [scene, offers],
  );

  return (
    <div class={`board-area ${talk?.aiming ? "aiming" : offersOn(hovered).length > 0 ? "actionable" : ""}`}>
      <MapView atlas={atlas} camera={camera} handlers={handlers}>
        {ground}
        <Arcs atlas={atlas} of={spot?.arrow && meant.length > 0 ? meant : [...inHand, ...pointedAt]} />
        {board}
        {spot && <path class="pointed" d={outlineOf(atlas, [spot.cell.hex])} />}
        <Involved
          atlas={atlas}
          pieces={scene.pieces}
          ids={[...(likeliest?.involves ?? involved), ...(advised?.involves ?? [])]}
        />
        {topmost}
        {advised && <Arrow atlas={atlas} path={advised.path} hostile={false} />}
        {advised?.hex && <path class="traced" d={outlineOf(atlas, [advised.hex])} />}
        {likeliest && <Arrow atlas={atlas} path={likeliest.path} hostile={likeliest.kind === "attack"} />}
        {thread && sight.origin && <Thread atlas={atlas} origin={sight.origin} line={thread} />}
        {talk && <PointedHex atlas={atlas} talk={talk} />}
      </MapView>
      {thread && sight.origin && <ThreadNote stage={stage} origin={sight.origin} line={thread} />}
      {fanned && fannedAt && (
        <Fan
          {...{ atlas, camera, offers, take }}
          pieces={stackOf(scene.pieces, fanned)}
          at={fannedAt}
          held={fan.setHeld}
        />
      )}
      {spot && !fan.clicked && (
        <Card camera={camera} cell={spot.cell} docked={!pinned && !hasOdds} pinned={pinned !== null}>
          <Refusal why={why} />
          {meant.length === 0 && sidelines.length > 0 && (
            <Chooser offers={sidelines} point={setWeighed} take={take} costed={false} />
          )}
          {(pinned ? meant.length > 0 : listed) && (
            <Chooser offers={meant} point={setWeighed} take={take} costed={listed} />
          )}
          {meant
            .filter((offer) => !listed || offer === likeliest)
            .filter((offer) => offer.odds || (!pinned && (offer.detail || offer.hex || meant.length === 1)))
            .map((offer) => (
              <OfferDetail key={keyOf(offer)} offer={offer} />
            ))}
          {!hasOdds && !(pinned && meant.length > 1) && (
            <HexSummary atlas={atlas} cell={spot.cell} scene={scene} />
          )}
          {hasOdds && !pinned && (
            <small>
              {listed
                ? "Click the hex to choose among these."
                : "Right-click to keep this open and follow its links."}
            </small>
          )}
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
