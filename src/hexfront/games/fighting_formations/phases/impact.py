"""Where a barrage falls, and its roll against each piece (26.24 to 26.6)."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.engine.steps import Choice
from hexfront.games.fighting_formations.phases.fate import Faces, Roll
from hexfront.games.fighting_formations.rules import targets
from hexfront.games.fighting_formations.rules.chances import at_least, percent
from hexfront.games.fighting_formations.rules.cover import cover
from hexfront.games.fighting_formations.rules.losses import destroy_fortification
from hexfront.games.fighting_formations.state import Sighting, Unit, Work
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex, label
from hexfront.view.scene import Offer, Prompt
from hexfront.view.words import sentence

Target = Unit | Sighting | Work


def target_number(world: FormationsWorld, weapon_name: str, piece: Target) -> int | None:
    weapon = world.components.weapons[weapon_name]
    if isinstance(piece, Work):
        return weapon.numbers.get(piece.kind)
    number = weapon.numbers.get(world.types[piece.type].barrage if isinstance(piece, Unit) else "soft")
    if number is None:
        return None
    return (
        number + cover(world, piece, barrage=True)[0] + weapon.terrain.get(world.board.terrain[piece.hex], 0)
    )


def pieces_at(world: FormationsWorld, at: Hex) -> list[Target]:
    return [*world.works_at(at), *world.stack(at), *world.sightings_at(at)]


def _find(world: FormationsWorld, id_: str) -> Target | None:
    return world.state.works.get(id_) or targets.find(world, id_)


def describe(world: FormationsWorld, piece: Target) -> str:
    return (
        f"{piece.kind} at {label(piece.hex)}" if isinstance(piece, Work) else targets.describe(world, piece)
    )


def bombard(world: FormationsWorld, side: str, weapon: str, area: tuple[Hex, ...]) -> None:
    """What is revealed, or is left of a platoon, is not on the list, and so is spared (26.6)."""
    under = [each for at in area for each in pieces_at(world, at)]
    pieces = [each for each in under if target_number(world, weapon, each) is not None]
    where = f"{label(area[0])}{' and the hexes around it' * (len(area) > 1)}"
    text = f"The barrage falls on {where}{', and finds nothing to harm' * (not pieces)}."
    world.say(text, "26.24", side, "battle", path=area[:1])
    world.then(Bombard(side, weapon, tuple(each.id for each in pieces), area))


class Swoop(Choice[FormationsWorld], frozen=True, tag="swoop"):
    """Aircraft strike the nearest occupied hex (26.24)."""

    weapon: str
    hexes: tuple[Hex, ...]

    def actions(self, world: FormationsWorld) -> list[str]:
        return [f"target {label(at)}" for at in self.hexes] if len(self.hexes) > 1 else []

    def run(self, world: FormationsWorld) -> None:
        if self.hexes:
            bombard(world, self.side, self.weapon, self.hexes)

    def apply(self, world: FormationsWorld, side: str, verb: str, args: list[str]) -> None:
        bombard(world, side, self.weapon, (int(args[0]),))

    def prompt(self, world: FormationsWorld, side: str) -> Prompt:
        return Prompt(
            "Several occupied hexes are equally near. Click the one that the aircraft strike.", "26.24"
        )

    def offers(self, world: FormationsWorld, side: str) -> Iterator[Offer]:
        for at in self.hexes:
            friends = any(
                not isinstance(piece, Work)
                and piece.side == side
                and target_number(world, self.weapon, piece) is not None
                for piece in pieces_at(world, at)
            )
            warning = "The aircraft will also strike your own pieces in that hex." if friends else ""
            yield Offer(
                f"target {label(at)}", f"Strike {label(at)}", "attack", hex=label(at), confirm=warning
            )


class Bombard(Choice[FormationsWorld], frozen=True, tag="bombard"):
    """The order matters: a fortification that falls first shelters nobody (26.3)."""

    weapon: str
    targets: tuple[str, ...]
    area: tuple[Hex, ...]
    in_order: bool = False

    def left(self, world: FormationsWorld) -> list[Target]:
        return [piece for id_ in self.targets if (piece := _find(world, id_))]

    def actions(self, world: FormationsWorld) -> list[str]:
        left = self.left(world)
        return [] if self.in_order or len(left) < 2 else ["proceed", *(f"strike {each.id}" for each in left)]

    def run(self, world: FormationsWorld) -> None:
        for piece in self.left(world)[:1]:
            self.apply(world, self.side, "strike", [piece.id])

    def apply(self, world: FormationsWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "proceed":
            world.then(replace(self, in_order=True))
        else:
            rest = tuple(id_ for id_ in self.targets if id_ != args[0])
            world.then(Impact(side=side, weapon=self.weapon, piece=args[0]), replace(self, targets=rest))

    def prompt(self, world: FormationsWorld, side: str) -> Prompt:
        return Prompt("The barrage rolls against every piece under it, in the order that you choose.", "26.3")

    def offers(self, world: FormationsWorld, side: str) -> Iterator[Offer]:
        yield Offer("proceed", "Roll for them all, fortifications first", primary=True)
        for piece in self.left(world):
            chance = percent(at_least(20, target_number(world, self.weapon, piece) or 0))
            yield Offer(
                f"strike {piece.id}", f"{sentence(describe(world, piece))}: {chance}", group="Or first"
            )


class Impact(Roll, frozen=True, kw_only=True, tag="impact"):
    section = "26.5"
    weapon: str
    piece: str

    def sizes(self, world: FormationsWorld) -> Faces:
        return 20, 20

    def target(self, world: FormationsWorld) -> tuple[Target, int]:
        piece = _find(world, self.piece)
        assert piece is not None
        return piece, target_number(world, self.weapon, piece) or 0

    def meaning(self, world: FormationsWorld, faces: Faces) -> str:
        piece, number = self.target(world)
        result = "a hit" if sum(faces) >= number else "a miss"
        return f"the barrage needs {number} against the {describe(world, piece)}: {result}"

    def loser(self, world: FormationsWorld, faces: Faces) -> str:
        piece, number = self.target(world)
        friendly = not isinstance(piece, Work) and piece.side == self.side
        return self.against((sum(faces) >= number) != friendly)

    def subject(self) -> str:
        return self.piece

    def risks_a_loss(self, world: FormationsWorld) -> bool:
        piece, _ = self.target(world)
        return isinstance(piece, Unit) and piece.hit is not None

    def resolve(self, world: FormationsWorld) -> None:
        piece, number = self.target(world)
        if sum(self.faces) < number:
            return
        if isinstance(piece, Work):
            destroy_fortification(world, piece, "26.5")
        else:
            targets.strike(world, piece)
