"""The choices of a unit or group that advances, assaults or moves (31, 32, 35)."""

from collections.abc import Iterator

from hexfront.errors import Refusal
from hexfront.games.fighting_formations.constants import COMPASS, ENEMY, FACINGS, MP, points
from hexfront.games.fighting_formations.phases import marching
from hexfront.games.fighting_formations.phases.anytime import Open
from hexfront.games.fighting_formations.phases.firing import Aim
from hexfront.games.fighting_formations.phases.move_offers import move_offers
from hexfront.games.fighting_formations.phases.reaction import React
from hexfront.games.fighting_formations.rules import hands, movement
from hexfront.games.fighting_formations.rules.cover import shielded
from hexfront.games.fighting_formations.rules.routes import routes
from hexfront.games.fighting_formations.state import Unit
from hexfront.games.fighting_formations.world import Field
from hexfront.hexmap.coordinates import Hex, label, parse_hex
from hexfront.view.scene import Offer, Prompt


def finish(field: Field) -> None:
    for unit in field.among(field.state.group):
        field.rest(unit)
    field.state.group = field.state.carried = ()


class Moving(Open, frozen=True, tag="moving"):
    def joiners(self, field: Field, group: list[Unit]) -> list[Unit]:
        """Before the group begins, any activated unit in its hex; after that, only its own (35)."""
        begun = any(unit.party for unit in group)
        stack = field.stack(group[0].hex)
        return [u for u in stack if u.active and u.id not in field.state.group and (u.party or not begun)]

    def choices(self, field: Field) -> list[str]:
        state, group = field.state, field.among(field.state.group)
        if not group:
            return []
        at, actions = group[0].hex, self._deeds(field, group)
        if len(group) > 1 and (actions or any(self._deeds(field, [unit]) for unit in group)):
            actions += [f"drop {unit.id}" for unit in group]
        if not actions:
            return []
        actions += [f"add {unit.id}" for unit in self.joiners(field, group)]
        for command in state.commands.values():
            if command.hex == at and command.side == self.side:
                actions.append(f"{'park' if command.id in state.carried else 'carry'} {command.id}")
        if len(group) > 2 and state.order != "advance":
            actions += [f"shield {unit.id}" for unit in self._exposed(field, group)]
        return [*actions, "stop"]

    def _exposed(self, field: Field, group: list[Unit]) -> list[Unit]:
        """The infantry that could take another's place behind the group's armor (35.3)."""
        types = [field.types[unit.type] for unit in group]
        largest = max(
            (each.squads for each in types if each.kind == "vehicle" and "ap" in each.defence), default=0
        )
        covered = shielded(field) if largest else []
        return [
            unit
            for unit, type_ in zip(group, types, strict=True)
            if type_.kind == "infantry" and type_.squads <= largest and unit.id not in covered
        ]

    def _deeds(self, field: Field, group: list[Unit]) -> list[str]:
        """What these units can do together."""
        faced, turns = [unit for unit in group if unit.facing is not None], [""]
        if faced and field.state.order != "advance":
            turns += [" left", " right", *[f" {marching.EACH}"] * (len(faced) > 1)]
        actions = [
            f"step {label(to)}{turn}"
            for to in self._ahead(field, group[0].hex, faced)
            if not movement.refuse_step(field, group, to)
            for turn in turns
        ]
        if group[0].hex in field.scenario.briefs[self.side].exits and all(
            isinstance(movement.exit_cost(field, unit), int) for unit in group
        ):
            actions.append("exit")
        if faced and not any(movement.refuse_pivot(field, unit) for unit in faced):
            actions += [f"pivot {FACINGS[way]}" for way in range(6) if any(u.facing != way for u in faced)]
        return actions + self._special(field, group)

    def _ahead(self, field: Field, at: Hex, faced: list[Unit]) -> tuple[Hex, ...]:
        neighbours = field.board.grid.neighbours[at]
        if not faced:
            return neighbours
        axis = [movement.beside(at, (faced[0].facing or 0) + back) for back in (0, 3)]
        return tuple(to for to in neighbours if to in axis)

    def _special(self, field: Field, group: list[Unit]) -> list[str]:
        state, actions = field.state, []
        for unit in group:
            type_ = field.types[unit.type]
            if state.works and field.shelter_at(unit.hex) and not movement.refuse_shelter(field, unit):
                actions.append(f"enter {unit.id}")
            if state.order == "assault" and not movement.refuse_aim(field, unit):
                actions.append(f"aim {unit.id}")
            if "unhook" in type_.specials and not movement.refuse_unhook(field, unit):
                actions.append(f"unhook {unit.id}")
        unit, hand = group[0], state.armies[self.side].hand
        if hand and len(group) == 1 and not unit.moved:
            for to in field.board.grid.neighbours[unit.hex]:
                if field.kit.going.barrier(unit.hex, to) and not movement.refuse_breach(field, unit, to):
                    actions += [f"breach {label(to)} {card}" for card in dict.fromkeys(hand)]
        return actions

    def run(self, world: Field) -> None:
        finish(world)

    def choose(self, field: Field, verb: str, args: list[str]) -> None:
        if verb == "stop":
            finish(field)
            return
        field.then(self)
        state, group = field.state, field.among(field.state.group)
        if verb not in ("add", "carry", "park", "shield"):
            group = [unit if unit.party else field.update(unit, party=True) for unit in group]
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
                field.then(*marching.mines(field, group[0].hex), marching.SetOut(int(to), "".join(turn)))
            case "exit", _:
                field.then(*marching.mines(field, group[0].hex), marching.Exit())
            case "pivot", [way]:
                self._pivot(field, group, FACINGS.index(way))
            case "aim", [id_]:
                field.then(Aim(self.side, id_, "assault"), React(ENEMY[self.side], "op"))
            case "enter", [id_]:
                self._enter(field, state.units[id_])
            case "unhook", [id_]:
                self._unhook(field, state.units[id_])
            case "breach", [to, card]:
                self._breach(field, group[0], int(to), card)

    def _pivot(self, field: Field, group: list[Unit], way: int) -> None:
        turning = [unit for unit in group if unit.facing not in (None, way)]
        for unit in turning:
            field.update(unit, facing=way, pivoted=True, used=unit.used + MP)
            section = "31.1" if field.state.order == "advance" else "35.23"
            field.say(f"The {field.told(unit)} pivots to face {COMPASS[way]}.", section, self.side)
        marching.expend(field, turning)

    def _enter(self, field: Field, unit: Unit) -> None:
        work = field.shelter_at(unit.hex)
        assert work is not None
        field.update(unit, inside=work.id)
        field.say(f"The {field.told(unit)} enters the {work.kind}.", "aid/shelters", self.side)

    def _unhook(self, field: Field, unit: Unit) -> None:
        gun = field.types[unit.type].unhooks
        field.say(f"The {field.told(unit)} unhooks, and is now a {field.name(gun)}.", "aid/unhook", self.side)
        unit = field.update(unit, type=gun)
        marching.expend(field, [field.update(unit, used=unit.used + movement.left(field, unit))])

    def _breach(self, field: Field, unit: Unit, to: Hex, card: str) -> None:
        hands.discard(field, self.side, card)
        paid = hands.title(field, self.side, card)
        text = f"The {field.told(unit)} sets about a breach towards {label(to)}, paying with {paid}."
        field.say(text, "aid/breach", self.side)
        if field.kit.going.barrier(unit.hex, to) == "bocage":
            field.then(*marching.mines(field, unit.hex), marching.SetOut(to, marching.EACH, breaching=True))
        else:
            marching.open_breach(field, self.side, unit.hex, to)
            marching.expend(field, [field.update(unit, used=unit.used + movement.left(field, unit))])

    def objection(self, field: Field, verb: str, args: list[str]) -> Refusal | None:
        group, word = field.among(field.state.group), args[0] if args else ""
        to, unit = parse_hex(word), next((each for each in group if each.id == word), None)
        if verb in ("step", "breach") and to in field.board.terrain and to is not None:
            if to not in field.board.grid.neighbours[group[0].hex]:
                return self._too_far(field, group, to)
            if verb == "step":
                return movement.refuse_step(field, group, to)
            if len(group) > 1:
                return Refusal("aid/breach", "A unit breaches alone, and not in a group")
            return movement.refuse_breach(field, group[0], to)
        if verb == "exit":
            return next(
                (cost for each in group if isinstance(cost := movement.exit_cost(field, each), Refusal)), None
            )
        if verb == "pivot":
            faced = [each for each in group if each.facing is not None] or group
            return next(filter(None, (movement.refuse_pivot(field, each) for each in faced)), None)
        if verb == "carry" and word in field.state.commands and word not in field.state.carried:
            return Refusal("4.33", "Only your own Command in the same hex can come along")
        if verb == "add" and word in field.state.units and unit is None:
            return Refusal("35", "Only activated units that begin in one hex can move together")
        judge = {
            "enter": movement.refuse_shelter,
            "aim": movement.refuse_aim,
            "unhook": movement.refuse_unhook,
        }.get(verb)
        return judge(field, unit) if judge and unit else None

    def _too_far(self, field: Field, group: list[Unit], to: Hex) -> Refusal:
        if refusal := next(filter(None, (movement.refuse_mover(field, unit) for unit in group)), None):
            return refusal
        if field.state.order == "advance":
            return Refusal("31.1", "An Advance is one hex")
        for unit in group:
            type_, order = field.types[unit.type], field.state.order
            ways = [movement.passage(field, type_, at, to, order) for at in field.board.grid.neighbours[to]]
            if isinstance(ways[0], Refusal) and all(isinstance(way, Refusal) for way in ways):
                return ways[0]
        if any(at == to for at, _ in routes(field, group)):
            return Refusal("35", "A step leads to a neighbouring hex")
        least = points(min(movement.left(field, unit) for unit in group))
        return movement.refuse_column(field, group, to) or Refusal(
            "35.1", f"{label(to)} is out of reach with {least} MP"
        )

    def pointing(self, field: Field, at: Hex) -> str | None:
        offered = any(offer.hex == label(at) for offer in self.options(field))
        return None if offered or at == field.among(field.state.group)[0].hex else f"step {label(at)}"

    def ask(self, field: Field) -> Prompt:
        group, order = field.among(field.state.group), field.state.order
        who = field.names(group)
        if order != "advance":
            who += f", with {points(min(movement.left(field, unit) for unit in group))} MP left"
        if any(offer.kind == "move" for offer in self.options(field)):
            task = f"click a hex to {'advance' if order == 'advance' else 'move'} to"
        else:
            task = "no hex is in reach, so choose something else or stop"
        return Prompt(f"{who}: {task}.", marching.SECTIONS[order])

    def options(self, field: Field) -> Iterator[Offer]:
        offers: list[Offer] | None = field.memo.get(self)
        if offers is None:
            offers = field.memo[self] = list(move_offers(field, self.side, self.choices(field)))
        return iter(offers)
