import { useLayoutEffect, useRef } from "preact/hooks";
import type { Remark } from "../../../api/types";
import { type HexMap, strongColour } from "../../../map/hexMap";
import { translation } from "../../../map/svgUnits";
import type { Chat } from "../../../session/chat";
import type { Session } from "../../../session/session";
import "./Chat.css";

const CHAT_CHARACTERS = 1000;
const UNREAD_SHOWN = 3;

export function ChatPanel({ session }: { session: Session }) {
  const { chat, connection } = session;
  const unsent = connection.status === "down" ? chat.unsent : [];
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    list.current?.scrollTo(0, list.current.scrollHeight);
    chat.markRead();
  }, [chat.remarks, unsent.length]);
  const submit = (event: Event) => {
    event.preventDefault();
    chat.send();
  };
  return (
    <>
      <ol ref={list} class="chat scrolls" aria-label="Chat" aria-live="polite">
        {chat.remarks.map((remark, index) => (
          <RemarkLine key={index} remark={remark} session={session} />
        ))}
        {unsent.map(({ attempt, text, hex }) => (
          <li key={attempt} class="remark">
            <b class="unsent">Not sent yet:</b> <bdi>{text}</bdi>{" "}
            {hex && (session.playback.hexMap.cell(hex)?.number || hex)}
          </li>
        ))}
      </ol>
      {session.canChat && (
        <form class="say" onSubmit={submit}>
          <input
            type="text"
            aria-label="Message"
            placeholder="Say something"
            autocomplete="off"
            maxLength={CHAT_CHARACTERS}
            value={chat.draft}
            onInput={(event) => chat.write(event.currentTarget.value)}
            onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
          />
          <button type="submit">Send</button>
          <button
            type="button"
            title="Show your opponent a hex. Or rest the pointer on one and press P."
            aria-pressed={chat.aiming}
            onClick={() => chat.aim(!chat.aiming)}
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
  const { chat } = session;
  const [notices, unread] = [chat.newNotices, chat.unread.slice(-UNREAD_SHOWN)];
  return (
    <div class="news" aria-live="polite">
      {notices.length > 0 && (
        <section aria-label="Notices">
          <ul class="scrolls">
            {notices.toReversed().map(({ text, time }) => (
              <li key={time + text}>{text}</li>
            ))}
          </ul>
          <button type="button" onClick={() => chat.acknowledge()}>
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
  const { hexMap, camera } = session.playback;
  const { match, sides } = session.state;
  const said = new Date(time);
  const today = said.toDateString() === new Date().toDateString();
  const when = today
    ? said.toLocaleTimeString(undefined, { timeStyle: "short" })
    : said.toLocaleDateString(undefined, { day: "numeric", month: "short" });
  const show = () => {
    session.chat.mark(remark);
    camera.reveal(hexMap.centres([hex ?? ""]));
  };
  return (
    <li
      class={side ? "remark" : "remark from-server"}
      style={side ? { borderColor: strongColour(hexMap.side(side)) } : {}}
    >
      <time dateTime={time} title={said.toLocaleString()}>
        {when}
      </time>
      {side && (
        <b>
          <bdi>{sides.includes(side) ? "You" : (match.names[side] ?? hexMap.side(side).name)}</bdi>:{" "}
        </b>
      )}
      <bdi>{text}</bdi>{" "}
      {hex && (
        <button type="button" class="cite" title="Show on the map" onClick={show}>
          Look at hex {hexMap.cell(hex)?.number || hex}
        </button>
      )}
    </li>
  );
}

/** Rings on the map round the hex that has been pointed at. */
export function PointedHex({ hexMap, chat }: { hexMap: HexMap; chat: Chat }) {
  const { pointed } = chat;
  const cell = hexMap.cell(pointed?.hex ?? "");
  if (!pointed || !cell) return null;
  return (
    <g key={pointed.time} class="ping" data-hex={cell.hex} transform={translation(cell.at)}>
      <circle class="edge" r={66} />
      <circle r={66} />
      <circle class="ripple" r={66} />
    </g>
  );
}
