"""Declaring one unit's shot: its target, ammunition and pivot (34)."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.errors import Refusal
from hexfront.games.fighting_formations.constants import COMPASS, ENEMY, FULL_SMOKE, MP
from hexfront.games.fighting_formations.phases import attacks, fire_offers
from hexfront.games.fighting_formations.phases.anytime import Interruptible
from hexfront.games.fighting_formations.phases.spotting import Spot
from hexfront.games.fighting_formations.rules import hands, shots, specials, targets
from hexfront.games.fighting_formations.rules.shots import Aimed, Extras, Mode, Shot, effective_ammo, notation
from hexfront.games.fighting_formations.state import Sighting, Unit
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex, distance, label, parse_hex
from hexfront.view.scene import Offer, Prompt

__all__ = ["Aim", "Aimed", "effective_ammo", "notation"]

# How the log tells of a shot, and its section.
_TELLINGS = {
    "fire": ("fires {what} at {at}", "34.1"),
    "assault": ("fires {what} at {at} in the assault", "32.1"),
    "return": ("returns fire at {at} with {what}", "34.3"),
    "op": ("takes Op Fire at {at} with {what}", "35.6"),
}


class Aim(Interruptible, frozen=True, tag="aim"):
    """Nothing is paid or shown until the shot is taken."""

    unit: str
    mode: Mode
    armed: specials.Armed = ()
    anywhere: bool = False  # shots that can harm no enemy are listed too

    @property
    def reacting(self) -> bool:
        return self.mode in shots.REACTING

    def extras(self, world: FormationsWorld) -> Extras:
        if not self.armed:
            return shots.PLAIN
        bonus = sum(
            hands.ability(world, self.side, card, use).amount for use, card in self.armed if use == "aim"
        )
        return Extras(tuple(use for use, _ in self.armed), bonus)

    def shot(self, world: FormationsWorld, aimed: Aimed) -> Shot:
        target, ammo, pivot = aimed
        unit = world.state.units[self.unit]
        return shots.plan_shot(world, unit, target, ammo, self.mode, pivot, self.extras(world))

    def cost(self, world: FormationsWorld) -> int:
        return world.command_cost(self.side, world.state.units[self.unit].hex) if self.reacting else 0

    def victims(self, world: FormationsWorld) -> list[Unit]:
        """Those among which a melee attack finds its target (34.21)."""
        unit = world.state.units[self.unit]
        enemies = [each for each in world.stack(unit.hex) if each.side != self.side]
        return [each for each in enemies if each.id in world.state.actors] if self.reacting else enemies

    def flame_targets(self, world: FormationsWorld) -> list[Unit | Sighting]:
        return specials.flame_targets(world, world.state.units[self.unit])

    def aims(self, world: FormationsWorld) -> list[Aimed]:
        unit, extras = world.state.units[self.unit], self.extras(world)
        fire = world.types[unit.type].fire
        if "flamethrower" in extras.uses or not fire or world.in_melee(unit):
            return []
        sees, smoke = world.board.sight.sees, "smoke" in extras.uses
        ammunition = [max(fire, key=lambda ammo: fire[ammo][1])] if smoke else list(fire)
        if "apcr" in extras.uses or "heat" in extras.uses:
            ammunition = ["ap"]
        aims = [
            (target, ammo, pivot)
            for ammo in ammunition
            for limit in (3 * shots.reach(world, unit, ammo, extras),)
            for target in self._targets(world, unit, ammo, self.anywhere or smoke)
            if 0 < distance(unit.hex, target) <= limit and sees(unit.hex, target)
            for pivot in shots.bearings_on(world, unit, target)
        ]
        return [aimed for aimed in aims if self.shot(world, aimed).size] if smoke else aims

    def _targets(self, world: FormationsWorld, unit: Unit, ammo: str, anywhere: bool) -> list[Hex]:
        if self.reacting:
            return [each.hex for each in world.among(world.state.actors)[:1] if ammo in effective_ammo(world)]
        if anywhere:
            return world.board.grid.members(world.board.sight.seen_from(unit.hex))
        return shots.target_hexes(world, ENEMY[self.side], ammo)

    def choices(self, world: FormationsWorld) -> list[str]:
        unit = world.state.units.get(self.unit)
        if unit is None:
            return []
        if shots.refuse_firer(world, unit) or not world.can_pay(self.side, self.cost(world)):
            return ["hold"]
        uses, in_melee = [use for use, _ in self.armed], world.in_melee(unit)
        if "flamethrower" in uses:
            return [*(f"flame {piece.id}" for piece in self.flame_targets(world)), "hold"]
        actions = ["melee"] * bool(self.victims(world)) if in_melee else list(map(notation, self.aims(world)))
        if "smoke" not in uses:
            if world.types[unit.type].fire and not (in_melee or self.reacting or self.anywhere):
                actions.append("area")
            if world.state.armies[self.side].hand:
                actions += specials.arming(world, unit, self.mode, self.armed)
        return [*actions, "hold"]

    def choose(self, world: FormationsWorld, verb: str, args: list[str]) -> None:
        if verb == "area":
            world.then(replace(self, anywhere=True))
        elif verb in ("use", "play"):
            use, card = args if verb == "use" else args[::-1]
            armed = replace(self, armed=(*self.armed, (use, card)))
            if use == "barrage":
                armed._take(world, use, args)
            else:
                world.then(armed)
        elif verb != "hold":
            self._take(world, verb, args)

    def _take(self, world: FormationsWorld, verb: str, args: list[str]) -> None:
        state, unit, uses = world.state, world.state.units[self.unit], self.extras(world).uses
        victims, cost = self.victims(world), self.cost(world)
        world.pay(self.side, cost)
        price = f", for {cost} Initiative" * bool(cost)
        if self.reacting:
            state.reacted += (unit.id,)
            state.actors = () if self.mode == "return" else state.actors  # only one shot answers each (34.32)
        else:
            world.update(unit, fired=True, used=unit.used + MP * (self.mode == "assault"))
            state.actors = (unit.id,)
        specials.pay_for(world, self.side, self.armed)
        rof = world.types[unit.type].rof if self.reacting and "steady" not in uses else 0
        if verb == "barrage":
            world.then(Spot(self.side, specials.mortars(world), unit.id))
        elif verb == "flame":
            victim = targets.find(world, args[0])
            assert victim is not None
            text = (
                f"The {world.describe(unit)} turns a flamethrower on the {targets.describe(world, victim)}."
            )
            world.say(text, "aid/flamethrower", self.side, "battle", path=[victim.hex])
            targets.strike(world, victim)
        elif verb == "melee":
            text = f"The {world.describe(unit)} attacks in melee{price}."
            world.say(text, "34.2", self.side, "battle", path=[unit.hex])
            world.then(attacks.PickVictim(ENEMY[self.side], unit.id, tuple(each.id for each in victims), rof))
        else:
            self._fire(world, shots.read_aim(args), rof, price)

    def _fire(self, world: FormationsWorld, aimed: Aimed, rof: int, price: str) -> None:
        shot, pivot, smoke = self.shot(world, aimed), aimed[2], "smoke" in self.extras(world).uses
        at, (telling, section) = label(shot.target), _TELLINGS[self.mode]
        deed = telling.format(what="Smoke" if smoke else shot.ammo.upper(), at=at)
        if pivot is not None:
            world.update(shot.firer, facing=pivot)
            deed = f"pivots {COMPASS[pivot]} and {deed}"
        text = f"The {world.describe(shot.firer)} {deed}{price}."
        world.say(text, section, self.side, "battle", path=[shot.target])
        if smoke:
            world.state.smoke[at] = FULL_SMOKE
        else:
            attacks.shoot(world, shot, rof)

    def objection(self, world: FormationsWorld, verb: str, args: list[str]) -> Refusal | None:
        unit, target = world.state.units[self.unit], parse_hex(args[0]) if args else None
        if verb == "use":
            return self._refuse_special(world, unit, args[0] if args else "")
        if verb not in ("fire", "melee"):
            return None
        if refusal := shots.refuse_firer(world, unit):
            return refusal
        if verb == "melee":
            return None if world.in_melee(unit) else Refusal("34.2", "No enemy unit shares this hex")
        if world.in_melee(unit):
            return Refusal("34.2", "A unit in melee can attack only in its own hex")
        if target is None or target not in world.board.terrain or args[1:2] not in (["he"], ["ap"]):
            return None
        return self._refuse_aim(world, unit, target, args[1], pivots=len(args) > 2)

    def _refuse_special(self, world: FormationsWorld, unit: Unit, use: str) -> Refusal | None:
        if use not in specials.SPECIALS:
            return None
        name, _, section = specials.SPECIALS[use]
        if use not in world.types[unit.type].specials:
            return Refusal("3.27", f"The {world.describe(unit)} does not have the {name} action")
        if unit.hit is not None:
            return Refusal("3.27", "Only a fresh unit can take a special action")
        if any(action.startswith(f"use {use} ") for action in world.legal(self.side)):
            return Refusal(section, "Name a card from your hand to discard")
        if not world.state.armies[self.side].hand:
            return Refusal(section, f"{name} costs an asset, and your hand is empty")
        return Refusal(section, f"{name} cannot be used with this shot")

    def _refuse_aim(
        self, world: FormationsWorld, unit: Unit, target: Hex, ammo: str, *, pivots: bool
    ) -> Refusal | None:
        at = label(target)
        if self.reacting:
            section = "34.31" if self.mode == "return" else "35.61"
            if all(each.hex != target for each in world.among(world.state.actors)):
                return Refusal(section, "Only the hex of the unit that has just acted can be fired on")
            if ammo not in effective_ammo(world):
                return Refusal(section, f"{ammo.upper()} cannot harm the unit that has just acted")
        if refusal := shots.refuse_shot(world, unit, target, ammo, self.extras(world)):
            return refusal
        if "area" in world.legal(self.side) and target not in shots.target_hexes(
            world, ENEMY[self.side], ammo
        ):
            text = f"{ammo.upper()} can harm no enemy at {at}. To fire anyway, first choose 'Fire at any hex'"
            return Refusal("34.15", text)
        bearings = shots.bearings_on(world, unit, target)
        if not pivots and None not in bearings:
            return Refusal("34.121", f"{at} is in its flank, so it must pivot to fire")
        if pivots and notation((target, ammo, bearings[-1])) in world.legal(self.side):
            return Refusal("34.121", "A targeting pivot must bring the target from its flank into its front")
        return None

    def pointing(self, world: FormationsWorld, at: Hex) -> str | None:
        unit, legal = world.state.units[self.unit], world.legal(self.side)
        if at == unit.hex or world.holds(self.side, at) or "flamethrower" in self.extras(world).uses:
            return None
        if any(action.startswith(f"fire {label(at)} ") for action in legal):
            return None
        fire = world.types[unit.type].fire
        fitting = [ammo for ammo in fire if at in shots.target_hexes(world, ENEMY[self.side], ammo)]
        return notation((at, max(fitting or fire, key=lambda ammo: fire[ammo][1], default="he"), None))

    def ask(self, world: FormationsWorld) -> Prompt:
        return fire_offers.prompt(world, self)

    def options(self, world: FormationsWorld) -> Iterator[Offer]:
        return fire_offers.offers(world, self)
