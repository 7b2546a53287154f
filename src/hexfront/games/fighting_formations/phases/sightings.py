"""Revealing Sighting markers (6)."""

from collections.abc import Iterator

from hexfront.engine.steps import Choice, Step
from hexfront.games.fighting_formations.constants import (
    CASEMATES,
    DUMMY,
    HIDDEN,
    NATION,
    PLATOON,
    SHELTERS,
    SNARES,
)
from hexfront.games.fighting_formations.phases.facing import Face
from hexfront.games.fighting_formations.rules.losses import eliminate, take_ground
from hexfront.games.fighting_formations.state import Sighting
from hexfront.games.fighting_formations.world import Field
from hexfront.hexmap.coordinates import Hex, distance, label
from hexfront.view.scene import Offer, Prompt
from hexfront.view.words import listed


def contents(field: Field, sighting: Sighting) -> str:
    if sighting.back == HIDDEN:
        return listed(what if what in SHELTERS else field.name(what) for what in sighting.hides)
    return "a false sighting" if sighting.back == DUMMY else sighting.back


def reveal(field: Field, sighting: Sighting) -> None:
    side, at = sighting.side, sighting.hex
    del field.state.sightings[sighting.id]
    field.revealed = True
    text = f"The {NATION[side]} Sighting marker at {label(at)} is revealed: {contents(field, sighting)}."
    field.say(text, "6.4", side, "battle", path=[at])
    if sighting.back == HIDDEN:
        field.then(*_set_up(field, sighting), Uncover())
        _trap_wheels(field, at)
        take_ground(field, at)
    elif sighting.back == "mines":
        field.then(LayMines(side, at))
    elif sighting.back != DUMMY:
        field.build(sighting.back, at)
        _trap_wheels(field, at)


def reveal_warning(field: Field, sighting: Sighting) -> str:
    """For its owner, whose own wire or roadblock destroys wheeled units (6.4)."""
    at = sighting.hex
    types = [unit.type for unit in field.stack(at)] + [what for what in sighting.hides if what in field.types]
    snared = sighting.back in SNARES or any(work.kind in SNARES for work in field.works_at(at))
    wheeled = any(field.types[what].mobility == "wheel" for what in types)
    return "Your wheeled units in that hex will be eliminated." if snared and wheeled else ""


def _trap_wheels(field: Field, at: Hex) -> None:
    """Wire and roadblocks are impassable to them, whichever of the two was revealed last (6.4)."""
    if snare := next((work.kind for work in field.works_at(at) if work.kind in SNARES), None):
        while wheeled := [unit for unit in field.stack(at) if field.types[unit.type].mobility == "wheel"]:
            eliminate(field, wheeled[0], f"is caught in the {snare}", "6.4")


def _set_up(field: Field, sighting: Sighting) -> list[Face]:
    """Units go inside while there is room, since they can leave at any time (6.52)."""
    side, at = sighting.side, sighting.hex
    facing = field.scenario.briefs[side].facing
    work = next((field.build(what, at, facing) for what in sighting.hides if what in SHELTERS), None)
    faces = [Face(side, work.id, "6.52")] if work and work.kind in CASEMATES else []
    room = PLATOON
    for type_ in (field.types[what] for what in sighting.hides if what not in SHELTERS):
        inside = work.id if work and type_.kind != "vehicle" and type_.squads <= room else ""
        room -= type_.squads if inside else 0
        unit = field.enlist(type_, at, facing, inside)
        if type_.arc and not field.casemate(unit):
            faces.append(Face(side, unit.id, "6.52"))
    return faces


class Uncover(Step[Field], frozen=True, tag="uncover"):
    """Reveals each Sighting marker that has an enemy unit in or next to its hex (6.3)."""

    def run(self, world: Field) -> None:
        stacks, neighbours = world.stacks, world.board.grid.neighbours
        for sighting in world.state.sightings.values():
            for at in (sighting.hex, *neighbours[sighting.hex]):
                if at in stacks and any(unit.side != sighting.side for unit in stacks[at]):
                    world.then(self)
                    reveal(world, sighting)
                    return


class LayMines(Choice[Field], frozen=True, tag="lay-mines"):
    at: Hex

    def actions(self, world: Field) -> list[str]:
        return [f"lay {label(at)}" for at in (self.at, *world.board.grid.neighbours[self.at])]

    def apply(self, world: Field, side: str, verb: str, args: list[str]) -> None:
        world.build("mines", int(args[0]))
        world.say(f"The mines lie at {args[0]}.", "aid/mines", side, path=[int(args[0])])

    def prompt(self, world: Field, side: str) -> Prompt:
        return Prompt(
            f"Your mines at {label(self.at)} are revealed. Put them in or next to that hex.", "aid/mines"
        )

    def offers(self, world: Field, side: str) -> Iterator[Offer]:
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
