"""Where units may set up (21.6, 21.9, 21.18), and a suggested deployment."""

from hexfront.games.finnish_front.components.counters import Counter
from hexfront.games.finnish_front.constants import ENEMY, SOVIET
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.hex_sets import HexSet


def section_for(side: str) -> str:
    return "21.9" if side == SOVIET else "21.18"


def sites(world: FinnishFrontWorld, counter: Counter) -> HexSet:
    return world.board.areas[counter.area] & ~(
        world.full | world.occupied[ENEMY[counter.side]] | world.terrain_costs.banned(counter)
    )


def waiting(world: FinnishFrontWorld, side: str) -> list[str]:
    """A unit that has no room left in its area arrives as a reinforcement."""
    counters = (world.counters[unit.id] for unit in world.boxed(side, "due"))
    return [each.id for each in counters if each.area and sites(world, each)]


def suggest(world: FinnishFrontWorld, side: str) -> None:
    """Places what is left, or else all anew: the units with the smallest areas first."""
    if not waiting(world, side):
        for unit in world.boxed(side, "map"):
            world.stow(unit.id, "due")
    for counter in sorted(
        (world.counters[id_] for id_ in waiting(world, side)),
        key=lambda each: (world.board.areas[each.area].bit_count() > 9, each.combat == 0, -each.combat),
    ):
        open_ = sites(world, counter)
        choices = [at for at in world.components.setups.get(counter.id, ()) if open_ & world.grid.bit[at]]
        if choices := choices or world.grid.members(open_):
            world.place(counter.id, choices[world.roll(range(len(choices))) if choices[1:] else 0])
