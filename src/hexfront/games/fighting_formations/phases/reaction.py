"""Return Fire (34.3) and Op Fire (35.6). Whether a side is asked depends only on what both sides know."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from hexfront.engine.decision import Verbs
from hexfront.errors import Refusal
from hexfront.games.fighting_formations.phases import fire_offers
from hexfront.games.fighting_formations.phases.anytime import Interruptible
from hexfront.games.fighting_formations.phases.firing import Aim
from hexfront.games.fighting_formations.rules import reactions
from hexfront.games.fighting_formations.rules.chances import percent
from hexfront.games.fighting_formations.rules.firer import Firer
from hexfront.games.fighting_formations.rules.shots import target_of
from hexfront.games.fighting_formations.state import Unit
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.view.scene import Offer, Prompt
from hexfront.view.text import token
from hexfront.view.words import listed
from hexfront.wargame.verbs import button, unit_offer

_SHOTS_OFFERED = 4


class React(Interruptible, frozen=True, tag="react"):
    mode: Literal["return", "op"]

    @property
    def section(self) -> str:
        return "34.3" if self.mode == "return" else "35.6"

    def needs_answer(self, world: FormationsWorld) -> bool:
        target = target_of(world)
        return target is not None and (
            any(reactions.threats(world, self.side, target))
            or any(reactions.markers_in_sight(world, self.side, target))
        )

    def own_verbs(self) -> Verbs[FormationsWorld]:
        yield button("decline", "Hold fire", self.run, primary=True)
        offer = unit_offer("Aim with the {}", only_selects=True)
        yield self.unit_verb("select", self._shooters, self._select, offer, self._refuse)

    def _shooters(self, world: FormationsWorld) -> list[str]:
        return [unit.id for unit in reactions.shooters(world, self.side)]

    def _select(self, world: FormationsWorld, id_: str) -> None:
        world.then(Aim(self.side, id_, self.mode), self)

    def _refuse(self, world: FormationsWorld, unit: Unit) -> Refusal | None:
        if unit.side != self.side or (target := target_of(world)) is None:
            return None
        return reactions.refuse_reaction(world, unit, self.mode, target)

    def own_shortcuts(self, world: FormationsWorld) -> Iterator[Offer]:
        for best in [each for each in reactions.best_shots(world, self.side, self.mode) if each.chance][
            :_SHOTS_OFFERED
        ]:
            unit, firer = best.unit, Firer(self.side, best.unit.id, self.mode)
            price = f"{best.cost} Initiative" if best.cost else "free"
            shot = (
                fire_offers.shot_offer(world, firer, best.aimed)
                if best.aimed
                else fire_offers.melee_offer(world, firer)
            )
            yield replace(
                shot,
                action=f"select {unit.id}; {shot.action}",
                label=f"{world.types[unit.type].name} at {token(unit.hex)}: {percent(best.chance)}, {price}",
                kind="choice",
                hex=None,
                detail=shot.label,
                group="Fire with",
                involves=(unit.id,),
            )

    def run(self, world: FormationsWorld) -> None:
        world.state.actors = world.state.reacted = ()

    def own_prompt(self, world: FormationsWorld) -> Prompt:
        actors = world.among(world.state.actors)
        who = f"{listed(world.name(unit.type) for unit in actors)} at {token(actors[0].hex)}"
        kind = "Return fire" if self.mode == "return" else "Take Op Fire"
        ambush = ("ambush",) if reactions.markers_in_sight(world, self.side, actors[0].hex) else ()
        return Prompt(f"{kind} at the {who}?", self.section, standing=("reaction", "price", *ambush))
