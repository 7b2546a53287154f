"""Calling a barrage, and where its spotting round lands (26.1, 26.2)."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.fighting_formations.components.cards import Ability
from hexfront.games.fighting_formations.components.sight import in_front
from hexfront.games.fighting_formations.constants import ENEMY, FULL_SMOKE, NATION
from hexfront.games.fighting_formations.phases.anytime import Interruptible
from hexfront.games.fighting_formations.phases.fate import Faces, Roll
from hexfront.games.fighting_formations.phases.impact import (
    Swoop,
    bombard,
    describe,
    pieces_at,
    target_number,
)
from hexfront.games.fighting_formations.rules import hands
from hexfront.games.fighting_formations.rules.barrage import drift, landing, nearest_occupied
from hexfront.games.fighting_formations.rules.barrage_danger import Danger
from hexfront.games.fighting_formations.rules.chances import at_least, percent
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex, label, parse_hex
from hexfront.hexmap.hex_sets import HexSet
from hexfront.view.scene import Offer, Prompt
from hexfront.view.words import sentence


class Call(Struct, frozen=True):
    weapon: str
    accuracy: int
    aim: Hex = 0
    smoke: bool = False


def spotted(world: FormationsWorld, side: str, ability: Ability, spotter: str = "") -> HexSet:
    """What the side's Command sees, and its infantry if the card says so; or else the one unit (26.1)."""
    sight, grid, seen = world.board.sight, world.board.grid, 0
    units = world.among([spotter])
    if not spotter:
        for command in world.state.commands.values():
            seen |= sight.seen_from(command.hex) if command.side == side else 0
        if ability.infantry_spots:
            units = [
                u for u in world.units_of(side) if u.hit is None and world.types[u.type].kind == "infantry"
            ]
    for unit in units:
        view = sight.seen_from(unit.hex)
        if work := world.casemate(unit):
            view = grid.set_of(at for at in grid.members(view) if in_front(unit.hex, work.facing or 0, at))
        seen |= view
    return seen


def idle_barrage(world: FormationsWorld, side: str, ability: Ability, spotter: str = "") -> str:
    """A warning before a card is spent on a barrage that has nothing to aim at."""
    if ability.smoke or (not spotter and world.state.armies[side].available):
        return ""
    danger = Danger(world, side, ability.weapon, ability.amount)
    if any(map(danger.can_harm, world.board.grid.members(spotted(world, side, ability, spotter)))):
        return ""
    return "No spotter sees a hex from which this barrage could harm the enemy."


class Spot(Interruptible, frozen=True, tag="spot"):
    ability: Ability
    spotter: str = ""
    smoke: bool = False
    plotted: bool = False

    @property
    def accuracy(self) -> int:
        return (self.ability.plotted or 0) if self.plotted else self.ability.amount

    def choices(self, world: FormationsWorld) -> list[str]:
        seen = spotted(world, self.side, self.ability, self.spotter)
        actions = [f"target {label(at)}" for at in world.board.grid.members(seen)]
        if actions and self.ability.smoke and not self.smoke:
            actions.append("smoke")
        if (
            actions
            and self.ability.plotted is not None
            and not self.plotted
            and world.state.fate == self.side
        ):
            actions.append("plot")
        return actions

    def run(self, world: FormationsWorld) -> None:
        world.say("With its spotter gone, the barrage is lost.", "26.1", self.side)

    def choose(self, world: FormationsWorld, verb: str, args: list[str]) -> None:
        if verb != "target":
            world.then(replace(self, smoke=True) if verb == "smoke" else replace(self, plotted=True))
            return
        side, call = self.side, Call(self.ability.weapon, self.accuracy, int(args[0]), self.smoke)
        text = f"The {NATION[side]}s call for {'Smoke from ' * call.smoke}{call.weapon} on {args[0]}."
        world.say(text, "26.1", side, "battle", path=[call.aim])
        if self.plotted:
            world.hand_over_fate()
            world.say("The fire is pre-plotted, at the price of the Fate card.", "26.22", side)
        world.then(Disrupt(ENEMY[side], call))

    def objection(self, world: FormationsWorld, verb: str, args: list[str]) -> Refusal | None:
        if verb == "target" and len(args) == 1 and parse_hex(args[0]) in world.board.terrain:
            return Refusal("26.1", f"No spotter has a line of sight to {args[0]}")
        if verb == "plot" and self.ability.plotted is None:
            return Refusal("26.22", "This barrage cannot be pre-plotted")
        if verb == "plot" and world.state.fate != self.side:
            return Refusal("26.22", "Pre-plotted fire costs the Fate card, which you do not hold")
        if verb == "smoke" and not self.ability.smoke:
            return Refusal("26.23", "This barrage cannot lay Smoke")
        return None

    def pointing(self, world: FormationsWorld, at: Hex) -> str | None:
        return f"target {label(at)}"

    def ask(self, world: FormationsWorld) -> Prompt:
        true = sum(not drift(world, roll + self.accuracy) for roll in range(1, 21)) / 20
        what = "Smoke" if self.smoke else self.ability.weapon
        text = f"Click the hex to aim the {what} at. The chance to land on target is {percent(true)}."
        return Prompt(text, "26.1")

    def options(self, world: FormationsWorld) -> Iterator[Offer]:
        danger = Danger(world, self.side, self.ability.weapon, self.accuracy)
        for action in self.choices(world):
            if action == "smoke":
                yield Offer(action, "Fire Smoke instead", section="26.23")
            elif action == "plot":
                yield Offer(action, f"Give up Fate for accuracy {self.ability.plotted:+}", section="26.22")
            elif self.smoke:
                at = action.split()[1]
                yield Offer(action, f"Aim at {at}", "place", hex=at)
            else:
                at = action.split()[1]
                risks = self._risks(world, int(at))
                yield Offer(
                    action,
                    f"Aim at {at}",
                    "attack" if risks else "place",
                    hex=at,
                    detail=risks,
                    confirm=danger.warning(int(at)),
                )
        if self.smoke or self.plotted:
            yield Offer("undo", "Back", cancel=True)

    def _risks(self, world: FormationsWorld, at: Hex) -> str:
        return " ".join(
            f"{sentence(describe(world, piece))}: {percent(at_least(20, number))} if the barrage covers it."
            for piece in pieces_at(world, at)
            if (number := target_number(world, self.ability.weapon, piece)) is not None
        )


