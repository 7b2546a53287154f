import type { Match } from "../api/types";

/** Marks a game that came from a file whose actions today's rules do not bear out. */
export function Unchecked({ match }: { match: Match }) {
  return match.unchecked ? (
    <span class="tag warning" title={match.unchecked}>
      Unchecked
    </span>
  ) : null;
}
