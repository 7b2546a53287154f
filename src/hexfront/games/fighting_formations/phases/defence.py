"""The defence rolls against direct fire, and their order (34.15, 34.16)."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.engine.steps import Choice, Step
from hexfront.games.fighting_formations.components.cards import Ability
from hexfront.games.fighting_formations.constants import ENEMY
from hexfront.games.fighting_formations.phases.fate import Faces, Roll
from hexfront.games.fighting_formations.phases.sightings import reveal
from hexfront.games.fighting_formations.rules import hands, shots
from hexfront.games.fighting_formations.rules.chances import at_least, percent
from hexfront.games.fighting_formations.rules.losses import hit, take_ground
from hexfront.games.fighting_formations.rules.targets import describe, find, is_hit
from hexfront.games.fighting_formations.state import Sighting, Unit
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex, label
from hexfront.view.scene import Offer, Prompt


class Incoming(Step[FormationsWorld], frozen=True, tag="incoming"):
    """Each side under fire may react, the inactive one first (10). The active one rolls first (34.15)."""

    attacker: str
    origin: Hex
    target: Hex
    ammo: str
    op: bool
    total: int
    asking: tuple[str, ...]
    bonuses: tuple[tuple[str, int], ...] = ()

    def pieces(self, world: FormationsWorld) -> list[tuple[Unit | Sighting, int]]:
        return [
            (
                piece,
                defence + sum(bonus for side, bonus in self.bonuses if _can_take_cover(world, piece, side)),
            )
            for piece, defence in shots.defenders(world, self.origin, self.target, self.ammo, self.op)
        ]

    def decider(self, world: FormationsWorld) -> str | None:
        return self.asking[0] if self.asking else None

    def actions(self, world: FormationsWorld) -> list[str]:
        side = self.asking[0]
        if hands.may_hold(world, side, "cover") and any(
            _can_take_cover(world, each, side) for each, _ in self.pieces(world)
        ):
            return ["decline", *hands.plays(world, side, "cover")]
        return []

    def run(self, world: FormationsWorld) -> None:
        if self.asking:
            world.then(replace(self, asking=self.asking[1:]))
            return
        pieces, active = sorted(self.pieces(world), key=lambda each: not is_hit(each[0])), world.state.active
        steps: list[Step[FormationsWorld]] = []
        for side in (active, ENEMY[active]):
            rolls = [
                Defence(
                    side=side, piece=each.id, value=value, total=self.total, friendly=side == self.attacker
                )
                for each, value in pieces
                if each.side == side
            ]
            steps += [DefenceOrder(side, tuple(rolls))] if _order_matters(world, rolls) else rolls
        world.then(*steps)

    def apply(self, world: FormationsWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "decline":
            self.run(world)
        else:
            world.then(replace(self, bonuses=(*self.bonuses, (side, hands.play(world, side, *args).amount))))

    def prompt(self, world: FormationsWorld, side: str) -> Prompt:
        text = f"An attack total of {self.total} falls on {label(self.target)}. Play a card before you roll?"
        return Prompt(text, "10", standing=("cards",))

    def offers(self, world: FormationsWorld, side: str) -> Iterator[Offer]:
        yield Offer("decline", "Roll for defence", primary=True)
        yield from hands.play_offers(
            world, side, self.actions(world), lambda card: self._warning(world, card)
        )

    def _warning(self, world: FormationsWorld, card: Ability) -> str:
        values = [
            value for piece, value in self.pieces(world) if _can_take_cover(world, piece, self.asking[0])
        ]
        helps = any(_risk(value + card.amount, self.total) < _risk(value, self.total) for value in values)
        return "" if helps else "The card cannot change the result of any of your rolls."


def _can_take_cover(world: FormationsWorld, piece: Unit | Sighting, side: str) -> bool:
    return piece.side == side and isinstance(piece, Unit) and world.types[piece.type].kind != "vehicle"


def _risk(value: int, total: int) -> float:
    """The chance to be hit. It is exactly 0 or 1 where the dice cannot change the result."""
    return round(1 - at_least(10, total - value), 9)


class Defence(Roll, frozen=True, kw_only=True, tag="defence"):
    section = "34.15"
    piece: str
    value: int
    total: int
    friendly: bool = False  # the fire is its own side's

    def sizes(self, world: FormationsWorld) -> Faces:
        return (10, 10) if find(world, self.piece) else ()

    @property
    def risk(self) -> float:
        return _risk(self.value, self.total)

    def holds(self, faces: Faces) -> bool:
        return self.value + sum(faces) >= self.total

    def meaning(self, world: FormationsWorld, faces: Faces) -> str:
        piece = find(world, self.piece)
        assert piece is not None
        result, total = "unharmed" if self.holds(faces) else "hit", self.value + sum(faces)
        return f"the {describe(world, piece)} defends with {total} against {self.total}: {result}"

    def loser(self, world: FormationsWorld, faces: Faces) -> str:
        return self.against(self.holds(faces))

    def subject(self) -> str:
        return self.piece

    def risks_a_loss(self, world: FormationsWorld) -> bool:
        return is_hit(find(world, self.piece))

    def resolve(self, world: FormationsWorld) -> None:
        if (piece := find(world, self.piece)) is None:
            return
        if not self.holds(self.faces):
            if isinstance(piece, Unit):
                hit(world, piece, yields_hex=False)
            else:
                reveal(world, piece)
        # The losses of one attack are simultaneous, so a unit that it also destroys takes nothing (34.16).
        if not _may_be_emptied(world, piece.hex):
            take_ground(world, piece.hex)


class DefenceOrder(Choice[FormationsWorld], frozen=True, tag="defence-order"):
    """The owner says which piece rolls next (34.15). It is asked only while the order matters."""

    rolls: tuple[Defence, ...]

    def left(self, world: FormationsWorld) -> list[Defence]:
        return [roll for roll in self.rolls if find(world, roll.piece)]

    def actions(self, world: FormationsWorld) -> list[str]:
        left = self.left(world)
        return ["proceed", *(f"defend {roll.piece}" for roll in left)] if _order_matters(world, left) else []

    def run(self, world: FormationsWorld) -> None:
        world.then(*self.rolls)

    def apply(self, world: FormationsWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "proceed":
            self.run(world)
        else:
            first = next(roll for roll in self.rolls if roll.piece == args[0])
            world.then(first, replace(self, rolls=tuple(roll for roll in self.rolls if roll is not first)))

    def prompt(self, world: FormationsWorld, side: str) -> Prompt:
        text = f"An attack total of {self.rolls[0].total} falls on your pieces. Which rolls first?"
        return Prompt(text, "34.15", standing=("defence",))

    def offers(self, world: FormationsWorld, side: str) -> Iterator[Offer]:
        detail = "The order matters because Fate can change only the last roll."
        yield Offer("proceed", "Roll for them all, hit units first", detail=detail, primary=True)
        for roll in self.left(world):
            piece = find(world, roll.piece)
            assert piece is not None
            marker = world.marker(piece).name if isinstance(piece, Unit) else ""
            name = f"{marker} {shots.piece_name(world, piece)}".strip()
            text = f"{name}: {percent(roll.risk)} to be hit"
            yield Offer(f"defend {piece.id}", text, group="Or first")


def _order_matters(world: FormationsWorld, rolls: list[Defence]) -> bool:
    """For Fate, which takes one roll at a time (9.1), or for the cup, which gets a lost squad's marker (5.3).

    Sighting markers all count as different, so that the question does not tell what they hide.
    """
    risks = [(find(world, roll.piece), roll) for roll in rolls if roll.risk]
    kinds = {
        (replace(piece, id="") if isinstance(piece, Unit) else piece, roll.value) for piece, roll in risks
    }
    if len(kinds) < 2:
        return False
    if any(roll.risk < 1 for _, roll in risks):
        return True
    units = [piece for piece, _ in risks if isinstance(piece, Unit)]
    return any(_last_hit(world, unit) for unit in units) and any(unit.hit is None for unit in units)


def _last_hit(world: FormationsWorld, unit: Unit) -> bool:
    """Whether one more hit takes it off the map (3.31)."""
    return unit.hit is not None and world.types[unit.type].squads == 1


def _may_be_emptied(world: FormationsWorld, at: Hex) -> bool:
    """Whether the defence rolls that are still to come could take every unit that is left in the hex."""
    waiting = [step for step in world.steps if isinstance(step, Defence)]
    waiting += [roll for step in world.steps if isinstance(step, DefenceOrder) for roll in step.rolls]
    at_risk = {roll.piece for roll in waiting if roll.risk}
    return all(unit.id in at_risk and _last_hit(world, unit) for unit in world.stack(at))
