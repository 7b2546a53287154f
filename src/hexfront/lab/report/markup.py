"""HTML in which all text is escaped, unless it was built here."""

from collections.abc import Iterable, Sequence
from html import escape


class Markup(str):
    pass


def tag(name: str, *children: object, **attributes: object) -> Markup:
    """An underscore in an attribute's name is a hyphen, or is dropped at its end, as in `class_`."""
    settings = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"' for key, value in attributes.items()
    )
    inside = "".join(child if isinstance(child, Markup) else escape(str(child)) for child in children)
    return Markup(f"<{name}{settings}>{inside}</{name}>")


def table(columns: Sequence[str], rows: Iterable[Sequence[object]], kind: str = "figures") -> Markup:
    head = tag("tr", *(tag("th", column, scope="col") if column else tag("td") for column in columns))
    body = (tag("tr", tag("th", row[0], scope="row"), *(tag("td", c) for c in row[1:])) for row in rows)
    return tag("div", tag("table", tag("thead", head), tag("tbody", *body), class_=kind), class_="scroll")


def note(text: str) -> Markup:
    return tag("p", text, class_="note")
