"""Activating units, deploying, mustering and abandoning (25, 30.1, 30.2)."""

from collections.abc import Iterator
from itertools import combinations

from msgspec.structs import replace

from hexfront.errors import Refusal
from hexfront.games.fighting_formations.components.units import platoon_of
from hexfront.games.fighting_formations.constants import COMPASS, PLATOON, TRACK_END
from hexfront.games.fighting_formations.phases.acting import Acting
from hexfront.games.fighting_formations.phases.anytime import Interruptible
from hexfront.games.fighting_formations.phases.rally import Rallying
from hexfront.games.fighting_formations.rules.order_warnings import unit_warning
from hexfront.games.fighting_formations.state import Unit
from hexfront.games.fighting_formations.world import MISSION, OUT_OF_COMMAND, FormationsWorld
from hexfront.hexmap.coordinates import Hex, label
from hexfront.view.scene import Offer, Prompt

__all__ = ["Acting", "Activate", "musters", "refuse_activation", "refuse_forming"]


def refuse_activation(world: FormationsWorld, unit: Unit) -> Refusal | None:
    if unit.active:
        return Refusal("30.1", f"The {world.describe(unit)} is activated already")
    if world.state.order == "rally" and unit.hit is None:
        return Refusal("36", "A fresh unit cannot be activated to rally")
    if not world.can_pay(unit.side, OUT_OF_COMMAND) and not world.can_pay(
        unit.side, world.command_cost(unit.side, unit.hex)
    ):
        return Refusal("30.1", f"Activating it would push the Initiative pawn past {TRACK_END}")
    return None


def refuse_forming(world: FormationsWorld, unit: Unit, section: str) -> Refusal | None:
    if not unit.active or unit.formed:
        return Refusal(section, "A unit deploys or musters only as it is activated, and not both")
    if world.command_cost(unit.side, unit.hex) == OUT_OF_COMMAND:
        return Refusal(section, "A unit that is Out of Command can neither deploy nor muster")
    return None


def musters(world: FormationsWorld, active: list[Unit]) -> list[tuple[Unit, ...]]:
    """Each different way to make a platoon. It faces as the first of its squads does."""
    alike: dict[tuple[Hex, str], list[Unit]] = {}
    for unit in active:
        if unit.hit is None and not unit.formed and platoon_of(unit.type) in world.types:
            alike.setdefault((unit.hex, unit.type), []).append(unit)
    ways: dict[object, tuple[Unit, ...]] = {}
    for squads in alike.values():
        if len(squads) >= PLATOON and not refuse_forming(world, squads[0], ""):
            for three in combinations(squads, PLATOON):
                looks = tuple(sorted((each.facing or 0, each.inside) for each in three))
                for first in three:
                    way = (first, *(each for each in three if each is not first))
                    ways.setdefault((first.hex, first.type, first.facing, looks), way)
    return list(ways.values())


def _refuse_muster(world: FormationsWorld, squads: list[Unit]) -> Refusal:
    if len(set(squads)) == PLATOON and musters(world, [unit for unit in squads if unit.active]):
        like = [unit for unit in world.stack(squads[0].hex) if unit.active and unit.type == squads[0].type]
        ways = " or ".join(f"'muster {' '.join(unit.id for unit in way)}'" for way in musters(world, like))
        return Refusal("30.22", f"Like squads are interchangeable, so say {ways}")
    return Refusal(
        "30.22", "A muster takes three fresh, activated squads in one hex, of a name that has a platoon"
    )


