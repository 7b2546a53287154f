"""What can be changed by hand."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from hexfront.engine.adjustments import Adjuster, Setting, choice, flag, number, with_member
from hexfront.errors import BadInput
from hexfront.games.finnish_front.constants import AXIS, COMMANDS, ENEMY, HIGH_COMMAND, SIDE_NAME, SIDES
from hexfront.games.finnish_front.phases.movement import Movement
from hexfront.games.finnish_front.phases.sequence import Draw
from hexfront.games.finnish_front.rules.commands import in_play
from hexfront.games.finnish_front.state import Box, Unit
from hexfront.games.finnish_front.view.scene import piece_of
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, label
from hexfront.view.scene import Piece
from hexfront.view.text import token
from hexfront.view.words import sentence

_BOXES: dict[str, str] = {
    "due": "yet to arrive",
    "contingency": "contingency pool",
    "invasion": "invasion reserve",
    "called": "to be placed",
    "refit": "refit box",
    "dead": "dead pile",
    "withdrawn": "out of play",
}


class FinnishFrontAdjuster(Adjuster[FinnishFrontWorld]):
    calm_steps = (Draw, Movement)

    def spares(self, world: FinnishFrontWorld) -> Iterator[Piece]:
        for side in SIDES:
            for id_ in world.components.land_units[side]:
                if not world.state.units[id_].hex:
                    yield replace(piece_of(world, Unit(id_), False, None), called=False)

    def add(self, world: FinnishFrontWorld, spare: str, at: Hex) -> None:
        side = world.counters[spare].side
        if world.holds(ENEMY[side], at):
            raise BadInput(f"The enemy holds {token(at)}.")
        world.place(spare, at)
        world.enter(side, at)

    def move(self, world: FinnishFrontWorld, piece: str, at: Hex) -> None:
        self.add(world, piece, at)

    def remove(self, world: FinnishFrontWorld, piece: str) -> None:
        world.stow(piece, "withdrawn")

    def resume(self, world: FinnishFrontWorld) -> None:
        state = world.state
        state.entrenched = {at: side for at, side in state.entrenched.items() if world.holds(side, int(at))}

    def tracks(self, world: FinnishFrontWorld) -> Iterator[Setting]:
        state = world.state
        yield number("turn", "Turn", state.turn, (1, world.last_turn), partial(setattr, state, "turn"))
        if isinstance(draw := world.steps[-1], Draw):
            yield choice("draws", "Draws next", draw.side, SIDE_NAME, partial(_draw_next, world))
        for purse, points in state.purses.items():
            apply = partial(state.purses.__setitem__, purse)
            yield number(f"{purse}-refit", f"{sentence(purse)} refit points", points, (0, 99), apply)
        for chit in (*in_play(world), HIGH_COMMAND):
            name = COMMANDS[chit].title if chit in COMMANDS else "High Command"
            in_cup = partial(_in_cup, world, chit)
            yield flag(f"cup-{chit}", f"{name} in the cup", chit in state.cup, in_cup, group="The cup")
        for side in SIDES:
            for id_ in world.components.land_units[side]:
                if not (unit := state.units[id_]).hex:
                    name, group = str(world.counters[id_]), f"{SIDE_NAME[side]} counters off the map"
                    stow = partial(_stow, world, id_)
                    yield choice(id_, name, unit.box, _BOXES, stow, group=group, owner=side)

    def of_piece(self, world: FinnishFrontWorld, piece: str) -> Iterator[Setting]:
        unit = world.state.units[piece]
        boxes, stow = {"map": "on the map", **_BOXES}, partial(_stow, world, piece)
        yield choice("box", "Where", "map", boxes, lambda to: None if to == "map" else stow(to))
        if world.is_activated(unit):
            moved = unit.moved or unit.done
            yield flag("moved", "Has moved", moved, lambda to: world.update(unit, moved=to, done=to, used=0))

    def of_hex(self, world: FinnishFrontWorld, at: Hex) -> Iterator[Setting]:
        control, here = world.state.control, label(at)
        if here in control:
            yield choice("holder", "Held by", control[here], SIDE_NAME, partial(control.__setitem__, here))
        if stack := world.stack(at):
            entrench = partial(_entrench, world, at, world.counter(stack[0]).side)
            yield flag("entrenched", "Entrenched", world.dug_in(at), entrench)


def _draw_next(world: FinnishFrontWorld, side: str) -> None:
    world.steps[-1] = Draw(side)


def _in_cup(world: FinnishFrontWorld, chit: str, there: bool) -> None:
    world.state.cup = with_member(world.state.cup, chit, there)


def _entrench(world: FinnishFrontWorld, at: Hex, side: str, dug_in: bool) -> None:
    world.state.entrenched.pop(label(at), None)
    if dug_in:
        world.state.entrenched[label(at)] = side


def _stow(world: FinnishFrontWorld, id_: str, box: Box) -> None:
    """An Axis division counts towards victory while it is in the dead pile (21.4)."""
    counter, state = world.counters[id_], world.state
    if "dead" in (box, state.units[id_].box) and (counter.size, counter.side) == ("division", AXIS):
        state.fallen = with_member(state.fallen, id_, box == "dead")
    world.stow(id_, box)
