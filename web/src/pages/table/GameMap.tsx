import { useLayoutEffect, useMemo, useReducer, useRef, useState } from "preact/hooks";
import type { Offer } from "../../api/types";
import { Counter } from "../../map/Counter";
import { Arcs, FacingArrows } from "../../map/layers/Facing";
import { Fieldworks, Numbered } from "../../map/layers/Fieldworks";
import { Bursts, Flags, Tokens } from "../../map/layers/Markers";
import { Arrow, OfferMarks, Reach } from "../../map/layers/Offers";
import { Overlays, outlineOf } from "../../map/layers/Overlays";
import { Counts, Involved, Pieces } from "../../map/layers/Pieces";
import { PlaceNames, Sources } from "../../map/layers/Places";
import { SightShading, Thread } from "../../map/layers/Sight";
import { MapView } from "../../map/MapView";
import { painterFor } from "../../map/paint";
import { stackOf } from "../../map/stacks";
import { SVG_UNITS, translation } from "../../map/svgUnits";
import type { Talk } from "../../session/chat";
import { hexOffers, NO_OFFERS } from "../../session/offers";
import type { Stage } from "../../session/playback";
import { useKeys } from "../../ui/keys";
import { REPEATS } from "../../ui/repeats";
import { useWatched } from "../../ui/watched";
import { described } from "./Announcer";
import { Fan } from "./Fan";
import { type AskWhyNot, SpotCard, useWhyNot } from "./HoverCard";
import { PICTURE } from "./MapTools";
import { PointedHex } from "./online/Chat";
import { ThreadNote } from "./SightNotes";
import type { Handling } from "./study/Adjuster";
import { useKeyboard } from "./useKeyboard";
import { useRounds } from "./useNextUnit";
import { usePointer } from "./usePointer";
import type { Sight } from "./useSight";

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
  askWhyNot: AskWhyNot;
  /** What Escape does when no card is open. */
  escape: (() => void) | undefined;
}

/** The map with all that is on it. */
export function Board({
  stage,
  offers: allOffers,
  switched,
  sight,
  talk,
  involved,
  advised,
  handling: adjusting,
  waiting,
  take,
  askWhyNot,
  escape: onEscape,
}: Props) {
  useWatched(stage);
  useWatched(talk ?? stage);
  const { atlas, camera, scene, travels, traced } = stage;
  const [scale, setScale] = useState(camera.scale);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const area = useRef<HTMLDivElement>(null);
  const pictured = !switched.includes(PICTURE);
  const paint = useMemo(() => painterFor(atlas, pictured), [atlas, pictured && atlas.image]);
  const [weighed, setWeighed] = useState<Offer | null>(null);

  // Looking never acts: the map has nothing to offer meanwhile, though it still shows where a unit can go.
  const looking = sight.on || (talk?.aiming ?? false);
  const offers = looking ? NO_OFFERS : allOffers;
  const handling = looking ? null : adjusting;

  const pointer = usePointer({ stage, offers, sight, talk, handling, waiting, take });
  const { hovered, pinned, carried, fan, handlers, offersOn, putAway } = pointer;
  const cursor = useKeyboard(stage, pointer, area, offers.length > 0 || handling !== null || looking);
  const nextUnit = useRounds(stage, offers, take);
  const fanned = scene.pieces.find((piece) => piece.id === fan.piece);
  const fannedAt = fanned && atlas.cell(fanned.hex)?.at;
  useLayoutEffect(() => camera.watch(() => camera.moving || redraw(setScale(camera.scale))), [camera]);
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

  const advisedPieces = advised ? [...advised.involves, ...(advised.piece ? [advised.piece] : [])] : [];

  const spot = pinned ?? hovered;
  const meant = offersOn(spot);
  const why = useWhyNot(
    meant.length === 0 ? spot?.cell.hex : undefined,
    pinned !== null,
    looking ? null : askWhyNot,
  );
  const likeliest = meant.find((offer) => offer === weighed) ?? meant[0];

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
    const onHexes = hexOffers(allOffers);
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
  }, [scene, offers, allOffers, switched, travels, traced, scale]);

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
      class={`board-area ${looking ? "aiming" : offersOn(hovered).length > 0 ? "actionable" : ""}`}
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
        <button type="button" class="next-unit" {...REPEATS} onClick={nextUnit}>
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
        <SpotCard
          {...{ stage, offers, meant, likeliest, why, take }}
          cell={spot.cell}
          pinned={pinned !== null}
          weigh={setWeighed}
        />
      )}
    </div>
  );
}
