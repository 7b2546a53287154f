"""Revealing Sighting markers (6)."""

from hexfront.engine.decision import HEX, Verb, Verbs
from hexfront.engine.steps import Choice, Step
from hexfront.games.fighting_formations.constants import CASEMATES, DUMMY, HIDDEN, NATION, PLATOON, SHELTERS
from hexfront.games.fighting_formations.phases.facing import Face
from hexfront.games.fighting_formations.rules.losses import hit, take_ground
from hexfront.games.fighting_formations.rules.sightings import contents, trap_wheels
from hexfront.games.fighting_formations.state import Sighting, Unit
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex, label
from hexfront.view.scene import Offer, Prompt
from hexfront.view.text import token


def reveal(world: FormationsWorld, sighting: Sighting) -> None:
    side, at = sighting.side, sighting.hex
    del world.state.sightings[sighting.id]
    world.revealed = True
    text = f"The {NATION[side]} Sighting marker at {token(at)} is revealed: {contents(world, sighting)}."
    world.say(text, "6.4", side, "battle", path=[at])
    if sighting.back == HIDDEN:
        world.then(*_set_up(world, sighting), Uncover())
        trap_wheels(world, at)
        take_ground(world, at)
    elif sighting.back == "mines":
        world.then(LayMines(side, at))
    elif sighting.back != DUMMY:
        world.build(sighting.back, at)
        trap_wheels(world, at)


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

    def verbs(self, side: str) -> Verbs[FormationsWorld]:
        yield Verb(
            "lay", HEX, lambda world: (self.at, *world.board.grid.neighbours[self.at]), self._lay, self._offer
        )

    def _lay(self, world: FormationsWorld, at: Hex) -> None:
        world.build("mines", at)
        world.say(f"The mines lie at {token(at)}.", "aid/mines", self.side, path=[at])

    def _offer(self, world: FormationsWorld, at: Hex, action: str) -> Offer:
        warning = (
            "The mines will attack your own units there when they leave."
            if world.holds(self.side, at)
            else ""
        )
        return Offer(
            action, f"Mines at {token(at)}", "place", hex=label(at), primary=at == self.at, confirm=warning
        )

    def prompt(self, world: FormationsWorld, side: str) -> Prompt:
        return Prompt(
            f"Your mines at {token(self.at)} are revealed. Put them in or next to that hex.", "aid/mines"
        )


def strike(world: FormationsWorld, piece: Unit | Sighting) -> None:
    if isinstance(piece, Unit):
        hit(world, piece)
    else:
        reveal(world, piece)
