"""Cover (24.3). A piece always claims the best that it has."""

from hexfront.games.fighting_formations.components.board import Board
from hexfront.games.fighting_formations.components.sight import in_front
from hexfront.games.fighting_formations.constants import PLATOON
from hexfront.games.fighting_formations.state import Sighting, Unit
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex

Cover = tuple[int, str]  # with what gives it
_HEXSIDES = {"bocage": "hedgerow", "obstacle": "tank obstacle", "stream": "stream"}


def ground_cover(board: Board, at: Hex, origin: Hex | None) -> Cover:
    """Of the hex, or of a hexside that direct fire from the origin crosses."""
    terrain = board.terrain[at]
    best = board.chart[terrain].cover, terrain
    if origin is not None and at in board.beside_barrier:
        for neighbour in board.sight.entered_from(origin, at):
            for kind in board.sides.get((at, neighbour), ()):
                if kind in _HEXSIDES and board.chart[kind].cover > max(best[0], 0):
                    best = board.chart[kind].cover, _HEXSIDES[kind]
    return best


def cover(
    world: FormationsWorld,
    piece: Unit | Sighting,
    origin: Hex | None = None,
    *,
    barrage: bool = False,
    op: bool = False,
) -> Cover:
    """Against direct fire from the origin, against a barrage, or else for a rally."""
    terrain = world.board.terrain[piece.hex]
    best = (
        (world.board.chart[terrain].barrage_cover, terrain)
        if barrage
        else ground_cover(world.board, piece.hex, origin)
    )
    if isinstance(piece, Sighting):
        return best
    if best in ((0, "open"), (0, "crater")) and piece.active and world.state.order in ("move", "assault"):
        escorted = op and terrain == "open" and piece.id in shielded(world)
        best = (0, "behind armor") if escorted else (-1, "moving in the open")
    if piece.inside:
        work = world.state.works[piece.inside]
        flanked = (
            origin is not None and work.facing is not None and not in_front(work.hex, work.facing, origin)
        )
        full, reduced = world.components.shelters[work.kind]
        best = max(best, (reduced if barrage or flanked else full, work.kind))
    return (0, "in column") if best[0] > 0 and world.in_column(piece) else best


def shielded(world: FormationsWorld) -> list[str]:
    """The infantry that the moving group's armor covers, taken in the group's order (35.3)."""
    group = [(unit.id, world.types[unit.type]) for unit in world.group()]
    armor = [type_.squads for _, type_ in group if type_.kind == "vehicle" and "ap" in type_.defence]
    platoons, room, found = armor.count(PLATOON), sum(armor), []
    for id_, type_ in group:
        if type_.kind == "infantry" and type_.squads <= room and (type_.squads == 1 or platoons):
            platoons -= type_.squads > 1
            room -= type_.squads
            found.append(id_)
    return found
