"""A ground unit's turn (4.5.1): moving, attacking, regrouping, boarding a bomber, and changing to wheels."""

from collections.abc import Iterator

from hexfront.errors import Refusal
from hexfront.games.freezing_inferno.constants import SOVIET
from hexfront.games.freezing_inferno.phases.activation import Activation
from hexfront.games.freezing_inferno.phases.battle import fight, refuse_target, targets
from hexfront.games.freezing_inferno.rules.airlift import (
    airlift,
    airlift_fields,
    airlift_offers,
    refuse_airlift,
)
from hexfront.games.freezing_inferno.rules.combat import assess, odds
from hexfront.games.freezing_inferno.rules.movement import (
    Leg,
    after_leg,
    enter_hexes,
    march,
    moves,
    refuse_end,
    refuse_route,
)
from hexfront.games.freezing_inferno.rules.regroup import join, split
from hexfront.games.freezing_inferno.rules.routes import leg_named, other_legs
from hexfront.games.freezing_inferno.rules.values import allowance, move_left
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex, label, labels, parse_hex
from hexfront.view.scene import Offer, Prompt
from hexfront.view.words import listed

_LEG_VERBS = {"move": "Move to", "join": "Join the unit at", "split": "Form a new unit at"}


def refuse_switch(unit: Unit) -> Refusal | None:
    """Why a unit cannot change between tracks and wheels (7.2)."""
    if unit.kind != "tank" or unit.side != SOVIET:
        return Refusal("7.2", "Only Soviet tanks can run on wheels")
    if unit.moved or unit.switched:
        return Refusal("7.2", "A tank changes between tracks and wheels once, before it does anything else")
    return None


