"""The dice and the chance of a rally (36)."""

from hexfront.games.fighting_formations.rules import shots
from hexfront.games.fighting_formations.rules.chances import at_least, die_size
from hexfront.games.fighting_formations.rules.cover import cover
from hexfront.games.fighting_formations.state import Unit
from hexfront.games.fighting_formations.world import FormationsWorld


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
