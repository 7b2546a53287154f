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
from hexfront.games.fighting_formations.bots.strategy import FieldStrategy
from hexfront.games.fighting_formations.components import kit_for
from hexfront.games.fighting_formations.constants import AMERICAN, ENEMY, GERMAN, PACKAGE
from hexfront.games.fighting_formations.editing import invariants, position
from hexfront.games.fighting_formations.editing.adjustments import FieldAdjuster
from hexfront.games.fighting_formations.editing.pack_warnings import doubts
from hexfront.games.fighting_formations.migrations import MIGRATIONS
from hexfront.games.fighting_formations.phases import STEPS
from hexfront.games.fighting_formations.phases.orders import NextOrder
from hexfront.games.fighting_formations.phases.set_up import Deploy
from hexfront.games.fighting_formations.phases.turn_end import FirstTurn
from hexfront.games.fighting_formations.state import Army, FieldState
from hexfront.games.fighting_formations.view import scene
from hexfront.games.fighting_formations.view.board import sheet
from hexfront.games.fighting_formations.view.outcomes import verdict
from hexfront.games.fighting_formations.world import Field
from hexfront.hexmap.coordinates import Hex, label
from hexfront.packs.read.scenarios import house_scenarios, scenarios_of
from hexfront.view.board import Sheet, SideStyle
from hexfront.view.scene import Scene, Sightline


class FightingFormations(Rules[Field]):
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
    strategy = FieldStrategy()
    adjuster = FieldAdjuster()
    state_type = FieldState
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

    def doubts(self, world: Field) -> Iterable[str]:
        return doubts(world)

    def begin(self, setup: Setup, pack: Pack, dice: Dice) -> Field:
        field = self._empty(setup, pack, dice)
        first = field.scenario.sets_up_first
        field.then(Deploy(first, 0), Deploy(ENEMY[first], 0), FirstTurn(), NextOrder())
        return field

    def position_files(self, document: dict[str, Any]) -> dict[str, str]:
        return position.position_files(document)

    def arrange(self, setup: Setup, pack: Pack, dice: Dice, document: dict[str, Any]) -> Field:
        field = self._empty(setup, pack, dice)
        position.arrange(field, document)
        return field

    def restore(
        self, setup: Setup, pack: Pack, dice: Dice, state: FieldState, steps: list[Step[Any]]
    ) -> Field:
        return Field(kit_for(pack, setup.scenario), state, steps, dice)

    def faults(self, world: Field) -> list[str]:
        return list(invariants.faults(world))

    def has_secrets(self, world: Field) -> bool:
        return hidden_info.has_secrets(world)

    def resample_secrets(self, world: Field, side: str) -> None:
        hidden_info.resample(world, side)

    def scene(self, world: Field, side: str | None, *, reveal: bool = False) -> Scene:
        return scene.scene(world, side, reveal=reveal)

    def turn(self, world: Field) -> int:
        return 0 if any(isinstance(step, FirstTurn) for step in world.steps) else world.state.turn

    def sheet(self, world: Field) -> Sheet:
        return sheet(world, self.title, self.sides)

    def sightlines(self, world: Field, origin: Hex) -> tuple[Sightline, ...]:
        return tuple(scene.sightlines(world, origin)) if origin in world.board.terrain else ()

    def standing_answer(self, seat: Seat, orders: Mapping[str, str]) -> str | None:
        field = seat.sample(0).world
        assert isinstance(field, Field)
        return standing_orders.answer(field, seat.side, orders) if field.steps else None

    def battle_outcome(self, before: Field, after: Field) -> str | None:
        return verdict(before, after)

    def harmless_face(self, world: Field, faces: Sequence[int]) -> int | None:
        return 0 if faces[0] == 0 else None  # only draws count from 0, and any hit marker will do

    def bots(self) -> Mapping[str, Callable[[int], Bot]]:
        return {"basic": Basic}

    def _empty(self, setup: Setup, pack: Pack, dice: Dice) -> Field:
        kit = kit_for(pack, setup.scenario)
        scenario = kit.scenario
        decks = {
            side: tuple(
                sorted(id_ for id_, card in deck.items() for _ in range(card.count) if scenario.decks)
            )
            for side, deck in kit.decks.items()
        }
        state = FieldState(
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
