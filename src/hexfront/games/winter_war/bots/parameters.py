"""The numbers that steer the scripts. The defaults are those of `basic`."""

from typing import Annotated

from hexfront.engine.strategy import Parameter, Parameters, Scale, Switch


class WinterWarParameters(Parameters, frozen=True):
    seasoned: bool = False  # it knows what `basic` does not: the endgame, and raids on supply cities
    # Battles, on one scale
    soviet_factor: Scale = 0.6
    finnish_factor: Scale = 2.0  # Finland has far fewer
    hq: Scale = 8.0
    victory_point: Scale = 2.0
    ground: Scale = 2.0
    barrier: Scale = 2.0  # a fortification also guards all that lies behind it
    late_ground: Annotated[float, Parameter(1)] = 0.0  # how much more places count at the end
    least_attack: Annotated[float, Parameter(0.8)] = 0.5
    attacker_cost: Scale = 0.2  # a unit that adds nothing is better used elsewhere
    masses: Switch = -1.0  # small units near the fortifications combine
    # The Soviet march, in half movement points towards the objective
    least_assault: Annotated[float, Parameter(1.5)] = 0.5
    out_of_supply: Scale = 14.0
    unplanned_attack: Scale = 6.0
    garrison: Scale = 3.0
    held: Scale = 1.0  # attacking from a captured place keeps it manned
    nearness: Scale = 5.0
    enough: Scale = 70.0  # attack factors around one objective
    beyond_supply: Scale = 0.3
    forts: Scale = 1.0  # their appeal as objectives
    screen: Annotated[float, Parameter(0.8)] = 0.0  # standing between the enemy and a captured place
    intruder: Annotated[float, Parameter(4)] = 0.0  # points for a Finn near a supply city
    hq_danger: Scale = 5.0
    # Finnish posts, in victory points
    least_counterattack: Scale = 3.0
    calm: Scale = 20.0  # attack factors: no counterattack is made from a hex that more can reach
    most_attack: Scale = 45.0  # that is usually brought against one hex
    holding_power: Scale = 3.0  # attack factors that one defence factor stands off
    road_block: Scale = 6.0  # a town is also a source of supply, and bars a road
    outpost: Scale = 0.5  # a hex next to a place, against the place itself
    risk: Scale = 0.25
    odds: Annotated[float, Parameter(0.3)] = (
        0.0  # how far it goes by the combat table, and not by rule of thumb
    )
    blood: Scale = 2.5  # there, the worth of a defence factor
    hunger: Scale = 3.0
    pull: Scale = 0.08  # for each hex from the place that most needs the unit
    retake: Scale = 1.0
    dispute: Scale = 1.0  # a zone of control on a place that the enemy has taken
    lurk: Annotated[float, Parameter(0.2)] = 0.0  # staying near enough to do so on the last turn
    starved: Scale = 1.5  # for each attack factor that is cut off
    abroad: Annotated[float, Parameter(1)] = 2.0
    raid: Scale = 0.1  # Finland cannot hope to keep a Soviet city
    dash: Switch = -1.0  # skiers stalk the Soviet supply cities
    stands: Switch = 1.0  # a place in danger keeps its strongest unit
    skirmishes: Switch = -1.0  # regiments break down into skiers
