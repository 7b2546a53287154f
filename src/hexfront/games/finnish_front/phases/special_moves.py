"""Moves that a unit makes only alone: infiltration (9.5), by rail (7.12) and by sea (17.3, 21.38)."""

from functools import partial

from msgspec import Struct

from hexfront.engine.decision import HEX, Command, Verb, Verbs
from hexfront.errors import Refusal
from hexfront.games.finnish_front.constants import ENEMY
from hexfront.games.finnish_front.phases.choices import move_offer
from hexfront.games.finnish_front.phases.infiltration import Voyage, infiltrate
from hexfront.games.finnish_front.phases.railway import Ride
from hexfront.games.finnish_front.rules import movement
from hexfront.games.finnish_front.state import Unit
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, label, labels
from hexfront.hexmap.hex_sets import Hexes
from hexfront.view.scene import Offer
from hexfront.view.text import token
from hexfront.wargame.notation import TWO_HEXES
from hexfront.wargame.verbs import button

_ENTRAIN = Offer(
    "entrain",
    "Choose the way by rail",
    detail="Lead the train yourself. It takes each enemy place that it passes.",
    section="7.12",
)


class SpecialMoves(Struct, frozen=True):
    """Some of the verbs of `Go`. With several units in hand none is legal, but each still explains why."""

    side: str
    id: str
    alone: bool

    def verbs(self) -> Verbs[FinnishFrontWorld]:
        yield Verb(
            "infiltrate",
            HEX,
            self.infiltrations,
            lambda world, to: infiltrate(world, self.unit(world), to),
            partial(self.offer, "Infiltrate to", "slip"),
            refuse=self.refuse_infiltration,
        )
        yield Verb(
            "rail",
            HEX,
            self.stations,
            self.go_by_rail,
            partial(self.offer, "By rail to", "rail"),
            refuse=self.refuse_rail,
        )
        yield Command(
            "entrain", lambda world: world.then(Ride(self.side, self.id)), _ENTRAIN, when=self.may_entrain
        )
        yield Verb(
            "land",
            HEX,
            self.beaches,
            self.sail,
            partial(self.offer, "Land at", "sea"),
            refuse=self.refuse_landing,
        )
        yield Verb(
            "storm",
            TWO_HEXES,
            self.storms,
            lambda world, hexes: self.sail(world, *hexes),
            self.storm_offer,
            refuse=lambda world, hexes: self.refuse_landing(world, hexes[0]),
        )
        yield button(
            "evacuate",
            "Evacuate to Leningrad",
            lambda world: self.sail(world, self.port(world), evacuating=True),
            when=self.port,
            refuse=self.refuse_evacuation,
            section="21.38",
        )

    def unit(self, world: FinnishFrontWorld) -> Unit:
        return world.state.units[self.id]

    def offer(self, text: str, cost: str, world: FinnishFrontWorld, to: Hex, action: str) -> Offer:
        unit = self.unit(world)
        return move_offer(world, [unit], action, f"{text} {world.board.place_name(to)}", [unit.hex, to], cost)

    def infiltrations(self, world: FinnishFrontWorld) -> Hexes:
        return Hexes(world.grid, movement.reach(world, self.unit(world)).infiltrations if self.alone else 0)

    def refuse_infiltration(self, world: FinnishFrontWorld, to: Hex) -> Refusal | None:
        if not movement.is_elsewhere(world, unit := self.unit(world), to):
            return None
        if to in unit.blocked:
            return Refusal("9.5", "The enemy has blocked that way")
        return Refusal("9.5", "Infiltration is a unit's whole move: one hex, from one enemy zone to the next")

    def stations(self, world: FinnishFrontWorld) -> Hexes:
        """Those to which it cannot walk."""
        unit = self.unit(world)
        hexes = movement.by_rail(world, unit) if self.alone else 0
        return Hexes(world.grid, hexes and hexes & ~movement.reach(world, unit).hexes)

    def may_entrain(self, world: FinnishFrontWorld) -> bool:
        hexes = movement.by_rail(world, self.unit(world)) if self.alone else 0
        return bool(hexes and hexes & movement.capturable(world, self.side))

    def go_by_rail(self, world: FinnishFrontWorld, to: Hex) -> None:
        unit = self.unit(world)
        world.travel(unit, movement.rail_path(world, unit, to), "goes by rail", "7.12")
        world.update(unit, moved=True, done=True)
        world.state.trains -= 1

    def refuse_rail(self, world: FinnishFrontWorld, to: Hex) -> Refusal | None:
        unit = self.unit(world)
        return movement.refuse_rail(world, unit) if movement.is_elsewhere(world, unit, to) else None

    def beaches(self, world: FinnishFrontWorld) -> Hexes:
        return Hexes(world.grid, movement.by_sea(world, self.unit(world))[0] if self.alone else 0)

    def storms(self, world: FinnishFrontWorld) -> list[tuple[Hex, Hex]]:
        return movement.by_sea(world, self.unit(world))[1] if self.alone else []

    def port(self, world: FinnishFrontWorld) -> Hex:
        return (self.alone and movement.evacuation_port(world, self.unit(world))) or 0

    def sail(self, world: FinnishFrontWorld, to: Hex, storming: Hex = 0, *, evacuating: bool = False) -> None:
        world.state.boats -= 1
        world.update(self.unit(world), seen=True)
        world.then(Voyage(ENEMY[self.side], self.id, to, storming, evacuating))

    def storm_offer(self, world: FinnishFrontWorld, hexes: tuple[Hex, Hex], action: str) -> Offer:
        water, target = hexes
        text = f"Storm {world.board.place_name(target)} from the water at {token(water)}"
        return Offer(
            action, text, "move", hex=label(target), path=labels([self.unit(world).hex, *hexes]), cost="sea"
        )

    def refuse_landing(self, world: FinnishFrontWorld, to: Hex) -> Refusal | None:
        if not movement.is_elsewhere(world, unit := self.unit(world), to):
            return None
        text = "A landing stays within one sea or lake, and begins or ends at a city or town"
        return movement.refuse_sailing(world, unit) or Refusal("21.37", text)

    def refuse_evacuation(self, world: FinnishFrontWorld) -> Refusal:
        text = "Only the Hango garrison is evacuated, once"
        return movement.refuse_sailing(world, self.unit(world)) or Refusal("21.38", text)
