"""The numbers that steer the scripts. Worths are in squads eliminated; the defaults are those of `basic`."""

from typing import Annotated

from hexfront.engine.strategy import Parameter, Parameters, Scale, Switch

Worth = Annotated[float, Parameter(0.08)]


class FormationsParameters(Parameters, frozen=True):
    least_shift: Scale = 1000.0  # the gain for which it departs from the suggested set-up
    # Orders
    initiative: Scale = 0.05  # one point of it
    fire: Scale = 1.0
    move: Scale = 1.0
    advance: Scale = 1.0
    assault: Scale = 1.0
    rally: Scale = 1.0
    card: Scale = 0.14
    command_need: Scale = 1.0  # the Initiative that a Command marker must save
    last_marker: Scale = 1.0  # and how much more the last must, before the last turn
    deploys: Switch = -1.0  # platoons split into squads as soon as they can
    # Shots
    garrison: Scale = 1.6  # how much more a hit is worth in an objective
    finish: Scale = 1.0  # the worth of a second hit
    return_fire: Annotated[float, Parameter(0.3)] = 0.0  # how much it fears the answer to a shot
    least_reaction: Scale = 0.035
    fate_odds: Annotated[float, Parameter(0.12)] = (
        0.45  # it rolls again if the chance of losing again is lower
    )
    fate_freely: Switch = -1.0  # also when no unit hangs on the roll
    risky_rally: Annotated[float, Parameter(0.12)] = (
        0.45  # the chance at which a rally is worth a unit's life
    )
    # Hexes
    haste: Scale = 1.0
    danger: Scale = 0.8
    crossing: Scale = 0.35
    field_of_fire: Scale = 1.5
    crowding: Annotated[float, Parameter(0.12)] = 0.2
    melee: Scale = 1.0
    melee_risk: Scale = 0.3
    storm: Scale = 0.35  # entering an objective that the enemy is in
    seize: Scale = 0.8  # or an empty one
    hold: Scale = 0.3
    reinforce: Worth = 0.0  # joining friends in an objective
    close_guard: Worth = 0.0  # standing next to an objective
    last_orders: Annotated[float, Parameter(0.8)] = 0.0  # how much more objectives count as time runs out
    guards: Switch = -1.0  # a defender's spare infantry closes on a threatened objective
