"""The unit counters (3), and the hit markers (5)."""

from typing import Literal, get_args

from msgspec import Struct

from hexfront.engine.pack import Pack
from hexfront.engine.pack_columns import Columns, PackColumns, Range
from hexfront.errors import BadInput
from hexfront.games.fighting_formations.constants import (
    COMMAND,
    MP,
    PLATOON,
    SHELTERS,
    SIDES,
    SIGHTINGS,
    Kind,
    Mobility,
)
from hexfront.packs.read.tables import Row, read_table
from hexfront.view.symbols import SYMBOLS

Arc = Literal["", "strict", "loose"]
SPECIALS = ("apcr", "barrage", "breach", "flamethrower", "heat", "lmg", "smoke", "unhook")
BARRAGE_CLASSES = ("soft", "soft vehicle", "light armor", "heavy armor")
_NEEDS = {"he range": "he", "ap range": "ap", "flank armor": "armor", "flank morale": "morale"}
_HIT_FACE: Columns = {"": "text", " bars": ("", "f", "m", "f m"), " rally": Range(2, 40), " red": "flag"}
COLUMNS: PackColumns = {
    "units.csv": {
        "side": SIDES,
        "unit": "words",
        "size": ("squad", "platoon"),
        "name": "text",
        "kind": get_args(Kind),
        "arc": get_args(Arc),
        "he": Range(0, 999),
        "he range": Range(1, 99),
        "ap": Range(0, 999),
        "ap range": Range(1, 99),
        "rof": Range(0, 20),
        "speed": Range(0, 40),
        "moves": get_args(Mobility),
        **dict.fromkeys(("armor", "flank armor", "morale", "flank morale"), Range(0, 999)),
        "specials": "words",
        "unhooks": "words",
        "barrage": BARRAGE_CLASSES,
        "symbol": tuple(SYMBOLS),
    },
    "hits.csv": {
        "count": Range(1, 99),
        **{face + ending: kind for face in ("soldier", "tank") for ending, kind in _HIT_FACE.items()},
    },
}


class UnitType(Struct, frozen=True):
    id: str  # that of the family, with "-platoon" for a platoon
    family: str  # shared by a platoon and its squads
    side: str
    squads: int
    name: str
    kind: Kind
    arc: Arc
    fire: dict[str, tuple[int, int]]  # firepower and range, by ammunition
    rof: int
    speed: int  # in quarters
    mobility: Mobility
    defence: dict[str, tuple[int, int]]  # front and flank, by the ammunition that it stands against
    specials: tuple[str, ...]
    unhooks: str  # the type that it becomes
    barrage: str  # its column of the Barrage Table
    symbol: str


class HitFace(Struct, frozen=True):
    name: str
    no_fire: bool
    no_move: bool
    rally: int
    red: bool


class HitMarker(Struct, frozen=True):
    count: int
    soldier: HitFace
    tank: HitFace


def platoon_of(family: str) -> str:
    return f"{family}-platoon"


def read_units(pack: Pack) -> dict[str, UnitType]:
    types: dict[str, UnitType] = {}
    rows = [(row, _unit(row)) for row in read_table(pack, "units.csv", COLUMNS)]
    for row, type_ in rows:
        if types.setdefault(type_.id, type_) is not type_:
            raise row.error("unit", f"{type_.id} has a row already.")
    for row, type_ in rows:
        squad = types.get(type_.family)
        wanted = type_.side, type_.kind, type_.mobility
        if squad is None or (squad.side, squad.kind, squad.mobility) != wanted:
            raise row.error("unit", "A platoon needs a squad of the same name, side, kind and mobility.")
        if "unhook" in type_.specials and (
            type_.unhooks not in types
            or (types[type_.unhooks].side, types[type_.unhooks].kind) != (type_.side, "gun")
        ):
            raise row.error("unhooks", "Name a gun of the same side that has a counter of this size.")
    return types


def crews(types: dict[str, UnitType]) -> dict[str, str]:
    found = {each.side: each.id for each in types.values() if each.symbol == "crew" and each.squads == 1}
    if len(found) != len(SIDES) or any(types[crew].kind != "infantry" for crew in found.values()):
        raise BadInput("units.csv: each side needs an infantry squad with the symbol 'crew'.")
    return found


def _unit(row: Row) -> UnitType:
    family, unhooks = "-".join(row.words("unit")), "-".join(row.words("unhooks"))
    if not (family.isascii() and family.replace("-", "").isalnum()):
        raise row.error("unit", "Use only letters, digits and dashes.")
    if family in (*SHELTERS, *SIGHTINGS, COMMAND) or family.endswith(platoon_of("")):
        raise row.error("unit", f"The name {family!r} is kept for a marker or a platoon. Choose another.")
    platoon = row.choice("size") == "platoon"
    kind: Kind = row.choice("kind", get_args(Kind))
    arc: Arc = row.choice("arc", ("",) if kind == "infantry" else ("strict", "loose"))
    mobility: Mobility = row.choice("moves", ("track", "wheel") if kind == "vehicle" else ("leg",))
    if strange := [word for word in row.words("specials") if word not in SPECIALS]:
        raise row.error("specials", f"{strange[0]!r} is not one of {', '.join(SPECIALS)}.")
    if "unhook" in row.words("specials") and kind != "vehicle":
        raise row.error("specials", "Only a vehicle can unhook a gun.")
    for column, needed in _NEEDS.items():
        if not row.blank(column) and row.blank(needed):
            raise row.error(needed, f"The cell is empty, but {column!r} is given.")
    defence = {
        ammo: (
            front := row.whole(column),
            front if row.blank(f"flank {column}") else row.whole(f"flank {column}"),
        )
        for ammo, column in (("he", "morale"), ("ap", "armor"))
        if not row.blank(column)
    }
    if not defence:
        raise row.error("morale", "A unit needs morale or armor.")
    return UnitType(
        platoon_of(family) if platoon else family,
        family,
        row.choice("side"),
        PLATOON if platoon else 1,
        row.text("name"),
        kind,
        arc,
        {ammo: (row.whole(ammo), row.whole(f"{ammo} range")) for ammo in ("he", "ap") if not row.blank(ammo)},
        row.whole_or_zero("rof"),
        row.whole("speed") * MP,
        mobility,
        defence,
        tuple(row.words("specials")),
        platoon_of(unhooks) if platoon and unhooks else unhooks,
        row.choice("barrage"),
        row.choice("symbol"),
    )


def read_hit_markers(pack: Pack) -> tuple[HitMarker, ...]:
    markers = tuple(
        HitMarker(row.whole("count"), _face(row, "soldier"), _face(row, "tank"))
        for row in read_table(pack, "hits.csv", COLUMNS)
    )
    if not markers:
        raise BadInput("hits.csv: there are no hit markers.")
    return markers


def _face(row: Row, face: str) -> HitFace:
    bars = row.choice(f"{face} bars")
    return HitFace(
        row.text(face), "f" in bars, "m" in bars, row.whole(f"{face} rally"), row.flag(f"{face} red")
    )
