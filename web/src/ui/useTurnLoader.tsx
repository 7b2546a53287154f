import { useState } from "preact/hooks";
import { problemOf, refusedWith } from "../api/client";
import type { Consent } from "../api/types";
import { Dialog } from "./Dialog";
import { useAttempt } from "./forms";
import { UndoneLines } from "./UndoneLines";

const NEEDS_CONSENT = 428;
const WORDS = {
  agreed: { title: "Do you agree?", accept: "Agree" },
  confirmed: { title: "This looks like your own file", accept: "I am the other player" },
};

type Given = Record<string, string>;

/** Loads a turn file into a game. Gives what to draw meanwhile: a refusal, or a request for consent. */
export function useTurnLoader() {
  const [refusal, attempt] = useAttempt();
  const [question, setQuestion] = useState<(Consent & { agree(): void }) | null>(null);
  const load = (send: (given: Given) => Promise<unknown>, given: Given = {}): Promise<void> =>
    attempt(async () => {
      setQuestion(null);
      try {
        await send(given);
      } catch (error) {
        if (!refusedWith(error, NEEDS_CONSENT)) throw error;
        const asked = problemOf(error) as Consent;
        setQuestion({ ...asked, agree: () => load(send, { ...given, [asked.parameter]: "true" }) });
      }
    });
  const consent = question && (
    <Dialog {...WORDS[question.parameter]} risky onAccept={question.agree} onCancel={() => setQuestion(null)}>
      <p>{question.message}</p>
      <UndoneLines lines={question.lines} />
    </Dialog>
  );
  return { load, refusal, consent };
}
