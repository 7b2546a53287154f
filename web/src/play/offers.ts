import type { Offer, Piece } from "../api/types";

/** The offer that takes back a mere selection. Escape takes it, and it gets no button. */
export const DESELECT = "undo";

/** The offers that a click means, given the hex and the counter that it hit. More than one needs a chooser. */
export function offersAt(offers: Offer[], pieces: Piece[], hex: string, hit: string | null): Offer[] {
  const here = pieces.filter((piece) => piece.hex === hex);
  const offersFor = (some: Piece[]) =>
    offers.filter((offer) => offer.hex === null && some.some((piece) => piece.id === offer.piece));
  const forHex = offers.filter((offer) => offer.hex === hex);
  const struck = here.find((piece) => piece.id === hit);
  if (!struck) return forHex.length > 0 ? forHex : offersFor(here);

  // Aircraft and ground pieces in one hex are drawn apart. A hex offer concerns the kind that is in hand.
  const inHand = pieces.find((piece) => piece.active);
  const apart = here.some((piece) => piece.aloft !== struck.aloft) && inHand?.aloft !== struck.aloft;
  const forStack = offersFor(here.filter((piece) => piece.aloft === struck.aloft));
  if (forHex.length > 0) return apart && forStack.length > 0 ? forStack : forHex;
  return forStack;
}

/** The offers that are buttons, in rows by group. Those without one come first, so that they keep their place. */
export function buttonRows(offers: Offer[]): [string, Offer[]][] {
  const buttons = offers.filter(
    ({ hex, piece, action }) => hex === null && piece === null && action !== DESELECT,
  );
  const groups = [...new Set(buttons.map((offer) => offer.group))].sort((a, b) => Number(!b) - Number(!a));
  return groups.map((group) => [group, buttons.filter((offer) => offer.group === group)]);
}
