/** The host's key and settings. */

import { useState } from "preact/hooks";
import { server } from "../api/client";
import { keyring } from "../api/keyring";
import type { Access } from "../api/types";
import { Dialog } from "../ui/Dialog";
import { CopyField, Field, useAttempt } from "../ui/forms";
import { ReachWarning } from "./trust";

/** Takes the key or the whole link that holds it. A wrong one leaves the old in place. */
export async function takeHostKey(typed: string): Promise<void> {
  const key = typed.trim().split("/").at(-1) ?? "";
  if (!/^[\w-]+$/.test(key) || !(await server.access(key)).host)
    throw new Error("This is not the host's key. It is in the file host.key, in the server's data folder.");
  keyring.keepHostKey(key);
}

export function HostKeyDialog({ close }: { close(): void }) {
  const [key, setKey] = useState("");
  const [refusal, attempt] = useAttempt();
  return (
    <Dialog
      title="Are you the host?"
      accept="Use this key"
      wide
      onCancel={close}
      onAccept={() => attempt(() => takeHostKey(key).then(close))}
    >
      <Field title="Host's key" value={key} write={setKey}>
        It is in the file host.key, in the server's data folder. This browser will keep it.
      </Field>
      {refusal}
    </Dialog>
  );
}

export function SettingsDialog({ access, close }: { access: Access; close(): void }) {
  const { anyone_creates = false, announce = [], mail = "", services = [] } = access.settings ?? {};
  const [form, setForm] = useState({
    anyone_creates,
    mail,
    announce: announce.join(" "),
    services: services.join(" "),
  });
  const [refusal, attempt] = useAttempt();
  const field = (name: "mail" | "announce" | "services") => ({
    value: form[name],
    write: (value: string) => setForm({ ...form, [name]: value }),
  });
  const save = async () => {
    await server.configure({
      anyone_creates: form.anyone_creates,
      mail: form.mail.trim(),
      announce: form.announce.match(/\S+/g) ?? [],
      services: form.services.match(/[^\s,]+/g) ?? [],
    });
    close();
  };
  const forgetKey = () => {
    keyring.keepHostKey(null);
    close();
  };
  return (
    <Dialog title="Host's settings" accept="Save" wide onCancel={close} onAccept={() => attempt(save)}>
      <ReachWarning access={access} />
      {access.url && (
        <section>
          <h3>Others reach this server at</h3>
          <CopyField label="Address of this server" text={access.url} />
        </section>
      )}
      <section>
        <label class="tick">
          <input
            type="checkbox"
            checked={form.anyone_creates}
            onChange={(event) => setForm({ ...form, anyone_creates: event.currentTarget.checked })}
          />
          Anyone who reaches this server may create games
        </label>
      </section>
      <section>
        <h3>Notifications</h3>
        <small>These are all optional, and are written as Apprise addresses.</small>
        <Field title="Mail account" placeholder="mailtos://user:password@example.org" {...field("mail")}>
          To send from. With one, players can give an e-mail address.
        </Field>
        <Field title="Chat services" placeholder="discord tgram ntfy" {...field("services")}>
          The kinds of address that players may give. One such as json lets them make this server call any
          host.
        </Field>
        <Field title="Announce to" placeholder="discord://id/token" {...field("announce")}>
          Told of every online game's turns, such as a club's channel. Put spaces between addresses.
        </Field>
      </section>
      {keyring.hostKey() && (
        <section>
          <button type="button" onClick={forgetKey}>
            Remove the host's key from this browser
          </button>
        </section>
      )}
      {refusal}
    </Dialog>
  );
}
