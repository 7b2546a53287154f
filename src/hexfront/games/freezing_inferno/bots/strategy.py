"""What the search knows of this game: each player's turn is a stage, planned before any unit acts."""

from collections.abc import Hashable
from math import tanh

from msgspec.structs import replace

from hexfront.engine.strategy import Plan, Strategy, weighted
from hexfront.games.freezing_inferno.bots.appraisal import foes, loss_worth, nearest
from hexfront.games.freezing_inferno.bots.commander import Commander
from hexfront.games.freezing_inferno.bots.commander.fronts import fighters, march, soviet_prospects
from hexfront.games.freezing_inferno.bots.parameters import InfernoParameters
from hexfront.games.freezing_inferno.constants import AIRCRAFT, FINNISH, SIDES, SOVIET
from hexfront.games.freezing_inferno.phases.actions import Actions
from hexfront.games.freezing_inferno.phases.reinforcements import Purchase
from hexfront.games.freezing_inferno.phases.research import Research
from hexfront.games.freezing_inferno.rules.control import (
    capacity,
    home_cities_kept,
)
from hexfront.games.freezing_inferno.rules.supply import supplied_area
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import distance
from hexfront.view.words import sentence

_CITY_GUESSES = {
    "prospect": 0.8,
    "taken": 0.2,
    "distance": -0.35,
    "besiegers": 0.3,
    "defenders": -0.3,
    "garrison": 0.15,
}
_GUESSES = {
    "finnish turn": -0.1,
    "soviet cities short": -0.8,
    **{
        f"{role} {name}": share * guess
        for role, share in (("easiest", 0.5), ("deciding", 1), ("spare", 0.3))
        for name, guess in _CITY_GUESSES.items()
    },
}
_ARMY_GUESSES = {
    "troops": 0.7,
    "aircraft": 0.3,
    "guns": 0.15,
    "hqs": 0.3,
    "hqs exposed": -0.1,
    "cut off": -0.2,
    "stunned": -0.1,
    "means": 0.25,
    "income": 0.1,
}


