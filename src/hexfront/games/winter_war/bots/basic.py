"""The player `basic`: it plans a phase or an attack at a time, and answers the rest on the spot."""

from collections.abc import Sequence
from random import Random

from hexfront.core.hexes import label
from hexfront.core.seat import Planner
from hexfront.games.winter_war import event_choices
from hexfront.games.winter_war.advance import Advance
from hexfront.games.winter_war.air import Missions
from hexfront.games.winter_war.attacks import Combat
from hexfront.games.winter_war.bots import arrivals, battles
from hexfront.games.winter_war.bots.appraisal import unit_worth
from hexfront.games.winter_war.bots.defensive import Defensive
from hexfront.games.winter_war.bots.offensive import Offensive
from hexfront.games.winter_war.deployment import SetUp
from hexfront.games.winter_war.events import Ceasefire
from hexfront.games.winter_war.filing import Filing
from hexfront.games.winter_war.logistics import Depots
from hexfront.games.winter_war.losses import Losses
from hexfront.games.winter_war.manoeuvre import Movement
from hexfront.games.winter_war.reinforcements import Deploy
from hexfront.games.winter_war.stacking import Overstack, crowding
from hexfront.games.winter_war.terms import FINNISH, SOVIET
from hexfront.games.winter_war.victory import level_for, scores
from hexfront.games.winter_war.war import War

_USUAL_ANSWERS = ("accept", "pay", "substitute", "drop")


class Basic(Planner[War]):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._random = Random(seed)

    def decide(self, war: War, side: str, legal: Sequence[str]) -> list[str]:
        match step := war.steps[-1]:
            case SetUp():
                return [arrivals.set_up(war, step, legal, self._random)]
            case Deploy():
                return arrivals.deploy(war, step)
            case Movement() if war.state.phase == "events":
                return _one_move(war, side) if step.only is None else ["end"]
            case Movement():
                return (Offensive if side == SOVIET else Defensive)(war, side).plan()
            case Missions():
                return [battles.next_mission(war, step)]
            case Combat():
                return battles.next_attack(war, side)
            case Advance():
                return [battles.advance(war, step)]
            case Filing():
                return [battles.fall_back(war, step)]
            case Overstack():
                return [f"lose {min(crowding(war, side), key=lambda unit: unit_worth(war, unit)).id}"]
            case Losses() if "pay" not in legal:
                return [next((action for action in legal if action.startswith("lose")), legal[0])]
            case Ceasefire():
                return [
                    "ceasefire" if level_for(war, sum(scores(war).values())).winner == FINNISH else "decline"
                ]
            case event_choices.EnhanceLogistics():
                depots = Depots(war)
                demand = {
                    at: sum(depots.need(id_) for id_, cities in depots.lines.items() if at in cities)
                    for at in step.hexes(war)
                }
                return [f"choose {label(max(demand, key=demand.__getitem__))}"]
            case event_choices.FifthColumn():
                return [f"choose {label(max(step.hexes(war), key=lambda at: _junction(war, at)))}"]
        return [next((action for action in _USUAL_ANSWERS if action in legal), legal[0])]


def _one_move(war: War, side: str) -> list[str]:
    """The first move of a whole plan that needs no train and leaves no hex overstacked."""
    orders = Defensive(war.copy(), side).plan()
    for select, move in zip(orders[::2], orders[1::2], strict=False):
        unit, to = war.state.units[select.split()[1]], int(move.split()[1])
        if unit.hex not in war.kit.worth and not war.stack(to):
            return [select, move]
    return ["end"]


def _junction(war: War, hex_: int) -> tuple[bool, int]:
    """Cities near the front are where reinforcements and trains arrive."""
    near = war.grid.disc(hex_, 4) & war.occupied[SOVIET]
    return war.board.places[hex_].kind == "city", near.bit_count()
