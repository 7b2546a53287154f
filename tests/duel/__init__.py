"""A tiny whole game for testing the kernel: two scouts hide in secret, then take turns to move and shoot."""

from contextlib import contextmanager
from unittest.mock import patch

import hexfront
from hexfront.engine.decision import HEX, Command, Verb
from hexfront.engine.dice import D6
from hexfront.engine.registry import all_rules
from hexfront.engine.rules import Rules
from hexfront.engine.setup import Scenario, switch
from hexfront.engine.steps import Choice, Step, choices_of
from hexfront.engine.world import State, World
from hexfront.errors import Refusal
from hexfront.hexmap.coordinates import centre, label
from hexfront.packs.read.tables import Table
from hexfront.view.board import Art, Cell, Sheet, SideStyle
from hexfront.view.scene import Odds, Offer, Outcome, Piece, Prompt, Result, Scene
from hexfront.view.text import token

HOMES = {"red": (101, 102, 103), "blue": (201, 202, 203)}
ENEMY = {"red": "blue", "blue": "red"}


class DuelState(State, kw_only=True):
    places: dict[str, int] = {}
    strength: dict[str, int] = {}
    ready: tuple[str, ...] = ()
    wind: int = 0  # rolled at the reveal; red alone knows it, until a shot is fired


class Hide(Step, frozen=True, tag="hide"):
    simultaneous = True

    def decider(self, world):
        return next((side for side in HOMES if side not in world.state.ready), None)

    def may_act(self, world, side):
        return side not in world.state.ready

    def verbs(self, side):
        yield Verb(
            "hide",
            HEX,
            lambda world: self.free(world, side),
            lambda world, at: self.hide(world, side, at),
            lambda world, at, action: Offer(action, f"hide {token(at)}"),
            lambda world, at: self.refuse_hiding(world, side, at),
        )
        yield Command(
            "ready",
            lambda world: self.get_ready(world, side),
            Offer("ready", "ready"),
            when=lambda world: side in world.state.places,
        )

    def free(self, world, side):
        return [at for at in HOMES[side] if at != world.state.places.get(side)]

    def refuse_hiding(self, world, side, at):
        return None

    def hide(self, world, side, at):
        world.then(self)
        world.state.places[side] = at
        world.say(f"You hide at {token(at)}.", "1", side, only=side)

    def get_ready(self, world, side):
        world.then(self)
        world.state.ready += (side,)

    def run(self, world):
        world.revealed = True
        if world.windy:
            world.state.wind = world.roll(D6)

    def prompt(self, world, side):
        return Prompt("Hide your scout.", "1")


class Turn(Choice, frozen=True, tag="turn"):
    moved: bool = False

    def verbs(self, side):
        yield Verb(
            "move",
            HEX,
            self.free,
            lambda world, at: self.move(world, side, at),
            lambda world, at, action: self.move_offer(at, action),
            self.refuse_move,
            allows=self.may_move,
            aimed=lambda world, at: self.aimed(at),
        )
        yield Command(
            "shoot",
            lambda world: world.then(Shot(ENEMY[side]), Turn(ENEMY[side])),
            lambda world, action: Offer(action, action, odds=self.odds(world)),
        )
        yield Command("end", lambda world: world.then(Turn(ENEMY[side])), Offer("end", "end"))

    def free(self, world):
        return [] if self.moved else [at for at in HOMES[self.side] if at != world.state.places[self.side]]

    def may_move(self, world, at):
        return at in self.free(world)

    def move(self, world, side, at):
        assert side == self.side
        world.state.places[side] = at
        world.then(Turn(side, moved=True))

    def move_offer(self, at, action):
        return Offer(action, f"move {token(at)}", hex=label(at))

    def refuse_move(self, world, at):
        return Refusal("2", "A scout moves once, in its own column")

    def aimed(self, at):
        return at

    def prompt(self, world, side):
        return Prompt("Move or shoot.", "2")

    def odds(self, world):
        outcomes = []
        for loss in sorted(set(world.losses.values())):
            faces = tuple(face for face in D6 if world.losses[face] == loss)
            outcomes.append(Outcome(str(loss), f"loses {loss}", len(faces) / 6, faces, "attacker"))
        return Odds("A shot", (), tuple(outcomes))


