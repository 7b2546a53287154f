"""What battles are worth, and what the enemy could do to a unit in each hex."""

from msgspec.structs import replace

from hexfront.games.freezing_inferno.bots.appraisal import loss_worth
from hexfront.games.freezing_inferno.bots.parameters import InfernoParameters
from hexfront.games.freezing_inferno.constants import AIRCRAFT, ENEMY, FIGHTING
from hexfront.games.freezing_inferno.rules.combat import assess, chances, effect_of
from hexfront.games.freezing_inferno.rules.flight import landing_fields, within_reach
from hexfront.games.freezing_inferno.rules.movement import moves
from hexfront.games.freezing_inferno.rules.values import allowance, fire_range
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.hexmap.hex_sets import HexSet

_CITY = 8
_COUNTERATTACK = 3
_SOFTENING = 0.12  # the share of a city's worth that each point off its garrison brings


class Risks:
    """For one player turn."""

    def __init__(self, side: str, parameters: InfernoParameters) -> None:
        self._side, self._parameters = side, parameters
        self._gains: dict[tuple[object, ...], float] = {}
        self._reach: dict[tuple[str, Hex], HexSet] = {}

    def _loss(self, unit: Unit, points: int) -> float:
        parameters, own = self._parameters, unit.side == self._side
        if unit.kind == "hq":
            return points * (parameters.hq if own else parameters.enemy_hq)
        return loss_worth(unit, points) * (parameters.own_losses if own else 1)

    def gain(self, world: InfernoWorld, attacker: Unit, defender: Unit, at: Hex) -> float:
        """What the attacker can expect, if the defender stands in this hex."""
        city = world.board.cities.get(at)
        key = (
            *(attacker.side, attacker.kind, attacker.strength, attacker.supplied, attacker.wheels),
            *(defender.kind, defender.strength, defender.supplied, defender.wheels, defender.nont_round),
            city.hex if city else world.board.terrain[at],
        )
        if key not in self._gains:
            parameters, defender = self._parameters, replace(defender, hex=at)
            ground = (
                parameters.ground
                if city is None
                else parameters.key_city
                if city.key
                else _CITY + city.capacity
            )
            battle, total = assess(world, attacker, defender), 0.0
            for _, chance, cell in chances(world, battle):
                effect = effect_of(world, battle, cell)
                worth = self._loss(defender, effect.defender_loss) - self._loss(
                    attacker, effect.attacker_loss
                )
                worth += ground * (effect.retreat == "must" or effect.defender_loss == defender.strength)
                worth += _SOFTENING * (ground - parameters.ground) * effect.defender_loss
                worth += parameters.turn_lost * effect.nont - _COUNTERATTACK * effect.counterattack
                total += chance * worth
            self._gains[key] = total
        return self._gains[key]

    def threats(self, world: InfernoWorld, hexes: HexSet) -> list[tuple[Unit, HexSet]]:
        """Each enemy that could attack some of these hexes in its next turn, with all that it could."""
        found = []
        for foe in world.units_of(ENEMY[self._side]):
            if (foe.kind in FIGHTING or foe.kind in AIRCRAFT) and not foe.nont_turn:
                if (key := (foe.id, foe.hex)) not in self._reach:
                    self._reach[key] = _striking_range(world, foe)
                if self._reach[key] & hexes:
                    found.append((foe, self._reach[key]))
        return found

    def exposure(self, world: InfernoWorld, unit: Unit, at: Hex, threats: list[tuple[Unit, HexSet]]) -> float:
        bit, total = world.grid.bit[at], 0.0
        for foe, hexes in threats:
            if hexes & bit and (gain := self.gain(world, foe, unit, at)) > 0:
                total += gain
        return total


def _striking_range(world: InfernoWorld, foe: Unit) -> HexSet:
    if foe.kind in AIRCRAFT:
        return within_reach(world, foe.hex, landing_fields(world, foe), allowance(world, foe))
    if foe.kind == "artillery":  # it cannot fire once it has moved (4.5.1)
        return world.grid.disc(foe.hex, fire_range(world, foe))
    return world.grid.around(world.grid.bit[foe.hex] | moves(world, foe).ends.bits)
