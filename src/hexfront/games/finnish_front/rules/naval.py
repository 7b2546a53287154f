"""The naval markers (19, 21.44)."""

from hexfront.errors import Refusal
from hexfront.games.finnish_front.constants import AXIS, NAVAL, SOVIET
from hexfront.games.finnish_front.rules.combat import battle_of
from hexfront.games.finnish_front.world import FinnishFrontWorld


def klabautermann(world: FinnishFrontWorld) -> str | None:
    """The marker, if it can be used now."""
    ready = (each.id for each in world.components.markers if (each.side, each.type) == (AXIS, NAVAL))
    return next(
        (id_ for id_ in ready if world.state.units[id_].box == "ready" and world.weather != "winter"), None
    )


def bombarding_ship(world: FinnishFrontWorld, side: str) -> str | None:
    """The marker that can support the current attack."""
    battle, waters, state = battle_of(world), world.board.waters, world.state
    coast = waters["ladoga"] | waters["onega"] if side == AXIS else waters["barents"] | waters["white"]
    if battle.naval or not coast & world.grid.set_of(battle.targets):
        return None
    if side == AXIS:
        return klabautermann(world)
    ships = (each.id for each in world.components.markers if (each.side, each.type) == (SOVIET, NAVAL))
    ready = (id_ for id_ in ships if state.units[id_].box == "ready")
    return next(ready, None) if {"n", "14th"} & set(state.commands) else None


def refuse_bombardment(side: str) -> Refusal:
    text = "It takes an unused naval marker, and a defender on the coast of"
    if side == SOVIET:
        return Refusal(
            "19.3", f"{text} the Barents or White Sea, with the Northern Front or 14th Army activated"
        )
    return Refusal("21.44", f"{text} Ladoga or Onega, in summer or thaw")
