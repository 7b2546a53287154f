"""Advance after combat (14.4), and the skiers' withdrawal before it (19.1)."""

from collections.abc import Iterator

from hexfront.engine.steps import Step
from hexfront.errors import Refusal
from hexfront.games.winter_war.constants import ENEMY, FINNISH, SOVIET
from hexfront.games.winter_war.phases.retreat import refuse_ground, refuse_retreat, retreat_paths
from hexfront.games.winter_war.phases.unit_queue import Filing, fit
from hexfront.games.winter_war.rules.movement import screens, travel
from hexfront.games.winter_war.rules.routes import Path, distinct, refuse_route
from hexfront.games.winter_war.rules.stacking import refuse_room
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import War
from hexfront.hexmap.coordinates import Hex, distance, label, parse_hex
from hexfront.view.scene import Offer, Prompt


class Advance(Filing, frozen=True, tag="advance"):
    """In the withdrawal phase it is the Soviet pursuit, open to any neighbour that has not made one."""

    targets: tuple[Hex, ...]
    hexes: int

    def verb(self) -> str:
        return "advance"

    def waiting(self, war: War) -> list[Unit]:
        pursuit = war.state.phase == "withdrawal"
        units = (
            [unit for unit in war.units_of(self.side) if not unit.fought]
            if pursuit
            else war.engaged(self.side)
        )
        near = [unit for unit in units if any(distance(unit.hex, hex_) == 1 for hex_ in self.targets)]
        return [
            unit
            for unit in near
            if not (war.counter(unit).static or unit.afloat or unit.hex in war.state.laagers)
        ]

    def paths(self, war: War, unit: Unit) -> list[Path]:
        vacated = [
            to
            for to in self.targets
            if distance(unit.hex, to) == 1 and not refuse_ground(war, unit, unit.hex, to)
        ]
        paths: list[Path] = [(unit.hex, to) for to in vacated]
        for first in vacated if self.hexes > 1 else ():
            onward = (to for to in war.grid.neighbours[first] if not refuse_ground(war, unit, first, to))
            paths += [(unit.hex, first, to) for to in onward]
        return [path for path in distinct(war, unit, paths) if fit(war, path[-1], [unit])]

    def go(self, war: War, unit: Unit, path: Path) -> None:
        travel(war, unit, path, "advances to", "14.4", engaged=False, fought=True)

    def actions(self, world: War) -> list[str]:
        moves = self.moves(world)
        # A face-down pursuer is asked about even if it cannot enter the hex, or that would give it away.
        masked = (
            world.fog and not world.stack(self.targets[0]) and any(map(world.concealed, self.waiting(world)))
        )
        return [*moves, "done"] if moves or masked else []

    def refuse(self, world: War, side: str, verb: str, args: list[str]) -> Refusal | None:
        if refusal := refuse_route(world.legal(side), verb, args, "14.4"):
            return refusal
        to = parse_hex(args[0]) if verb == "advance" and args else None
        if to is None or to not in world.board.terrain or not self.line(world):
            return None
        unit = self.line(world)[0][0]
        origin = unit.hex if to in self.targets else min(self.targets, key=lambda hex_: distance(hex_, to))
        if to not in self.targets and (self.hexes == 1 or distance(origin, to) > 1):
            return Refusal(
                "14.4",
                "An advance goes into the hex that the enemy left" + ", and one further" * (self.hexes > 1),
            )
        if world.occupied[ENEMY[side]] & world.grid.bit[to]:
            return Refusal("14.4", f"The enemy holds {label(to)}")
        return refuse_ground(world, unit, origin, to) or refuse_room(world, to, world.counter(unit))

    def prompt(self, world: War, side: str) -> Prompt:
        standing = ("pursuit",) if world.state.phase == "withdrawal" else ()
        if not self.line(world):
            text = "No more units can advance. You are asked so that the enemy cannot tell."
            return Prompt(text, "14.4", standing=standing)
        unit = self.line(world)[0][0]
        return Prompt(
            f"The {world.name(unit)} at {label(unit.hex)} may advance. Choose a hex, another unit, or stop.",
            "14.4",
            standing=standing,
        )

    def offers(self, world: War, side: str) -> Iterator[Offer]:
        yield from super().offers(world, side)
        yield Offer("done", "No more advances", primary=True)


