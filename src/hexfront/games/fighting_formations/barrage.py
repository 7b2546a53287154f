"""Barrages (26)."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from hexfront.core.errors import Refusal
from hexfront.core.grid import HexSet
from hexfront.core.hexes import Hex, distance, label, parse_hex, step
from hexfront.core.scene import Offer, Prompt
from hexfront.core.steps import Choice
from hexfront.core.words import sentence
from hexfront.games.fighting_formations import attacks, hands
from hexfront.games.fighting_formations.chances import at_least, percent
from hexfront.games.fighting_formations.cover import cover
from hexfront.games.fighting_formations.fate import Cast, Faces
from hexfront.games.fighting_formations.field import Field
from hexfront.games.fighting_formations.kit.cards import Ability
from hexfront.games.fighting_formations.kit.sight import in_front
from hexfront.games.fighting_formations.losses import raze
from hexfront.games.fighting_formations.state import Sighting, Unit, Work
from hexfront.games.fighting_formations.terms import ENEMY, FULL_SMOKE, NATION

Target = Unit | Sighting | Work


class Call(Struct, frozen=True):
    weapon: str
    accuracy: int
    aim: Hex = 0
    smoke: bool = False


def spotted(field: Field, side: str, ability: Ability, spotter: str = "") -> HexSet:
    """All that the side's Command sees, with its infantry if the card says so; or else the one unit (26.1)."""
    sight, grid, seen = field.board.sight, field.board.grid, 0
    units = field.among([spotter])
    if not spotter:
        for command in field.state.commands.values():
            seen |= sight.seen_from(command.hex) if command.side == side else 0
        if ability.infantry_spots:
            units = [
                u for u in field.units_of(side) if u.hit is None and field.types[u.type].kind == "infantry"
            ]
    for unit in units:
        view = sight.seen_from(unit.hex)
        if work := field.casemate(unit):
            view = grid.set_of(at for at in grid.members(view) if in_front(unit.hex, work.facing or 0, at))
        seen |= view
    return seen


def landing(field: Field, aim: Hex, roll: int) -> Hex | None:
    grid = field.kit.accuracy
    at: Hex | None = aim
    for way in grid[max(1, min(roll, len(grid))) - 1]:
        at = step(at, way) if at is not None else None
    return at if at in field.board.terrain else None


def target_number(field: Field, weapon_name: str, piece: Target) -> int | None:
    weapon = field.kit.weapons[weapon_name]
    if isinstance(piece, Work):
        return weapon.numbers.get(piece.kind)
    number = weapon.numbers.get(field.types[piece.type].barrage if isinstance(piece, Unit) else "soft")
    if number is None:
        return None
    return (
        number + cover(field, piece, barrage=True)[0] + weapon.terrain.get(field.board.terrain[piece.hex], 0)
    )


def pieces_at(field: Field, at: Hex) -> list[Target]:
    return [*field.works_at(at), *field.stack(at), *field.sightings_at(at)]


def _find(field: Field, id_: str) -> Target | None:
    return field.state.works.get(id_) or attacks.find(field, id_)


def _told(field: Field, piece: Target) -> str:
    return f"{piece.kind} at {label(piece.hex)}" if isinstance(piece, Work) else attacks.told(field, piece)


