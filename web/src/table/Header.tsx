import { server } from "../api/client";
import type { Session } from "../play/session";
import { Brand, SideChip } from "../ui/Brand";
import { useWatched } from "../ui/watched";
import { Cite } from "./Cite";
import { SpeedChoice } from "./MapTools";

interface Props {
  session: Session;
  replaying: boolean;
  openManual(): void;
}

/** The line that always says whose move it is and what is asked, and the table's own commands. */
export function Header({ session, replaying, openManual }: Props) {
  const { stage, acting, state } = session;
  useWatched(stage);
  const { view, thinking, match } = state;
  const mover = replaying ? null : (acting ?? view.to_move);
  const playing = acting === view.side ? "Your move goes on…" : "The computer is playing its move…";
  const outOfTurn = view.to_move !== null && view.to_move !== view.side;
  const waiting = acting
    ? playing
    : thinking
      ? "The computer is thinking…"
      : outOfTurn && `Waiting for ${stage.atlas.side(view.to_move).name}.`;
  return (
    <header class="bar">
      <Brand />
      <div class="status">
        <small>
          {match.title} · <span class="phase">{stage.scene.phase}</span>
        </small>
        <p class="prompt" aria-live="polite">
          {mover && <SideChip side={stage.atlas.side(mover)} />}{" "}
          {replaying ? "Replay, with nothing hidden." : waiting || view.prompt.text}{" "}
          {!replaying && !waiting && <Cite section={view.prompt.section} />}
        </p>
      </div>
      <nav>
        <button
          type="button"
          title="Ctrl+Z"
          disabled={replaying || !session.canUndo}
          onClick={() => session.undo()}
        >
          Undo
        </button>
        <button type="button" onClick={openManual}>
          Rules
        </button>
        <a class="button" href={server.saveUrl(match.token)} download>
          Export
        </a>
        <SpeedChoice stage={stage} />
      </nav>
    </header>
  );
}