class GroundActivation(Activation, frozen=True, tag="ground-activation"):
    def reachable(self, world: InfernoWorld, unit: Unit, *, whole: bool) -> tuple[list[Hex], list[Hex]]:
        found = moves(world, unit, whole=whole)
        return found.reached, found.ends

    def other_ways(self, world: InfernoWorld, unit: Unit) -> dict[str, Leg]:
        """By their actions."""
        legs = other_legs(world, unit, whole=self.sending in (0, unit.strength))
        if not legs:
            return {}
        ends = {"move": moves(world, unit).ends}
        if self.sending:
            ends = dict(zip(("join", "split"), self.sendings(world, unit, self.sending), strict=True))
        return {
            f"{verb} {label(to)} way {number}": leg
            for verb, hexes in ends.items()
            for to in hexes
            for number, leg in enumerate(legs.get(to, ()), 2)
        }

    def actions(self, world: InfernoWorld) -> list[str]:
        actions = super().actions(world)
        return [*actions, *self.other_ways(world, world.state.units[self.unit])] if actions else []

    def own_actions(self, world: InfernoWorld, unit: Unit) -> list[str]:
        actions = world.grid.naming("move", moves(world, unit).ends)
        actions += [f"attack {label(hex_)}" for hex_ in targets(world, unit)]
        actions += [f"airlift {label(hex_)}" for hex_ in airlift_fields(world, unit.hex)]
        if unit.kind == "tank" and not refuse_switch(unit):
            actions.append("tracks" if unit.wheels else "wheels")
        return actions

    def apply(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> None:
        unit = world.state.units[self.unit]
        if verb == "done":
            self.run(world)
        elif verb in ("join", "split"):
            self._regroup(
                world, unit, verb, leg_named(world, unit, args, whole=self.sending == unit.strength)
            )
        else:
            world.then(
                GroundActivation(side, unit.id, fresh=False, sending=int(args[0]) if verb == "send" else 0)
            )
            if verb == "move":
                march(world, unit, leg_named(world, unit, args))
            elif verb == "attack":
                # Only artillery may move after it has fought.
                unit = world.update(unit, attacked=True, done=unit.kind != "artillery")
                hex_ = int(args[0])
                fight(world, unit, world.ground.get(hex_) or world.air[hex_], hex_)
            elif verb == "airlift":
                airlift(world, unit.hex, int(args[0]))
            elif verb in ("wheels", "tracks"):
                world.update(unit, wheels=verb == "wheels", switched=True)
                world.say(f"{unit} changes to {verb}.", "7.2", side, path=[unit.hex])

    def _regroup(self, world: InfernoWorld, unit: Unit, verb: str, leg: Leg) -> None:
        if verb == "join":
            join(world, unit, self.sending, leg.path, after_leg(unit, leg))
        else:
            part = split(world, unit, self.sending, leg.path, after_leg(unit, leg))
            world.then(GroundActivation(self.side, part.id, fresh=False))
        enter_hexes(world, self.side, leg)

    def refuse(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        unit = world.state.units[self.unit]
        hex_ = parse_hex(args[0]) if args else None
        if refusal := self.refuse_regrouping(world, unit, verb, args, hex_):
            return refusal
        if self.sending:
            refuse = {"join": refuse_route, "split": refuse_end}.get(verb)
            return refuse(world, unit, hex_, whole=self.sending == unit.strength) if refuse and hex_ else None
        if verb in ("wheels", "tracks"):
            return refuse_switch(unit)
        if verb in ("select", "end"):
            return Refusal("4.5", f"The {unit} is active: finish its turn with 'done' first")
        if hex_ is None:
            return None
        if verb == "attack":
            return refuse_target(world, unit, hex_)
        if verb == "airlift":
            return refuse_airlift(world, unit.hex, hex_)
        return refuse_end(world, unit, hex_) if verb == "move" else None

    def intent(self, world: InfernoWorld, side: str, hex_: Hex) -> str | None:
        unit, other = world.state.units[self.unit], world.defender_at(hex_)
        if hex_ == unit.hex:
            return None
        if self.sending:
            return self.regrouping_intent(world, unit, hex_)
        if other and other.side != side:
            return f"attack {label(hex_)}"
        by_air = (
            unit.hex in world.air
            and hex_ in world.board.airport_at
            and hex_ not in moves(world, unit).reached
        )
        return f"{'airlift' if by_air and unit.kind in ('infantry', 'hq') else 'move'} {label(hex_)}"

    def prompt(self, world: InfernoWorld, side: str) -> Prompt:
        unit = world.state.units[self.unit]
        if self.sending:
            return Prompt(self.regrouping_prompt(unit), "4.4")
        rolling = unit.wheels and not unit.off_road
        left = "its move ended" if unit.halted else f"{max(0, move_left(world, unit))} MP left"
        if rolling and not unit.halted:
            left += f", {move_left(world, unit, special=True)} along roads"
        asks = ["a hex to move to"] * bool(moves(world, unit).ends) + ["a target"] * bool(
            targets(world, unit)
        )
        return Prompt(
            f"{unit}, {left}. Choose {', '.join([*asks, ''])}{'or ' * bool(asks)}another unit.", "4.5.1"
        )

    def offers(self, world: InfernoWorld, side: str) -> Iterator[Offer]:
        unit = world.state.units[self.unit]
        if self.sending:
            found = moves(world, unit, whole=self.sending == unit.strength)
            for verb, hexes in zip(("join", "split"), self.sendings(world, unit, self.sending), strict=True):
                yield from (self._leg_offer(world, f"{verb} {label(to)}", found.leg(to)) for to in hexes)
        else:
            yield from self._own_offers(world, unit)
        yield from (self._leg_offer(world, *each) for each in self.other_ways(world, unit).items())
        yield from self.closing_offers(world, unit)

    def _own_offers(self, world: InfernoWorld, unit: Unit) -> Iterator[Offer]:
        found = moves(world, unit)
        for hex_ in found.ends:
            yield self._leg_offer(world, f"move {label(hex_)}", found.leg(hex_))
        for hex_ in targets(world, unit):
            defender = world.ground.get(hex_) or world.air[hex_]
            preview = odds(world, assess(world, unit, defender))
            yield Offer(
                f"attack {label(hex_)}", f"Attack the {defender}", "attack", hex=label(hex_), odds=preview
            )
        yield from airlift_offers(world, unit.hex)
        if not refuse_switch(unit):
            move = allowance(world, unit, special=True)
            detail = f"On wheels it has {move} MP along roads, and fights at half value."
            verb = "tracks" if unit.wheels else "wheels"
            yield Offer(verb, f"Change to {verb}", detail=detail, section="7.2")

    def _leg_offer(self, world: InfernoWorld, action: str, leg: Leg) -> Offer:
        unit, to, board = world.state.units[self.unit], leg.path[-1], world.board
        towers = [
            at for at in dict.fromkeys(leg.path) if at in board.towers and world.holder(at) != self.side
        ]
        detail, section = "", ""
        if leg.halts and to in board.cities and world.holder(to) != self.side:
            detail, section = "Takes the city, which ends the move.", "4.8"
        elif leg.halts:
            detail, section = "An enemy zone of control ends the move here.", "4.6"
        elif towers:
            detail, section = "Takes the airport's control tower.", "4.9"
        text = f"{_LEG_VERBS[action.split()[0]]} {board.place_name(to)}"
        if to in other_legs(world, unit, whole=self.sending in (0, unit.strength)):
            if unit.wheels and not unit.off_road:
                text += " by road" if leg.on_wheels else " across country"
            if towers:
                text += f", taking the airport of {listed(board.towers[at].name for at in towers)}"
        return Offer(
            action,
            f"{text}: {leg.cost} MP",
            "move",
            hex=label(to),
            path=labels(leg.path),
            cost=str(leg.cost),
            detail=detail,
            section=section,
        )