class Spot(Choice[Field], frozen=True, tag="spot"):
    ability: Ability
    spotter: str = ""
    smoke: bool = False
    plotted: bool = False

    @property
    def accuracy(self) -> int:
        return (self.ability.plotted or 0) if self.plotted else self.ability.amount

    def actions(self, world: Field) -> list[str]:
        seen = spotted(world, self.side, self.ability, self.spotter)
        actions = [f"target {label(at)}" for at in world.board.grid.members(seen)]
        if self.ability.smoke and not self.smoke:
            actions.append("smoke")
        if self.ability.plotted is not None and not self.plotted and world.state.fate == self.side:
            actions.append("plot")
        return actions

    def apply(self, world: Field, side: str, verb: str, args: list[str]) -> None:
        if verb != "target":
            world.then(replace(self, smoke=True) if verb == "smoke" else replace(self, plotted=True))
            return
        call = Call(self.ability.weapon, self.accuracy, int(args[0]), self.smoke)
        text = f"{NATION[side]} {call.weapon} {'lay Smoke on' if call.smoke else 'aim at'} {args[0]}."
        world.say(text, "26.1", side, "battle", path=[call.aim])
        if self.plotted:
            world.hand_over_fate()
            world.say("The fire is pre-plotted, at the price of the Fate card.", "26.22", side)
        world.then(Disrupt(ENEMY[side], call))

    def refuse(self, world: Field, side: str, verb: str, args: list[str]) -> Refusal | None:
        if verb == "target" and len(args) == 1 and parse_hex(args[0]) in world.board.terrain:
            return Refusal("26.1", f"No spotter has a line of sight to {args[0]}")
        if verb == "plot" and world.state.fate != side:
            return Refusal("26.22", "Pre-plotted fire costs the Fate card, which you do not hold")
        return None

    def intent(self, world: Field, side: str, hex_: Hex) -> str | None:
        return f"target {label(hex_)}" if hex_ in world.board.terrain else None

    def prompt(self, world: Field, side: str) -> Prompt:
        grid = world.kit.accuracy
        true = sum(not grid[min(roll + self.accuracy, len(grid)) - 1] for roll in range(1, 21)) / 20
        what = "Smoke" if self.smoke else self.ability.weapon
        return Prompt(
            f"Click the hex to aim the {what} at. It lands true {percent(true)} of the time.", "26.1"
        )

    def offers(self, world: Field, side: str) -> Iterator[Offer]:
        for action in self.actions(world):
            if action == "smoke":
                yield Offer(action, "Fire Smoke instead", section="26.23")
            elif action == "plot":
                yield Offer(action, f"Give up Fate for accuracy {self.ability.plotted:+}", section="26.22")
            else:
                at = action.split()[1]
                risks = (
                    []
                    if self.smoke
                    else [
                        f"{sentence(_told(world, piece))}: {percent(at_least(20, number))} if the barrage covers it."
                        for piece in pieces_at(world, int(at))
                        if (number := target_number(world, self.ability.weapon, piece)) is not None
                    ]
                )
                yield Offer(
                    action, f"Aim at {at}", "attack" if risks else "place", hex=at, detail=" ".join(risks)
                )


class Disrupt(Choice[Field], frozen=True, tag="disrupt"):
    call: Call

    def actions(self, world: Field) -> list[str]:
        asked = hands.may_hold(world, self.side, "disrupt")
        return ["decline", *hands.plays(world, self.side, "disrupt")] if asked else []

    def run(self, world: Field) -> None:
        world.then(Accuracy(side=ENEMY[self.side], call=self.call))

    def apply(self, world: Field, side: str, verb: str, args: list[str]) -> None:
        if verb == "decline":
            self.run(world)
        else:
            accuracy = self.call.accuracy - hands.play(world, side, *args).amount
            world.then(replace(self, call=replace(self.call, accuracy=accuracy)))

    def prompt(self, world: Field, side: str) -> Prompt:
        text = f"A barrage is aimed at {label(self.call.aim)}. Play a card before its accuracy roll?"
        return Prompt(text, "10", standing=("cards",))

    def offers(self, world: Field, side: str) -> Iterator[Offer]:
        yield Offer("decline", "Let it come", primary=True)
        yield from hands.play_offers(world, side, self.actions(world))


class Accuracy(Cast, frozen=True, kw_only=True, tag="accuracy"):
    section = "26.2"
    call: Call

    def sizes(self, field: Field) -> Faces:
        return (20,)

    def lands(self, field: Field, faces: Faces) -> Hex | None:
        return landing(field, self.call.aim, faces[0] + self.call.accuracy)

    def meaning(self, field: Field, faces: Faces) -> str:
        at = self.lands(field, faces)
        where = "off the map" if at is None else "on target" if at == self.call.aim else f"at {label(at)}"
        return f"with accuracy {self.call.accuracy:+}, the spotting round lands {where}"

    def loser(self, field: Field, faces: Faces) -> str:
        return self.against(self.lands(field, faces) == self.call.aim)

    def resolve(self, field: Field) -> None:
        at, weapon = self.lands(field, self.faces), self.call.weapon
        if at is None:
            return
        area = (at, *field.board.grid.neighbours[at])
        if self.call.smoke:
            field.state.smoke.update({label(each): FULL_SMOKE for each in area})
            field.say(f"Smoke covers {label(at)} and the hexes around it.", "26.23", self.side, path=[at])
        elif field.kit.weapons[weapon].aircraft:
            occupied = sorted({*field.stacks, *(each.hex for each in field.state.sightings.values())})
            nearest = min((distance(at, each) for each in occupied), default=0)
            field.then(
                Swoop(self.side, weapon, tuple(each for each in occupied if distance(at, each) == nearest))
            )
        else:
            _bombard(field, self.side, weapon, area)


