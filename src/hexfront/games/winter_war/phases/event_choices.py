"""The choices that random events put to a player (17.2, 17.3)."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.engine.steps import Choice
from hexfront.games.winter_war.constants import (
    AIR,
    FINNISH,
    NAVAL_MARKERS,
    REGIMENT,
    RIFLE_REGIMENT,
    SKI_BATTALION,
    SKI_DETACHMENT,
    SOVIET,
    TANK_BRIGADE,
    VOLUNTEERS,
)
from hexfront.games.winter_war.rules import pool
from hexfront.games.winter_war.state import Arrival
from hexfront.games.winter_war.world import War
from hexfront.hexmap.coordinates import Hex, label
from hexfront.view.scene import Offer, Prompt
from hexfront.view.words import sentence

VOLUNTEER_AIR = "volunteer air"  # in `state.happened`, once it has been taken
_GIFTS: dict[str, tuple[tuple[str, ...], ...]] = {
    "military-support": ((REGIMENT,), (SKI_BATTALION, SKI_BATTALION)),
    "partisans": ((SKI_BATTALION,), (SKI_DETACHMENT,)),
    "volunteers": ((VOLUNTEERS,), (AIR,)),
    "increased-replacements": ((RIFLE_REGIMENT, RIFLE_REGIMENT), (TANK_BRIGADE,)),
}


class Gift(Choice[War], frozen=True, tag="gift"):
    """Units for the next turn. Only what the pool can supply in full is on offer."""

    event: str

    def _options(self, war: War) -> dict[str, tuple[str, ...]]:
        options = (units for units in _GIFTS[self.event] if pool.in_pool(war, self.side, units))
        return {
            f"take {units[0]}": units
            for units in options
            if units != (AIR,) or VOLUNTEER_AIR not in war.state.happened
        }

    def _section(self) -> str:
        return f"{'17.2' if self.side == FINNISH else '17.3'}/{self.event}"

    def actions(self, world: War) -> list[str]:
        options = list(self._options(world))
        return options if len(options) > 1 else []

    def run(self, world: War) -> None:
        for units in self._options(world).values():
            self._grant(world, units, secret=False)

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        self._grant(world, self._options(world)[f"take {args[0]}"], secret=True)

    def _grant(self, war: War, units: tuple[str, ...], *, secret: bool) -> None:
        state = war.state
        model = Arrival(
            "",
            state.turn + 1,
            reserved=True,
            secret=secret,
            entry="partisans" if self.event == "partisans" else "",
        )
        state.track[self.side] += tuple(replace(model, type=type_) for type_ in units)
        if units == (AIR,):
            state.happened += (VOLUNTEER_AIR,)
        war.say(f"Due next turn: {pool.describe(war, units)}.", self._section(), self.side, only=self.side)

    def prompt(self, world: War, side: str) -> Prompt:
        return Prompt(
            f"{sentence(self.event.replace('-', ' '))}: choose what arrives next turn.", self._section()
        )

    def offers(self, world: War, side: str) -> Iterator[Offer]:
        yield from (
            Offer(action, sentence(pool.describe(world, units)))
            for action, units in self._options(world).items()
        )


class ChooseAllies(Choice[War], frozen=True, tag="choose-allies"):
    count: int

    def _left(self, war: War) -> list[str]:
        free = pool.pool(war, FINNISH)
        return [
            name
            for name, count in free.items()
            if war.counters[name].nation == "allied"
            for _ in range(count)
        ]

    def actions(self, world: War) -> list[str]:
        left = self._left(world)
        return [f"take {name}" for name in dict.fromkeys(left)] if 0 < self.count < len(left) else []

    def run(self, world: War) -> None:
        for name in self._left(world)[: self.count]:
            self._grant(world, name, secret=False)

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        self._grant(world, args[0], secret=True)
        world.then(replace(self, count=self.count - 1))

    def _grant(self, war: War, name: str, *, secret: bool) -> None:
        war.state.track[FINNISH] += (Arrival(name, war.state.turn + 1, reserved=True, secret=secret),)

    def prompt(self, world: War, side: str) -> Prompt:
        return Prompt(
            f"The Allies intervene. Choose {self.count} more of their units.", "17.2/allied-intervention"
        )

    def offers(self, world: War, side: str) -> Iterator[Offer]:
        yield from (Offer(action, str(world.counters[action.split()[1]])) for action in world.legal(side))


class _HexChoice(Choice[War], frozen=True):
    def hexes(self, war: War) -> list[Hex]:
        raise NotImplementedError

    def actions(self, world: War) -> list[str]:
        return [f"choose {label(hex_)}" for hex_ in self.hexes(world)]

    def offers(self, world: War, side: str) -> Iterator[Offer]:
        for hex_ in self.hexes(world):
            yield Offer(
                f"choose {label(hex_)}", f"Choose {world.board.place_name(hex_)}", "place", hex=label(hex_)
            )
        if "decline" in world.legal(side):
            yield Offer("decline", "No more" if isinstance(self, Examine) else "Pass")


class Examine(_HexChoice, frozen=True, tag="examine"):
    left: int

    def hexes(self, war: War) -> list[Hex]:
        hexes = war.grid.members(war.occupied[SOVIET]) if self.left else []
        return [hex_ for hex_ in hexes if any(map(war.concealed, war.stack(hex_)))]

    def actions(self, world: War) -> list[str]:
        return [*super().actions(world), "decline"] if self.hexes(world) else []

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        if verb == "choose":
            stack = [world.update(unit, seen=True) for unit in world.stack(int(args[0]))]
            world.revealed = True
            found = pool.describe(world, (unit.type for unit in stack))
            text = f"Radio intelligence finds {found} at {args[0]}."
            world.say(text, "17.2/radio-intelligence", side, path=[stack[0].hex])
            world.then(replace(self, left=self.left - 1))

    def prompt(self, world: War, side: str) -> Prompt:
        return Prompt(
            f"Radio intelligence: choose a Soviet stack to turn up ({self.left} left).",
            "17.2/radio-intelligence",
        )


class FifthColumn(_HexChoice, frozen=True, tag="fifth-column"):
    def hexes(self, war: War) -> list[Hex]:
        places = (
            at
            for at, place in war.board.places.items()
            if place.side == FINNISH and place.kind != "fortification"
        )
        return [at for at in places if war.holder(at) == FINNISH]

    def actions(self, world: War) -> list[str]:
        return [*super().actions(world), "decline"] if self.hexes(world) else []

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        if verb == "choose":
            hex_ = int(args[0])
            world.state.interdicted = tuple(sorted({*world.state.interdicted, hex_}))
            world.say(
                f"Saboteurs interdict {world.board.place_name(hex_)}.", "17.3/fifth-column", side, path=[hex_]
            )

    def prompt(self, world: War, side: str) -> Prompt:
        return Prompt(
            "Fifth column: choose a Finnish city or town to interdict for the next turn.", "17.3/fifth-column"
        )


class EnhanceLogistics(_HexChoice, frozen=True, tag="enhance-logistics"):
    def hexes(self, war: War) -> list[Hex]:
        return [] if war.state.doubled else war.grid.members(war.kit.supply_cities & ~war.board.leningrad)

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        hex_ = world.state.doubled = int(args[0])
        world.say(
            f"The supply capacity of {world.board.place_name(hex_)} is doubled.", "15.5", side, path=[hex_]
        )

    def prompt(self, world: War, side: str) -> Prompt:
        return Prompt(
            "Enhanced logistics: choose the city whose supply capacity is doubled for good.", "15.5"
        )


def receive_marker(war: War, name: str) -> None:
    state = war.state
    state.naval = tuple(marker for marker in NAVAL_MARKERS if marker in (*state.naval, name))
    state.news += (f"The Red Fleet's {name} marker is available.",)
    war.say(state.news[-1], "17.3/red-fleet-sorties", SOVIET)


class FleetSorties(Choice[War], frozen=True, tag="fleet-sorties"):
    def _missing(self, war: War) -> list[str]:
        held = (*war.state.naval, *war.state.naval_due)
        return [] if war.state.frozen else [marker for marker in NAVAL_MARKERS if marker not in held]

    def actions(self, world: War) -> list[str]:
        return [f"take {marker}" for marker in NAVAL_MARKERS] if len(self._missing(world)) > 1 else []

    def run(self, world: War) -> None:
        for marker in self._missing(world):
            self.apply(world, self.side, "take", [marker])

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        state = world.state
        if state.held_turn > state.turn:
            state.naval_due += (args[0],)
            state.news += (f"Germany Looks North delays the Red Fleet's {args[0]} marker.",)
            world.say(state.news[-1], "17.2/germany-looks-north", side)
        else:
            receive_marker(world, args[0])

    def prompt(self, world: War, side: str) -> Prompt:
        return Prompt("The Red Fleet sorties. Choose a marker.", "17.3/red-fleet-sorties")

    def offers(self, world: War, side: str) -> Iterator[Offer]:
        yield Offer("take gunfire", "Naval gunfire", section="20.1")
        yield Offer("take amphibious", "Amphibious move", section="20.2")
