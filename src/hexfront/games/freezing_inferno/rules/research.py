"""The research tracks (11)."""

from hexfront.errors import Refusal
from hexfront.games.freezing_inferno.constants import COMMON_RESEARCH, NATIONAL_RESEARCH
from hexfront.games.freezing_inferno.rules.reinforcements import refuse_cost
from hexfront.games.freezing_inferno.world import InfernoWorld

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


def refuse_field(world: InfernoWorld, side: str, column: str, bought: tuple[str, ...]) -> Refusal | None:
    name, _, section = COLUMNS[column]
    if world.has_advance(side, column):
        return Refusal(section, f"{name} is active already")
    if field(world, side, column) >= world.components.last_field:
        return Refusal("11", f"{name} is on its last field")
    if bought.count(column) >= FIELDS_A_TURN:
        return Refusal("11", f"A column advances at most {FIELDS_A_TURN} fields in a turn")
    national = NATIONAL_RESEARCH[side]
    for other in national if column in national else ():
        if other != column and field(world, side, other):
            return Refusal(section, f"{COLUMNS[other][0]} is under way, and only one advancement can be")
    return refuse_cost(world, side, world.components.research_cost[column], "11")


def refuse_try(world: InfernoWorld, side: str, column: str, tried: tuple[str, ...]) -> Refusal | None:
    if field(world, side, column) not in world.components.research_fields:
        return Refusal("11", f"{COLUMNS[column][0]} has not reached a field from which it can be activated")
    return Refusal("11", "A column is tried once in a turn") if column in tried else None
