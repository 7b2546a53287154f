import { useState } from "preact/hooks";
import type { Offer, Piece, Prompt } from "../api/types";
import type { Atlas } from "../map/atlas";
import { buttonRows } from "../play/offers";
import { Cite } from "./Cite";
import { OfferDetail, PieceSummary } from "./HexCard";
import { OddsView } from "./OddsView";

interface Props {
  atlas: Atlas;
  prompt: Prompt;
  offers: Offer[];
  inHand: Piece | undefined;
  take(offer: Offer): void;
}

/** The offers that are buttons, under the roll or the piece that they concern. */
export function Orders({ atlas, prompt, offers, inHand, take }: Props) {
  const [pointed, setPointed] = useState<string | null>(null);
  const saysMore = ({ odds, detail }: Offer) =>
    detail || (odds && JSON.stringify(odds) !== JSON.stringify(prompt.odds));
  const explained = offers.find((offer) => offer.action === pointed && saysMore(offer));
  const rows = buttonRows(offers);
  if (rows.length === 0 && !prompt.odds && !inHand) return null;
  return (
    <section class="orders" aria-label="Orders" onPointerLeave={() => setPointed(null)}>
      <div class="scrolls">
        {rows.map(([group, buttons]) => (
          <fieldset key={group} class={group ? "buttons grouped" : "buttons"}>
            {group && <legend>{group}</legend>}
            {buttons.map((offer) => (
              <button
                key={offer.action}
                type="button"
                class={offer.primary ? "primary" : ""}
                data-action={offer.action}
                onClick={() => take(offer)}
                onPointerEnter={() => setPointed(offer.action)}
                onFocus={() => setPointed(offer.action)}
              >
                {offer.label}
                {offer.primary && <kbd>Enter</kbd>}
              </button>
            ))}
            {[...new Set(buttons.map((offer) => (offer.odds || offer.detail ? "" : offer.section)))].map(
              (section) => (
                <Cite key={section} section={section} />
              ),
            )}
          </fieldset>
        ))}
        {prompt.odds ? (
          <OddsView odds={prompt.odds} />
        ) : (
          inHand && <PieceSummary atlas={atlas} piece={inHand} />
        )}
      </div>
      {explained && (
        <div class="beside">
          <div class="card">
            <OfferDetail offer={explained} />
          </div>
        </div>
      )}
    </section>
  );
}
