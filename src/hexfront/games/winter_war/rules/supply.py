"""Supply lines (15.0-15.2, 15.4)."""

from functools import lru_cache

from hexfront.games.winter_war.components.board import Board
from hexfront.games.winter_war.constants import ENEMY, FINNISH, KIRKENES, PETSAMO, SOVIET
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import War
from hexfront.hexmap.coordinates import Hex
from hexfront.hexmap.hex_sets import HexSet

LINE_LENGTH = 5


@lru_cache(maxsize=256)
def _traced(board: Board, frozen: bool, sources: HexSet, hqs: HexSet, closed: HexSet, abroad: bool) -> HexSet:
    frontier = 0 if abroad else board.home["neutral"]
    relays = hqs and hqs & ~closed & board.highways.within(sources, LINE_LENGTH, closed | frontier)
    area = board.lines(frozen).within(sources | relays, LINE_LENGTH, closed)
    return area | board.lines(frozen, abroad=True).within(sources, LINE_LENGTH, closed) if abroad else area


def _headquarters(war: War, side: str) -> HexSet:
    hexes: HexSet | None = war.memo.get(key := ("headquarters", side))
    if hexes is None:
        counters, units = war.counters, war.units_of(side)
        posts = [unit.hex for unit in units if counters[unit.type].arm == "hq" and not unit.afloat]
        hexes = war.memo[key] = war.grid.set_of(posts)
    return hexes


def served_from(war: War, side: str, sources: HexSet, *, abroad: bool = False) -> HexSet:
    """The hexes with a line to one of these sources, straight or by way of an HQ."""
    board, enemy = war.board, ENEMY[side]
    closed = war.occupied[enemy] | war.zone(enemy) | board.mountains
    sources &= ~closed
    if not sources:
        return 0
    return _traced(board, war.state.frozen, sources, _headquarters(war, side), closed, abroad)


def finnish_area(war: War) -> HexSet:
    board = war.board
    sources = board.finnish_places & ~war.grid.set_of(map(int, war.state.taken)) & ~war.zone(SOVIET)
    area = served_from(war, FINNISH, sources)
    if war.plays("scandinavian-alliance"):  # 24.7
        area |= served_from(war, FINNISH, board.edge & board.on_rail & board.home["neutral"], abroad=True)
    return area


def allied_area(war: War) -> HexSet:
    """19.1"""
    petsamo = war.grid.members(war.board.named(PETSAMO))
    held = war.grid.set_of(hex_ for hex_ in petsamo if war.controls(FINNISH, hex_))
    area = served_from(war, FINNISH, held) | war.grid.set_of(petsamo)
    return area | served_from(war, FINNISH, war.board.named(KIRKENES), abroad=True)


def soviet_areas(war: War) -> dict[Hex, HexSet]:
    """What each supply city reaches."""
    cities = [city.hex for city in war.board.supply_cities if war.controls(SOVIET, city.hex)]
    return {city: served_from(war, SOVIET, war.grid.bit[city]) for city in cities}


def self_supplied(war: War, type_: str) -> HexSet:
    """Where a unit of this type needs no line (15.2, 15.4)."""
    counter, board = war.counters[type_], war.board
    if counter.nation == "allied":
        return 0
    if counter.arm in ("hq", "train"):
        return war.grid.everywhere
    if counter.side == SOVIET:
        return board.forts | war.kit.supply_cities | (board.home[SOVIET] if counter.arm == "nkvd" else 0)
    return board.finnish_places | (board.home[FINNISH] if counter.arm == "ski" else 0)


def needs_line(war: War, unit: Unit) -> bool:
    return not self_supplied(war, unit.type) & war.grid.bit[unit.hex]


def finns_cut_off(war: War) -> list[Unit]:
    units = [unit for unit in war.units_of(FINNISH) if needs_line(war, unit)]
    allied = {unit.id for unit in units if war.counter(unit).nation == "allied"}
    areas = (finnish_area(war), allied_area(war) if allied else 0)
    return [unit for unit in units if not areas[unit.id in allied] & war.grid.bit[unit.hex]]
