import { useState } from "preact/hooks";
import { HUMAN, TOSS } from "../api/client";
import type { Access, Choice, GameInfo, NewMatch } from "../api/types";
import { HOST_IS_TRUSTED, POST_IS_TRUST, ReachWarning } from "../remote/trust";
import { NameField } from "../ui/forms";
import { recall, remember } from "../ui/stored";

const FRIENDS: Choice[] = [
  {
    id: HUMAN,
    label: "A friend at this screen",
    help: "The table is hidden while you pass the screen, wherever there are secrets.",
  },
  {
    id: "online",
    label: "A friend online",
    help: `You get a link to send them. Play live, or a few moves a day. ${HOST_IS_TRUSTED}`,
  },
  {
    id: "post",
    label: "A friend by turn file",
    help: `You each run hexfront, and e-mail a file after each turn. ${POST_IS_TRUST}`,
  },
];
const BY_TOSS: Choice = { id: TOSS, label: "Toss for it", help: "" };

interface Props {
  game: GameInfo;
  access: Access;
  begin(request: NewMatch): Promise<void>;
}

/** One game, and the form that begins it. The first scenario, and each option's first value, is the default. */
export function GameCard({ game, access, begin }: Props) {
  const opponents = [...game.computers, ...FRIENDS];
  const [pickedSide, setSide] = useState(game.sides[0]?.id);
  const [opponent, setOpponent] = useState(game.usual_computer);
  const [scenario, setScenario] = useState(game.scenarios[0]?.id);
  const [options, setOptions] = useState<Record<string, string>>({});
  const [starting, setStarting] = useState(false);
  const [name, setName] = useState(() => recall("name", ""));
  const mode = opponent === "online" || opponent === "post" ? opponent : "screen";
  const side = mode === "screen" && pickedSide === TOSS ? game.sides[0]?.id : pickedSide;

  const submit = async (event: Event) => {
    event.preventDefault();
    setStarting(true);
    const players = Object.fromEntries(game.sides.map(({ id }) => [id, id === side ? HUMAN : opponent]));
    if (mode === "online") remember("name", name);
    const seating = { screen: { players }, online: { side, name }, post: { side } };
    await begin({ game: game.id, scenario, options, mode, ...seating[mode] });
    setStarting(false);
  };
  const sides = game.sides.map(({ id, name }) => ({ id, label: name, help: "" }));
  if (mode !== "screen") sides.push(BY_TOSS);

  if (!access.may_create)
    return (
      <section class="game" data-game={game.id}>
        <div>
          <h2>{game.title}</h2>
          <p>{game.blurb}</p>
        </div>
        <small>Unofficial edition. {game.credit}</small>
      </section>
    );
  return (
    <form class="game" onSubmit={submit} data-game={game.id}>
      <div class="heading">
        <div>
          <h2>{game.title}</h2>
          <p>{game.blurb}</p>
        </div>
        <button type="submit" class="primary" disabled={starting}>
          {mode === "online" ? "Invite" : "Play"}
        </button>
      </div>
      <Pick name="opponent" title="Opponent" choices={opponents} value={opponent} pick={setOpponent} />
      {opponent !== HUMAN && (
        <Pick name="side" title="Your side" choices={sides} value={side} pick={setSide} />
      )}
      {mode === "online" && <NameField value={name} write={setName} />}
      {mode === "online" && <ReachWarning access={access} />}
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

export function Pick({ name, title, help, choices, value, pick }: PickProps) {
  const explanation = [help, choices.find((choice) => choice.id === value)?.help].filter(Boolean).join(" ");
  return (
    <div class="pick" role="radiogroup" aria-label={title}>
      <span>{title}</span>
      <div>
        <div class="segments">
          {choices.map(({ id, label }) => [
            id === HUMAN && <hr key="friends" />,
            <label key={id}>
              <input type="radio" name={name} value={id} checked={id === value} onChange={() => pick(id)} />
              {label}
            </label>,
          ])}
        </div>
        {explanation && <small>{explanation}</small>}
      </div>
    </div>
  );
}
