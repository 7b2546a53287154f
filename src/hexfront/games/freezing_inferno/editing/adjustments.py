"""What can be changed by hand."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from hexfront.engine.adjustments import Adjuster, Setting, choice, flag, number, with_member
from hexfront.errors import BadInput
from hexfront.games.freezing_inferno.constants import (
    AIRCRAFT,
    ENEMY,
    MAX_STRENGTH,
    RECRUITS,
    SIDES,
    SINGLE,
    SKIES,
    SOVIET,
    TEMPERATURES,
    Kind,
    nation,
)
from hexfront.games.freezing_inferno.editing.position import phases_of_round
from hexfront.games.freezing_inferno.phases.actions import Actions
from hexfront.games.freezing_inferno.phases.diplomacy import Lobby
from hexfront.games.freezing_inferno.phases.reinforcements import Purchase
from hexfront.games.freezing_inferno.phases.research import Research
from hexfront.games.freezing_inferno.phases.sequence import Next
from hexfront.games.freezing_inferno.rules import research
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.view.scene import piece_of
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex
from hexfront.view.scene import Piece
from hexfront.view.words import sentence
from hexfront.wargame.schedules import after_jump

_NATIONS = {side: nation(side) for side in SIDES}


class InfernoAdjuster(Adjuster[InfernoWorld]):
    calm_steps = (Actions, Purchase, Research, Lobby)

    def spares(self, world: InfernoWorld) -> Iterator[Piece]:
        for name, (side, recruit) in RECRUITS.items():
            unit = Unit(name, side, recruit.kind, recruit.strength, world.grid.hexes[0])
            yield replace(piece_of(world, unit, None), name=f"{sentence(side)} {recruit}", spent=False)

    def add(self, world: InfernoWorld, spare: str, at: Hex) -> None:
        side, recruit = RECRUITS[spare]
        _make_room(world, side, recruit.kind, at)
        world.enlist(side, recruit, at)

    def move(self, world: InfernoWorld, piece: str, at: Hex) -> None:
        unit = world.state.units[piece]
        _make_room(world, unit.side, unit.kind, at)
        world.update(unit, hex=at)

    def remove(self, world: InfernoWorld, piece: str) -> None:
        world.remove(world.state.units[piece])

    def tracks(self, world: InfernoWorld) -> Iterator[Setting]:
        state, now = world.state, f"{world.state.side} {world.state.phase}"
        cards = _by_number(card.title for card in world.components.calendar[state.round - 1])
        go_to = partial(_go_to, world)
        yield number("round", "Round", state.round, (1, world.last_round), lambda to: go_to(to, 0))
        card = str(state.card or 0)
        yield choice("card", "Calendar card", card, cards, lambda to: go_to(state.round, int(to)))
        phases = {name: sentence(name) for name in phases_of_round(world)}
        yield choice("phase", "Phase", now, phases, partial(go_to, state.round, state.card))
        for side in SIDES:
            apply = partial(state.funds.__setitem__, side)
            yield number(f"{side}-mc", f"{sentence(side)} MC", state.funds[side], (0, 999), apply)
        if world.plays("weather"):
            for name, values in (("temperature", TEMPERATURES), ("sky", SKIES)):
                value = getattr(state.weather, name)
                yield choice(name, sentence(name), value, values, partial(_weather, world, name))
        if world.plays("diplomacy"):
            spaces = _by_number(space.name for space in world.components.league)
            yield choice(
                "league", "Diplomacy", str(state.league), spaces, lambda to: setattr(state, "league", int(to))
            )
        if world.plays("technology"):
            for side in SIDES:
                yield from _technology(world, side)

    def of_piece(self, world: InfernoWorld, piece: str) -> Iterator[Setting]:
        unit = world.state.units[piece]
        change = partial(world.update, unit)
        if unit.kind not in SINGLE:
            yield number(
                "strength", "Strength", unit.strength, (1, MAX_STRENGTH), lambda to: change(strength=to)
            )
        if unit.kind not in AIRCRAFT:
            yield flag("supplied", "In supply", unit.supplied, lambda to: change(supplied=to))
        if (unit.kind, unit.side) == ("tank", SOVIET):
            yield flag("wheels", "On wheels", unit.wheels, lambda to: change(wheels=to))
        turn = world.turn + (unit.side != world.state.side)
        yield flag(
            "nont",
            "NONT",
            bool(unit.nont_turn),
            lambda to: change(nont_turn=turn if to else 0, nont_round=world.state.round if to else 0),
        )
        yield flag("sabotaged", "Sabotaged", unit.sabotaged, lambda to: change(sabotaged=to))
        if unit.side == world.state.side:
            fresh = dict.fromkeys(("moved", "off_road", "halted", "attacked", "switched"), False)
            acted = unit.done or unit.moved or unit.attacked
            yield flag("acted", "Has acted", acted, lambda to: change(done=to, spent=0, **fresh))

    def of_hex(self, world: InfernoWorld, at: Hex) -> Iterator[Setting]:
        if at in world.board.places:
            now = world.holder(at) or ""
            yield choice(
                "holder", "Held by", now, _NATIONS, lambda to: None if to == now else world.hand_over(at)
            )


def _make_room(world: InfernoWorld, side: str, kind: Kind, at: Hex) -> None:
    if other := (world.air if kind in AIRCRAFT else world.ground).get(at):
        raise BadInput(f"The {other} is there.")
    if kind not in AIRCRAFT and at in world.board.places and world.holder(at) == ENEMY[side]:
        world.hand_over(at)


def _by_number(names: Iterable[str]) -> dict[str, str]:
    return {str(place): name for place, name in enumerate(names)}


def _go_to(world: InfernoWorld, round_: int, card: int | None, phase: str = "") -> None:
    """Another round or card has other phases. So, with no phase given, the current side's actions follow."""
    state = world.state
    if round_ != state.round:
        state.forecast, state.forecast_for = None, ()
        scheduled = [
            number for number in range(1, max(round_, state.round) + 1) if world.scenario.arriving(number)
        ]
        state.out_of_step = after_jump(state.out_of_step, scheduled, state.round, round_)
        state.catching_up |= bool(scheduled)
    state.round, state.card = round_, card
    world.steps = [Next(phases_of_round(world)[phase or f"{state.side} actions"])]


def _weather(world: InfernoWorld, name: str, value: str) -> None:
    world.state.weather = replace(world.state.weather, **{name: value})


def _technology(world: InfernoWorld, side: str) -> Iterator[Setting]:
    state, group = world.state, f"{sentence(side)} research"

    def activate(key: str, active: bool) -> None:
        state.advances = with_member(state.advances, key, active)

    for column in research.columns_of(side):
        key, id_ = f"{side} {column}", f"{side}-{column}"
        name = f"{sentence(side)} {research.COLUMNS[column][0]}"
        span, apply = (0, world.components.last_field), partial(state.research.__setitem__, key)
        yield number(
            f"{id_}-field", f"{name} field", research.field(world, side, column), span, apply, group=group
        )
        if column in research.MARKER_COLUMNS:
            apply = partial(state.markers.__setitem__, key)
            yield number(
                f"{id_}-markers", f"{name} markers", world.markers(side, column), (0, 20), apply, group=group
            )
        else:
            yield flag(id_, f"{name} active", key in state.advances, partial(activate, key), group=group)
