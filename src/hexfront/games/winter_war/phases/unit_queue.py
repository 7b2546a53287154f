"""What retreats, advances and withdrawals share: several units, each of which goes to a hex of its own."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.engine.steps import Choice
from hexfront.games.winter_war.rules.routes import Path, Routes, effect_text, named, way_text
from hexfront.games.winter_war.rules.stacking import excess
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import War
from hexfront.hexmap.coordinates import Hex, label, labels
from hexfront.view.scene import Offer


def fit(war: War, to: Hex, units: list[Unit]) -> bool:
    """Whether the hex has room for these units, which may be coming back to it."""
    return not excess(war, to, [*(each for each in war.stack(to) if each not in units), *units])


class Filing(Choice[War], frozen=True, kw_only=True):
    """The first unit in line is asked about, unless the player selects another."""

    first: str | None = None

    def waiting(self, war: War) -> list[Unit]:
        raise NotImplementedError

    def paths(self, war: War, unit: Unit) -> list[Path]:
        """One for each end and effect."""
        raise NotImplementedError

    def go(self, war: War, unit: Unit, path: Path) -> None:
        """Move the unit, so that it is no longer waiting."""
        raise NotImplementedError

    def verb(self) -> str:
        raise NotImplementedError

    def telling(self, war: War) -> bool:
        """Whether the line may hold face-down units, so that the enemy must not see who is first in it."""
        return war.fog and war.state.phase in ("withdrawal", "air")

    def line(self, war: War) -> list[tuple[Unit, Routes]]:
        """The waiting units that have somewhere to go."""
        found: list[tuple[Unit, Routes]] | None = war.memo.get(self)
        if found is None:
            units = sorted(self.waiting(war), key=lambda unit: unit.id != self.first)
            found = war.memo[self] = [
                (unit, named(paths)) for unit in units if (paths := self.paths(war, unit))
            ]
        return found

    def together(self, war: War) -> list[str]:
        """The routes that the first unit's whole stack can take as one."""
        (leader, routes), *rest = self.line(war)
        stack = [(unit, ways) for unit, ways in rest if unit.hex == leader.hex]
        units = [leader, *(unit for unit, _ in stack)]
        shared = [name for name in routes if stack and all(name in ways for _, ways in stack)]
        return [name for name in shared if fit(war, routes[name][-1], units)]

    def moves(self, war: War) -> list[str]:
        line = self.line(war)
        if not line:
            return []
        actions = [f"{self.verb()} {name}" for name in line[0][1]]
        return (
            actions
            + [f"all {name}" for name in self.together(war)]
            + [f"select {unit.id}" for unit, _ in line[1:]]
        )

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        if verb == "select":
            world.then(replace(self, first=args[0]))
        elif verb != "done":
            line = self.line(world)
            going = [each for each in line if each[0].hex == line[0][0].hex] if verb == "all" else line[:1]
            world.then(replace(self, first=None))
            for unit, routes in going:
                self.go(world, unit, routes[" ".join(args)])

    def intent(self, world: War, side: str, hex_: Hex) -> str | None:
        line = self.line(world)
        return f"{self.verb()} {label(hex_)}" if line and all(unit.hex != hex_ for unit, _ in line) else None

    def offers(self, world: War, side: str) -> Iterator[Offer]:
        line = self.line(world)
        if not line:
            return
        leader, routes = line[0]
        for name in routes:
            yield self._route_offer(world, self.verb(), f"the {world.counter(leader)}", name)
        for name in self.together(world):
            yield self._route_offer(world, "all", "the whole stack", name)
        for unit, _ in line[1:]:
            yield Offer(
                f"select {unit.id}",
                f"Take the {world.name(unit)} first",
                "select",
                unit.id,
                only_selects=True,
            )

    def _route_offer(self, war: War, verb: str, who: str, name: str) -> Offer:
        leader, routes = self.line(war)[0]
        path, start = routes[name], f"{self.verb().capitalize()} {who} to"
        detail, to = effect_text(war, leader, path), path[-1]
        if to == leader.hex:
            # A button, since a click on the unit's own hex picks another unit there.
            warning = "" if detail else "This takes nothing, and ends where it began. Use up the advance?"
            text = f"{start} {war.board.place_name(path[1])} and back"
            return Offer(f"{verb} {name}", text, path=labels(path), detail=detail, confirm=warning)
        several = sum(each[-1] == to for each in routes.values()) > 1
        text = f"{start} {war.board.place_name(to)}{way_text(path) if several else ''}"
        return Offer(f"{verb} {name}", text, "move", hex=label(to), path=labels(path), detail=detail)
