"""The return from a landing that is called off (20.2)."""

from hexfront.engine.decision import HEX, Verb, Verbs
from hexfront.engine.steps import Choice
from hexfront.games.winter_war.rules.landings import return_ports
from hexfront.games.winter_war.rules.movement import travel
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.view.scene import Prompt
from hexfront.wargame.verbs import because, named_hex_offer


class ReturnToPort(Choice[WinterWarWorld], frozen=True, tag="return-to-port"):
    unit: str
    beach: Hex

    def verbs(self, side: str) -> Verbs[WinterWarWorld]:
        yield Verb(
            "land",
            HEX,
            self.ports,
            self.land,
            named_hex_offer("Return to {}", "move"),
            refuse=because("20.2", "The unit returns to a friendly port of the same sea"),
        )

    def ports(self, world: WinterWarWorld) -> list[Hex]:
        ports = return_ports(world, world.state.units[self.unit].hex, self.beach)
        return ports if len(ports) > 1 else []

    def land(self, world: WinterWarWorld, port: Hex) -> None:
        unit = world.state.units[self.unit]
        travel(world, unit, [unit.hex, port], "puts in at", "20.2")

    def prompt(self, world: WinterWarWorld, side: str) -> Prompt:
        return Prompt("The landing is called off. Choose a port to return to.", "20.2")