def refuse_withdrawal(war: War, unit: Unit) -> Refusal | None:
    bit, section = war.grid.bit[unit.hex], "19.1/ski"
    if war.state.low_morale:
        return Refusal("23.0", "With morale low, no unit withdraws")
    if not bit & war.board.arctic or not bit & war.grid.around(war.occupied[SOVIET]):
        return Refusal(section, "Only units north of the A Line and next to the enemy withdraw")
    if any(each.suppressed or war.counter(each).arm != "ski" for each in war.stack(unit.hex)):
        return Refusal(
            section, "Units withdraw only from a hex that holds nothing but unsuppressed ski units"
        )
    if unit.hex in war.state.laagers:
        return Refusal("24.1", "Units in a laager do not withdraw")
    if any(distance(screen.hex, unit.hex) == 1 for screen in screens(war)):
        return Refusal("24.5", "Soviet skiers or cavalry are too close")
    return Refusal(section, "A unit withdraws once in a phase") if unit.fought else None


class Withdrawal(Filing, frozen=True, tag="withdrawal"):
    def verb(self) -> str:
        return "withdraw"

    def _exposed(self, war: War) -> list[Unit]:
        front = war.occupied[FINNISH] & war.board.arctic & war.grid.around(war.occupied[SOVIET])
        return (
            []
            if war.state.low_morale
            else [unit for hex_ in war.grid.members(front) for unit in war.stack(hex_)]
        )

    def waiting(self, war: War) -> list[Unit]:
        return [unit for unit in self._exposed(war) if not refuse_withdrawal(war, unit)]

    def paths(self, war: War, unit: Unit) -> list[Path]:
        return retreat_paths(war, unit, 1)

    def go(self, war: War, unit: Unit, path: Path) -> None:
        travel(war, unit, path, "withdraws to", "19.1/ski", fought=True)
        if not war.stack(unit.hex):
            war.then(Advance(SOVIET, (unit.hex,), 1))

    def actions(self, world: War) -> list[str]:
        moves = self.moves(world)
        # A face-down unit is asked about whatever it is, or the question would give it away.
        return [*moves, "done"] if moves or any(map(world.concealed, self._exposed(world))) else []

    def refuse(self, world: War, side: str, verb: str, args: list[str]) -> Refusal | None:
        unit = world.state.units.get(args[0]) if verb == "select" and args else None
        if unit and unit.side == side:
            return refuse_withdrawal(world, unit)
        if refusal := refuse_route(world.legal(side), verb, args, "19.1/ski"):
            return refusal
        to = parse_hex(args[0]) if verb == "withdraw" and args else None
        return refuse_retreat(world, self.line(world)[0][0], to, 1) if to and self.line(world) else None

    def prompt(self, world: War, side: str) -> Prompt:
        if not self.line(world):
            return Prompt(
                "None of your units can withdraw. You are asked so that the enemy cannot tell.",
                "19.1/ski",
                standing=("withdrawal",),
            )
        unit = self.line(world)[0][0]
        return Prompt(
            f"The {world.name(unit)} at {label(unit.hex)} may withdraw. Choose a hex, or stand.",
            "19.1/ski",
            standing=("withdrawal",),
        )

    def offers(self, world: War, side: str) -> Iterator[Offer]:
        yield from super().offers(world, side)
        yield Offer("done", "No more withdrawals", primary=True)


class EndWithdrawal(Step[War], frozen=True, tag="end-withdrawal"):
    def run(self, world: War) -> None:
        for unit in [unit for unit in world.state.units.values() if unit.fought]:
            world.update(unit, fought=False)
