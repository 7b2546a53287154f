import { useState } from "preact/hooks";
import { problemOf, refusedWith } from "../../../api/client";
import type { Session } from "../../../session/session";
import { Dialog } from "../../../ui/Dialog";
import { FileButton, useAttempt } from "../../../ui/forms";
import { POST_IS_TRUST } from "../../../ui/warnings";

const NEEDS_CONSENT = 428;

/** Loads a turn file into a game. Gives what to draw meanwhile: a refusal, or a request for consent. */
export function useTurnLoader() {
  const [refusal, attempt] = useAttempt();
  const [question, setQuestion] = useState<{ text: string; agree(): void } | null>(null);
  const load = (send: (agreed: boolean) => Promise<unknown>, agreed = false): Promise<void> =>
    attempt(async () => {
      setQuestion(null);
      try {
        await send(agreed);
      } catch (error) {
        if (!refusedWith(error, NEEDS_CONSENT)) throw error;
        setQuestion({ text: problemOf(error).message, agree: () => load(send, true) });
      }
    });
  const consent = question && (
    <Dialog title="Do you agree?" accept="Agree" onAccept={question.agree} onCancel={() => setQuestion(null)}>
      <p>{question.text}</p>
    </Dialog>
  );
  return { load, refusal, consent };
}

/** The two steps of an exchange by post. */
export function TurnFiles({ session }: { session: Session }) {
  const { load, refusal, consent } = useTurnLoader();
  const over = session.state.view.result !== null;
  const download = () => session.postTurn().catch((error) => session.report(error));
  return (
    <section class="errand" aria-label="Turn files">
      <h2>{session.posted ? "Waiting for the reply" : over ? "Send the last turn" : "Send your turn"}</h2>
      <ol class="steps">
        <li>
          <button type="button" class={session.posted ? "" : "primary"} onClick={download}>
            Download the turn file
          </button>
          <small>
            {over
              ? "Send it if your opponent has not seen the end."
              : "E-mail it to your opponent. They open the first one with Import a file, on hexfront's start page."}
          </small>
        </li>
        {!over && (
          <li>
            <FileButton
              label="Load their reply"
              choose={(file) =>
                load((agreed) => session.api.loadTurn(file, agreed).then(() => session.catchUp()))
              }
            />
          </li>
        )}
      </ol>
      {refusal}
      <small>{POST_IS_TRUST}</small>
      {consent}
    </section>
  );
}
