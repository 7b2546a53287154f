"""Diplomacy (12): lobbying the League of Nations, and what comes of it."""

from collections.abc import Iterator
from typing import ClassVar

from hexfront.engine.dice import D10
from hexfront.engine.steps import Choice, Step
from hexfront.errors import Refusal
from hexfront.games.freezing_inferno.components.board import City
from hexfront.games.freezing_inferno.components.cards import LeagueSpace
from hexfront.games.freezing_inferno.constants import AIRCRAFT, FINNISH, SIDES, Recruit, nation
from hexfront.games.freezing_inferno.phases.espionage import Rolled, roll_for
from hexfront.games.freezing_inferno.phases.placement import Arrival, refuse_room
from hexfront.games.freezing_inferno.phases.reinforcements import refuse_cost
from hexfront.games.freezing_inferno.rules.control import cities_held
from hexfront.games.freezing_inferno.rules.zones import zone_against
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex, distance, label
from hexfront.view.scene import Luck, Offer, Prompt
from hexfront.wargame.roll_luck import at_most

LOBBYING_ROUNDS = range(2, 7)
VERDICT_ROUND = 7
LOBBYING_COST = 3
LOBBYING_SUCCEEDS_UP_TO = 7
LEAGUE = "league"  # the key of its units in `state.waiting`


def describe(space: LeagueSpace) -> str:
    parts = [f"Finland loses {space.losses} infantry unit{'s' * (space.losses > 1)}"] if space.losses else []
    if space.aid:
        parts.append(f"Finland gains {', '.join(map(str, space.aid))}")
    return "; ".join(parts) or "no effect"


def space_after_success(world: InfernoWorld, side: str) -> int:
    return max(0, min(world.state.league + (1 if side == FINNISH else -1), len(world.components.league) - 1))


class Lobby(Choice[InfernoWorld], frozen=True, tag="lobby"):
    def actions(self, world: InfernoWorld) -> tuple[str, ...]:
        return () if refuse_cost(world, self.side, LOBBYING_COST, "12") else ("lobby", "decline")

    def apply(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "lobby":
            state = world.state
            state.funds[side] -= LOBBYING_COST
            state.lobbyists = tuple(each for each in SIDES if each == side or each in state.lobbyists)
            roll_for(world, LobbyRoll(side))

    def prompt(self, world: InfernoWorld, side: str) -> Prompt:
        now, then = (
            world.components.league[at] for at in (world.state.league, space_after_success(world, side))
        )
        chance = f"{LOBBYING_SUCCEEDS_UP_TO} times in 10"
        result = f"moves the marker from {now.name} to {then.name} ({describe(then)})"
        if now is then:
            result = f"would change nothing: the marker is at {now.name}, the end of the track"
        return Prompt(f"Lobby the League for {LOBBYING_COST} MC? It works {chance}, and {result}.", "12")

    def offers(self, world: InfernoWorld, side: str) -> Iterator[Offer]:
        at_end = space_after_success(world, side) == world.state.league
        warning = "The marker can move no further your way. Lobby anyway?" if at_end else ""
        yield Offer("lobby", f"Lobby: {LOBBYING_COST} MC", confirm=warning)
        yield Offer("decline", "Not this round", primary=True)


class LobbyRoll(Rolled, frozen=True, tag="lobby-roll"):
    purpose: ClassVar[str] = "lobbying"

    def faces(self, world: InfernoWorld) -> range:
        return D10

    def luck(self, world: InfernoWorld) -> Luck:
        return at_most(self.side, world.state.die, LOBBYING_SUCCEEDS_UP_TO, self.faces(world))

    def reading(self, world: InfernoWorld) -> str:
        return f"for lobbying: a {'success' if world.state.die <= LOBBYING_SUCCEEDS_UP_TO else 'failure'}"

    def run(self, world: InfernoWorld) -> None:
        state, reading = world.state, self.reading(world)
        if state.die <= LOBBYING_SUCCEEDS_UP_TO:
            state.league = space_after_success(world, self.side)
        space = world.components.league[state.league].name
        text = f"{nation(self.side)} rolls {state.die} {reading}. The League stands at {space}."
        world.say(text, "12", self.side, "roll", roll=state.die, luck=self.luck(world))


class Verdict(Step[InfernoWorld], frozen=True, tag="verdict"):
    def run(self, world: InfernoWorld) -> None:
        space = world.components.league[world.state.league]
        world.say(f"The League of Nations decides: {describe(space)}.", "12")
        world.state.waiting[LEAGUE] = space.aid
        world.then(*[Disband(FINNISH)] * space.losses, ChoosePort(FINNISH))


class Disband(Choice[InfernoWorld], frozen=True, tag="disband"):
    def actions(self, world: InfernoWorld) -> list[str]:
        return [f"remove {unit.id}" for unit in world.units_of(self.side, "infantry")]

    def apply(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> None:
        unit = world.state.units[args[0]]
        world.remove(unit)
        world.say(f"The {unit} is removed.", "12", side, path=[unit.hex])

    def prompt(self, world: InfernoWorld, side: str) -> Prompt:
        return Prompt("The League favours the USSR. Choose the infantry unit that you lose.", "12")

    def offers(self, world: InfernoWorld, side: str) -> Iterator[Offer]:
        for unit in world.units_of(side, "infantry"):
            yield Offer(f"remove {unit.id}", f"Remove the {unit}", "select", unit.id)


class ChoosePort(Choice[InfernoWorld], frozen=True, tag="choose-port"):
    """The Key City at which the League's ground units arrive."""

    def cities(self, world: InfernoWorld) -> list[City]:
        troops = any(recruit.kind not in AIRCRAFT for recruit in world.state.waiting[LEAGUE])
        return [city for city in cities_held(world, self.side) if city.key and troops]

    def actions(self, world: InfernoWorld) -> list[str]:
        cities = self.cities(world)
        return [f"choose {label(city.hex)}" for city in cities] if len(cities) > 1 else []

    def run(self, world: InfernoWorld) -> None:
        world.then(PlaceAid(self.side, next((city.hex for city in self.cities(world)), None)))

    def apply(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> None:
        world.then(PlaceAid(side, int(args[0])))

    def prompt(self, world: InfernoWorld, side: str) -> Prompt:
        return Prompt("The League sends troops. Choose the Key City at which they arrive.", "12")

    def offers(self, world: InfernoWorld, side: str) -> Iterator[Offer]:
        yield from (Offer(f"choose {label(city.hex)}", city.name) for city in self.cities(world))


class PlaceAid(Arrival, frozen=True, tag="place-aid"):
    city: Hex | None

    def pool(self) -> str:
        return LEAGUE

    def section(self) -> str:
        return "12"

    def candidates(self, world: InfernoWorld) -> set[Hex]:
        return {
            *world.board.airport_at,
            *((self.city, *world.grid.neighbours[self.city]) if self.city else ()),
        }

    def refuse_site(self, world: InfernoWorld, recruit: Recruit, hex_: Hex) -> Refusal | None:
        if refusal := refuse_room(world, self.side, recruit, hex_, "12"):
            return refusal
        if recruit.kind in AIRCRAFT:
            return None
        if self.city is None or distance(self.city, hex_) > 1:
            return Refusal("12", "The League's troops arrive in or next to the chosen Key City")
        if zone_against(world, self.side) & world.grid.bit[hex_]:
            return Refusal("12", f"{label(hex_)} is in a Soviet zone of control")
        return None

    def run(self, world: InfernoWorld) -> None:
        if lost := world.state.waiting.pop(LEAGUE):
            world.say(f"With nowhere to go, these are lost: {', '.join(map(str, lost))}.", "12", self.side)
