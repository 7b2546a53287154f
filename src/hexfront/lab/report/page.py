"""The figures of each section of the report. With two runs, they are batches A and B of a comparison."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.metadata import version
from statistics import fmean
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from hexfront.lab import intervals
from hexfront.lab.batch import Played, Run
from hexfront.lab.intervals import Estimate
from hexfront.lab.report import front_maps
from hexfront.lab.report.charts import NEUTRAL, LineChart, Series, colour_of

Runs = dict[str, Run]  # by letter; a single run has none


class _Share(NamedTuple):
    letter: str
    label: str
    colour: str
    games: int
    total: int

    @property
    def rate(self) -> Estimate:
        return intervals.share(self.games, self.total)


class _Change(NamedTuple):
    label: str
    colour: str
    a: Estimate
    b: Estimate
    unit: str = ""

    @property
    def change(self) -> Estimate:
        return intervals.change(self.a, self.b)


class _Losses(NamedTuple):
    letter: str
    label: str
    values: list[int]  # of each game
    mean: float
    interval: Estimate | None
    by_turn: Series


def as_html(batches: Sequence[Run]) -> bytes:
    runs = dict(zip("AB" if len(batches) > 1 else [""], batches, strict=True))
    losses = list(_losses(runs))
    page = _templates().get_template("page.html")
    return page.render(
        version=version("hexfront"),
        rules=batches[0].rules,
        letters=list(runs),
        settings=_settings(runs),
        changes=list(_changes(*batches)) if len(batches) > 1 else [],
        side_wins=list(_side_wins(runs)),
        player_wins=list(_player_wins(runs)),
        levels=list(_levels(runs)),
        losses=losses,
        loss_chart=LineChart([each.by_turn for each in losses]),
        fronts=dict(_fronts(runs)),
        failures=[
            (letter, failure, run.batch.save_path(failure.game, failed=True))
            for letter, run in runs.items()
            for failure in run.report().failures
        ],
    ).encode(errors="replace")


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,  # pack names, place names and errors are users' text
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["shown"] = format  # as in `rate|shown(".1%")`
    templates.globals.update(colour_of=colour_of, HEAT=front_maps.HEAT, CONTACT=front_maps.CONTACT)
    return templates


def _finished(run: Run) -> list[Played]:
    return [played for played in run.games() if played.result is not None]


def _settings(runs: Runs) -> dict[str, list[str]]:
    """Each setting's value in each run."""

    def facts(run: Run) -> dict[str, str]:
        batch, setup, report = run.batch, run.spec.setup, run.report()
        own_files = Counter(run.spec.pack.sources.values())["owner"]
        options = [o for o in run.rules.options if any(_is_set(each, o.name) for each in runs.values())]
        failed = f"; {report.errors:,} failed" if report.errors else ""
        return {
            "Scenario": next(
                each.title for each in run.rules.scenarios_in(run.spec.pack) if each.id == setup.scenario
            ),
            "Players": " against ".join(batch.players) + (", changing sides" if batch.swap else ""),
            "Games": f"{report.games:,} from seed {batch.seed}{failed}",
            **{option.title: option.values[setup.options[option.name]] for option in options},
            "Other options" if options else "Options": "The defaults",
            "Pack": f"{batch.pack} (changes {own_files} of the files)" if batch.pack else "The house pack",
        }

    columns = [facts(run) for run in runs.values()]
    return {label: [column[label] for column in columns] for label in columns[0]}


def _is_set(run: Run, name: str) -> bool:
    return run.spec.setup.options[name] != run.rules.make_setup(None, None).options[name]


def _changes(first: Run, second: Run) -> Iterator[_Change]:
    games = _finished(first), _finished(second)
    if not all(games):
        return
    for side in first.rules.sides:
        shares = (intervals.share(run.report().wins[side.id], len(_finished(run))) for run in (first, second))
        before, after = (Estimate(*(100 * each for each in share)) for share in shares)
        yield _Change(f"{side.name}: wins", colour_of(side), before, after, "%")
    for side in first.rules.sides:
        a, b = (intervals.mean([played.losses[side.id] for played in each]) for each in games)
        if a and b:
            yield _Change(f"{side.name}: losses", colour_of(side), a, b)
    a, b = (intervals.mean([played.turns for played in each]) for each in games)
    if a and b:
        yield _Change("Turns played", NEUTRAL, a, b)


def _side_wins(runs: Runs) -> Iterator[_Share]:
    for letter, run in runs.items():
        report, total = run.report(), len(_finished(run))
        for side in run.rules.sides:
            yield _Share(letter, side.name, colour_of(side), report.wins[side.id], total)
        if report.draws:
            yield _Share(letter, "Draw", NEUTRAL, report.draws, total)


def _player_wins(runs: Runs) -> Iterator[_Share]:
    for letter, run in runs.items():
        by_player, games = run.report().wins_by_player, _finished(run)
        for name, wins in by_player.items() if len(by_player) > 1 else ():
            yield _Share(letter, name, NEUTRAL, wins, len(games))
            for side in run.rules.sides if run.batch.swap else ():
                results = [each.result for each in games if each.result and each.players[side.id] == name]
                won = sum(result.winner == side.id for result in results)
                yield _Share(letter, f"{name} as {side.name}", colour_of(side), won, len(results))


def _levels(runs: Runs) -> Iterator[_Share]:
    for letter, run in runs.items():
        results = [played.result for played in run.games() if played.result]
        winners = [(side.id, side.name, colour_of(side)) for side in run.rules.sides]
        for winner, name, colour in (*winners, (None, "Draw", NEUTRAL)):
            levels = Counter(each.level for each in results if each.winner == winner)
            for level, count in levels.most_common():
                label = name if level.lower() == name.lower() else f"{name}: {level}"
                yield _Share(letter, label, colour, count, len(results))


def _losses(runs: Runs) -> Iterator[_Losses]:
    for letter, run in runs.items():
        games = _finished(run)
        histories = [played.by_turn for played in games if played.by_turn]
        for side in run.rules.sides if histories else ():
            values = [played.losses[side.id] for played in games]
            # A game that is over keeps its last figure.
            by_turn = {
                number: fmean(
                    max([0, *(t.losses[side.id] for t in each if t.number <= number)]) for each in histories
                )
                for number in range(max(each[-1].number for each in histories) + 1)
            }
            series = Series(colour_of(side), letter == "B", by_turn)
            yield _Losses(letter, side.name, values, fmean(values), intervals.mean(values), series)


def _fronts(runs: Runs) -> Iterator[tuple[str, front_maps.Maps]]:
    for letter, run in runs.items():
        if histories := [played.by_turn for played in run.games() if played.by_turn]:
            yield letter, front_maps.maps(run.spec.new_game(0).sheet(), histories)
