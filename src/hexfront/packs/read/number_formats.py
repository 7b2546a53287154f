"""The text that a spreadsheet shows for a value, under the cell's number format (ECMA-376, 18.8.31).

What only decorates a figure is left out: colours, padding, currencies, separators of thousands, and decimals
that are all zeros.
"""

import calendar
import operator
import re
from datetime import date, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[(?P<bracket>[^\]]*)\]|[_*].|(?P<end>;)'
    r"|(?P<figure>general|@|[0#?]+(?:\\? +[0#?]+)?/[0-9#?]+|\.?[0#?][0#?,.]*(?:e[+-]0+)?)|(?P<plain>.)",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"(<=|>=|<>|<|>|=)\s*(-?\d+(?:\.\d+)?)")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
_DECORATION = str.maketrans("", "", "$€£¥")
_ROUNDING = Context(prec=700, rounding=ROUND_HALF_UP)  # enough digits for any float
_DATE_PART = re.compile(r"y+|m+|d+", re.IGNORECASE)


class _Section(NamedTuple):
    texts: list[str]  # before, between and after the figures
    figures: list[str]  # such as 0.00 or # ?/?
    condition: re.Match[str] | None
    percents: int


def as_shown(value: object, code: str) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(Decimal(f"{value:.15g}"), _sections(code))
        case date():
            return _date(value, code)
        case time():
            since_midnight = timedelta(
                hours=value.hour, minutes=value.minute, seconds=value.second, microseconds=value.microsecond
            )
            return _duration(since_midnight, code)
        case timedelta():
            return _duration(value, code)
    section = _sections(code)[-1]
    return str(value).join(section.texts) if section.figures == ["@"] else str(value)


@lru_cache(maxsize=256)
def _sections(code: str) -> list[_Section]:
    """For positive numbers, negative numbers, zero and text, unless they state conditions."""
    sections = [_Section([""], [], None, 0)]
    for token in _TOKEN.finditer(code):
        last = sections[-1]
        if token["end"]:
            sections.append(_Section([""], [], None, 0))
        elif token["figure"]:
            last.figures.append(token["figure"].lower())
            last.texts.append("")
        elif token["bracket"]:
            sections[-1] = last._replace(condition=_CONDITION.fullmatch(token["bracket"]) or last.condition)
        else:
            last.texts[-1] += token["quoted"] or token["escaped"] or token["plain"] or ""
            sections[-1] = last._replace(percents=last.percents + (token["plain"] == "%"))
    return sections


def _section_for(value: Decimal, sections: list[_Section]) -> _Section:
    if any(each.condition for each in sections):
        for section in sections:
            if (test := section.condition) is None or _COMPARISONS[test[1]](value, Decimal(test[2])):
                return section
        return _sections("General")[0]
    place = 0 if value > 0 else 1 if value < 0 else 2
    return sections[place if place < len(sections) and sections[place].figures != ["@"] else 0]


def _number(value: Decimal, sections: list[_Section]) -> str:
    section = _section_for(value, sections)
    texts = [text.translate(_DECORATION) for text in section.texts]
    if not "".join(section.figures).strip("?"):
        words = "".join(texts).strip()
        if words in ("", "-") or section.figures:  # the value is only hidden, or a zero is shown as a dash
            return _general(value)
        return words
    size = abs(value) * 100**section.percents
    if len(section.figures) > 1:
        figure = _spread(size, section.figures, texts[1:-1])
    else:
        figure = _figure(size, section.figures[0])
    text = f"{texts[0]}{figure}{texts[-1]}".strip()
    if value >= 0 or not figure.strip("0"):
        return text
    return "-" + text.strip("() ").strip("-−–")  # however the format marks it: (1), 1- or red


def _figure(size: Decimal, pattern: str) -> str:
    if pattern in ("general", "@") or "e" in pattern:
        return _general(size)
    if "/" in pattern:
        return _fraction(Fraction(size), pattern)
    size /= 1000 ** (len(pattern) - len(pattern.rstrip(",")))
    whole_places, _, places = pattern.replace(",", "").partition(".")
    rounded = size.quantize(Decimal(10) ** -len(places), context=_ROUNDING)
    whole, _, decimals = f"{rounded:f}".partition(".")
    whole = whole.zfill(whole_places.count("0"))
    return f"{whole}.{decimals.rstrip('0').ljust(places.count('0'), '0')}" if decimals.strip("0") else whole


def _spread(size: Decimal, patterns: list[str], between: list[str]) -> str:
    """Digits with text among them, as where 310 is shown as 3.10 or 3-10."""
    digits, text = _figure(size, "".join(patterns)), ""
    for pattern, gap in zip(patterns[:0:-1], between[::-1], strict=True):
        digits, text = digits[: -len(pattern)], gap + digits[-len(pattern) :] + text
    return digits + text


def _fraction(size: Fraction, pattern: str) -> str:
    above, _, below = pattern.partition("/")
    if below.isdigit() and int(below):
        top, bottom = round(size * int(below)), int(below)
    else:
        top, bottom = size.limit_denominator(10 ** len(below) - 1).as_integer_ratio()
    if " " not in above:
        return f"{top}/{bottom}"
    whole, top = divmod(top, bottom)
    return f"{whole or ''} {top}/{bottom}".strip() if top else str(whole)


def _general(value: Decimal) -> str:
    return f"{float(value):.10g}"


def _date(day: date, code: str) -> str:
    """A date that is all figures is written year first, since its order depends on the reader's country."""
    pattern = "".join(_sections(code)[0].texts).lower()
    if "h" in pattern or ("y" in pattern and "mmm" not in pattern) or not _DATE_PART.search(pattern):
        return f"{day:%Y-%m-%d}"
    width = 2 if "." in pattern else 1  # 01/02 was typed as 1/2, but 03.01 is a hex
    parts = {
        "d": f"{day.day}",
        "dd": f"{day.day:0{width}}",
        "ddd": calendar.day_abbr[day.weekday()],
        "dddd": calendar.day_name[day.weekday()],
        "m": f"{day.month}",
        "mm": f"{day.month:0{width}}",
        "mmm": calendar.month_abbr[day.month],
        "mmmm": calendar.month_name[day.month],
        "yy": f"{day:%y}",
    }
    return _DATE_PART.sub(lambda part: parts.get(part[0], str(day.year)), pattern)


def _duration(length: timedelta, code: str) -> str:
    """As it was typed: a spreadsheet takes odds of 1:2 for a time, and shows 01:02."""
    minutes, seconds = divmod(round(length.total_seconds(), 3), 60)
    hours, minutes = divmod(int(minutes), 60)
    if not seconds:
        return f"{hours}:{minutes}"
    return f"{hours}:{minutes}:{seconds:g}" if hours or "h" in code.lower() else f"{minutes}:{seconds:g}"
