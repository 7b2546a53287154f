import type { ComponentType } from "preact";
import { useCallback, useEffect, useMemo, useState } from "preact/hooks";
import { Adviser, useAdvice } from "../advice/Adviser";
import { ReviewDialog } from "../advice/ReviewDialog";
import type { Offer } from "../api/types";
import { keyOf, wayBack } from "../play/offers";
import { Replayer } from "../play/replayer";
import type { Session } from "../play/session";
import { Company, Waiting } from "../remote/Company";
import { DiceDialog } from "../remote/Dice";
import type { DialogProps } from "../remote/SeatDialogs";
import { Dialog } from "../ui/Dialog";
import { releaseFocus, useKeys } from "../ui/keys";
import { recall, remember } from "../ui/stored";
import { useWatched } from "../ui/watched";
import { Board } from "./Board";
import { OpenManual } from "./Cite";
import { Header } from "./Header";
import { LogAndChat } from "./LogAndChat";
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
  const { stage, state, busy, offers, watching, outOfTurn, api } = session;
  const { view, match } = state;
  const { atlas } = stage;
  const [bookmark, turnTo] = useState<Bookmark | null>(null);
  const [doubted, setDoubted] = useState<Offer | null>(null);
  const [pointedKey, setPointedKey] = useState<string | null>(null);
  const [replayer, setReplayer] = useState<Replayer | null>(null);
  const [resultSeen, setResultSeen] = useState(false);
  const [switched, setSwitched] = useState(() => recall<string[]>("overlays", []));
  const [opened, setOpened] = useState<{ Shown: ComponentType<DialogProps> } | null>(null);
  const [reviewing, setReviewing] = useState(false);
  const sight = useSight(session);
  const advice = useAdvice(session);

  const openSection = useCallback((section: string) => turnTo({ tab: "Rules", section }), []);
  const askWhyNot = useMemo(() => (hex: string) => api.whyNot(hex), [view]);
  const take = (offer: Offer) => (offer.confirm ? setDoubted(offer) : session.act(offer));
  const switchOverlays = (groups: string[]) => {
    setSwitched(groups);
    remember("overlays", groups);
  };
  const beginReplay = async (frame?: number) => {
    setReviewing(false);
    try {
      const begun = new Replayer(api, await api.replay(), stage);
      begun.seek(frame ?? begun.replay.chapters[0]?.frame ?? 0);
      setReplayer(begun);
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
  const primary = offers.find((offer) => offer.primary && !outOfTurn);
  const back = wayBack(offers);
  const skip = () => session.hurry();
  const searching = session.acting === null && state.sides.length > 0;
  const review = state.advises ? () => setReviewing(true) : null;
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
          openDialog={(Shown) => setOpened({ Shown })}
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
            talk={session.canTalk ? session.talk : null}
            involved={pointed?.involves ?? []}
            advised={advice.asked?.hint?.offer}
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
              replay={() => beginReplay()}
              review={review}
              showDice={() => setOpened({ Shown: DiceDialog })}
              dismiss={() => setResultSeen(true)}
            />
          )}
        </main>
        <MapStrip session={session} sight={sight} switched={switched} setSwitched={switchOverlays} />
        {replayer ? (
          <ReplaySide replayer={replayer} session={session} leave={endReplay} />
        ) : (
          <aside class="side">
            <Company session={session} />
            {watching ? (
              <OneButton label={searching ? "Move now" : "Skip ahead"} shortcut="Space" press={skip} />
            ) : result ? (
              resultSeen && (
                <>
                  <OneButton label="Watch the replay" press={() => beginReplay()} />
                  {review && <OneButton label="Review" press={review} />}
                </>
              )
            ) : outOfTurn && offers.length === 0 && match.mode !== "screen" ? (
              session.online && !session.shutOut && <Waiting session={session} />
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
            {state.advises && offers.length > 0 && !outOfTurn && (
              <Adviser session={session} advice={advice} />
            )}
            <Panels stage={stage} />
            <LogAndChat session={session} />
          </aside>
        )}
        {bookmark && (
          <ManualDrawer game={match.game} sheet={atlas.sheet} bookmark={bookmark} turnTo={turnTo} />
        )}
        {opened && <opened.Shown session={session} close={() => setOpened(null)} />}
        {reviewing && (
          <ReviewDialog session={session} watch={beginReplay} close={() => setReviewing(false)} />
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

function ReplaySide({ replayer, session, leave }: { replayer: Replayer; session: Session; leave(): void }) {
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
      <Panels stage={session.stage} />
      <LogAndChat session={session} replayed={replayer.log} />
    </aside>
  );
}
