"""The numbers that steer the commander's scripts. `basic` keeps to the rulebook's priorities."""

from hexfront.engine.scripted_player import Parameters


class InfernoParameters(Parameters, frozen=True):
    # Battles, roughly in Military Capacity
    own_losses: float = 1.0
    hq: float = 60.0
    enemy_hq: float = 80.0
    key_city: float = 70.0
    ground: float = 3.0
    turn_lost: float = 4.0
    least_attack: float = 0.5
    distraction: float = 0.3  # for each movement point that an attack leads away from the goal
    # Goals
    town: float = 0.1  # any other city, against a Key City
    raid: float = 0.5  # a Soviet city, of the few whose loss would bar a Soviet win
    easiest: float = 0.8  # the share of effort for the Key City that the USSR can most easily take
    hardest: float = 0.3
    mass: float = 1.5  # Strength to bring against each point of the enemy's
    nearness: float = 12.0
    # Hexes, in movement points towards the goal
    exposure: float = 0.35
    cover: float = 0.7
    hunger: float = 10.0
    in_range: float = 7.0
    depth: float = 6.0  # how far from a city its defenders may stand
    blocking: float = 0.6  # for each movement point off the enemy's shortest way
    hq_exposure: float = 1.0
    feeding: float = 2.5  # how much more an HQ cares for a unit that is near the enemy
    # Forces
    home_guard: float = 0.6  # Soviet units set up in its richest cities
    raiders: float = 2.0  # Finnish units set up to go for those cities
    surprise: float = 0.08  # the chance of massing against the hardest Key City
    setback: float = 10.0  # movement points between the Finnish set-up and the border
    infantry: float = 1.0  # what to buy
    artillery: float = 1.0
    tank: float = 1.0
    recruits: float = 4.0  # their Strength
    spare_hqs: float = 0.0
    replenishes: float = 0.5
