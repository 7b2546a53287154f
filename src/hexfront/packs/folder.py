"""Reading a pack from a folder."""

import codecs
import tomllib
from functools import cache
from os import PathLike
from typing import Any

import msgspec

from hexfront.core.errors import BadInput, as_path, unknown
from hexfront.core.hexes import Hex
from hexfront.core.pack import Pack, plain_lines
from hexfront.core.rules import Rules
from hexfront.core.scene import Source
from hexfront.packs.tables import Table, plain_word

MANIFEST = "pack.toml"
_MAP, _ART = "hexes.csv", "art.json"
MAX_FILE_BYTES = 4 * 2**20


@cache
def house_pack(rules: Rules[Any]) -> Pack:
    folder = rules.house_folder
    manifest = tomllib.loads((folder / MANIFEST).read_text(encoding="utf-8"))
    sources = msgspec.convert(manifest["sources"], dict[str, Source])
    return Pack({name: decode((folder / name).read_bytes()) for name in sources}, sources)


def owner_pack(rules: Rules[Any], folder: str | PathLike[str]) -> Pack:
    """The house pack, with each file of this folder in place of its namesake."""
    house = house_pack(rules)
    files = {}
    try:
        for path in sorted(as_path(folder).iterdir()):
            name = path.name.lower()
            if name in files:
                raise BadInput(f"{folder} holds two files named {name}, in different letter case.")
            if name in house.files:
                if path.stat().st_size > MAX_FILE_BYTES:
                    raise BadInput(f"{path} is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.")
                files[name] = decode(path.read_bytes())
            elif _meant_as_table(name, house):
                raise BadInput(f"{folder}: {unknown(f'{rules.title} table', path.name, house.files)}")
    except OSError as error:
        raise BadInput(f"Cannot read the pack folder {error.filename}: {error.strerror}.") from None
    if not files:
        raise BadInput(f"{folder} holds none of the files of a {rules.title} pack: {', '.join(house.files)}.")
    return with_files(house, files)


def with_files(house: Pack, files: dict[str, str]) -> Pack:
    """A pack with an owner's files. Our artwork fits only our own hexes, so another map drops it."""
    pack = house.replacing(files)
    if _MAP in files and _ART in house.files and _ART not in files and not _same_map(house, pack):
        return pack.replacing({_ART: "{}"})
    return pack


def _same_map(house: Pack, pack: Pack) -> bool:
    """Whether the cells are the same, however the file was saved."""
    ours, theirs = Table(house, _MAP, ("hex",)), Table(pack, _MAP, ("hex",))
    columns = [column for column in ours.columns if column != "hex"]

    def content(table: Table) -> dict[Hex, list[str]]:
        return {
            row.hex("hex"): [plain_word(row.cells.get(column, "")) for column in columns] for row in table
        }

    return len(ours.rows) == len(theirs.rows) and content(ours) == content(theirs)


def _meant_as_table(name: str, house: Pack) -> bool:
    """To pass over such a file in silence would leave its owner playing with the house values."""
    if name.startswith((".", "~")):
        return False
    renamed = name.endswith(".txt") and f"{name.partition('.')[0]}.csv" in house.files
    return renamed or name.endswith((".csv", ".tsv", ".xls", ".xlsx", ".ods", ".numbers"))


def decode(data: bytes) -> str:
    """Text as editors and spreadsheets save it, with plain line ends."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return plain_lines(text)
