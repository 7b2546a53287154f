"""Declaring one unit's shot: its target, ammunition and pivot (34)."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.errors import Refusal
from hexfront.games.fighting_formations.constants import COMPASS, ENEMY, FULL_SMOKE, MP
from hexfront.games.fighting_formations.phases import attacks, fire_offers
from hexfront.games.fighting_formations.phases.anytime import Open
from hexfront.games.fighting_formations.phases.spotting import Spot
from hexfront.games.fighting_formations.rules import hands, shots, specials, targets
from hexfront.games.fighting_formations.rules.shots import Aimed, Extras, Mode, Shot, notation, suited
from hexfront.games.fighting_formations.state import Sighting, Unit
from hexfront.games.fighting_formations.world import Field
from hexfront.hexmap.coordinates import Hex, distance, label, parse_hex
from hexfront.view.scene import Offer, Prompt

__all__ = ["Aim", "Aimed", "notation", "suited"]

# How the log tells of a shot, and its section.
_TELLINGS = {
    "fire": ("fires {what} at {at}", "34.1"),
    "assault": ("fires {what} at {at} in the assault", "32.1"),
    "return": ("returns fire at {at} with {what}", "34.3"),
    "op": ("takes Op Fire at {at} with {what}", "35.6"),
}


class Aim(Open, frozen=True, tag="aim"):
    """Nothing is paid or shown until the shot is taken."""

    unit: str
    mode: Mode
    armed: specials.Armed = ()
    anywhere: bool = False  # shots that can harm no enemy are listed too

    @property
    def reacting(self) -> bool:
        return self.mode in shots.REACTING

    def extras(self, field: Field) -> Extras:
        if not self.armed:
            return shots.PLAIN
        bonus = sum(
            hands.ability(field, self.side, card, use).amount for use, card in self.armed if use == "aim"
        )
        return Extras(tuple(use for use, _ in self.armed), bonus)

    def shot(self, field: Field, aimed: Aimed) -> Shot:
        target, ammo, pivot = aimed
        unit = field.state.units[self.unit]
        return shots.work_out(field, unit, target, ammo, self.mode, pivot, self.extras(field))

    def cost(self, field: Field) -> int:
        return field.command_cost(self.side, field.state.units[self.unit].hex) if self.reacting else 0

    def victims(self, field: Field) -> list[Unit]:
        """Those among which a melee attack finds its target (34.21)."""
        unit = field.state.units[self.unit]
        enemies = [each for each in field.stack(unit.hex) if each.side != self.side]
        return [each for each in enemies if each.id in field.state.actors] if self.reacting else enemies

    def scorchable(self, field: Field) -> list[Unit | Sighting]:
        return specials.scorchable(field, field.state.units[self.unit])

    def aims(self, field: Field) -> list[Aimed]:
        unit, extras = field.state.units[self.unit], self.extras(field)
        fire = field.types[unit.type].fire
        if "flamethrower" in extras.uses or not fire or field.in_melee(unit):
            return []
        sees, smoke = field.board.sight.sees, "smoke" in extras.uses
        ammunition = [max(fire, key=lambda ammo: fire[ammo][1])] if smoke else list(fire)
        if "apcr" in extras.uses or "heat" in extras.uses:
            ammunition = ["ap"]
        aims = [
            (target, ammo, pivot)
            for ammo in ammunition
            for limit in (3 * shots.reach(field, unit, ammo, extras),)
            for target in self._targets(field, unit, ammo, self.anywhere or smoke)
            if 0 < distance(unit.hex, target) <= limit and sees(unit.hex, target)
            for pivot in shots.bearings_on(field, unit, target)
        ]
        return [aimed for aimed in aims if self.shot(field, aimed).size] if smoke else aims

    def _targets(self, field: Field, unit: Unit, ammo: str, anywhere: bool) -> list[Hex]:
        if self.reacting:
            return [each.hex for each in field.among(field.state.actors)[:1] if ammo in suited(field)]
        if anywhere:
            return field.board.grid.members(field.board.sight.seen_from(unit.hex))
        return shots.open_to(field, ENEMY[self.side], ammo)

    def choices(self, field: Field) -> list[str]:
        unit = field.state.units.get(self.unit)
        if unit is None:
            return []
        if shots.refuse_firer(field, unit) or not field.can_pay(self.side, self.cost(field)):
            return ["hold"]
        uses, in_melee = [use for use, _ in self.armed], field.in_melee(unit)
        if "flamethrower" in uses:
            return [*(f"flame {piece.id}" for piece in self.scorchable(field)), "hold"]
        actions = ["melee"] * bool(self.victims(field)) if in_melee else list(map(notation, self.aims(field)))
        if "smoke" not in uses:
            if field.types[unit.type].fire and not (in_melee or self.reacting or self.anywhere):
                actions.append("area")
            if field.state.armies[self.side].hand:
                actions += specials.arming(field, unit, self.mode, self.armed)
        return [*actions, "hold"]

    def choose(self, field: Field, verb: str, args: list[str]) -> None:
        if verb == "area":
            field.then(replace(self, anywhere=True))
        elif verb in ("use", "play"):
            use, card = args if verb == "use" else args[::-1]
            armed = replace(self, armed=(*self.armed, (use, card)))
            if use == "barrage":
                armed._take(field, use, args)
            else:
                field.then(armed)
        elif verb != "hold":
            self._take(field, verb, args)

    def _take(self, field: Field, verb: str, args: list[str]) -> None:
        state, unit, uses = field.state, field.state.units[self.unit], self.extras(field).uses
        victims, cost = self.victims(field), self.cost(field)
        field.pay(self.side, cost)
        price = f", for {cost} Initiative" * bool(cost)
        if self.reacting:
            state.reacted += (unit.id,)
            state.actors = () if self.mode == "return" else state.actors  # only one shot answers each (34.32)
        else:
            field.update(unit, fired=True, used=unit.used + MP * (self.mode == "assault"))
            state.actors = (unit.id,)
        specials.pay_for(field, self.side, self.armed)
        rof = field.types[unit.type].rof if self.reacting and "steady" not in uses else 0
        if verb == "barrage":
            field.then(Spot(self.side, specials.mortars(field), unit.id))
        elif verb == "flame":
            victim = targets.find(field, args[0])
            assert victim is not None
            text = f"The {field.told(unit)} turns a flamethrower on the {targets.told(field, victim)}."
            field.say(text, "aid/flamethrower", self.side, "battle", path=[victim.hex])
            targets.strike(field, victim)
        elif verb == "melee":
            text = f"The {field.told(unit)} attacks in melee{price}."
            field.say(text, "34.2", self.side, "battle", path=[unit.hex])
            field.then(attacks.PickVictim(ENEMY[self.side], unit.id, tuple(each.id for each in victims), rof))
        else:
            self._fire(field, shots.read_aim(args), rof, price)

    def _fire(self, field: Field, aimed: Aimed, rof: int, price: str) -> None:
        shot, pivot, smoke = self.shot(field, aimed), aimed[2], "smoke" in self.extras(field).uses
        at, (telling, section) = label(shot.target), _TELLINGS[self.mode]
        deed = telling.format(what="Smoke" if smoke else shot.ammo.upper(), at=at)
        if pivot is not None:
            field.update(shot.firer, facing=pivot)
            deed = f"pivots {COMPASS[pivot]} and {deed}"
        text = f"The {field.told(shot.firer)} {deed}{price}."
        field.say(text, section, self.side, "battle", path=[shot.target])
        if smoke:
            field.state.smoke[at] = FULL_SMOKE
        else:
            attacks.shoot(field, shot, rof)

    def objection(self, field: Field, verb: str, args: list[str]) -> Refusal | None:
        unit, target = field.state.units[self.unit], parse_hex(args[0]) if args else None
        if verb == "use":
            return self._refuse_special(field, unit, args[0] if args else "")
        if verb not in ("fire", "melee"):
            return None
        if refusal := shots.refuse_firer(field, unit):
            return refusal
        if verb == "melee":
            return None if field.in_melee(unit) else Refusal("34.2", "No enemy unit shares this hex")
        if field.in_melee(unit):
            return Refusal("34.2", "A unit in melee can attack only in its own hex")
        if target is None or target not in field.board.terrain or args[1:2] not in (["he"], ["ap"]):
            return None
        return self._refuse_aim(field, unit, target, args[1], pivots=len(args) > 2)

    def _refuse_special(self, field: Field, unit: Unit, use: str) -> Refusal | None:
        if use not in specials.SPECIALS:
            return None
        name, _, section = specials.SPECIALS[use]
        if use not in field.types[unit.type].specials:
            return Refusal("3.27", f"The {field.told(unit)} does not have the {name} action")
        if unit.hit is not None:
            return Refusal("3.27", "Only a fresh unit can take a special action")
        if any(action.startswith(f"use {use} ") for action in field.legal(self.side)):
            return Refusal(section, "Name a card from your hand to discard")
        if not field.state.armies[self.side].hand:
            return Refusal(section, f"{name} costs an asset, and your hand is empty")
        return Refusal(section, f"{name} cannot be used with this shot")

    def _refuse_aim(
        self, field: Field, unit: Unit, target: Hex, ammo: str, *, pivots: bool
    ) -> Refusal | None:
        at = label(target)
        if self.reacting:
            section = "34.31" if self.mode == "return" else "35.61"
            if all(each.hex != target for each in field.among(field.state.actors)):
                return Refusal(section, "Only the hex of the unit that has just acted can be fired on")
            if ammo not in suited(field):
                return Refusal(section, f"{ammo.upper()} cannot harm the unit that has just acted")
        if refusal := shots.refuse_shot(field, unit, target, ammo, self.extras(field)):
            return refusal
        if "area" in field.legal(self.side) and target not in shots.open_to(field, ENEMY[self.side], ammo):
            text = f"{ammo.upper()} can harm no enemy at {at}. To fire anyway, first choose 'Fire at any hex'"
            return Refusal("34.15", text)
        bearings = shots.bearings_on(field, unit, target)
        if not pivots and None not in bearings:
            return Refusal("34.121", f"{at} is in its flank, so it must pivot to fire")
        if pivots and notation((target, ammo, bearings[-1])) in field.legal(self.side):
            return Refusal("34.121", "A targeting pivot must bring the target from its flank into its front")
        return None

    def pointing(self, field: Field, at: Hex) -> str | None:
        unit, legal = field.state.units[self.unit], field.legal(self.side)
        if at == unit.hex or field.holds(self.side, at) or "flamethrower" in self.extras(field).uses:
            return None
        if any(action.startswith(f"fire {label(at)} ") for action in legal):
            return None
        fire = field.types[unit.type].fire
        fitting = [ammo for ammo in fire if at in shots.open_to(field, ENEMY[self.side], ammo)]
        return notation((at, max(fitting or fire, key=lambda ammo: fire[ammo][1], default="he"), None))

    def ask(self, field: Field) -> Prompt:
        return fire_offers.prompt(field, self)

    def options(self, field: Field) -> Iterator[Offer]:
        return fire_offers.offers(field, self)
