"""The Finnish Front as the kernel sees it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from hexfront.engine.dice import Dice
from hexfront.engine.pack import Pack
from hexfront.engine.rules import Rules
from hexfront.engine.seat import Bot, Seat
from hexfront.engine.setup import Option, Scenario, Setup, switch
from hexfront.engine.steps import Step
from hexfront.games.finnish_front.bots import hidden_info, standing_orders
from hexfront.games.finnish_front.bots.basic import Basic
from hexfront.games.finnish_front.bots.strategy import FinnishFrontStrategy
from hexfront.games.finnish_front.components import components_for
from hexfront.games.finnish_front.components.playable import check_playable
from hexfront.games.finnish_front.constants import AXIS, OPTIONS, SIDES, SOVIET
from hexfront.games.finnish_front.editing import invariants, position
from hexfront.games.finnish_front.editing.adjustments import FinnishFrontAdjuster
from hexfront.games.finnish_front.editing.pack_warnings import pack_warnings
from hexfront.games.finnish_front.migrations import MIGRATIONS
from hexfront.games.finnish_front.phases import STEPS
from hexfront.games.finnish_front.phases.battle import Resolve, consequences
from hexfront.games.finnish_front.phases.sequence import BeginTurn, Commit
from hexfront.games.finnish_front.phases.set_up import setting_up
from hexfront.games.finnish_front.rules.combat import MEANINGS
from hexfront.games.finnish_front.state import Box, FinnishFrontState, Unit
from hexfront.games.finnish_front.view.board import map_details, sheet
from hexfront.games.finnish_front.view.scene import scene
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.packs.read.scenarios import house_scenarios, place_units, scenarios_of
from hexfront.view.board import Sheet, SideStyle
from hexfront.view.map_data import MapDetails
from hexfront.view.scene import Scene

_HELP = {
    "tactical-advantage": "Lead units roll for the choice of table, and the winner conducts all retreats.",
    "special-units": "Ski and light troops can scout. Engineers work too, in a pack that has them.",
    "morale": "A unit that passes a check ignores a withdrawal, or turns a rout into one.",
    "air-patrol": "An interdicting marker can turn back an enemy flight.",
    "refit-dead": "Units that were lost for good can be refitted at twice the cost.",
    "attrition": "Units that end a turn out of supply may be eliminated.",
}
_COMMITMENT = Option(
    "commitment",
    "Full commitment",
    "A side draws a contingency unit every turn. One that alone chooses to must win a strategic victory.",
    {"off": "Off", "both": "Both sides", "choice": "Each side chooses"},
    "28.0",
)


class FinnishFront(Rules[FinnishFrontWorld]):
    id = "finnish-front"
    title = "The Finnish Front 1941-42"
    blurb = "Finns and Germans against the USSR, from Leningrad to Murmansk, one command at a time."
    credit = "Designed by Joseph Miranda; published by Decision Games in World at War 5 (2009)."
    package = "hexfront.games.finnish_front"
    revision = 2
    sides = (
        SideStyle(AXIS, "Axis", "#e9f0f7", "#173f73", "Axis"),
        SideStyle(SOVIET, "USSR", "#a63a2e", "#fff6e8", "Soviet"),
    )
    scenarios = house_scenarios(package)
    options = (
        *(switch(name, title, _HELP[name], section) for name, (title, section) in OPTIONS.items()),
        _COMMITMENT,
    )
    strategy = FinnishFrontStrategy()
    adjuster = FinnishFrontAdjuster()
    state_type = FinnishFrontState
    step_types = STEPS
    migrations = MIGRATIONS
    move_sections = ("7.2", "7.12")
    attack_sections = ("10.2",)
    passing_verbs = (
        "ready",
        "suggest",
        "pass",
        "done",
        "accept",
        "alone",
        "decline",
        "allow",
        "proceed",
        "stand",
        "assault",
        "place",
        "cancel",
    )

    standing_orders = standing_orders.STANDING_ORDERS

    def scenarios_in(self, pack: Pack) -> tuple[Scenario, ...]:
        return scenarios_of(pack)

    def pack_warnings(self, world: FinnishFrontWorld) -> Iterable[str]:
        return pack_warnings(world)

    def begin(self, setup: Setup, pack: Pack, dice: Dice) -> FinnishFrontWorld:
        world = self._empty(setup, pack, dice)
        if world.scenario.placed:
            world.state.turn = world.scenario.first_turn - 1
            for id_, counter in world.counters.items():
                if counter.command and not counter.turn:
                    world.stow(id_, "withdrawn")
            place_units(self, world, world.scenario)
        else:
            check_playable(world.components)
        choosing = [Commit(AXIS)] if setup.options["commitment"] == "choice" else []
        world.then(*choosing, *(() if world.scenario.placed else setting_up()), BeginTurn())
        return world

    def position_files(self, document: dict[str, Any]) -> dict[str, str]:
        return position.position_files(document)

    def arrange(self, setup: Setup, pack: Pack, dice: Dice, document: dict[str, Any]) -> FinnishFrontWorld:
        world = self._empty(setup, pack, dice)
        position.arrange(world, document)
        return world

    def restore(
        self, setup: Setup, pack: Pack, dice: Dice, state: FinnishFrontState, steps: list[Step[Any]]
    ) -> FinnishFrontWorld:
        return FinnishFrontWorld(components_for(pack, setup.scenario), setup.options, state, steps, dice)

    def faults(self, world: FinnishFrontWorld) -> list[str]:
        return list(invariants.faults(world))

    def has_secrets(self, world: FinnishFrontWorld) -> bool:
        return True

    def resample_secrets(self, world: FinnishFrontWorld, side: str) -> None:
        hidden_info.resample(world, side)

    def scene(self, world: FinnishFrontWorld, side: str | None, *, reveal: bool = False) -> Scene:
        return scene(world, side, reveal=reveal)

    def turn(self, world: FinnishFrontWorld) -> int:
        return world.state.turn

    def sheet(self, world: FinnishFrontWorld) -> Sheet:
        return sheet(world, self.title, self.sides)

    def map_details(self, world: FinnishFrontWorld) -> MapDetails:
        return map_details(world)

    def control(self, world: FinnishFrontWorld) -> Mapping[str, str]:
        return world.state.control

    def bots(self) -> Mapping[str, Callable[[int], Bot]]:
        return {"basic": Basic}

    def standing_answer(self, seat: Seat, orders: Mapping[str, str]) -> str | None:
        world = seat.sample(0).world
        assert isinstance(world, FinnishFrontWorld)
        return standing_orders.answer(world, seat.side, orders)

    def battle_outcome(self, before: FinnishFrontWorld, after: FinnishFrontWorld) -> str | None:
        if not isinstance(before.steps[-1], Resolve):
            return None
        follows = after.steps[len(before.steps) - 1 :][::-1]
        side = before.state.side
        return next(
            text
            for code, text in MEANINGS.items()
            if follows in (consequences(code, side, tested) for tested in (False, True))
        )

    def _empty(self, setup: Setup, pack: Pack, dice: Dice) -> FinnishFrontWorld:
        components, units = components_for(pack, setup.scenario), {}
        for id_, counter in components.counters.items():
            pools: dict[str, Box] = {"contingency": "contingency", "invasion": "invasion"}
            units[id_] = Unit(
                id_, pools.get(counter.pool, "due" if counter.command or counter.turn else "ready")
            )
        committed = SIDES if setup.options["commitment"] == "both" else ()
        state = FinnishFrontState(units=units, control=dict(components.first_control), committed=committed)
        return self.restore(setup, pack, dice, state, [])
