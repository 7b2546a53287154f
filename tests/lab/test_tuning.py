from random import Random

import msgspec
import pytest
from typer.testing import CliRunner

from hexfront import BadInput
from hexfront.ai.weights import Weights
from hexfront.cli import app
from hexfront.lab.batch import Batch, BatchSpec
from hexfront.lab.tuning import fitting, tune, tuner
from hexfront.lab.tuning.self_play import TrainingGame

GAME = "fighting-formations"


def test_the_parameter_that_wins_games_moves_and_most_others_stay(monkeypatch):
    random = Random(1)

    def rigged(spec, weights, number):
        names = ("haste", "danger", "rally", "crossing", "melee", "storm", "seize")
        steps = {side: {name: random.choice((-1, 1)) for name in names} for side in ("american", "german")}
        margin = 0.4 * steps["american"]["haste"] + 0.4 * steps["german"]["danger"] + random.gauss(0, 1)
        return TrainingGame(steps, margin, float(margin > 0), random.gauss(0, 1), [(0.5, {"constant": 1.0})])

    monkeypatch.setattr(tuner, "play_training_game", rigged)
    *_, last = tune(BatchSpec.of(Batch(GAME)), Weights(), 240, 0.03, 1)

    american, german = (last.weights.parameters[side] for side in ("american", "german"))
    assert american["haste"] > 2
    assert german["danger"] < 0.4
    assert len(american) + len(german) < 9
    assert last.weights.games == 240


def test_the_evaluator_learns_what_matters_and_never_turns_a_sign():
    random, games = Random(1), []
    for _ in range(300):
        lead, noise, backwards = (random.gauss(0, 0.5) for _ in range(3))
        features = {"constant": 1.0, "lead": lead, "noise": noise, "backwards": backwards}
        margin = 2 * lead - backwards + random.gauss(0, 0.2)
        games.append(TrainingGame({}, margin, float(margin > 0), 0, [(0.0, features), (1.0, features)]))

    weights, confidence = fitting.fit_evaluator(games)

    assert weights["lead"] == pytest.approx((2, 2), abs=0.25)
    assert max(*weights["noise"], *weights["backwards"]) < 0.25
    assert min(weights["backwards"]) > 0
    assert min(confidence) > 1


def test_the_command_writes_weights_that_depend_on_the_seed_and_goes_on_from_them(tmp_path):
    def run(name, *flags):
        result = CliRunner().invoke(
            app, ["tune", GAME, str(tmp_path / name), "--games", "2", "--jobs", "1", *flags]
        )
        assert result.exit_code == 0, result.output
        return msgspec.json.decode((tmp_path / name).read_bytes(), type=Weights)

    first = run("a.json", "--afresh")

    assert first == run("b.json", "--afresh")
    assert first.games == 2
    assert run("a.json").games == 4


@pytest.mark.parametrize("text", ["[]", '{"parameters": {"german": {"zeal": 1}}}', "\xff"])
def test_a_file_that_holds_no_weights_is_refused_and_kept(tmp_path, text):
    (file := tmp_path / "weights.json").write_text(text, encoding="latin-1")

    result = CliRunner().invoke(app, ["tune", GAME, str(file)])

    assert isinstance(result.exception, BadInput)
    assert "does not hold weights" in str(result.exception)
    assert file.read_text(encoding="latin-1") == text