class InfernoStrategy(Strategy[InfernoWorld, InfernoParameters]):
    script = Commander
    start = InfernoParameters()
    exploits = {
        "rush": InfernoParameters(
            own_losses=0.2,
            key_city=300,
            least_attack=-4,
            distraction=3,
            exposure=0.001,
            hunger=0.5,
            hq_exposure=0.1,
            setback=1,
            depth=30,
        ),
        "raid": InfernoParameters(
            enemy_hq=400, key_city=10, town=3, distraction=0.001, exposure=0.05, hunger=1
        ),
        "turtle": InfernoParameters(
            least_attack=999, town=0.001, depth=0.1, blocking=0.001, exposure=5, setback=30
        ),
    }
    novice = InfernoParameters(
        least_attack=14,
        enemy_hq=4,
        key_city=8,
        raid=0.01,
        raiders=0,
        replenishes=-1,
        spare_hqs=-2,
        town=4,
        hardest=3,
        mass=0.3,
        setback=30,
        depth=25,
        blocking=0.05,
        exposure=0.02,
        hunger=1,
        hq_exposure=0.02,
        in_range=1,
        home_guard=4,
        surprise=0.4,
        recruits=1,
    )
    calm = Actions, Purchase, Research

    def stage(self, world: InfernoWorld) -> Hashable:
        state = world.state
        return state.round, state.side == FINNISH and state.phase not in ("league", "purchases")

    def phase(self, world: InfernoWorld) -> Hashable:
        return self.stage(world), world.state.phase

    def title(self, world: InfernoWorld) -> str:
        state = world.state
        return f"Round {state.round}: {sentence(state.side)} turn" if state.phase == "actions" else ""

    def plans(
        self, world: InfernoWorld, side: str, parameters: InfernoParameters
    ) -> list[Plan[InfernoParameters]]:
        if not isinstance(world.steps[-1], Actions):
            return []
        bold = replace(
            parameters,
            own_losses=parameters.own_losses / 2,
            exposure=parameters.exposure / 3,
            key_city=parameters.key_city * 2,
        )
        wary = replace(
            parameters,
            least_attack=parameters.least_attack + 3,
            exposure=parameters.exposure * 2.5,
            hq_exposure=parameters.hq_exposure * 2,
        )
        keys = list(soviet_prospects(world))[: world.aims.key_cities]
        return [
            Plan("share the army out among the Key Cities", parameters),
            Plan("press on, and accept the losses", bold),
            Plan("keep out of harm's way, and attack only at the best odds", wary),
            *(Plan(f"concentrate on {city.name}", replace(parameters, focus=city.hex)) for city in keys),
        ]

    def work(self, world: InfernoWorld) -> float:
        return 900

    def lookahead(self, world: InfernoWorld) -> int:
        return 2 if world.state.round == world.last_round else 1

    def features(self, world: InfernoWorld) -> dict[str, float]:
        found = {"finnish turn": float(world.state.side == FINNISH), **_key_cities(world)}
        found["soviet cities short"] = (
            min(1, max(0, world.aims.home_cities + 1 - home_cities_kept(world)) / 2) ** 2
        )
        found = weighted(found, _GUESSES)
        for side, sign in zip(SIDES, (1, -1), strict=True):
            units, area, enemies = world.units_of(side), supplied_area(world, side), foes(world, side)
            troops, hqs = fighters(world, side), world.units_of(side, "hq")
            bought = sum(each.strength for each in world.state.waiting[side])
            army = {
                "troops": sum(loss_worth(unit, unit.strength) for unit in troops) / 300 - 1.5,
                "aircraft": sum(unit.strength for unit in units if unit.kind in AIRCRAFT) / 20 - 1,
                "guns": len(world.units_of(side, "artillery")) / 4,
                "hqs": min(4, len(hqs)) / 3 - 1,
                "hqs exposed": sum(nearest(hq.hex, enemies) <= 4 for hq in hqs) / 3,
                "cut off": sum(unit.strength for unit in troops if not area & world.grid.bit[unit.hex]) / 30,
                "stunned": sum(unit.strength for unit in troops if unit.nont_turn) / 20,
                "means": (world.state.funds[side] + 8 * bought) / 150,
                "income": capacity(world, side) / 15 - 2,
            }
            found |= weighted(army, _ARMY_GUESSES, f"{side} ", sign)
        return found

    def progress(self, world: InfernoWorld) -> float:
        return max(0, world.turn - 2) / (2 * world.last_round)

    def margin(self, world: InfernoWorld) -> float:
        assert world.state.result is not None
        if world.state.result.winner == SOVIET:
            return 0.6 + 0.8 * (world.last_round - world.state.round) / world.last_round
        return -1.1 + 0.7 * _key_cities(world)["deciding prospect"]


def _key_cities(world: InfernoWorld) -> dict[str, float]:
    """Of the Key City that the USSR can most easily take, of the one that decides, and of the next."""
    prospects, found = list(soviet_prospects(world).items()), dict[str, float]()
    soviets, finns = fighters(world, SOVIET), fighters(world, FINNISH)
    for rank, role in zip(
        range(world.aims.key_cities - 2, world.aims.key_cities + 1),
        ("easiest", "deciding", "spare"),
        strict=True,
    ):
        figures = dict.fromkeys(("prospect", "taken", "distance", "besiegers", "defenders", "garrison"), 0.0)
        if 0 <= rank < len(prospects):
            city, figures["prospect"] = prospects[rank]
            garrison = world.ground.get(city.hex)
            ways = sorted(march(world, unit.hex, city) for unit in soviets)[:3]
            figures["taken"] = float(world.holder(city.hex) == SOVIET)
            figures["distance"] = tanh(sum(ways) / len(ways) / 25) if ways else 1
            figures["besiegers"] = tanh(
                sum(unit.strength for unit in soviets if distance(unit.hex, city.hex) <= 4) / 25
            )
            figures["defenders"] = tanh(
                sum(unit.strength for unit in finns if distance(unit.hex, city.hex) <= 4) / 25
            )
            figures["garrison"] = (
                garrison.strength * (0.1 if garrison.side == SOVIET else -0.1) if garrison else 0
            )
        found |= {f"{role} {name}": value for name, value in figures.items()}
    return found
