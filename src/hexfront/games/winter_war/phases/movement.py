"""The movement phase for the player: select units, then move, break down or reorganize them."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.engine.steps import Choice, Step
from hexfront.errors import Refusal
from hexfront.games.winter_war.constants import ENEMY, SOVIET, points
from hexfront.games.winter_war.phases.laagers import Laagers, laager_actions
from hexfront.games.winter_war.phases.rail_journey import Journey, refuse_boarding
from hexfront.games.winter_war.rules import landings, pool
from hexfront.games.winter_war.rules.detours import detours
from hexfront.games.winter_war.rules.movement import (
    Leg,
    allowance,
    march,
    moves,
    refuse_move,
    refuse_moving,
    stranded_allies,
)
from hexfront.games.winter_war.rules.routes import effect_text, refuse_route, way_text
from hexfront.games.winter_war.rules.stacking import crowding, has_room, stack_offers
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import War
from hexfront.hexmap.coordinates import Hex, label, labels, parse_hex
from hexfront.hexmap.hex_sets import HexSet
from hexfront.view.scene import Offer, Prompt


def _move(hex_: Hex) -> str:
    return f"move {label(hex_)}"


class Movement(Choice[War], frozen=True, tag="movement"):
    """In the events phase, it is the one move that Radio Intelligence gives."""

    begun: bool = False
    only: str | None = None  # the unit that has taken that one move

    def selectable(self, war: War) -> list[Unit]:
        units = war.units_of(self.side)
        if self.only:
            units = [unit for unit in units if unit.id == self.only]
        regroups, counters, stacks = war.state.phase == "movement", war.counters, war.stacks
        return [
            unit
            for unit in units
            if not unit.afloat
            and (
                (regroups and (counters[unit.type].parts or len(stacks[unit.hex]) > 1))
                or not (unit.halted or refuse_moving(war, unit))
            )
        ]

    def offers_laagers(self, war: War) -> bool:
        return not self.begun and war.state.phase == "movement" and bool(laager_actions(war, self.side))

    def actions(self, world: War) -> list[str]:
        actions = [f"select {unit.id}" for unit in self.selectable(world)]
        return [*actions, "laagers", "end"] if self.offers_laagers(world) else [*actions, "end"]

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        if verb == "select":
            world.then(Selection(side, (args[0],)), self)
        elif verb == "laagers":
            world.then(Laagers(side), self)

    def refuse(self, world: War, side: str, verb: str, args: list[str]) -> Refusal | None:
        if verb == "laagers":
            if not world.plays("laagers"):
                return Refusal("24.1", "Laagers are an optional rule, which is not in play")
            return Refusal(
                "24.1", "Laagers change only as a movement phase starts, and need an unsuppressed unit"
            )
        unit = world.state.units.get(args[0]) if verb == "select" and args else None
        if unit is None or unit.side != side:
            return None
        if self.only not in (None, unit.id):
            return Refusal("17.2/radio-intelligence", "Only one unit may move")
        return refuse_moving(world, unit)

    def intent(self, world: War, side: str, hex_: Hex) -> str | None:
        return next((f"select {unit.id}" for unit in world.stack(hex_) if unit.side == side), None)

    def prompt(self, world: War, side: str) -> Prompt:
        if world.state.phase == "events":
            return Prompt(
                "Radio intelligence: you may move one unit, but not by rail.", "17.2/radio-intelligence"
            )
        count = sum(not refuse_moving(world, unit) for unit in world.units_of(side))
        return Prompt(
            f"Movement: choose a unit to move or break down ({count} can still move), or end the phase.",
            "10.0",
        )

    def offers(self, world: War, side: str) -> Iterator[Offer]:
        if self.offers_laagers(world):
            yield Offer("laagers", "Make or lift laagers", section="24.1")
        yield from self.closing_offers(world, "", ())

    def closing_offers(self, war: War, first: str, busy: tuple[str, ...]) -> Iterator[Offer]:
        for unit in self.selectable(war):
            if unit.id not in busy:
                yield Offer(
                    f"{first}select {unit.id}",
                    f"Select the {war.name(unit)}",
                    "select",
                    unit.id,
                    only_selects=True,
                )
        if war.state.phase == "movement":
            mobile = [unit for unit in war.units_of(self.side) if not refuse_moving(war, unit)]
            yield from stack_offers([unit for unit in mobile if unit.id not in busy], f"{first}select")
        warnings = []
        if crowded := sorted({label(unit.hex) for unit in crowding(war, self.side)}):
            warnings.append(f"Too many units stand at {', '.join(crowded)}, and you will lose the excess.")
        if stranded_allies(war):
            warnings.append("New Allied units that are not in Finland will be eliminated.")
        warning = " ".join((*warnings, "End the phase?")) if warnings else ""
        yield Offer(f"{first}end", "End movement", confirm=warning, primary=not first)


class Selection(Choice[War], frozen=True, tag="selection"):
    """Units of one hex. Each that moves takes its own cheapest way, unless the player names another."""

    units: tuple[str, ...]

    def chosen(self, war: War) -> list[Unit]:
        return [war.state.units[id_] for id_ in self.units]

    def others(self, war: War) -> list[Unit]:
        stack = war.stack(war.state.units[self.units[0]].hex) if war.state.phase == "movement" else ()
        return [unit for unit in stack if unit.id not in self.units]

    def reached(self, war: War) -> HexSet:
        hexes = -1
        for unit in self.chosen(war):
            hexes &= moves(war, unit).reached
        return hexes

    def detours(self, war: War) -> list[str]:
        """The other ways that all the units can take."""
        first, *rest = (detours(war, unit) for unit in self.chosen(war))
        return sorted(name for name in first if all(name in ways for ways in rest))

    def legs(self, war: War, way: str) -> list[Leg]:
        if way.isdigit():
            return [moves(war, unit).leg(int(way)) for unit in self.chosen(war)]
        return [detours(war, unit)[way] for unit in self.chosen(war)]

    def refuse_boarding(self, war: War) -> Refusal | None:
        return next(filter(None, (refuse_boarding(war, unit) for unit in self.chosen(war))), None)

    def formations(self, war: War) -> list[str]:
        units = self.chosen(war)
        wholes = pool.whole_of(war, (unit.type for unit in units)) if len(units) > 1 else []
        return [type_ for type_ in wholes if not pool.refuse_reorganizing(war, units, type_)]

    def breakdowns(self, war: War) -> list[pool.Breakdown]:
        alone = len(self.units) == 1 and war.state.phase == "movement"
        return pool.breakdowns(war, war.state.units[self.units[0]].type) if alone else []

    def landings(self, war: War) -> Iterator[tuple[str, Hex]]:
        unit = war.state.units[self.units[0]]
        counter = war.counter(unit)
        if (
            self.side == SOVIET
            and len(self.units) == 1
            and (counter.amphibious or counter.arm == "paratroop")
        ):
            yield from (("jump", hex_) for hex_ in war.grid.members(landings.drop_zones(war, unit)))
            yield from (("sail", hex_) for hex_ in war.grid.members(landings.beaches(war, unit)))

    def actions(self, world: War) -> list[str]:
        actions = world.grid.actions("move", self.reached(world))
        actions += [f"move {way}" for way in self.detours(world)]
        actions += [] if self.refuse_boarding(world) else ["board"]
        actions += [f"add {unit.id}" for unit in self.others(world)]
        actions += [f"break {way.number}" for way in self.breakdowns(world)]
        actions += [f"combine {type_}" for type_ in self.formations(world)]
        return [*actions, *(f"{verb} {label(hex_)}" for verb, hex_ in self.landings(world)), "drop"]

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        if verb == "drop":
            return
        if verb == "add":
            world.then(replace(self, units=(*self.units, args[0])))
            return
        if verb == "board":
            world.then(Journey(side, self.units))
            return
        units = self.chosen(world)
        world.steps[-1] = Movement(
            side, begun=True, only=units[0].id if world.state.phase == "events" else None
        )
        if verb == "move":
            for unit, leg in zip(units, self.legs(world, " ".join(args)), strict=True):
                march(world, unit, leg)
        elif verb == "break":
            pool.break_down(world, units[0], pool.breakdown(world, units[0].type, args[0]))
        elif verb == "combine":
            pool.reorganize(world, units, args[0])
        else:
            (landings.drop if verb == "jump" else landings.sail)(world, units[0], int(args[0]))

    def refuse(self, world: War, side: str, verb: str, args: list[str]) -> Refusal | None:
        units, hex_ = self.chosen(world), parse_hex(args[0]) if args else None
        if verb == "move" and hex_:
            refusal = next(filter(None, (refuse_move(world, unit, hex_) for unit in units)), None)
            if not refusal and (refusal := refuse_route(world.legal(side), verb, args, "10.0")):
                return replace(refusal, text=f"{refusal.text}, or move in stages")
            return refusal
        if verb == "board":
            return self.refuse_boarding(world)
        if verb == "combine" and args and args[0] in world.counters:
            return pool.refuse_reorganizing(world, units, args[0])
        if verb in ("break", "add") and world.state.phase == "events":
            return Refusal("17.2/radio-intelligence", "One unit may move, and nothing more")
        if verb == "add" and args and args[0] not in self.units:
            return Refusal("10.0", "Only units of one hex are selected together")
        if verb == "break" and len(units) == 1 and not self.breakdowns(world):
            divisible = world.counter(units[0]).parts
            return Refusal(
                "11.0", "No counters are free for its parts" if divisible else "This unit does not break down"
            )
        if verb == "jump":
            too_far = f"A drop is on open ground within {landings.DROP_RANGE} hexes of Leningrad"
            return landings.refuse_drop(world, units[0]) or Refusal("19.2/paratroops", too_far)
        if verb == "sail":
            too_far = f"A landing is on a free coast of the same sea, within {landings.SAILING_RANGE} hexes"
            return landings.refuse_sailing(world, units[0]) or Refusal("20.2", too_far)
        return None

    def intent(self, world: War, side: str, hex_: Hex) -> str | None:
        special = hex_ == world.state.units[self.units[0]].hex or any(
            at == hex_ for _, at in self.landings(world)
        )
        return None if special else _move(hex_)

    def prompt(self, world: War, side: str) -> Prompt:
        units = self.chosen(world)
        who = world.name(units[0]) if len(units) == 1 else f"{len(units)} units"
        if refusal := next(filter(None, (refuse_moving(world, unit) for unit in units)), None):
            return Prompt(f"{who}: {refusal.text[0].lower()}{refusal.text[1:]}.", refusal.section)
        left = [allowance(world, unit) - unit.spent for unit in units if world.counter(unit).arm != "train"]
        return Prompt(
            f"{who}{f', {points(min(left))} MP left' if left else ''}. Choose a hex to move to.", "10.0"
        )

    def offers(self, world: War, side: str) -> Iterator[Offer]:
        units, others = self.chosen(world), self.others(world)
        other_ways = self.detours(world)
        disputed = {way.split()[0] for way in other_ways}
        for way in (*world.grid.labels(self.reached(world)), *other_ways):
            yield _move_offer(world, units, way, self.legs(world, way), way.split()[0] in disputed)
        if not self.refuse_boarding(world):
            detail = "Choose the line, to retake places on the way. The whole journey costs 1 MP."
            yield Offer("board", "Go by rail in stages", detail=detail, section="10.2")
        for verb, hex_ in self.landings(world):
            yield _landing_offer(world, verb, hex_)
        for unit in others:
            yield Offer(f"add {unit.id}", f"Add the {world.name(unit)} to the selection", "select", unit.id)
        if mobile := [unit for unit in others if not refuse_moving(world, unit)]:
            ids = tuple(unit.id for unit in mobile)
            yield Offer("; ".join(f"add {id_}" for id_ in ids), "Whole stack", involves=ids)
        if self.breakdowns(world):
            yield from pool.breakdown_offers(world, units[0].type)
        for type_ in self.formations(world):
            yield Offer(f"combine {type_}", f"Reorganize as a {world.counters[type_]}", section="11.0")
        yield Offer("drop", "Deselect", cancel=True)
        phase = world.steps[-2]
        assert isinstance(phase, Movement)
        yield from phase.closing_offers(world, "drop; ", (*self.units, *(unit.id for unit in others)))


def _move_offer(war: War, units: list[Unit], way: str, legs: list[Leg], one_of_several: bool) -> Offer:
    unit, leg = max(zip(units, legs, strict=True), key=lambda each: each[1].cost)
    side, to, detail, section = unit.side, leg.path[-1], "", ""
    if not has_room(war, to, *map(war.counter, units)):
        detail, section = "Overstacked: move something out before the phase ends.", "7.1"
    elif war.zone(ENEMY[side]) & war.grid.bit[to]:
        detail, section = (
            "An enemy zone of control ends the move here"
            + ", and obliges an attack" * (side == SOVIET)
            + ".",
            "9.2",
        )
    how = way_text(leg.path) if one_of_several and not leg.by_rail else ""
    text = f"{'By rail' if leg.by_rail else 'Move'} to {war.board.place_name(to)}{how}: {points(leg.cost)} MP"
    cost = f"{'R' * leg.by_rail}{points(leg.cost) if leg.cost else ''}"
    return Offer(
        f"move {way}",
        text,
        "move",
        hex=label(to),
        path=labels(leg.path),
        cost=cost,
        detail=f"{effect_text(war, unit, leg.path)} {detail}".strip(),
        section=section,
    )


def _landing_offer(war: War, verb: str, to: Hex) -> Offer:
    if verb == "sail":
        text, cost, section = "Land from the sea at", "sea", "20.2"
        detail = "It gets ashore 4 times in 6, and otherwise returns to port. The marker is spent either way."
    else:
        text, cost, section = "Drop on", "air", "19.2/paratroops"
        detail = (
            "Next to the enemy: 4 in 6 it lands, 1 in 6 it turns back, 1 in 6 it is lost."
            * landings.contested(war, to)
        )
    text = f"{text} {war.board.place_name(to)}"
    return Offer(
        f"{verb} {label(to)}", text, "move", hex=label(to), cost=cost, detail=detail, section=section
    )


class EndMovement(Step[War], frozen=True, tag="end-movement"):
    def run(self, world: War) -> None:
        for unit in stranded_allies(world):
            how = "has not reached" if world.board.country[unit.hex] == "neutral" else "has not stayed in"
            world.eliminate(unit, f"{how} Finland, and is eliminated", "17.2/allied-intervention")
        for unit in list(world.state.units.values()):
            if unit.spent or unit.halted or unit.railed or unit.bound_to_finland:
                world.update(unit, spent=0, halted=False, railed=False, bound_to_finland=False)
