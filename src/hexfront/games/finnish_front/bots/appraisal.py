"""What battles and hexes are worth, in points of combat strength."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Literal

from hexfront.games.finnish_front.bots.outlook import Outlook, progress
from hexfront.games.finnish_front.bots.parameters import FinnishFrontParameters
from hexfront.games.finnish_front.components import Components
from hexfront.games.finnish_front.components.counters import Counter
from hexfront.games.finnish_front.constants import ENEMY, SIDES
from hexfront.games.finnish_front.rules import combat, victory
from hexfront.games.finnish_front.rules.combat import open_tables
from hexfront.games.finnish_front.rules.supply import supplied_area
from hexfront.games.finnish_front.state import Unit
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, label
from hexfront.hexmap.hex_sets import HexSet

Stance = Literal["free", "fortified", "boxed"]  # whether beaten defenders retreat, stay, or have no way out


def result_worth(
    code: str,
    attack: float,
    defence: float,
    ratings: tuple[int, int],
    prize: float,
    stance: Stance,
    weights: tuple[float, float],
) -> float:
    """To the attacker, given what each side's units are worth, their ratings, and the worth of the hex."""
    ours, theirs = (1 - min(rating, 6) / 6 for rating in ratings)
    stronger = attack > defence
    attack, defence = attack * weights[0], defence * weights[1]
    stands = stance == "fortified"
    driven = 0.0 if stands else prize + 0.15 * defence
    if stance == "boxed" and code in ("BT", "DD", "DP", "DW", "MA", "MD"):
        return prize + defence - (code == "MD") * min(attack, max(2.0, attack / 4))
    match code:
        case "AE":
            return -attack
        case "AD" | "AT":
            return -attack * (ours + (0.2 if code == "AT" else 0.05))
        case "AP" | "AW":
            return -attack * (0.2 if code == "AP" else 0.04)
        case "BB":
            return 0.5 * prize - 0.2 * defence if stronger else -0.2 * attack
        case "BT" | "DD":
            return defence * theirs + (prize * theirs if stands else driven)
        case "DE":
            return defence + prize
        case "MD":
            return driven - min(attack, max(2.0, attack / 4))
        case "MA":
            return driven + min(defence, 2.5)
    return driven * (1.3 if code == "DP" else 1)


@lru_cache(maxsize=4096)
def _column_worth(
    components: Components,
    table: str,
    column: int,
    stakes: tuple[float, ...],
    ratings: tuple[int, int],
    stance: Stance,
    weights: tuple[float, float],
) -> float:
    (attack, defence, prize), rows = stakes, components.tables[table].cells.values()
    total = sum(result_worth(row[column], attack, defence, ratings, prize, stance, weights) for row in rows)
    return total / len(rows)


