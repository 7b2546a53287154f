"""Pursuit movement (12.2 to 12.5)."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from msgspec.structs import replace

from hexfront.engine.decision import HEX, WORD, Command, Verb, Verbs
from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.finnish_front.constants import ENEMY, MP, points
from hexfront.games.finnish_front.phases.choices import PLOT, ids
from hexfront.games.finnish_front.phases.infiltration import infiltrate
from hexfront.games.finnish_front.rules import movement
from hexfront.games.finnish_front.rules.combat import battle_of, involved, unsupplied
from hexfront.games.finnish_front.rules.stacking import crowding_note
from hexfront.games.finnish_front.state import Unit
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, label, labels
from hexfront.hexmap.hex_sets import Hexes, HexSet
from hexfront.view.scene import Offer, Prompt
from hexfront.view.text import token
from hexfront.wargame.verbs import button, unit_offer


def _pursue(world: FinnishFrontWorld, unit: Unit, path: list[Hex]) -> None:
    battle = battle_of(world)
    world.update(world.travel(unit, path, "pursues", "12.2"), storming=0)
    world.state.battle = replace(battle, pursuers=tuple(dict.fromkeys((*battle.pursuers, unit.id))))


def _pursue_offer(world: FinnishFrontWorld, action: str, path: list[Hex], cost: int) -> Offer:
    to = path[-1]
    text, note = f"Pursue to {world.board.place_name(to)}", crowding_note(world, to)
    return Offer(action, text, "move", hex=label(to), path=labels(path), cost=points(cost), detail=note)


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
        return counter.tactical * MP * (2 if doubled else 1)

    def needs_answer(self, world: FinnishFrontWorld) -> bool:
        return any(self._able(world))

    def verbs(self, side: str) -> Verbs[FinnishFrontWorld]:
        yield Verb(
            "pursue",
            HEX,
            lambda world: Hexes(world.grid, self.way(world).hexes),
            partial(self.pursue, False),
            self.pursue_offer,
            refuse=self.refuse_hex,
            aimed=self.aimed,
        )
        yield Verb(
            "infiltrate",
            HEX,
            lambda world: Hexes(world.grid, self.way(world).infiltrations),
            self.infiltrate,
            self.infiltrate_offer,
        )
        yield Verb(
            "via",
            HEX,
            self.waypoints,
            partial(self.pursue, True),
            lambda world, at, action: Offer(action, f"Take {world.board.places[at].name}, then go on"),
        )
        yield Command("plot", self.plot, replace(PLOT, section="12.2"), when=self.may_plot)
        yield Verb(
            "select",
            WORD,
            lambda world: ids(self.others(world)),
            lambda world, id_: world.then(replace(self, in_hand=id_, spent=0)),
            unit_offer("Pursue with the {}", only_selects=True),
        )
        yield button("stay", "This unit stays", self.stay, when=lambda world: any(self.others(world)))
        yield Command("done", None, self.done_offer)

    def pursuer(self, world: FinnishFrontWorld) -> Unit:
        """The enemy's guess at this moment may have no unit that can go on. It names one that cannot."""
        return next(self._able(world), None) or involved(world, self.side)[0]

    def others(self, world: FinnishFrontWorld) -> Iterator[Unit]:
        return islice(self._able(world), 1, None)

    def way(self, world: FinnishFrontWorld) -> movement.Reach:
        return self.reach(world, self.pursuer(world))

    def spent_by(self, unit: Unit) -> int:
        return self.spent if unit.id == self.in_hand else 0

    def has_finished(self, world: FinnishFrontWorld, unit: Unit) -> bool:
        return unit.id in battle_of(world).pursuers and not self.spent_by(unit)

    def reach(self, world: FinnishFrontWorld, unit: Unit) -> movement.Reach:
        spent = self.spent_by(unit)
        barred = 0 if self.side == world.state.side else world.zone(ENEMY[self.side])
        first = 0 if self.has_finished(world, unit) else -1 if spent else self.vacated(world)
        return movement.explore(
            world, unit, self.left(world, unit), first=first, barred=barred, fresh=not spent
        )

    def left(self, world: FinnishFrontWorld, unit: Unit) -> int:
        return 0 if self.ashore_only else self.budget(world, unit) - self.spent_by(unit)

    def waypoints(self, world: FinnishFrontWorld) -> list[Hex]:
        """The enemy's places that it can take and leave again."""
        unit = self.pursuer(world)
        way = self.reach(world, unit)
        places = world.grid.members(way.hexes & ~way.stops & world.places_of(ENEMY[self.side]))
        return [at for at in places if way.cost(at) < self.left(world, unit)]

    def may_plot(self, world: FinnishFrontWorld) -> bool:
        """Only where a way could take a place or enter Finland does it make a difference."""
        hexes = 0 if self.ashore_only else self.way(world).hexes
        return hexes.bit_count() > 1 and bool(hexes & movement.capturable(world, self.side))

    def pursue(self, goes_on: bool, world: FinnishFrontWorld, to: Hex) -> None:
        unit = self.pursuer(world)
        way = self.reach(world, unit)
        world.then(replace(self, in_hand=unit.id, spent=self.spent_by(unit) + way.cost(to) if goes_on else 0))
        _pursue(world, unit, way.path(to))

    def infiltrate(self, world: FinnishFrontWorld, to: Hex) -> None:
        unit = self.pursuer(world)
        world.then(replace(self, in_hand=unit.id, spent=0))
        infiltrate(world, unit, to)

    def plot(self, world: FinnishFrontWorld) -> None:
        unit = self.pursuer(world)
        world.then(PlottedPursuit(self.side, self.ashore_only, self.stayed, unit.id, self.spent_by(unit)))

    def stay(self, world: FinnishFrontWorld) -> None:
        world.then(replace(self, stayed=(*self.stayed, self.pursuer(world).id), spent=0))

    def refuse_hex(self, world: FinnishFrontWorld, to: Hex) -> Refusal | None:
        if to not in world.board.terrain:
            return None
        if self.side != world.state.side and world.zone(ENEMY[self.side]) & world.grid.bit[to]:
            return Refusal("10.23", "A defender who pursues keeps out of enemy zones of control")
        unit = self.pursuer(world)
        text = (
            "Pursuit begins in a hex that the enemy has left and stops in a zone of control;"
            f" this unit has {points(self.budget(world, unit))} MP"
        )
        return world.terrain_costs.refuse_ban(world.counter(unit), to) or Refusal("12.2", text)

    def aimed(self, world: FinnishFrontWorld, at: Hex) -> Hex | None:
        """Any hex but one to infiltrate, or one with another pursuer."""
        others = [unit.hex for unit in self.others(world)]
        return None if at in others or at in Hexes(world.grid, self.way(world).infiltrations) else at

    def pursue_offer(self, world: FinnishFrontWorld, to: Hex, action: str) -> Offer:
        way = self.way(world)
        return _pursue_offer(world, action, way.path(to), way.cost(to))

    def infiltrate_offer(self, world: FinnishFrontWorld, to: Hex, action: str) -> Offer:
        path = labels([self.pursuer(world).hex, to])
        return Offer(action, f"Infiltrate to {token(to)}", "move", hex=label(to), path=path, cost="slip")

    def done_offer(self, world: FinnishFrontWorld, action: str) -> Offer:
        if any(unit.storming for unit in self.able(world)):
            return Offer(
                action, "No more pursuit", confirm="Marines that stay on the water will be eliminated."
            )
        return Offer(action, "No more pursuit", primary=True)

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        unit = self.pursuer(world)
        risk = " If it stays on the water, it is lost." if unit.storming else ""
        text = f"The {world.name_and_hex(unit)} may pursue: click a hex.{risk}"
        return Prompt(text, "12.2", standing=() if side == world.state.side else ("pursuit",))

    def able(self, world: FinnishFrontWorld) -> list[Unit]:
        """The unit in hand first."""
        return list(self._able(world))

    def _able(self, world: FinnishFrontWorld) -> Iterator[Unit]:
        if not self.vacated(world):
            return
        units = involved(world, self.side)
        if self.in_hand:
            units.sort(key=lambda unit: unit.id != self.in_hand)
        for unit in units:
            gone = unit.id in self.stayed or self.has_finished(world, unit)
            if gone or world.counters[unit.id].static or (self.ashore_only and not unit.storming):
                continue
            if (way := self.reach(world, unit)).hexes or way.infiltrations:
                yield unit


