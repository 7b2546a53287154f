"""Air markers: which can fly, and interdiction, interception and aerial supply (18, 21.10, 21.20, 25)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.finnish_front.components.counters import Counter
from hexfront.games.finnish_front.constants import (
    AIRLIFT,
    BRITISH,
    COMMANDS,
    ENEMY,
    FINNISH,
    GERMAN,
    LUFTFLOTTE,
    NAVAL,
    SIDE_NAME,
    SOVIET,
    STRIKE,
)
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, distance, label, parse_hex
from hexfront.hexmap.hex_sets import HexSet
from hexfront.view.scene import Offer, Prompt

_SORTIES = {GERMAN: 2, FINNISH: 2, SOVIET: 1}  # for each activated command (21.10, 21.20)
_IN_SUPPORT = {GERMAN: 3, FINNISH: 2, SOVIET: 1}  # of one attack (18.2)


def sorties_for(world: FinnishFrontWorld, commands: Sequence[str]) -> dict[str, int]:
    sorties: dict[str, int] = {}
    for command in commands:
        nation = COMMANDS[command].nation
        sorties[nation] = sorties.get(nation, 0) + (
            len(world.components.markers) if command == LUFTFLOTTE else _SORTIES[nation]
        )
    return sorties


def support_limit(world: FinnishFrontWorld) -> int:
    return sum(_IN_SUPPORT[COMMANDS[command].nation] for command in world.state.commands)


def _force(marker: Counter) -> str:
    return SOVIET if marker.nation == BRITISH else marker.nation


def flights_left(world: FinnishFrontWorld, side: str) -> int:
    """In this turn. Bad weather halves a side's markers (21.40, 21.41)."""
    boxes = [
        world.state.units[each.id].box
        for each in world.components.markers
        if each.side == side and each.type != NAVAL
    ]
    flown = boxes.count("used") + boxes.count("map")
    held = flown + boxes.count("ready")
    return (held if world.weather == "summer" else (held + 1) // 2) - flown


def flyable(world: FinnishFrontWorld, side: str) -> list[Counter]:
    """One of each kind that can be activated now."""
    state, kinds = world.state, dict[tuple[str, str], Counter]()
    for marker in world.components.markers:
        if (
            marker.side == side
            and state.sorties.get(_force(marker))
            and state.units[marker.id].box == "ready"
            and (marker.type == STRIKE or (marker.type == AIRLIFT and LUFTFLOTTE not in state.commands))
        ):
            kinds.setdefault((marker.nation, marker.type), marker)
    return list(kinds.values()) if kinds and flights_left(world, side) > 0 else []


def take_off(world: FinnishFrontWorld, marker: Counter) -> None:
    world.state.sorties[_force(marker)] -= 1
    world.stow(marker.id, "used")


def airspace(world: FinnishFrontWorld, marker: Counter) -> HexSet:
    """21.29"""
    return world.grid.everywhere & ~(world.board.areas["no finnish air"] if marker.nation == FINNISH else 0)


def aloft(world: FinnishFrontWorld, side: str) -> dict[str, Hex]:
    units = world.state.units
    return {
        each.id: units[each.id].hex
        for each in world.components.markers
        if each.side == side and units[each.id].hex
    }


def patrols(world: FinnishFrontWorld, side: str, at: Hex) -> list[str]:
    """This side's interdiction markers that could turn back a flight to the hex (25.1)."""
    markers = aloft(world, side) if world.plays("air-patrol") else {}
    return [
        id_ for id_, over in markers.items() if world.counters[id_].type == STRIKE and distance(over, at) <= 1
    ]


def missions(world: FinnishFrontWorld, marker: Counter) -> dict[str, HexSet]:
    grid, open_ = world.grid, airspace(world, marker)
    if marker.type == AIRLIFT:
        return {"supply": world.grid.everywhere}
    found = {"intercept": grid.set_of(aloft(world, ENEMY[marker.side]).values()) & open_}
    if marker.nation != SOVIET or world.month.year > 1941:  # 21.43
        taken = [
            at
            for side in ENEMY
            for id_, at in aloft(world, side).items()
            if world.counters[id_].type == STRIKE
        ]
        found["interdict"] = open_ & ~grid.set_of(taken)
    return found


def flights(world: FinnishFrontWorld, side: str) -> list[str]:
    return [f"fly {marker.id}" for marker in flyable(world, side) if any(missions(world, marker).values())]


def flight_offer(world: FinnishFrontWorld, action: str) -> Offer:
    marker = world.counters[action[4:]]
    text = (
        "Aerial supply"
        if marker.type == AIRLIFT
        else f"{'RAF' if marker.nation == BRITISH else marker.nation.title()} mission"
    )
    detail = (
        "It supplies one hex for this turn."
        if marker.type == AIRLIFT
        else "Interdict or intercept. A marker that flies now cannot support an attack."
    )
    return Offer(
        action, text, detail=detail, section="18.6" if marker.type == AIRLIFT else "18.3", group="Air"
    )


def refuse_flight(world: FinnishFrontWorld, side: str, id_: str) -> Refusal | None:
    marker = world.counters.get(id_)
    if marker is None or marker.command or marker.side != side or marker.type == NAVAL:
        return None
    if world.state.units[id_].box != "ready":
        return Refusal("18.1", "That marker is not available")
    if flights_left(world, side) <= 0:
        return Refusal(
            "21.40" if world.weather == "winter" else "21.41", "In this weather only half of your markers fly"
        )
    if not world.state.sorties.get(_force(marker)):
        return Refusal(
            "21.10" if side == SOVIET else "21.20", "The activated commands cannot call on that marker"
        )
    if marker.type == AIRLIFT and LUFTFLOTTE in world.state.commands:
        return Refusal("18.7", "Luftflotte Five on its own flies no supply")
    if not any(missions(world, marker).values()):
        return Refusal("21.43", "In 1941 Soviet aircraft do not interdict")
    first = next(each for each in flyable(world, side) if str(each) == str(marker))
    return None if first is marker else Refusal("18.1", f"Markers of a kind fly in order: {first.id} is next")


class Mission(Choice[FinnishFrontWorld], frozen=True, tag="mission"):
    marker: str

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        found = missions(world, world.counters[self.marker]).items()
        actions = [action for verb, hexes in found for action in world.grid.actions(verb, hexes)]
        targets = list(aloft(world, ENEMY[self.side]).values())
        # A hex with both kinds of marker offers the choice between them.
        shared = [f"intercept {label(at)}" for at in dict.fromkeys(targets) if targets.count(at) > 1]
        return [*actions, *(f"{action} supply" for action in shared if action in actions), "cancel"]

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        if verb != "cancel":
            take_off(world, world.counters[self.marker])
            world.then(Patrol(ENEMY[side], self.marker, verb, int(args[0]), at_supply=bool(args[1:])))

    def refuse(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        marker, at = world.counters[self.marker], parse_hex(args[0]) if args else None
        if (
            at is None
            or at not in world.board.terrain
            or verb not in ("interdict", "intercept")
            or marker.type == AIRLIFT
        ):
            return None
        if not airspace(world, marker) & world.grid.bit[at]:
            return Refusal("21.29", "Finnish aircraft stay west and north of the Murmansk-Leningrad railway")
        if verb == "intercept":
            return Refusal("18.4", f"No enemy air marker is at {label(at)}")
        if "interdict" not in missions(world, marker):
            return Refusal("21.43", "In 1941 Soviet aircraft do not interdict")
        return Refusal("18.3", "A hex takes one interdiction marker")

    def intent(self, world: FinnishFrontWorld, side: str, hex_: Hex) -> str | None:
        legal = world.legal(side)
        actions = [f"{verb} {label(hex_)}" for verb in ("interdict", "intercept", "supply")]
        return max(actions, key=legal.__contains__)

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        marker = world.counters[self.marker]
        if marker.type == AIRLIFT:
            return Prompt("Click the hex to supply from the air.", "18.6")
        if "interdict" not in missions(world, marker):
            return Prompt("Click an enemy air marker to intercept.", "18.4")
        return Prompt("Click a hex to interdict, or an enemy air marker to intercept.", "18.3")

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        for action in self.actions(world)[:-1]:
            verb, at, *supply = action.split()
            text = f"Intercept the aerial supply at {at}" if supply else f"{verb.title()} {at}"
            idle = verb == "supply" and not world.holds(side, int(at))
            warning = f"You have no unit at {at}, and only that hex is supplied. Fly there?" if idle else ""
            yield Offer(action, text, "attack" if verb == "intercept" else "place", hex=at, confirm=warning)
        yield Offer("cancel", "Keep it", cancel=True)


class Patrol(Choice[FinnishFrontWorld], frozen=True, tag="patrol"):
    """The enemy's marker is on its way, and flies its mission unless a patrol turns it back (25.1)."""

    marker: str
    mission: str  # interdict, intercept, supply or support
    at: Hex
    at_supply: bool = False  # it intercepts the aerial supply of a hex that is interdicted too

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        guards = [f"patrol {id_}" for id_ in patrols(world, self.side, self.at)]
        return guards and ["allow", *guards]

    def run(self, world: FinnishFrontWorld) -> None:
        marker, at, battle = world.counters[self.marker], label(self.at), world.state.battle
        if self.mission == "support":
            assert battle is not None
            world.state.battle = replace(battle, air=battle.air + 1)
            world.say(f"A {marker} supports the attack.", "18.2", marker.side)
        elif self.mission == "intercept":
            there = [id_ for id_, over in aloft(world, self.side).items() if over == self.at]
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

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "allow":
            self.run(world)
        else:
            world.stow(args[0], "used")
            text = f"The {SIDE_NAME[side]} patrol turns back a {world.counters[self.marker]}, and goes home."
            world.say(text, "25.1", side, path=[self.at])

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        aim = {"support": "support the attack", "supply": "drop supplies"}.get(self.mission, self.mission)
        text = f"A {world.counters[self.marker]} is flying to {label(self.at)} to {aim}. Turn it back?"
        return Prompt(text, "25.1", standing=("markers",))

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        yield Offer("allow", "Let it through", primary=True)
        for id_ in patrols(world, side, self.at):
            yield Offer(f"patrol {id_}", f"Spend the marker at {label(world.state.units[id_].hex)}")
