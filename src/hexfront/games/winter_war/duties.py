"""The attacks that the Soviet player owes (9.3, 13.2), and a way to make them all.

A duty joins a unit to a hex whose zone it is in. Any set of duties can be met, so long as no unit or hex has
lost all of its own: each attack can be one unit against several hexes, or several units against one.
"""

from collections.abc import Collection, Sequence

from msgspec import Struct

from hexfront.core.errors import Refusal
from hexfront.core.hexes import Hex, label
from hexfront.core.waves import union
from hexfront.games.winter_war.combat import assess, defenders, fronts
from hexfront.games.winter_war.terms import SOVIET
from hexfront.games.winter_war.war import War

_GUESSED_DEFENCE = 2  # of a unit that lies face down


class Attack(Struct):
    units: list[str]
    targets: list[Hex]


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
    duties = owed(war)
    rest = [(id_, hex_) for id_, hex_ in duties if id_ not in units and hex_ not in targets]
    met = {id_ for id_, hex_ in duties if hex_ in targets}
    for id_, hex_ in duties:
        at = label(war.state.units[id_].hex)
        if id_ in units and id_ not in met:
            return Refusal("13.2", f"The unit at {at} must attack an enemy whose zone of control it is in")
        if id_ not in units and all(id_ != other for other, _ in rest):
            return Refusal(
                "13.2", f"The unit at {at} must attack, and would have no target left: add it to this attack"
            )
        if hex_ not in targets and all(hex_ != other for _, other in rest):
            return Refusal("13.2", f"{label(hex_)} must be attacked, and no unit would be left for it")
    return None


def known_defence(war: War, targets: Sequence[Hex]) -> int:
    holding = defenders(war, targets)
    return sum(_GUESSED_DEFENCE if war.concealed(unit) else war.counter(unit).defence for unit in holding)


def _column(war: War, units: Sequence[str], targets: Sequence[Hex]) -> int:
    return assess(war, [war.state.units[id_] for id_ in units], targets, known_defence(war, targets)).column


def proposal(war: War) -> list[Attack]:
    """Attacks that meet every duty: a unit for each hex first, and the rest where they gain most columns."""
    found: list[Attack] | None = war.memo.get("proposal")
    if found is None:
        duties = owed(war)
        choices: dict[str, list[Hex]] = {}
        takers: dict[Hex, list[str]] = {}
        for id_, hex_ in duties:
            choices.setdefault(id_, []).append(hex_)
            takers.setdefault(hex_, []).append(id_)
        strength = {id_: war.counter(war.state.units[id_]).attack for id_ in choices}
        leading: dict[str, Attack] = {}
        for hex_ in sorted(takers, key=lambda hex_: (len(takers[hex_]), -known_defence(war, [hex_]), hex_)):
            leader = min(
                takers[hex_],
                key=lambda id_: (id_ in leading, len(choices[id_]) * (id_ not in leading), -strength[id_]),
            )
            leading.setdefault(leader, Attack([leader], [])).targets.append(hex_)
        found = list(leading.values())
        for id_ in sorted((id_ for id_ in choices if id_ not in leading), key=lambda id_: -strength[id_]):
            _join(war, found, id_, choices[id_])
        war.memo["proposal"] = found
    return found


def _join(war: War, attacks: list[Attack], id_: str, hexes: list[Hex]) -> None:
    open_ = [attack for attack in attacks if set(attack.targets) <= set(hexes)]
    if not open_:
        # Its hexes are all in attacks on several at once, so it takes one of them over.
        next(attack for attack in attacks if hexes[0] in attack.targets).targets.remove(hexes[0])
        attacks.append(Attack([id_], [hexes[0]]))
        return

    def gain(attack: Attack) -> tuple[int, int]:
        before = _column(war, attack.units, attack.targets)
        return _column(war, [*attack.units, id_], attack.targets) - before, -before

    max(open_, key=gain).units.append(id_)
