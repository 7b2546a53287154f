"""Setting up (3.1, 25)."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.engine.dice import D6
from hexfront.engine.steps import Step
from hexfront.errors import BadInput, Refusal
from hexfront.games.winter_war.components.orders import SETUP_RADIUS, Layout
from hexfront.games.winter_war.constants import AIR, FINNISH, NATION, NAVAL_MARKERS, SIDES
from hexfront.games.winter_war.phases.placement import Display, waiting, withdraw
from hexfront.games.winter_war.rules import pool
from hexfront.games.winter_war.rules.logistics import Depots
from hexfront.games.winter_war.rules.stacking import has_room, out_of_bounds, refuse_bounds, refuse_room
from hexfront.games.winter_war.rules.supply import finnish_area, finns_cut_off, self_supplied, soviet_areas
from hexfront.games.winter_war.state import Arrival
from hexfront.games.winter_war.world import War
from hexfront.hexmap.coordinates import Hex, label
from hexfront.hexmap.hex_sets import HexSet
from hexfront.hexmap.paths_by_sets import union
from hexfront.view.scene import Offer, Prompt
from hexfront.view.words import sentence
from hexfront.wargame.roll_luck import low


def _load_track(war: War) -> None:
    """3.2"""
    for order in war.kit.schedule:
        if order.applies(war.scenario, war.options):
            turn = order.turn or war.roll(D6)
            if order.turn is None:
                text = f"The {pool.describe(war, [order.unit])} rolls {turn}, and arrives on that turn."
                war.say(text, "24.7", order.side, "roll", roll=turn, luck=low(order.side, turn, D6))
            war.state.track[order.side] += (Arrival(order.unit, turn, bracketed=order.bracketed),)


def _start_forces(war: War, side: str) -> list[Arrival]:
    return [
        Arrival(order.unit, received=True, area=order.area)
        for order in war.kit.forces
        if order.side == side and order.applies(war.scenario, war.options)
    ]


def fill_box(war: War, side: str) -> None:
    for unit in war.units_of(side):
        war.remove(unit)
    forces = _start_forces(war, side)
    box = (arrival for arrival in forces if arrival.type != AIR)
    war.state.track[side] = (*(arrival for arrival in war.state.track[side] if not arrival.received), *box)
    war.state.air[side] = sum(arrival.type == AIR for arrival in forces)


def _untouched(war: War, side: str) -> bool:
    if war.occupied[side]:
        return False
    return waiting(war, side) == [arrival for arrival in _start_forces(war, side) if arrival.type != AIR]


def refuse_ready(war: War, side: str) -> Refusal | None:
    if waiting(war, side):
        return Refusal("3.1", "Every unit must be set up first")
    if side == FINNISH:
        short = finns_cut_off(war)
    else:
        depots = Depots(war)
        short = [war.state.units[id_] for id_ in depots.cut_off or depots.proposal()]
    hexes = ", ".join(sorted({label(unit.hex) for unit in short}))
    return Refusal("3.1", f"No unit may start out of supply, as those at {hexes} would") if short else None


class Muster(Step[War], frozen=True, tag="muster"):
    side: str

    def run(self, world: War) -> None:
        world.state.side = self.side
        fill_box(world, self.side)
        world.then(SetUp(self.side))


class SetUp(Display, frozen=True, tag="set-up"):
    """Any unit can be picked up and the map cleared, so no placement or breakdown leads to a dead end."""

    def area(self, war: War, arrival: Arrival) -> HexSet:
        area = war.kit.areas[self.side, arrival.area]
        if not arrival.family:
            return area
        # The corps could have stood in any hex of its area that is near all its parts.
        for unit in war.units_of(self.side):
            if unit.slot and unit.slot.family == arrival.family:
                area &= war.grid.disc(unit.hex, SETUP_RADIUS)
        return war.grid.spread(area, war.grid.everywhere, SETUP_RADIUS)[-1] & war.board.home[self.side]

    def supplied(self, war: War, type_: str) -> HexSet:
        lines = finnish_area(war) if self.side == FINNISH else union(list(soviet_areas(war).values()))
        return lines | self_supplied(war, type_)

    def room(self, war: War, arrival: Arrival, among: HexSet = -1) -> HexSet:
        counter = war.counters[arrival.type]
        hexes = among & self.area(war, arrival) & war.board.land & ~out_of_bounds(war, counter)
        hexes &= ~war.board.too_steep(counter.gait)
        if not counter.static:
            hexes &= war.board.ways(counter.gait, frozen=False).enterable
        crowded = (
            hex_
            for hex_ in war.grid.members(hexes & war.occupied[self.side])
            if not has_room(war, hex_, counter)
        )
        return hexes & ~war.grid.set_of(crowded)

    def sites(self, war: War, arrival: Arrival) -> HexSet:
        return self.room(war, arrival, self.supplied(war, arrival.type))

    def refuse_site(self, war: War, arrival: Arrival, hex_: Hex) -> Refusal | None:
        counter, bit = war.counters[arrival.type], war.grid.bit.get(hex_, 0)
        if refusal := war.board.refuse_hex(counter.gait, hex_, frozen=False) or refuse_bounds(
            war, counter, hex_
        ):
            return refusal
        if not war.board.home[self.side] & bit:
            return Refusal("25.0", f"{label(hex_)} is not in {NATION[self.side]}")
        if not self.area(war, arrival) & bit:
            return Refusal("25.0", f"This unit's area is: {self.caption(arrival)}")
        if not self.room(war, arrival, bit):
            return refuse_room(war, hex_, counter) or Refusal("10.1", "This unit could not enter that hex")
        return Refusal(
            "3.1", f"The unit would be out of supply at {label(hex_)}; an HQ on a road extends the line"
        )

    def place(self, war: War, arrival: Arrival, hex_: Hex) -> None:
        war.enlist(self.side, arrival.type, hex_, slot=arrival)

    def part(self, war: War, whole: Arrival, type_: str) -> Arrival:
        family = whole.family
        if not family and war.counters[whole.type].size == "corps":
            slots = (*waiting(war, self.side), *(unit.slot for unit in war.units_of(self.side) if unit.slot))
            family = 1 + max((slot.family for slot in slots), default=0)
        return replace(whole, type=type_, family=family)

    def caption(self, arrival: Arrival) -> str:
        area = {"north": "north of the A Line", "south": "south of the A Line"}.get(
            arrival.area, arrival.area
        )
        area = area.replace("near ", "within 5 hexes of ", 1).replace(" or near ", ", ")
        return f"Parts of a corps from {area}" if arrival.family else sentence(area)

    def actions(self, world: War) -> list[str]:
        if world.state.hand:
            return self.in_hand(world, world.state.hand)
        actions = [f"take {name}" for name in self.kinds(world)]
        actions += [f"lift {unit.id}" for unit in world.units_of(self.side)]
        actions += [f"suggest {number}" for number in range(1, len(world.kit.layouts[self.side]) + 1)]
        if not _untouched(world, self.side):
            actions.append("clear")
        return actions if refuse_ready(world, self.side) else [*actions, "ready"]

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        if verb == "ready":
            for unit in world.units_of(side):
                world.update(unit, slot=None)
            world.say(f"{sentence(NATION[side])} has set up.", "25.0", side)
        elif verb == "lift":
            unit = world.state.units[args[0]]
            assert unit.slot is not None
            world.remove(unit)
            world.state.track[side] += (unit.slot,)
            world.state.hand = unit.slot
            world.then(self)
        elif verb in ("clear", "suggest"):
            fill_box(world, side)
            if verb == "suggest":
                self._lay_out(world, world.kit.layouts[side][int(args[0]) - 1])
            world.then(self)
        else:
            super().apply(world, side, verb, args)

    def _lay_out(self, war: War, layout: Layout) -> None:
        """Each unit of the layout that is in this game and fits, in hex order so that ids tell nothing."""
        bit = war.grid.bit
        for type_, hexes in sorted(layout.units, key=lambda entry: entry[1]):
            alike = dict.fromkeys(each for each in war.state.track[self.side] if each.type == type_)
            suited = (each for each in alike if each.received and self._suits(war, each, hexes))
            whole = min(suited, key=lambda each: self._misfit(war, each, hexes), default=None)
            ways = pool.breakdowns(war, type_) if len(hexes) > 1 else []
            if whole is None or (len(hexes) > 1 and (not ways or len(ways[0].parts) != len(hexes))):
                continue
            for arrival, hex_ in zip(
                self.break_down(war, whole, ways[0]) if ways else [whole], hexes, strict=True
            ):
                if self.room(war, arrival, bit.get(hex_, 0)):
                    withdraw(war, self.side, arrival)
                    self.place(war, arrival, hex_)

    def _misfit(self, war: War, arrival: Arrival, hexes: tuple[Hex, ...]) -> tuple[int, int]:
        """Where areas overlap, the one that lies most around these hexes fits best, and then the smallest."""
        area = self.area(war, arrival)
        around = war.grid.disc(hexes[0], SETUP_RADIUS if len(hexes) > 1 else 0)
        return -(area & around).bit_count(), area.bit_count()

    def _suits(self, war: War, arrival: Arrival, hexes: tuple[Hex, ...]) -> bool:
        if hexes[0] not in war.grid.bit:
            return False
        return bool(self.area(war, arrival) & war.grid.disc(hexes[0], SETUP_RADIUS if len(hexes) > 1 else 0))

    def refuse(self, world: War, side: str, verb: str, args: list[str]) -> Refusal | None:
        return refuse_ready(world, side) if verb == "ready" else super().refuse(world, side, verb, args)

    def prompt(self, world: War, side: str) -> Prompt:
        if hand := world.state.hand:
            return Prompt(f"Choose a hex for the {world.counters[hand.type]}.", "25.0")
        if waiting(world, side):
            return Prompt(
                f"Set up {NATION[side]}: take a suggested set-up, or place each unit yourself.", "25.0"
            )
        refusal = refuse_ready(world, side)
        return Prompt(
            f"{refusal.text}."
            if refusal
            else "Click any unit to move it or break it down, or say that you are ready.",
            "3.1",
        )

    def offers(self, world: War, side: str) -> Iterator[Offer]:
        if world.state.hand:
            yield from self.hand_offers(world, world.state.hand)
            return
        units, layouts, legal = world.units_of(side), world.kit.layouts[side], world.legal(side)
        if "ready" in legal:
            yield Offer("ready", "Ready", primary=True)
        elif layouts and not units:
            yield Offer("suggest 1", "Use a suggested set-up", primary=True)
        for number, layout in enumerate(layouts, 1):
            yield Offer(f"suggest {number}", layout.title, group="Suggested set-ups")
        yield from self.taking_offers(world)
        yield from (
            Offer(f"lift {unit.id}", f"Pick up the {world.name(unit)}", "select", unit.id) for unit in units
        )
        if "clear" in legal:
            yield Offer("clear", "Clear the map")


def setting_up(war: War) -> list[Step[War]]:
    """Load the displays and turn tracks, and give the steps in which the sides deploy."""
    war.state.naval = NAVAL_MARKERS
    _load_track(war)
    trial = war.copy()
    for side in SIDES:
        fill_box(trial, side)
        if short := [name for name, free in pool.pool(trial, side).items() if free < 0]:
            raise BadInput(
                f"counters.csv has too few {', '.join(short)} counters for the forces and reinforcements."
            )
    return [Muster(side) for side in SIDES]
