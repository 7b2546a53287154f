import { useState } from "preact/hooks";
import { invitationLink, seatLink, spectatorLink } from "../../../api/links";
import { remember } from "../../../api/stored";
import type { SideStyle } from "../../../api/types";
import type { Session } from "../../../session/session";
import { SideChip } from "../../../ui/Brand";
import { Dialog } from "../../../ui/Dialog";
import { CopyField, Field, NameField, useAttempt } from "../../../ui/forms";
import { NotificationSwitch } from "../../../ui/notifications";
import { HOST_IS_TRUSTED, ReachWarning } from "../../../ui/warnings";
import "./SeatDialogs.css";

export interface DialogProps {
  session: Session;
  close(): void;
}

export function LinksDialog({ session, close }: DialogProps) {
  const { state, access, api, playback } = session;
  const { match, sides, watch } = state;
  const [refusal, attempt] = useAttempt();
  const seated = sides.length > 0;
  return (
    <Dialog title="Links" wide onCancel={close}>
      <ReachWarning access={access} />
      {seated && api.secret && !session.linkProblem && (
        <section>
          <h3>Your seat, on another device</h3>
          <CopyField label="Seat link" text={seatLink(access, match.token, api.secret)} />
          <small>
            Open it there, and both devices work. Keep it to yourself: whoever has it plays as you.
          </small>
        </section>
      )}
      <section>
        <h3>For spectators</h3>
        <CopyField label="Spectator link" text={spectatorLink(access, match.token, watch)} />
        <small>They see only what both sides see, and not the chat.</small>
        {(seated || access.host) && (
          <button type="button" onClick={() => attempt(() => api.replaceLink("spectators"))}>
            Replace it, and disconnect the spectators
          </button>
        )}
        {refusal}
      </section>
      <section>
        <h3>A lost or leaked seat</h3>
        <small>
          {access.host
            ? "As the host, you can replace its link. The old one stops at once, and both players are told."
            : `Ask the host to replace its link. ${HOST_IS_TRUSTED}`}
        </small>
        {access.host &&
          playback.hexMap.sheet.sides.map((side) => (
            <Replacement key={side.id} session={session} side={side} />
          ))}
      </section>
    </Dialog>
  );
}

function Replacement({ session, side }: { session: Session; side: SideStyle }) {
  const { access, api, state } = session;
  const [asked, setAsked] = useState(false);
  const [invitation, setInvitation] = useState("");
  const [refusal, attempt] = useAttempt();
  const replace = async () => setInvitation((await api.replaceLink(side.id)).secret);
  return (
    <fieldset class="replacement" aria-label={`${side.name} seat`}>
      <SideChip side={side} />
      {invitation ? (
        <div>
          <CopyField label="New invitation" text={invitationLink(access, state.match, side.id, invitation)} />
          <small>Send it to that player now: it is shown only this once.</small>
        </div>
      ) : (
        <button
          type="button"
          class={asked ? "primary" : ""}
          onClick={() => (asked ? attempt(replace) : setAsked(true))}
        >
          {asked
            ? `Yes, replace ${state.sides.includes(side.id) ? "my own" : "the old"} link`
            : "Replace this link…"}
        </button>
      )}
      {refusal}
    </fieldset>
  );
}

export function SeatDialog({ session, close }: DialogProps) {
  const { access, state } = session;
  const side = state.view.side ?? "";
  const [name, setName] = useState(state.match.names[side] ?? "");
  const [address, setAddress] = useState("");
  const [refusal, attempt] = useAttempt();
  const services = access.host ? ["any service"] : access.services;
  const kinds = [
    access.mail && "an e-mail address",
    services.length > 0 && `an Apprise address for ${services.join(", ")}`,
  ].filter(Boolean);
  const save = async () => {
    await session.changeSeat({ side, name, notify: address.trim() || null });
    remember("name", name);
    close();
  };
  return (
    <Dialog title="Name and notifications" accept="Save" wide onCancel={close} onAccept={() => attempt(save)}>
      <NameField value={name} write={setName} />
      <section>
        <h3>When it is your move</h3>
        <small>The tab's title always says so.</small>
        <NotificationSwitch />
        {kinds.length > 0 ? (
          <Field
            title="Send notifications to"
            limit={500}
            placeholder={
              state.notified
                ? "An address is stored"
                : access.mail
                  ? "you@example.org"
                  : `${access.services[0] ?? "discord"}://…`
            }
            value={address}
            write={setAddress}
          >
            Give {kinds.join(", or ")}. Your opponent never sees it.
          </Field>
        ) : (
          <small>The host has not set up e-mail or a chat service.</small>
        )}
        {state.notified && (
          <button type="button" onClick={() => attempt(() => session.changeSeat({ side, notify: "" }))}>
            Stop sending notifications
          </button>
        )}
      </section>
      {refusal}
    </Dialog>
  );
}
