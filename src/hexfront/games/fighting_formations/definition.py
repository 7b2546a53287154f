"""Fighting Formations as the kernel sees it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from hexfront.engine.dice import Dice
from hexfront.engine.pack import Pack
from hexfront.engine.rules import Rules
from hexfront.engine.seat import Bot, Seat
from hexfront.engine.setup import Scenario, Setup
from hexfront.engine.steps import Step
from hexfront.games.fighting_formations.bots import hidden_info, standing_orders
from hexfront.games.fighting_formations.bots.basic import Basic
from hexfront.games.fighting_formations.bots.strategy import FormationsStrategy
from hexfront.games.fighting_formations.components import components_for
from hexfront.games.fighting_formations.constants import AMERICAN, ENEMY, GERMAN, PACKAGE
from hexfront.games.fighting_formations.editing import invariants, position
from hexfront.games.fighting_formations.editing.adjustments import FormationsAdjuster
from hexfront.games.fighting_formations.editing.pack_warnings import pack_warnings
from hexfront.games.fighting_formations.migrations import MIGRATIONS
from hexfront.games.fighting_formations.phases import STEPS
from hexfront.games.fighting_formations.phases.orders import NextOrder
from hexfront.games.fighting_formations.phases.set_up import Deploy
from hexfront.games.fighting_formations.phases.turn_end import FirstTurn
from hexfront.games.fighting_formations.state import Army, FormationsState
from hexfront.games.fighting_formations.view import scene
from hexfront.games.fighting_formations.view.board import map_details, sheet
from hexfront.games.fighting_formations.view.outcomes import battle_outcome
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex, label
from hexfront.packs.read.scenarios import house_scenarios, scenarios_of
from hexfront.view.board import Sheet, SideStyle
from hexfront.view.map_data import MapDetails
from hexfront.view.scene import Scene, Sightline


class FightingFormations(Rules[FormationsWorld]):
    id = "fighting-formations"
    title = "Fighting Formations"
    blurb = (
        "Squads and tanks of the US 29th Infantry Division in 1944, where every order costs the initiative."
    )
    credit = "Designed by Chad Jensen; published by GMT Games (series rules, 2024)."
    package = PACKAGE
    revision = 2
    sides = (
        SideStyle(AMERICAN, "Americans", "#5d6b2f", "#fffbe6", "American"),
        SideStyle(GERMAN, "Germans", "#c9ced3", "#1c2126", "German"),
    )
    scenarios = house_scenarios(package)
    options = ()
    standing_orders = standing_orders.STANDING_ORDERS
    strategy = FormationsStrategy()
    adjuster = FormationsAdjuster()
    state_type = FormationsState
    step_types = STEPS
    migrations = MIGRATIONS
    loss_measure = "squads, guns and vehicles"
    move_sections = ("31.1", "32.1", "35")
    attack_sections = ("34.1", "34.2", "34.3", "35.6")
    passing_verbs = (
        *("keep", "decline", "ready", "suggest", "pass", "cube", "end", "begin", "stop", "hold", "proceed"),
        *("cancel", "drop"),
    )

    def scenarios_in(self, pack: Pack) -> tuple[Scenario, ...]:
        return scenarios_of(pack)

    def pack_warnings(self, world: FormationsWorld) -> Iterable[str]:
        return pack_warnings(world)

    def begin(self, setup: Setup, pack: Pack, dice: Dice) -> FormationsWorld:
        world = self._empty(setup, pack, dice)
        first = world.scenario.sets_up_first
        world.then(Deploy(first, 0), Deploy(ENEMY[first], 0), FirstTurn(), NextOrder())
        return world

    def position_files(self, document: dict[str, Any]) -> dict[str, str]:
        return position.position_files(document)

    def arrange(self, setup: Setup, pack: Pack, dice: Dice, document: dict[str, Any]) -> FormationsWorld:
        world = self._empty(setup, pack, dice)
        position.arrange(world, document)
        return world

    def restore(
        self, setup: Setup, pack: Pack, dice: Dice, state: FormationsState, steps: list[Step[Any]]
    ) -> FormationsWorld:
        return FormationsWorld(components_for(pack, setup.scenario), state, steps, dice)

    def faults(self, world: FormationsWorld) -> list[str]:
        return list(invariants.faults(world))

    def has_secrets(self, world: FormationsWorld) -> bool:
        return hidden_info.has_secrets(world)

    def resample_secrets(self, world: FormationsWorld, side: str) -> None:
        hidden_info.resample(world, side)

    def scene(self, world: FormationsWorld, side: str | None, *, reveal: bool = False) -> Scene:
        return scene.scene(world, side, reveal=reveal)

    def turn(self, world: FormationsWorld) -> int:
        return 0 if any(isinstance(step, FirstTurn) for step in world.steps) else world.state.turn

    def sheet(self, world: FormationsWorld) -> Sheet:
        return sheet(world, self.title, self.sides)

    def map_details(self, world: FormationsWorld) -> MapDetails:
        return map_details(world)

    def control(self, world: FormationsWorld) -> Mapping[str, str]:
        return world.state.control

    def sightlines(self, world: FormationsWorld, origin: Hex) -> tuple[Sightline, ...]:
        return tuple(scene.sightlines(world, origin)) if origin in world.board.terrain else ()

    def standing_answer(self, seat: Seat, orders: Mapping[str, str]) -> str | None:
        world = seat.sample(0).world
        assert isinstance(world, FormationsWorld)
        return standing_orders.answer(world, seat.side, orders) if world.steps else None

    def battle_outcome(self, before: FormationsWorld, after: FormationsWorld) -> str | None:
        return battle_outcome(before, after)

    def harmless_face(self, world: FormationsWorld, faces: Sequence[int]) -> int | None:
        return 0 if faces[0] == 0 else None  # only draws count from 0, and any hit marker will do

    def bots(self) -> Mapping[str, Callable[[int], Bot]]:
        return {"basic": Basic}

    def _empty(self, setup: Setup, pack: Pack, dice: Dice) -> FormationsWorld:
        components = components_for(pack, setup.scenario)
        scenario = components.scenario
        decks = {
            side: tuple(
                sorted(id_ for id_, card in deck.items() for _ in range(card.count) if scenario.decks)
            )
            for side, deck in components.decks.items()
        }
        state = FormationsState(
            turn=scenario.first_turn,
            cubes=tuple(sorted(scenario.cubes)),
            initiative=scenario.initiative,
            points=scenario.points,
            fate=scenario.fate,
            sniper=scenario.sniper,
            air=scenario.air,
            armies={side: Army(scenario.briefs[side].radius, deck=deck) for side, deck in decks.items()},
            control={label(at): each.holder for at, each in scenario.objectives.items() if each.holder},
        )
        return self.restore(setup, pack, dice, state, [])
