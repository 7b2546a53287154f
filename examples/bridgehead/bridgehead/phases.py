"""The steps of play, in order. A step that asks a player declares its verbs."""

from collections.abc import Iterator
from typing import Literal

from bridgehead.components import BLUE, RED, RESULTS
from bridgehead.world import BridgeheadWorld, side_of
from hexfront.engine.decision import HEX, WORD, Verb, Verbs
from hexfront.engine.dice import D6
from hexfront.engine.steps import Choice, Step
from hexfront.hexmap.coordinates import Hex, label
from hexfront.hexmap.hex_sets import Hexes
from hexfront.view.scene import Fact, Odds, Offer, Outcome, Prompt, Result
from hexfront.view.text import token
from hexfront.wargame.verbs import any_hex, because, button, hex_offer

LAST_TURN, PACE = 4, 2


class NextTurn(Step[BridgeheadWorld], frozen=True, tag="next-turn"):
    """Section 1."""

    def run(self, world: BridgeheadWorld) -> None:
        state = world.state
        if state.turn < LAST_TURN:
            state.turn, state.spent = state.turn + 1, ()
            world.say(f"Turn {state.turn}", "1", kind="heading")
            world.then(Turn(RED), Turn(BLUE), self)
        elif any(side_of(world.unit_at(town) or "") == RED for town in world.components.towns):
            state.result = Result(RED, "victory", "Red holds the town.")
        else:
            state.result = Result(BLUE, "victory", "Red does not hold the town.")


class Turn(Choice[BridgeheadWorld], frozen=True, tag="command"):
    """Section 1."""

    def verbs(self, side: str) -> Verbs[BridgeheadWorld]:
        yield Verb("select", WORD, self.fresh_units, self.select, _select_offer)
        yield button("end", "End the turn", primary=True)

    def fresh_units(self, world: BridgeheadWorld) -> Iterator[str]:
        state = world.state
        return (
            unit for unit in sorted(state.units) if side_of(unit) == self.side and unit not in state.spent
        )

    def select(self, world: BridgeheadWorld, unit: str) -> None:
        world.state.spent += (unit,)
        world.then(Act(self.side, unit), self)

    def prompt(self, world: BridgeheadWorld, side: str) -> Prompt:
        return Prompt("Click a unit, or end your turn.", "1")


def _select_offer(world: BridgeheadWorld, unit: str, action: str) -> Offer:
    return Offer(action, "Select this unit", "select", piece=unit)


class Act(Choice[BridgeheadWorld], frozen=True, tag="act"):
    """Sections 2 and 3."""

    unit: str
    moved: bool = False

    def verbs(self, side: str) -> Verbs[BridgeheadWorld]:
        yield Verb(
            "move",
            HEX,
            self.reach,
            self.move,
            hex_offer("Move to {}", "move"),
            refuse=because("2", f"A unit moves once, over at most {PACE} empty hexes of land"),
            aimed=lambda world, at: None if world.unit_at(at) else at,
        )
        yield Verb(
            "attack",
            HEX,
            self.targets,
            lambda world, target: world.then(Battle(self.unit, target)),
            _attack_offer,
            refuse=because("3", "A unit attacks an enemy next to it"),
            aimed=any_hex,
        )
        yield button("stay", "Stay here", primary=True)

    def reach(self, world: BridgeheadWorld) -> Hexes:
        grid, units = world.components.grid, world.state.units
        free = 0 if self.moved else world.components.land & ~grid.set_of(units.values())
        return Hexes(grid, grid.spread(grid.bit[units[self.unit]], free, PACE)[-1] & free)

    def targets(self, world: BridgeheadWorld) -> Hexes:
        grid, units = world.components.grid, world.state.units
        enemies = grid.set_of(at for unit, at in units.items() if side_of(unit) != self.side)
        return Hexes(grid, grid.around(grid.bit[units[self.unit]]) & enemies)

    def move(self, world: BridgeheadWorld, to: Hex) -> None:
        path = (world.state.units[self.unit], to)
        world.state.units[self.unit] = to
        world.say(f"A unit moves to {token(to)}.", "2", self.side, "move", piece=self.unit, path=path)
        world.then(Act(self.side, self.unit, moved=True))

    def prompt(self, world: BridgeheadWorld, side: str) -> Prompt:
        return Prompt("Attack, or stay." if self.moved else "Move, attack, or stay.", "2")


def _attack_offer(world: BridgeheadWorld, target: Hex, action: str) -> Offer:
    return Offer(action, f"Attack {token(target)}", "attack", hex=label(target), odds=odds(world, target))


class Battle(Step[BridgeheadWorld], frozen=True, tag="battle"):
    """Section 3."""

    attacker: str
    target: Hex

    def run(self, world: BridgeheadWorld) -> None:
        face = world.roll(D6, "the attack")
        code, side = world.components.results[world.column(self.target), face], side_of(self.attacker)
        world.say(f"Rolled {face}: {RESULTS[code]}.", "3", side, "battle", path=[self.target], roll=face)
        if loser := {"a": self.attacker, "d": world.unit_at(self.target)}.get(code):
            del world.state.units[loser]
            world.count_loss(side_of(loser))


def odds(world: BridgeheadWorld, target: Hex) -> Odds:
    column, outcomes = world.column(target), []
    for code, meaning in RESULTS.items():
        favours: Literal["attacker", "defender", "neither"] = (
            "attacker" if code == "d" else "defender" if code == "a" else "neither"
        )
        if faces := tuple(face for face in D6 if world.components.results[column, face] == code):
            outcomes.append(Outcome(code.upper(), meaning, len(faces) / 6, faces, favours))
    return Odds(f"Attack on {token(target)}", (Fact("Column", column, "3"),), tuple(outcomes))
