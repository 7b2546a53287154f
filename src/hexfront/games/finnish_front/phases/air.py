"""Flying an air mission (18), and the patrol that may turn it back (25)."""

from functools import partial

from msgspec.structs import replace

from hexfront.engine.decision import HEX, WORD, Form, Verb, Verbs
from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.finnish_front.constants import AIRLIFT, BRITISH, ENEMY, SIDE_NAME
from hexfront.games.finnish_front.rules import air
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, label, parse_hex
from hexfront.hexmap.hex_sets import Hexes
from hexfront.view.scene import Offer, Prompt
from hexfront.view.text import token
from hexfront.wargame.verbs import button, hex_offer


def fly_verb(step: Choice[FinnishFrontWorld]) -> Verb[FinnishFrontWorld, str]:
    """For a step during which missions can be flown. It goes on after each."""
    side = step.side
    return Verb(
        "fly",
        WORD,
        lambda world: air.flights(world, side),
        lambda world, id_: world.then(Mission(side, id_), step),
        _flight_offer,
        refuse=lambda world, id_: air.refuse_flight(world, side, id_),
    )


def _flight_offer(world: FinnishFrontWorld, id_: str, action: str) -> Offer:
    marker = world.counters[id_]
    if marker.type == AIRLIFT:
        detail = "It supplies one hex for this turn."
        return Offer(action, "Aerial supply", detail=detail, section="18.6", group="Air")
    force = "RAF" if marker.nation == BRITISH else marker.nation.title()
    detail = "Interdict or intercept. A marker that flies now cannot support an attack."
    return Offer(action, f"{force} mission", detail=detail, section="18.3", group="Air")


_SUPPLY_AT = Form[Hex](
    lambda text: parse_hex(text.removesuffix(" supply")) if text.endswith(" supply") else None,
    lambda at: f"{label(at)} supply",
)


class Mission(Choice[FinnishFrontWorld], frozen=True, tag="mission"):
    marker: str

    def verbs(self, side: str) -> Verbs[FinnishFrontWorld]:
        for mission in ("intercept", "interdict", "supply"):
            yield Verb(
                mission,
                HEX,
                partial(self.targets, mission),
                partial(self.fly, mission),
                partial(self.offer, mission),
                refuse=partial(self.refuse_target, mission),
                aimed=partial(self.aimed, mission),
            )
        yield Verb(
            "intercept",
            _SUPPLY_AT,
            self.shared_hexes,
            partial(self.fly, "intercept", at_supply=True),
            hex_offer("Intercept the aerial supply at {}", "attack"),
            refuse=partial(self.refuse_target, "intercept"),
        )
        yield button("cancel", "Keep it", cancel=True)

    def targets(self, mission: str, world: FinnishFrontWorld) -> Hexes:
        return Hexes(world.grid, air.targets(world, world.counters[self.marker], mission))

    def shared_hexes(self, world: FinnishFrontWorld) -> list[Hex]:
        """A hex with both kinds of marker offers the choice between them."""
        hexes = list(air.aloft(world, ENEMY[self.side]).values())
        return [
            at
            for at in dict.fromkeys(hexes)
            if hexes.count(at) > 1 and at in self.targets("intercept", world)
        ]

    def fly(self, mission: str, world: FinnishFrontWorld, at: Hex, *, at_supply: bool = False) -> None:
        air.take_off(world, world.counters[self.marker])
        world.then(Patrol(ENEMY[self.side], self.marker, mission, at, at_supply))

    def refuse_target(self, mission: str, world: FinnishFrontWorld, at: Hex) -> Refusal | None:
        marker = world.counters[self.marker]
        if at not in world.board.terrain or mission == "supply" or marker.type == AIRLIFT:
            return None
        if not air.airspace(world, marker) & world.grid.bit[at]:
            return air.OUTSIDE_AIRSPACE
        if mission == "intercept":
            return Refusal("18.4", f"No enemy air marker is at {token(at)}")
        if not air.may_interdict(world, marker):
            return Refusal("21.43", "In 1941 Soviet aircraft do not interdict")
        return Refusal("18.3", "A hex takes one interdiction marker")

    def aimed(self, mission: str, world: FinnishFrontWorld, at: Hex) -> Hex | None:
        """A click on a hex that is open to no mission is taken as an interdiction."""
        if mission == "interdict" and at not in self.targets("supply", world):
            return at
        return at if at in self.targets(mission, world) else None

    def offer(self, mission: str, world: FinnishFrontWorld, at: Hex, action: str) -> Offer:
        warning = ""
        if mission == "supply" and not world.holds(self.side, at):
            warning = f"You have no unit at {token(at)}, and only that hex is supplied. Fly there?"
        text = f"{mission.title()} {token(at)}"
        return Offer(
            action, text, "attack" if mission == "intercept" else "place", hex=label(at), confirm=warning
        )

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        marker = world.counters[self.marker]
        if marker.type == AIRLIFT:
            return Prompt("Click the hex to supply from the air.", "18.6")
        if not air.may_interdict(world, marker):
            return Prompt("Click an enemy air marker to intercept.", "18.4")
        return Prompt("Click a hex to interdict, or an enemy air marker to intercept.", "18.3")


