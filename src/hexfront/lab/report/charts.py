"""The colours of the report, and the geometry of its line chart."""

from collections.abc import Mapping, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from hexfront.view.board import SideStyle

NEUTRAL = "#7b8794"


def colour_of(side: SideStyle) -> str:
    """The darker of its counter's two colours, since a white counter would not show on the page."""
    return min(side.colour, side.ink, key=lambda colour: sum(bytes.fromhex(colour[1:])))


class Series(NamedTuple):
    colour: str
    dashed: bool
    values: Mapping[int, float]  # by turn


class LineChart:
    left, right, top, bottom = 44, 620, 12, 190

    def __init__(self, series: Sequence[Series]) -> None:
        self.series = series
        self.turns = range(1 + max([1, *(turn for each in series for turn in each.values)]))
        highest = max([1, *(value for each in series for value in each.values.values())])
        power = 10 ** floor(log10(highest / 4))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor * 5 >= highest)
        self.levels: list[float] = [step * each for each in range(ceil(highest / step) + 1)]

    def x(self, turn: int) -> float:
        return round(self.left + (self.right - self.left) * turn / self.turns[-1], 1)

    def y(self, value: float) -> float:
        return round(self.bottom - (self.bottom - self.top) * value / self.levels[-1], 1)

    def points(self, series: Series) -> str:
        return " ".join(f"{self.x(turn)},{self.y(value)}" for turn, value in series.values.items())
