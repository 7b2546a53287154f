"""A unit that is about to fire, and the shots that it has (34)."""

from msgspec import Struct

from hexfront.games.fighting_formations.constants import ENEMY
from hexfront.games.fighting_formations.rules import hands, shots, specials
from hexfront.games.fighting_formations.rules.shots import Aimed, Extras, Mode, Shot, effective_ammo
from hexfront.games.fighting_formations.state import Sighting, Unit
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex, distance


class Firer(Struct, frozen=True):
    side: str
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
        if not world.in_melee(unit):
            return []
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
        at, aims = unit.hex, []
        for ammo in ammunition:
            limit = 3 * shots.reach(world, unit, ammo, extras)
            for target in self._targets(world, unit, ammo, self.anywhere or smoke):
                if 0 < distance(at, target) <= limit and sees(at, target):
                    for pivot in shots.bearings_on(world, unit, target):
                        aims.append((target, ammo, pivot))
        return [aimed for aimed in aims if self.shot(world, aimed).size] if smoke else aims

    def _targets(self, world: FormationsWorld, unit: Unit, ammo: str, anywhere: bool) -> list[Hex]:
        if self.mode in shots.REACTING:
            target = shots.target_of(world)
            return [target] if target is not None and ammo in effective_ammo(world) else []
        if anywhere:
            return world.board.grid.members(world.board.sight.seen_from(unit.hex))
        return shots.target_hexes(world, ENEMY[self.side], ammo)

    def can_fire(self, world: FormationsWorld) -> bool:
        unit = world.state.units[self.unit]
        return not world.marker(unit).no_fire and (self.mode not in shots.REACTING or world.can_pay_for(unit))

    def uses(self, name: str) -> bool:
        return name in dict(self.armed)
