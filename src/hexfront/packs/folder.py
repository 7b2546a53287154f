"""Reading a pack from a folder."""

import codecs
import tomllib
from functools import cache
from os import PathLike
from typing import Any

import msgspec

from hexfront.core.errors import BadInput, as_path, unknown
from hexfront.core.pack import Pack
from hexfront.core.rules import Rules
from hexfront.core.scene import Source

MANIFEST = "pack.toml"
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
            if name in house.files:
                if path.stat().st_size > MAX_FILE_BYTES:
                    raise BadInput(f"{path} is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.")
                files[name] = decode(path.read_bytes())
            elif name.endswith((".csv", ".tsv", ".xlsx")) and not name.startswith((".", "~")):
                raise BadInput(f"{folder}: {unknown(f'{rules.title} table', path.name, house.files)}")
    except OSError as error:
        raise BadInput(f"Cannot read the pack folder {error.filename}: {error.strerror}.") from None
    if not files:
        raise BadInput(f"{folder} holds none of the files of a {rules.title} pack: {', '.join(house.files)}.")
    return with_files(house, files)


def with_files(house: Pack, files: dict[str, str]) -> Pack:
    """A pack with an owner's files. Our artwork fits only our own hexes, so another map drops it."""
    if "hexes.csv" in files and files["hexes.csv"] != house.files.get("hexes.csv"):
        files = {"art.json": "{}"} | files
    return house.replacing(files)


def decode(data: bytes) -> str:
    """Text as editors and spreadsheets save it, with plain line ends."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")
