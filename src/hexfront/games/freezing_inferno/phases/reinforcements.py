"""Replenishing units and buying new ones (9)."""

from collections.abc import Iterator

from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.freezing_inferno.components import PRICE_LISTS
from hexfront.games.freezing_inferno.components.cards import read_recruit
from hexfront.games.freezing_inferno.constants import (
    AIRCRAFT,
    KIND_NAME,
    KINDS,
    MAX_STRENGTH,
    SINGLE,
    Kind,
    Recruit,
    nation,
)
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.view.scene import Offer, Prompt
from hexfront.view.words import sentence

FORMATION_FEE = 2
_RECRUITS = tuple(
    Recruit(kind, n) for kind in KINDS for n in range(1, 2 if kind in SINGLE else MAX_STRENGTH + 1)
)


def price(world: InfernoWorld, kind: Kind) -> int:
    """Of one counter."""
    return world.components.prices[PRICE_LISTS[world.plays("technology") + 2 * world.plays("diplomacy")]][
        kind
    ]


def formation_cost(world: InfernoWorld, recruit: Recruit) -> int:
    return price(world, recruit.kind) * recruit.strength + FORMATION_FEE


def refuse_cost(world: InfernoWorld, side: str, cost: int, section: str) -> Refusal | None:
    funds = world.state.funds[side]
    return Refusal(section, f"That costs {cost} MC, and you have {funds}") if cost > funds else None


def refuse_replenishment(world: InfernoWorld, unit: Unit) -> Refusal | None:
    if unit.kind in SINGLE or unit.strength >= MAX_STRENGTH:
        return Refusal("9", f"The {unit} is at full strength")
    if not world.units_of(unit.side, "hq"):
        return Refusal("9", "No unit can be replenished without an HQ on the map")
    if not unit.supplied:
        return Refusal("9", f"The {unit} is out of supply")
    return refuse_cost(world, unit.side, price(world, unit.kind), "9")


class Purchase(Choice[InfernoWorld], frozen=True, tag="purchase"):
    def replenishable(self, world: InfernoWorld) -> list[Unit]:
        weak = (unit for unit in world.units_of(self.side) if unit.strength < MAX_STRENGTH)
        return [unit for unit in weak if unit.kind not in SINGLE and not refuse_replenishment(world, unit)]

    def affordable(self, world: InfernoWorld) -> list[Recruit]:
        return [each for each in _RECRUITS if formation_cost(world, each) <= world.state.funds[self.side]]

    def actions(self, world: InfernoWorld) -> list[str]:
        actions = [f"replenish {unit.id}" for unit in self.replenishable(world)]
        return [*actions, *(f"form {recruit.notation}" for recruit in self.affordable(world)), "done"]

    def apply(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "done":
            return
        state = world.state
        if verb == "replenish":
            unit = state.units[args[0]]
            cost = price(world, unit.kind)
            world.update(unit, strength=unit.strength + 1)
            world.say(
                f"The {unit} is replenished to Strength {unit.strength + 1} for {cost} MC.",
                "9",
                side,
                path=[unit.hex],
            )
        else:
            recruit = Recruit.named(args)
            cost = formation_cost(world, recruit)
            state.waiting[side] += (recruit,)
            world.say(f"{nation(side)} forms a new unit for {cost} MC: {recruit}.", "9", side)
        state.funds[side] -= cost
        world.then(self)

    def refuse(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        if verb == "form" and (recruit := read_recruit(" ".join(args))):
            return refuse_cost(world, side, formation_cost(world, recruit), "9")
        unit = world.state.units.get(args[0]) if verb == "replenish" and args else None
        return refuse_replenishment(world, unit) if unit and unit.side == side else None

    def intent(self, world: InfernoWorld, side: str, hex_: Hex) -> str | None:
        unit = world.defender_at(hex_)
        return f"replenish {unit.id}" if unit and unit.side == side else None

    def prompt(self, world: InfernoWorld, side: str) -> Prompt:
        ask = (
            "Click a weakened unit to add a point, or form new units"
            if self.replenishable(world)
            else "Form new units"
        )
        if not self.replenishable(world) and not self.affordable(world):
            ask = "That is too little to buy anything"
        return Prompt(
            f"Reinforcements: you have {world.state.funds[side]} MC. {ask}. What you do not spend is kept.",
            "9",
        )

    def offers(self, world: InfernoWorld, side: str) -> Iterator[Offer]:
        for unit in self.replenishable(world):
            cost = price(world, unit.kind)
            yield Offer(
                f"replenish {unit.id}",
                f"Add 1 Strength to the {unit}: {cost} MC",
                "place",
                unit.id,
                cost=f"{cost} MC",
            )
        for recruit in self.affordable(world):
            yield _formation_offer(world, side, recruit)
        yield Offer("done", "Finish buying", primary=True)


def _formation_offer(world: InfernoWorld, side: str, recruit: Recruit) -> Offer:
    cost, name = formation_cost(world, recruit), KIND_NAME[recruit.kind]
    where = "on a free airfield hex next to an HQ" if recruit.kind in AIRCRAFT else "next to an HQ"
    if recruit.kind == "hq":
        where = "in one of your cities, or next to an HQ"
    warning = ""
    has_hq = world.units_of(side, "hq") or Recruit("hq", 1) in world.state.waiting[side]
    if not world.enemy_has_turn_left(side):
        warning = "This unit would arrive only as the game ends. Buy it?"
    elif recruit.kind == "hq" and not world.cities[side]:
        warning = "You control no city. A new HQ waits until you do. Buy it?"
    elif recruit.kind in AIRCRAFT or (recruit.kind != "hq" and not has_hq):
        warning = (
            f"This unit can only be placed {where}, at the end of your turn. Until it can, it waits. Buy it?"
        )
    detail = f"A new {recruit}, placed {where} at the end of your turn."
    if recruit.kind in SINGLE:
        text, group = f"{sentence(name)} for {cost} MC", "New support units"
    else:
        text, group = f"{recruit.strength} for {cost} MC", f"New {name}, by Strength"
    return Offer(f"form {recruit.notation}", text, group=group, detail=detail, section="9", confirm=warning)
