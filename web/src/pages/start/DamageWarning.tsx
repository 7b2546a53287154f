import { useState } from "preact/hooks";
import { server } from "../../api/client";
import { useLoaded } from "../../ui/Loading";
import "./DamageWarning.css";

/** Tells the host, on the start page, what is wrong with the stored games. */
export function DamageWarning({ report }: { report(error: unknown): void }) {
  const [damage] = useLoaded(() => server.damage());
  const [dismissed, setDismissed] = useState(false);
  if (!damage?.message || dismissed) return null;
  return (
    <section class="notice damage" role="alert">
      <div>
        <h2>Your stored games are damaged</h2>
        <p>{damage.message}</p>
      </div>
      {damage.can_dismiss && (
        <button type="button" onClick={() => server.dismissDamage().then(() => setDismissed(true), report)}>
          Go on without them
        </button>
      )}
    </section>
  );
}
