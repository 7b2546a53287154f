"""Making and lifting laagers (24.1)."""

from hexfront.engine.decision import HEX, Interleaved, Verb, Verbs
from hexfront.engine.steps import Choice
from hexfront.games.winter_war.rules.laagers import laager_sites, laagers_of
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.view.scene import Prompt
from hexfront.wargame.verbs import any_hex, because, button, hex_offer


class Laagers(Choice[WinterWarWorld], frozen=True, tag="laagers"):
    """One change at a time, so that each returns to the movement phase."""

    def verbs(self, side: str) -> Verbs[WinterWarWorld]:
        lift: Verb[WinterWarWorld, Hex] = Verb(
            "lift",
            HEX,
            lambda world: laagers_of(world, side),
            self.change,
            hex_offer("Lift the laager at {}"),
            refuse=because("24.1", "You have no laager there"),
            aimed=lambda world, at: at if at in world.state.laagers else None,
        )
        make: Verb[WinterWarWorld, Hex] = Verb(
            "laager",
            HEX,
            lambda world: laager_sites(world, side),
            self.change,
            hex_offer("Make a laager at {}"),
            refuse=because("24.1", "A new laager needs a unit of yours that is not suppressed"),
            aimed=any_hex,
        )
        yield Interleaved(lambda world: world.grid.members(world.occupied[side]), (lift, make))
        yield button("drop", "Cancel", cancel=True)

    def change(self, world: WinterWarWorld, hex_: Hex) -> None:
        how = "lifted" if hex_ in world.state.laagers else "made"
        world.state.laagers = tuple(sorted(set(world.state.laagers) ^ {hex_}))
        world.say(f"A laager is {how} at {world.board.place_name(hex_)}.", "24.1", self.side, path=[hex_])

    def prompt(self, world: WinterWarWorld, side: str) -> Prompt:
        return Prompt(
            "Choose a hex to make or lift a laager. Units in one never retreat, move or attack.", "24.1"
        )
