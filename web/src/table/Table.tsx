import { useCallback, useEffect, useMemo, useState } from "preact/hooks";
import { server } from "../api/client";
import type { Offer } from "../api/types";
import { keyOf, wayBack } from "../play/offers";
import { Replayer } from "../play/replayer";
import type { Session } from "../play/session";
import type { Stage } from "../play/stage";
import { Dialog } from "../ui/Dialog";
import { releaseFocus, useKeys } from "../ui/keys";
import { recall, remember } from "../ui/stored";
import { useWatched } from "../ui/watched";
import { Board } from "./Board";
import { OpenManual } from "./Cite";
import { Header } from "./Header";
import { Log } from "./Log";
import { type Bookmark, ManualDrawer } from "./ManualDrawer";
import { MapStrip, Rolls, ZoomButtons } from "./MapTools";
import { Curtain, ResultBanner, Troubles } from "./Notices";
import { Offscreen } from "./Offscreen";
import { Orders } from "./Orders";
import { Panels, PinnedPanels } from "./Panels";
import { ReplayBar } from "./ReplayBar";
import { StandingOrders } from "./StandingOrders";
import { useSight } from "./useSight";

export function Table({ session }: { session: Session }) {
  useWatched(session);
  const { liftCurtain, stage, state } = session;
  if (liftCurtain)
    return (
      <Curtain
        side={stage.atlas.side(state.view.side)}
        rolls={session.rollsBehindCurtain}
        lift={liftCurtain}
      />
    );
  return <OpenTable session={session} />;
}

function OpenTable({ session }: { session: Session }) {
  useWatched(session);
  const { stage, state, busy, offers, watching } = session;
  const { view, match } = state;
  const { atlas } = stage;
  const [bookmark, turnTo] = useState<Bookmark | null>(null);
  const [doubted, setDoubted] = useState<Offer | null>(null);
  const [pointedKey, setPointedKey] = useState<string | null>(null);
  const [replayer, setReplayer] = useState<Replayer | null>(null);
  const [resultSeen, setResultSeen] = useState(false);
  const [switched, setSwitched] = useState(() => recall<string[]>("overlays", []));
  const sight = useSight(session);

  const openSection = useCallback((section: string) => turnTo({ tab: "Rules", section }), []);
  const askWhyNot = useMemo(() => (hex: string) => server.whyNot(match.token, hex), [state]);
  const take = (offer: Offer) => (offer.confirm ? setDoubted(offer) : session.act(offer));
  const switchOverlays = (groups: string[]) => {
    setSwitched(groups);
    remember("overlays", groups);
  };
  const beginReplay = async () => {
    try {
      const opened = new Replayer(match.token, await server.replay(match.token), stage);
      opened.seek(opened.replay.chapters[0]?.frame ?? 0);
      setReplayer(opened);
    } catch (error) {
      session.report(error);
    }
  };
  const endReplay = async () => {
    await replayer?.stop();
    stage.show(view.scene);
    setReplayer(null);
  };

  const pointed = offers.find((offer) => keyOf(offer) === pointedKey);
  const outOfTurn = view.to_move !== view.side;
  const primary = offers.find((offer) => offer.primary && !outOfTurn);
  const back = wayBack(offers);
  const skip = () => stage.hurry(true);
  useKeys({
    Enter: primary && (() => take(primary)),
    "Ctrl+z": () => session.undo(),
    " ": watching ? skip : undefined,
  });
  const result = !watching && !replayer && view.result;

  return (
    <OpenManual.Provider value={openSection}>
      <div
        class={atlas.sheet.close_up ? "table close-up" : "table"}
        aria-busy={busy}
        data-prompt={state.prompt_number}
        onClickCapture={releaseFocus}
      >
        <Header
          session={session}
          replaying={replayer !== null}
          openManual={() => turnTo(bookmark ? null : { tab: "Rules" })}
        />
        {view.scene.panels.some((panel) => panel.pinned) && (
          <PinnedPanels stage={stage} offers={offers} take={take} />
        )}
        <main class="map">
          <Board
            stage={stage}
            offers={offers}
            switched={switched}
            sight={sight}
            involved={pointed?.involves ?? []}
            take={take}
            askWhyNot={offers.length > 0 ? askWhyNot : null}
            escape={bookmark ? () => turnTo(null) : back && (() => take(back))}
          />
          <Offscreen stage={stage} offers={offers} />
          <ZoomButtons camera={stage.camera} />
          <Rolls stage={stage} />
          <Troubles session={session} />
          {result && !resultSeen && (
            <ResultBanner
              atlas={atlas}
              result={result}
              replay={beginReplay}
              dismiss={() => setResultSeen(true)}
            />
          )}
        </main>
        <MapStrip session={session} sight={sight} switched={switched} setSwitched={switchOverlays} />
        {replayer ? (
          <ReplaySide replayer={replayer} stage={stage} leave={endReplay} />
        ) : (
          <aside class="side">
            {watching ? (
              <OneButton label="Skip ahead" shortcut="Space" press={skip} />
            ) : result ? (
              resultSeen && <OneButton label="Watch the replay" press={beginReplay} />
            ) : (
              <Orders
                atlas={atlas}
                prompt={view.prompt}
                offers={offers}
                scene={view.scene}
                pointed={pointed}
                point={setPointedKey}
                take={take}
                outOfTurn={outOfTurn}
              >
                <StandingOrders session={session} only={view.prompt.standing} />
              </Orders>
            )}
            <Panels stage={stage} />
            <Log lines={session.log} stage={stage} />
          </aside>
        )}
        {bookmark && (
          <ManualDrawer game={match.game} sheet={atlas.sheet} bookmark={bookmark} turnTo={turnTo} />
        )}
        {doubted && (
          <Dialog
            title={doubted.label}
            accept={doubted.label}
            onCancel={() => setDoubted(null)}
            onAccept={() => {
              setDoubted(null);
              session.act(doubted);
            }}
          >
            <p>{doubted.confirm}</p>
          </Dialog>
        )}
      </div>
    </OpenManual.Provider>
  );
}

function OneButton({ label, shortcut, press }: { label: string; shortcut?: string; press(): void }) {
  return (
    <section class="orders">
      <div class="scrolls">
        <div class="buttons">
          <button type="button" onClick={press}>
            {label}
            {shortcut && <kbd>{shortcut}</kbd>}
          </button>
        </div>
      </div>
    </section>
  );
}

function ReplaySide({ replayer, stage, leave }: { replayer: Replayer; stage: Stage; leave(): void }) {
  useWatched(replayer);
  useEffect(() => () => void replayer.stop(), [replayer]);
  return (
    <aside class="side">
      <ReplayBar replayer={replayer} leave={leave} />
      {replayer.problem && (
        <p class="why-not" role="alert">
          {replayer.problem.message}
        </p>
      )}
      <Panels stage={stage} />
      <Log lines={replayer.log} stage={stage} />
    </aside>
  );
}
