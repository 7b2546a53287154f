"""What the search knows of this game: each player's turn is a stage, planned as its movement begins."""

from collections.abc import Hashable

from msgspec.structs import replace

from hexfront.engine.portfolio import Portfolio, ScriptPlan
from hexfront.engine.scripted_player import Why
from hexfront.engine.strategy import Weights, weighted
from hexfront.games.winter_war.bots.basic import Basic
from hexfront.games.winter_war.bots.parameters import WinterWarParameters
from hexfront.games.winter_war.bots.threats import falls, threats
from hexfront.games.winter_war.bots.yardsticks import PACKAGE
from hexfront.games.winter_war.constants import FINNISH, SIDES, SOVIET
from hexfront.games.winter_war.phases.air import Missions
from hexfront.games.winter_war.phases.combat import Combat
from hexfront.games.winter_war.phases.movement import Movement
from hexfront.games.winter_war.phases.reinforcements import Deploy
from hexfront.games.winter_war.phases.set_up import SetUp
from hexfront.games.winter_war.rules.supply import finns_cut_off, self_supplied, soviet_areas
from hexfront.games.winter_war.rules.victory import scores
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.paths_by_sets import union
from hexfront.view.words import sentence
from hexfront.wargame.yardsticks import veteran_parameters

_CLEAR_WIN = 35  # victory points
_PLAIN = WinterWarParameters()
_GUESSES = {
    "finnish turn": -0.2,
    "points": 0.3,
    "taken": 0.45,
    "taken forts": 0.2,
    "taken and near": -0.2,
    "taken and bare": -0.1,
    "falling": 0.25,
    "in reach": 0.1,
    "cities threatened": -0.3,
    "soviet attack": 0.4,
    "soviet units": 0.15,
    "soviet hqs": 0.2,
    "soviet attack in contact": 0.15,
    "soviet attack in finland": 0.15,
    "soviet attack cut off": -0.15,
    "finnish defence": -0.4,
    "finnish units": -0.3,
    "finnish skiers": -0.1,
    "finnish defence in places": -0.2,
    "finnish defence cut off": 0.1,
}


class WinterWarStrategy(Portfolio[WinterWarWorld, WinterWarParameters]):
    script = Basic
    calm = Combat, Deploy, Missions, Movement
    decides_whole_stage = True

    def parameters(self, scenario: str, side: str) -> WinterWarParameters:
        return veteran_parameters(PACKAGE, WinterWarParameters, scenario, side)

    def stage(self, world: WinterWarWorld) -> Hashable:
        state = world.state
        return state.turn, state.side == FINNISH or state.phase == "events"

    def phase(self, world: WinterWarWorld) -> Hashable:
        return self.stage(world), world.state.side, world.state.phase

    def title(self, world: WinterWarWorld) -> str:
        return f"Turn {world.state.turn}: {sentence(world.state.side)} turn"

    def plans(
        self, world: WinterWarWorld, side: str, parameters: WinterWarParameters
    ) -> list[ScriptPlan[WinterWarParameters]]:
        step = world.steps[-1]
        if isinstance(step, SetUp) and not world.units_of(side) and not world.state.hand:
            why = Why("Of the ready-made set-ups, this one leaves you best placed.")
            return [
                ScriptPlan("", parameters, (why, f"suggest {number}"))
                for number in world.legal_values(side, "suggest")
            ]
        if not isinstance(step, Movement) or world.state.phase != "movement":
            return []
        return _soviet_plans(parameters) if side == SOVIET else _finnish_plans(parameters)

    def work(self, world: WinterWarWorld) -> float:
        return 900

    def lookahead(self, world: WinterWarWorld) -> int:
        return 3 if world.state.turn == world.last_turn else 1

    def features(self, world: WinterWarWorld, weights: Weights) -> dict[str, float]:
        points = (sum(scores(world).values()) - _threshold(world)) / _CLEAR_WIN
        values = {"finnish turn": float(world.state.side == FINNISH), "points": points}
        return weighted(values | _places(world) | _armies(world), _GUESSES)

    def progress(self, world: WinterWarWorld) -> float:
        state = world.state
        return (
            max(0, state.turn - 1 + (0.5 if state.side == FINNISH else state.phase == "events"))
            / world.last_turn
        )


def _threshold(world: WinterWarWorld) -> float:
    floors = (
        level.floor for level in world.components.levels if level.winner == SOVIET and level.floor is not None
    )
    return min(floors, default=0) - 0.5


