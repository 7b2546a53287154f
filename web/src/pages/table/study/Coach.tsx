import { server } from "../../../api/client";
import { keyring } from "../../../api/keyring";
import type { Coaching } from "../../../api/types";
import type { Session } from "../../../session/session";
import { takeSeat } from "../../start/Players";
import { Cite } from "../Cite";
import "./Coach.css";

/** The panel with a lesson's instructions. */
export function Coach({ session, coaching }: { session: Session; coaching: Coaching }) {
  const { title, part, parts, text, section, finished, astray } = coaching;
  const { state, api, taught, watching } = session;
  // Each part is a game of its own, which is of no use once it is left.
  const goTo = async (lesson: number) => {
    if (!(await takeSeat(() => server.begin({ game: state.match.game, lesson })))) return;
    keyring.forget(state.match.token);
    await api.delete();
  };
  const button = (label: string, press: () => Promise<unknown>, look = "quiet") => (
    <button type="button" class={look} onClick={() => press().catch((error) => session.report(error))}>
      {label}
    </button>
  );
  const last = part === parts - 1;
  return (
    <section class="coach" aria-label="Lesson">
      <h2>
        <small>
          Lesson, part {part + 1} of {parts}
        </small>
        {title}
      </h2>
      <p aria-live="polite">
        {watching
          ? "Watch the map."
          : astray
            ? "You made another move, which is fine. To get back to the lesson, undo or start this part again."
            : finished && last
              ? "That was the lesson. A whole game works the same way, and the Hint button is always there."
              : text}{" "}
        {!watching && !astray && <Cite section={section} />}
      </p>
      <div class="buttons">
        {finished &&
          !watching &&
          (last ? (
            <a class="button primary" href="#/">
              Begin a whole game
            </a>
          ) : (
            button("Next part", () => goTo(part + 1), "primary")
          ))}
        {taught && button("Do it for me", async () => session.act(taught))}
        {button("Start again", () => goTo(part))}
        {!finished && !last && button("Skip", () => goTo(part + 1))}
      </div>
    </section>
  );
}
