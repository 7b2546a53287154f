import type { Odds, Outcome } from "../api/types";
import { Facts } from "./Cite";

/** Narrower than this, a stretch of the bar has no room for its code. */
const LABELLED_CHANCE = 0.1;

export function OddsView({ odds }: { odds: Odds }) {
  return (
    <div class="odds">
      <h3>{odds.title}</h3>
      <Facts facts={odds.facts} />
      <div class="outcome-bar" aria-hidden="true">
        {odds.outcomes.map((outcome) => (
          <span key={outcome.code} class={outcome.favours} style={{ flexGrow: outcome.chance }}>
            {outcome.chance >= LABELLED_CHANCE && outcome.code}
          </span>
        ))}
      </div>
      <table class="outcomes">
        <tbody>
          {odds.outcomes.map((outcome) => (
            <tr key={outcome.code}>
              {odds.outcomes.some(({ faces }) => faces.length > 0) && (
                <td class="faces" title="The rolls that give it">
                  {faces(outcome)}
                </td>
              )}
              <td>
                <span class={`code ${outcome.favours}`}>{outcome.code}</span>
              </td>
              <td class="meaning">{outcome.meaning}</td>
              <td class="chance">{+(outcome.chance * 100).toFixed(1)}%</td>
            </tr>
          ))}
        </tbody>
      </table>
      <Facts facts={odds.notes} />
    </div>
  );
}

function faces({ faces }: Outcome): string {
  const [first = 0, last = 0] = [faces[0], faces.at(-1)];
  return faces.length > 1 && last - first === faces.length - 1 ? `${first}–${last}` : faces.join(", ");
}
