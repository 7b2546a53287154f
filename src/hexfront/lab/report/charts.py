"""The report's bars and lines."""

from collections.abc import Mapping, Sequence
from math import ceil, floor, log10

from hexfront.lab.intervals import Estimate
from hexfront.lab.report.markup import Markup, tag
from hexfront.view.board import SideStyle

NEUTRAL = "#7b8794"


def colour_of(side: SideStyle) -> str:
    """The darker of its counter's two colours, since a white counter would not show on the page."""
    return min(side.colour, side.ink, key=lambda colour: sum(bytes.fromhex(colour[1:])))


def swatch(text: str, colour: str) -> Markup:
    return tag("span", tag("i", style=f"background:{colour}"), text, class_="key")


def bar(estimate: Estimate, colour: str) -> Markup:
    """A share from 0 to 1, with its interval as a whisker."""
    whisker = f"left:{estimate.low:.1%};width:{estimate.high - estimate.low:.1%}"
    fill = f"width:{estimate.value:.1%};background:{colour}"
    return tag("div", tag("b", style=fill), tag("u", style=whisker), class_="bar")


def lines_by_turn(series: Sequence[tuple[str, bool, Mapping[int, float]]], title: str) -> Markup:
    """Each series is a colour, whether it is dashed, and a value for each turn."""
    left, right, top, bottom = 44, 620, 12, 190
    last = max([1, *(turn for _, _, values in series for turn in values)])
    highest = max([1, *(value for _, _, values in series for value in values.values())])
    power = 10 ** floor(log10(highest / 4))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor * 5 >= highest)
    steps = ceil(highest / step)

    def x(turn: int) -> float:
        return round(left + (right - left) * turn / last, 1)

    def y(value: float) -> float:
        return round(bottom - (bottom - top) * value / float(steps * step), 1)

    parts = [tag("text", "Turn", x=(left + right) / 2, y=bottom + 36, text_anchor="middle")]
    for value in (each * step for each in range(steps + 1)):
        parts.append(tag("path", d=f"M{left} {y(value)}H{right}", stroke="#dfe4ea"))
        parts.append(tag("text", f"{value:g}", x=left - 8, y=y(value) + 4, text_anchor="end"))
    parts += [tag("text", turn, x=x(turn), y=bottom + 18, text_anchor="middle") for turn in range(last + 1)]
    for colour, dashed, values in series:
        points = " ".join(f"{x(turn)},{y(value)}" for turn, value in values.items())
        parts.append(tag("polyline", points=points, stroke=colour, stroke_dasharray="6 5" if dashed else "0"))
    return tag("svg", *parts, viewBox="0 0 640 232", class_="lines", role="img", aria_label=title)
