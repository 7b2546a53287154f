"""The attacks that the Soviet player owes (9.3, 13.2), and a way to make them all."""

from collections.abc import Collection, Sequence
from functools import partial

from hexfront.errors import Refusal
from hexfront.games.winter_war.constants import SOVIET
from hexfront.games.winter_war.rules.combat import assess, defenders, fronts
from hexfront.games.winter_war.world import War
from hexfront.hexmap.coordinates import Hex, label
from hexfront.hexmap.paths_by_sets import union
from hexfront.wargame.mandatory_attacks import Attack, allocate, neglect

_GUESSED_DEFENCE = 2  # of a unit that lies face down


def fix_duties(war: War) -> None:
    bit, units = war.grid.bit, war.state.units
    war.state.duties = tuple(
        (id_, hex_)
        for id_, hexes in fronts(war, SOVIET).items()
        for hex_ in hexes
        if union([war.zone_from(enemy) for enemy in war.stack(hex_)]) & bit[units[id_].hex]
    )


def owed(war: War) -> list[tuple[str, Hex]]:
    """The duties that are still open."""
    if not war.state.duties:
        return []
    able = fronts(war, SOVIET)
    return [(id_, hex_) for id_, hex_ in war.state.duties if hex_ in able.get(id_, ())]


def refuse_neglect(war: War, units: Collection[str], targets: Collection[Hex]) -> Refusal | None:
    """Why this attack would leave a duty that cannot be met."""
    if (broken := neglect(owed(war), units, targets)) is None:
        return None
    how, id_, hex_ = broken
    at = label(war.state.units[id_].hex)
    reasons = {
        "astray": f"The unit at {at} must attack an enemy whose zone of control it is in",
        "stranded": f"The unit at {at} must attack, and would have no target left: add it to this attack",
        "spared": f"{label(hex_)} must be attacked, and no unit would be left for it",
    }
    return Refusal("13.2", reasons[how])


def known_defence(war: War, targets: Sequence[Hex]) -> int:
    holding = defenders(war, targets)
    return sum(_GUESSED_DEFENCE if war.concealed(unit) else war.counter(unit).defence for unit in holding)


def _column(war: War, units: Sequence[str], targets: Sequence[Hex]) -> int:
    return assess(war, [war.state.units[id_] for id_ in units], targets, known_defence(war, targets)).column


def proposal(war: War) -> list[Attack[str]]:
    found: list[Attack[str]] | None = war.memo.get("proposal")
    if found is None:
        found = war.memo["proposal"] = allocate(
            owed(war),
            lambda id_: war.counter(war.state.units[id_]).attack,
            lambda hex_: known_defence(war, [hex_]),
            partial(_column, war),
        )
    return found
