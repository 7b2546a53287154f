"""Eliminating units, and the box to which each goes (13.8, 22.3)."""

from collections.abc import Sequence

from hexfront.games.finnish_front.components.counters import Counter
from hexfront.games.finnish_front.constants import AXIS, ENEMY, SOVIET
from hexfront.games.finnish_front.rules.combat import battle_of, involved
from hexfront.games.finnish_front.rules.supply import in_supply, supplied_area
from hexfront.games.finnish_front.state import Battle, Unit
from hexfront.games.finnish_front.world import FinnishFrontWorld, zone_of


def irreplaceable(counter: Counter) -> bool:
    """21.16"""
    return counter.side == SOVIET and counter.size == "division" and counter.type in ("armor", "motorized")


def _had_line_in_battle(world: FinnishFrontWorld, battle: Battle, unit: Unit) -> bool:
    """As the battle began, whatever it has cost either side since."""
    if unit.id in (*battle.attackers, *battle.defenders) and not unit.landed:
        return unit.id not in (battle.unsupplied or ())
    # The free supply of a landing (17.3) is no line, and a fortress that did not attack was not checked.
    side = world.counter(unit).side
    held = world.occupied[ENEMY[side]]
    held |= world.grid.set_of(battle.targets if side == world.state.side else battle.origins)
    return in_supply(
        world, unit, supplied_area(world, side, held | zone_of(world.terrain_costs, world.weather, held))
    )


def eliminate_together(world: FinnishFrontWorld, units: Sequence[Unit], cause: str, section: str) -> None:
    """No loss opens or cuts the line of a unit that is lost with it, or in the same battle (13.8, 14.1)."""
    battle = world.state.battle
    lines = [_had_line_in_battle(world, battle, unit) if battle else in_supply(world, unit) for unit in units]
    for unit, supplied in zip(units, lines, strict=True):
        eliminate(world, unit, cause, section, supplied=supplied)


def eliminate(world: FinnishFrontWorld, unit: Unit, cause: str, section: str, *, supplied: bool) -> None:
    counter, state = world.counter(unit), world.state
    for_good = irreplaceable(counter) or not supplied
    fate = (
        "It goes to the Refit Box"
        if not for_good
        else "It is never replaced"
        if irreplaceable(counter)
        else "With no supply line, it is lost for good"
    )
    world.say(
        f"The {world.name_and_hex(unit)} {cause}. {fate}.", section, counter.side, "battle", path=[unit.hex]
    )
    world.count_loss(counter.side)
    world.stow(unit.id, "dead" if for_good else "refit")
    if for_good and counter.side == AXIS and counter.size == "division" and unit.id not in state.fallen:
        state.fallen += (unit.id,)


def lead(world: FinnishFrontWorld, side: str) -> Unit | None:
    return next((unit for unit in involved(world, side) if unit.id in battle_of(world).leads), None)


def destroy(world: FinnishFrontWorld, units: list[Unit], section: str) -> None:
    fighters_first = sorted(units, key=lambda unit: world.counter(unit).type == "supply")
    eliminate_together(world, fighters_first, "is eliminated", section)
