"""Freezing Inferno as the kernel sees it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from hexfront.engine.dice import Dice
from hexfront.engine.pack import Pack
from hexfront.engine.rules import Rules
from hexfront.engine.seat import Bot, Seat
from hexfront.engine.setup import Option, Scenario, Setup, switch
from hexfront.engine.steps import Step
from hexfront.games.freezing_inferno.bots import hidden_info, standing_orders
from hexfront.games.freezing_inferno.bots.basic import Basic
from hexfront.games.freezing_inferno.bots.strategy import InfernoStrategy
from hexfront.games.freezing_inferno.components import components_for
from hexfront.games.freezing_inferno.constants import FINNISH, SIDES, SOVIET
from hexfront.games.freezing_inferno.editing import invariants, position
from hexfront.games.freezing_inferno.editing.adjustments import InfernoAdjuster
from hexfront.games.freezing_inferno.editing.pack_warnings import pack_warnings
from hexfront.games.freezing_inferno.migrations import MIGRATIONS
from hexfront.games.freezing_inferno.phases import STEPS
from hexfront.games.freezing_inferno.phases.battle import Counterattack, Resolve, Scramble
from hexfront.games.freezing_inferno.phases.deployment import DraftSetup, SecretSetup
from hexfront.games.freezing_inferno.phases.evacuation import Evacuate
from hexfront.games.freezing_inferno.phases.retreat import LineOfFire, Retreat
from hexfront.games.freezing_inferno.phases.sequence import BeginRound
from hexfront.games.freezing_inferno.phases.sortie import Fly
from hexfront.games.freezing_inferno.rules import forces
from hexfront.games.freezing_inferno.rules.combat import Effect, meaning
from hexfront.games.freezing_inferno.state import InfernoState
from hexfront.games.freezing_inferno.view.board import map_details, sheet
from hexfront.games.freezing_inferno.view.scene import scene
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.packs.read.scenarios import house_scenarios, place_units, scenarios_of
from hexfront.view.board import Sheet, SideStyle
from hexfront.view.map_data import MapDetails
from hexfront.view.scene import Scene


class FreezingInferno(Rules[InfernoWorld]):
    id = "freezing-inferno"
    title = "Freezing Inferno"
    blurb = (
        "Finland against the USSR, 1939-40. The Red Army has eight rounds to take two of three Key Cities."
    )
    credit = "Designed by Vukašin Nišavić; published by Princeps Games."
    package = "hexfront.games.freezing_inferno"
    revision = 2
    sides = (
        SideStyle(SOVIET, "USSR", "#a63a2e", "#fff6e8", "Soviet"),
        SideStyle(FINNISH, "Finland", "#eef3f8", "#173f73", "Finnish"),
    )
    scenarios = house_scenarios(package)
    options = (
        Option(
            "setup",
            "Set-up",
            "Deploy out of each other's sight, or in the open, one unit each by turns.",
            {"secret": "Secret", "draft": "Draft"},
            "5",
        ),
        Option(
            "forces",
            "Forces",
            "Start with units of Strength 5, or divide the same Strength into units of 3 to 5.",
            {"basic": "Basic", "advanced": "Advanced"},
            "5.2",
        ),
        Option(
            "dice",
            "Luck",
            "The combat die. The two D20s also show 1 to 8, but the extremes less often.",
            {"d8": "D8", "steady": "D20, less luck", "steadiest": "D20, least luck"},
            "6.4",
        ),
        switch("weather", "Weather", "Frost, thaw, snow and fog change movement from round to round.", "10"),
        switch(
            "technology", "Technology", "Spend capacity on forecasts, spies, saboteurs and new weapons.", "11"
        ),
        switch("diplomacy", "Diplomacy", "Lobby the League of Nations, which may send Finland troops.", "12"),
    )
    strategy = InfernoStrategy()
    adjuster = InfernoAdjuster()
    state_type = InfernoState
    step_types = STEPS
    migrations = MIGRATIONS
    loss_measure = "Strength points"
    move_sections = ("4.5.1", "4.5.2")
    attack_sections = ("6.2",)
    passing_verbs = ("ready", "suggest", "end", "done", "decline", "keep", "stay")
    standing_orders = standing_orders.STANDING_ORDERS

    def scenarios_in(self, pack: Pack) -> tuple[Scenario, ...]:
        return scenarios_of(pack)

    def pack_warnings(self, world: InfernoWorld) -> Iterable[str]:
        return pack_warnings(world)

    def begin(self, setup: Setup, pack: Pack, dice: Dice) -> InfernoWorld:
        world = self._empty(setup, pack, dice)
        if world.scenario.placed:
            world.state.round, world.state.ready = world.scenario.first_turn - 1, SIDES
            place_units(self, world, world.scenario)
            world.then(BeginRound())
            return world
        forces.check_room(world)
        world.then(SecretSetup() if setup.options["setup"] == "secret" else DraftSetup(SOVIET), BeginRound())
        return world

    def position_files(self, document: dict[str, Any]) -> dict[str, str]:
        return position.position_files(document)

    def arrange(self, setup: Setup, pack: Pack, dice: Dice, document: dict[str, Any]) -> InfernoWorld:
        world = self._empty(setup, pack, dice)
        position.arrange(world, document)
        return world

    def restore(
        self, setup: Setup, pack: Pack, dice: Dice, state: InfernoState, steps: list[Step[Any]]
    ) -> InfernoWorld:
        return InfernoWorld(components_for(pack), setup.scenario, setup.options, state, steps, dice)

    def faults(self, world: InfernoWorld) -> list[str]:
        return list(invariants.faults(world))

    def has_secrets(self, world: InfernoWorld) -> bool:
        return world.setting_up_in_secret or len(world.state.forecast_for) == 1

    def resample_secrets(self, world: InfernoWorld, side: str) -> None:
        hidden_info.resample_secrets(world, side)

    def scene(self, world: InfernoWorld, side: str | None, *, reveal: bool = False) -> Scene:
        return scene(world, side, reveal=reveal)

    def turn(self, world: InfernoWorld) -> int:
        return world.state.round

    def sheet(self, world: InfernoWorld) -> Sheet:
        return sheet(world, self.title, self.sides)

    def map_details(self, world: InfernoWorld) -> MapDetails:
        return map_details(world)

    def control(self, world: InfernoWorld) -> Mapping[str, str]:
        return world.state.control

    def bots(self) -> Mapping[str, Callable[[int], Bot]]:
        return {"basic": Basic}

    def standing_answer(self, seat: Seat, orders: Mapping[str, str]) -> str | None:
        world = seat.sample(0).world
        assert isinstance(world, InfernoWorld)
        return (
            standing_orders.answer(world, seat.side, orders)
            if world.steps and seat.side != world.state.side
            else None
        )

    def battle_outcome(self, before: InfernoWorld, after: InfernoWorld) -> str | None:
        step = before.steps[-1]
        if not isinstance(step, Resolve):
            return None
        attacker, defender = before.state.units[step.attacker], before.state.units[step.defender]
        winner, loser = after.state.units.get(attacker.id), after.state.units.get(defender.id)
        follows = after.steps[len(before.steps) - 1 :]
        optional = [
            isinstance(then, Scramble) or (not isinstance(then, Evacuate) and then.optional)
            for then in follows
            if isinstance(then, Retreat | LineOfFire | Scramble | Evacuate)
        ]
        flight, flight_now = before.state.sortie, after.state.sortie
        # A second NONT leaves the same mark as the first, so it shows only on a defender that has none.
        unmarked = before.copy()
        unmarked.update(defender, nont_turn=0)
        unmarked.steps.pop().run(unmarked)
        effect = Effect(
            attacker_loss=attacker.strength - (winner.strength if winner else 0),
            defender_loss=defender.strength - (loser.strength if loser else 0),
            retreat="may" if any(optional) else "must" if optional else "no",
            nont=loser is not None and unmarked.state.units[defender.id].nont_turn > 0,
            counterattack=any(isinstance(then, Counterattack) for then in follows),
            turns_back=bool(flight and flight_now and flight.target and not flight_now.target),
        )
        return meaning(step.battle(before), effect)

    def harmless_face(self, world: InfernoWorld, faces: Sequence[int]) -> int | None:
        flight = world.state.sortie
        under_fire = flight is not None and flight.target is not None and isinstance(world.steps[-1], Fly)
        return max(faces) if under_fire else None  # 6.1.4: low rolls hit

    def _empty(self, setup: Setup, pack: Pack, dice: Dice) -> InfernoWorld:
        state = InfernoState(
            funds=dict.fromkeys(SIDES, 0),
            waiting=dict.fromkeys(SIDES, ()),
            league=components_for(pack).league_start,
        )
        return self.restore(setup, pack, dice, state, [])
