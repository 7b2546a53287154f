"""The player `basic`: it plans each Movement Sub-Phase whole, and answers the rest on the spot."""

from collections.abc import Mapping, Sequence

from hexfront.engine.scripted_player import ActionList, ParametricScript, Why
from hexfront.games.finnish_front.bots import deploying, fighting, marching, standing_orders
from hexfront.games.finnish_front.bots.appraisal import Appraisal
from hexfront.games.finnish_front.bots.parameters import FinnishFrontParameters
from hexfront.games.finnish_front.constants import (
    COMMANDS,
    ENEMY,
    GERMAN,
    HIGH_COMMAND,
    LUFTFLOTTE,
    STRIKE,
    side_of,
)
from hexfront.games.finnish_front.phases.battle import ChooseTable, Support
from hexfront.games.finnish_front.phases.combat import Battles
from hexfront.games.finnish_front.phases.high_command import Offensive, Withdraw
from hexfront.games.finnish_front.phases.movement import Movement
from hexfront.games.finnish_front.phases.operations import Summon
from hexfront.games.finnish_front.phases.pursuit import PlottedPursuit, Pursuit
from hexfront.games.finnish_front.phases.reinforcements import Arrive, Reinforce
from hexfront.games.finnish_front.phases.set_up import SetUp
from hexfront.games.finnish_front.rules import air, reinforcements
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, distance, label

_USUAL_ANSWERS = (
    "ready",
    "suggest",
    "draw",
    "dig all",
    "accept",
    "block",
    "stand",
    "proceed",
    "decline",
    "cancel",
    "allow",
)


class Basic(ParametricScript[FinnishFrontWorld, FinnishFrontParameters]):
    defaults = FinnishFrontParameters()

    def decide(self, world: FinnishFrontWorld, side: str, legal: Sequence[str]) -> ActionList:
        def appraisal() -> Appraisal:
            return Appraisal(world, side, self.parameters)

        match step := world.steps[-1]:
            case SetUp() if self.parameters.least_shift < 1:
                return deploying.set_up(world, side, self.parameters)
            case Movement():
                return _interdict(world, side) or marching.orders(appraisal())
            case Support() | ChooseTable():
                return [
                    Why("At these odds, this promises you the most."),
                    fighting.support(appraisal(), legal),
                ]
            case PlottedPursuit():
                return ["cancel"]
            case Pursuit():
                return [
                    Why("Pursue to take places and cover, but stay in supply."),
                    fighting.pursue(appraisal(), step, legal),
                ]
            case Battles():
                return [
                    Why("Fight the battles that you owe, and others only at good odds."),
                    *fighting.next_battle(appraisal(), step),
                ]
            case Summon() | Offensive():
                stakes = appraisal().prizes if self.parameters.leverage > 0 else {}
                commands = max(
                    world.legal_values(side, "with"),
                    key=lambda commands: sum(_engagement(world, each, stakes) for each in commands),
                )
                return [Why("These have the most strength near the enemy."), f"with {' '.join(commands)}"]
            case Reinforce():
                return [Why("The strongest unit first, while there is room."), _next_arrival(world, side)]
            case Withdraw():
                weakest = min(
                    world.legal_values(side, "withdraw"), key=lambda id_: world.counters[id_].combat
                )
                return [Why("This unit is the weakest."), f"withdraw {weakest}"]
            case Arrive():
                at = _site(appraisal(), step.unit)
                return [
                    Why("This is near both the fighting and its own command."),
                    f"place {label(at)}" if at else legal[0],
                ]
        if answer := standing_orders.choose(world, step):
            return [answer]
        return [next((action for action in _USUAL_ANSWERS if action in legal), legal[0])]


def _engagement(world: FinnishFrontWorld, command: str, stakes: Mapping[Hex, float]) -> float:
    """The strength that a command has near the enemy, counted by any stakes that are near it too."""
    enemy = world.occupied[ENEMY[side_of(command)]]
    near = world.grid.spread(enemy, world.grid.everywhere, 3)[-1]
    units = world.among(world.components.members[command])
    return sum(
        world.counter(unit).combat
        * (1 if near & world.grid.bit[unit.hex] else 0.4)
        * max((stake / (3 + distance(at, unit.hex)) for at, stake in stakes.items()), default=1)
        for unit in units
    )


def _next_arrival(world: FinnishFrontWorld, side: str) -> str:
    actions = {id_: f"take {id_}" for id_ in world.legal_values(side, "take")}
    actions |= {id_: f"refit {id_}" for id_ in world.legal_values(side, "refit") if _sites(world, id_)}
    return actions[max(actions, key=lambda id_: world.counters[id_].combat)] if actions else "done"


def _sites(world: FinnishFrontWorld, id_: str) -> list[Hex]:
    return world.grid.members(reinforcements.sites(world, world.counters[id_]) & ~world.full)


def _site(appraisal: Appraisal, id_: str) -> Hex | None:
    """Where an arrival has room, nearest to a place that is worth fighting for."""
    world, counter = appraisal.world, appraisal.world.counters[id_]
    fought = [
        at
        for at, prize in appraisal.prizes.items()
        if prize > 2 and world.grid.disc(at, 3) & world.occupied[appraisal.enemy]
    ]
    if appraisal.parameters.leverage > 0:
        greatest = max(map(appraisal.prizes.__getitem__, fought), default=0)
        fought = [at for at in fought if appraisal.prizes[at] > greatest / 2]
    comrades = [unit.hex for unit in world.among(world.components.members[counter.command])]

    def remoteness(at: Hex) -> float:
        to_front = min((distance(at, each) for each in fought), default=0)
        to_comrades = min((distance(at, each) for each in comrades), default=0)
        return (
            to_front
            + 0.4 * to_comrades
            + 0.7 * len(world.stack(at))
            + 3 * (counter.static and world.fortified(at))
        )

    return min(_sites(world, id_), key=remoteness, default=None)


def _interdict(world: FinnishFrontWorld, side: str) -> ActionList:
    if LUFTFLOTTE not in world.state.commands:
        return []
    later = [
        chit
        for chit in world.state.cup
        if chit not in (HIGH_COMMAND, LUFTFLOTTE) and COMMANDS[chit].nation == GERMAN
    ]
    flights = [id_ for id_ in world.legal_values(side, "fly") if world.counters[id_].type == STRIKE]
    if later or not flights:
        return []
    open_ = air.targets(world, world.counters[flights[0]], "interdict") & ~world.interdicted(side)
    stacks = world.grid.members(
        open_
        & world.occupied[ENEMY[side]]
        & world.grid.spread(world.occupied[side], world.grid.everywhere, 2)[-1]
    )
    return (
        [
            Why("No command will be left to use this marker."),
            f"fly {flights[0]}",
            f"interdict {label(max(stacks, key=lambda at: len(world.stack(at))))}",
        ]
        if stacks
        else []
    )
