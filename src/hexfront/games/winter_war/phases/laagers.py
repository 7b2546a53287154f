"""Laagers (24.1)."""

from collections.abc import Iterator

from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.winter_war.world import War
from hexfront.hexmap.coordinates import Hex, label
from hexfront.view.scene import Offer, Prompt


def laager_actions(war: War, side: str) -> list[str]:
    actions = []
    for hex_ in (
        war.grid.members(war.occupied[side] & ~war.board.home["neutral"]) if war.plays("laagers") else ()
    ):
        if hex_ in war.state.laagers:
            actions.append(f"lift {label(hex_)}")
        elif not all(unit.suppressed for unit in war.stack(hex_)):
            actions.append(f"laager {label(hex_)}")
    return actions


class Laagers(Choice[War], frozen=True, tag="laagers"):
    """One change at a time, so that each returns to the movement phase."""

    def actions(self, world: War) -> list[str]:
        return [*laager_actions(world, self.side), "drop"]

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        if verb != "drop":
            hex_ = int(args[0])
            world.state.laagers = tuple(sorted(set(world.state.laagers) ^ {hex_}))
            text = (
                f"A laager is {'made' if verb == 'laager' else 'lifted'} at {world.board.place_name(hex_)}."
            )
            world.say(text, "24.1", side, path=[hex_])

    def refuse(self, world: War, side: str, verb: str, args: list[str]) -> Refusal | None:
        if verb == "laager":
            return Refusal("24.1", "A new laager needs a unit of yours that is not suppressed")
        return Refusal("24.1", "You have no laager there") if verb == "lift" else None

    def intent(self, world: War, side: str, hex_: Hex) -> str | None:
        return f"{'lift' if hex_ in world.state.laagers else 'laager'} {label(hex_)}"

    def prompt(self, world: War, side: str) -> Prompt:
        return Prompt(
            "Choose a hex to make or lift a laager. Units in one never retreat, move or attack.", "24.1"
        )

    def offers(self, world: War, side: str) -> Iterator[Offer]:
        for action in laager_actions(world, side):
            verb, hex_ = action.split()
            yield Offer(
                action, f"{'Make a' if verb == 'laager' else 'Lift the'} laager at {hex_}", "place", hex=hex_
            )
        yield Offer("drop", "Cancel", cancel=True)
