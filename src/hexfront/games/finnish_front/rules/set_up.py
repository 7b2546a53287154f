"""Where units may set up (21.6, 21.9, 21.18), and a suggested deployment."""

from hexfront.games.finnish_front.components.counters import Counter
from hexfront.games.finnish_front.constants import ENEMY, SOVIET
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.hex_sets import HexSet


def section_for(side: str) -> str:
    return "21.9" if side == SOVIET else "21.18"


def sites(world: FinnishFrontWorld, counter: Counter) -> HexSet:
    return world.components.set_up_areas[counter.id] & ~(world.full | world.occupied[ENEMY[counter.side]])


def waiting(world: FinnishFrontWorld, side: str) -> list[str]:
    """A unit that has no room left in its area arrives as a reinforcement."""
    due = world.boxes["due"] & world.sets.starting[side]
    if not due:
        return []
    areas, free = world.components.set_up_areas, ~(world.full | world.occupied[ENEMY[side]])
    return [id_ for id_ in world.sets.ids(due) if areas[id_] & free]


def suggest(world: FinnishFrontWorld, side: str) -> None:
    """Places what is left, the units with the smallest areas first. With nothing left, it starts again."""
    if not waiting(world, side):
        for id_ in world.boxed_ids(side, "map"):
            world.stow(id_, "due")
    for counter in sorted(
        (world.counters[id_] for id_ in waiting(world, side)),
        key=lambda each: (world.board.areas[each.area].bit_count() > 9, each.combat == 0, -each.combat),
    ):
        open_ = sites(world, counter)
        choices = [at for at in world.components.setups.get(counter.id, ()) if open_ & world.grid.bit[at]]
        if choices := choices or world.grid.members(open_):
            world.place(counter.id, choices[world.roll(range(len(choices))) if choices[1:] else 0])
