import { useState } from "preact/hooks";
import { problemOf, refusedWith } from "../api/client";
import { Dialog } from "./Dialog";
import { useAttempt } from "./forms";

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
    <Dialog
      title="Do you agree?"
      accept="Agree"
      risky
      onAccept={question.agree}
      onCancel={() => setQuestion(null)}
    >
      <p>{question.text}</p>
    </Dialog>
  );
  return { load, refusal, consent };
}
