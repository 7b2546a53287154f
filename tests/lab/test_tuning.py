from math import exp
from random import Random

import msgspec
import pytest
from typer.testing import CliRunner

from hexfront import BadInput
from hexfront.cli import app
from hexfront.engine.strategy import Weights
from hexfront.lab.tuning import fitting

GAME = "freezing-inferno"


def examples(count):
    """The true log-odds are twice `lead`, less `backwards`."""
    random = Random(1)
    for _ in range(count):
        lead, noise, backwards = (random.gauss(0, 1) for _ in range(3))
        features = {"constant": 1.0, "lead": lead, "noise": noise, "backwards": backwards}
        yield features, random.random() < 1 / (1 + exp(backwards * 0.5 - 2 * lead))


def test_the_evaluator_learns_what_matters_and_never_turns_a_sign():
    weights = fitting.fit_features([([(0.0, each), (1.0, each)], won) for each, won in examples(2000)])

    assert weights["lead"] == pytest.approx((2, 2), abs=0.3)
    assert max(weights["noise"]) < 0.15
    assert weights["backwards"] == (0, 0)


def test_the_weights_of_an_objective_move_from_the_guesses_to_the_truth():
    guesses = {"constant": -1.0, "lead": 0.5, "noise": 0.0, "backwards": -2.0}

    weights = fitting.fit_objectives(list(examples(2000)), guesses, 2000)

    assert weights == pytest.approx({"constant": 0, "lead": 2, "noise": 0, "backwards": -0.5}, abs=0.2)


def test_the_command_writes_weights_that_depend_on_the_seed_and_goes_on_from_them(tmp_path):
    def run(name, *flags):
        result = CliRunner().invoke(
            app, ["tune", GAME, str(tmp_path / name), "--games", "1", "--jobs", "1", *flags]
        )
        assert result.exit_code == 0, result.output
        return msgspec.json.decode((tmp_path / name).read_bytes(), type=Weights)

    first = run("a.json", "--afresh")

    assert first == run("b.json", "--afresh")
    assert first.games == 1
    assert first.objectives
    assert run("a.json").games == 2


@pytest.mark.parametrize("text", ["[]", '{"parameters": {"german": {"zeal": 1}}}', "\xff"])
def test_a_file_that_holds_no_weights_is_refused_and_kept(tmp_path, text):
    (file := tmp_path / "weights.json").write_text(text, encoding="latin-1")

    result = CliRunner().invoke(app, ["tune", GAME, str(file)])

    assert isinstance(result.exception, BadInput)
    assert "does not hold weights" in str(result.exception)
    assert file.read_text(encoding="latin-1") == text
