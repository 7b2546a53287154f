"""A player that drafts a plan for each stage and carries it out, with no search."""

from collections.abc import Sequence
from typing import Any

from hexfront.engine.plans import Brief, Draft, Plan, Planner, Style
from hexfront.engine.scripted_player import ActionList, ScriptedPlayer
from hexfront.engine.strategy import Weights
from hexfront.engine.world import World


class PlanFollower(ScriptedPlayer[Any]):
    watchful = False  # it revises a plan whose basis has changed, and not only one that no longer fits
    explains = False

    def __init__(self, planner: Planner[Any], seed: int, weights: Weights, style: Style) -> None:
        super().__init__(seed)
        self.planner, self.weights, self.style = planner, weights, style
        self.plan: Plan | None = None
        self._drafted: tuple[Plan, Draft[Any]] | None = None

    def first_draft(self, world: World[Any], side: str) -> tuple[Style, Draft[Any]]:
        return self.style, self.planner.draft(world, self.brief(side, self.style), ())

    def revise(self, draft: Draft[Any], world: World[Any], side: str) -> None:
        """Improve the draft of a plan whose basis has changed."""

    def brief(self, side: str, style: Style) -> Brief:
        return Brief(side, style, self.weights, self.random)

    def decide(self, world: World[Any], side: str, legal: Sequence[str]) -> ActionList:
        planner = self.planner
        if self.plan is not None and self.plan.stage != planner.stage(world):
            self.plan = None
        if not planner.is_planned(world, side):
            return planner.answer(world, self.brief(side, self.style), legal, self.plan)
        basis, plan = planner.basis(world, side), self.plan
        if plan is None:
            style, draft = self.first_draft(world, side)
            aim = (style.aim or draft.aim()) if self.explains else ""
        else:
            stale = self.watchful and plan.basis != basis
            if self._drafted and self._drafted[0] is plan and not stale:  # noqa: SIM102
                if actions := self._drafted[1].next_actions(world, self.explains):
                    return actions
            style, aim = plan.style, plan.aim
            draft = planner.draft(world, self.brief(side, style), plan.orders)
            if stale:
                self.revise(draft, world, side)
        self.plan = Plan(planner.stage(world), style, aim, tuple(draft.orders.values()), basis)
        self._drafted = self.plan, draft
        return draft.next_actions(world, self.explains)