def _soviet_plans(usual: WinterWarParameters) -> list[ScriptPlan[WinterWarParameters]]:
    return [
        ScriptPlan("attack where it pays, and bring the rest up within supply", usual),
        ScriptPlan(
            "storm the places that score, whatever the cost",
            replace(usual, victory_point=usual.victory_point * 2.5, soviet_factor=usual.soviet_factor / 2),
        ),
        ScriptPlan(
            "wear the Finnish army down",
            replace(usual, victory_point=usual.victory_point / 3, finnish_factor=usual.finnish_factor * 2),
        ),
        ScriptPlan(
            "secure what has been taken, and attack only at the best odds",
            replace(
                usual,
                least_assault=usual.least_assault + 5,
                garrison=usual.garrison * 2,
                screen=usual.screen + 1.5,
            ),
        ),
    ]


def _finnish_plans(usual: WinterWarParameters) -> list[ScriptPlan[WinterWarParameters]]:
    return [
        ScriptPlan("man the places that are most in danger", usual),
        ScriptPlan(
            "counterattack",
            replace(usual, calm=usual.calm * 3, least_counterattack=usual.least_counterattack / 3),
        ),
        ScriptPlan("spare the army, and give ground", replace(usual, risk=usual.risk * 3, stands=-1)),
        ScriptPlan(
            "hold every place to the last",
            replace(usual, risk=usual.risk / 3, starved=usual.starved / 3, stands=1),
        ),
        ScriptPlan(
            "cut the Soviet roads, and dispute what has been lost",
            replace(usual, starved=usual.starved * 3, dispute=usual.dispute * 2, abroad=usual.abroad - 1),
        ),
    ]


def _places(world: WinterWarWorld) -> dict[str, float]:
    """In points: what is taken, what of that the Finns are near, and what is likely to fall next."""
    grid, danger = world.grid, threats(world, _PLAIN)
    near = grid.spread(world.occupied[FINNISH], grid.everywhere, 3)
    found = dict.fromkeys(
        ("taken", "taken forts", "taken and near", "taken and bare", "falling", "in reach"), 0.0
    )
    for at, points in world.components.worth.items():
        if world.board.places[at].side != FINNISH:
            continue
        bit, share = grid.bit[at], points / _CLEAR_WIN
        if world.holder(at) == SOVIET:
            found["taken"] += share
            found["taken forts"] += share * bool(bit & world.board.forts)
            found["taken and near"] += share * bool(bit & near[2])
            found["taken and bare"] += share * bool(bit & near[3] & ~world.occupied[SOVIET])
        elif threat := danger.get(at):
            defence = sum(world.counter(unit).defence for unit in world.stack(at))
            found["falling"] += share * falls(world, at, threat, defence, _PLAIN)
            found["in reach"] += share * threat.likelihood / 2
    gates = (grid.disc(city, 3) for city in grid.members(world.components.supply_cities))
    found["cities threatened"] = max(0, sum(bool(gate & world.occupied[FINNISH]) for gate in gates) - 1) / 2
    return found


def _armies(world: WinterWarWorld) -> dict[str, float]:
    grid, area = world.grid, union(list(soviet_areas(world).values()))
    contact = grid.spread(world.occupied[FINNISH], grid.everywhere, 2)[-1]
    soviets, finns = ([(unit, world.counter(unit)) for unit in world.units_of(side)] for side in SIDES)
    hungry = (
        each for unit, each in soviets if not (area | self_supplied(world, unit.type)) & grid.bit[unit.hex]
    )
    return {
        "soviet attack": sum(each.attack for _, each in soviets) / 100 - 2,
        "soviet units": len(soviets) / 20 - 1.5,
        "soviet hqs": sum(each.arm == "hq" for _, each in soviets) / 4 - 1,
        "soviet attack in contact": sum(each.attack for unit, each in soviets if contact & grid.bit[unit.hex])
        / 100,
        "soviet attack in finland": sum(
            each.attack for unit, each in soviets if world.board.country[unit.hex] == FINNISH
        )
        / 100,
        "soviet attack cut off": sum(each.attack for each in hungry) / 50,
        "finnish defence": sum(each.defence for _, each in finns) / 30 - 2,
        "finnish units": len(finns) / 15 - 1.5,
        "finnish skiers": sum(each.arm == "ski" for _, each in finns) / 10,
        "finnish defence in places": sum(
            each.defence for unit, each in finns if unit.hex in world.components.worth
        )
        / 30,
        "finnish defence cut off": sum(world.counter(unit).defence for unit in finns_cut_off(world)) / 15,
    }
