"""What retreats, advances and withdrawals share: several units, each of which goes to a hex of its own."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.core.hexes import Hex, label, labels
from hexfront.core.scene import Offer
from hexfront.core.steps import Choice
from hexfront.games.winter_war.stacking import has_room
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.war import War

Paths = dict[Hex, tuple[Hex, ...]]  # by where each ends; it starts where the unit stands


class Filing(Choice[War], frozen=True, kw_only=True):
    """The first unit in line is asked about, unless the player selects another."""

    first: str | None = None

    def waiting(self, war: War) -> list[Unit]:
        raise NotImplementedError

    def paths(self, war: War, unit: Unit) -> Paths:
        raise NotImplementedError

    def go(self, war: War, unit: Unit, path: tuple[Hex, ...]) -> None:
        """Move the unit, so that it is no longer waiting."""
        raise NotImplementedError

    def verb(self) -> str:
        raise NotImplementedError

    def telling(self, war: War) -> bool:
        """Whether the line may hold face-down units, so that the enemy must not see who is first in it."""
        return war.fog and war.state.phase in ("withdrawal", "air")

    def line(self, war: War) -> list[tuple[Unit, Paths]]:
        """The waiting units that have somewhere to go."""
        found: list[tuple[Unit, Paths]] | None = war.memo.get(self)
        if found is None:
            units = sorted(self.waiting(war), key=lambda unit: unit.id != self.first)
            found = war.memo[self] = [(unit, paths) for unit in units if (paths := self.paths(war, unit))]
        return found

    def together(self, war: War) -> list[Hex]:
        """Where the first unit's whole stack can go as one."""
        (leader, paths), *rest = self.line(war)
        stack = [(unit, ways) for unit, ways in rest if unit.hex == leader.hex]
        counters = [war.counter(leader), *(war.counter(unit) for unit, _ in stack)]
        shared = [to for to in paths if stack and all(to in ways for _, ways in stack)]
        return [to for to in shared if has_room(war, to, *counters)]

    def moves(self, war: War) -> list[str]:
        line = self.line(war)
        if not line:
            return []
        actions = [f"{self.verb()} {label(to)}" for to in line[0][1]]
        return (
            actions
            + [f"all {label(to)}" for to in self.together(war)]
            + [f"select {unit.id}" for unit, _ in line[1:]]
        )

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        if verb == "select":
            world.then(replace(self, first=args[0]))
        elif verb != "done":
            line = self.line(world)
            going = [each for each in line if each[0].hex == line[0][0].hex] if verb == "all" else line[:1]
            world.then(replace(self, first=None))
            for unit, paths in going:
                self.go(world, unit, paths[int(args[0])])

    def intent(self, world: War, side: str, hex_: Hex) -> str | None:
        line = self.line(world)
        return f"{self.verb()} {label(hex_)}" if line and all(unit.hex != hex_ for unit, _ in line) else None

    def offers(self, world: War, side: str) -> Iterator[Offer]:
        line = self.line(world)
        if not line:
            return
        (leader, paths), verb = line[0], self.verb()
        for to, path in paths.items():
            text = f"{verb.capitalize()} the {world.counter(leader)} to {world.board.place_name(to)}"
            yield Offer(f"{verb} {label(to)}", text, "move", hex=label(to), path=labels(path))
        for to in self.together(world):
            text = f"{verb.capitalize()} the whole stack to {world.board.place_name(to)}"
            yield Offer(f"all {label(to)}", text, "move", hex=label(to), path=labels(paths[to]))
        for unit, _ in line[1:]:
            yield Offer(
                f"select {unit.id}",
                f"Take the {world.name(unit)} first",
                "select",
                unit.id,
                only_selects=True,
            )
