"""Return Fire (34.3) and Op Fire (35.6). Whether a side is asked depends only on what both sides know."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hexfront.errors import Refusal
from hexfront.games.fighting_formations.constants import TRACK_END
from hexfront.games.fighting_formations.phases import fire_offers
from hexfront.games.fighting_formations.phases.anytime import Open
from hexfront.games.fighting_formations.phases.firing import Aim
from hexfront.games.fighting_formations.rules import shots
from hexfront.games.fighting_formations.rules.chances import percent
from hexfront.games.fighting_formations.rules.shots import Aimed, notation, suited
from hexfront.games.fighting_formations.state import Sighting, Unit
from hexfront.games.fighting_formations.world import Field
from hexfront.hexmap.coordinates import Hex, distance, label
from hexfront.view.scene import Offer, Prompt
from hexfront.view.words import listed

_SHOTS_OFFERED = 4


class Chance(Struct, frozen=True):
    """A unit's best plain shot."""

    unit: Unit
    aimed: Aimed | None  # None in melee
    chance: float
    cost: int
    endangers: bool = False  # its own side

    @property
    def action(self) -> str:
        return "melee" if self.aimed is None else notation(self.aimed)


class React(Open, frozen=True, tag="react"):
    mode: Literal["return", "op"]

    @property
    def section(self) -> str:
        return "34.3" if self.mode == "return" else "35.6"

    def target(self, field: Field) -> Hex | None:
        return next((unit.hex for unit in field.among(field.state.actors)), None)

    def lurkers(self, field: Field, target: Hex) -> list[Sighting]:
        """The Sighting markers that could hide a shooter."""
        sees = field.board.sight.sees
        return [
            each
            for each in field.state.sightings.values()
            if each.side == self.side and sees(each.hex, target)
        ]

    def threats(self, field: Field, target: Hex) -> list[Unit]:
        """The units that could fire, if need be with new Command, a card, or by leaving a pillbox."""
        state, sees, ammunition = field.state, field.board.sight.sees, suited(field)
        has_cards, found = bool(state.armies[self.side].hand), []
        for unit in state.units.values():
            if unit.side != self.side or unit.spent or unit.id in state.reacted:
                continue
            if unit.hex != target:
                type_ = field.types[unit.type]
                extra = has_cards and unit.hit is None and "lmg" in type_.specials
                span = distance(unit.hex, target)
                if not any(
                    ammo in ammunition and span <= 3 * (reach + extra)
                    for ammo, (_, reach) in type_.fire.items()
                ):
                    continue
                if not sees(unit.hex, target) or field.in_melee(unit):
                    continue
                if not (unit.inside or shots.bearings_on(field, unit, target)):
                    continue
            if not field.marker(unit).no_fire and (
                state.armies[self.side].available or self._pays(field, unit)
            ):
                found.append(unit)
        return found

    def _pays(self, field: Field, unit: Unit) -> bool:
        return field.can_pay(self.side, 2) or field.can_pay(
            self.side, field.command_cost(self.side, unit.hex)
        )

    def choices(self, field: Field) -> list[str]:
        if (target := self.target(field)) is None:
            return []
        threats = self.threats(field, target)
        if not threats and not self.lurkers(field, target):
            return []
        able = [
            unit
            for unit in threats
            if self._pays(field, unit) and (unit.hex == target or shots.bearings_on(field, unit, target))
        ]
        return ["decline", *(f"select {unit.id}" for unit in able)]

    def best_shots(self, field: Field, *, pivoting: bool = True) -> list[Chance]:
        """One for each unit that has a shot without cards, the likeliest first."""
        found = []
        for unit in field.among(action[7:] for action in self.choices(field)[1:]):
            if best := best_shot(field, Aim(self.side, unit.id, self.mode), pivoting=pivoting):
                found.append(best)
        return sorted(found, key=lambda each: (-each.chance, each.cost))

    def run(self, world: Field) -> None:
        world.state.actors = world.state.reacted = ()

    def choose(self, field: Field, verb: str, args: list[str]) -> None:
        if verb == "decline":
            self.run(field)
        else:
            field.then(Aim(self.side, args[0], self.mode), self)

    def objection(self, field: Field, verb: str, args: list[str]) -> Refusal | None:
        unit = field.state.units.get(args[0]) if verb == "select" and args else None
        target = self.target(field)
        if unit is None or unit.side != self.side or target is None:
            return None
        exceptions, rate = ("34.32", "34.33") if self.mode == "return" else ("35.62", "35.63")
        if unit.spent:
            return Refusal(rate, f"The {field.told(unit)} is Spent until this order ends")
        if unit.id in field.state.reacted:
            return Refusal(exceptions, f"The {field.told(unit)} has already fired at this activity")
        if refusal := shots.refuse_firer(field, unit):
            return refusal
        if not self._pays(field, unit):
            return Refusal(exceptions, f"The shot would push the Initiative pawn past {TRACK_END}")
        if field.in_melee(unit) and unit.hex != target:
            return Refusal(exceptions, "A unit in melee cannot react to a unit outside its hex")
        fire = field.types[unit.type].fire
        if not (fitting := [ammo for ammo in suited(field) if ammo in fire]):
            section = "34.31" if self.mode == "return" else "35.61"
            return Refusal(section, f"The {field.told(unit)} has no firepower that can harm that unit")
        return shots.refuse_shot(field, unit, target, max(fitting, key=lambda ammo: fire[ammo][1]))

    def pointing(self, field: Field, at: Hex) -> str | None:
        actions = [f"select {unit.id}" for unit in field.stack(at) if unit.side == self.side]
        return max(actions, key=field.legal(self.side).__contains__, default=None)

    def ask(self, field: Field) -> Prompt:
        actors = field.among(field.state.actors)
        who = f"{listed(field.name(unit.type) for unit in actors)} at {label(actors[0].hex)}"
        kind = "Return fire" if self.mode == "return" else "Take Op Fire"
        ambush = ("ambush",) * bool(self.lurkers(field, actors[0].hex))
        return Prompt(f"{kind} at the {who}?", self.section, standing=("reaction", "price", *ambush))

    def options(self, field: Field) -> Iterator[Offer]:
        yield Offer("decline", "Hold fire", primary=True)
        for unit in field.among(action[7:] for action in self.choices(field)[1:]):
            yield Offer(
                f"select {unit.id}",
                f"Aim with the {field.name(unit.type)}",
                "select",
                piece=unit.id,
                only_selects=True,
            )
        for best in [each for each in self.best_shots(field) if each.chance][:_SHOTS_OFFERED]:
            unit, aim = best.unit, Aim(self.side, best.unit.id, self.mode)
            price = f"{best.cost} Initiative" if best.cost else "free"
            if best.aimed:
                shot = fire_offers.shot_offer(field, aim, best.aimed)
            else:
                shot = fire_offers.melee_offer(field, aim)
            yield replace(
                shot,
                action=f"select {unit.id}; {best.action}",
                label=f"{field.types[unit.type].name} at {label(unit.hex)}: {percent(best.chance)}, {price}",
                kind="choice",
                hex=None,
                detail=shot.label,
                group="Fire with",
                involves=(unit.id,),
            )


def best_shot(field: Field, aim: Aim, *, pivoting: bool = True) -> Chance | None:
    unit, cost = field.state.units[aim.unit], aim.cost(field)
    if victims := aim.victims(field):
        return Chance(unit, None, min(shots.melee(field, unit, victim).chance for victim in victims), cost)
    rated = [
        (shots.chance_to_hit(field, aim.shot(field, aimed)), aimed)
        for aimed in aim.aims(field)
        if pivoting or aimed[2] is None
    ]
    if not rated:
        return None
    chance, aimed = max(rated, key=lambda each: each[0])
    return Chance(unit, aimed, chance, cost, field.holds(aim.side, aimed[0]))
