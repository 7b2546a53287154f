"""The numbers that steer the commander's scripts. `basic` keeps to the rulebook's priorities."""

from typing import Annotated

from hexfront.engine.strategy import Parameter, Parameters, Scale, Switch
from hexfront.hexmap.coordinates import Hex


class InfernoParameters(Parameters, frozen=True):
    # Battles, roughly in Military Capacity
    own_losses: Scale = 1.0
    hq: Scale = 60.0
    enemy_hq: Scale = 80.0
    key_city: Scale = 70.0
    ground: Scale = 3.0
    turn_lost: Scale = 4.0
    least_attack: Annotated[float, Parameter(1.5)] = 0.5
    distraction: Scale = 0.3  # for each movement point that an attack leads away from the goal
    # Goals
    town: Scale = 0.1  # any other city, against a Key City
    raid: Scale = 0.5  # a Soviet city, of the few whose loss would bar a Soviet win
    easiest: Scale = 0.8  # the share of effort for the Key City that the USSR can most easily take
    hardest: Scale = 0.3
    mass: Scale = 1.5  # Strength to bring against each point of the enemy's
    nearness: Scale = 12.0
    focus: Hex = 0  # a city that counts treble
    # Hexes, in movement points towards the goal
    exposure: Scale = 0.35
    cover: Scale = 0.7
    hunger: Scale = 10.0
    in_range: Scale = 7.0
    depth: Scale = 6.0  # how far from a city its defenders may stand
    blocking: Scale = 0.6  # for each movement point off the enemy's shortest way
    hq_exposure: Scale = 1.0
    feeding: Scale = 2.5  # how much more an HQ cares for a unit that is near the enemy
    # Forces
    home_guard: Annotated[float, Parameter(0.8)] = 0.6  # Soviet units set up in its richest cities
    raiders: Annotated[float, Parameter(0.8)] = 2.0  # Finnish units set up to go for those cities
    surprise: Scale = 0.08  # the chance of massing against the hardest Key City
    setback: Scale = 10.0  # movement points between the Finnish set-up and the border
    infantry: Scale = 1.0  # what to buy
    artillery: Scale = 1.0
    tank: Scale = 1.0
    recruits: Annotated[float, Parameter(1)] = 4.0  # their Strength
    spare_hqs: Annotated[float, Parameter(1)] = 0.0
    replenishes: Switch = 0.5
