"""Setting up (5): in secret and at the same time, or in the open, a unit each by turns."""

from collections.abc import Iterator
from functools import lru_cache

from hexfront.engine.steps import Step
from hexfront.errors import Refusal
from hexfront.games.freezing_inferno.components import Components
from hexfront.games.freezing_inferno.components.cards import read_recruit
from hexfront.games.freezing_inferno.constants import (
    AIRCRAFT,
    ENEMY,
    KIND_NAME,
    MAX_STRENGTH,
    NATION,
    SIDES,
    SINGLE,
    Recruit,
    nation,
)
from hexfront.games.freezing_inferno.rules import forces
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex, label, parse_hex
from hexfront.view.scene import Offer, Prompt
from hexfront.view.words import sentence


class _Deployment(Step[InfernoWorld], frozen=True):
    """Taking a unit from the box and placing it."""

    def layouts(self, world: InfernoWorld, side: str) -> list[int]:
        """The ready-made set-ups on offer, numbered from 1."""
        raise NotImplementedError

    def _placing(self, world: InfernoWorld, side: str) -> list[str]:
        return world.grid.actions("place", forces.open_sites(world, side, world.state.hands[side].kind))

    def _taking(self, world: InfernoWorld, side: str) -> list[str]:
        takes = [f"take {recruit.notation}" for recruit in forces.recruits(world, side)]
        return takes + [f"suggest {number}" for number in self.layouts(world, side)]

    def refuse(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        hand = world.state.hands.get(side)
        if hand and verb == "place" and args and (hex_ := parse_hex(args[0])):
            return forces.refuse_site(world, side, hand.kind, hex_)
        if not hand and verb == "take" and (recruit := read_recruit(" ".join(args))):
            return forces.refuse_recruit(world, side, recruit, forces.stock(world, side))
        if verb == "ready" and any(forces.stock(world, side).values()):
            return Refusal("5", "Every unit must be set up first")
        return None

    def intent(self, world: InfernoWorld, side: str, hex_: Hex) -> str | None:
        return f"place {label(hex_)}" if side in world.state.hands else None

    def _placing_prompt(self, hand: Recruit, side: str) -> Prompt:
        where = "an airfield hex" if hand.kind in AIRCRAFT else f"a hex in {NATION[side]}"
        return Prompt(f"Choose {where} for your {hand}.", "3.1")

    def _placing_offers(self, world: InfernoWorld, side: str) -> Iterator[Offer]:
        for hex_ in forces.sites(world, side, world.state.hands[side].kind):
            yield Offer(
                f"place {label(hex_)}",
                f"Place it at {world.board.place_name(hex_)}",
                "place",
                hex=label(hex_),
            )

    def _taking_offers(self, world: InfernoWorld, side: str) -> Iterator[Offer]:
        left, basic = forces.stock(world, side), world.options["forces"] == "basic"
        for recruit in forces.recruits(world, side):
            name, counters = sentence(KIND_NAME[recruit.kind]), left[recruit.kind]
            if recruit.kind in SINGLE or basic:
                count = counters if recruit.kind in SINGLE else counters // MAX_STRENGTH
                yield Offer(f"take {recruit.notation}", f"{name} ×{count}", group="Place a unit")
            else:
                yield Offer(
                    f"take {recruit.notation}",
                    str(recruit.strength),
                    group=f"{name}: {counters} Strength left",
                )

    def _layout_offers(self, world: InfernoWorld, side: str, caption: str) -> Iterator[Offer]:
        for number in self.layouts(world, side):
            yield Offer(f"suggest {number}", world.components.layouts[side][number - 1].title, group=caption)


@lru_cache(maxsize=8)
def _layouts_at_home(components: Components, side: str) -> list[int]:
    home, bit = components.board.home[side], components.board.grid.bit
    layouts = enumerate(components.layouts[side], 1)
    return [number for number, layout in layouts if all(home & bit.get(hex_, 0) for _, hex_ in layout.units)]


class SecretSetup(_Deployment, frozen=True, tag="secret-setup"):
    simultaneous = True

    def decider(self, world: InfernoWorld) -> str | None:
        return next((side for side in SIDES if side not in world.state.ready), None)

    def run(self, world: InfernoWorld) -> None:
        world.revealed = True
        world.say("Both set-ups are revealed.", "5")

    def layouts(self, world: InfernoWorld, side: str) -> list[int]:
        return _layouts_at_home(world.components, side)

    def actions(self, world: InfernoWorld) -> list[str]:
        return self.actions_out_of_turn(world, self.decider(world) or "")

    def actions_out_of_turn(self, world: InfernoWorld, side: str) -> list[str]:
        if side in world.state.ready:
            return []
        if side in world.state.hands:
            return [*self._placing(world, side), "remove"]
        actions = self._taking(world, side) + [f"lift {unit.id}" for unit in world.units_of(side)]
        return actions if any(forces.stock(world, side).values()) else [*actions, "clear", "ready"]

    def apply(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> None:
        state = world.state
        world.then(self)
        if verb == "take":
            state.hands[side] = Recruit.named(args)
        elif verb == "place":
            world.enlist(side, state.hands.pop(side), int(args[0]))
        elif verb == "lift":
            unit = state.units[args[0]]
            world.remove(unit)
            state.hands[side] = Recruit(unit.kind, unit.strength)
        elif verb == "remove":
            del state.hands[side]
        elif verb == "ready":
            state.ready = tuple(each for each in SIDES if each == side or each in state.ready)
            world.say(f"{nation(side)} has set up.", "5", side)
        else:
            forces.clear(world, side)
            if verb == "suggest":
                forces.lay_out(world, side, world.components.layouts[side][int(args[0]) - 1])

    def prompt(self, world: InfernoWorld, side: str) -> Prompt:
        if hand := world.state.hands.get(side):
            return self._placing_prompt(hand, side)
        if "ready" in world.legal(side):
            return Prompt("Click any unit to move it elsewhere, or say that you are ready.", "5")
        return Prompt(
            f"Set up {NATION[side]} in secret: take a suggested set-up, or place each unit yourself.", "5"
        )

    def offers(self, world: InfernoWorld, side: str) -> Iterator[Offer]:
        if side in world.state.hands:
            yield from self._placing_offers(world, side)
            yield Offer("undo", "Cancel", cancel=True)
            yield Offer("remove", "Put it back in the box")
            return
        units = world.units_of(side)
        if "ready" in world.legal(side):
            yield Offer("ready", "Ready", primary=True)
        elif not units and (layouts := self.layouts(world, side)):
            yield Offer(f"suggest {layouts[0]}", "Use a suggested set-up", primary=True)
        yield from self._taking_offers(world, side)
        yield from self._layout_offers(world, side, "Suggested set-ups")
        yield from (Offer(f"lift {unit.id}", f"Pick up the {unit}", "select", unit.id) for unit in units)
        if "clear" in world.legal(side):
            yield Offer("clear", "Clear the map")


class DraftSetup(_Deployment, frozen=True, tag="draft-setup"):
    side: str

    def decider(self, world: InfernoWorld) -> str | None:
        return self.side

    def layouts(self, world: InfernoWorld, side: str) -> list[int]:
        layouts = enumerate(world.components.layouts[side], 1)
        return [number for number, layout in layouts if forces.next_in_layout(world, side, layout)]

    def actions(self, world: InfernoWorld) -> list[str]:
        return (
            self._placing(world, self.side)
            if self.side in world.state.hands
            else self._taking(world, self.side)
        )

    def run(self, world: InfernoWorld) -> None:
        """This side has placed all its units, so the other goes on alone."""
        if forces.recruits(world, ENEMY[self.side]):
            world.then(DraftSetup(ENEMY[self.side]))

    def apply(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> None:
        hands = world.state.hands
        if verb == "take":
            hands[side] = Recruit.named(args)
            world.then(self)
            return
        if verb == "place":
            recruit, hex_ = hands.pop(side), int(args[0])
        else:
            found = forces.next_in_layout(world, side, world.components.layouts[side][int(args[0]) - 1])
            assert found is not None
            recruit, hex_ = found
        world.enlist(side, recruit, hex_)
        world.say(
            f"{sentence(side)} {recruit} sets up at {world.board.place_name(hex_)}.", "5", side, path=[hex_]
        )
        world.then(DraftSetup(ENEMY[side]))

    def prompt(self, world: InfernoWorld, side: str) -> Prompt:
        hand = world.state.hands.get(side)
        return self._placing_prompt(hand, side) if hand else Prompt("Your pick: place one unit.", "5")

    def offers(self, world: InfernoWorld, side: str) -> Iterator[Offer]:
        if side in world.state.hands:
            yield from self._placing_offers(world, side)
            yield Offer("undo", "Cancel", cancel=True)
            return
        if layouts := self.layouts(world, side):
            yield Offer(f"suggest {layouts[0]}", "Place a suggested unit", primary=True)
        yield from self._taking_offers(world, side)
        yield from self._layout_offers(world, side, "Or the next unit of a set-up")
