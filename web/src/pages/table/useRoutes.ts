import { signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { isShortened } from "../../api/shortState";
import type { Moves, Offer } from "../../api/types";
import { keyOf } from "../../session/offers";

/**
 * Moves come without their routes and details. Those of all the offers are fetched when one is first `wanted`.
 * It gives a function that finds an offer in full, once that has arrived.
 */
export function useRoutes(offers: Offer[], wanted: Offer[], askMoves: () => Promise<Moves>) {
  const routes = useMemo(() => ({ asked: false, moves: signal(new Map<string, Offer>()) }), [offers]);
  const missing = wanted.filter(isShortened).map(keyOf).join();
  useEffect(() => {
    if (!missing || routes.asked) return;
    routes.asked = true;
    askMoves().then(
      (reply) => {
        routes.moves.value = new Map(reply.offers.map((offer) => [keyOf(offer), offer]));
      },
      () => {
        routes.asked = false; // The move can be made without its route. Pointing at another hex tries again.
      },
    );
  }, [routes, missing]);
  return (offer: Offer): Offer => (isShortened(offer) && routes.moves.value.get(keyOf(offer))) || offer;
}
