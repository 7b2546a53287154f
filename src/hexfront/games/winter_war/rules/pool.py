"""The counter mix as a limit on play, and breaking down and reorganizing within it (11)."""

from collections import Counter as Tally
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from hexfront.errors import Refusal
from hexfront.games.winter_war.components.counters import in_order
from hexfront.games.winter_war.constants import AIR, ENEMY, SKI_BATTALION
from hexfront.games.winter_war.rules.stacking import refuse_bounds
from hexfront.games.winter_war.state import Arrival, Unit
from hexfront.games.winter_war.world import War
from hexfront.view.scene import Offer
from hexfront.view.words import listed


class Breakdown(Struct, frozen=True):
    number: int  # in the notation
    parts: tuple[str, ...]
    missing: tuple[str, ...]  # parts that are lost for want of a counter


def holds_counter(arrival: Arrival) -> bool:
    """Scheduled ski battalions are drawn from the pool only when they are due (25.1.2)."""
    return arrival.type != AIR and (arrival.received or arrival.reserved or arrival.type != SKI_BATTALION)


def pool(war: War, side: str) -> dict[str, int]:
    """How many of each counter are free."""
    extra = war.plays("full-mobilization")
    free = {name: each.count + each.extra * extra for name, each in war.counters.items() if each.side == side}
    for unit in war.state.units.values():
        if unit.side == side:
            free[unit.type] -= 1
    for arrival in war.state.track[side]:
        if holds_counter(arrival):
            free[arrival.type] -= 1
    for name in war.state.gone:
        if name in free:
            free[name] -= 1
    return free


def in_pool(war: War, side: str, types: Iterable[str]) -> bool:
    free = pool(war, side)
    return all(name == AIR or free[name] >= count for name, count in Tally(types).items())


def breakdowns(war: War, type_: str) -> list[Breakdown]:
    """The different things that a unit can become with the counters that are free."""
    ways = war.kit.breakdowns[type_]
    if not ways:
        return []
    free = pool(war, war.counters[type_].side)
    found: dict[tuple[str, ...], Breakdown] = {}
    for number, way in enumerate(ways, 1):
        parts: list[str] = []
        missing: list[str] = []
        for part in way:
            (parts if parts.count(part) < free[part] else missing).append(part)
        if parts:
            found.setdefault(tuple(parts), Breakdown(number, tuple(parts), tuple(missing)))
    return list(found.values())


def breakdown(war: War, type_: str, number: str) -> Breakdown:
    return next(way for way in breakdowns(war, type_) if way.number == int(number))


def describe(war: War, types: Iterable[str]) -> str:
    names = (
        ("air unit" if name == AIR else str(war.counters[name]), count)
        for name, count in Tally(types).items()
    )
    return listed(name if count == 1 else f"{count} × {name}" for name, count in names)


def brief(war: War, types: Iterable[str]) -> str:
    """Short enough for a button."""
    counts = Tally(war.counters[name].factors for name in types)
    return " + ".join(factors if count == 1 else f"{count} × {factors}" for factors, count in counts.items())


def loss_warning(war: War, way: Breakdown) -> str:
    return (
        f"The counter mix has run out, so you lose {describe(war, way.missing)}. Break down?"
        if way.missing
        else ""
    )


def break_down(war: War, unit: Unit, way: Breakdown) -> list[Unit]:
    """The parts keep the unit's state, but cannot move if it has (11.0)."""
    into = f"{len(way.parts)} units" if war.concealed(unit) else describe(war, way.parts)
    war.say(f"The {war.told(unit)} breaks down into {into}.", "11.0", unit.side, path=[unit.hex])
    if way.missing:
        reader = unit.side if war.concealed(unit) else None
        war.say(f"No counter is free for {describe(war, way.missing)}.", "11.0", unit.side, only=reader)
    war.remove(unit)
    status = {name: getattr(unit, name) for name in ("suppressed", "seen", "fought", "engaged")}
    return [
        war.enlist(unit.side, part, unit.hex, **status, **_finished(war, part, [unit])) for part in way.parts
    ]


def _finished(war: War, type_: str, units: Sequence[Unit]) -> dict[str, int]:
    """The state of a unit that is made of these: its move is over if any of theirs has begun."""
    moved = any(unit.halted or unit.spent for unit in units)
    return {"halted": moved, "spent": min(max(unit.spent for unit in units), 2 * war.counters[type_].move)}


def whole_of(war: War, parts: Iterable[str]) -> list[str]:
    """The units that exactly these parts make."""
    way = in_order(war.counters, parts)
    return [name for name, ways in war.kit.breakdowns.items() if way in ways]


def refuse_forming(war: War, type_: str) -> Refusal | None:
    counter = war.counters[type_]
    if counter.arm == "shock" and not war.state.timoshenko:
        return Refusal("22.0", "Shock corps can be formed only once Timoshenko is in command")
    return None if in_pool(war, counter.side, [type_]) else Refusal("11.0", f"No {counter} counter is free")


def refuse_reorganizing(war: War, units: Sequence[Unit], type_: str) -> Refusal | None:
    hex_ = units[0].hex
    if type_ not in whole_of(war, (unit.type for unit in units)):
        return Refusal("11.1", "The selected units are not exactly the parts of that unit")
    if any(unit.suppressed for unit in units):
        return Refusal("11.2", "Suppressed units cannot reorganize")
    if war.zone(ENEMY[units[0].side]) & war.grid.bit[hex_]:
        return Refusal("11.2", "Units in an enemy zone of control cannot reorganize")
    counter = war.counters[type_]
    terrain = war.board.refuse_hex(counter.gait, hex_, war.state.frozen)
    return refuse_bounds(war, counter, hex_) or terrain or refuse_forming(war, type_)


def reorganize(war: War, units: Sequence[Unit], type_: str) -> None:
    side, hex_ = units[0].side, units[0].hex
    for unit in units:
        war.remove(unit)
    whole = war.enlist(
        side, type_, hex_, seen=any(unit.seen for unit in units), **_finished(war, type_, units)
    )
    war.say(f"{len(units)} units reorganize as a {war.told(whole)}.", "11.0", side, path=[hex_])


def breakdown_offers(war: War, type_: str) -> Iterator[Offer]:
    for way in breakdowns(war, type_):
        text, detail, warning = brief(war, way.parts), describe(war, way.parts), loss_warning(war, way)
        yield Offer(
            f"break {way.number}",
            text,
            group="Break down into",
            detail=detail,
            confirm=warning,
            section="11.0",
        )
