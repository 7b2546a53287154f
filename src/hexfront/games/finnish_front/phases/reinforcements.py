"""Reinforcements, conversions and refits (13, 21.14 to 21.26, 26)."""

from collections.abc import Iterator

from hexfront.engine.steps import Choice, Step
from hexfront.errors import Refusal
from hexfront.games.finnish_front.components.counters import Counter
from hexfront.games.finnish_front.constants import AIRLIFT, AXIS, ENEMY, FINNISH, GERMAN, SOVIET
from hexfront.games.finnish_front.rules import air
from hexfront.games.finnish_front.rules.stacking import crowding_note
from hexfront.games.finnish_front.rules.supply import in_supply, irreplaceable, supplied_area
from hexfront.games.finnish_front.state import Unit
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, label, parse_hex
from hexfront.hexmap.hex_sets import HexSet
from hexfront.view.scene import Offer, Prompt

GERMAN_LANDING = "german landing"  # the one arrival a turn in Finland (21.26)
_WHERE = {
    SOVIET: ("21.14", "a Soviet city or town with an open railway off the map, or else the east edge"),
    FINNISH: (
        "21.25",
        "a city or town of Finland or Occupied Finland, clear of enemy units and zones",
    ),
    GERMAN: ("21.26", "a town in Norway or, once a turn, a supply source in Finland"),
}


def sites(world: FinnishFrontWorld, counter: Counter) -> HexSet:
    board, grid, enemy = world.board, world.grid, ENEMY[counter.side]
    closed, open_ = (
        world.occupied[enemy] | world.zone(enemy),
        board.land & ~world.terrain_costs.banned(counter),
    )
    if counter.static:
        area = supplied_area(world, counter.side)
        own = [
            unit for unit in world.boxed(counter.side, "map") if world.counter(unit).nation == counter.nation
        ]
        return open_ & grid.set_of(unit.hex for unit in own if in_supply(world, unit, area))
    if counter.type == "partisan" and counter.nation != GERMAN:
        return open_ & ~closed
    places = board.settled & open_
    if counter.nation == FINNISH:
        return places & world.terrain_costs.homeland & ~closed
    lost = grid.set_of(int(at) for at, side in world.state.control.items() if side == enemy)
    if counter.nation == GERMAN:
        ports = (
            0
            if GERMAN_LANDING in world.state.happened
            else board.areas["axis supply"] & world.terrain_costs.homeland
        )
        return places & board.regions["norway"] | ports & open_ & ~lost & ~closed
    linked = world.terrain_costs.trunk(SOVIET, roads=False).flood(
        board.areas["rail exits"] & ~closed, ~closed
    )
    return (
        places & board.regions["ussr"] & linked & ~lost or board.areas["east edge"] & ~world.occupied[enemy]
    )


def refit_cost(world: FinnishFrontWorld, unit: Unit) -> int:
    return world.counter(unit).tactical * (2 if unit.box == "dead" else 1)


def funds(world: FinnishFrontWorld, counter: Counter) -> int:
    purses = world.state.purses
    return purses.get(counter.nation, 0) + (purses.get(AXIS, 0) if counter.side == AXIS else 0)


def _pay(world: FinnishFrontWorld, counter: Counter, cost: int) -> None:
    """From the nation's own points first, since the others serve either."""
    purses = world.state.purses
    own = min(cost, purses.get(counter.nation, 0))
    purses[counter.nation] = purses.get(counter.nation, 0) - own
    if cost > own:
        purses[AXIS] -= cost - own


def refuse_refit(world: FinnishFrontWorld, unit: Unit) -> Refusal | None:
    counter = world.counter(unit)
    if irreplaceable(counter):
        return Refusal("21.16", "Soviet armored and motorized divisions are never replaced")
    if unit.box != "refit" and not (unit.box == "dead" and world.plays("refit-dead")):
        return Refusal("13.8", "Only a unit in the Refit Box can be refitted")
    if (cost := refit_cost(world, unit)) > (points := funds(world, counter)):
        return Refusal("13.8", f"It costs {cost} in refit points, with only {points} left for it")
    return None if sites(world, counter) else Refusal("13.3", "There is nowhere to place it")


class Convert(Step[FinnishFrontWorld], frozen=True, tag="convert"):
    """13.9"""

    def run(self, world: FinnishFrontWorld) -> None:
        state = world.state
        for new in world.components.conversions:
            old = state.units[new.replaces]
            due = state.units[new.id].box == "due" and new.turn <= state.turn
            if due and old.hex and world.is_activated(old) and in_supply(world, old):
                world.say(f"The {world.counter(old)} becomes the {new}.", "13.9", new.side)
                order = tuple(new.id if id_ == old.id else id_ for id_ in state.stacks[label(old.hex)])
                world.place(new.id, old.hex)
                world.stow(old.id, "withdrawn")
                state.stacks[label(old.hex)] = order


