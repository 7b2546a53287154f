import { useEffect, useLayoutEffect, useMemo, useReducer, useRef, useState } from "preact/hooks";
import type { Cell, Offer, Piece, WhyNot } from "../api/types";
import { Counter } from "../map/Counter";
import { Arcs, arrowOf, FacingArrows } from "../map/Facing";
import { Fieldworks, Numbered } from "../map/Fieldworks";
import type { Pointing } from "../map/gestures";
import { MapView } from "../map/MapView";
import { Bursts, Flags, Tokens } from "../map/Markers";
import { Arrow, OfferMarks, Reach } from "../map/Offers";
import { Overlays, outlineOf } from "../map/Overlays";
import { Counts, Involved, Pieces } from "../map/Pieces";
import { PlaceNames, Sources } from "../map/Places";
import { painterFor } from "../map/paint";
import { SightShading, Thread } from "../map/Sight";
import { stackOf } from "../map/stacks";
import { SVG_UNITS, translation } from "../map/units";
import { useCursor } from "../map/useCursor";
import { hexOffers, isSideline, keyOf, offersAt, offersFor, stackOffers } from "../play/offers";
import type { Stage } from "../play/stage";
import type { Talk } from "../play/talk";
import { PointedHex } from "../remote/Chat";
import type { Handling } from "../study/Adjuster";
import { useKeys } from "../ui/keys";
import { useWatched } from "../ui/watched";
import { described } from "./Announcer";
import { Fan } from "./Fan";
import { Card, Chooser, HexSummary, OfferDetail, Refusal } from "./HexCard";
import { PICTURE } from "./MapTools";
import { ThreadNote } from "./SightNotes";
import { useFan } from "./useFan";
import { useRounds } from "./useRounds";
import type { Sight } from "./useSight";

/** How long the pointer rests on a hex before the server is asked why nothing can be done there. */
const REST_MS = 450;

interface Spot {
  cell: Cell;
  piece: string | null;
  arrow: string | null;
  byKeys: boolean;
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
  /** Takes over clicks and drags, while the game is adjusted by hand. */
  handling: Handling | null;
  /** For the server's reply. */
  waiting: boolean;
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
  handling,
  waiting,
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
  const [carried, setCarried] = useState<{ piece: Piece; dropped?: Spot } | null>(null);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const area = useRef<HTMLDivElement>(null);
  const pictured = !switched.includes(PICTURE);
  const paint = useMemo(() => painterFor(atlas, pictured), [atlas, pictured && atlas.image]);
  const [weighed, setWeighed] = useState<Offer | null>(null);

