"""What the search knows of this game: each chit is a stage, planned as its movement begins."""

from collections.abc import Hashable

from msgspec.structs import replace

from hexfront.engine.portfolio import Portfolio, ScriptPlan
from hexfront.engine.strategy import Weights, weighted
from hexfront.games.finnish_front.bots.basic import Basic
from hexfront.games.finnish_front.bots.outlook import Outlook, progress
from hexfront.games.finnish_front.bots.parameters import FinnishFrontParameters
from hexfront.games.finnish_front.bots.yardsticks import PACKAGE
from hexfront.games.finnish_front.constants import AXIS, SIDES, SOVIET
from hexfront.games.finnish_front.phases.combat import Battles
from hexfront.games.finnish_front.phases.movement import Movement
from hexfront.games.finnish_front.phases.reinforcements import Reinforce
from hexfront.games.finnish_front.phases.sequence import Draw
from hexfront.games.finnish_front.rules.commands import titles
from hexfront.games.finnish_front.rules.supply import supplied_area
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import distance
from hexfront.wargame.yardsticks import veteran_parameters

_SIGN = {AXIS: 1, SOVIET: -1, None: 0}
_LAST_CHITS = 2  # with so few left in the game, a playout goes to its end
_OBJECTIVES = 2  # that are tried for a concentration
_CONDITION_GUESSES = {"likely": 0.45, "met": 0.08, "places": 0.05}
_ARMY_GUESSES = {"strength": 0.01, "strength cut off": -0.004, "strength to refit": 0.002, "units": 0.008}


class FinnishFrontStrategy(Portfolio[FinnishFrontWorld, FinnishFrontParameters]):
    script = Basic
    calm = Battles, Draw, Movement, Reinforce
    decides_whole_stage = True

    def parameters(self, scenario: str, side: str) -> FinnishFrontParameters:
        return veteran_parameters(PACKAGE, FinnishFrontParameters, scenario, side)

    def stage(self, world: FinnishFrontWorld) -> Hashable:
        state = world.state
        return state.turn, len(state.cup) - (state.stage == "draw")

    def phase(self, world: FinnishFrontWorld) -> Hashable:
        return self.stage(world), world.state.stage

    def title(self, world: FinnishFrontWorld) -> str:
        commands = world.state.commands
        return f"{world.month.name} {world.month.year}: {titles(commands)}" if commands else ""

    def plans(
        self, world: FinnishFrontWorld, side: str, parameters: FinnishFrontParameters
    ) -> list[ScriptPlan[FinnishFrontParameters]]:
        if not isinstance(world.steps[-1], Movement):
            return []
        units, leverage = world.activated(), Outlook(world).leverage()
        near = [at for at in leverage if any(distance(at, unit.hex) <= 6 for unit in units)]
        objectives = sorted(near, key=lambda at: -leverage[at])[:_OBJECTIVES]
        bold = replace(
            parameters,
            own_losses=parameters.own_losses / 2,
            least_attack=parameters.least_attack - 0.5,
            pull=parameters.pull * 2,
        )
        wary = replace(
            parameters,
            least_attack=parameters.least_attack + 3,
            guard=parameters.guard * 2,
            exposure=parameters.exposure * 2,
        )
        return [
            ScriptPlan(
                "attack where it pays, and send the rest to the places that decide the game", parameters
            ),
            ScriptPlan("press on, and accept the losses", bold),
            ScriptPlan("hold what you have, and attack only at the best odds", wary),
            *(
                ScriptPlan(f"concentrate on {world.board.places[at].name}", replace(parameters, focus=at))
                for at in objectives
            ),
        ]

    def work(self, world: FinnishFrontWorld) -> float:
        return 260

    def lookahead(self, world: FinnishFrontWorld) -> int:
        return (
            _LAST_CHITS + 2
            if progress(world) >= 1 - _LAST_CHITS / (len(world.components.members) + 1) / world.last_turn
            else 1
        )

    def features(self, world: FinnishFrontWorld, weights: Weights) -> dict[str, float]:
        outlook, features = Outlook(world), dict[str, float]()
        for side in SIDES:
            for number, condition in enumerate(outlook.conditions[side], 1):
                chances = outlook.chances(side, condition).values()
                values = {
                    "likely": outlook.chance(side, condition),
                    "met": condition.met,
                    "places": sum(chances),
                }
                features |= weighted(values, _CONDITION_GUESSES, f"{side} condition {number} ", _SIGN[side])
            area, units = supplied_area(world, side), world.boxed(side, "map")
            strengths = [(world.counter(unit).combat, area & world.grid.bit[unit.hex]) for unit in units]
            values = {
                "strength": sum(strength for strength, _ in strengths),
                "strength cut off": sum(strength for strength, fed in strengths if not fed),
                "strength to refit": sum(world.counter(unit).combat for unit in world.boxed(side, "refit")),
                "units": len(units),
            }
            features |= weighted(values, _ARMY_GUESSES, f"{side} ", _SIGN[side])
        return features

    def progress(self, world: FinnishFrontWorld) -> float:
        return progress(world)
