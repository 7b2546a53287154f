"""Retreats (14.3), and the displacement of units that a breakdown leaves overstacked (11.3)."""

from collections.abc import Collection

from msgspec.structs import replace

from hexfront.errors import Refusal
from hexfront.games.winter_war.constants import SOVIET
from hexfront.games.winter_war.phases.stacking import Overstack
from hexfront.games.winter_war.phases.unit_queue import UnitQueue
from hexfront.games.winter_war.rules.movement import travel
from hexfront.games.winter_war.rules.retreat import refuse_retreat, retreat_paths, stands_fast
from hexfront.games.winter_war.rules.routes import Path, Way
from hexfront.games.winter_war.rules.stacking import crowding
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.view.scene import Prompt
from hexfront.view.text import token
from hexfront.view.words import counted


def order_retreat(world: WinterWarWorld, side: str, hexes: int) -> None:
    leaving = []
    for unit in world.engaged(side):
        if unit.afloat:
            continue  # it has nowhere to go, and is lost when the battle ends (20.4)
        if cause := stands_fast(world, unit):
            world.say(
                f"Thanks to {cause.text}, the {world.public_name(unit)} stands fast.", cause.section, side
            )
        else:
            leaving.append(unit.id)
    world.then(Retreat(side, tuple(leaving), hexes))


class _Forced(UnitQueue, frozen=True):
    verb = "retreat"
    section = "14.3"

    def length(self) -> int:
        return 1

    def paths(self, world: WinterWarWorld, unit: Unit) -> list[Path]:
        return retreat_paths(world, unit, self.length())

    def refuse_end(self, world: WinterWarWorld, unit: Unit, to: Hex) -> Refusal | None:
        return refuse_retreat(world, unit, to, self.length())

    def ways(self, world: WinterWarWorld) -> Collection[Way]:
        """None, if there is nothing to choose."""
        ways = super().ways(world)
        return ways if len(ways) > 1 or len(self.line(world)) > 1 else ()

    def take_only_way(self, world: WinterWarWorld) -> bool:
        ways = super().ways(world)
        for way in ways:
            self.send(world, way)
        return bool(ways)


class Retreat(_Forced, frozen=True, tag="retreat"):
    units: tuple[str, ...]
    hexes: int

    def length(self) -> int:
        return self.hexes

    def waiting(self, world: WinterWarWorld) -> list[Unit]:
        return [world.state.units[id_] for id_ in self.units]

    def go(self, world: WinterWarWorld, unit: Unit, path: Path) -> None:
        rest = world.steps[-1]
        assert isinstance(rest, Retreat)
        world.steps[-1] = replace(rest, units=tuple(id_ for id_ in rest.units if id_ != unit.id))
        travel(world, unit, path, "retreats to", "14.3")

    def run(self, world: WinterWarWorld) -> None:
        if self.take_only_way(world):
            return
        for unit in self.waiting(world):
            if unit.side == SOVIET and retreat_paths(world, unit, self.hexes, zones=False):  # 24.4
                world.state.spoils += world.counter(unit).attack
            world.eliminate(unit, "cannot retreat, and is eliminated", "14.3")

    def prompt(self, world: WinterWarWorld, side: str) -> Prompt:
        unit = self.line(world)[0][0]
        far = counted(self.hexes, "hex", "hexes")
        return Prompt(
            f"The {world.name(unit)} at {token(unit.hex)} must retreat {far}. Choose where to.",
            "14.3",
            standing=world.standing_order(side, "retreat"),
        )


class Displace(_Forced, frozen=True, tag="displace"):
    def waiting(self, world: WinterWarWorld) -> list[Unit]:
        return [unit for unit in crowding(world, self.side) if unit.engaged]

    def go(self, world: WinterWarWorld, unit: Unit, path: Path) -> None:
        travel(world, unit, path, "is displaced to", "11.3")

    def together(self, world: WinterWarWorld) -> list[Way]:
        return []  # only the excess leaves

    def run(self, world: WinterWarWorld) -> None:
        if not self.take_only_way(world) and self.waiting(world):
            world.then(Overstack(self.side))

    def prompt(self, world: WinterWarWorld, side: str) -> Prompt:
        unit = self.line(world)[0][0]
        return Prompt(
            f"{token(unit.hex)} is overstacked. Move the {world.name(unit)} out, or click another unit.",
            "11.3",
            standing=world.standing_order(side, "retreat"),
        )
