"""Revealing Sighting markers (6)."""

from collections.abc import Iterator

from hexfront.engine.steps import Choice, Step
from hexfront.games.fighting_formations.constants import (
    BLOCKING_OBSTACLES,
    CASEMATES,
    DUMMY,
    HIDDEN,
    NATION,
    PLATOON,
    SHELTERS,
)
from hexfront.games.fighting_formations.phases.facing import Face
from hexfront.games.fighting_formations.rules.losses import eliminate, take_ground
from hexfront.games.fighting_formations.state import Sighting
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex, distance, label
from hexfront.view.scene import Offer, Prompt
from hexfront.view.words import listed


def contents(world: FormationsWorld, sighting: Sighting) -> str:
    if sighting.back == HIDDEN:
        return listed(what if what in SHELTERS else world.name(what) for what in sighting.hides)
    return "a false sighting" if sighting.back == DUMMY else sighting.back


def reveal(world: FormationsWorld, sighting: Sighting) -> None:
    side, at = sighting.side, sighting.hex
    del world.state.sightings[sighting.id]
    world.revealed = True
    text = f"The {NATION[side]} Sighting marker at {label(at)} is revealed: {contents(world, sighting)}."
    world.say(text, "6.4", side, "battle", path=[at])
    if sighting.back == HIDDEN:
        world.then(*_set_up(world, sighting), Uncover())
        _trap_wheels(world, at)
        take_ground(world, at)
    elif sighting.back == "mines":
        world.then(LayMines(side, at))
    elif sighting.back != DUMMY:
        world.build(sighting.back, at)
        _trap_wheels(world, at)


def reveal_warning(world: FormationsWorld, sighting: Sighting) -> str:
    """For its owner, whose own wire or roadblock destroys wheeled units (6.4)."""
    at = sighting.hex
    types = [unit.type for unit in world.stack(at)] + [what for what in sighting.hides if what in world.types]
    snared = sighting.back in BLOCKING_OBSTACLES or any(
        work.kind in BLOCKING_OBSTACLES for work in world.works_at(at)
    )
    wheeled = any(world.types[what].mobility == "wheel" for what in types)
    return "Your wheeled units in that hex will be eliminated." if snared and wheeled else ""


def _trap_wheels(world: FormationsWorld, at: Hex) -> None:
    """Wire and roadblocks are impassable to them, whichever of the two was revealed last (6.4)."""
    if snare := next((work.kind for work in world.works_at(at) if work.kind in BLOCKING_OBSTACLES), None):
        while wheeled := [unit for unit in world.stack(at) if world.types[unit.type].mobility == "wheel"]:
            eliminate(world, wheeled[0], f"is caught in the {snare}", "6.4")


def _set_up(world: FormationsWorld, sighting: Sighting) -> list[Face]:
    """Units go inside while there is room, since they can leave at any time (6.52)."""
    side, at = sighting.side, sighting.hex
    facing = world.scenario.briefs[side].facing
    work = next((world.build(what, at, facing) for what in sighting.hides if what in SHELTERS), None)
    faces = [Face(side, work.id, "6.52")] if work and work.kind in CASEMATES else []
    room = PLATOON
    for type_ in (world.types[what] for what in sighting.hides if what not in SHELTERS):
        inside = work.id if work and type_.kind != "vehicle" and type_.squads <= room else ""
        room -= type_.squads if inside else 0
        unit = world.enlist(type_, at, facing, inside)
        if type_.arc and not world.casemate(unit):
            faces.append(Face(side, unit.id, "6.52"))
    return faces


class Uncover(Step[FormationsWorld], frozen=True, tag="uncover"):
    """Reveals each Sighting marker that has an enemy unit in or next to its hex (6.3)."""

    def run(self, world: FormationsWorld) -> None:
        stacks, neighbours = world.stacks, world.board.grid.neighbours
        for sighting in world.state.sightings.values():
            for at in (sighting.hex, *neighbours[sighting.hex]):
                if at in stacks and any(unit.side != sighting.side for unit in stacks[at]):
                    world.then(self)
                    reveal(world, sighting)
                    return


class LayMines(Choice[FormationsWorld], frozen=True, tag="lay-mines"):
    at: Hex

    def actions(self, world: FormationsWorld) -> list[str]:
        return [f"lay {label(at)}" for at in (self.at, *world.board.grid.neighbours[self.at])]

    def apply(self, world: FormationsWorld, side: str, verb: str, args: list[str]) -> None:
        world.build("mines", int(args[0]))
        world.say(f"The mines lie at {args[0]}.", "aid/mines", side, path=[int(args[0])])

    def prompt(self, world: FormationsWorld, side: str) -> Prompt:
        return Prompt(
            f"Your mines at {label(self.at)} are revealed. Put them in or next to that hex.", "aid/mines"
        )

    def offers(self, world: FormationsWorld, side: str) -> Iterator[Offer]:
        for action in self.actions(world):
            at = action.split()[1]
            warning = (
                "The mines will attack your own units there when they leave."
                if world.holds(side, int(at))
                else ""
            )
            yield Offer(
                action,
                f"Mines at {at}",
                "place",
                hex=at,
                primary=not distance(int(at), self.at),
                confirm=warning,
            )