class PlottedPursuit(Pursuit, frozen=True, tag="plotted-pursuit"):
    """The unit in hand goes a hex at a time, until it is stopped or can go no further."""

    def needs_answer(self, world: FinnishFrontWorld) -> bool:
        return bool(self.way(world).steps())

    def verbs(self, side: str) -> Verbs[FinnishFrontWorld]:
        yield Verb(
            "step",
            HEX,
            lambda world: Hexes(world.grid, self.way(world).steps()),
            self.step_to,
            self.step_offer,
            aimed=lambda world, at: None if at == self.pursuer(world).hex else at,
        )
        yield button("cancel", "Stop here" if self.spent else "Back", self.run, cancel=True)

    def pursuer(self, world: FinnishFrontWorld) -> Unit:
        return world.state.units[self.in_hand]

    def step_to(self, world: FinnishFrontWorld, to: Hex) -> None:
        unit, way = self.pursuer(world), self.way(world)
        spent = self.spent + way.step_cost(to)
        if way.stops & world.grid.bit[to] or spent >= self.budget(world, unit):
            self.run(world)
        else:
            world.then(replace(self, spent=spent))
        _pursue(world, unit, [unit.hex, to])

    def step_offer(self, world: FinnishFrontWorld, to: Hex, action: str) -> Offer:
        return _pursue_offer(world, action, [self.pursuer(world).hex, to], self.way(world).step_cost(to))

    def refuse_verb(self, world: FinnishFrontWorld, side: str, name: str) -> Refusal | None:
        text = "It goes one hex at a time with 'step', first into one that the enemy left"
        return Refusal("12.2", text) if name in ("step", "pursue") else None

    def run(self, world: FinnishFrontWorld) -> None:
        world.then(Pursuit(self.side, self.ashore_only, self.stayed, self.in_hand))

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        unit = world.state.units[self.in_hand]
        left = points(self.budget(world, unit) - self.spent)
        return Prompt(f"{world.counter(unit)}: {left} MP. Click each hex of the pursuit, then stop.", "12.2")
