"""Reinforcements, conversions and refits (13, 21.14 to 21.26, 26)."""

from msgspec.structs import replace

from hexfront.engine.decision import HEX, WORD, Command, Verb, Verbs
from hexfront.engine.steps import Choice, Step
from hexfront.errors import Refusal
from hexfront.games.finnish_front.constants import AIRLIFT, FINNISH, GERMAN, SOVIET
from hexfront.games.finnish_front.phases.air import fly_verb
from hexfront.games.finnish_front.phases.choices import PUT_BACK, any_hex, because, ids, place_offer
from hexfront.games.finnish_front.rules import air, reinforcements
from hexfront.games.finnish_front.rules.reinforcements import (
    GERMAN_LANDING,
    funds,
    pay,
    refit_cost,
    refuse_refit,
)
from hexfront.games.finnish_front.rules.stacking import crowding_note
from hexfront.games.finnish_front.rules.supply import in_supply
from hexfront.games.finnish_front.state import Unit
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, label
from hexfront.hexmap.hex_sets import Hexes
from hexfront.view.scene import Offer, Prompt

_WHERE = {
    SOVIET: ("21.14", "a Soviet city or town with an open railway off the map, or else the east edge"),
    FINNISH: (
        "21.25",
        "a city or town of Finland or Occupied Finland, clear of enemy units and zones",
    ),
    GERMAN: ("21.26", "a town in Norway or, once a turn, a supply source in Finland"),
}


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
        return [unit for unit in waiting if reinforcements.sites(world, world.counter(unit))]

    def refittable(self, world: FinnishFrontWorld) -> list[Unit]:
        if self.only == "called":
            return []
        lost = world.boxed(self.side, "refit") + (
            world.boxed(self.side, "dead") if world.plays("refit-dead") else []
        )
        return [
            unit for unit in lost if (self.only or world.is_activated(unit)) and not refuse_refit(world, unit)
        ]

    def needs_answer(self, world: FinnishFrontWorld) -> bool:
        if self.arriving(world) or self.refittable(world):
            return True
        # Supply from the air must come before the check that begins movement (14.7).
        return (
            not self.only
            and any(marker.type == AIRLIFT for marker in air.flyable(world, self.side))
            and not all(in_supply(world, unit) for unit in world.activated())
        )

    def verbs(self, side: str) -> Verbs[FinnishFrontWorld]:
        yield Verb(
            "take",
            WORD,
            lambda world: ids(self.arriving(world)),
            self.take,
            lambda world, id_, action: Offer(action, str(world.counters[id_]), group="Arriving"),
            refuse=self.refuse_arrival,
        )
        yield Verb(
            "refit",
            WORD,
            lambda world: ids(self.refittable(world)),
            self.take,
            _refit_offer,
            refuse=self.refuse_unit,
        )
        yield replace(fly_verb(self), options=lambda world: ()) if self.only else fly_verb(self)
        yield Command(
            "done",
            None,
            Offer("done", "Go on", primary=True),
            when=lambda world: not self.arriving(world),
            refuse=because("13.3", "Reinforcements cannot be delayed: place them first"),
        )

    def take(self, world: FinnishFrontWorld, id_: str) -> None:
        world.then(Arrive(self.side, id_), self)

    def refuse_arrival(self, world: FinnishFrontWorld, id_: str) -> Refusal | None:
        if id_ in world.counters and world.counters[id_].side == self.side:
            return Refusal("13.1", "A reinforcement needs its turn, its command and a hex to arrive in")
        return None

    def refuse_unit(self, world: FinnishFrontWorld, id_: str) -> Refusal | None:
        if (counter := world.counters.get(id_)) and counter.side == self.side and counter.command:
            return refuse_refit(world, world.state.units[id_]) or Refusal(
                "4.2", "Its command is not activated"
            )
        return None

    def run(self, world: FinnishFrontWorld) -> None:
        for unit in world.boxed(self.side, "called") if self.only == "called" else ():
            world.stow(unit.id, "due")
            world.say(
                f"The {world.counter(unit)} has nowhere to arrive, and waits for its command.",
                "13.3",
                self.side,
            )

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        if self.arriving(world):
            return Prompt("Choose a reinforcement to place.", "13.2")
        if self.refittable(world):
            return Prompt(
                "Refit eliminated units, or go on. Unspent points are lost when the turn ends.", "13.8"
            )
        return Prompt("Some of your units are out of supply. Fly supply to them before they move?", "18.6")


def _refit_offer(world: FinnishFrontWorld, id_: str, action: str) -> Offer:
    counter, cost = world.counters[id_], refit_cost(world, world.state.units[id_])
    return Offer(action, f"{counter}: {cost} of {funds(world, counter)} points", group="Refit")


class Arrive(Choice[FinnishFrontWorld], frozen=True, tag="arrive"):
    unit: str

    def verbs(self, side: str) -> Verbs[FinnishFrontWorld]:
        yield Verb("place", HEX, self.sites, self.place, self.offer, refuse=self.refuse_hex, aimed=any_hex)
        yield Command("cancel", None, PUT_BACK)

    def sites(self, world: FinnishFrontWorld) -> Hexes:
        return Hexes(world.grid, reinforcements.sites(world, world.counters[self.unit]))

    def place(self, world: FinnishFrontWorld, at: Hex) -> None:
        unit, counter = world.state.units[self.unit], world.counters[self.unit]
        refitted = unit.box in ("refit", "dead")
        if refitted:
            pay(world, counter, refit_cost(world, unit))
        if counter.nation == GERMAN and not counter.static and world.board.region[at] != "norway":
            world.state.happened += (GERMAN_LANDING,)
        world.place(unit.id, at)
        text = f"The {counter} {'is refitted' if refitted else 'arrives'} at {world.board.place_name(at)}."
        world.say(text, "13.8" if refitted else "13.2", self.side, path=[at])
        world.enter(self.side, at)

    def refuse_hex(self, world: FinnishFrontWorld, at: Hex) -> Refusal:
        section, where = self._rule(world)
        return Refusal(section, f"It arrives in {where}")

    def offer(self, world: FinnishFrontWorld, at: Hex, action: str) -> Offer:
        note = crowding_note(world, at)
        warning = f"{note} One unit there will be eliminated before it can move." if note else ""
        return replace(place_offer(world, at, action), confirm=warning)

    def _rule(self, world: FinnishFrontWorld) -> tuple[str, str]:
        counter = world.counters[self.unit]
        section, where = _WHERE[counter.nation]
        if counter.static:
            where = f"the hex of a supplied {counter.nation.title()} unit"
        elif counter.type == "partisan":
            where = "any hex of its own country that is clear of enemy units and zones"
        return "21.15" if counter.nation == SOVIET and where != _WHERE[SOVIET][1] else section, where

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        return Prompt(f"Click a hex for the {world.counters[self.unit]}.", self._rule(world)[0])
