import type { Match } from "../api/types";

/** Marks a game that came from a file whose actions could not be verified with today's rules. */
export function Unchecked({ match }: { match: Match }) {
  return match.unchecked ? (
    <span class="tag warning" title={match.unchecked}>
      Unchecked
    </span>
  ) : null;
}
