"""The report's sections. With two runs, they are A and B of a comparison."""

from collections import Counter
from collections.abc import Sequence
from importlib.metadata import version
from importlib.resources import files
from statistics import fmean

from hexfront.lab import intervals
from hexfront.lab.batch import Played, Run
from hexfront.lab.intervals import Estimate
from hexfront.lab.report import front_maps
from hexfront.lab.report.charts import NEUTRAL, bar, colour_of, lines_by_turn, swatch
from hexfront.lab.report.markup import Markup, note, table, tag

LISTED_FAILURES = 50
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def as_html(runs: Sequence[Run]) -> bytes:
    rules = runs[0].rules
    named = dict(zip("AB" if len(runs) > 1 else [""], runs, strict=True))
    sections = {
        "What was played": _settings(named),
        "From A to B": _comparison(*runs) if len(runs) > 1 else [],
        "Win rates": _win_rates(named),
        "Victory levels": _levels(named),
        "Losses": _losses(named),
        "The front, turn by turn": _fronts(named),
        "Failed games": _failures(named),
    }
    body = tag(
        "main",
        tag(
            "header", tag("p", f"hexfront {version('hexfront')} · simulation report"), tag("h1", rules.title)
        ),
        *(tag("section", tag("h2", title), *parts) for title, parts in sections.items() if parts),
    )
    head = (
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        + tag("title", f"{rules.title}: simulation report")
        + tag("style", Markup((files(__package__) / "style.css").read_text(encoding="utf-8")))
    )
    page = tag("html", tag("head", Markup(head)), tag("body", body), lang="en")
    return f"<!doctype html>{page}".encode(errors="replace")


def _finished(run: Run) -> list[Played]:
    return [played for played in run.games() if played.result is not None]


def _labelled(letter: str, text: object) -> Markup:
    return tag("span", *([tag("em", letter)] if letter else []), text)


def _settings(named: dict[str, Run]) -> list[Markup]:
    def facts(run: Run) -> dict[str, str]:
        batch, setup, report = run.batch, run.fixture.setup, run.report()
        sources = Counter(run.fixture.pack.sources.values())
        compared = {o.name for o in run.rules.options for r in named.values() if _is_set(r, o.name)}
        return {
            "Scenario": next(
                each.title for each in run.rules.scenarios_in(run.fixture.pack) if each.id == setup.scenario
            ),
            "Players": " against ".join(batch.players) + ", changing sides" * batch.swap,
            "Games": f"{report.games:,} from seed {batch.seed}"
            + f"; {report.errors:,} failed" * bool(report.errors),
            **{o.title: o.values[setup.options[o.name]] for o in run.rules.options if o.name in compared},
            "Other options" if compared else "Options": "The defaults",
            "Pack": f"{batch.pack} (changes {sources['owner']} of the files)"
            if batch.pack
            else "The house pack",
        }

    columns = [facts(run) for run in named.values()]
    rows = []
    for label in columns[0]:
        values = [column[label] for column in columns]
        rows.append((label, *(tag("mark", value) if len(set(values)) > 1 else value for value in values)))
    return [table(("", *named), rows, "words")]


def _is_set(run: Run, name: str) -> bool:
    return run.fixture.setup.options[name] != run.rules.make_setup(None, None).options[name]


def _comparison(first: Run, second: Run) -> list[Markup]:
    rows = []

    def compare(
        label: Markup, a: Estimate | None, b: Estimate | None, scale: int = 1, unit: str = ""
    ) -> None:
        if a is not None and b is not None:
            value, low, high = (each * scale for each in intervals.change(a, b))
            verdict = tag("strong", "Higher in B" if low > 0 else "Lower in B")
            means = (f"{each.value * scale:.1f}{unit}" for each in (a, b))
            clear = low > 0 or high < 0
            rows.append(
                (
                    label,
                    *means,
                    f"{value:+.1f}",
                    f"{low:+.1f} to {high:+.1f}",
                    verdict if clear else "Could be chance",
                )
            )

    games = _finished(first), _finished(second)
    if not all(games):
        return []
    for side in first.rules.sides:
        a, b = (intervals.share(run.report().wins[side.id], len(_finished(run))) for run in (first, second))
        compare(swatch(f"{side.name}: wins", colour_of(side)), a, b, 100, "%")
    for side in first.rules.sides:
        before, after = (intervals.mean([played.losses[side.id] for played in each]) for each in games)
        compare(swatch(f"{side.name}: losses", colour_of(side)), before, after)
    before, after = (intervals.mean([played.turns for played in each]) for each in games)
    compare(swatch("Turns played", NEUTRAL), before, after)
    return [
        table(("", "A", "B", "Change", "95% interval", "Reading"), rows),
        note("A change whose interval spans zero could be chance. Four times the games halve an interval."),
    ]


