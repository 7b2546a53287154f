"""Whom a barrage could strike, with its drift, for the warnings before it is called (26.2, 26.24)."""

from hexfront.games.fighting_formations.components.cards import Ability
from hexfront.games.fighting_formations.constants import ENEMY
from hexfront.games.fighting_formations.rules.barrage import landing, nearest_occupied, spotted, target_number
from hexfront.games.fighting_formations.rules.chances import percent
from hexfront.games.fighting_formations.state import Sighting, Unit
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.view.text import tokens
from hexfront.view.words import listed


def open_to_barrage(world: FormationsWorld, side: str, weapon: str) -> set[Hex]:
    """The hexes in which the weapon can harm a unit or Sighting marker of the side."""
    pieces: list[Unit | Sighting] = [*world.state.units.values(), *world.state.sightings.values()]
    return {
        piece.hex
        for piece in pieces
        if piece.side == side and target_number(world, weapon, piece) is not None
    }


class Danger:
    """Of one barrage, for any hex that it may be aimed at."""

    def __init__(self, world: FormationsWorld, side: str, weapon: str, accuracy: int) -> None:
        self._world, self._weapon, self._accuracy = world, weapon, accuracy
        self._own = open_to_barrage(world, side, weapon)
        self._targets = open_to_barrage(world, ENEMY[side], weapon) | {
            work.hex for work in world.state.works.values() if target_number(world, weapon, work) is not None
        }
        self._struck: dict[Hex, set[Hex]] = {}

    def struck(self, at: Hex) -> set[Hex]:
        """The hexes that can be struck if the round lands here."""
        if at not in self._struck:
            world = self._world
            aircraft = world.components.weapons[self._weapon].aircraft
            self._struck[at] = set(
                nearest_occupied(world, at) if aircraft else (at, *world.board.grid.neighbours[at])
            )
        return self._struck[at]

    def _chance(self, aim: Hex, hexes: set[Hex]) -> float:
        landings = (landing(self._world, aim, roll + self._accuracy) for roll in range(1, 21))
        return sum(at is not None and not hexes.isdisjoint(self.struck(at)) for at in landings) / 20

    def can_harm(self, aim: Hex) -> bool:
        """An enemy piece, or a fortification."""
        return self._chance(aim, self._targets) > 0

    def warning(self, aim: Hex) -> str:
        if under := sorted(self._own & self.struck(aim)):
            hexes = listed(tokens(under))
            return f"If it lands on target, this barrage strikes your own pieces at {hexes}."
        if chance := self._chance(aim, self._own):
            return f"The chance that this barrage drifts onto your own pieces is {percent(chance)}."
        return "" if self.can_harm(aim) else "Wherever it drifts, this barrage can harm no enemy."


def idle_barrage(world: FormationsWorld, side: str, ability: Ability, spotter: str = "") -> str:
    """A warning before a card is spent on a barrage that has nothing to aim at."""
    if ability.smoke or (not spotter and world.state.armies[side].available):
        return ""
    danger = Danger(world, side, ability.weapon, ability.amount)
    if any(map(danger.can_harm, world.board.grid.members(spotted(world, side, ability, spotter)))):
        return ""
    return "No spotter sees a hex from which this barrage could harm the enemy."
