"""Rolling for direct fire and melee (34.14 to 34.24)."""

from collections.abc import Iterator

from hexfront.engine.steps import Choice, Step
from hexfront.games.fighting_formations.constants import ENEMY
from hexfront.games.fighting_formations.phases.defence import Incoming
from hexfront.games.fighting_formations.phases.fate import Cast, Faces
from hexfront.games.fighting_formations.rules import shots
from hexfront.games.fighting_formations.rules.chances import percent
from hexfront.games.fighting_formations.rules.losses import hit
from hexfront.games.fighting_formations.rules.targets import is_hit
from hexfront.games.fighting_formations.state import Unit
from hexfront.games.fighting_formations.world import Field
from hexfront.hexmap.coordinates import Hex
from hexfront.view.scene import Offer, Prompt


class Attack(Cast, frozen=True, kw_only=True):
    firer: str  # empty for mines
    size: int
    hindrance: int
    rof: int = 0  # above zero only for a reaction that can leave the unit Spent

    def sizes(self, field: Field) -> Faces:
        return self.size, self.size

    def spends(self, faces: Faces) -> bool:
        return min(faces) <= self.rof

    def effect(self, field: Field, faces: Faces) -> object:
        return self.loser(field, faces), self.spends(faces)

    def spent_note(self, faces: Faces) -> str:
        return "; the firer is Spent" * self.spends(faces)

    def tire(self, field: Field) -> None:
        if self.spends(self.faces):
            field.update(field.state.units[self.firer], spent=True)


class DirectFire(Attack, frozen=True, kw_only=True, tag="direct-fire"):
    section = "34.142"
    target: Hex
    ammo: str
    firepower: int
    op: bool

    def meaning(self, field: Field, faces: Faces) -> str:
        if min(faces) <= self.hindrance:
            return f"a miss, against a hindrance of {self.hindrance}{self.spent_note(faces)}"
        total = self.firepower + sum(faces)
        return f"attack total {total}, with firepower {self.firepower}{self.spent_note(faces)}"

    def loser(self, field: Field, faces: Faces) -> str:
        return self.against(min(faces) > self.hindrance and sum(faces) > self.size)

    def resolve(self, field: Field) -> None:
        self.tire(field)
        if min(self.faces) > self.hindrance:
            origin, active = field.state.units[self.firer].hex, field.state.active
            total, asking = self.firepower + sum(self.faces), (ENEMY[active], active)
            field.then(Incoming(self.side, origin, self.target, self.ammo, self.op, total, asking))


def shoot(field: Field, shot: shots.Shot, rof: int) -> None:
    side = shot.firer.side
    if not shot.size:
        field.say("With no dice left on the ladder, the shot misses.", "34.13", side)
        return
    field.then(
        DirectFire(
            side=side,
            firer=shot.firer.id,
            size=shot.size,
            hindrance=shot.hindrance[0],
            rof=rof,
            target=shot.target,
            ammo=shot.ammo,
            firepower=shot.firepower,
            op=shot.op,
        )
    )


class Melee(Attack, frozen=True, kw_only=True, tag="melee"):
    section = "34.232"
    victim: str
    number: int

    def hits(self, faces: Faces) -> bool:
        return min(faces) > self.hindrance and sum(faces) >= self.number

    def meaning(self, field: Field, faces: Faces) -> str:
        result = "a hit" if self.hits(faces) else "a miss"
        if min(faces) <= self.hindrance:
            result += f", against a hindrance of {self.hindrance}"
        attack = "the attack needs" if self.firer else "the mines need"
        victim = field.told(field.state.units[self.victim])
        return f"{attack} {self.number} against the {victim}: {result}{self.spent_note(faces)}"

    def loser(self, field: Field, faces: Faces) -> str:
        return self.against(self.hits(faces))

    def subject(self) -> str:
        return self.victim

    def grave(self, field: Field) -> bool:
        return is_hit(field.state.units[self.victim])

    def resolve(self, field: Field) -> None:
        self.tire(field)
        if self.hits(self.faces):
            hit(field, field.state.units[self.victim])


def assail(field: Field, firer: Unit | None, victim: Unit, rof: int = 0) -> None:
    blow = shots.melee(field, firer, victim)
    if blow.size and blow.number is not None:
        field.then(
            Melee(
                side=ENEMY[victim.side],
                firer=firer.id if firer else "",
                size=blow.size,
                hindrance=blow.hindrance[0],
                rof=rof,
                victim=victim.id,
                number=blow.number,
            )
        )
    else:
        field.say(f"The attack cannot harm the {field.told(victim)}.", "34.21", victim.side)


class PickVictim(Choice[Field], frozen=True, tag="pick-victim"):
    """The side under melee attack says which unit takes it (34.21)."""

    firer: str
    candidates: tuple[str, ...]
    rof: int

    def actions(self, world: Field) -> list[str]:
        return [f"expose {id_}" for id_ in self.candidates] if len(self.candidates) > 1 else []

    def run(self, world: Field) -> None:
        self.apply(world, self.side, "expose", [self.candidates[0]])

    def apply(self, world: Field, side: str, verb: str, args: list[str]) -> None:
        assail(world, world.state.units[self.firer], world.state.units[args[0]], self.rof)

    def prompt(self, world: Field, side: str) -> Prompt:
        firer = world.told(world.state.units[self.firer])
        return Prompt(
            f"The {firer} attacks in melee. Which of your units takes it?", "34.21", standing=("melee",)
        )

    def offers(self, world: Field, side: str) -> Iterator[Offer]:
        firer = world.state.units[self.firer]
        for unit in world.among(self.candidates):
            odds = shots.melee_odds(world, firer, unit)
            chance = percent(odds.outcomes[0].chance)
            text = f"{world.name(unit.type)}{', already hit' * is_hit(unit)}: {chance} to be hit"
            yield Offer(f"expose {unit.id}", text, odds=odds, involves=(unit.id,))


class MineAttack(Step[Field], frozen=True, tag="mine-attack"):
    victim: str

    def run(self, world: Field) -> None:
        for unit in world.among([self.victim]):
            world.say(f"Mines attack the {world.told(unit)}.", "aid/mines", None, "battle", path=[unit.hex])
            assail(world, None, unit)
