import { useMemo, useRef } from "preact/hooks";
import type { Cell, LogLine, Offer, Scene } from "../../api/types";

/** This many lines of a long move are read out. The log has the rest. */
const LINES_READ = 6;

/** Tells a screen reader what has just been written in the log. */
export function Announcer({ log }: { log: LogLine[] }) {
  const announced = useRef(log.length);
  const news = useMemo(() => {
    const lines = log.slice(announced.current || log.length).filter(({ kind }) => kind !== "reason");
    announced.current = log.length;
    return lines
      .slice(-LINES_READ)
      .map(({ text, roll }) => (roll == null ? text : `Rolled ${roll}. ${text}`));
  }, [log.length]);
  return (
    <p class="visually-hidden spoken-log" aria-live="polite">
      {news.join(" ")}
    </p>
  );
}

/** What is at the keyboard's cursor, and what Space would do there. */
export function described(cell: Cell, scene: Scene, offers: Offer[], refusal: string): string {
  const pieces = scene.pieces
    .filter(({ hex }) => hex === cell.hex)
    .map(({ name, factors, badges }) =>
      [name, factors, ...badges.map(({ meaning }) => meaning)].filter(Boolean).join(", "),
    );
  const markers = scene.markers.filter(({ hex }) => hex === cell.hex).map(({ label }) => label);
  const [offer] = offers;
  const odds =
    offer?.odds?.outcomes.map(({ meaning, chance }) => `${Math.round(chance * 100)}% ${meaning}`) ?? [];
  const action = offer
    ? `Space: ${offers.length > 1 ? `${offers.length} choices, such as ` : ""}${offer.label}`
    : refusal;
  return [`${cell.number || cell.hex}, ${cell.title}`, ...pieces, ...markers, action, ...odds]
    .filter(Boolean)
    .join(". ");
}
