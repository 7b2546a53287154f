"""The attacks that must be declared (9.6, 10.5), and one way to make them all."""

from collections.abc import Sequence

from hexfront.errors import Refusal
from hexfront.games.finnish_front.constants import ENEMY
from hexfront.games.finnish_front.phases.battle import fighters
from hexfront.games.finnish_front.rules import combat
from hexfront.games.finnish_front.state import Attack
from hexfront.games.finnish_front.world import Front
from hexfront.hexmap.coordinates import Hex, label
from hexfront.wargame import mandatory_attacks

GUESSED_STRENGTH = 3  # of a unit that cannot be seen


def reachable(front: Front, origin: Hex) -> list[Hex]:
    """The enemy hexes that the units of this hex can attack."""
    enemy = ENEMY[front.state.side]
    if not front.going.ground(front.weather).enterable & front.grid.bit[origin]:
        return [
            unit.storming
            for unit in front.stack(origin)
            if unit.storming and front.holds(enemy, unit.storming)
        ]
    return front.watchers(enemy, origin)


def free_stacks(front: Front) -> list[Hex]:
    """The hexes with activated units that have neither attacked nor been declared."""
    busy = {at for attack in front.state.attacks for at in attack.origins}
    return sorted({unit.hex for unit in front.activated() if not unit.fought} - busy)


def declared_targets(front: Front) -> set[Hex]:
    return {at for attack in front.state.attacks for at in attack.targets}


def owed(front: Front) -> list[tuple[Hex, Hex]]:
    taken = declared_targets(front)
    return [
        (origin, at) for origin in free_stacks(front) for at in reachable(front, origin) if at not in taken
    ]


def refuse_neglect(front: Front, origins: Sequence[Hex], targets: Sequence[Hex]) -> Refusal | None:
    if (broken := mandatory_attacks.neglect(owed(front), origins, targets)) is None:
        return None
    how, origin, at = broken
    if how == "spared":
        return Refusal("10.5", f"{label(at)} must be attacked, and no stack would be left for it")
    return Refusal(
        "10.5",
        f"The stack at {label(origin)} must attack, and would have no target left: add it to this attack",
    )


def known_defence(front: Front, at: Hex) -> int:
    return sum(
        front.counter(unit).combat if front.shown(unit) else GUESSED_STRENGTH for unit in front.stack(at)
    )


def proposal(front: Front) -> list[Attack]:
    """From only what the attacker can see."""
    pairs = owed(front)
    strength = {origin: combat.strength(front, fighters(front, origin)) for origin, _ in pairs}

    def column(origins: Sequence[Hex], targets: Sequence[Hex]) -> int:
        defence = 2 * sum(known_defence(front, at) for at in targets)
        shifts = tuple(combat.ground_shifts(front, origins, targets))
        return combat.Assessment(sum(strength[at] for at in origins), defence, shifts).column(
            front, "assault"
        )

    attacks = mandatory_attacks.allocate(
        pairs, strength.__getitem__, lambda at: known_defence(front, at), column
    )
    return [Attack(tuple(sorted(each.attackers)), tuple(sorted(each.targets))) for each in attacks]
