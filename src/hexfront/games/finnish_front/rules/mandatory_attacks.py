"""The attacks that must be declared (9.6, 10.5), and one way to make them all."""

from collections.abc import Sequence

from hexfront.errors import Refusal
from hexfront.games.finnish_front.constants import ENEMY
from hexfront.games.finnish_front.rules import combat
from hexfront.games.finnish_front.rules.combat import fighters
from hexfront.games.finnish_front.state import Attack
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.view.text import token
from hexfront.wargame import mandatory_attacks

GUESSED_STRENGTH = 3  # of a unit that cannot be seen


def reachable(world: FinnishFrontWorld, origin: Hex) -> list[Hex]:
    """The enemy hexes that the units of this hex can attack."""
    enemy = ENEMY[world.state.side]
    if not world.terrain_costs.ground(world.weather).enterable & world.grid.bit[origin]:
        return [
            unit.storming
            for unit in world.stack(origin)
            if unit.storming and world.holds(enemy, unit.storming)
        ]
    return world.watchers(enemy, origin)


def free_stacks(world: FinnishFrontWorld) -> list[Hex]:
    """The hexes with activated units that have neither attacked nor been declared."""
    busy = {at for attack in world.state.attacks for at in attack.origins}
    return sorted({unit.hex for unit in world.activated() if not unit.fought} - busy)


def declared_targets(world: FinnishFrontWorld) -> set[Hex]:
    return {at for attack in world.state.attacks for at in attack.targets}


def owed(world: FinnishFrontWorld) -> list[tuple[Hex, Hex]]:
    near = world.grid.around(world.occupied[ENEMY[world.state.side]])
    taken, stacks = declared_targets(world), [at for at in free_stacks(world) if near & world.grid.bit[at]]
    return [(origin, at) for origin in stacks for at in reachable(world, origin) if at not in taken]


def refuse_leaving_out(
    world: FinnishFrontWorld, origins: Sequence[Hex], targets: Sequence[Hex]
) -> Refusal | None:
    if (broken := mandatory_attacks.broken_duty(owed(world), origins, targets)) is None:
        return None
    how, origin, at = broken
    if how == "spared":
        return Refusal("10.5", f"{token(at)} must be attacked, and no stack would be left for it")
    return Refusal(
        "10.5",
        f"The stack at {token(origin)} must attack, and would have no target left: add it to this attack",
    )


def known_defence(world: FinnishFrontWorld, at: Hex) -> int:
    return sum(
        world.counter(unit).combat if world.shown(unit) else GUESSED_STRENGTH for unit in world.stack(at)
    )


def proposal(world: FinnishFrontWorld) -> list[Attack]:
    """From only what the attacker can see."""
    pairs = owed(world)
    strength = {origin: combat.strength(world, fighters(world, origin)) for origin, _ in pairs}

    def column(origins: Sequence[Hex], targets: Sequence[Hex]) -> int:
        defence = 2 * sum(known_defence(world, at) for at in targets)
        shifts = tuple(combat.ground_shifts(world, origins, targets))
        return combat.Assessment(sum(strength[at] for at in origins), defence, shifts).column(
            world, "assault"
        )

    attacks = mandatory_attacks.allocate(
        pairs, strength.__getitem__, lambda at: known_defence(world, at), column
    )
    return [Attack(tuple(sorted(each.attackers)), tuple(sorted(each.targets))) for each in attacks]
