import type { Question } from "../../../api/types";
import type { Session } from "../../../session/session";
import { useKeys } from "../../../ui/keys";
import { isRepeat } from "../../../ui/repeats";
import "./DiceTray.css";

/** Asks what a real die shows, or what was drawn from a real cup. */
export function DiceTray({ session, question }: { session: Session; question: Question }) {
  const answers = Object.entries(question.answers);
  const isDie = answers.every(([face, label]) => face === label);
  // The map also uses the key 0 and lets it repeat, so a repeat must be ignored here.
  const answer = (face: string) => () =>
    session.busy || isRepeat() || session.tellDice({ face: Number(face) });
  const digits = isDie && answers.length <= 10 ? answers.map(([face]) => [face.slice(-1), answer(face)]) : [];
  useKeys(Object.fromEntries(digits));
  return (
    <section class="orders dice-tray" aria-label="Dice">
      <div class="scrolls">
        {question.lines.slice(-3).map((line, index) => (
          <small key={index}>{line.text}</small>
        ))}
        <p role="status">
          <b>
            {isDie
              ? `Roll the die: ${question.purpose}. What does it show?`
              : `Draw ${question.purpose}. Which is it?`}
          </b>
        </p>
        <div class="buttons">
          {answers.map(([face, label]) => (
            <button key={face} type="button" class={isDie ? "die" : ""} onClick={answer(face)}>
              {label}
            </button>
          ))}
        </div>
        <div class="buttons">
          <button type="button" onClick={() => session.tellDice({})}>
            Start this action again
          </button>
        </div>
      </div>
    </section>
  );
}
