"""The logistics phase (15), in which the USSR may have to choose who goes without supply (15.3)."""

from functools import partial

from hexfront.engine.decision import WORD, Verb, Verbs
from hexfront.engine.steps import Choice, Step
from hexfront.errors import Refusal
from hexfront.games.winter_war.constants import FINNISH, SOVIET
from hexfront.games.winter_war.rules.logistics import depots, divisions, mark_supply
from hexfront.games.winter_war.rules.supply import finns_cut_off
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.view.scene import Offer, Prompt
from hexfront.view.text import token
from hexfront.wargame.verbs import button


class Logistics(Step[WinterWarWorld], frozen=True, tag="logistics"):
    side: str

    def run(self, world: WinterWarWorld) -> None:
        if self.side == FINNISH:
            mark_supply(world, FINNISH, {unit.id for unit in finns_cut_off(world)})
        else:
            world.state.short = depots(world).proposal()
            if world.state.short:
                world.then(Rationing(SOVIET))
            else:
                Rationing(SOVIET).run(world)


class Rationing(Choice[WinterWarWorld], frozen=True, tag="rationing"):
    """Starts from a proposal. Every change that is offered leaves a list that the cities can meet."""

    def verbs(self, side: str) -> Verbs[WinterWarWorld]:
        yield Verb(
            "short",
            WORD,
            lambda world: depots(world).rivals(world.state.short),
            self.change,
            partial(_ration_offer, "Leave short"),
            refuse=self.refuse_short,
        )
        yield Verb(
            "feed",
            WORD,
            lambda world: world.state.short,
            self.change,
            partial(_ration_offer, "Supply"),
            refuse=self.refuse_feeding,
            sifted=True,
            aimed=lambda world, at: next(
                (unit.id for unit in world.stack(at) if unit.id in world.state.short), None
            ),
        )
        yield button("accept", "Accept", self.run, primary=True)

    def change(self, world: WinterWarWorld, id_: str) -> None:
        world.state.short = tuple(sorted(set(world.state.short) ^ {id_}))
        world.then(self)

    def refuse_short(self, world: WinterWarWorld, id_: str) -> Refusal | None:
        return (
            Refusal("15.3", "That unit isn't supplied by an overloaded city")
            if id_ in world.state.units
            else None
        )

    def refuse_feeding(self, world: WinterWarWorld, id_: str) -> Refusal | None:
        if id_ in world.state.short and depots(world).share(set(world.state.short) - {id_}) is None:
            return Refusal(
                "15.3", "No city in reach has the capacity for that unit: first leave another short"
            )
        return None

    def run(self, world: WinterWarWorld) -> None:
        unsupplied, world.state.short = {*depots(world).cut_off, *world.state.short}, ()
        mark_supply(world, SOVIET, unsupplied)

    def prompt(self, world: WinterWarWorld, side: str) -> Prompt:
        hexes = ", ".join(sorted({token(world.state.units[id_].hex) for id_ in world.state.short}))
        return Prompt(
            f"Your cities cannot supply all. The units marked at {hexes} go short: "
            "accept, or click units to change that.",
            "15.3",
        )


def _ration_offer(deed: str, world: WinterWarWorld, id_: str, action: str) -> Offer:
    name, need = world.unit_name(id_), divisions(depots(world).need(id_))
    return Offer(action, f"{deed} the {name} (needs {need})", "select", id_)
