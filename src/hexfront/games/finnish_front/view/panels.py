"""The cup, the turn track, the victory conditions and the boxes, beside the map."""

from collections.abc import Iterator

from hexfront.games.finnish_front.components.counters import Counter
from hexfront.games.finnish_front.constants import (
    AXIS,
    BRITISH,
    COMMANDS,
    HIGH_COMMAND,
    NAVAL,
    SIDE_NAME,
    SIDES,
    side_of,
)
from hexfront.games.finnish_front.phases.operations import in_play
from hexfront.games.finnish_front.rules import air, victory
from hexfront.games.finnish_front.state import Box
from hexfront.games.finnish_front.world import Front
from hexfront.view.scene import Chit, Fact, Panel, Track

_BOXES: tuple[tuple[Box, str, str], ...] = (("refit", "Refit Box", "13.8"), ("dead", "Dead pile", "14.1"))
_POOLS: tuple[tuple[Box, str, str], ...] = (
    ("contingency", "Contingency pool", "13.7"),
    ("invasion", "If Finland is invaded", "21.23"),
)


def panels(front: Front, known: tuple[str, ...]) -> Iterator[Panel]:
    state, month = front.state, front.month
    chits = [
        Chit(
            COMMANDS[each].chit,
            COMMANDS[each].title,
            side_of(each),
            COMMANDS[each].colour,
            bool(state.turn) and each not in state.cup,
        )
        for each in in_play(front)
    ]
    chits.append(
        Chit("HC", "High Command", None, "#b08d2f", bool(state.turn) and HIGH_COMMAND not in state.cup)
    )
    left = [chit for chit in chits if not chit.drawn]
    track = Track(
        "Turn",
        tuple(str(number + 1) for number in range(front.last_turn)),
        max(0, state.turn - 1),
        section="4.2",
    )
    title = f"{month.name} {month.year}: {month.weather}"
    yield Panel(
        title,
        tracks=(track,),
        section="21.39",
        source=front.kit.pack.sources["turns.csv"],
        chits=tuple(chits),
        text=f"{len(left)} of {len(chits)} markers in the cup.",
        pinned=True,
    )
    yield from _victory(front)
    sides = sorted(SIDES, key=lambda side: side not in known)
    yield from (_boxes(front, side) for side in sides)
    yield from (panel for side in sides if (panel := _coming(front, side)).facts)


def _victory(front: Front) -> Iterator[Panel]:
    hidden = front.state.placing  # a set-up that is under way must not show in the count
    for side in SIDES:
        facts = tuple(
            Fact(each.text, "" if hidden else f"{'✓ ' * each.met}{each.have}/{each.need}")
            for each in victory.conditions(front, side)
            if each.text
        )
        yield Panel(f"{SIDE_NAME[side]} aims", facts=facts, section="21.4", pinned=True)
    if not hidden:
        result = victory.verdict(front)
        standing = f"{SIDE_NAME[result.winner]} {result.level} victory" if result.winner else "A draw"
        yield Panel("As things stand", standing, pinned=True)


def _short(counter: Counter) -> str:
    return (
        str(counter).partition(" ")[2].partition(" (")[0]
        if counter.command
        else "Opn K"
        if counter.type == NAVAL and counter.side == AXIS
        else str(counter)
    )


def _air_name(marker: Counter) -> str:
    if marker.type == NAVAL:
        return "Opn K" if marker.side == AXIS else "naval"
    return (
        "RAF"
        if marker.nation == BRITISH
        else f"{marker.nation.title()} {marker.type.split()[1]}".removeprefix("Soviet ")
    )


def _boxes(front: Front, side: str) -> Panel:
    state = front.state
    purses = [
        f"{points} {'for either' if name == AXIS else name.title()}"
        for name, points in state.purses.items()
        if points and (name == "soviet") == (side != AXIS)
    ]
    facts = [Fact("Refit points", ", ".join(purses) or "none", "13.8")]
    ready = [_air_name(each) for each in _by_box(front, side).get("ready", ())]
    counted = (
        ", ".join(f"{ready.count(name)}\N{NO-BREAK SPACE}{name}" for name in dict.fromkeys(ready)) or "none"
    )
    facts.append(Fact("Air, naval", counted, "18.1"))
    if front.weather != "summer":
        facts.append(
            Fact("Flights left in this weather", str(max(0, air.flights_left(front, side))), "21.40")
        )
    facts += [Fact(title, _contents(front, side, box) or "empty", section) for box, title, section in _BOXES]
    return Panel(f"{SIDE_NAME[side]} boxes", facts=tuple(facts))


def _contents(front: Front, side: str, box: Box) -> str:
    return ", ".join(_short(each) for each in _by_box(front, side).get(box, ()))


def _by_box(front: Front, side: str) -> dict[Box, list[Counter]]:
    boxes: dict[Box, list[Counter]] | None = front.memo.get(key := ("boxes", side))
    if boxes is None:
        boxes = {}
        for id_, counter in front.counters.items():
            if counter.side == side:
                boxes.setdefault(front.state.units[id_].box, []).append(counter)
        front.memo[key] = boxes
    return boxes


def _coming(front: Front, side: str) -> Panel:
    state, facts = front.state, []
    due = [
        each for each in _by_box(front, side).get("due", ()) if not each.area and each.turn <= front.last_turn
    ]
    for turn in sorted({max(each.turn, state.turn) for each in due})[:2]:
        names = ", ".join(_short(each) for each in due if max(each.turn, state.turn) == turn)
        facts.append(Fact("Due now" if turn == state.turn else f"Due in turn {turn}", names, "13.1"))
    facts += [
        Fact(title, names, section)
        for box, title, section in _POOLS
        if (names := _contents(front, side, box))
    ]
    return Panel(f"{SIDE_NAME[side]} reinforcements", facts=tuple(facts))