class Activate(Interruptible, frozen=True, tag="activate"):
    def choices(self, world: FormationsWorld) -> list[str]:
        own = world.units_of(self.side)
        active = [unit for unit in own if unit.active]
        actions = [
            f"activate {unit.id}" for unit in own if not unit.active and not refuse_activation(world, unit)
        ]
        for unit in active:
            type_ = world.types[unit.type]
            if type_.squads > 1 and not refuse_forming(world, unit, ""):
                actions.append(f"deploy {unit.id}")
            if type_.kind != "infantry":
                actions.append(f"abandon {unit.id}")
        if len(active) >= PLATOON:
            actions += [f"muster {' '.join(unit.id for unit in three)}" for three in musters(world, active)]
        return [*actions, "begin"]

    def choose(self, world: FormationsWorld, verb: str, args: list[str]) -> None:
        if verb == "begin":
            world.then(Rallying(self.side) if world.state.order == "rally" else Acting(self.side))
            return
        world.then(self)
        unit, *others = world.among(args)
        type_, describe = world.types[unit.type], world.describe(unit)
        if verb == "activate":
            cost = world.command_cost(self.side, unit.hex)
            world.pay(self.side, cost)
            world.update(unit, active=True)
            world.say(f"Activated{f' for {cost} Initiative' * bool(cost)}: {describe}.", "30.1", self.side)
        elif verb == "deploy":
            _split(world, world.update(unit, type=type_.family, formed=True), PLATOON)
            world.say(f"The {describe} deploys into three squads.", "30.21", self.side)
        elif verb == "muster":
            inside = unit.inside if all(each.inside for each in others) else ""
            for each in others:
                world.remove(each)
            unit = world.update(unit, type=platoon_of(unit.type), formed=True, inside=inside)
            world.say(f"Three squads muster into the {world.describe(unit)}.", "30.22", self.side)
        else:
            crew = world.update(
                unit, type=world.components.crews[self.side], facing=None, hit=None, formed=True
            )
            _split(world, crew, type_.squads)
            world.say(f"The {describe} is abandoned by its crew{'s' * (type_.squads > 1)}.", "25", self.side)

    def objection(self, world: FormationsWorld, verb: str, args: list[str]) -> Refusal | None:
        unit = world.state.units.get(args[0]) if args else None
        if unit is None or unit.side != self.side:
            return Refusal("30.1", "Only your own units can be activated") if unit else None
        if verb == "activate":
            return refuse_activation(world, unit)
        if verb == "deploy":
            return refuse_forming(world, unit, "30.21") or Refusal("30.21", "Only a platoon can deploy")
        if verb == "muster":
            return refuse_forming(world, unit, "30.22") or _refuse_muster(world, world.among(args))
        return (
            Refusal("25", "Only an activated gun or vehicle can be abandoned") if verb == "abandon" else None
        )

    def pointing(self, world: FormationsWorld, at: Hex) -> str | None:
        actions = [f"activate {unit.id}" for unit in world.stack(at) if unit.side == self.side]
        return max(actions, key=world.legal(self.side).__contains__, default=None)

    def ask(self, world: FormationsWorld) -> Prompt:
        price = "Each costs 2 Initiative, or 1 under Tactical Command, or none under Mission Command."
        if world.state.armies[self.side].available and all(
            each.side != self.side for each in world.state.commands.values()
        ):
            price = "Each costs 2 Initiative, or none if you first place Command near it."
        return Prompt(f"{world.state.order.title()}: click the units to activate. {price}", "30.1")

    def options(self, world: FormationsWorld) -> Iterator[Offer]:
        state, free = world.state, []
        count = sum(unit.active for unit in state.units.values())
        idle = "No unit is activated, so the order will do nothing." * (not count)
        yield Offer(
            "begin",
            f"{state.order.title()} with {count} unit{'s' * (count != 1)}",
            primary=bool(count),
            confirm=idle,
        )
        for action in self.choices(world)[:-1]:
            verb, *ids = action.split()
            unit = state.units[ids[0]]
            name = f"{world.name(unit.type)} at {label(unit.hex)}"
            if verb == "activate":
                cost = world.command_cost(self.side, unit.hex)
                free += [unit.id] * (cost == MISSION)
                text = f"Activate the {world.name(unit.type)}: {f'{cost} Initiative' if cost else 'free'}"
                reason = unit_warning(world, unit, state.order) if cost else ""
                warning = f"{reason} Spend {cost} Initiative on it?" if reason else ""
                yield Offer(action, text, "select", piece=unit.id, cost=str(cost), confirm=warning)
            elif verb == "abandon":
                warning = "The gun or vehicle is gone for good, and only a weak crew is left."
                yield Offer(action, name, section="25", group="Abandon", involves=(unit.id,), confirm=warning)
            else:
                facing = (
                    f", facing {COMPASS[unit.facing]}" if verb == "muster" and unit.facing is not None else ""
                )
                section, caption = (
                    ("30.21", "Deploy into squads") if verb == "deploy" else ("30.22", "Muster a platoon")
                )
                yield Offer(action, name + facing, section=section, group=caption, involves=tuple(ids))
        if len(free) > 1:
            every = "; ".join(f"activate {id_}" for id_ in free)
            yield Offer(every, f"Activate all {len(free)} under Mission Command", involves=tuple(free))


def _split(world: FormationsWorld, first: Unit, count: int) -> None:
    for _ in range(count - 1):
        world.put(replace(first, id=world.new_id(first.side[0]), hit=None))
