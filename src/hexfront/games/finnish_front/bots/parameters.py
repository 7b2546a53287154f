"""The numbers that steer the scripts, in points of combat strength. The defaults are those of `basic`."""

from typing import Annotated

from hexfront.engine.strategy import Parameter, Parameters, Scale
from hexfront.hexmap.coordinates import Hex


class FinnishFrontParameters(Parameters, frozen=True):
    # Places
    place: Scale = 1.0
    base: Scale = 3.0  # a city that is a source of supply
    own_first: Scale = 5.0  # a place of each victory condition, in the rulebook's order
    own_second: Scale = 5.0
    own_third: Scale = 5.0
    enemy_first: Scale = 5.0
    enemy_third: Scale = 5.0
    enemy_second: Scale = 5.0
    leverage: Annotated[float, Parameter(8)] = (
        0.0  # for a place that is in doubt, and on which a condition hangs
    )
    realism: Annotated[float, Parameter(0.25)] = 0.0  # how much less a place counts once its fate is certain
    late: Annotated[float, Parameter(0.8)] = 0.0  # how much more places count at the end
    focus: Hex = 0  # a place that counts double
    # Set-up
    least_shift: Scale = 1000.0  # in conditions, for each point of strength: to depart from the suggested one
    fortresses: Annotated[float, Parameter(1)] = 1.5  # it puts no more in a place that has so many
    # Battles
    encircles: bool = False
    ground: Scale = 1.5
    own_losses: Scale = 1.0
    enemy_losses: Scale = 1.0
    trapped: Scale = 1.5  # a unit that is lost out of supply does not come back
    own_trapped: Scale = 1.0
    least_attack: Annotated[float, Parameter(0.8)] = 0.6
    on_the_way: Scale = 0.8
    # Marches and posts
    pull: Scale = 0.22  # for each half movement point towards the goal
    remoteness: Scale = 3.0  # movement points at which a goal counts for much less
    guard: Scale = 1.0  # the need to guard a place, against the need to take one
    enough: Scale = 1.5  # the threat that one point of a garrison meets
    mass: Scale = 2.0  # the strength to send against each point of the enemy's
    exposure: Scale = 0.09  # the cost of standing near a stronger enemy
    hunger: Scale = 1.0  # the cost of being out of supply
    garrison: Scale = 0.7
    reinforce: Annotated[float, Parameter(0.12)] = 0.0  # joining a garrison that is outmatched
    strangling: Annotated[float, Parameter(0.15)] = 0.0  # for each point of strength whose supply a post cuts
    stay: Scale = 0.15