class Disrupt(Choice[FormationsWorld], frozen=True, tag="disrupt"):
    call: Call

    def actions(self, world: FormationsWorld) -> list[str]:
        asked = hands.may_hold(world, self.side, "disrupt")
        return ["decline", *hands.plays(world, self.side, "disrupt")] if asked else []

    def run(self, world: FormationsWorld) -> None:
        world.then(Accuracy(side=ENEMY[self.side], call=self.call))

    def apply(self, world: FormationsWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "decline":
            self.run(world)
        else:
            accuracy = self.call.accuracy - hands.play(world, side, *args).amount
            world.then(replace(self, call=replace(self.call, accuracy=accuracy)))

    def prompt(self, world: FormationsWorld, side: str) -> Prompt:
        text = f"A barrage is aimed at {label(self.call.aim)}. Play a card before its accuracy roll?"
        return Prompt(text, "10", standing=("cards",))

    def offers(self, world: FormationsWorld, side: str) -> Iterator[Offer]:
        yield Offer("decline", "Let it come", primary=True)
        yield from hands.play_offers(
            world, side, self.actions(world), lambda card: self._warning(world, card)
        )

    def _warning(self, world: FormationsWorld, card: Ability) -> str:
        totals = [roll + self.call.accuracy for roll in range(1, 21)]
        changes = any(drift(world, total) != drift(world, total - card.amount) for total in totals)
        return "" if changes else "The card cannot change where the round lands."


class Accuracy(Roll, frozen=True, kw_only=True, tag="accuracy"):
    section = "26.2"
    call: Call

    def sizes(self, world: FormationsWorld) -> Faces:
        return (20,)

    def lands(self, world: FormationsWorld, faces: Faces) -> Hex | None:
        return landing(world, self.call.aim, faces[0] + self.call.accuracy)

    def meaning(self, world: FormationsWorld, faces: Faces) -> str:
        at = self.lands(world, faces)
        where = "off the map" if at is None else "on target" if at == self.call.aim else f"at {label(at)}"
        return f"with accuracy {self.call.accuracy:+}, the spotting round lands {where}"

    def effect(self, world: FormationsWorld, faces: Faces) -> object:
        return faces  # the grid is in no order, so the lowest and highest rolls tell nothing of the others

    def loser(self, world: FormationsWorld, faces: Faces) -> str:
        return self.against(self.lands(world, faces) == self.call.aim)

    def resolve(self, world: FormationsWorld) -> None:
        at, weapon = self.lands(world, self.faces), self.call.weapon
        if at is None:
            return
        area = (at, *world.board.grid.neighbours[at])
        if self.call.smoke:
            world.state.smoke.update({label(each): FULL_SMOKE for each in area})
            world.say(f"Smoke covers {label(at)} and the hexes around it.", "26.23", self.side, path=[at])
        elif world.components.weapons[weapon].aircraft:
            world.then(Swoop(self.side, weapon, nearest_occupied(world, at)))
        else:
            bombard(world, self.side, weapon, area)
