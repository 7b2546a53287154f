import { useLayoutEffect, useRef } from "preact/hooks";
import type { Remark } from "../../../api/types";
import { type Atlas, strongColour } from "../../../map/hexMap";
import { translation } from "../../../map/svgUnits";
import type { Talk } from "../../../session/chat";
import type { Session } from "../../../session/session";
import { useWatched } from "../../../ui/watched";

const CHAT_CHARACTERS = 1000;
const UNREAD_SHOWN = 3;

export function Chat({ session }: { session: Session }) {
  const { talk, line } = session;
  useWatched(talk);
  useWatched(line);
  const unsent = line.status === "down" ? talk.unsent : [];
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    list.current?.scrollTo(0, list.current.scrollHeight);
    talk.markRead();
  }, [talk.remarks, unsent.length]);
  const submit = (event: Event) => {
    event.preventDefault();
    talk.send();
  };
  return (
    <>
      <ol ref={list} class="chat scrolls" aria-label="Chat" aria-live="polite">
        {talk.remarks.map((remark, index) => (
          <RemarkLine key={index} remark={remark} session={session} />
        ))}
        {unsent.map(({ attempt, text, hex }) => (
          <li key={attempt} class="remark">
            <b class="unsent">Not sent yet:</b> <bdi>{text}</bdi> {hex && (session.stage.atlas.cell(hex)?.number || hex)}
          </li>
        ))}
      </ol>
      {session.canTalk && (
        <form class="say" onSubmit={submit}>
          <input
            type="text"
            aria-label="Message"
            placeholder="Say something"
            autocomplete="off"
            maxLength={CHAT_CHARACTERS}
            value={talk.draft}
            onInput={(event) => talk.write(event.currentTarget.value)}
            onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
          />
          <button type="submit">Send</button>
          <button
            type="button"
            title="Show your opponent a hex. Or rest the pointer on one and press P."
            aria-pressed={talk.aiming}
            onClick={() => talk.aim(!talk.aiming)}
          >
            Point
          </button>
        </form>
      )}
    </>
  );
}

/** What the player has yet to see: the server's notices, and the last lines of chat. */
export function News({ session, openChat }: { session: Session; openChat(): void }) {
  const { talk } = session;
  useWatched(talk);
  const [notices, unread] = [talk.newNotices, talk.unread.slice(-UNREAD_SHOWN)];
  return (
    <div class="news" aria-live="polite">
      {notices.length > 0 && (
        <section aria-label="Notices">
          <ul class="scrolls">
            {notices.toReversed().map(({ text, time }) => (
              <li key={time + text}>{text}</li>
            ))}
          </ul>
          <button type="button" onClick={() => talk.acknowledge()}>
            Got it
          </button>
        </section>
      )}
      {unread.length > 0 && (
        <section class="unread" aria-label="New message">
          <ul class="scrolls">
            {unread.map((remark, index) => (
              <RemarkLine key={index} remark={remark} session={session} />
            ))}
          </ul>
          <button type="button" onClick={openChat}>
            Reply
          </button>
        </section>
      )}
    </div>
  );
}

function RemarkLine({ remark, session }: { remark: Remark; session: Session }) {
  const { side, text, hex, time } = remark;
  const { atlas, camera } = session.stage;
  const { match, sides } = session.state;
  const said = new Date(time);
  const today = said.toDateString() === new Date().toDateString();
  const when = today
    ? said.toLocaleTimeString(undefined, { timeStyle: "short" })
    : said.toLocaleDateString(undefined, { day: "numeric", month: "short" });
  const show = () => {
    session.talk.mark(remark);
    camera.reveal(atlas.centres([hex ?? ""]));
  };
  return (
    <li
      class={side ? "remark" : "remark from-server"}
      style={side ? { borderColor: strongColour(atlas.side(side)) } : {}}
    >
      <time dateTime={time} title={said.toLocaleString()}>
        {when}
      </time>
      {side && (
        <b>
          <bdi>{sides.includes(side) ? "You" : (match.names[side] ?? atlas.side(side).name)}</bdi>:{" "}
        </b>
      )}
      <bdi>{text}</bdi>{" "}
      {hex && (
        <button type="button" class="cite" title="Show on the map" onClick={show}>
          Look at hex {atlas.cell(hex)?.number || hex}
        </button>
      )}
    </li>
  );
}

/** Rings on the map round the hex that has been pointed at. */
export function PointedHex({ atlas, talk }: { atlas: Atlas; talk: Talk }) {
  useWatched(talk);
  const { pointed } = talk;
  const cell = atlas.cell(pointed?.hex ?? "");
  if (!pointed || !cell) return null;
  return (
    <g key={pointed.time} class="ping" data-hex={cell.hex} transform={translation(cell.at)}>
      <circle class="edge" r={66} />
      <circle r={66} />
      <circle class="ripple" r={66} />
    </g>
  );
}
