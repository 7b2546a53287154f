import type { GameInfo } from "../api/types";
import { Pick } from "./forms";

/** A player's name without its temperament. */
export function levelOf(game: GameInfo, player: string | undefined): string | undefined {
  const levels = Object.entries(game.temperaments);
  return levels.find(([, players]) => players.some(({ id }) => id === player))?.[0] ?? player;
}

interface Props {
  game: GameInfo;
  player: string | undefined;
  pick(player: string): void;
}

/** It shows nothing for a player that has no temperaments. */
export function Temperament({ game, player, pick }: Props) {
  const choices = game.temperaments[levelOf(game, player) ?? ""];
  if (!choices) return null;
  return <Pick name="temperament" title="Temperament" choices={choices} value={player} pick={pick} />;
}
