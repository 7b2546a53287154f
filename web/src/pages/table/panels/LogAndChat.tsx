import { useState } from "preact/hooks";
import type { LogLine } from "../../../api/types";
import type { Session } from "../../../session/session";
import { useWatched } from "../../../ui/watched";
import { Chat, News } from "../online/Chat";
import { Log } from "./Log";

/** The foot of the side column: the log, and the chat of an online game or the notices at one screen. */
export function LogAndChat({ session, replayed }: { session: Session; replayed?: LogLine[] }) {
  const { talk, stage, canTalk } = session;
  useWatched(talk);
  const [tall, setTall] = useState(false);
  const [chatting, setChatting] = useState(false);
  const unread = talk.unread.length;
  const hasTalk = canTalk || (session.state.match.mode === "screen" && talk.remarks.length > 0);
  return (
    <>
      {hasTalk && <News session={session} openChat={() => setChatting(true)} />}
      <section class={tall ? "log tall" : "log"} aria-label="Log">
        <h2>
          {hasTalk ? (
            <span role="tablist">
              <button type="button" role="tab" aria-selected={!chatting} onClick={() => setChatting(false)}>
                Log
              </button>
              <button type="button" role="tab" aria-selected={chatting} onClick={() => setChatting(true)}>
                {canTalk ? "Chat" : "Notices"}
                {unread > 0 && <span class="tag warning">{unread}</span>}
              </button>
            </span>
          ) : (
            "Log"
          )}
          <button type="button" class="quiet" onClick={() => setTall(!tall)}>
            {tall ? "Shrink" : "Enlarge"}
          </button>
        </h2>
        {chatting && hasTalk ? (
          <Chat key={tall} session={session} />
        ) : (
          <Log
            key={tall}
            lines={replayed ?? session.log}
            awayFrom={replayed ? null : session.awayFrom}
            stage={stage}
          />
        )}
      </section>
    </>
  );
}