def _bombard(field: Field, side: str, weapon: str, area: tuple[Hex, ...]) -> None:
    """What is revealed, or is left of a platoon, is not on the list, and so is spared (26.6)."""
    pieces = [each for at in area for each in pieces_at(field, at) if target_number(field, weapon, each)]
    field.say(f"The barrage falls on {label(area[0])}.", "26.24", side, "battle", path=area[:1])
    field.then(Bombard(side, weapon, tuple(each.id for each in pieces), area))


class Swoop(Choice[Field], frozen=True, tag="swoop"):
    """Aircraft strike the nearest occupied hex (26.24)."""

    weapon: str
    hexes: tuple[Hex, ...]

    def actions(self, world: Field) -> list[str]:
        return [f"target {label(at)}" for at in self.hexes] if len(self.hexes) > 1 else []

    def run(self, world: Field) -> None:
        if self.hexes:
            _bombard(world, self.side, self.weapon, self.hexes)

    def apply(self, world: Field, side: str, verb: str, args: list[str]) -> None:
        _bombard(world, side, self.weapon, (int(args[0]),))

    def prompt(self, world: Field, side: str) -> Prompt:
        return Prompt(
            "Several occupied hexes are equally near. Click the one that the aircraft strike.", "26.24"
        )

    def offers(self, world: Field, side: str) -> Iterator[Offer]:
        return (Offer(f"target {at}", f"Strike {at}", "attack", hex=at) for at in map(label, self.hexes))


class Bombard(Choice[Field], frozen=True, tag="bombard"):
    """The order matters: a fortification that falls first shelters nobody (26.3)."""

    weapon: str
    targets: tuple[str, ...]
    area: tuple[Hex, ...]
    in_order: bool = False

    def left(self, field: Field) -> list[Target]:
        return [piece for id_ in self.targets if (piece := _find(field, id_))]

    def actions(self, world: Field) -> list[str]:
        left = self.left(world)
        return [] if self.in_order or len(left) < 2 else ["proceed", *(f"strike {each.id}" for each in left)]

    def run(self, world: Field) -> None:
        for piece in self.left(world)[:1]:
            self.apply(world, self.side, "strike", [piece.id])

    def apply(self, world: Field, side: str, verb: str, args: list[str]) -> None:
        if verb == "proceed":
            world.then(replace(self, in_order=True))
        else:
            rest = tuple(id_ for id_ in self.targets if id_ != args[0])
            world.then(Impact(side=side, weapon=self.weapon, piece=args[0]), replace(self, targets=rest))

    def prompt(self, world: Field, side: str) -> Prompt:
        return Prompt("The barrage rolls against every piece under it, in the order that you choose.", "26.3")

    def offers(self, world: Field, side: str) -> Iterator[Offer]:
        yield Offer("proceed", "Roll for them all, fortifications first", primary=True)
        for piece in self.left(world):
            chance = percent(at_least(20, target_number(world, self.weapon, piece) or 0))
            yield Offer(f"strike {piece.id}", f"{sentence(_told(world, piece))}: {chance}", group="Or first")


class Impact(Cast, frozen=True, kw_only=True, tag="impact"):
    section = "26.5"
    weapon: str
    piece: str

    def sizes(self, field: Field) -> Faces:
        return 20, 20

    def target(self, field: Field) -> tuple[Target, int]:
        piece = _find(field, self.piece)
        assert piece is not None
        return piece, target_number(field, self.weapon, piece) or 0

    def meaning(self, field: Field, faces: Faces) -> str:
        piece, number = self.target(field)
        return f"against the {_told(field, piece)} it needs {number}: {'a hit' if sum(faces) >= number else 'a miss'}"

    def loser(self, field: Field, faces: Faces) -> str:
        piece, number = self.target(field)
        friendly = not isinstance(piece, Work) and piece.side == self.side
        return self.against((sum(faces) >= number) != friendly)

    def grave(self, field: Field) -> bool:
        piece, _ = self.target(field)
        return isinstance(piece, Unit) and piece.hit is not None

    def resolve(self, field: Field) -> None:
        piece, number = self.target(field)
        if sum(self.faces) < number:
            return
        if isinstance(piece, Work):
            raze(field, piece, "26.5")
        else:
            attacks.strike(field, piece)
