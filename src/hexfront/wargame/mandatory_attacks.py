"""Mandatory attacks: which can still be made, and one way to make them all.

A duty joins an attacker, be it a unit or a stack, to an enemy hex. Any set of duties can be met, so long as
no attacker or hex has lost all of its own: each attack can be one against several, or several against one.
"""

from collections.abc import Callable, Collection, Hashable, Sequence
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from hexfront.hexmap.coordinates import Hex

A = TypeVar("A", bound=Hashable)
Breach = Literal["astray", "stranded", "spared"]


class Attack(Struct, Generic[A]):
    attackers: list[A]
    targets: list[Hex]


def broken_duty(
    duties: Sequence[tuple[A, Hex]], attackers: Collection[A], targets: Collection[Hex]
) -> tuple[Breach, A, Hex] | None:
    """A duty that this attack breaks: its attacker attacks elsewhere, or one end has no partner left."""
    rest = [(who, hex_) for who, hex_ in duties if who not in attackers and hex_ not in targets]
    left, open_ = {who for who, _ in rest}, {hex_ for _, hex_ in rest}
    met = {who for who, hex_ in duties if hex_ in targets}
    for who, hex_ in duties:
        if who in attackers and who not in met:
            return "astray", who, hex_
        if who not in attackers and who not in left:
            return "stranded", who, hex_
        if hex_ not in targets and hex_ not in open_:
            return "spared", who, hex_
    return None


def allocate(
    duties: Sequence[tuple[A, Hex]],
    strength: Callable[[A], float],
    defence: Callable[[Hex], float],
    column: Callable[[Sequence[A], Sequence[Hex]], int],
) -> list[Attack[A]]:
    """Attacks that meet every duty: one attacker for each hex, and the rest where they gain most columns."""
    choices: dict[A, list[Hex]] = {}
    takers: dict[Hex, list[A]] = {}
    for who, hex_ in duties:
        choices.setdefault(who, []).append(hex_)
        takers.setdefault(hex_, []).append(who)
    leading: dict[A, Attack[A]] = {}
    for hex_ in sorted(takers, key=lambda hex_: (len(takers[hex_]), -defence(hex_), hex_)):
        leader = min(
            takers[hex_],
            key=lambda who: (who in leading, 0 if who in leading else len(choices[who]), -strength(who)),
        )
        leading.setdefault(leader, Attack([leader], [])).targets.append(hex_)
    attacks = list(leading.values())
    for who in sorted((who for who in choices if who not in leading), key=lambda who: -strength(who)):
        _join(attacks, who, choices[who], column)
    return attacks


def _join(
    attacks: list[Attack[A]], who: A, hexes: list[Hex], column: Callable[[Sequence[A], Sequence[Hex]], int]
) -> None:
    open_ = [attack for attack in attacks if set(attack.targets) <= set(hexes)]
    if not open_:
        # Its hexes are all in attacks on several at once, so it takes one of them over.
        next(attack for attack in attacks if hexes[0] in attack.targets).targets.remove(hexes[0])
        attacks.append(Attack([who], [hexes[0]]))
        return

    def gain(attack: Attack[A]) -> tuple[int, int]:
        before = column(attack.attackers, attack.targets)
        return column([*attack.attackers, who], attack.targets) - before, -before

    max(open_, key=gain).attackers.append(who)
