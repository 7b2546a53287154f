"""Reinforcements (8), with the arrival of the Allies (17.2, 20.4)."""

from collections import Counter as Tally
from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.engine.steps import Choice, Step
from hexfront.errors import Refusal
from hexfront.games.winter_war.constants import (
    AIR,
    ARCTIC_OCEAN,
    ENEMY,
    FINNISH,
    REGIMENT,
    RIFLE_DIVISION,
    SKI_BATTALION,
    SOVIET,
    TANK_BRIGADE,
)
from hexfront.games.winter_war.phases.event_choices import receive_marker
from hexfront.games.winter_war.phases.placement import Display, waiting, withdraw
from hexfront.games.winter_war.rules import pool
from hexfront.games.winter_war.rules.stacking import out_of_bounds, refuse_bounds
from hexfront.games.winter_war.state import Arrival
from hexfront.games.winter_war.world import War
from hexfront.hexmap.coordinates import Hex, centre
from hexfront.hexmap.hex_sets import HexSet
from hexfront.view.scene import Offer, Prompt

_SKIS_FOR_A_REGIMENT = 2


class Receive(Step[War], frozen=True, tag="receive"):
    side: str

    def run(self, world: War) -> None:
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
            withdraw(world, side, arrival)
            if arrival.bracketed and (not state.timoshenko if side == SOVIET else state.low_morale):
                continue
            if arrival.type == AIR:
                state.air[side] += 1
                if arrival.reserved:
                    world.say("The volunteer air unit arrives.", "17.2/volunteers", side)
            elif not pool.holds_counter(arrival) and not pool.in_pool(world, side, [SKI_BATTALION]):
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


class Substitute(Choice[War], frozen=True, tag="substitute"):
    def actions(self, world: War) -> tuple[str, ...]:
        return ("substitute", "decline") if pool.in_pool(world, self.side, [REGIMENT]) else ()

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        if verb == "substitute":
            world.state.track[side] += (Arrival(REGIMENT, received=True, secret=True),)

    def prompt(self, world: War, side: str) -> Prompt:
        return Prompt(
            f"No counters are free for two ski battalions. Take a {world.counters[REGIMENT]} instead?",
            "25.1.2",
        )

    def offers(self, world: War, side: str) -> Iterator[Offer]:
        yield Offer("substitute", "Take it", primary=True)
        yield Offer("decline", "Go without")


def arrival_cities(war: War) -> HexSet:
    """Leningrad, and the cities north of it with an open railway to it or to the south edge (8.2)."""
    board = war.board
    closed = war.occupied[FINNISH] | war.zone(FINNISH)
    line = front = (board.leningrad | board.south_edge & board.home[SOVIET] & board.on_rail) & ~closed
    while front := board.railways[SOVIET].beyond(front) & ~(line | closed):
        line |= front
    cities = [at for at, place in board.places.items() if (place.kind, place.side) == ("city", SOVIET)]
    for leningrad in war.grid.members(board.leningrad):
        cities = [at for at in cities if at == leningrad or centre(at)[1] < centre(leningrad)[1]]
    return line & war.grid.set_of(at for at in cities if war.controls(SOVIET, at))


def _finnish_places(war: War, type_: str) -> HexSet:
    counter, board = war.counters[type_], war.board
    kinds = (
        ("city", "town") if counter.arm == "train" else ("city", "fortification", *["town"] * counter.small)
    )
    held = (at for at, place in board.places.items() if place.side == FINNISH and place.kind in kinds)
    hexes = war.grid.set_of(at for at in held if war.controls(FINNISH, at))
    return hexes & board.on_rail & ~board.arctic if counter.arm == "train" else hexes


def _where(war: War, side: str, arrival: Arrival) -> tuple[HexSet, Refusal]:
    """The hexes that the unit's way of arriving names, and that rule in words."""
    board, counter = war.board, war.counters[arrival.type]
    ground = board.ways(counter.gait, war.state.frozen).enterable
    if arrival.entry == "sea":
        coast = board.shore(ARCTIC_OCEAN) & board.home[FINNISH] & ground
        return coast, Refusal("20.4", "These Allies land on Finland's Arctic coast")
    if arrival.entry == "land":
        frontier = war.grid.around(board.home[FINNISH] & board.land) & board.home["neutral"] & board.land
        return frontier, Refusal(
            "17.2/allied-intervention", "These Allies arrive in Norway or Sweden, next to Finland"
        )
    if arrival.entry == "partisans":
        return board.home[FINNISH] & ground, Refusal("17.2/partisans", "Partisans appear anywhere in Finland")
    if counter.arm == "paratroop":
        edge = board.leningrad | board.south_edge & board.home[SOVIET] & ground
        return edge, Refusal("19.2/paratroops", "The paratroops arrive in Leningrad or on the south edge")
    if side == SOVIET:
        return arrival_cities(war), Refusal(
            "8.2", "Soviet units arrive in Leningrad, or a city north of it with an open railway"
        )
    text = "Finns arrive in a controlled city or fortification; battalions and detachments in towns too"
    if counter.arm == "train":
        text = "The train arrives in a city or town on a railway, south of the A Line"
    return _finnish_places(war, arrival.type), Refusal("8.1", text)


