"""Where the bot sets up, and where it brings its reinforcements on."""

from collections.abc import Sequence
from random import Random

from hexfront.engine.scripted_player import ActionList, Why
from hexfront.games.winter_war.bots.massing import worth_forming
from hexfront.games.winter_war.bots.parameters import WinterWarParameters
from hexfront.games.winter_war.bots.threats import need, threats
from hexfront.games.winter_war.constants import SOVIET
from hexfront.games.winter_war.phases.reinforcements import Deploy
from hexfront.games.winter_war.phases.set_up import SetUp
from hexfront.games.winter_war.rules import pool
from hexfront.games.winter_war.rules.logistics import Depots
from hexfront.games.winter_war.rules.stacking import excess, has_room
from hexfront.games.winter_war.state import Arrival
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex, distance, label


def set_up(world: WinterWarWorld, step: SetUp, legal: Sequence[str], random: Random) -> str:
    """A ready-made set-up. What that leaves over, or out of supply, goes to any hex that is open to it."""
    if "ready" in legal:
        return "ready"
    if world.state.hand:
        return random.choice([f"place {label(at)}" for at in world.legal_values(step.side, "place")] or legal)
    suggestions = world.legal_values(step.side, "suggest")
    if suggestions and not world.units_of(step.side):
        return f"suggest {random.choice(suggestions)}"
    takes = [f"take {name}" for name, arrivals in step.kinds(world).items() if step.sites(world, arrivals[0])]
    return takes[0] if takes else random.choice([f"lift {id_}" for id_ in step.placed(world)] or legal)


def _shock_corps(world: WinterWarWorld, step: Deploy) -> list[str]:
    """Form one off the map, breaking a corps for its divisions if need be."""
    shock = [
        name
        for name, counter in world.counters.items()
        if counter.arm == "shock" and not pool.refuse_forming(world, name)
    ]
    for type_, number in step.formations(world):
        if type_ in shock:
            return [f"combine {type_} {number}"]
    have = [arrival.type for arrival in world.track(step.side).waiting]
    for name, (whole, *_) in step.kinds(world).items() if shock else ():
        for way in pool.breakdowns(world, whole.type)[:1]:
            needed, parts = world.counters[shock[0]].parts, [*have, *way.parts]
            if (
                len(way.missing) <= 1
                and whole.type not in (*needed, *shock)
                and all(parts.count(each) >= needed.count(each) for each in needed)
            ):
                return [f"take {name}", f"break {way.number}"]
    return []


def _soviet_site(world: WinterWarWorld, arrival: Arrival, sites: list[Hex]) -> Hex:
    """The city that has capacity left, and the most points within its supply for what it feeds."""
    depots, counter = Depots(world), world.counters[arrival.type]
    draws = depots.forecast

    def appeal(city: Hex) -> float:
        area = depots.areas.get(city, 0)
        load = sum(depots.need(id_) for id_, source in draws.items() if source == city)
        load += sum(world.counter(unit).supply for unit in world.stack(city))
        points = sum(
            worth
            for at, worth in world.components.worth.items()
            if area & world.grid.bit[at] and not world.controls(SOVIET, at)
        )
        room = load + counter.supply <= depots.capacity.get(city, 0)
        return 30 * room + points**2 / (load + 9) / 10 - 0.3 * excess(world, city, world.stack(city), counter)

    return max(sites, key=appeal)


def _finnish_site(
    world: WinterWarWorld, arrival: Arrival, sites: list[Hex], parameters: WinterWarParameters
) -> Hex:
    danger = threats(world, parameters, world.grid.set_of(world.components.worth))
    counter = world.counters[arrival.type]

    def lack(post: Hex) -> float:
        return need(
            world,
            danger,
            post,
            sum(world.counter(unit).defence for unit in world.stack(post)),
            counter.defence + 0.1,
            parameters,
        )

    posts = [
        at
        for at in world.components.worth
        if at in danger
        and world.holder(at) != SOVIET
        and not (counter.southern and world.board.arctic & world.grid.bit[at])
    ]
    goal = max(posts, key=lack, default=sites[0])
    return min(
        sites,
        key=lambda at: (
            distance(at, goal)
            + 2 * excess(world, at, world.stack(at), counter)
            + 9 * bool(world.occupied[SOVIET] & world.grid.bit[at])
        ),
    )


def deploy(world: WinterWarWorld, step: Deploy, parameters: WinterWarParameters) -> ActionList:
    if world.state.hand:
        return ["drop"]
    if step.side == SOVIET and (orders := _shock_corps(world, step)):
        return [Why("A shock corps can attack twice in a turn."), *orders]
    if parameters.masses > 0 and world.state.turn < world.last_turn:
        for type_ in worth_forming(world, step.side):
            for whole, number in step.formations(world):
                if whole == type_:
                    return [
                        Why("Larger units fight harder for the room that they take."),
                        f"combine {whole} {number}",
                    ]
    for name, (arrival, *_) in sorted(
        step.kinds(world).items(), key=lambda kind: -world.counters[kind[1][0].type].attack
    ):
        sites, counter = world.grid.members(step.sites(world, arrival)), world.counters[arrival.type]
        if arrival.entry == "sea":  # it cannot move on, so it waits for a free beach
            sites = [
                at
                for at in sites
                if not world.occupied[SOVIET] & world.grid.bit[at] and has_room(world, at, counter)
            ]
        if sites:
            if step.side == SOVIET:
                site, why = (
                    _soviet_site(world, arrival, sites),
                    "This city can feed it, and has points within reach.",
                )
            else:
                site, why = (
                    _finnish_site(world, arrival, sites, parameters),
                    "This is nearest to the place that most needs it.",
                )
            return [Why(why), f"take {name}", f"place {label(site)}"]
    return ["done"]