class Appraisal:
    """The enemy's hidden units are as the sampled game has them, but count as an average of them all."""

    def __init__(self, world: FinnishFrontWorld, side: str, parameters: FinnishFrontParameters) -> None:
        self.parameters = parameters
        self.world, self.side, self.enemy = world, side, ENEMY[side]
        self._defences: dict[Hex, tuple[float, float, int, bool]] = {}
        self.tables = open_tables(world, side)

    @cached_property
    def supplied(self) -> dict[str, HexSet]:
        return {side: supplied_area(self.world, side) for side in SIDES}

    @cached_property
    def _average(self) -> float:
        hidden = [self.world.counters[unit.id].combat for unit in self.world.hidden(self.enemy)]
        return sum(hidden) / len(hidden) if hidden else 0.0

    def table_worth(
        self, table: str, column: int, *stakes: float, ratings: tuple[int, int], stance: Stance
    ) -> float:
        weights = self.parameters.own_losses, self.parameters.enemy_losses
        return _column_worth(self.world.components, table, column, stakes, ratings, stance, weights)

    @cached_property
    def prizes(self) -> dict[Hex, float]:
        """Places count for either side's conditions, the more so as few are needed."""
        world, parameters = self.world, self.parameters
        prizes = dict.fromkeys(world.board.places, parameters.place)
        urgency = max(0.2, 1 + parameters.late * progress(world) ** 2)
        for at in world.grid.members(world.board.areas[f"{self.side} supply"]):
            if at in prizes and world.board.places[at].kind == "city":
                prizes[at] += parameters.base
        for side in SIDES:
            own = parameters.own_first, parameters.own_second, parameters.own_third
            worths = (
                own
                if side == self.side
                else (parameters.enemy_first, parameters.enemy_second, parameters.enemy_third)
            )
            for worth, condition in zip(worths, victory.conditions(world, side), strict=True):
                missing = condition.need - condition.have
                close = 1.0 if -1 <= missing <= 1 else 0.8 if side == self.side or missing < 0 else 0.5
                for at in world.grid.members(condition.hexes):
                    prizes[at] += worth * close * urgency
        if parameters.leverage > 0:
            outlook = Outlook(world)
            for at, leverage in outlook.leverage().items():
                prizes[at] *= 1 - min(0.9, parameters.realism) * (1 - outlook.doubt(at))
                prizes[at] += parameters.leverage * leverage * urgency
        return prizes

    def owns(self, at: Hex) -> bool:
        return self.world.state.control[label(at)] == self.side

    def defence(self, at: Hex) -> tuple[float, float, int, bool]:
        """Of an enemy hex: its strength, worth and rating, and whether a fortress is seen there."""
        if at not in self._defences:
            world = self.world
            units = world.stack(at)
            shown = [world.counter(unit) for unit in units if world.shown(unit)]
            printed = sum(each.combat for each in shown) + self._average * (len(units) - len(shown))
            fed = bool(self.supplied[self.enemy] & world.grid.bit[at])
            rating = max((each.tactical for each in shown), default=2)
            fortress = any(each.static for each in shown)
            self._defences[at] = (
                printed * (1 if fed else 0.5),
                (printed + 0.5) * (1 if fed else self.parameters.trapped),
                rating,
                fortress,
            )
        return self._defences[at]

    def power(self, counter: Counter, at: Hex) -> float:
        return counter.combat * (1 if self.supplied[self.side] & self.world.grid.bit[at] else 0.5)

    def closed_by(self, hexes: HexSet) -> HexSet:
        """What units in these hexes would close to the enemy's supply lines."""
        return hexes | self.world.terrain_costs.ground(self.world.weather).beyond(hexes)

    def stance(self, targets: Sequence[Hex], hexes: HexSet, ratings: tuple[int, int]) -> Stance:
        """With our units in these hexes. A better rating than ours gets through a zone (11.3)."""
        if any(self.defence(at)[3] for at in targets):
            return "fortified"
        if not self.parameters.encircles:
            return "free"
        exits = self.world.terrain_costs.ground(self.world.weather).beyond(self.world.grid.set_of(targets))
        return "free" if exits & ~(hexes if ratings[1] > ratings[0] else self.closed_by(hexes)) else "boxed"

    def _cut_off(self, targets: Sequence[Hex], hexes: HexSet) -> list[tuple[float, float, int, bool]]:
        """The figures of each target, with supply as it would be if our units stood in these hexes."""
        now, then = self.supplied[self.enemy], supplied_area(self.world, self.enemy, self.closed_by(hexes))
        found = []
        for at in targets:
            (strength, worth, *rest), bit = self.defence(at), self.world.grid.bit[at]
            change = bool(now & bit) - bool(then & bit)
            found.append(
                (strength / 2**change, worth * self.parameters.trapped**change, rest[0], bool(rest[1]))
            )
        return found

    def attack_worth(
        self,
        force: Sequence[tuple[Counter, Hex]],
        targets: Sequence[Hex],
        air: int = 0,
        others: HexSet | None = None,
    ) -> float:
        """`others` are the hexes in which our other units will stand, if not as now."""
        world, origins = self.world, list({at: None for _, at in force})
        hexes = (world.occupied[self.side] if others is None else others) | world.grid.set_of(origins)
        encircling = self.parameters.encircles and others is not None
        figures = self._cut_off(targets, hexes) if encircling else [self.defence(at) for at in targets]
        fortress = any(each[3] for each in figures)
        shifts = combat.ground_shifts(world, origins, targets)
        hills = any(world.board.terrain[at] in ("mountain", "rough") for at in targets)
        extra = (
            air
            - (fortress or any(map(world.dug_in, targets)))
            + (hills and any(each.type == "mountain" for each, _ in force))
        )
        strength = sum(self.power(counter, at) for counter, at in force)
        assessment = combat.Assessment(
            round(10 * strength), round(10 * sum(each[0] for each in figures)), (*shifts, (extra, "", ""))
        )
        fed, trapped = self.supplied[self.side], self.parameters.own_trapped
        printed = sum(counter.combat * (1 if fed & world.grid.bit[at] else trapped) for counter, at in force)
        stakes = (
            printed + 0.5,
            round(sum(each[1] for each in figures)),
            round(self.parameters.ground + sum(self.prizes.get(at, 0) for at in targets)),
        )
        ratings = max(force, key=lambda each: each[0].combat)[0].tactical, figures[0][2]
        stance = self.stance(targets, hexes, ratings)
        return max(
            self.table_worth(table, assessment.column(world, table), *stakes, ratings=ratings, stance=stance)
            for table in self.tables
        )

    def force(self, units: Sequence[Unit]) -> list[tuple[Counter, Hex]]:
        return [(self.world.counter(unit), unit.hex) for unit in units]