class Reinforce(Choice[FinnishFrontWorld], frozen=True, tag="reinforce"):
    """Arrivals must be placed. `only` is "called" for what an event brings, or "refits" for any command's."""

    only: str = ""

    def arriving(self, world: FinnishFrontWorld) -> list[Unit]:
        state, units = world.state, world.state.units
        if self.only:
            waiting = world.boxed(self.side, "called") if self.only == "called" else []
        else:
            waiting = [
                units[id_]
                for command in state.commands
                for id_ in world.components.members[command]
                if units[id_].box == "due"
                and world.counters[id_].turn <= state.turn
                and not world.counters[id_].replaces
            ]
        return [unit for unit in waiting if sites(world, world.counter(unit))]

    def refittable(self, world: FinnishFrontWorld) -> list[Unit]:
        if self.only == "called":
            return []
        lost = world.boxed(self.side, "refit") + (
            world.boxed(self.side, "dead") if world.plays("refit-dead") else []
        )
        return [
            unit for unit in lost if (self.only or world.is_activated(unit)) and not refuse_refit(world, unit)
        ]

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        arriving = [f"take {unit.id}" for unit in self.arriving(world)]
        actions = arriving + [f"refit {unit.id}" for unit in self.refittable(world)]
        if not self.only:
            # Supply from the air must come before the check that begins movement (14.7).
            flights = air.flights(world, self.side)
            lift = any(world.counters[action[4:]].type == AIRLIFT for action in flights)
            if actions or (lift and not all(in_supply(world, unit) for unit in world.activated())):
                actions += flights
        return actions + ["done"] * bool(actions and not arriving)

    def run(self, world: FinnishFrontWorld) -> None:
        for unit in world.boxed(self.side, "called") if self.only == "called" else ():
            world.stow(unit.id, "due")
            world.say(
                f"The {world.counter(unit)} has nowhere to arrive, and waits for its command.",
                "13.3",
                self.side,
            )

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        if verb != "done":
            world.then(air.Mission(side, args[0]) if verb == "fly" else Arrive(side, args[0]), self)

    def refuse(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        unit = world.state.units.get(args[0]) if args else None
        if verb == "take" and unit and world.counter(unit).side == side:
            return Refusal("13.1", "A reinforcement needs its turn, its command and a hex to arrive in")
        if verb == "done" and not args:
            return Refusal("13.3", "Reinforcements cannot be delayed: place them first")
        if verb == "refit" and unit and world.counter(unit).side == side and world.counter(unit).command:
            return refuse_refit(world, unit) or Refusal("4.2", "Its command is not activated")
        return air.refuse_flight(world, side, args[0]) if verb == "fly" and args else None

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        if self.arriving(world):
            return Prompt("Choose a reinforcement to place.", "13.2")
        if self.refittable(world):
            return Prompt(
                "Refit eliminated units, or go on. Unspent points are lost when the turn ends.", "13.8"
            )
        return Prompt("Some of your units are out of supply. Fly supply to them before they move?", "18.6")

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        for action in world.legal(side):
            verb, _, id_ = action.partition(" ")
            if verb == "take":
                yield Offer(action, str(world.counters[id_]), group="Arriving")
            elif verb == "refit":
                cost = refit_cost(world, world.state.units[id_])
                yield Offer(
                    action,
                    f"{world.counters[id_]}: {cost} of {funds(world, world.counters[id_])} points",
                    group="Refit",
                )
            else:
                yield air.flight_offer(world, action) if id_ else Offer(action, "Go on", primary=True)


class Arrive(Choice[FinnishFrontWorld], frozen=True, tag="arrive"):
    unit: str

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        return [*world.grid.actions("place", sites(world, world.counters[self.unit])), "cancel"]

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "cancel":
            return
        unit, counter, at = world.state.units[self.unit], world.counters[self.unit], int(args[0])
        refitted = unit.box in ("refit", "dead")
        if refitted:
            _pay(world, counter, refit_cost(world, unit))
        if counter.nation == GERMAN and not counter.static and world.board.region[at] != "norway":
            world.state.happened += (GERMAN_LANDING,)
        world.place(unit.id, at)
        text = f"The {counter} {'is refitted' if refitted else 'arrives'} at {world.board.place_name(at)}."
        world.say(text, "13.8" if refitted else "13.2", side, path=[at])
        world.enter(side, at)

    def _rule(self, world: FinnishFrontWorld) -> tuple[str, str]:
        counter = world.counters[self.unit]
        section, where = _WHERE[counter.nation]
        if counter.static:
            where = f"the hex of a supplied {counter.nation.title()} unit"
        elif counter.type == "partisan":
            where = "any hex of its own country that is clear of enemy units and zones"
        return "21.15" if counter.nation == SOVIET and where != _WHERE[SOVIET][1] else section, where

    def refuse(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        section, where = self._rule(world)
        return (
            Refusal(section, f"It arrives in {where}")
            if verb == "place" and args and parse_hex(args[0])
            else None
        )

    def intent(self, world: FinnishFrontWorld, side: str, hex_: Hex) -> str | None:
        return f"place {label(hex_)}"

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        return Prompt(f"Click a hex for the {world.counters[self.unit]}.", self._rule(world)[0])

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        for at in world.grid.members(sites(world, world.counters[self.unit])):
            note = crowding_note(world, at)
            warning = f"{note} One unit there will be eliminated before it can move." * bool(note)
            yield Offer(
                f"place {label(at)}",
                f"Place it at {world.board.place_name(at)}",
                "place",
                hex=label(at),
                confirm=warning,
            )
        yield Offer("cancel", "Put it back", cancel=True)
