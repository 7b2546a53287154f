"""Where the bot sets up, and where it brings its reinforcements on."""

from collections.abc import Sequence
from random import Random

from hexfront.engine.scripted_player import Plan, Why
from hexfront.games.winter_war.bots.massing import worth_forming
from hexfront.games.winter_war.bots.parameters import Orders
from hexfront.games.winter_war.bots.threats import need, threats
from hexfront.games.winter_war.constants import SOVIET
from hexfront.games.winter_war.phases.placement import waiting
from hexfront.games.winter_war.phases.reinforcements import Deploy
from hexfront.games.winter_war.phases.set_up import SetUp
from hexfront.games.winter_war.rules import pool
from hexfront.games.winter_war.rules.logistics import Depots
from hexfront.games.winter_war.rules.stacking import excess, has_room
from hexfront.games.winter_war.state import Arrival
from hexfront.games.winter_war.world import War
from hexfront.hexmap.coordinates import Hex, distance, label


def set_up(war: War, step: SetUp, legal: Sequence[str], random: Random) -> str:
    """A ready-made set-up. What that leaves over, or out of supply, goes to any hex that is open to it."""
    if "ready" in legal:
        return "ready"
    if war.state.hand:
        return random.choice([action for action in legal if action.startswith("place")] or legal)
    suggestions = [action for action in legal if action.startswith("suggest")]
    if suggestions and not war.units_of(step.side):
        return random.choice(suggestions)
    takes = [f"take {name}" for name, arrivals in step.kinds(war).items() if step.sites(war, arrivals[0])]
    return (
        takes[0]
        if takes
        else random.choice([action for action in legal if action.startswith("lift")] or legal)
    )


def _shock_corps(war: War, step: Deploy) -> list[str]:
    """Form one off the map, breaking a corps for its divisions if need be."""
    shock = [
        name
        for name, counter in war.counters.items()
        if counter.arm == "shock" and not pool.refuse_forming(war, name)
    ]
    for action, (type_, _) in step.formations(war).items():
        if type_ in shock:
            return [action]
    have = [arrival.type for arrival in waiting(war, step.side)]
    for name, (whole, *_) in step.kinds(war).items() if shock else ():
        for way in pool.breakdowns(war, whole.type)[:1]:
            needed, parts = war.counters[shock[0]].parts, [*have, *way.parts]
            if (
                len(way.missing) <= 1
                and whole.type not in (*needed, *shock)
                and all(parts.count(each) >= needed.count(each) for each in needed)
            ):
                return [f"take {name}", f"break {way.number}"]
    return []


def _soviet_site(war: War, arrival: Arrival, sites: list[Hex]) -> Hex:
    """The city that has capacity left, and the most points within its supply for what it feeds."""
    depots, counter = Depots(war), war.counters[arrival.type]
    draws = depots.forecast

    def appeal(city: Hex) -> float:
        area = depots.areas.get(city, 0)
        load = sum(depots.need(id_) for id_, source in draws.items() if source == city)
        load += sum(war.counter(unit).supply for unit in war.stack(city))
        points = sum(
            worth
            for at, worth in war.kit.worth.items()
            if area & war.grid.bit[at] and not war.controls(SOVIET, at)
        )
        room = load + counter.supply <= depots.capacity.get(city, 0)
        return 30 * room + points**2 / (load + 9) / 10 - 0.3 * excess(war, city, war.stack(city), counter)

    return max(sites, key=appeal)


def _finnish_site(war: War, arrival: Arrival, sites: list[Hex], doctrine: Orders) -> Hex:
    danger, counter = threats(war, doctrine), war.counters[arrival.type]

    def lack(post: Hex) -> float:
        return need(
            war,
            danger,
            post,
            sum(war.counter(unit).defence for unit in war.stack(post)),
            counter.defence + 0.1,
            doctrine,
        )

    posts = [
        at
        for at in war.kit.worth
        if at in danger
        and war.holder(at) != SOVIET
        and not (counter.southern and war.board.arctic & war.grid.bit[at])
    ]
    goal = max(posts, key=lack, default=sites[0])
    return min(
        sites,
        key=lambda at: (
            distance(at, goal)
            + 2 * excess(war, at, war.stack(at), counter)
            + 9 * bool(war.occupied[SOVIET] & war.grid.bit[at])
        ),
    )


def deploy(war: War, step: Deploy, doctrine: Orders) -> Plan:
    if war.state.hand:
        return ["drop"]
    if step.side == SOVIET and (orders := _shock_corps(war, step)):
        return [Why("A shock corps can attack twice in a turn."), *orders]
    if doctrine.masses > 0 and war.state.turn < war.last_turn:
        for type_ in worth_forming(war, step.side):
            for action, (whole, _) in step.formations(war).items():
                if whole == type_:
                    return [Why("Larger units fight harder for the room that they take."), action]
    for name, (arrival, *_) in sorted(
        step.kinds(war).items(), key=lambda kind: -war.counters[kind[1][0].type].attack
    ):
        sites, counter = war.grid.members(step.sites(war, arrival)), war.counters[arrival.type]
        if arrival.entry == "sea":  # it cannot move on, so it waits for a free beach
            sites = [
                at
                for at in sites
                if not war.occupied[SOVIET] & war.grid.bit[at] and has_room(war, at, counter)
            ]
        if sites:
            if step.side == SOVIET:
                site, why = (
                    _soviet_site(war, arrival, sites),
                    "This city can feed it, and has points within reach.",
                )
            else:
                site, why = (
                    _finnish_site(war, arrival, sites, doctrine),
                    "This is nearest to the place that most needs it.",
                )
            return [Why(why), f"take {name}", f"place {label(site)}"]
    return ["done"]
