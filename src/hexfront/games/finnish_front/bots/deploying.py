"""A set-up with a plan: the suggested one, with strength shifted to the places where it decides most."""

from hexfront.engine.scripted_player import Plan, Why
from hexfront.games.finnish_front.bots.doctrine import Directive
from hexfront.games.finnish_front.bots.outlook import Outlook
from hexfront.games.finnish_front.components.counters import Counter
from hexfront.games.finnish_front.constants import AXIS, ENEMY, SOVIET
from hexfront.games.finnish_front.phases.set_up import sites
from hexfront.games.finnish_front.rules.supply import supplied_area
from hexfront.games.finnish_front.world import Front
from hexfront.hexmap.coordinates import Hex, distance, label


def set_up(front: Front, side: str, doctrine: Directive) -> Plan:
    if "ready" not in front.legal(side):
        return Why("The suggested set-up is a sound start."), "suggest"
    orders: list[str | Why] = []
    outlook, sign = Outlook(_with_enemy(front, side)), 1 if side == AXIS else -1
    fed = supplied_area(front, side)
    for unit in sorted(front.boxed(side, "map"), key=lambda unit: -front.counter(unit).combat):
        counter, before, rated = front.counter(unit), outlook.lead(), []
        for place, site in _sites(front, counter, list(outlook.axis_holds), fed, doctrine).items():
            outlook.shift(counter, unit.hex, site)
            rated.append((sign * (outlook.lead() - before), site, place))
            outlook.shift(counter, site, unit.hex)
        gain, site, place = max(rated, default=(0, 0, 0))
        if gain > doctrine.least_shift * counter.combat and site != unit.hex:
            outlook.shift(counter, unit.hex, site)
            front.place(unit.id, site)
            why = Why(f"It will do more to decide the game near {front.board.places[place].name}.")
            orders += [why, f"take {unit.id}", f"place {label(site)}"]
    return [*orders, Why("No other unit is needed more elsewhere."), "ready"]


def _with_enemy(front: Front, side: str) -> Front:
    """The USSR sets up first, so it has to imagine the Axis."""
    front = front.copy()
    if side == SOVIET:
        front.act(side, "ready")
        if "suggest" in front.legal(AXIS):
            front.act(AXIS, "suggest")
    return front


def _sites(
    front: Front, counter: Counter, places: list[Hex], fed: int, doctrine: Directive
) -> dict[Hex, Hex]:
    """For each place, the best hex from which this unit can bear on it."""
    open_ = sites(front, counter) & fed & ~front.zone(ENEMY[counter.side]) if counter.area else 0
    found = {}
    for place in places:
        hexes = front.grid.members(open_ & front.grid.disc(place, 0 if counter.static else 6))
        if (
            counter.static
            and sum(front.counter(unit).static for unit in front.stack(place)) >= doctrine.fortresses
        ):
            continue
        if hexes and not front.going.banned(counter) & front.grid.bit[place]:
            found[place] = min(hexes, key=lambda at: (distance(at, place), -front.going.shift[at]))
    return found
