"""Looking into enemy stacks, by recon (23.5) or by an event (15.2)."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.engine.dice import D6
from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.finnish_front.constants import ENEMY, SCOUTS
from hexfront.games.finnish_front.rules import stacking
from hexfront.games.finnish_front.state import Unit
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, distance, label
from hexfront.view.scene import Offer, Prompt
from hexfront.view.words import listed
from hexfront.wargame.roll_luck import low

_RECON_RANGE = 2


def examine(world: FinnishFrontWorld, side: str, at: Hex, section: str) -> None:
    """The stack stays face up until the phase ends."""
    units = [world.update(unit, seen=True) for unit in world.stack(at)]
    world.revealed = True
    world.say(f"Seen at {label(at)}: {listed(map(world.counter, units))}.", section, side, path=[at])


class Recon(Choice[FinnishFrontWorld], frozen=True, tag="recon"):
    rolled: tuple[str, ...] = ()

    def in_view(self, world: FinnishFrontWorld, unit: Unit) -> list[Hex]:
        enemies = world.grid.members(world.occupied[ENEMY[self.side]])
        return [at for at in enemies if distance(at, unit.hex) <= _RECON_RANGE]

    def scouts(self, world: FinnishFrontWorld) -> list[Unit]:
        able = [
            unit
            for unit in world.activated()
            if world.counter(unit).type in SCOUTS and unit.id not in self.rolled
        ]
        return [unit for unit in able if self.in_view(world, unit)]

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        actions = [f"scout {unit.id}" for unit in self.scouts(world)]
        return actions and [*actions, "done"]

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "done":
            return
        unit, roll = world.update(world.state.units[args[0]], seen=True), world.roll(D6, "reconnaissance")
        found = roll <= world.counter(unit).tactical
        world.say(
            f"The {world.name_and_hex(unit)} scouts, and {'succeeds' if found else 'fails'}.",
            "23.5",
            side,
            "roll",
            roll=roll,
            luck=low(side, roll, D6),
        )
        for at in self.in_view(world, unit) if found else ():
            examine(world, side, at, "23.5")
        world.then(replace(self, rolled=(*self.rolled, unit.id)))

    def refuse(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        text = "Activated ski, light and commando units scout once each, with the enemy within two hexes"
        return Refusal("23.5", text) if verb == "scout" else None

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        return Prompt(
            "Send out scouts? Each is shown to the enemy, and needs its tactical rating or less.", "23.5"
        )

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        for unit in self.scouts(world):
            known = all(world.shown(each) for at in self.in_view(world, unit) for each in world.stack(at))
            warning = "You can already see every enemy unit near it. Scout anyway?" if known else ""
            for offer in stacking.unit_offers(world, "scout", "Scout with", [unit]):
                yield replace(offer, confirm=warning)
        yield Offer("done", "Go on", primary=True)
