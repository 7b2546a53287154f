"""The Movement Sub-Phase (7), with recon before it (23.5) and entrenching after it (16)."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.core.dice import D6
from hexfront.core.errors import Refusal
from hexfront.core.grid import HexSet
from hexfront.core.hexes import Hex, distance, label, labels, parse_hex
from hexfront.core.scene import Offer, Prompt
from hexfront.core.steps import Choice, Step
from hexfront.core.words import listed
from hexfront.games.finnish_front import air, movement, stacking
from hexfront.games.finnish_front.front import Front
from hexfront.games.finnish_front.hindering import Voyage, infiltrate
from hexfront.games.finnish_front.state import Unit
from hexfront.games.finnish_front.supply import in_supply, supplied_area
from hexfront.games.finnish_front.terms import ENEMY, SCOUTS, SIDE_NAME, points

_DIGS_ON, _ENGINEERS_DIG_ON, _RECON_RANGE = 3, 5, 2


def examine(front: Front, side: str, at: Hex, section: str) -> None:
    """The stack stays face up until the phase ends."""
    units = [front.update(unit, seen=True) for unit in front.stack(at)]
    front.revealed = True
    front.say(f"Seen at {label(at)}: {listed(map(front.counter, units))}.", section, side, path=[at])


class BeginMovement(Step[Front], frozen=True, tag="begin-movement"):
    def run(self, world: Front) -> None:
        world.state.stage, side = "movement", world.state.side
        area = supplied_area(world, side)
        for unit in world.activated():
            if not in_supply(world, unit, area):
                world.update(unit, halved=True)
        world.then(*[Recon(side)] * world.plays("special-units"), Movement(side), Dig(side))


class Recon(Choice[Front], frozen=True, tag="recon"):
    rolled: tuple[str, ...] = ()

    def in_view(self, front: Front, unit: Unit) -> list[Hex]:
        enemies = front.grid.members(front.occupied[ENEMY[self.side]])
        return [at for at in enemies if distance(at, unit.hex) <= _RECON_RANGE]

    def scouts(self, front: Front) -> list[Unit]:
        able = [
            unit
            for unit in front.activated()
            if front.counter(unit).type in SCOUTS and unit.id not in self.rolled
        ]
        return [unit for unit in able if self.in_view(front, unit)]

    def actions(self, world: Front) -> list[str]:
        actions = [f"scout {unit.id}" for unit in self.scouts(world)]
        return actions and [*actions, "done"]

    def apply(self, world: Front, side: str, verb: str, args: list[str]) -> None:
        if verb == "done":
            return
        unit, roll = world.update(world.state.units[args[0]], seen=True), world.roll(D6)
        found = roll <= world.counter(unit).tactical
        world.say(
            f"The {world.told(unit)} scouts, and {'succeeds' if found else 'fails'}.",
            "23.5",
            side,
            "roll",
            roll=roll,
        )
        for at in self.in_view(world, unit) if found else ():
            examine(world, side, at, "23.5")
        world.then(replace(self, rolled=(*self.rolled, unit.id)))

    def prompt(self, world: Front, side: str) -> Prompt:
        return Prompt(
            "Send out scouts? Each is shown to the enemy, and needs its tactical rating or less.", "23.5"
        )

    def offers(self, world: Front, side: str) -> Iterator[Offer]:
        yield from stacking.unit_offers(world, "scout", "Scout with", self.scouts(world))
        yield Offer("done", "Go on", primary=True)


class Movement(Choice[Front], frozen=True, tag="movement"):
    def actions(self, world: Front) -> list[str]:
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
            engineers = [unit for unit in world.among(world.kit.engineers) if world.is_activated(unit)]
            actions += [
                f"work {unit.id}" for unit in engineers if not (unit.moved or unit.halved or unit.working)
            ]
        return [*actions, "done"] if actions or active else []

    def apply(self, world: Front, side: str, verb: str, args: list[str]) -> None:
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

    def refuse(self, world: Front, side: str, verb: str, args: list[str]) -> Refusal | None:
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

    def intent(self, world: Front, side: str, hex_: Hex) -> str | None:
        own = hex_ in world.board.terrain and world.holds(side, hex_)
        return max(
            (f"select {unit.id}" for unit in world.stack(hex_) if own),
            key=world.legal(side).__contains__,
            default=None,
        )

    def prompt(self, world: Front, side: str) -> Prompt:
        if not world.activated():
            return Prompt("Fly any air missions, then go on.", "18.7")
        return Prompt("Move the activated units. Any that end next to the enemy must attack.", "7.1")

    def offers(self, world: Front, side: str) -> Iterator[Offer]:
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

    def selections(self, front: Front, first: str) -> Iterator[Offer]:
        stacks: dict[Hex, list[str]] = {}
        for unit in front.activated():
            if not movement.refuse_moving(front, unit):
                stacks.setdefault(unit.hex, []).append(unit.id)
                yield Offer(
                    f"{first}select {unit.id}", f"Move the {front.counter(unit)}", "select", piece=unit.id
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

    def _warning(self, front: Front) -> str:
        if hexes := stacking.crowded(front, self.side):
            return f"Units will be lost to overstacking at {listed(labels(hexes))}."
        ice = [
            unit.hex
            for unit in front.activated()
            if front.board.terrain[unit.hex] == "lake" and not unit.storming
        ]
        return f"A unit that ends the turn on the ice, as at {label(ice[0])}, is eliminated." if ice else ""


class Arrange(Choice[Front], frozen=True, tag="arrange"):
    def actions(self, world: Front) -> list[str]:
        return [*stacking.raisings(world, (unit.hex for unit in world.activated())), "cancel"]

    def apply(self, world: Front, side: str, verb: str, args: list[str]) -> None:
        if verb == "top":
            stacking.raise_to_top(world, args[0])
            world.then(self)

    def prompt(self, world: Front, side: str) -> Prompt:
        return Prompt("Click a unit to put it on top of its stack, where the enemy sees it.", "8.6")

    def offers(self, world: Front, side: str) -> Iterator[Offer]:
        yield from stacking.raising_offers(world, world.legal(side))
        yield Offer("cancel", "Back to moving", primary=True, cancel=True)


class Go(Choice[Front], frozen=True, tag="go"):
    """The units in hand. Several go to one hex, each by its own cheapest way (8.5)."""

    units: tuple[str, ...]

    def common(self, front: Front) -> HexSet:
        hexes = front.grid.everywhere
        for unit in front.among(self.units):
            hexes &= movement.reach(front, unit).hexes
        return hexes

    def waypoints(self, front: Front) -> HexSet:
        """Enemy places that can be taken on the way to somewhere else."""
        enemy = ENEMY[self.side]
        places = front.grid.set_of(int(at) for at, side in front.state.control.items() if side == enemy)
        return places & self.common(front) & ~front.zone(enemy)

    def partners(self, front: Front) -> list[Unit]:
        stack = front.stack(front.state.units[self.units[0]].hex)
        return [
            unit for unit in stack if unit.id not in self.units and not movement.refuse_moving(front, unit)
        ]

    def actions(self, world: Front) -> list[str]:
        grid, common, unit = world.grid, self.common(world), world.state.units[self.units[0]]
        actions = [*grid.actions("move", common), *grid.actions("via", self.waypoints(world))]
        if len(self.units) == 1:
            actions += grid.actions("infiltrate", movement.reach(world, unit).infiltrations)
            actions += grid.actions("rail", movement.by_rail(world, unit) & ~common)  # else it can walk
            beaches, storms = movement.by_sea(world, unit)
            actions += [
                *grid.actions("land", beaches),
                *(f"storm {label(sea)} {label(at)}" for sea, at in storms),
            ]
            actions += ["evacuate"] * bool(movement.haven(world, unit))
        return [*actions, *(f"add {each.id}" for each in self.partners(world)), "cancel"]

    def apply(self, world: Front, side: str, verb: str, args: list[str]) -> None:
        units = world.among(self.units)
        unit, state = units[0], world.state
        if verb == "add":
            world.then(replace(self, units=(*self.units, args[0])))
        elif verb in ("move", "via"):
            to = int(args[0])
            for each, way in [(each, movement.reach(world, each)) for each in units]:
                world.travel(each, way.path(to), "moves", "7.2")
                world.update(each, used=each.used + way.cost(to), moved=True, done=verb == "move")
            world.then(*[self] * (verb == "via"))
        elif verb == "infiltrate":
            infiltrate(world, unit, int(args[0]))
        elif verb == "rail":
            path = movement.rail_path(world, unit, int(args[0]))
            world.update(world.travel(unit, path, "goes by rail", "7.12"), moved=True, done=True)
            state.trains -= 1
        elif verb != "cancel":
            to, target, *_ = (*map(int, args), 0) if args else (movement.haven(world, unit) or 0, 0)
            state.boats -= 1
            world.then(Voyage(ENEMY[side], unit.id, to, target, evacuating=verb == "evacuate"))
        elif unit.moved:  # its move is over once it is put down (7.5)
            for each in units:
                world.update(each, done=each.moved)

    def refuse(self, world: Front, side: str, verb: str, args: list[str]) -> Refusal | None:
        units, to = world.among(self.units), parse_hex(args[0]) if args else None
        if verb == "evacuate":
            return movement.refuse_sailing(world, units[0]) or Refusal(
                "21.38", "Only the Hango garrison is evacuated, once"
            )
        if to is None or to not in world.board.terrain or to == units[0].hex:
            return None
        if verb in ("move", "via"):
            short = [unit for unit in units if not movement.reach(world, unit).hexes & world.grid.bit[to]]
            if short and movement.reach(world, short[0]).infiltrations & world.grid.bit[to]:
                return Refusal(
                    "9.4", "From one enemy zone to the next, a unit must infiltrate, and on its own"
                )
            return movement.refuse_move(world, short[0], to) if short else None
        if verb == "infiltrate":
            text = "Infiltration is a unit's whole move: one hex, from one enemy zone to the next"
            return Refusal("9.5", "The enemy has blocked that way" if to in units[0].blocked else text)
        if verb in ("land", "storm"):
            text = "A landing stays within one sea or lake, and begins or ends at a city or town"
            return movement.refuse_sailing(world, units[0]) or Refusal("21.37", text)
        return movement.refuse_rail(world, units[0]) if verb == "rail" else None

    def intent(self, world: Front, side: str, hex_: Hex) -> str | None:
        offered = any(action.split()[-1] == label(hex_) for action in world.legal(side))
        haven = "evacuate" in world.legal(side) and hex_ == movement.haven(
            world, world.state.units[self.units[0]]
        )
        return (
            None
            if offered or haven or hex_ == world.state.units[self.units[0]].hex
            else f"move {label(hex_)}"
        )

    def prompt(self, world: Front, side: str) -> Prompt:
        units = world.among(self.units)
        name = str(world.counter(units[0])) if len(units) == 1 else f"{len(units)} {SIDE_NAME[side]} units"
        left = points(min(movement.allowance(world, unit) for unit in units))
        return Prompt(
            f"{name}: {left} MP{', out of supply' * any(unit.halved for unit in units)}. Click a hex.", "7.2"
        )

    def offers(self, world: Front, side: str) -> Iterator[Offer]:
        units, name = world.among(self.units), world.board.place_name
        unit, area, zone = units[0], supplied_area(world, side), world.zone(ENEMY[side])
        for action in world.legal(side):
            verb, *args = action.split()
            if verb == "add":
                yield Offer(action, f"Take the {world.counters[args[0]]} along", "select", piece=args[0])
            elif verb == "cancel":
                yield Offer(action, "Stop here" if unit.moved else "Put it down", cancel=True)
            elif verb == "evacuate":
                yield Offer(action, "Evacuate to Leningrad", section="21.38")
            else:
                to = int(args[-1])
                notes = [stacking.crowding_note(world, to, len(units)) * (verb != "storm")]
                notes += ["It must attack from there."] * bool(zone & world.grid.bit[to] and verb != "storm")
                notes += ["Out of supply, as things stand."] * (
                    not area & world.grid.bit[to] and verb != "storm"
                )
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
                    text = f"Move to {name(to)}" if verb == "move" else f"Take {name(to)}, and go on"
                    yield replace(
                        offer, label=text, cost=cost, path=labels(movement.reach(world, unit).path(to))
                    )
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


class Dig(Choice[Front], frozen=True, tag="dig"):
    tried: tuple[Hex, ...] = ()

    def sites(self, front: Front) -> list[Hex]:
        idle = {unit.hex for unit in front.activated() if not (unit.moved or unit.halved)}
        hexes = [at for at in idle if at not in self.tried and front.board.region[at]]
        return sorted(at for at in hexes if not (front.dug_in(at) or front.fortified(at)))

    def actions(self, world: Front) -> list[str]:
        sites = self.sites(world)
        return ["done", "dig all", *(f"dig {label(at)}" for at in sites)] if sites else []

    def apply(self, world: Front, side: str, verb: str, args: list[str]) -> None:
        hexes = [] if verb == "done" else self.sites(world) if args == ["all"] else [int(args[0])]
        for at in hexes:
            skilled = world.plays("special-units") and any(
                world.counter(unit).type == "engineer" for unit in world.stack(at)
            )
            roll = world.roll(D6)
            dug = roll <= (_ENGINEERS_DIG_ON if skilled else _DIGS_ON)
            if dug:
                world.state.entrenched[label(at)] = side
            text = f"{SIDE_NAME[side]} troops {'dig' if dug else 'fail to dig'} in at {world.board.place_name(at)}."
            world.say(text, "16.2", side, "roll", roll=roll)
        world.then(*[replace(self, tried=(*self.tried, *hexes))] * bool(hexes))

    def refuse(self, world: Front, side: str, verb: str, args: list[str]) -> Refusal | None:
        at = parse_hex(args[0]) if verb == "dig" and args else None
        if at is None or at not in world.board.terrain:
            return None
        if world.holds(side, at) and world.fortified(at):
            return Refusal("16.5", "A fortress is entrenched already")
        return Refusal("16.2", "It takes an activated, supplied unit that has not moved, and one roll a hex")

    def prompt(self, world: Front, side: str) -> Prompt:
        return Prompt(
            "Units that stayed put can dig in, on a roll of 1 to 3 for each hex.", "16.2", standing=("dig",)
        )

    def offers(self, world: Front, side: str) -> Iterator[Offer]:
        yield Offer("dig all", "Dig in everywhere", primary=True)
        yield Offer("done", "Dig no more")
        for at in labels(self.sites(world)):
            yield Offer(f"dig {at}", f"Dig in at {at}", "place", hex=at)
