import type { Panel, Track } from "../api/types";
import { Cite, Facts, Grid, SourceTag } from "./Cite";

export function Panels({ panels }: { panels: Panel[] }) {
  return (
    <div class="panels scrolls">
      {panels.map((panel) => (
        <section key={panel.title} class="panel">
          <h2>
            {panel.title} <Cite section={panel.section} /> <SourceTag source={panel.source} />
          </h2>
          {panel.tracks.map((track) => (
            <TrackView key={track.label} track={track} />
          ))}
          {panel.text && <p>{panel.text}</p>}
          <Facts facts={panel.facts} />
          <Grid columns={panel.columns} rows={panel.rows} />
        </section>
      ))}
    </div>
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