class Patrol(Choice[FinnishFrontWorld], frozen=True, tag="patrol"):
    """The enemy's marker is on its way, and flies its mission unless a patrol turns it back (25.1)."""

    marker: str
    mission: str  # interdict, intercept, supply or support
    at: Hex
    at_supply: bool = False  # it intercepts the aerial supply of a hex that is interdicted too

    def needs_answer(self, world: FinnishFrontWorld) -> bool:
        return bool(self.guards(world))

    def verbs(self, side: str) -> Verbs[FinnishFrontWorld]:
        yield button("allow", "Let it through", self.run, primary=True)
        yield Verb(
            "patrol",
            WORD,
            self.guards,
            self.turn_back,
            lambda world, id_, action: Offer(
                action, f"Spend the marker at {token(world.state.units[id_].hex)}"
            ),
        )

    def guards(self, world: FinnishFrontWorld) -> list[str]:
        return air.patrols(world, self.side, self.at)

    def turn_back(self, world: FinnishFrontWorld, guard: str) -> None:
        world.stow(guard, "used")
        text = f"The {SIDE_NAME[self.side]} patrol turns back a {world.counters[self.marker]}, and goes home."
        world.say(text, "25.1", self.side, path=[self.at])

    def run(self, world: FinnishFrontWorld) -> None:
        marker, at, battle = world.counters[self.marker], token(self.at), world.state.battle
        if self.mission == "support":
            assert battle is not None
            world.state.battle = replace(battle, air=battle.air + 1)
            world.say(f"A {marker} supports the attack.", "18.2", marker.side)
        elif self.mission == "intercept":
            there = [id_ for id_, over in air.aloft(world, self.side).items() if over == self.at]
            victim = max(there, key=lambda id_: (world.counters[id_].type == AIRLIFT) == self.at_supply)
            world.stow(victim, "used")
            world.say(
                f"A {marker} drives off the {world.counters[victim]} at {at}.",
                "18.4",
                marker.side,
                path=[self.at],
            )
        else:
            world.place(marker.id, self.at)
            world.revealed = True
            verb, section = ("supplies", "18.6") if marker.type == AIRLIFT else ("interdicts", "18.3")
            world.say(
                f"A {marker} {verb} {world.board.place_name(self.at)}.", section, marker.side, path=[self.at]
            )

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        aim = {"support": "support the attack", "supply": "drop supplies"}.get(self.mission, self.mission)
        text = f"A {world.counters[self.marker]} is flying to {token(self.at)} to {aim}. Turn it back?"
        return Prompt(text, "25.1", standing=("markers",))
