"""The numbers that steer the scripts. The defaults are those of `basic`."""

from hexfront.engine.scripted_player import Parameters


class WinterWarParameters(Parameters, frozen=True):
    seasoned: bool = False  # it knows what `basic` does not: the endgame, and raids on supply cities
    # Battles, on one scale
    soviet_factor: float = 0.6
    finnish_factor: float = 2.0  # Finland has far fewer
    hq: float = 8.0
    victory_point: float = 2.0
    ground: float = 2.0
    barrier: float = 2.0  # a fortification also guards all that lies behind it
    late_ground: float = 0.0  # how much more places count at the end
    least_attack: float = 0.5
    attacker_cost: float = 0.2  # a unit that adds nothing is better used elsewhere
    masses: float = -1.0  # small units near the fortifications combine
    # The Soviet march, in half movement points towards the objective
    least_assault: float = 0.5
    out_of_supply: float = 14.0
    unplanned_attack: float = 6.0
    garrison: float = 3.0
    held: float = 1.0  # attacking from a captured place keeps it manned
    nearness: float = 5.0
    enough: float = 70.0  # attack factors around one objective
    beyond_supply: float = 0.3
    forts: float = 1.0  # their appeal as objectives
    screen: float = 0.0  # standing between the enemy and a captured place
    intruder: float = 0.0  # points for a Finn near a supply city
    hq_danger: float = 5.0
    # Finnish posts, in victory points
    least_counterattack: float = 3.0
    calm: float = 20.0  # attack factors: no counterattack is made from a hex that more can reach
    most_attack: float = 45.0  # that is usually brought against one hex
    holding_power: float = 3.0  # attack factors that one defence factor stands off
    road_block: float = 6.0  # a town is also a source of supply, and bars a road
    outpost: float = 0.5  # a hex next to a place, against the place itself
    risk: float = 0.25
    odds: float = 0.0  # how far it goes by the combat table, and not by rule of thumb
    blood: float = 2.5  # there, the worth of a defence factor
    hunger: float = 3.0
    pull: float = 0.08  # for each hex from the place that most needs the unit
    retake: float = 1.0
    dispute: float = 1.0  # a zone of control on a place that the enemy has taken
    lurk: float = 0.0  # staying near enough to do so on the last turn
    starved: float = 1.5  # for each attack factor that is cut off
    abroad: float = 2.0
    raid: float = 0.1  # Finland cannot hope to keep a Soviet city
    dash: float = -1.0  # skiers stalk the Soviet supply cities
    stands: float = 1.0  # a place in danger keeps its strongest unit
    skirmishes: float = -1.0  # regiments break down into skiers
