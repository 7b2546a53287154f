"""The Rally order (36)."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.errors import Refusal
from hexfront.games.fighting_formations.components.cards import Ability
from hexfront.games.fighting_formations.phases.anytime import Interruptible
from hexfront.games.fighting_formations.phases.fate import Faces, Roll
from hexfront.games.fighting_formations.rules import hands, shots
from hexfront.games.fighting_formations.rules.chances import at_least, die_size, percent
from hexfront.games.fighting_formations.rules.cover import cover
from hexfront.games.fighting_formations.rules.losses import eliminate
from hexfront.games.fighting_formations.state import Unit
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex, label
from hexfront.view.scene import Fact, Odds, Offer, Prompt

RALLIES, FAILS = "it rallies", "it does not rally"


def rally_dice(world: FormationsWorld, unit: Unit, bonus: int = 0) -> tuple[shots.Modifier, ...]:
    led = any(each.side == unit.side and each.hex == unit.hex for each in world.state.commands.values())
    causes = (
        (-2 * world.in_melee(unit), "In melee", "36"),
        (int(cover(world, unit)[0] > 0), "Cover", "24.3"),
        (int(led), "Command in its hex", "4.32"),
        (bonus, "Assets", "10"),
    )
    return tuple(cause for cause in causes if cause[0])


def rally_size(world: FormationsWorld, unit: Unit, bonus: int = 0) -> int:
    return die_size(sum(steps for steps, _, _ in rally_dice(world, unit, bonus)))


def rally_chance(world: FormationsWorld, unit: Unit, bonus: int = 0) -> float:
    return at_least(rally_size(world, unit, bonus), world.marker(unit).rally)


class Rallying(Interruptible, frozen=True, tag="rallying"):
    bonus: int = 0  # from cards, for the next roll

    def waiting(self, world: FormationsWorld) -> list[Unit]:
        return [unit for unit in world.state.units.values() if unit.active and unit.hit is not None]

    def choices(self, world: FormationsWorld) -> list[str]:
        actions = [f"rally {unit.id}" for unit in self.waiting(world)]
        return actions and [*actions, *hands.plays(world, self.side, "rally"), "end"]

    def choose(self, world: FormationsWorld, verb: str, args: list[str]) -> None:
        if verb == "play":
            world.then(replace(self, bonus=self.bonus + hands.play(world, self.side, *args).amount))
        elif verb == "rally":
            unit = world.state.units[args[0]]
            world.rest(unit)
            world.then(
                Rally(side=self.side, unit=unit.id, size=rally_size(world, unit, self.bonus)),
                Rallying(self.side),
            )

    def objection(self, world: FormationsWorld, verb: str, args: list[str]) -> Refusal | None:
        if verb == "rally" and args and args[0] in world.state.units:
            return Refusal("36", "Only an activated unit with a hit marker can try to rally, and only once")
        return None

    def pointing(self, world: FormationsWorld, at: Hex) -> str | None:
        actions = [f"rally {unit.id}" for unit in world.stack(at) if unit.side == self.side]
        return max(actions, key=world.legal(self.side).__contains__, default=None)

    def ask(self, world: FormationsWorld) -> Prompt:
        return Prompt(
            f"Choose a unit to rally.{f' The next roll has +{self.bonus}D.' * bool(self.bonus)}", "36"
        )

    def options(self, world: FormationsWorld) -> Iterator[Offer]:
        for unit in self.waiting(world):
            face, chance = world.marker(unit), rally_chance(world, unit, self.bonus)
            facts = (
                Fact(face.name, f"{face.rally} or more", "36"),
                *shots.dice_facts(rally_dice(world, unit, self.bonus), "36"),
            )
            notes = (Fact("A red number", "failure eliminates it", "36"),) * face.red
            odds = Odds("Rally", facts, shots.two_outcomes(chance, RALLIES, FAILS, ("Rally", "Fail")), notes)
            text = f"{world.name(unit.type)} at {label(unit.hex)}: {percent(chance)}{', or lost' * face.red}"
            yield Offer(f"rally {unit.id}", text, odds=odds, group="Rally", involves=(unit.id,))
            yield Offer(
                f"rally {unit.id}", f"Rally the {world.name(unit.type)}", "select", piece=unit.id, odds=odds
            )
        yield from hands.play_offers(
            world, self.side, self.choices(world), lambda card: self._warning(world, card)
        )
        yield Offer("end", "End the order", confirm="Some activated units have not tried to rally.")

    def _warning(self, world: FormationsWorld, card: Ability) -> str:
        helps = any(
            rally_chance(world, unit, self.bonus + card.amount) > rally_chance(world, unit, self.bonus)
            for unit in self.waiting(world)
        )
        return "" if helps else "The card cannot raise the chance of any of these units."


class Rally(Roll, frozen=True, kw_only=True, tag="rally"):
    section = "36"
    unit: str
    size: int

    def sizes(self, world: FormationsWorld) -> Faces:
        return self.size, self.size

    def rallies(self, world: FormationsWorld, faces: Faces) -> bool:
        return sum(faces) >= world.marker(world.state.units[self.unit]).rally

    def meaning(self, world: FormationsWorld, faces: Faces) -> str:
        unit = world.state.units[self.unit]
        result = "rallies" if self.rallies(world, faces) else "fails"
        return f"the {world.describe(unit)} needs {world.marker(unit).rally}, and {result}"

    def loser(self, world: FormationsWorld, faces: Faces) -> str:
        return self.against(self.rallies(world, faces))

    def subject(self) -> str:
        return self.unit

    def risks_a_loss(self, world: FormationsWorld) -> bool:
        return world.marker(world.state.units[self.unit]).red

    def resolve(self, world: FormationsWorld) -> None:
        unit = world.state.units[self.unit]
        if self.rallies(world, self.faces):
            world.update(unit, hit=None)
        elif self.risks_a_loss(world):
            eliminate(world, unit, "fails against a red rally number", "36")
