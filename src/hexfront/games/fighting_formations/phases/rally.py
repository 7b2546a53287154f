"""The Rally order (36)."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.errors import Refusal
from hexfront.games.fighting_formations.components.cards import Ability
from hexfront.games.fighting_formations.phases.anytime import Open
from hexfront.games.fighting_formations.phases.fate import Cast, Faces
from hexfront.games.fighting_formations.rules import hands, shots
from hexfront.games.fighting_formations.rules.chances import at_least, die_size, percent
from hexfront.games.fighting_formations.rules.cover import cover
from hexfront.games.fighting_formations.rules.losses import eliminate
from hexfront.games.fighting_formations.state import Unit
from hexfront.games.fighting_formations.world import Field
from hexfront.hexmap.coordinates import Hex, label
from hexfront.view.scene import Fact, Odds, Offer, Prompt

RALLIES, FAILS = "it rallies", "it does not rally"


def rally_dice(field: Field, unit: Unit, bonus: int = 0) -> tuple[shots.Modifier, ...]:
    led = any(each.side == unit.side and each.hex == unit.hex for each in field.state.commands.values())
    causes = (
        (-2 * field.in_melee(unit), "In melee", "36"),
        (int(cover(field, unit)[0] > 0), "Cover", "24.3"),
        (int(led), "Command in its hex", "4.32"),
        (bonus, "Assets", "10"),
    )
    return tuple(cause for cause in causes if cause[0])


def rally_size(field: Field, unit: Unit, bonus: int = 0) -> int:
    return die_size(sum(steps for steps, _, _ in rally_dice(field, unit, bonus)))


def rally_chance(field: Field, unit: Unit, bonus: int = 0) -> float:
    return at_least(rally_size(field, unit, bonus), field.marker(unit).rally)


class Rallying(Open, frozen=True, tag="rallying"):
    bonus: int = 0  # from cards, for the next roll

    def waiting(self, field: Field) -> list[Unit]:
        return [unit for unit in field.state.units.values() if unit.active and unit.hit is not None]

    def choices(self, field: Field) -> list[str]:
        actions = [f"rally {unit.id}" for unit in self.waiting(field)]
        return actions and [*actions, *hands.plays(field, self.side, "rally"), "end"]

    def choose(self, field: Field, verb: str, args: list[str]) -> None:
        if verb == "play":
            field.then(replace(self, bonus=self.bonus + hands.play(field, self.side, *args).amount))
        elif verb == "rally":
            unit = field.state.units[args[0]]
            field.rest(unit)
            field.then(
                Rally(side=self.side, unit=unit.id, size=rally_size(field, unit, self.bonus)),
                Rallying(self.side),
            )

    def objection(self, field: Field, verb: str, args: list[str]) -> Refusal | None:
        if verb == "rally" and args and args[0] in field.state.units:
            return Refusal("36", "Only an activated unit with a hit marker can try to rally, and only once")
        return None

    def pointing(self, field: Field, at: Hex) -> str | None:
        actions = [f"rally {unit.id}" for unit in field.stack(at) if unit.side == self.side]
        return max(actions, key=field.legal(self.side).__contains__, default=None)

    def ask(self, field: Field) -> Prompt:
        return Prompt(
            f"Choose a unit to rally.{f' The next roll has +{self.bonus}D.' * bool(self.bonus)}", "36"
        )

    def options(self, field: Field) -> Iterator[Offer]:
        for unit in self.waiting(field):
            face, chance = field.marker(unit), rally_chance(field, unit, self.bonus)
            facts = (
                Fact(face.name, f"{face.rally} or more", "36"),
                *shots.dice_facts(rally_dice(field, unit, self.bonus), "36"),
            )
            notes = (Fact("A red number", "failure eliminates it", "36"),) * face.red
            odds = Odds("Rally", facts, shots.two_outcomes(chance, RALLIES, FAILS, ("Rally", "Fail")), notes)
            text = f"{field.name(unit.type)} at {label(unit.hex)}: {percent(chance)}{', or lost' * face.red}"
            yield Offer(f"rally {unit.id}", text, odds=odds, group="Rally", involves=(unit.id,))
            yield Offer(
                f"rally {unit.id}", f"Rally the {field.name(unit.type)}", "select", piece=unit.id, odds=odds
            )
        yield from hands.play_offers(
            field, self.side, self.choices(field), lambda card: self._warning(field, card)
        )
        yield Offer("end", "End the order", confirm="Some activated units have not tried to rally.")

    def _warning(self, field: Field, card: Ability) -> str:
        helps = any(
            rally_chance(field, unit, self.bonus + card.amount) > rally_chance(field, unit, self.bonus)
            for unit in self.waiting(field)
        )
        return "" if helps else "The card cannot raise the chance of any of these units."


class Rally(Cast, frozen=True, kw_only=True, tag="rally"):
    section = "36"
    unit: str
    size: int

    def sizes(self, field: Field) -> Faces:
        return self.size, self.size

    def rallies(self, field: Field, faces: Faces) -> bool:
        return sum(faces) >= field.marker(field.state.units[self.unit]).rally

    def meaning(self, field: Field, faces: Faces) -> str:
        unit = field.state.units[self.unit]
        result = "rallies" if self.rallies(field, faces) else "fails"
        return f"the {field.told(unit)} needs {field.marker(unit).rally}, and {result}"

    def loser(self, field: Field, faces: Faces) -> str:
        return self.against(self.rallies(field, faces))

    def subject(self) -> str:
        return self.unit

    def grave(self, field: Field) -> bool:
        return field.marker(field.state.units[self.unit]).red

    def resolve(self, field: Field) -> None:
        unit = field.state.units[self.unit]
        if self.rallies(field, self.faces):
            field.update(unit, hit=None)
        elif self.grave(field):
            eliminate(field, unit, "fails against a red rally number", "36")
