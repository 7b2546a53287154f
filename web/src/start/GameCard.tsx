import { useState } from "preact/hooks";
import { HUMAN } from "../api/client";
import type { Choice, GameInfo, NewMatch } from "../api/types";

const FRIEND: Choice = {
  id: HUMAN,
  label: "A friend at this screen",
  help: "The table is hidden while you pass the screen, wherever there are secrets.",
};

/** One game, and the form that begins it. The first of every list is its default. */
export function GameCard({ game, begin }: { game: GameInfo; begin(request: NewMatch): Promise<void> }) {
  const opponents = [...game.computers, FRIEND];
  const [side, setSide] = useState(game.sides[0]?.id);
  const [opponent, setOpponent] = useState(opponents[0]?.id ?? HUMAN);
  const [scenario, setScenario] = useState(game.scenarios[0]?.id);
  const [options, setOptions] = useState<Record<string, string>>({});
  const [starting, setStarting] = useState(false);

  const submit = async (event: Event) => {
    event.preventDefault();
    setStarting(true);
    const players = Object.fromEntries(game.sides.map(({ id }) => [id, id === side ? HUMAN : opponent]));
    await begin({ game: game.id, players, scenario, options });
    setStarting(false);
  };
  const sides = game.sides.map(({ id, name }) => ({ id, label: name, help: "" }));

  return (
    <form class="game" onSubmit={submit} data-game={game.id}>
      <div class="heading">
        <div>
          <h2>{game.title}</h2>
          <p>{game.blurb}</p>
        </div>
        <button type="submit" class="primary" disabled={starting}>
          Play
        </button>
      </div>
      <Pick name="opponent" title="Opponent" choices={opponents} value={opponent} pick={setOpponent} />
      {opponent !== HUMAN && (
        <Pick name="side" title="Your side" choices={sides} value={side} pick={setSide} />
      )}
      {game.scenarios.length > 1 && (
        <Pick name="scenario" title="Scenario" choices={game.scenarios} value={scenario} pick={setScenario} />
      )}
      {game.options.length > 0 && (
        <details>
          <summary>Options: {game.options.map((option) => option.title).join(" · ")}</summary>
          {game.options.map(({ id, title, help, values }) => (
            <Pick
              key={id}
              name={id}
              title={title}
              help={help}
              choices={values}
              value={options[id] ?? values[0]?.id}
              pick={(value) => setOptions({ ...options, [id]: value })}
            />
          ))}
        </details>
      )}
      <small>Unofficial edition. {game.credit}</small>
    </form>
  );
}

interface PickProps {
  name: string;
  title: string;
  help?: string;
  choices: Choice[];
  value: string | undefined;
  pick(id: string): void;
}

function Pick({ name, title, help, choices, value, pick }: PickProps) {
  const explanation = [help, choices.find((choice) => choice.id === value)?.help].filter(Boolean).join(" ");
  return (
    <div class="pick" role="radiogroup" aria-label={title}>
      <span>{title}</span>
      <div>
        <div class="segments">
          {choices.map(({ id, label }) => (
            <label key={id}>
              <input type="radio" name={name} value={id} checked={id === value} onChange={() => pick(id)} />
              {label}
            </label>
          ))}
        </div>
        {explanation && <small>{explanation}</small>}
      </div>
    </div>
  );
}
