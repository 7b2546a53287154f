"""Pursuit movement (12.2 to 12.5)."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.finnish_front.constants import ENEMY, MP, points
from hexfront.games.finnish_front.phases.infiltration import infiltrate
from hexfront.games.finnish_front.rules import movement
from hexfront.games.finnish_front.rules.combat import battle_of, involved, unsupplied
from hexfront.games.finnish_front.rules.stacking import crowding_note
from hexfront.games.finnish_front.state import Unit
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, label, labels, parse_hex
from hexfront.hexmap.hex_sets import HexSet
from hexfront.view.scene import Offer, Prompt


def _pursue(world: FinnishFrontWorld, unit: Unit, path: list[Hex]) -> None:
    battle = battle_of(world)
    world.update(world.travel(unit, path, "pursues", "12.2"), storming=0)
    world.state.battle = replace(battle, pursuers=tuple(dict.fromkeys((*battle.pursuers, unit.id))))


class Pursuit(Choice[FinnishFrontWorld], frozen=True, tag="pursuit"):
    """One unit is in hand at a time. `ashore_only` lets marines land after a result that gives no pursuit."""

    ashore_only: bool = False
    stayed: tuple[str, ...] = ()
    in_hand: str = ""
    spent: int = 0  # by the unit in hand, which has taken a place on its way and may go on

    def vacated(self, world: FinnishFrontWorld) -> HexSet:
        battle = battle_of(world)
        hexes = battle.targets if self.side == world.state.side else battle.origins
        return world.grid.set_of(hexes) & ~world.occupied[ENEMY[self.side]]

    def budget(self, world: FinnishFrontWorld, unit: Unit) -> int:
        counter = world.counter(unit)
        doubled = counter.mechanized and unit.id not in unsupplied(world, battle_of(world))
        return counter.tactical * MP * (1 + doubled)

    def reach(self, world: FinnishFrontWorld, unit: Unit) -> movement.Reach:
        spent = self.spent * (unit.id == self.in_hand)
        found: movement.Reach | None = world.memo.get(key := ("pursuit", unit, spent))
        if found is None:
            barred = 0 if self.side == world.state.side else world.zone(ENEMY[self.side])
            budget = 0 if self.ashore_only else self.budget(world, unit) - spent
            first = -1 if spent else self.vacated(world)
            found = movement.explore(world, unit, budget, first=first, barred=barred, fresh=not spent)
            world.memo[key] = found
        return found

    def waypoints(self, world: FinnishFrontWorld, unit: Unit) -> list[Hex]:
        """The enemy's places that it can take and leave again."""
        way, control = self.reach(world, unit), world.state.control
        left = 0 if self.ashore_only else self.budget(world, unit) - self.spent * (unit.id == self.in_hand)
        hexes = world.grid.members(way.hexes & ~way.stops)
        return [at for at in hexes if control.get(label(at)) == ENEMY[self.side] and way.cost(at) < left]

    def may_plot(self, world: FinnishFrontWorld, unit: Unit) -> bool:
        """Only where a way could take a place or enter Finland does it make a difference."""
        hexes = 0 if self.ashore_only else self.reach(world, unit).hexes
        return hexes.bit_count() > 1 and bool(hexes & movement.capturable(world, self.side))

    def able(self, world: FinnishFrontWorld) -> list[Unit]:
        """The unit in hand first."""
        if not self.vacated(world):
            return []
        moved = (id_ for id_ in battle_of(world).pursuers if not (self.spent and id_ == self.in_hand))
        gone = (*self.stayed, *moved)
        units = [
            unit
            for unit in involved(world, self.side)
            if unit.id not in gone and not world.counter(unit).static
        ]
        units = [unit for unit in units if unit.storming or not self.ashore_only]
        units.sort(key=lambda unit: unit.id != self.in_hand)
        return [unit for unit in units if (way := self.reach(world, unit)).hexes or way.infiltrations]

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        if not (units := self.able(world)):
            return []
        way, grid = self.reach(world, units[0]), world.grid
        actions = [*grid.actions("pursue", way.hexes), *grid.actions("infiltrate", way.infiltrations)]
        actions += [f"via {label(at)}" for at in self.waypoints(world, units[0])]
        if self.may_plot(world, units[0]):
            actions.append("plot")
        return [*actions, *(f"select {unit.id}" for unit in units[1:]), *["stay"] * (len(units) > 1), "done"]

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "done":
            return
        unit = self.able(world)[0]
        if verb == "select":
            world.then(replace(self, in_hand=args[0], spent=0))
        elif verb == "stay":
            world.then(replace(self, stayed=(*self.stayed, unit.id), spent=0))
        elif verb == "plot":
            spent = self.spent if unit.id == self.in_hand else 0
            world.then(PlottedPursuit(side, self.ashore_only, self.stayed, unit.id, spent))
        elif verb == "infiltrate":
            world.then(replace(self, in_hand=unit.id, spent=0))
            infiltrate(world, unit, int(args[0]))
        else:
            way, to = self.reach(world, unit), int(args[0])
            spent = way.cost(to) + self.spent * (unit.id == self.in_hand)
            world.then(replace(self, in_hand=unit.id, spent=spent * (verb == "via")))
            _pursue(world, unit, way.path(to))

    def refuse(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        to, unit = parse_hex(args[0]) if args else None, self.able(world)[0]
        if verb != "pursue" or to is None or to not in world.board.terrain:
            return None
        if side != world.state.side and world.zone(ENEMY[side]) & world.grid.bit[to]:
            return Refusal("10.23", "A defender who pursues keeps out of enemy zones of control")
        text = (
            "Pursuit begins in a hex that the enemy has left and stops in a zone of control;"
            f" this unit has {points(self.budget(world, unit))} MP"
        )
        return world.terrain_costs.refuse_ban(world.counter(unit), to) or Refusal("12.2", text)

    def intent(self, world: FinnishFrontWorld, side: str, hex_: Hex) -> str | None:
        actions = [f"{verb} {label(hex_)}" for verb in ("pursue", "infiltrate")]
        actions += [f"select {unit.id}" for unit in self.able(world)[1:] if unit.hex == hex_]
        return max(actions, key=world.legal(side).__contains__)

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        unit = self.able(world)[0]
        risk = " If it stays on the water, it is lost." * bool(unit.storming)
        text = f"The {world.name_and_hex(unit)} may pursue: click a hex.{risk}"
        return Prompt(text, "12.2", standing=("pursuit",) * (side != world.state.side))

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        unit, *others = self.able(world)
        way = self.reach(world, unit)
        for at in world.grid.members(way.hexes):
            name, path, cost = world.board.place_name(at), labels(way.path(at)), points(way.cost(at))
            yield Offer(
                f"pursue {label(at)}",
                f"Pursue to {name}",
                "move",
                hex=label(at),
                path=path,
                cost=cost,
                detail=crowding_note(world, at),
            )
        for at in self.waypoints(world, unit):
            yield Offer(f"via {label(at)}", f"Take {world.board.places[at].name}, then go on")
        if self.may_plot(world, unit):
            detail = "Go from hex to hex, in place of the cheapest way."
            yield Offer("plot", "Choose the way", detail=detail, section="12.2")
        for to in world.grid.labels(way.infiltrations):
            yield Offer(
                f"infiltrate {to}",
                f"Infiltrate to {to}",
                "move",
                hex=to,
                path=(label(unit.hex), to),
                cost="slip",
            )
        for each in others:
            yield Offer(
                f"select {each.id}",
                f"Pursue with the {world.counter(each)}",
                "select",
                piece=each.id,
                only_selects=True,
            )
        if others:
            yield Offer("stay", "This unit stays")
        afloat = any(each.storming for each in (unit, *others))
        warning = "Marines that stay on the water will be eliminated." * afloat
        yield Offer("done", "No more pursuit", primary=not afloat, confirm=warning)


class PlottedPursuit(Pursuit, frozen=True, tag="plotted-pursuit"):
    """The unit in hand goes a hex at a time, until it is stopped or can go no further."""

    def steps(self, world: FinnishFrontWorld) -> HexSet:
        return self.reach(world, world.state.units[self.in_hand]).steps()

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        actions = world.grid.actions("step", self.steps(world))
        return [*actions, "cancel"] if actions else []

    def run(self, world: FinnishFrontWorld) -> None:
        world.then(Pursuit(self.side, self.ashore_only, self.stayed, self.in_hand))

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "cancel":
            self.run(world)
            return
        unit, to = world.state.units[self.in_hand], int(args[0])
        way = self.reach(world, unit)
        spent = self.spent + way.step_cost(to)
        if way.stops & world.grid.bit[to] or spent >= self.budget(world, unit):
            self.run(world)
        else:
            world.then(replace(self, spent=spent))
        _pursue(world, unit, [unit.hex, to])

    def refuse(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        if verb not in ("step", "pursue") or not args:
            return None
        return Refusal("12.2", "It goes one hex at a time with 'step', first into one that the enemy left")

    def intent(self, world: FinnishFrontWorld, side: str, hex_: Hex) -> str | None:
        return None if hex_ == world.state.units[self.in_hand].hex else f"step {label(hex_)}"

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        unit = world.state.units[self.in_hand]
        left = points(self.budget(world, unit) - self.spent)
        return Prompt(f"{world.counter(unit)}: {left} MP. Click each hex of the pursuit, then stop.", "12.2")

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        unit = world.state.units[self.in_hand]
        for at in world.grid.members(self.steps(world)):
            yield Offer(
                f"step {label(at)}",
                f"Pursue to {world.board.place_name(at)}",
                "move",
                hex=label(at),
                path=labels([unit.hex, at]),
                cost=points(self.reach(world, unit).step_cost(at)),
                detail=crowding_note(world, at),
            )
        yield Offer("cancel", "Stop here" if self.spent else "Back", cancel=True)
