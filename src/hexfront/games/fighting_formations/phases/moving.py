"""The choices of a unit or group that advances, assaults or moves (31, 32, 35)."""

from collections.abc import Iterator

from hexfront.errors import Refusal
from hexfront.games.fighting_formations.constants import COMPASS, ENEMY, FACINGS, MP, points
from hexfront.games.fighting_formations.phases import marching
from hexfront.games.fighting_formations.phases.anytime import Interruptible
from hexfront.games.fighting_formations.phases.firing import Aim
from hexfront.games.fighting_formations.phases.move_offers import move_offers
from hexfront.games.fighting_formations.phases.reaction import React
from hexfront.games.fighting_formations.rules import hands, movement
from hexfront.games.fighting_formations.rules.cover import shielded
from hexfront.games.fighting_formations.rules.routes import routes
from hexfront.games.fighting_formations.state import Unit
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex, label, parse_hex
from hexfront.view.scene import Offer, Prompt


def finish(world: FormationsWorld) -> None:
    for unit in world.among(world.state.group):
        world.rest(unit)
    world.state.group = world.state.carried = ()


class Moving(Interruptible, frozen=True, tag="moving"):
    def joiners(self, world: FormationsWorld, group: list[Unit]) -> list[Unit]:
        """Before the group begins, any activated unit in its hex; after that, only its own (35)."""
        begun = any(unit.party for unit in group)
        stack = world.stack(group[0].hex)
        return [u for u in stack if u.active and u.id not in world.state.group and (u.party or not begun)]

    def choices(self, world: FormationsWorld) -> list[str]:
        state, group = world.state, world.among(world.state.group)
        if not group:
            return []
        at, actions = group[0].hex, self._deeds(world, group)
        if len(group) > 1 and (actions or any(self._deeds(world, [unit]) for unit in group)):
            actions += [f"drop {unit.id}" for unit in group]
        if not actions:
            return []
        actions += [f"add {unit.id}" for unit in self.joiners(world, group)]
        for command in state.commands.values():
            if command.hex == at and command.side == self.side:
                actions.append(f"{'park' if command.id in state.carried else 'carry'} {command.id}")
        if len(group) > 2 and state.order != "advance":
            actions += [f"shield {unit.id}" for unit in self._exposed(world, group)]
        return [*actions, "stop"]

    def _exposed(self, world: FormationsWorld, group: list[Unit]) -> list[Unit]:
        """The infantry that could take another's place behind the group's armor (35.3)."""
        types = [world.types[unit.type] for unit in group]
        largest = max(
            (each.squads for each in types if each.kind == "vehicle" and "ap" in each.defence), default=0
        )
        covered = shielded(world) if largest else []
        return [
            unit
            for unit, type_ in zip(group, types, strict=True)
            if type_.kind == "infantry" and type_.squads <= largest and unit.id not in covered
        ]

    def _deeds(self, world: FormationsWorld, group: list[Unit]) -> list[str]:
        """What these units can do together."""
        faced, turns = [unit for unit in group if unit.facing is not None], [""]
        if faced and world.state.order != "advance":
            turns += [" left", " right", *[f" {marching.EACH}"] * (len(faced) > 1)]
        actions = [
            f"step {label(to)}{turn}"
            for to in self._ahead(world, group[0].hex, faced)
            if not movement.refuse_step(world, group, to)
            for turn in turns
        ]
        if group[0].hex in world.scenario.briefs[self.side].exits and all(
            isinstance(movement.exit_cost(world, unit), int) for unit in group
        ):
            actions.append("exit")
        if faced and not any(movement.refuse_pivot(world, unit) for unit in faced):
            actions += [f"pivot {FACINGS[way]}" for way in range(6) if any(u.facing != way for u in faced)]
        return actions + self._special(world, group)

    def _ahead(self, world: FormationsWorld, at: Hex, faced: list[Unit]) -> tuple[Hex, ...]:
        neighbours = world.board.grid.neighbours[at]
        if not faced:
            return neighbours
        axis = [movement.beside(at, (faced[0].facing or 0) + back) for back in (0, 3)]
        return tuple(to for to in neighbours if to in axis)

    def _special(self, world: FormationsWorld, group: list[Unit]) -> list[str]:
        state, actions = world.state, []
        for unit in group:
            type_ = world.types[unit.type]
            if state.works and world.shelter_at(unit.hex) and not movement.refuse_shelter(world, unit):
                actions.append(f"enter {unit.id}")
            if state.order == "assault" and not movement.refuse_aim(world, unit):
                actions.append(f"aim {unit.id}")
            if "unhook" in type_.specials and not movement.refuse_unhook(world, unit):
                actions.append(f"unhook {unit.id}")
        unit, hand = group[0], state.armies[self.side].hand
        if hand and len(group) == 1 and not unit.moved:
            for to in world.board.grid.neighbours[unit.hex]:
                if world.components.terrain_costs.barrier(unit.hex, to) and not movement.refuse_breach(
                    world, unit, to
                ):
                    actions += [f"breach {label(to)} {card}" for card in dict.fromkeys(hand)]
        return actions

    def run(self, world: FormationsWorld) -> None:
        finish(world)

    def choose(self, world: FormationsWorld, verb: str, args: list[str]) -> None:
        if verb == "stop":
            finish(world)
            return
        world.then(self)
        state, group = world.state, world.among(world.state.group)
        if verb not in ("add", "carry", "park", "shield"):
            group = [unit if unit.party else world.update(unit, party=True) for unit in group]
        match verb, args:
            case "add", [id_]:
                state.group += (id_,)
            case "drop", [id_]:
                state.group = tuple(each for each in state.group if each != id_)
            case "shield", [id_]:
                state.group = (id_, *(each for each in state.group if each != id_))
            case "carry", [id_]:
                state.carried += (id_,)
            case "park", [id_]:
                state.carried = tuple(each for each in state.carried if each != id_)
            case "step", [to, *turn]:
                world.then(*marching.mines(world, group[0].hex), marching.SetOut(int(to), "".join(turn)))
            case "exit", _:
                world.then(*marching.mines(world, group[0].hex), marching.Exit())
            case "pivot", [way]:
                self._pivot(world, group, FACINGS.index(way))
            case "aim", [id_]:
                world.then(Aim(self.side, id_, "assault"), React(ENEMY[self.side], "op"))
            case "enter", [id_]:
                self._enter(world, state.units[id_])
            case "unhook", [id_]:
                self._unhook(world, state.units[id_])
            case "breach", [to, card]:
                self._breach(world, group[0], int(to), card)

    def _pivot(self, world: FormationsWorld, group: list[Unit], way: int) -> None:
        turning = [unit for unit in group if unit.facing not in (None, way)]
        for unit in turning:
            world.update(unit, facing=way, pivoted=True, used=unit.used + MP)
            section = "31.1" if world.state.order == "advance" else "35.23"
            world.say(f"The {world.describe(unit)} pivots to face {COMPASS[way]}.", section, self.side)
        marching.allow_op_fire(world, turning)

    def _enter(self, world: FormationsWorld, unit: Unit) -> None:
        work = world.shelter_at(unit.hex)
        assert work is not None
        world.update(unit, inside=work.id)
        world.say(f"The {world.describe(unit)} enters the {work.kind}.", "aid/shelters", self.side)

    def _unhook(self, world: FormationsWorld, unit: Unit) -> None:
        gun = world.types[unit.type].unhooks
        world.say(
            f"The {world.describe(unit)} unhooks, and is now a {world.name(gun)}.", "aid/unhook", self.side
        )
        unit = world.update(unit, type=gun)
        marching.allow_op_fire(world, [world.update(unit, used=unit.used + movement.left(world, unit))])

    def _breach(self, world: FormationsWorld, unit: Unit, to: Hex, card: str) -> None:
        hands.discard(world, self.side, card)
        paid = hands.title(world, self.side, card)
        text = f"The {world.describe(unit)} sets about a breach towards {label(to)}, paying with {paid}."
        world.say(text, "aid/breach", self.side)
        if world.components.terrain_costs.barrier(unit.hex, to) == "bocage":
            world.then(*marching.mines(world, unit.hex), marching.SetOut(to, marching.EACH, breaching=True))
        else:
            marching.open_breach(world, self.side, unit.hex, to)
            marching.allow_op_fire(world, [world.update(unit, used=unit.used + movement.left(world, unit))])

    def objection(self, world: FormationsWorld, verb: str, args: list[str]) -> Refusal | None:
        group, word = world.among(world.state.group), args[0] if args else ""
        to, unit = parse_hex(word), next((each for each in group if each.id == word), None)
        if verb in ("step", "breach") and to in world.board.terrain and to is not None:
            if to not in world.board.grid.neighbours[group[0].hex]:
                return self._too_far(world, group, to)
            if verb == "step":
                return movement.refuse_step(world, group, to)
            if len(group) > 1:
                return Refusal("aid/breach", "A unit breaches alone, and not in a group")
            return movement.refuse_breach(world, group[0], to)
        if verb == "exit":
            return next(
                (cost for each in group if isinstance(cost := movement.exit_cost(world, each), Refusal)), None
            )
        if verb == "pivot":
            faced = [each for each in group if each.facing is not None] or group
            return next(filter(None, (movement.refuse_pivot(world, each) for each in faced)), None)
        if verb == "carry" and word in world.state.commands and word not in world.state.carried:
            return Refusal("4.33", "Only your own Command in the same hex can come along")
        if verb == "add" and word in world.state.units and unit is None:
            return Refusal("35", "Only activated units that begin in one hex can move together")
        judge = {
            "enter": movement.refuse_shelter,
            "aim": movement.refuse_aim,
            "unhook": movement.refuse_unhook,
        }.get(verb)
        return judge(world, unit) if judge and unit else None

    def _too_far(self, world: FormationsWorld, group: list[Unit], to: Hex) -> Refusal:
        if refusal := next(filter(None, (movement.refuse_mover(world, unit) for unit in group)), None):
            return refusal
        if world.state.order == "advance":
            return Refusal("31.1", "An Advance is one hex")
        for unit in group:
            type_, order = world.types[unit.type], world.state.order
            ways = [movement.passage(world, type_, at, to, order) for at in world.board.grid.neighbours[to]]
            if isinstance(ways[0], Refusal) and all(isinstance(way, Refusal) for way in ways):
                return ways[0]
        if any(at == to for at, _ in routes(world, group)):
            return Refusal("35", "A step leads to a neighbouring hex")
        least = points(min(movement.left(world, unit) for unit in group))
        return movement.refuse_column(world, group, to) or Refusal(
            "35.1", f"{label(to)} is out of reach with {least} MP"
        )

    def pointing(self, world: FormationsWorld, at: Hex) -> str | None:
        offered = any(offer.hex == label(at) for offer in self.options(world))
        return None if offered or at == world.among(world.state.group)[0].hex else f"step {label(at)}"

    def ask(self, world: FormationsWorld) -> Prompt:
        group, order = world.among(world.state.group), world.state.order
        who = world.names(group)
        if order != "advance":
            who += f", with {points(min(movement.left(world, unit) for unit in group))} MP left"
        if any(offer.kind == "move" for offer in self.options(world)):
            task = f"click a hex to {'advance' if order == 'advance' else 'move'} to"
        else:
            task = "no hex is in reach, so choose something else or stop"
        return Prompt(f"{who}: {task}.", marching.SECTIONS[order])

    def options(self, world: FormationsWorld) -> Iterator[Offer]:
        offers: list[Offer] | None = world.memo.get(self)
        if offers is None:
            offers = world.memo[self] = list(move_offers(world, self.side, self.choices(world)))
        return iter(offers)
