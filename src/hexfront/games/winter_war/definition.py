"""Winter War as the kernel sees it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from hexfront.engine.dice import Dice
from hexfront.engine.pack import Pack
from hexfront.engine.rules import Rules
from hexfront.engine.seat import Bot, Seat
from hexfront.engine.setup import Scenario, Setup, switch
from hexfront.engine.steps import Step
from hexfront.games.winter_war.bots import hidden_info, standing_orders
from hexfront.games.winter_war.bots.basic import Basic
from hexfront.games.winter_war.bots.strategy import WinterWarStrategy
from hexfront.games.winter_war.components import components_for
from hexfront.games.winter_war.constants import ENEMY, FINNISH, NAVAL_MARKERS, OPTIONS, SIDES, SOVIET
from hexfront.games.winter_war.editing import invariants, position
from hexfront.games.winter_war.editing.adjustments import WinterWarAdjuster
from hexfront.games.winter_war.editing.pack_warnings import pack_warnings
from hexfront.games.winter_war.migrations import MIGRATIONS
from hexfront.games.winter_war.phases import STEPS
from hexfront.games.winter_war.phases.advance import Advance
from hexfront.games.winter_war.phases.battle import Resolve, Rout
from hexfront.games.winter_war.phases.losses import Losses
from hexfront.games.winter_war.phases.sequence import FREEZE_TURN, BeginTurn
from hexfront.games.winter_war.phases.set_up import setting_up
from hexfront.games.winter_war.rules.combat import FORT_EXCHANGE, MEANINGS
from hexfront.games.winter_war.state import Arrival, WinterWarState
from hexfront.games.winter_war.view.board import map_details, sheet
from hexfront.games.winter_war.view.scene import scene
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.packs.read.scenarios import house_scenarios, place_units, scenarios_of
from hexfront.view.board import Sheet, SideStyle
from hexfront.view.map_data import MapDetails
from hexfront.view.scene import Scene

_HELP = {
    "laagers": "Units may dig in: they never retreat, but cannot move or attack.",
    "fog-of-war": "Units lie face down until they fight or enter the enemy's country.",
    "infiltration": "Finnish skiers may slip from one Soviet zone of control to another.",
    "captured-equipment": "Soviet units that are cut off and destroyed arm new Finnish ones.",
    "better-prepared": "The USSR gains cavalry, skiers and heavy tanks, and gives up 5 points.",
    "full-mobilization": "Finland gains forts, tanks and three divisions, and the USSR 20 points.",
    "scandinavian-alliance": "Finland gains a brigade, an air unit and western supply; the USSR 5 points.",
    "timoshenko": "The USSR rolls no event in turn 4, and is sure of Timoshenko in turn 5.",
}


class WinterWar(Rules[WinterWarWorld]):
    id = "winter-war"
    title = "Winter War"
    blurb = "Finland against the USSR, 1939-40: ski battalions against corps, and the Mannerheim Line."
    credit = "Designed by Joseph Miranda; published by Decision Games in World at War 77 (2021)."
    package = "hexfront.games.winter_war"
    revision = 2
    sides = (
        SideStyle(SOVIET, "USSR", "#a63a2e", "#fff6e8", "Soviet"),
        SideStyle(FINNISH, "Finland", "#eef3f8", "#173f73", "Finnish"),
    )
    scenarios = house_scenarios(package)
    options = tuple(switch(name, title, _HELP[name], section) for name, (title, section) in OPTIONS.items())
    strategy = WinterWarStrategy()
    adjuster = WinterWarAdjuster()
    state_type = WinterWarState
    step_types = STEPS
    migrations = MIGRATIONS
    move_sections = ("10.0", "10.2")
    attack_sections = ("14.0",)
    passing_verbs = ("ready", "suggest", "end", "done", "decline", "accept", "pay", "drop")
    standing_orders = standing_orders.STANDING_ORDERS

    def scenarios_in(self, pack: Pack) -> tuple[Scenario, ...]:
        return scenarios_of(pack)

    def pack_warnings(self, world: WinterWarWorld) -> Iterable[str]:
        return pack_warnings(world)

    def begin(self, setup: Setup, pack: Pack, dice: Dice) -> WinterWarWorld:
        world = self._empty(setup, pack, dice)
        state, plan = world.state, world.plan
        state.air |= world.components.air_units[setup.scenario]
        if plan.placed:
            state.turn, state.frozen = plan.first_turn - 1, plan.first_turn > FREEZE_TURN
            state.naval = () if state.frozen else NAVAL_MARKERS
            for each in (each for each in plan.placements if each.turn):
                state.track[world.counters[each.unit].side] += (Arrival(each.unit, each.turn),)
            place_units(self, world, plan)
        world.then(*(() if plan.placed else setting_up(world)), BeginTurn())
        return world

    def position_files(self, document: dict[str, Any]) -> dict[str, str]:
        return position.position_files(document)

    def arrange(self, setup: Setup, pack: Pack, dice: Dice, document: dict[str, Any]) -> WinterWarWorld:
        world = self._empty(setup, pack, dice)
        position.arrange(world, document)
        return world

    def restore(
        self, setup: Setup, pack: Pack, dice: Dice, state: WinterWarState, steps: list[Step[Any]]
    ) -> WinterWarWorld:
        return WinterWarWorld(components_for(pack), setup.scenario, setup.options, state, steps, dice)

    def faults(self, world: WinterWarWorld) -> list[str]:
        return list(invariants.faults(world))

    def has_secrets(self, world: WinterWarWorld) -> bool:
        return world.has_secrets()

    def resample_secrets(self, world: WinterWarWorld, side: str) -> None:
        hidden_info.resample(world, side)

    def scene(self, world: WinterWarWorld, side: str | None, *, reveal: bool = False) -> Scene:
        return scene(world, side, reveal=reveal)

    def turn(self, world: WinterWarWorld) -> int:
        return world.state.turn

    def sheet(self, world: WinterWarWorld) -> Sheet:
        return sheet(world, self.title, self.sides)

    def map_details(self, world: WinterWarWorld) -> MapDetails:
        return map_details(world)

    def control(self, world: WinterWarWorld) -> Mapping[str, str]:
        return world.state.taken

    def bots(self) -> Mapping[str, Callable[[int], Bot]]:
        return {"basic": Basic}

    def standing_answer(self, seat: Seat, orders: Mapping[str, str]) -> str | None:
        return standing_orders.answer(seat, orders)

    def battle_outcome(self, before: WinterWarWorld, after: WinterWarWorld) -> str | None:
        step = before.steps[-1]
        if not isinstance(step, Resolve):
            return None
        follows = after.steps[len(before.steps) - 1 :]
        routs = {each.side: each.hexes for each in follows if isinstance(each, Rout)}
        owed = {each.side: each.owed for each in follows if isinstance(each, Losses)}
        if len(owed) > 1:
            return FORT_EXCHANGE
        if owed:
            defence = sum(before.counter(unit).defence for unit in before.engaged(ENEMY[step.side]))
            # Against a defence of 0 or 1 the two exchanges are the same, so only the log tells them apart.
            whole = owed[step.side] == defence if defence > 1 else after.lines[-1].section == "14.2/EX"
            return MEANINGS["EX" if whole else "HX"]
        if step.side in routs:
            return MEANINGS["AW" if routs[step.side] else "AE"]
        far = any(isinstance(each, Advance) and each.hexes == 2 for each in follows)
        return MEANINGS[next((("DZ" if far else "DE", "DW", "DP")[hexes] for hexes in routs.values()), "NE")]

    def _empty(self, setup: Setup, pack: Pack, dice: Dice) -> WinterWarWorld:
        state = WinterWarState(track=dict.fromkeys(SIDES, ()), air=dict.fromkeys(SIDES, 0))
        return self.restore(setup, pack, dice, state, [])
