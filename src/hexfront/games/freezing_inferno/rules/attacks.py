"""What a ground unit can attack (4.1, 4.5.1)."""

from hexfront.errors import Refusal
from hexfront.games.freezing_inferno.constants import ENEMY, FIGHTING
from hexfront.games.freezing_inferno.rules.values import fire_range
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex, distance
from hexfront.view.text import token


def refuse_attacker(unit: Unit) -> Refusal | None:
    if unit.kind not in FIGHTING:
        return Refusal("4.1", f"The {unit.name} cannot attack units on the ground")
    if unit.attacked:
        return Refusal("4.5", f"The {unit} has attacked in this turn")
    if unit.kind == "artillery" and unit.moved:
        return Refusal("4.5.1", "Artillery that has moved cannot fire in the same turn")
    return None


def targets(world: InfernoWorld, unit: Unit) -> list[Hex]:
    """The hexes that this ground unit can attack from where it stands."""
    if unit.attacked or unit.kind not in FIGHTING:
        return []
    enemy = ENEMY[unit.side]
    hexes = (world.troops[enemy] | world.planes[enemy]) & world.grid.disc(unit.hex, fire_range(world, unit))
    return world.grid.members(hexes) if hexes and not refuse_attacker(unit) else []


def refuse_target(world: InfernoWorld, unit: Unit, hex_: Hex) -> Refusal:
    """Why `targets` does not list this hex."""
    defender = world.defender_at(hex_)
    if defender is None or defender.side == unit.side:
        return Refusal("6", f"There is no enemy unit at {token(hex_)}")
    hexes = distance(unit.hex, hex_)
    if unit.kind == "artillery":
        too_far = Refusal(
            "4", f"{token(hex_)} is {hexes} hexes away, and the range is {fire_range(world, unit)}"
        )
    else:
        too_far = Refusal("4.5.1", f"{token(hex_)} is {hexes} hexes away: move next to it to attack")
    return refuse_attacker(unit) or too_far
