import type { Session } from "../../../session/session";
import "./StandingOrders.css";

/** A selector for each standing order: all of them with their help, or `only` some, beside a prompt. */
export function StandingOrders({ session, only }: { session: Session; only?: string[] }) {
  const { unsavedOrders, state, connection } = session;
  const options = state.standing.options.filter(({ id }) => !only || only.includes(id));
  if (options.length === 0) return null;
  return (
    <fieldset class="standing">
      <legend>{only ? "Answer this for me from now on" : "Standing orders"}</legend>
      {!only && <p>They answer for you at once. Your opponent is not told of them.</p>}
      {options.map(({ id, title, help, values }) => (
        <label key={id} title={only && help}>
          <span>{title}</span>
          <select
            name={id}
            value={unsavedOrders[id] ?? state.standing.values[id]}
            onChange={({ currentTarget }) => {
              currentTarget.blur();
              session.giveOrders({ [id]: currentTarget.value });
            }}
          >
            {values.map((value) => (
              <option key={value.id} value={value.id}>
                {value.label}
              </option>
            ))}
          </select>
          {id in unsavedOrders && connection.status === "down" && (
            <small class="unsent">Not saved yet. Keep this page open until the server is back.</small>
          )}
          {!only && <small>{help}</small>}
        </label>
      ))}
    </fieldset>
  );
}