  const offersOn = (spot: Spot | null) =>
    spot?.arrow
      ? offers.filter((offer) => arrowOf(offer) === spot.arrow)
      : spot
        ? [
            ...offersAt(offers, scene.pieces, spot.cell.hex, spot.piece),
            ...offers.filter((offer) => spot.byKeys && arrowOf(offer) && offer.hex === spot.cell.hex),
          ]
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
        if (!camera.moving) return redraw(setScale(camera.scale));
        setHovered((spot) => (spot?.byKeys ? spot : null));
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
    return cell
      ? {
          cell,
          piece: struck?.id ?? null,
          arrow: turn ? arrowOf(turn) : null,
          byKeys: pointing?.byKeys ?? false,
        }
      : null;
  };
  const handlers = {
    point(pointing: Pointing | null) {
      const spot = spotAt(pointing);
      if (
        spot?.cell !== hovered?.cell ||
        spot?.piece !== hovered?.piece ||
        spot?.arrow !== hovered?.arrow ||
        spot?.byKeys !== hovered?.byKeys
      )
        setHovered(spot);
    },
    click(pointing: Pointing, byTouch: boolean) {
      const spot = spotAt(pointing);
      const [offer, another] = offersOn(spot);
      const stack = offer?.hex ? undefined : stackAt(spot);
      putAway();
      if (handling) return spot && handling.touch(spot.cell.hex, spot.piece);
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
    grab(pointing: Pointing, byTouch: boolean) {
      const piece = scene.pieces.find(({ id }) => id === pointing.piece);
      // A finger that pans a crowded map would pick up whatever it happened to land on.
      if (byTouch && !piece?.active && !handling) return false;
      const stack = piece ? stackOf(scene.pieces, piece) : [];
      const lift = [
        ...(stack.length > 1 ? stackOffers(offers, piece?.hex) : []),
        ...offersFor(offers, piece ? [piece] : []),
      ].find(({ kind }) => kind === "select");
      if (!piece || !(handling || (piece.active ? hexOffers(offers).length > 0 : lift))) return false;
      if (lift && !piece.active) take(lift);
      putAway();
      setCarried({ piece });
      return true;
    },
    drag: (pointing: Pointing) => handlers.point({ ...pointing, piece: null, arrow: null }),
    drop(pointing: Pointing | null) {
      const dropped = pointing && spotAt({ ...pointing, piece: null, arrow: null });
      setCarried(
        carried && dropped && dropped.cell.hex !== carried.piece.hex ? { ...carried, dropped } : null,
      );
    },
  };
  // A quick hand drops a counter before the server has said where it can go.
  useLayoutEffect(() => {
    if (!carried?.dropped || waiting) return;
    const { piece, dropped } = carried;
    const [offer, another] = hexOffers(offers).filter(({ hex }) => hex === dropped.cell.hex);
    setCarried(null);
    if (handling) handling.carry(piece.id, dropped.cell.hex);
    else if (offer && !another && !offer.odds) take(offer);
    else setPinned(dropped);
  }, [carried, waiting]);

  const cursor = useCursor(atlas, camera, handlers, offers.length > 0 || handling !== null || sight.on);
  const focusMap = () =>
    area.current
      ?.querySelector<HTMLElement>(".viewport")
      ?.focus({ preventScroll: true, focusVisible: true } as FocusOptions);
  const nextUnit = useRounds(stage, offers, take);
  useKeys({ m: focusMap });
  useLayoutEffect(() => {
    const cell = atlas.cell(stage.visited?.hex ?? "");
    if (!cell) return;
    if (camera.distant) camera.closeIn([cell.at]);
    // After any dialog has closed, and handed the focus back.
    setTimeout(() => {
      focusMap();
      cursor.goTo(cell, stage.visited?.piece);
    });
  }, [stage.visited]);
  // A list that the keyboard opened takes the focus, and hands it back.
  const listOpen = (pinned?.byKeys ?? false) || (fan.clicked && (hovered?.byKeys ?? false));
  const [keysInList, setKeysInList] = useState(false);
  useLayoutEffect(() => {
    const first = area.current?.querySelector<HTMLElement>(
      ".pinned .chooser button, .fan button[data-action]",
    );
    if (listOpen && first) first.focus();
    else if (keysInList && !first) focusMap();
    setKeysInList(Boolean(first) && (listOpen || keysInList));
  }, [listOpen, pinned, fan.clicked]);
  const advisedPieces = advised ? [...advised.involves, ...(advised.piece ? [advised.piece] : [])] : [];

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
    <div
      ref={area}
      class={`board-area ${talk?.aiming ? "aiming" : offersOn(hovered).length > 0 ? "actionable" : ""}`}
    >
      <MapView {...{ atlas, camera, paint, handlers, cursor }}>
        {ground}
        <Arcs atlas={atlas} of={spot?.arrow && meant.length > 0 ? meant : [...inHand, ...pointedAt]} />
        {board}
        {spot && <path class="pointed" d={outlineOf(atlas, [spot.cell.hex])} />}
        <Involved
          atlas={atlas}
          pieces={scene.pieces}
          ids={[...(likeliest?.involves ?? involved), ...advisedPieces]}
        />
        {topmost}
        {advised && <Arrow atlas={atlas} path={advised.path} hostile={false} />}
        {advised?.hex && <path class="traced" d={outlineOf(atlas, [advised.hex])} />}
        {likeliest && <Arrow atlas={atlas} path={likeliest.path} hostile={likeliest.kind === "attack"} />}
        {thread && sight.origin && <Thread atlas={atlas} origin={sight.origin} line={thread} />}
        {talk && <PointedHex atlas={atlas} talk={talk} />}
        {carried && hovered && (
          <g class="carried" transform={translation(hovered.cell.at)}>
            <Counter piece={carried.piece} side={atlas.side(carried.piece.side)} />
          </g>
        )}
      </MapView>
      <p class="unseen cursor" aria-live="polite">
        {hovered?.byKeys && described(hovered.cell, scene, meant, why?.text ?? "")}
      </p>
      {offers.some(({ kind, piece }) => kind === "select" && piece) && (
        <button type="button" class="next-unit" onClick={nextUnit}>
          Next unit<kbd>N</kbd>
        </button>
      )}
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
