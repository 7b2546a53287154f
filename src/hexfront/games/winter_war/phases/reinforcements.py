"""Receiving reinforcements, and placing them (8)."""

from msgspec.structs import replace

from hexfront.engine.decision import Verb, Verbs
from hexfront.engine.steps import Choice, Step
from hexfront.errors import Refusal
from hexfront.games.winter_war.constants import AIR, REGIMENT, SKI_BATTALION, SOVIET
from hexfront.games.winter_war.phases.notation import KIND, NUMBERED
from hexfront.games.winter_war.phases.placement import Placement
from hexfront.games.winter_war.rules import pool
from hexfront.games.winter_war.rules.events import receive_marker
from hexfront.games.winter_war.rules.reinforcements import (
    arrival_rule,
    arrival_sites,
    arrive,
    refuse_arrival,
    take_off_track,
)
from hexfront.games.winter_war.state import Arrival
from hexfront.games.winter_war.track import holds_counter
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.hexmap.hex_sets import HexSet
from hexfront.view.scene import Offer, Prompt
from hexfront.wargame.verbs import button

_SKIS_FOR_A_REGIMENT = 2


class Receive(Step[WinterWarWorld], frozen=True, tag="receive"):
    side: str

    def run(self, world: WinterWarWorld) -> None:
        state, side = world.state, self.side
        if side == SOVIET and state.held_turn == state.turn:
            world.say("No Soviet reinforcements arrive in this turn.", "17.2/germany-looks-north", side)
            return
        if side == SOVIET:
            for marker in state.naval_due:
                receive_marker(world, marker)
            state.naval_due = ()
        missing, came = 0, []
        for arrival in [each for each in state.track[side] if each.due <= state.turn and not each.received]:
            take_off_track(world, side, arrival)
            if arrival.bracketed and (not state.timoshenko if side == SOVIET else state.low_morale):
                continue
            if arrival.type == AIR:
                state.air[side] += 1
                if arrival.reserved:
                    world.say("The volunteer air unit arrives.", "17.2/volunteers", side)
            elif not holds_counter(arrival) and not pool.in_pool(world, [SKI_BATTALION]):
                missing += 1
                continue
            else:
                state.track[side] += (replace(arrival, received=True),)
            came.append(arrival.type)
        if came:
            world.say(f"Received: {pool.describe(world, came)}.", "8.0", side, only=side)
        if missing:
            world.say(
                f"No counter is free for {pool.describe(world, [SKI_BATTALION] * missing)}.",
                "25.1.2",
                side,
                only=side,
            )
        world.then(*[Substitute(side)] * (missing // _SKIS_FOR_A_REGIMENT), Deploy(side))


class Substitute(Choice[WinterWarWorld], frozen=True, tag="substitute"):
    def verbs(self, side: str) -> Verbs[WinterWarWorld]:
        yield button("substitute", "Take it", self.substitute, primary=True)
        yield button("decline", "Go without")

    def needs_answer(self, world: WinterWarWorld) -> bool:
        return pool.in_pool(world, [REGIMENT])

    def substitute(self, world: WinterWarWorld) -> None:
        world.state.track[self.side] += (Arrival(REGIMENT, received=True, secret=True),)

    def prompt(self, world: WinterWarWorld, side: str) -> Prompt:
        return Prompt(
            f"No counters are free for two ski battalions. Take a {world.counters[REGIMENT]} instead?",
            "25.1.2",
        )


class Deploy(Placement, frozen=True, tag="deploy"):
    def sites(self, world: WinterWarWorld, arrival: Arrival) -> HexSet:
        return arrival_sites(world, self.side, arrival)

    def refuse_site(self, world: WinterWarWorld, arrival: Arrival, hex_: Hex) -> Refusal | None:
        return refuse_arrival(world, self.side, arrival, hex_)

    def place(self, world: WinterWarWorld, arrival: Arrival, hex_: Hex) -> None:
        arrive(world, self.side, arrival, hex_)

    def part(self, world: WinterWarWorld, whole: Arrival, type_: str) -> Arrival:
        return replace(whole, type=type_, secret=True)

    def caption(self, arrival: Arrival) -> str:
        return {"sea": "By sea", "land": "Overland", "partisans": "Partisans"}.get(arrival.entry, "To place")

    def verbs(self, side: str) -> Verbs[WinterWarWorld]:
        yield Verb("take", KIND, self.kinds, self.take, self.take_offer)
        yield Verb("combine", NUMBERED, self.formations, self.combine, self.combine_offer)
        yield button("done", "Hold the rest back", when=self.kinds, section="8.3")
        yield from self.hand_verbs()

    def formations(self, world: WinterWarWorld) -> dict[tuple[str, int], tuple[str, ...]]:
        """The units that the waiting ones could make: by type and number, the parts."""
        have = [arrival.type for arrival in world.track(self.side).waiting if not arrival.entry]
        if world.state.hand or not have:
            return {}
        return {
            (type_, number): way
            for type_, ways in world.components.breakdowns.items()
            for number, way in enumerate(ways, 1)
            if way[0] in have
            and all(have.count(part) >= way.count(part) for part in way)
            and not pool.refuse_forming(world, type_)
        }

    def combine(self, world: WinterWarWorld, formation: tuple[str, int]) -> None:
        for part in self.formations(world)[formation]:
            waiting = world.track(self.side).waiting
            take_off_track(
                world, self.side, next(each for each in waiting if each.type == part and not each.entry)
            )
        world.state.track[self.side] += (Arrival(formation[0], received=True, secret=True),)
        world.then(self)

    def combine_offer(self, world: WinterWarWorld, formation: tuple[str, int], action: str) -> Offer:
        text = (
            f"{pool.brief(world, self.formations(world)[formation])} → {world.counters[formation[0]].factors}"
        )
        return Offer(action, text, group="Reorganize off the map", section="11.0")

    def prompt(self, world: WinterWarWorld, side: str) -> Prompt:
        if hand := world.state.hand:
            rule = arrival_rule(world, side, hand)[1]
            ask = "Choose a hex for" if self.sites(world, hand) else "No hex is open to"
            return Prompt(f"{ask} the {world.counters[hand.type]}.", rule.section)
        return Prompt(
            "Reinforcements: choose a unit to place. Any that you leave wait for a later turn.", "8.0"
        )
