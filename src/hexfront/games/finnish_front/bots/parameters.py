"""The numbers that steer the scripts, in points of combat strength. The defaults are those of `basic`."""

from hexfront.engine.scripted_player import Parameters


class FinnishFrontParameters(Parameters, frozen=True):
    # Places
    place: float = 1.0
    base: float = 3.0  # a city that is a source of supply
    own_first: float = 5.0  # a place of each victory condition, in the rulebook's order
    own_second: float = 5.0
    own_third: float = 5.0
    enemy_first: float = 5.0
    enemy_third: float = 5.0
    enemy_second: float = 5.0
    leverage: float = 0.0  # for a place that is in doubt, and on which a condition hangs
    realism: float = 0.0  # how much less a place counts once its fate is certain
    late: float = 0.0  # how much more places count at the end
    # Set-up
    least_shift: float = 1000.0  # in conditions, for each point of strength: to depart from the suggested one
    fortresses: float = 1.5  # it puts no more in a place that has so many
    # Battles
    encircles: bool = False
    ground: float = 1.5
    own_losses: float = 1.0
    enemy_losses: float = 1.0
    trapped: float = 1.5  # a unit that is lost out of supply does not come back
    own_trapped: float = 1.0
    least_attack: float = 0.6
    on_the_way: float = 0.8
    # Marches and posts
    pull: float = 0.22  # for each half movement point towards the goal
    remoteness: float = 3.0  # movement points at which a goal counts for much less
    guard: float = 1.0  # the need to guard a place, against the need to take one
    enough: float = 1.5  # the threat that one point of a garrison meets
    mass: float = 2.0  # the strength to send against each point of the enemy's
    exposure: float = 0.09  # the cost of standing near a stronger enemy
    hunger: float = 1.0  # the cost of being out of supply
    garrison: float = 0.7
    reinforce: float = 0.0  # joining a garrison that is outmatched
    strangling: float = 0.0  # for each point of strength whose supply a post cuts
    stay: float = 0.15