class Deploy(Display, frozen=True, tag="deploy"):
    def sites(self, war: War, arrival: Arrival) -> HexSet:
        enemy, counter = ENEMY[self.side], war.counters[arrival.type]
        barred = out_of_bounds(war, counter) | war.board.too_steep(counter.gait)
        hexes = _where(war, self.side, arrival)[0] & ~barred
        if self.side == FINNISH:
            hexes &= ~war.grid.set_of(war.state.interdicted)
        return hexes if arrival.entry == "sea" else hexes & ~(war.zone(enemy) | war.occupied[enemy])

    def refuse_site(self, war: War, arrival: Arrival, hex_: Hex) -> Refusal | None:
        (hexes, rule), bit = _where(war, self.side, arrival), war.grid.bit.get(hex_, 0)
        if self.side == FINNISH and hex_ in war.state.interdicted:
            return Refusal("12.2.2", f"{war.board.place_name(hex_)} is interdicted")
        if arrival.entry != "sea" and bit & (war.zone(ENEMY[self.side]) | war.occupied[ENEMY[self.side]]):
            return Refusal("8.3", "Reinforcements do not arrive in an enemy zone of control")
        if not hexes & bit:
            return rule
        counter = war.counters[arrival.type]
        return refuse_bounds(war, counter, hex_) or war.board.refuse_hex(counter.gait, hex_, war.state.frozen)

    def place(self, war: War, arrival: Arrival, hex_: Hex) -> None:
        state, afloat = war.state, bool(war.occupied[ENEMY[self.side]] & war.grid.bit[hex_])
        unit = war.enlist(
            self.side,
            arrival.type,
            hex_,
            afloat=afloat,
            landed=state.turn if arrival.entry == "sea" else 0,
            seen=afloat and war.fog,
        )
        war.say(f"The {war.told(unit)} arrives{' off the shore' * afloat}.", "8.0", self.side, path=[hex_])
        if not afloat:
            war.enter(self.side, hex_)
        if arrival.entry in ("sea", "land") and "allies arrived" not in state.happened:
            state.happened += ("allies arrived",)
            for type_ in (RIFLE_DIVISION, TANK_BRIGADE):
                if pool.in_pool(war, SOVIET, [type_]):
                    state.track[SOVIET] += (Arrival(type_, state.turn + 1, reserved=True),)

    def part(self, war: War, whole: Arrival, type_: str) -> Arrival:
        return replace(whole, type=type_, secret=True)

    def caption(self, arrival: Arrival) -> str:
        return {"sea": "By sea", "land": "Overland", "partisans": "Partisans"}.get(arrival.entry, "To place")

    def formations(self, war: War) -> dict[str, tuple[str, tuple[str, ...]]]:
        """The units that the waiting ones could make, by their notation."""
        have = Tally(arrival.type for arrival in waiting(war, self.side) if not arrival.entry)
        return {
            f"combine {type_} {number}": (type_, way)
            for type_, ways in war.kit.breakdowns.items()
            for number, way in enumerate(ways, 1)
            if way[0] in have and Tally(way) <= have and not pool.refuse_forming(war, type_)
        }

    def actions(self, world: War) -> list[str]:
        if world.state.hand:
            return self.in_hand(world, world.state.hand)
        kinds = self.kinds(world)
        return [*(f"take {name}" for name in kinds), *self.formations(world), "done"] if kinds else []

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        if verb == "combine":
            type_, way = self.formations(world)[" ".join((verb, *args))]
            for part in way:
                withdraw(
                    world,
                    side,
                    next(each for each in waiting(world, side) if each.type == part and not each.entry),
                )
            world.state.track[side] += (Arrival(type_, received=True, secret=True),)
            world.then(self)
        elif verb != "done":
            super().apply(world, side, verb, args)

    def prompt(self, world: War, side: str) -> Prompt:
        if hand := world.state.hand:
            rule = _where(world, side, hand)[1]
            ask = "Choose a hex for" if self.sites(world, hand) else "No hex is open to"
            return Prompt(f"{ask} the {world.counters[hand.type]}.", rule.section)
        return Prompt(
            "Reinforcements: choose a unit to place. Any that you leave wait for a later turn.", "8.0"
        )

    def offers(self, world: War, side: str) -> Iterator[Offer]:
        if world.state.hand:
            yield from self.hand_offers(world, world.state.hand)
            return
        yield from self.taking_offers(world)
        for action, (type_, way) in self.formations(world).items():
            text = f"{pool.brief(world, way)} → {world.counters[type_].factors}"
            yield Offer(action, text, group="Reorganize off the map", section="11.0")
        yield Offer("done", "Hold the rest back", section="8.3")
