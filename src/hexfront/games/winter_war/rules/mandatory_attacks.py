"""The attacks that the Soviet player owes (9.3, 13.2), and a way to make them all."""

from collections.abc import Collection, Sequence
from functools import partial

from hexfront.errors import Refusal
from hexfront.games.winter_war.constants import SOVIET
from hexfront.games.winter_war.rules.combat import assess, defenders, fronts
from hexfront.games.winter_war.world import WinterWarWorld, cached
from hexfront.hexmap.coordinates import Hex
from hexfront.hexmap.paths_by_sets import union
from hexfront.view.text import token
from hexfront.wargame.mandatory_attacks import Attack, allocate, broken_duty

_GUESSED_DEFENCE = 2  # of a unit that lies face down


def fix_duties(world: WinterWarWorld) -> None:
    bit, units = world.grid.bit, world.state.units
    world.state.duties = tuple(
        (id_, hex_)
        for id_, hexes in fronts(world, SOVIET).items()
        for hex_ in hexes
        if union([world.zone_from(enemy) for enemy in world.stack(hex_)]) & bit[units[id_].hex]
    )


@cached("laagers", "duties")
def owed(world: WinterWarWorld) -> list[tuple[str, Hex]]:
    """The duties that are still open."""
    if not world.state.duties:
        return []
    able = fronts(world, SOVIET)
    return [(id_, hex_) for id_, hex_ in world.state.duties if hex_ in able.get(id_, ())]


def refuse_missed_duty(
    world: WinterWarWorld, units: Collection[str], targets: Collection[Hex]
) -> Refusal | None:
    """Why this attack would leave a duty that cannot be met."""
    if (broken := broken_duty(owed(world), units, targets)) is None:
        return None
    how, id_, hex_ = broken
    at = token(world.state.units[id_].hex)
    reasons = {
        "astray": f"The unit at {at} must attack an enemy whose zone of control it is in",
        "stranded": f"The unit at {at} must attack, and would have no target left: add it to this attack",
        "spared": f"{token(hex_)} must be attacked, and no unit would be left for it",
    }
    return Refusal("13.2", reasons[how])


def known_defence(world: WinterWarWorld, targets: Sequence[Hex]) -> int:
    holding = defenders(world, targets)
    return sum(_GUESSED_DEFENCE if world.concealed(unit) else world.counter(unit).defence for unit in holding)


def _column(world: WinterWarWorld, units: Sequence[str], targets: Sequence[Hex]) -> int:
    return assess(
        world, [world.state.units[id_] for id_ in units], targets, known_defence(world, targets)
    ).column


@cached("laagers", "duties")
def proposal(world: WinterWarWorld) -> list[Attack[str]]:
    return allocate(
        owed(world),
        lambda id_: world.counter(world.state.units[id_]).attack,
        lambda hex_: known_defence(world, [hex_]),
        partial(_column, world),
    )
