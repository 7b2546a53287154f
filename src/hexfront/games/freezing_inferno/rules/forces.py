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
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex, label
from hexfront.hexmap.hex_sets import HexSet

MIN_STARTING_STRENGTH = 3


def stock(world: InfernoWorld, side: str) -> dict[Kind, int]:
    """The counters of each kind that are still in the box."""
    version = world.options["forces"]
    left = {
        kind: count * (MAX_STRENGTH if version == "basic" and kind not in SINGLE else 1)
        for kind, count in world.components.forces[f"{side} {version}"].items()
    }
    for unit in world.units_of(side):
        left[unit.kind] -= unit.strength
    return left


def _sites(world: InfernoWorld, side: str, flies: bool) -> HexSet:
    if flies:
        return world.board.home[side] & world.grid.set_of(free_airfields(world, side))
    return world.board.home[side] & ~world.troops[side] & ~world.cities[ENEMY[side]]


def open_sites(world: InfernoWorld, side: str, kind: Kind) -> HexSet:
    return _sites(world, side, kind in AIRCRAFT)


def sites(world: InfernoWorld, side: str, kind: Kind) -> list[Hex]:
    return world.grid.members(open_sites(world, side, kind))


def refuse_site(world: InfernoWorld, side: str, kind: Kind, hex_: Hex) -> Refusal | None:
    """Tells nothing of the enemy's units, as none can be in this side's country."""
    if refusal := refuse_standing(world, hex_):
        return refusal
    if open_sites(world, side, kind) & world.grid.bit[hex_]:
        return None
    if world.board.country[hex_] == "border":
        return Refusal("3.1", f"The border runs through {label(hex_)}, so no unit sets up there")
    if world.board.country[hex_] != side or world.holder(hex_) == ENEMY[side]:
        return Refusal("3.1", f"{label(hex_)} is not in {NATION[side]}")
    if kind in AIRCRAFT:
        return refuse_airfield(world, side, hex_)
    return Refusal("5", f"The {world.ground[hex_]} is there already")


def _fits(world: InfernoWorld, side: str, left: dict[Kind, int], flies: bool, placed: int = 0) -> bool:
    """Whether there is room for the rest of the ground or air forces, in as few units as possible."""
    units = sum(
        counters if kind in SINGLE else -(-counters // MAX_STRENGTH)
        for kind, counters in left.items()
        if (kind in AIRCRAFT) == flies
    )
    return units + placed <= _sites(world, side, flies).bit_count()


def refuse_recruit(world: InfernoWorld, side: str, recruit: Recruit, left: dict[Kind, int]) -> Refusal | None:
    kind, strength = recruit.kind, recruit.strength
    basic = world.options["forces"] == "basic"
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
    if not _fits(world, side, left | {kind: rest}, kind in AIRCRAFT, placed=1):
        return Refusal("5", "That would leave too few hexes for the rest")
    return None


def recruits(world: InfernoWorld, side: str) -> list[Recruit]:
    """What can be taken from the box so that the set-up can still be completed."""
    left = stock(world, side)
    return [recruit for kind in KINDS for recruit in _recruits_of(world, side, kind, left)]


def _recruits_of(world: InfernoWorld, side: str, kind: Kind, left: dict[Kind, int]) -> Iterator[Recruit]:
    """The strongest first."""
    for strength in range(min(left[kind], 1 if kind in SINGLE else MAX_STRENGTH), 0, -1):
        if not refuse_recruit(world, side, recruit := Recruit(kind, strength), left):
            yield recruit


def next_in_layout(world: InfernoWorld, side: str, layout: Layout) -> tuple[Recruit, Hex] | None:
    """The first unit of a ready-made set-up that can still go where it says."""
    return next(_open_in_layout(world, side, layout), None)


def _open_in_layout(world: InfernoWorld, side: str, layout: Layout) -> Iterator[tuple[Recruit, Hex]]:
    """Each is taken to be on the map before the next is asked for."""
    left = stock(world, side)
    for kind, hex_ in layout.units:
        free = left[kind] and open_sites(world, side, kind) & world.grid.bit.get(hex_, 0)
        if free and (recruit := next(_recruits_of(world, side, kind, left), None)):
            yield recruit, hex_
            left[kind] -= recruit.strength


def lay_out(world: InfernoWorld, side: str, layout: Layout) -> None:
    for recruit, hex_ in _open_in_layout(world, side, layout):
        world.enlist(side, recruit, hex_)


def clear(world: InfernoWorld, side: str) -> None:
    for unit in world.units_of(side):
        world.remove(unit)
    world.state.hands.pop(side, None)


def lay_out_by_chance(world: InfernoWorld, side: str) -> None:
    """A whole set-up that the dice choose: a guess at one that is secret."""
    if layouts := world.components.layouts[side]:
        lay_out(world, side, layouts[world.roll(range(len(layouts)))])
    while available := recruits(world, side):
        world.enlist(side, available[0], world.roll(sites(world, side, available[0].kind)))


def check_room(world: InfernoWorld) -> None:
    for side in SIDES:
        left = stock(world, side)
        for kind, counters in left.items():
            if kind not in SINGLE and 0 < counters < MIN_STARTING_STRENGTH:
                raise BadInput(f"forces.csv: {counters} Strength of {side} {kind} is too little for a unit.")
        for flies, room in ((False, "hexes"), (True, "airfield hexes")):
            if not _fits(world, side, left, flies):
                raise BadInput(f"The map has too few {side} {room} for the units in forces.csv.")
