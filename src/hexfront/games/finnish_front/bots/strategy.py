"""What the search knows of this game: each chit is a stage, planned as its movement begins."""

from collections.abc import Hashable

from msgspec.structs import replace

from hexfront.core.hexes import distance
from hexfront.core.strategy import Course, Strategy
from hexfront.games.finnish_front import victory
from hexfront.games.finnish_front.bots.basic import Basic
from hexfront.games.finnish_front.bots.doctrine import Directive
from hexfront.games.finnish_front.bots.outlook import Outlook, progress
from hexfront.games.finnish_front.front import Front
from hexfront.games.finnish_front.manoeuvre import Movement
from hexfront.games.finnish_front.supply import supplied_area
from hexfront.games.finnish_front.terms import AXIS, SIDES, SOVIET

_SIGN = {AXIS: 1, SOVIET: -1, None: 0}
_OBJECTIVES = 2  # that are tried for a concentration


class FrontStrategy(Strategy[Front, Directive]):
    start = Directive(leverage=12, late=0.5, reinforce=0.15)
    exploits = {
        "rush": Directive(
            own_losses=0.2, least_attack=-1, pull=1, guard=0.1, exposure=0.005, hunger=0.2, late=3
        ),
        "raid": Directive(base=30, place=4, trapped=4, guard=0.2, pull=0.6, hunger=0.1, least_attack=3),
        "turtle": Directive(least_attack=999, pull=0.001, stay=5),
    }
    work = 260
    lookahead = 1
    plans_whole = True

    def script(self, seed: int, doctrine: Directive) -> Basic:
        return Basic(seed, doctrine)

    def stage(self, world: Front) -> Hashable:
        state = world.state
        return state.turn, len(state.cup) - (state.stage == "draw")

    def courses(self, world: Front, side: str, doctrine: Directive) -> list[Course[Directive]]:
        if not isinstance(world.steps[-1], Movement):
            return []
        units, leverage = world.activated(), Outlook(world).leverage()
        near = [at for at in leverage if any(distance(at, unit.hex) <= 6 for unit in units)]
        objectives = sorted(near, key=lambda at: -leverage[at])[:_OBJECTIVES]
        bold = replace(
            doctrine,
            own_losses=doctrine.own_losses / 2,
            least_attack=doctrine.least_attack - 0.5,
            pull=doctrine.pull * 2,
        )
        wary = replace(
            doctrine,
            least_attack=doctrine.least_attack + 3,
            guard=doctrine.guard * 2,
            exposure=doctrine.exposure * 2,
        )
        return [
            Course("attack where it pays, and send the rest to the places that decide the game", doctrine),
            Course("press on, and accept the losses", bold),
            Course("hold what you have, and attack only at the best odds", wary),
            *(
                Course(f"concentrate on {world.board.places[at].name}", replace(doctrine, focus=at))
                for at in objectives
            ),
        ]

    def features(self, world: Front) -> dict[str, float]:
        outlook, found = Outlook(world), {}
        for side in SIDES:
            for number, condition in enumerate(outlook.conditions[side], 1):
                found[f"{side} condition {number} likely"] = outlook.chance(side, condition)
                found[f"{side} condition {number} met"] = condition.met / 2
                if places := world.grid.members(condition.hexes):
                    held = sum(outlook.axis_holds[at] for at in places) / len(places)
                found[f"{side} condition {number} places"] = held if places else 0.0
            area, units = supplied_area(world, side), world.boxed(side, "map")
            strengths = [
                (world.counter(unit).combat, bool(area & world.grid.bit[unit.hex])) for unit in units
            ]
            found[f"{side} strength"] = sum(strength for strength, _ in strengths) / 50 - 2
            found[f"{side} strength cut off"] = sum(strength for strength, fed in strengths if not fed) / 25
            found[f"{side} strength to refit"] = (
                sum(world.counter(unit).combat for unit in world.boxed(side, "refit")) / 25
            )
            found[f"{side} units"] = len(units) / 20 - 2
        return found

    def progress(self, world: Front) -> float:
        return progress(world)

    def margin(self, world: Front) -> float:
        assert world.state.result is not None
        met = victory.tally(world)
        return 0.5 * _SIGN[world.state.result.winner] + 0.3 * (met[AXIS] - met[SOVIET])
