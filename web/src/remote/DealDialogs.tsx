/** What a player can do outside the rules. Each is asked about first. */

import { useState } from "preact/hooks";
import { server } from "../api/client";
import type { DealRequest } from "../api/types";
import { Pick } from "../start/GameCard";
import { Dialog } from "../ui/Dialog";
import { useAttempt } from "../ui/forms";
import { useLoaded } from "../ui/Loading";
import type { DialogProps } from "./SeatDialogs";

const MOST_TAKEN_BACK = 20;
const AGREE_FIRST =
  "Agree on it first: your opponent is asked when they load your file, and cannot go on if they refuse.";

function dealing({ session, close }: DialogProps, deal: DealRequest["deal"], choices?: number) {
  return {
    onCancel: close,
    onAccept() {
      close();
      session.deal({ deal, choices });
    },
  };
}

export function ResignDialog(props: DialogProps) {
  const { stage, state } = props.session;
  return (
    <Dialog title="Resign the game?" accept="Resign" {...dealing(props, "resign")}>
      <p>The game ends at once, as a loss for the {stage.atlas.epithet(state.view.side)} side.</p>
    </Dialog>
  );
}

export function DrawDialog(props: DialogProps) {
  const { online, state } = props.session;
  const effect = {
    online: "The game ends if your opponent accepts. You can both play on meanwhile.",
    post: `The game ends here at once. ${AGREE_FIRST}`,
    screen: "The game ends at once, with no winner.",
  };
  return (
    <Dialog
      title={online ? "Offer a draw?" : "Agree to a draw?"}
      accept={online ? "Offer it" : "End in a draw"}
      {...dealing(props, "draw")}
    >
      <p>{effect[state.match.mode]}</p>
    </Dialog>
  );
}

export function TakeBackDialog(props: DialogProps) {
  const { online, state } = props.session;
  const [choices, setChoices] = useState(1);
  return (
    <Dialog
      title={online ? "Ask for a take-back?" : "Take back?"}
      accept={online ? "Ask" : "Take back"}
      {...dealing(props, "take-back", choices)}
    >
      <p>
        Unlike Undo, this goes back past rolls and the other side's moves. Later rolls will be new.{" "}
        {online && "You both see what would be undone, and your opponent must accept."}
        {state.match.mode === "post" && AGREE_FIRST}
      </p>
      <label class="pick">
        <span>Back before</span>
        <select value={choices} onChange={(event) => setChoices(Number(event.currentTarget.value))}>
          {Array.from({ length: MOST_TAKEN_BACK }, (_, index) => (
            <option key={index} value={index + 1}>
              {index ? `my last ${index + 1} clicks` : "my last click"}
            </option>
          ))}
        </select>
      </label>
    </Dialog>
  );
}

export function HandOverDialog({ session, close }: DialogProps) {
  const { match, view } = session.state;
  const [catalogue, failure] = useLoaded(server.catalogue);
  const [picked, pick] = useState<string>();
  const [refusal, attempt] = useAttempt();
  const game = catalogue?.games.find(({ id }) => id === match.game);
  const computers = game?.computers ?? [];
  const player = picked ?? game?.usual_computer;
  const handOver = () =>
    player && attempt(() => session.changeSeat({ side: view.side ?? "", player }).then(close));
  return (
    <Dialog
      title="Hand your seat to the computer?"
      accept="Hand it over"
      wide
      onCancel={close}
      onAccept={handOver}
    >
      <p>
        It plays the {session.stage.atlas.epithet(view.side)} side until you take the seat back, from the Game
        menu. {session.online && "Your opponent is told."} {failure}
      </p>
      <Pick name="computer" title="Computer" choices={computers} value={player} pick={pick} />
      {refusal}
    </Dialog>
  );
}

export function ExportDialog({ session, close }: DialogProps) {
  const [refusal, attempt] = useAttempt();
  return (
    <Dialog
      title="Export the full save?"
      accept="Export"
      onCancel={close}
      onAccept={() => attempt(() => session.api.downloadSave().then(close))}
    >
      <p>It holds both sides' secrets and the dice to come, so both players will be told.</p>
      {refusal}
    </Dialog>
  );
}
