"""The player `basic`: it plans a phase or an attack at a time, and answers the rest on the spot."""

from collections.abc import Sequence

from hexfront.engine.scripted_player import ActionList, ParametricScript, Why
from hexfront.games.winter_war.bots import arrivals, battles
from hexfront.games.winter_war.bots.appraisal import unit_worth
from hexfront.games.winter_war.bots.defensive import Defensive
from hexfront.games.winter_war.bots.offensive import Offensive
from hexfront.games.winter_war.bots.parameters import WinterWarParameters
from hexfront.games.winter_war.constants import FINNISH, SOVIET
from hexfront.games.winter_war.phases import event_choices
from hexfront.games.winter_war.phases.advance import Advance
from hexfront.games.winter_war.phases.air import Missions
from hexfront.games.winter_war.phases.combat import Combat
from hexfront.games.winter_war.phases.events import Ceasefire
from hexfront.games.winter_war.phases.losses import Losses
from hexfront.games.winter_war.phases.movement import Movement
from hexfront.games.winter_war.phases.reinforcements import Deploy
from hexfront.games.winter_war.phases.set_up import SetUp
from hexfront.games.winter_war.phases.stacking import Overstack
from hexfront.games.winter_war.phases.unit_queue import UnitQueue
from hexfront.games.winter_war.rules.logistics import Depots
from hexfront.games.winter_war.rules.stacking import crowding
from hexfront.games.winter_war.rules.victory import level_for, scores
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import label

_USUAL_ANSWERS = ("accept", "pay", "substitute", "drop")


class Basic(ParametricScript[WinterWarWorld, WinterWarParameters]):
    defaults = WinterWarParameters()

    def decide(self, world: WinterWarWorld, side: str, legal: Sequence[str]) -> ActionList:
        parameters = self.parameters
        match step := world.steps[-1]:
            case SetUp():
                return [
                    Why("A ready-made set-up is sound, and saves time."),
                    arrivals.set_up(world, step, legal, self.random),
                ]
            case Deploy():
                return arrivals.deploy(world, step, parameters)
            case Movement() if world.state.phase == "events":
                return _one_move(world, side, parameters) if step.only is None else ["end"]
            case Movement():
                return (Offensive if side == SOVIET else Defensive)(world, side, parameters).actions()
            case Missions():
                return [
                    Why("Strike where your strongest attacks will fall, and nowhere else."),
                    battles.next_mission(world, step, parameters),
                ]
            case Combat():
                return battles.next_attack(world, side, parameters)
            case Advance():
                return [
                    Why("Advance to take points or gain ground in supply, but leave no place bare."),
                    battles.advance(world, step, parameters),
                ]
            case UnitQueue():
                return [
                    Why("Hold places, and otherwise fall back to cover and supply."),
                    battles.fall_back(world, step),
                ]
            case Overstack():
                unit = min(crowding(world, side), key=lambda unit: unit_worth(world, unit, parameters))
                return [Why("This unit is worth the least."), f"lose {unit.id}"]
            case Losses() if "pay" not in legal:
                return [legal[0]]
            case Ceasefire():
                return [
                    Why("A ceasefire ends the game on today's points."),
                    "ceasefire"
                    if level_for(world, sum(scores(world).values())).winner == FINNISH
                    else "decline",
                ]
            case event_choices.EnhanceLogistics():
                depots = Depots(world)
                demand = {
                    at: sum(depots.need(id_) for id_, cities in depots.lines.items() if at in cities)
                    for at in step.hexes(world)
                }
                return [f"choose {label(max(demand, key=demand.__getitem__))}"]
            case event_choices.FifthColumn():
                return [f"choose {label(max(step.hexes(world), key=lambda at: _junction(world, at)))}"]
        return [next((action for action in _USUAL_ANSWERS if action in legal), legal[0])]


def _one_move(world: WinterWarWorld, side: str, parameters: WinterWarParameters) -> list[str]:
    """The first move of a whole phase that needs no train and leaves no hex overstacked."""
    staff = Defensive(world.copy(), side, parameters)
    staff.actions()
    for id_, to in staff.moves:
        if world.state.units[id_].hex not in world.components.worth and not world.stack(to):
            return [f"select {id_}", f"move {label(to)}"]
    return ["end"]


def _junction(world: WinterWarWorld, hex_: int) -> tuple[bool, int]:
    """Cities near the front are where reinforcements and trains arrive."""
    near = world.grid.disc(hex_, 4) & world.occupied[SOVIET]
    return world.board.places[hex_].kind == "city", near.bit_count()
