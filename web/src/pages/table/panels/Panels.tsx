import { useState } from "preact/hooks";
import type { Card, Offer, Panel, Track } from "../../../api/types";
import type { Atlas } from "../../../map/hexMap";
import type { Stage } from "../../../session/playback";
import { SCROLLS } from "../../../ui/keys";
import { useWatched } from "../../../ui/watched";
import { Cite, Facts, Grid, SourceTag } from "../Cite";
import { OfferDetail } from "../HexCard";
import { Cards, CardText, Cup, GaugeView, Handle, Ladder } from "./PanelParts";

export function Panels({ stage, pinned = false }: { stage: Stage; pinned?: boolean }) {
  return (
    <div class="panels scrolls" {...SCROLLS}>
      {stage.scene.panels
        .filter((panel) => panel.pinned === pinned)
        .map((panel) => (
          <PanelView key={panel.title} atlas={stage.atlas} panel={panel} />
        ))}
    </div>
  );
}

/** The panels that are always in view have a column of their own, where their cards and cubes can be played. */
export function PinnedPanels(props: { stage: Stage; offers: Offer[]; take(offer: Offer): void }) {
  const { stage, offers, take } = props;
  useWatched(stage);
  const [subject, explain] = useState<Offer | Card | null>(null);
  const { panels } = stage.scene;
  const offer = offers.find((offer) => offer === subject);
  const id = subject && "id" in subject && subject.id;
  const card = panels.flatMap((panel) => panel.cards).find((card) => card.id === id);
  return (
    <aside class="pinned-panels" aria-label="Tracks" onPointerLeave={() => explain(null)}>
      <Handle.Provider value={{ offers, take, explain }}>
        <Panels stage={stage} pinned />
      </Handle.Provider>
      {(offer || card) && (
        <div class="beside">
          <div class="card">{offer ? <OfferDetail offer={offer} /> : card && <CardText card={card} />}</div>
        </div>
      )}
    </aside>
  );
}

function PanelView({ atlas, panel }: { atlas: Atlas; panel: Panel }) {
  return (
    <section class="panel">
      <h2>
        {panel.title} <Cite section={panel.section} /> <SourceTag source={panel.source} />
      </h2>
      {panel.gauges.map((gauge) => (
        <GaugeView key={gauge.label} atlas={atlas} gauge={gauge} named={gauge.label !== panel.title} />
      ))}
      {panel.tracks.map((track) => (
        <TrackView key={track.label} track={track} />
      ))}
      <Ladder atlas={atlas} rungs={panel.ladder} />
      <Cup atlas={atlas} chits={panel.chits} />
      <Cards cards={panel.cards} />
      {panel.text && <p>{panel.text}</p>}
      <Facts facts={panel.facts} />
      <Grid columns={panel.columns} rows={panel.rows} />
    </section>
  );
}

function TrackView({ track }: { track: Track }) {
  return (
    <div class="track">
      <div>
        {track.label} <Cite section={track.section} />
      </div>
      <ol>
        {track.spaces.map((space, index) => (
          <li key={index} aria-current={index === track.at}>
            {space}
          </li>
        ))}
      </ol>
      {track.note && <small>{track.note}</small>}
    </div>
  );
}
