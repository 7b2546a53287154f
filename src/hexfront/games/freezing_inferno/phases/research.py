"""Technological and tactical improvements (11)."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.freezing_inferno.constants import COMMON_RESEARCH, NATIONAL_RESEARCH, nation
from hexfront.games.freezing_inferno.phases.espionage import Rolled, roll_for
from hexfront.games.freezing_inferno.phases.reinforcements import refuse_cost
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.view.scene import Luck, Offer, Prompt
from hexfront.wargame.roll_luck import at_most

FIELDS_A_TURN = 2
MARKER_COLUMNS = ("espionage", "sabotage")

# Each column's name, what it gives, and its section.
COLUMNS = {
    "meteorology": ("Meteorology", "You alone learn the next round's weather.", "11.1"),
    "espionage": ("Espionage", "Markers that reroll a die, yours or the enemy's.", "11.2"),
    "sabotage": ("Sabotage", "Markers that make an enemy unit miss a turn.", "11.3"),
    "motti": ("Motti tactics", "Enemy zones of control do not stop your infantry.", "11.4"),
    "molotov": ("Molotov cocktail", "Your infantry has +1 against tanks.", "11.4"),
    "sniper": ("Sniper", "Your infantry has +1 against infantry.", "11.4"),
    "howitzer": ("B-4 howitzer", "Your artillery fires one hex further.", "11.5"),
    "kv2": ("KV-2 tank", "Finnish tanks have -1 against your tanks.", "11.5"),
    "aerosani": ("Aerosani", "Your HQs supply units two hexes further away.", "11.5"),
}


def columns_of(side: str) -> tuple[str, ...]:
    return (*COMMON_RESEARCH, *NATIONAL_RESEARCH[side])


def field(world: InfernoWorld, side: str, column: str) -> int:
    return world.state.research.get(f"{side} {column}", 0)


class Research(Choice[InfernoWorld], frozen=True, tag="research"):
    bought: tuple[str, ...] = ()  # a column for each field bought in this turn
    tried: tuple[str, ...] = ()

    def refuse_field(self, world: InfernoWorld, column: str) -> Refusal | None:
        name, _, section = COLUMNS[column]
        if world.has_advance(self.side, column):
            return Refusal(section, f"{name} is active already")
        if field(world, self.side, column) >= world.components.last_field:
            return Refusal("11", f"{name} is on its last field")
        if self.bought.count(column) >= FIELDS_A_TURN:
            return Refusal("11", f"A column advances at most {FIELDS_A_TURN} fields in a turn")
        national = NATIONAL_RESEARCH[self.side]
        for other in national if column in national else ():
            if other != column and field(world, self.side, other):
                return Refusal(section, f"{COLUMNS[other][0]} is under way, and only one advancement can be")
        return refuse_cost(world, self.side, world.components.research_cost[column], "11")

    def refuse_try(self, world: InfernoWorld, column: str) -> Refusal | None:
        if field(world, self.side, column) not in world.components.research_fields:
            return Refusal(
                "11", f"{COLUMNS[column][0]} has not reached a field from which it can be activated"
            )
        return Refusal("11", "A column is tried once in a turn") if column in self.tried else None

    def actions(self, world: InfernoWorld) -> list[str]:
        columns = columns_of(self.side)
        actions = [f"research {column}" for column in columns if not self.refuse_field(world, column)]
        actions += [f"activate {column}" for column in columns if not self.refuse_try(world, column)]
        return [*actions, "done"] if actions else []

    def apply(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "research":
            (column,) = args
            reached = world.state.research[f"{side} {column}"] = field(world, side, column) + 1
            world.state.funds[side] -= world.components.research_cost[column]
            world.say(f"{nation(side)} takes {COLUMNS[column][0]} to field {reached}.", "11", side)
            world.then(replace(self, bought=(*self.bought, column)))
        elif verb == "activate":
            world.then(replace(self, tried=(*self.tried, *args)))
            roll_for(world, ResearchRoll(side, *args))

    def refuse(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        refuse = {"research": self.refuse_field, "activate": self.refuse_try}.get(verb)
        return refuse(world, args[0]) if refuse and args and args[0] in columns_of(side) else None

    def prompt(self, world: InfernoWorld, side: str) -> Prompt:
        first = min(world.components.research_fields, default=0)
        ask = f"Advance columns; from field {first} you may try to activate one"
        return Prompt(f"Research: you have {world.state.funds[side]} MC. {ask}.", "11")

    def _futility(self, world: InfernoWorld, column: str) -> str:
        """Why another field of this column can bring nothing, if that is so."""
        rounds_left = world.last_round - world.state.round
        if column == "meteorology" and not world.plays("weather"):
            return "Without the weather module it has no effect."
        if column == "meteorology" and rounds_left < 2:  # the first forecast is made in the next round
            return "The game ends before it could give a forecast."
        if column == "sabotage" and not world.enemy_has_turn_left(self.side):
            return "The enemy has no turn left to miss."
        furthest = (
            field(world, self.side, column) + FIELDS_A_TURN * (rounds_left + 1) - self.bought.count(column)
        )
        if furthest < min(world.components.research_fields, default=0) or (
            column in self.tried and not rounds_left
        ):
            return "The game ends before it could be activated."
        return ""

    def offers(self, world: InfernoWorld, side: str) -> Iterator[Offer]:
        for column in columns_of(side):
            name, gift, section = COLUMNS[column]
            at = field(world, side, column)
            if not self.refuse_field(world, column):
                text = f"{name} → {at + 1}"
                idle = self._futility(world, column)
                detail = f"{world.components.research_cost[column]} MC. {gift} {idle}".strip()
                yield Offer(
                    f"research {column}",
                    text,
                    group="Advance one field",
                    detail=detail,
                    section=section,
                    confirm=f"{idle} Pay for it anyway?" if idle else "",
                )
            if not self.refuse_try(world, column):
                text = f"{name}: {world.components.research_fields[at].roll_below - 1} in 8"
                detail = f"{gift} If the roll fails, the column goes back to its start."
                yield Offer(
                    f"activate {column}", text, group="Try to activate", detail=detail, section=section
                )
        yield Offer("done", "Finish research", primary=True)


class ResearchRoll(Rolled, frozen=True, tag="research-roll"):
    purpose: ClassVar[str] = "research"
    column: str

    def _limit(self, world: InfernoWorld) -> int:
        return world.components.research_fields[field(world, self.side, self.column)].roll_below - 1

    def succeeds(self, world: InfernoWorld) -> bool:
        return world.state.die <= self._limit(world)

    def luck(self, world: InfernoWorld) -> Luck:
        return at_most(self.side, world.state.die, self._limit(world), self.faces(world))

    def reading(self, world: InfernoWorld) -> str:
        return f"to activate {COLUMNS[self.column][0]}: a {'success' if self.succeeds(world) else 'failure'}"

    def run(self, world: InfernoWorld) -> None:
        state, key = world.state, f"{self.side} {self.column}"
        text = f"{nation(self.side)} rolls {state.die} {self.reading(world)}."
        if self.succeeds(world) and self.column in MARKER_COLUMNS:
            markers = world.components.research_fields[state.research[key]].markers
            world.add_markers(self.side, self.column, markers)
            text += f" It gains {markers} marker{'s' * (markers != 1)}."
        elif self.succeeds(world):
            state.advances += (key,)
        world.say(text, COLUMNS[self.column][2], self.side, "roll", roll=state.die, luck=self.luck(world))
        del state.research[key]
