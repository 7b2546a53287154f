import type { ComponentType } from "preact";
import { HUMAN } from "../api/client";
import type { Session } from "../play/session";
import {
  DrawDialog,
  ExportDialog,
  HandOverDialog,
  ResignDialog,
  TakeBackDialog,
} from "../remote/DealDialogs";
import { DiceDialog } from "../remote/Dice";
import { type DialogProps, LinksDialog, SeatDialog } from "../remote/SeatDialogs";

export type OpenDialog = (dialog: ComponentType<DialogProps>) => void;
type Item = [label: string, press: () => void];

/** All that a player can do at the table apart from playing. It lists only what would work. */
export function GameMenu({ session, open }: { session: Session; open: OpenDialog }) {
  const { state, online, access, api, stage } = session;
  const { match, sides, view, proposal } = state;
  const report = (error: unknown) => session.report(error);
  const seated = sides.length > 0;
  const playing = seated && !view.result;
  const allHuman = Object.values(match.players).every((player) => player === HUMAN);
  const handedOver = sides.filter((side) => playing && match.players[side] !== HUMAN);
  const when = (applies: unknown, ...item: Item): Item[] => (applies ? [item] : []);
  const exportSave = () => (online && !view.result ? open(ExportDialog) : api.downloadSave().catch(report));

  const groups = [
    [
      ...when(online, "Links", () => open(LinksDialog)),
      ...when(online && seated, "Name and notifications", () => open(SeatDialog)),
      ...when(true, "Dice and luck", () => open(DiceDialog)),
      ...when(access.host || view.result, "Export", exportSave),
    ],
    [
      ...when(playing && !proposal && !session.posted, online ? "Ask for a take-back" : "Take back", () =>
        open(TakeBackDialog),
      ),
      ...when(
        playing && !proposal && !session.posted && (online || allHuman),
        online ? "Offer a draw" : "Agree to a draw",
        () => open(DrawDialog),
      ),
      ...when(playing && allHuman && match.mode !== "post", "Hand my seat to the computer", () =>
        open(HandOverDialog),
      ),
      ...handedOver.map(
        (side): Item => [`Take the ${stage.atlas.epithet(side)} seat back`, () => session.takeSeatBack(side)],
      ),
      ...when(playing && !session.posted, "Resign", () => open(ResignDialog)),
    ],
  ];
  return (
    <>
      <button type="button" class="opens-menu" popovertarget="game-menu" disabled={session.shutOut !== ""}>
        Game
      </button>
      <div id="game-menu" class="menu" popover="auto">
        {groups
          .filter((items) => items.length > 0)
          .map((items, index) => (
            <div key={index}>
              {items.map(([label, press]) => (
                <button
                  key={label}
                  type="button"
                  popovertarget="game-menu"
                  popovertargetaction="hide"
                  onClick={press}
                >
                  {label}
                </button>
              ))}
            </div>
          ))}
      </div>
    </>
  );
}
