"""A set-up with a plan: the suggested one, with strength shifted to the places where it decides most."""

from hexfront.engine.scripted_player import ActionList, Why
from hexfront.games.finnish_front.bots.outlook import Outlook
from hexfront.games.finnish_front.bots.parameters import FinnishFrontParameters
from hexfront.games.finnish_front.components.counters import Counter
from hexfront.games.finnish_front.constants import AXIS, ENEMY, SOVIET
from hexfront.games.finnish_front.rules.set_up import sites
from hexfront.games.finnish_front.rules.supply import supplied_area
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, distance, label


def set_up(world: FinnishFrontWorld, side: str, parameters: FinnishFrontParameters) -> ActionList:
    if not world.allows(side, "ready"):
        return Why("The suggested set-up is a sound start."), "suggest"
    orders: list[str | Why] = []
    outlook, sign = Outlook(_with_enemy(world, side)), 1 if side == AXIS else -1
    fed = supplied_area(world, side)
    for unit in sorted(world.boxed(side, "map"), key=lambda unit: -world.counter(unit).combat):
        counter, before, rated = world.counter(unit), outlook.lead(), []
        for place, site in _sites(world, counter, list(outlook.axis_holds), fed, parameters).items():
            outlook.shift(counter, unit.hex, site)
            rated.append((sign * (outlook.lead() - before), site, place))
            outlook.shift(counter, site, unit.hex)
        gain, site, place = max(rated, default=(0, 0, 0))
        if gain > parameters.least_shift * counter.combat and site != unit.hex:
            outlook.shift(counter, unit.hex, site)
            world.place(unit.id, site)
            why = Why(f"It will do more to decide the game near {world.board.places[place].name}.")
            orders += [why, f"take {unit.id}", f"place {label(site)}"]
    return [*orders, Why("No other unit is needed more elsewhere."), "ready"]


def _with_enemy(world: FinnishFrontWorld, side: str) -> FinnishFrontWorld:
    """The USSR sets up first, so it has to imagine the Axis."""
    world = world.copy()
    if side == SOVIET:
        world.act(side, "ready")
        if world.allows(AXIS, "suggest"):
            world.act(AXIS, "suggest")
    return world


def _sites(
    world: FinnishFrontWorld,
    counter: Counter,
    places: list[Hex],
    fed: int,
    parameters: FinnishFrontParameters,
) -> dict[Hex, Hex]:
    """For each place, the best hex from which this unit can bear on it."""
    open_ = sites(world, counter) & fed & ~world.zone(ENEMY[counter.side]) if counter.area else 0
    found = {}
    for place in places:
        hexes = world.grid.members(open_ & world.grid.disc(place, 0 if counter.static else 6))
        if (
            counter.static
            and sum(world.counter(unit).static for unit in world.stack(place)) >= parameters.fortresses
        ):
            continue
        if hexes and not world.terrain_costs.banned(counter) & world.grid.bit[place]:
            found[place] = min(hexes, key=lambda at: (distance(at, place), -world.terrain_costs.shift[at]))
    return found
