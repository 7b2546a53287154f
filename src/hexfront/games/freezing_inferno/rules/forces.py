"""What each side sets up, and where it may (3.1, 5.1, 5.2)."""

from collections.abc import Iterator

from hexfront.errors import BadInput, Refusal
from hexfront.games.freezing_inferno.components import Layout
from hexfront.games.freezing_inferno.constants import (
    AIRCRAFT,
    ENEMY,
    KIND_NAME,
    KINDS,
    MAX_STRENGTH,
    NATION,
    SIDES,
    SINGLE,
    Kind,
    Recruit,
)
from hexfront.games.freezing_inferno.rules.airports import free_airfields, refuse_airfield
from hexfront.games.freezing_inferno.rules.movement import refuse_standing
from hexfront.games.freezing_inferno.world import War
from hexfront.hexmap.coordinates import Hex, label
from hexfront.hexmap.hex_sets import HexSet

MIN_STARTING_STRENGTH = 3


def stock(war: War, side: str) -> dict[Kind, int]:
    """The counters of each kind that are still in the box."""
    version = war.options["forces"]
    left = {
        kind: count * (MAX_STRENGTH if version == "basic" and kind not in SINGLE else 1)
        for kind, count in war.kit.forces[f"{side} {version}"].items()
    }
    for unit in war.units_of(side):
        left[unit.kind] -= unit.strength
    return left


def _sites(war: War, side: str, flies: bool) -> HexSet:
    if flies:
        return war.board.home[side] & war.grid.set_of(free_airfields(war, side))
    return war.board.home[side] & ~war.troops[side] & ~war.cities[ENEMY[side]]


def open_sites(war: War, side: str, kind: Kind) -> HexSet:
    return _sites(war, side, kind in AIRCRAFT)


def sites(war: War, side: str, kind: Kind) -> list[Hex]:
    return war.grid.members(open_sites(war, side, kind))


def refuse_site(war: War, side: str, kind: Kind, hex_: Hex) -> Refusal | None:
    """Tells nothing of the enemy's units, as none can be in this side's country."""
    if refusal := refuse_standing(war, hex_):
        return refusal
    if open_sites(war, side, kind) & war.grid.bit[hex_]:
        return None
    if war.board.country[hex_] == "border":
        return Refusal("3.1", f"The border runs through {label(hex_)}, so no unit sets up there")
    if war.board.country[hex_] != side or war.holder(hex_) == ENEMY[side]:
        return Refusal("3.1", f"{label(hex_)} is not in {NATION[side]}")
    if kind in AIRCRAFT:
        return refuse_airfield(war, side, hex_)
    return Refusal("5", f"The {war.ground[hex_]} is there already")


def _fits(war: War, side: str, left: dict[Kind, int], flies: bool, placed: int = 0) -> bool:
    """Whether there is room for the rest of the ground or air forces, in as few units as possible."""
    units = sum(
        counters if kind in SINGLE else -(-counters // MAX_STRENGTH)
        for kind, counters in left.items()
        if (kind in AIRCRAFT) == flies
    )
    return units + placed <= _sites(war, side, flies).bit_count()


def refuse_recruit(war: War, side: str, recruit: Recruit, left: dict[Kind, int]) -> Refusal | None:
    kind, strength = recruit.kind, recruit.strength
    basic = war.options["forces"] == "basic"
    rest = left[kind] - strength
    if rest < 0:
        return Refusal("5.1" if basic else "5.2", f"There is not that much {KIND_NAME[kind]} left to set up")
    if kind in SINGLE:
        return None
    if basic and strength != MAX_STRENGTH:
        return Refusal("5.1", f"In the basic version every unit starts at Strength {MAX_STRENGTH}")
    if strength < MIN_STARTING_STRENGTH:
        return Refusal("5.2", f"A unit starts with at least {MIN_STARTING_STRENGTH} Strength")
    if 0 < rest < MIN_STARTING_STRENGTH:
        return Refusal("5.2", f"That would leave {rest} Strength, too little for a unit")
    if not _fits(war, side, left | {kind: rest}, kind in AIRCRAFT, placed=1):
        return Refusal("5", "That would leave too few hexes for the rest")
    return None


def recruits(war: War, side: str) -> list[Recruit]:
    """What can be taken from the box so that the set-up can still be completed."""
    left = stock(war, side)
    return [recruit for kind in KINDS for recruit in _recruits_of(war, side, kind, left)]


def _recruits_of(war: War, side: str, kind: Kind, left: dict[Kind, int]) -> Iterator[Recruit]:
    """The strongest first."""
    for strength in range(min(left[kind], 1 if kind in SINGLE else MAX_STRENGTH), 0, -1):
        if not refuse_recruit(war, side, recruit := Recruit(kind, strength), left):
            yield recruit


def next_in_layout(war: War, side: str, layout: Layout) -> tuple[Recruit, Hex] | None:
    """The first unit of a ready-made set-up that can still go where it says."""
    return next(_open_in_layout(war, side, layout), None)


def _open_in_layout(war: War, side: str, layout: Layout) -> Iterator[tuple[Recruit, Hex]]:
    """Each is taken to be on the map before the next is asked for."""
    left = stock(war, side)
    for kind, hex_ in layout.units:
        free = left[kind] and open_sites(war, side, kind) & war.grid.bit.get(hex_, 0)
        if free and (recruit := next(_recruits_of(war, side, kind, left), None)):
            yield recruit, hex_
            left[kind] -= recruit.strength


def lay_out(war: War, side: str, layout: Layout) -> None:
    for recruit, hex_ in _open_in_layout(war, side, layout):
        war.enlist(side, recruit, hex_)


def clear(war: War, side: str) -> None:
    for unit in war.units_of(side):
        war.remove(unit)
    war.state.hands.pop(side, None)


def lay_out_by_chance(war: War, side: str) -> None:
    """A whole set-up that the dice choose: a guess at one that is secret."""
    if layouts := war.kit.layouts[side]:
        lay_out(war, side, layouts[war.roll(range(len(layouts)))])
    while available := recruits(war, side):
        war.enlist(side, available[0], war.roll(sites(war, side, available[0].kind)))


def check_room(war: War) -> None:
    for side in SIDES:
        left = stock(war, side)
        for kind, counters in left.items():
            if kind not in SINGLE and 0 < counters < MIN_STARTING_STRENGTH:
                raise BadInput(f"forces.csv: {counters} Strength of {side} {kind} is too little for a unit.")
        for flies, room in ((False, "hexes"), (True, "airfield hexes")):
            if not _fits(war, side, left, flies):
                raise BadInput(f"The map has too few {side} {room} for the units in forces.csv.")