class Shot(Step, frozen=True, tag="shot"):
    target: str

    def run(self, world):
        face = world.roll(D6)
        world.state.wind = 0
        world.state.strength[self.target] -= world.losses[face]
        world.say(f"The shot rolls {face}.", "2", roll=face)
        if world.state.strength[self.target] <= 0:
            world.state.result = Result(ENEMY[self.target], "outright", "A scout has fallen.")


def first_state(setup, pack):
    return DuelState(strength=dict.fromkeys(HOMES, 3 if setup.scenario == "short" else 6))


def start(world, setup):
    world.then(Hide(), Turn("red"))


def read_position(world, document):
    start(world, None)
    world.state.places, world.state.ready = document["places"], tuple(HOMES)


def restore(setup, pack, dice, state, steps):
    world = World(state, steps, dice)
    rows = Table(pack, "hits.csv", ("roll", "loss")).keyed("roll", [str(face) for face in D6])
    world.losses = {int(face): row.whole("loss") for face, row in rows.items()}
    world.windy = setup.options["wind"] == "on"
    return world


def faults(world):
    return [f"{side} is astray" for side, at in world.state.places.items() if at not in HOMES[side]]


def resample_secrets(world, side):
    state, enemy = world.state, ENEMY[side]
    if len(state.ready) < 2:
        state.places.pop(enemy, None)
        if enemy in state.ready:
            state.places[enemy] = world.roll(HOMES[enemy])
    if state.wind and side == "blue":
        state.wind = world.roll(D6)


def scene(world, known):
    state = world.state
    pieces = tuple(
        Piece(owner, owner, label(at), "scout", "", "", state.strength[owner])
        for owner, at in sorted(state.places.items())
        if owner in known or len(state.ready) == 2
    )
    return Scene(f"Wind {state.wind}" if "red" in known else "Duel", pieces, (), (), ())


def sheet(world, title, sides):
    cells = tuple(Cell(label(at), centre(at), "clear", "") for home in HOMES.values() for at in home)
    return Sheet(title, sides, "house", cells, (), (), Art(), ())


def battle_outcome(before, after):
    if not isinstance(shot := before.steps[-1], Shot):
        return None
    return f"loses {before.state.strength[shot.target] - after.state.strength[shot.target]}"


RULES = Rules(
    id="duel",
    title="duel",
    blurb="duel",
    credit="duel",
    package=__name__,
    sides=(
        SideStyle("red", "Red", "red", "white", "Red"),
        SideStyle("blue", "Blue", "blue", "white", "Blue"),
    ),
    scenarios=(Scenario("short", "Short"), Scenario("long", "Long")),
    options=(switch("wind", "Wind", "A roll that only red sees.", "2"),),
    revision=1,
    state_type=DuelState,
    step_types=(Hide, Turn, Shot),
    first_state=first_state,
    restore=restore,
    start=start,
    read_position=read_position,
    find_faults=faults,
    has_secrets=lambda world: len(world.state.ready) < 2 or world.state.wind > 0,
    resample_secrets=resample_secrets,
    draw_scene=scene,
    draw_sheet=sheet,
    passing_verbs=("ready", "shoot"),
    battle_outcome=battle_outcome,
)


@contextmanager
def installed():
    choices_of.cache_clear()  # it may hold a method that an earlier test had broken
    with patch.dict(all_rules(), duel=RULES):
        yield


def played(*actions, seed=1):
    """A long duel in which both sides have hidden, and then these actions."""
    game = hexfront.new_game("duel", "long", seed=seed)
    for action in ("hide 0101", "ready", "hide 0201", "ready", *actions):
        game.apply(action)
    return game
