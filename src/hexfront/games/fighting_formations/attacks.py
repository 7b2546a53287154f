"""Rolling for direct fire and melee (34.14 to 34.24)."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.core.hexes import Hex, label
from hexfront.core.scene import Offer, Prompt
from hexfront.core.steps import Choice, Step
from hexfront.games.fighting_formations import hands, shots
from hexfront.games.fighting_formations.chances import percent
from hexfront.games.fighting_formations.fate import Cast, Faces
from hexfront.games.fighting_formations.field import Field
from hexfront.games.fighting_formations.losses import hit
from hexfront.games.fighting_formations.sightings import reveal
from hexfront.games.fighting_formations.state import Sighting, Unit
from hexfront.games.fighting_formations.terms import ENEMY, NATION


def strike(field: Field, piece: Unit | Sighting) -> None:
    if isinstance(piece, Unit):
        hit(field, piece)
    else:
        reveal(field, piece)


def find(field: Field, id_: str) -> Unit | Sighting | None:
    return field.state.units.get(id_) or field.state.sightings.get(id_)


def told(field: Field, piece: Unit | Sighting) -> str:
    return f"{NATION[piece.side]} {shots.piece_name(field, piece)} at {label(piece.hex)}"


class Attack(Cast, frozen=True, kw_only=True):
    firer: str  # empty for mines
    size: int
    hindrance: int
    rof: int = 0  # above zero only for a reaction that can leave the unit Spent

    def sizes(self, field: Field) -> Faces:
        return self.size, self.size

    def spends(self, faces: Faces) -> bool:
        return min(faces) <= self.rof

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


class Incoming(Step[Field], frozen=True, tag="incoming"):
    """Each side under fire may react, the inactive one first (10). The active one rolls first (34.15)."""

    attacker: str
    origin: Hex
    target: Hex
    ammo: str
    op: bool
    total: int
    asking: tuple[str, ...]
    bonuses: tuple[tuple[str, int], ...] = ()

    def pieces(self, field: Field) -> list[tuple[Unit | Sighting, int]]:
        return [
            (piece, defence + sum(bonus for side, bonus in self.bonuses if _ducks(field, piece, side)))
            for piece, defence in shots.defenders(field, self.origin, self.target, self.ammo, self.op)
        ]

    def decider(self, world: Field) -> str | None:
        return self.asking[0] if self.asking else None

    def actions(self, world: Field) -> list[str]:
        side = self.asking[0]
        if hands.may_hold(world, side, "cover") and any(
            _ducks(world, each, side) for each, _ in self.pieces(world)
        ):
            return ["decline", *hands.plays(world, side, "cover")]
        return []

    def run(self, world: Field) -> None:
        if self.asking:
            world.then(replace(self, asking=self.asking[1:]))
            return
        pieces = sorted(
            self.pieces(world), key=lambda each: (each[0].side != world.state.active, not _is_hit(each[0]))
        )
        world.then(
            *(
                Defence(
                    side=each.side,
                    piece=each.id,
                    value=value,
                    total=self.total,
                    friendly=each.side == self.attacker,
                )
                for each, value in pieces
            )
        )

    def apply(self, world: Field, side: str, verb: str, args: list[str]) -> None:
        if verb == "decline":
            self.run(world)
        else:
            world.then(replace(self, bonuses=(*self.bonuses, (side, hands.play(world, side, *args).amount))))

    def prompt(self, world: Field, side: str) -> Prompt:
        text = f"An attack total of {self.total} falls on {label(self.target)}. Play a card before you roll?"
        return Prompt(text, "10", standing=("cards",))

    def offers(self, world: Field, side: str) -> Iterator[Offer]:
        yield Offer("decline", "Roll for defence", primary=True)
        yield from hands.play_offers(world, side, self.actions(world))


def _ducks(field: Field, piece: Unit | Sighting, side: str) -> bool:
    return piece.side == side and isinstance(piece, Unit) and field.types[piece.type].kind != "vehicle"


def _is_hit(piece: Unit | Sighting | None) -> bool:
    return isinstance(piece, Unit) and piece.hit is not None


class Defence(Cast, frozen=True, kw_only=True, tag="defence"):
    section = "34.15"
    piece: str
    value: int
    total: int
    friendly: bool = False  # the fire is its own side's

    def sizes(self, field: Field) -> Faces:
        return (10, 10) if find(field, self.piece) else ()

    def holds(self, faces: Faces) -> bool:
        return self.value + sum(faces) >= self.total

    def meaning(self, field: Field, faces: Faces) -> str:
        piece = find(field, self.piece)
        assert piece is not None
        result = "unharmed" if self.holds(faces) else "hit"
        return (
            f"the {told(field, piece)} defends with {self.value + sum(faces)} against {self.total}: {result}"
        )

    def loser(self, field: Field, faces: Faces) -> str:
        return self.against(self.holds(faces))

    def grave(self, field: Field) -> bool:
        return _is_hit(find(field, self.piece))

    def resolve(self, field: Field) -> None:
        if not self.holds(self.faces) and (piece := find(field, self.piece)):
            strike(field, piece)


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

    def grave(self, field: Field) -> bool:
        return _is_hit(field.state.units[self.victim])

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
            text = f"{world.name(unit.type)}{', already hit' * _is_hit(unit)}: {chance} to be hit"
            yield Offer(f"expose {unit.id}", text, odds=odds, involves=(unit.id,))


class MineAttack(Step[Field], frozen=True, tag="mine-attack"):
    victim: str

    def run(self, world: Field) -> None:
        for unit in world.among([self.victim]):
            world.say(f"Mines attack the {world.told(unit)}.", "aid/mines", None, "battle", path=[unit.hex])
            assail(world, None, unit)
