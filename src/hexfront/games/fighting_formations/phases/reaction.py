"""Return Fire (34.3) and Op Fire (35.6). Whether a side is asked depends only on what both sides know."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hexfront.errors import Refusal
from hexfront.games.fighting_formations.constants import TRACK_END
from hexfront.games.fighting_formations.phases import fire_offers
from hexfront.games.fighting_formations.phases.anytime import Interruptible
from hexfront.games.fighting_formations.phases.firing import Aim
from hexfront.games.fighting_formations.rules import shots
from hexfront.games.fighting_formations.rules.chances import percent
from hexfront.games.fighting_formations.rules.shots import Aimed, effective_ammo, notation
from hexfront.games.fighting_formations.state import Sighting, Unit
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex, distance, label
from hexfront.view.scene import Offer, Prompt
from hexfront.view.words import listed

_SHOTS_OFFERED = 4


class BestShot(Struct, frozen=True):
    """A unit's best plain shot."""

    unit: Unit
    aimed: Aimed | None  # None in melee
    chance: float
    cost: int
    endangers: bool = False  # its own side

    @property
    def action(self) -> str:
        return "melee" if self.aimed is None else notation(self.aimed)


class React(Interruptible, frozen=True, tag="react"):
    mode: Literal["return", "op"]

    @property
    def section(self) -> str:
        return "34.3" if self.mode == "return" else "35.6"

    def target(self, world: FormationsWorld) -> Hex | None:
        return next((unit.hex for unit in world.among(world.state.actors)), None)

    def markers_in_sight(self, world: FormationsWorld, target: Hex) -> list[Sighting]:
        """The Sighting markers that could hide a shooter."""
        sees = world.board.sight.sees
        return [
            each
            for each in world.state.sightings.values()
            if each.side == self.side and sees(each.hex, target)
        ]

    def threats(self, world: FormationsWorld, target: Hex) -> list[Unit]:
        """The units that could fire, if need be with new Command, a card, or by leaving a pillbox."""
        state, sees, ammunition = world.state, world.board.sight.sees, effective_ammo(world)
        has_cards, found = bool(state.armies[self.side].hand), []
        for unit in state.units.values():
            if unit.side != self.side or unit.spent or unit.id in state.reacted:
                continue
            if unit.hex != target:
                type_ = world.types[unit.type]
                extra = has_cards and unit.hit is None and "lmg" in type_.specials
                span = distance(unit.hex, target)
                if not any(
                    ammo in ammunition and span <= 3 * (reach + extra)
                    for ammo, (_, reach) in type_.fire.items()
                ):
                    continue
                if not sees(unit.hex, target) or world.in_melee(unit):
                    continue
                if not (unit.inside or shots.bearings_on(world, unit, target)):
                    continue
            if not world.marker(unit).no_fire and (
                state.armies[self.side].available or self._pays(world, unit)
            ):
                found.append(unit)
        return found

    def _pays(self, world: FormationsWorld, unit: Unit) -> bool:
        return world.can_pay(self.side, 2) or world.can_pay(
            self.side, world.command_cost(self.side, unit.hex)
        )

    def choices(self, world: FormationsWorld) -> list[str]:
        if (target := self.target(world)) is None:
            return []
        threats = self.threats(world, target)
        if not threats and not self.markers_in_sight(world, target):
            return []
        able = [
            unit
            for unit in threats
            if self._pays(world, unit) and (unit.hex == target or shots.bearings_on(world, unit, target))
        ]
        return ["decline", *(f"select {unit.id}" for unit in able)]

    def best_shots(self, world: FormationsWorld, *, pivoting: bool = True) -> list[BestShot]:
        """One for each unit that has a shot without cards, the likeliest first."""
        found = []
        for unit in world.among(action[7:] for action in self.choices(world)[1:]):
            if best := best_shot(world, Aim(self.side, unit.id, self.mode), pivoting=pivoting):
                found.append(best)
        return sorted(found, key=lambda each: (-each.chance, each.cost))

    def run(self, world: FormationsWorld) -> None:
        world.state.actors = world.state.reacted = ()

    def choose(self, world: FormationsWorld, verb: str, args: list[str]) -> None:
        if verb == "decline":
            self.run(world)
        else:
            world.then(Aim(self.side, args[0], self.mode), self)

    def objection(self, world: FormationsWorld, verb: str, args: list[str]) -> Refusal | None:
        unit = world.state.units.get(args[0]) if verb == "select" and args else None
        target = self.target(world)
        if unit is None or unit.side != self.side or target is None:
            return None
        exceptions, rate = ("34.32", "34.33") if self.mode == "return" else ("35.62", "35.63")
        if unit.spent:
            return Refusal(rate, f"The {world.describe(unit)} is Spent until this order ends")
        if unit.id in world.state.reacted:
            return Refusal(exceptions, f"The {world.describe(unit)} has already fired at this activity")
        if refusal := shots.refuse_firer(world, unit):
            return refusal
        if not self._pays(world, unit):
            return Refusal(exceptions, f"The shot would push the Initiative pawn past {TRACK_END}")
        if world.in_melee(unit) and unit.hex != target:
            return Refusal(exceptions, "A unit in melee cannot react to a unit outside its hex")
        fire = world.types[unit.type].fire
        if not (fitting := [ammo for ammo in effective_ammo(world) if ammo in fire]):
            section = "34.31" if self.mode == "return" else "35.61"
            return Refusal(section, f"The {world.describe(unit)} has no firepower that can harm that unit")
        return shots.refuse_shot(world, unit, target, max(fitting, key=lambda ammo: fire[ammo][1]))

    def pointing(self, world: FormationsWorld, at: Hex) -> str | None:
        actions = [f"select {unit.id}" for unit in world.stack(at) if unit.side == self.side]
        return max(actions, key=world.legal(self.side).__contains__, default=None)

    def ask(self, world: FormationsWorld) -> Prompt:
        actors = world.among(world.state.actors)
        who = f"{listed(world.name(unit.type) for unit in actors)} at {label(actors[0].hex)}"
        kind = "Return fire" if self.mode == "return" else "Take Op Fire"
        ambush = ("ambush",) * bool(self.markers_in_sight(world, actors[0].hex))
        return Prompt(f"{kind} at the {who}?", self.section, standing=("reaction", "price", *ambush))

    def options(self, world: FormationsWorld) -> Iterator[Offer]:
        yield Offer("decline", "Hold fire", primary=True)
        for unit in world.among(action[7:] for action in self.choices(world)[1:]):
            yield Offer(
                f"select {unit.id}",
                f"Aim with the {world.name(unit.type)}",
                "select",
                piece=unit.id,
                only_selects=True,
            )
        for best in [each for each in self.best_shots(world) if each.chance][:_SHOTS_OFFERED]:
            unit, aim = best.unit, Aim(self.side, best.unit.id, self.mode)
            price = f"{best.cost} Initiative" if best.cost else "free"
            if best.aimed:
                shot = fire_offers.shot_offer(world, aim, best.aimed)
            else:
                shot = fire_offers.melee_offer(world, aim)
            yield replace(
                shot,
                action=f"select {unit.id}; {best.action}",
                label=f"{world.types[unit.type].name} at {label(unit.hex)}: {percent(best.chance)}, {price}",
                kind="choice",
                hex=None,
                detail=shot.label,
                group="Fire with",
                involves=(unit.id,),
            )


def best_shot(world: FormationsWorld, aim: Aim, *, pivoting: bool = True) -> BestShot | None:
    unit, cost = world.state.units[aim.unit], aim.cost(world)
    if victims := aim.victims(world):
        return BestShot(unit, None, min(shots.melee(world, unit, victim).chance for victim in victims), cost)
    rated = [
        (shots.chance_to_hit(world, aim.shot(world, aimed)), aimed)
        for aimed in aim.aims(world)
        if pivoting or aimed[2] is None
    ]
    if not rated:
        return None
    chance, aimed = max(rated, key=lambda each: each[0])
    return BestShot(unit, aimed, chance, cost, world.holds(aim.side, aimed[0]))
