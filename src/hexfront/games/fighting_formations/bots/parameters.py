"""The numbers that steer the scripts. Worths are in squads eliminated; the defaults are those of `basic`."""

from hexfront.engine.scripted_player import Parameters


class FormationsParameters(Parameters, frozen=True):
    least_shift: float = 1000.0  # the gain for which it departs from the suggested set-up
    # Orders
    initiative: float = 0.05  # one point of it
    fire: float = 1.0
    move: float = 1.0
    advance: float = 1.0
    assault: float = 1.0
    rally: float = 1.0
    card: float = 0.14
    command_need: float = 1.0  # the Initiative that a Command marker must save
    last_marker: float = 1.0  # and how much more the last must, before the last turn
    deploys: float = -1.0  # platoons split into squads as soon as they can
    # Shots
    garrison: float = 1.6  # how much more a hit is worth in an objective
    finish: float = 1.0  # the worth of a second hit
    return_fire: float = 0.0  # how much it fears the answer to a shot
    least_reaction: float = 0.035
    fate_odds: float = 0.45  # it rolls again if the chance of losing again is lower
    fate_freely: float = -1.0  # also when no unit hangs on the roll
    risky_rally: float = 0.45  # the chance at which a rally is worth a unit's life
    # Hexes
    haste: float = 1.0
    danger: float = 0.8
    crossing: float = 0.35
    field_of_fire: float = 1.5
    crowding: float = 0.2
    melee: float = 1.0
    melee_risk: float = 0.3
    storm: float = 0.35  # entering an objective that the enemy is in
    seize: float = 0.8  # or an empty one
    hold: float = 0.3
    reinforce: float = 0.0  # joining friends in an objective
    close_guard: float = 0.0  # standing next to an objective
    last_orders: float = 0.0  # how much more objectives count as time runs out
    guards: float = -1.0  # a defender's spare infantry closes on a threatened objective
