"""The Movement Sub-Phase (7): picking units up and putting them down."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.engine.steps import Choice, Step
from hexfront.errors import Refusal
from hexfront.games.finnish_front.constants import ENEMY, SIDE_NAME, points
from hexfront.games.finnish_front.phases.entrenchment import Dig
from hexfront.games.finnish_front.phases.infiltration import Voyage, infiltrate
from hexfront.games.finnish_front.phases.railway import Ride
from hexfront.games.finnish_front.phases.recon import Recon
from hexfront.games.finnish_front.rules import air, movement, stacking
from hexfront.games.finnish_front.rules.supply import in_supply, supplied_area
from hexfront.games.finnish_front.state import Unit
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, label, labels, parse_hex
from hexfront.hexmap.hex_sets import HexSet
from hexfront.view.scene import Offer, Prompt
from hexfront.view.words import listed


class BeginMovement(Step[FinnishFrontWorld], frozen=True, tag="begin-movement"):
    def run(self, world: FinnishFrontWorld) -> None:
        world.state.stage, side = "movement", world.state.side
        area = supplied_area(world, side)
        for unit in world.activated():
            if not in_supply(world, unit, area):
                world.update(unit, halved=True)
        world.then(*[Recon(side)] * world.plays("special-units"), Movement(side), Dig(side))


class Movement(Choice[FinnishFrontWorld], frozen=True, tag="movement"):
    def actions(self, world: FinnishFrontWorld) -> list[str]:
        active = world.activated()
        actions = [
            f"select {unit.id}"
            for unit in active
            if not (unit.done or unit.working or world.counters[unit.id].static)
        ]
        actions += air.flights(world, self.side)
        if any(len(world.state.stacks[label(unit.hex)]) > 1 for unit in active):
            actions.append("arrange")
        if world.plays("special-units"):
            engineers = [unit for unit in world.among(world.components.engineers) if world.is_activated(unit)]
            actions += [
                f"work {unit.id}" for unit in engineers if not (unit.moved or unit.halved or unit.working)
            ]
        return [*actions, "done"] if actions or active else []

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "done":
            return
        world.then(self)
        if verb == "select":
            world.then(Go(side, (args[0],)))
        elif verb == "fly":
            world.then(air.Mission(side, args[0]))
        elif verb == "arrange":
            world.then(Arrange(side))
        else:
            world.update(world.state.units[args[0]], working=True)

    def refuse(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        unit = world.state.units.get(args[0]) if args else None
        if (
            verb == "select"
            and unit
            and world.counter(unit).side == side
            and world.counter(unit).command
            and unit.hex
        ):
            return movement.refuse_moving(world, unit)
        return air.refuse_flight(world, side, args[0]) if verb == "fly" and args else None

    def intent(self, world: FinnishFrontWorld, side: str, hex_: Hex) -> str | None:
        own = hex_ in world.board.terrain and world.holds(side, hex_)
        return max(
            (f"select {unit.id}" for unit in world.stack(hex_) if own),
            key=world.legal(side).__contains__,
            default=None,
        )

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        if not world.activated():
            return Prompt("Fly any air missions, then go on.", "18.7")
        return Prompt("Move the activated units. Any that end next to the enemy must attack.", "7.1")

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        yield Offer("done", "End movement", primary=True, confirm=self._warning(world))
        yield from self.selections(world, "")
        for action in world.legal(side):
            verb, _, id_ = action.partition(" ")
            if verb == "fly":
                yield air.flight_offer(world, action)
            elif verb == "arrange":
                yield Offer(
                    action, "Arrange stacks", detail="The enemy sees only the top unit.", section="8.6"
                )
            elif verb == "work":
                yield Offer(
                    action, f"Ease the way with the {world.counters[id_]}", section="23.4", involves=(id_,)
                )

    def selections(self, world: FinnishFrontWorld, first: str) -> Iterator[Offer]:
        stacks: dict[Hex, list[str]] = {}
        for unit in world.activated():
            if not movement.refuse_moving(world, unit):
                stacks.setdefault(unit.hex, []).append(unit.id)
                yield Offer(
                    f"{first}select {unit.id}",
                    f"Move the {world.counter(unit)}",
                    "select",
                    piece=unit.id,
                    only_selects=True,
                )
        for at, ids in stacks.items():
            if len(ids) > 1:
                yield Offer(
                    f"{first}select {'; add '.join(ids)}",
                    "Whole stack",
                    "select",
                    hex=label(at),
                    involves=tuple(ids),
                )

    def _warning(self, world: FinnishFrontWorld) -> str:
        if hexes := stacking.crowded(world, self.side):
            return f"Units will be lost to overstacking at {listed(labels(hexes))}."
        active, zone = world.activated(), world.zone(ENEMY[self.side])
        if ice := [
            unit.hex for unit in active if world.board.terrain[unit.hex] == "lake" and not unit.storming
        ]:
            return f"A unit that ends the turn on the ice, as at {label(ice[0])}, is eliminated."
        # A stack that a unit has moved to was warned of then.
        engaged = {unit.hex for unit in active if zone & world.grid.bit[unit.hex]}
        if idle := sorted(engaged - {unit.hex for unit in active if unit.moved}):
            return (
                f"Your units at {listed(labels(idle))} are still next to the enemy, and will have to attack."
            )
        return ""


class Arrange(Choice[FinnishFrontWorld], frozen=True, tag="arrange"):
    def actions(self, world: FinnishFrontWorld) -> list[str]:
        return [*stacking.raisings(world, (unit.hex for unit in world.activated())), "cancel"]

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "top":
            stacking.raise_to_top(world, args[0])
            world.then(self)

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        return Prompt("Click a unit to put it on top of its stack, where the enemy sees it.", "8.6")

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        yield from stacking.raising_offers(world, world.legal(side))
        yield Offer("cancel", "Back to moving", primary=True, cancel=True)


class Go(Choice[FinnishFrontWorld], frozen=True, tag="go"):
    """The units in hand. Several go to one hex, each by its own cheapest way (8.5)."""

    units: tuple[str, ...]
    plotting: bool = False  # the player picks the way, and the move goes on until it is stopped

    def common(self, world: FinnishFrontWorld) -> HexSet:
        hexes = world.grid.everywhere
        for unit in world.among(self.units):
            hexes &= movement.reach(world, unit).hexes
        return hexes

    def waypoints(self, world: FinnishFrontWorld) -> HexSet:
        """Hexes to go on from. Enemy places are always offered, since passing through takes them."""
        enemy = ENEMY[self.side]
        hexes = self.common(world) & ~world.zone(enemy)
        if self.plotting:
            return hexes
        places = world.grid.members(hexes & world.board.settled)
        return world.grid.set_of(at for at in places if world.state.control.get(label(at)) == enemy)

    def short_cuts(self, world: FinnishFrontWorld) -> list[Hex]:
        """Neighbouring hexes to which the cheapest way is a detour, and one that makes a difference."""
        if not self.plotting:
            return []
        ways, hexes = [movement.reach(world, unit) for unit in world.among(self.units)], world.grid.everywhere
        for way in ways:
            hexes &= way.steps()
        telling = movement.capturable(world, self.side) | world.interdicted(ENEMY[self.side])
        return [
            to
            for to in world.grid.members(hexes)
            if any(world.grid.set_of(way.path(to)[1:-1]) & telling for way in ways)
        ]

    def partners(self, world: FinnishFrontWorld) -> list[Unit]:
        stack = world.stack(world.state.units[self.units[0]].hex)
        return [
            unit for unit in stack if unit.id not in self.units and not movement.refuse_moving(world, unit)
        ]

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        grid, common, unit = world.grid, self.common(world), world.state.units[self.units[0]]
        waypoints = self.waypoints(world)
        ends = common & ~waypoints if self.plotting else common
        actions = [*grid.actions("move", ends), *grid.actions("via", waypoints)]
        actions += [f"step {label(to)}" for to in self.short_cuts(world)]
        actions += ["plot"] * bool(common and not self.plotting)
        if len(self.units) == 1:
            actions += grid.actions("infiltrate", movement.reach(world, unit).infiltrations)
            by_rail = movement.by_rail(world, unit)
            actions += grid.actions("rail", by_rail & ~common)  # else it can walk
            if by_rail and by_rail & movement.capturable(world, self.side):
                actions.append("entrain")
            beaches, storms = movement.by_sea(world, unit)
            actions += [
                *grid.actions("land", beaches),
                *(f"storm {label(sea)} {label(at)}" for sea, at in storms),
            ]
            actions += ["evacuate"] * bool(movement.evacuation_port(world, unit))
        return [*actions, *(f"add {each.id}" for each in self.partners(world)), "cancel"]

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        units = world.among(self.units)
        unit, state = units[0], world.state
        if verb == "add":
            world.then(replace(self, units=(*self.units, args[0])))
        elif verb == "plot":
            world.then(replace(self, plotting=True))
        elif verb in ("move", "via"):
            to = int(args[0])
            for each, way in [(each, movement.reach(world, each)) for each in units]:
                world.travel(each, way.path(to), "moves", "7.2")
                world.update(each, used=each.used + way.cost(to), moved=True, done=verb == "move")
            world.then(*[self] * (verb == "via"))
        elif verb == "step":
            to = int(args[0])
            stops = bool(world.zone(ENEMY[side]) & world.grid.bit[to])
            for each, cost in [(each, movement.reach(world, each).step_cost(to)) for each in units]:
                world.travel(each, [each.hex, to], "moves", "7.2")
                world.update(each, used=each.used + cost, moved=True, done=stops)
            if not stops:
                world.then(self)
        elif verb == "entrain":
            world.then(Ride(side, unit.id))
        elif verb == "infiltrate":
            infiltrate(world, unit, int(args[0]))
        elif verb == "rail":
            path = movement.rail_path(world, unit, int(args[0]))
            world.update(world.travel(unit, path, "goes by rail", "7.12"), moved=True, done=True)
            state.trains -= 1
        elif verb != "cancel":
            to, target, *_ = (*map(int, args), 0) if args else (movement.evacuation_port(world, unit) or 0, 0)
            state.boats -= 1
            world.update(unit, seen=True)
            world.then(Voyage(ENEMY[side], unit.id, to, target, evacuating=verb == "evacuate"))
        elif unit.moved:  # its move is over once it is put down (7.5)
            for each in units:
                world.update(each, done=each.moved)

    def refuse(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        units, to = world.among(self.units), parse_hex(args[0]) if args else None
        if verb == "evacuate":
            return movement.refuse_sailing(world, units[0]) or Refusal(
                "21.38", "Only the Hango garrison is evacuated, once"
            )
        if verb == "add" and args:
            return Refusal("8.5", "Only units of the same stack that can still move go along")
        if to is None or to not in world.board.terrain or to == units[0].hex:
            return None
        if verb in ("move", "via"):
            short = [unit for unit in units if not movement.reach(world, unit).hexes & world.grid.bit[to]]
            if short and movement.reach(world, short[0]).infiltrations & world.grid.bit[to]:
                return Refusal(
                    "9.4", "From one enemy zone to the next, a unit must infiltrate, and on its own"
                )
            if not short and verb == "via" and world.zone(ENEMY[side]) & world.grid.bit[to]:
                return Refusal("9.4", "A unit stops when it enters an enemy zone of control")
            return movement.refuse_move(world, short[0], to) if short else None
        if verb == "infiltrate":
            text = "Infiltration is a unit's whole move: one hex, from one enemy zone to the next"
            return Refusal("9.5", "The enemy has blocked that way" if to in units[0].blocked else text)
        if verb in ("land", "storm"):
            text = "A landing stays within one sea or lake, and begins or ends at a city or town"
            return movement.refuse_sailing(world, units[0]) or Refusal("21.37", text)
        return movement.refuse_rail(world, units[0]) if verb == "rail" else None

    def intent(self, world: FinnishFrontWorld, side: str, hex_: Hex) -> str | None:
        offered = any(action.split()[-1] == label(hex_) for action in world.legal(side))
        haven = "evacuate" in world.legal(side) and hex_ == movement.evacuation_port(
            world, world.state.units[self.units[0]]
        )
        return (
            None
            if offered or haven or hex_ == world.state.units[self.units[0]].hex
            else f"move {label(hex_)}"
        )

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        units = world.among(self.units)
        name = str(world.counter(units[0])) if len(units) == 1 else f"{len(units)} {SIDE_NAME[side]} units"
        left = points(min(movement.allowance(world, unit) for unit in units))
        halved = ", out of supply" * any(unit.halved for unit in units)
        ask = "Click each hex of the way, then stop" if self.plotting else "Click a hex"
        return Prompt(f"{name}: {left} MP{halved}. {ask}.", "7.2")

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        units, name = world.among(self.units), world.board.place_name
        unit, area, zone = units[0], supplied_area(world, side), world.zone(ENEMY[side])
        for action in world.legal(side):
            verb, *args = action.split()
            if verb == "add":
                yield Offer(action, f"Take the {world.counters[args[0]]} along", "select", piece=args[0])
            elif verb == "cancel":
                yield Offer(action, "Stop here" if unit.moved else "Put it down", cancel=True)
            elif verb == "plot":
                detail = "Go from hex to hex, in place of the cheapest way."
                yield Offer(action, "Choose the way", detail=detail, section="7.2")
            elif verb == "entrain":
                detail = "Lead the train yourself. It takes each enemy place that it passes."
                yield Offer(action, "Choose the way by rail", detail=detail, section="7.12")
            elif verb == "evacuate":
                yield Offer(action, "Evacuate to Leningrad", section="21.38")
            else:
                to = int(args[-1])
                notes = [stacking.crowding_note(world, to, len(units)) * (verb != "storm")]
                notes += ["It must attack from there."] * bool(zone & world.grid.bit[to] and verb != "storm")
                if verb != "storm" and not all(
                    in_supply(world, replace(each, hex=to), area) for each in units
                ):
                    notes.append("Out of supply, as things stand.")
                offer = Offer(
                    action,
                    "",
                    "move",
                    hex=label(to),
                    path=labels([unit.hex, *map(int, args)]),
                    detail=" ".join(notes).strip(),
                )
                if verb in ("move", "via"):
                    cost = points(max(movement.reach(world, each).cost(to) for each in units))
                    text = f"Move to {name(to)}{', and go on' * (verb == 'via')}"
                    yield replace(
                        offer, label=text, cost=cost, path=labels(movement.reach(world, unit).path(to))
                    )
                elif verb == "step":
                    cost = points(max(movement.reach(world, each).step_cost(to) for each in units))
                    yield replace(offer, label=f"Straight to {name(to)}, for {cost} MP", cost=cost)
                else:
                    text, cost = _OTHER_WAYS[verb]
                    yield replace(offer, label=text.format(name(to), args[0]), cost=cost)
        if not unit.moved:
            others = Movement(side).selections(world, "cancel; ")
            yield from (
                offer
                for offer in others
                if not set(offer.involves or [offer.piece]) & {each.id for each in world.stack(unit.hex)}
            )


_OTHER_WAYS = {
    "infiltrate": ("Infiltrate to {}", "slip"),
    "rail": ("By rail to {}", "rail"),
    "land": ("Land at {}", "sea"),
    "storm": ("Storm {} from the water at {}", "sea"),
}