def _win_rates(named: dict[str, Run]) -> list[Markup]:
    sides, players = [], []

    def row(letter: str, label: str, colour: str, count: int, total: int) -> tuple[object, ...]:
        rate = intervals.share(count, total)
        figures = f"{count:,} of {total:,}", f"{rate.value:.1%}" if total else "–"
        return _labelled(letter, label), bar(rate, colour), *figures, f"{rate.low:.1%} to {rate.high:.1%}"

    for letter, run in named.items():
        report, games = run.report(), _finished(run)
        sides += [row(letter, s.name, colour_of(s), report.wins[s.id], len(games)) for s in run.rules.sides]
        if report.draws:
            sides.append(row(letter, "Draw", NEUTRAL, report.draws, len(games)))
        for name, wins in report.wins_by_player.items() if len(report.wins_by_player) > 1 else ():
            players.append(row(letter, name, NEUTRAL, wins, len(games)))
            for side in run.rules.sides if run.batch.swap else ():
                results = [each.result for each in games if each.result and each.players[side.id] == name]
                won = sum(result.winner == side.id for result in results)
                players.append(row(letter, f"{name} as {side.name}", colour_of(side), won, len(results)))
    columns = ("", "Wins", "Rate", "95% interval")
    return [
        table(("Side", *columns), sides, "figures bars"),
        *([table(("Player", *columns), players, "figures bars")] if players else []),
        note("Whiskers are Wilson's 95% intervals. Failed games count for neither side, nor in the total."),
    ]


def _levels(named: dict[str, Run]) -> list[Markup]:
    rows = []
    for letter, run in named.items():
        results = [played.result for played in run.games() if played.result]
        styles = {side.id: (side.name, colour_of(side)) for side in run.rules.sides}
        for winner in (*run.sides, None):
            name, colour = styles[winner] if winner else ("Draw", NEUTRAL)
            for level, count in Counter(
                each.level for each in results if each.winner == winner
            ).most_common():
                rate = intervals.share(count, len(results))
                label = _labelled(letter, name if level.lower() == name.lower() else f"{name}: {level}")
                interval = f"{rate.low:.1%} to {rate.high:.1%}"
                rows.append((label, bar(rate, colour), f"{count:,}", f"{rate.value:.1%}", interval))
    return [table(("Result", "", "Games", "Share", "95% interval"), rows, "figures bars")] if rows else []


def _losses(named: dict[str, Run]) -> list[Markup]:
    rows, series = [], []
    for letter, run in named.items():
        games = _finished(run)
        courses = [played.course for played in games if played.course]
        for side in run.rules.sides if courses else ():
            values = [played.losses[side.id] for played in games]
            mean = intervals.mean(values)
            interval = f"{max(0, mean.low):.1f} to {mean.high:.1f}" if mean else "–"
            label = _labelled(letter, swatch(side.name, colour_of(side)))
            rows.append((label, f"{fmean(values):.1f}", interval, min(values), max(values)))
            # A game that is over keeps its last figure.
            by_turn = {
                number: fmean(
                    max([0, *(t.losses[side.id] for t in each if t.number <= number)]) for each in courses
                )
                for number in range(max(each[-1].number for each in courses) + 1)
            }
            series.append((colour_of(side), letter == "B", by_turn))
    if not rows:
        return []
    measure = next(iter(named.values())).rules.loss_measure
    title = "Mean losses by the end of each turn"
    return [
        note(f"Counted in {measure}, whether or not they were replaced later."),
        table(("Side", "Mean", "95% interval", "Fewest", "Most"), rows),
        tag("h3", title + " (B is dashed)" * (len(named) > 1)),
        lines_by_turn(series, title),
    ]


def _fronts(named: dict[str, Run]) -> list[Markup]:
    parts = []
    for letter, run in named.items():
        if courses := [played.course for played in run.games() if played.course]:
            sheet = run.fixture.new_game(0).sheet()
            parts += [tag("h3", f"Batch {letter}")] * bool(letter)
            parts += [front_maps.legend(sheet), front_maps.maps(sheet, courses, letter)]
            parts += [note(sheet.art.credit)] * bool(sheet.art.credit)
    explanation = note(
        f"As each turn ends. A hex is on the front if a ground unit stands in it with an enemy within "
        f"{front_maps.CONTACT} hexes. A dot's area shows how often that side was there."
    )
    return [explanation, *parts] if parts else []


def _failures(named: dict[str, Run]) -> list[Markup]:
    rows = [
        (_labelled(letter, failure.game), failure.message, run.batch.save_path(failure.game, failed=True))
        for letter, run in named.items()
        for failure in run.report().failures
    ]
    more = [note(f"And {len(rows) - LISTED_FAILURES:,} more.")] * (len(rows) > LISTED_FAILURES)
    return [table(("Game", "Error", "Save"), rows[:LISTED_FAILURES], "words"), *more] if rows else []
