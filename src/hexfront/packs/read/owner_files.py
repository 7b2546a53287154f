"""An owner's files, from a folder, a workbook or a zip, before it is known what is in them."""

import codecs
import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import NamedTuple, NoReturn

from hexfront.engine.pack import plain_lines
from hexfront.errors import BadInput, as_path, quoted
from hexfront.hexmap.numbering import Numbering
from hexfront.packs.read import archives
from hexfront.packs.read.archives import MB
from hexfront.packs.read.grid_tables import IMAGE
from hexfront.packs.read.house import MANIFEST
from hexfront.packs.read.images import SUFFIXES as IMAGES
from hexfront.packs.read.images import Image, read_image
from hexfront.packs.read.spreadsheets import read_workbook
from hexfront.view.text import shown_text

FORMAT = 1
ABOUT = "About"  # the workbook's first sheet, which stands for the manifest
MAX_TABLE_BYTES = 4 * MB
MAX_BOX_BYTES = 48 * MB
MAX_FILES = 500
MAX_DEPTH = 4  # of folders
_TEXTS, _WORKBOOKS = (".csv", ".tsv", ".txt", ".json", ".toml"), (".xlsx", ".xlsm")
_OTHER_SPREADSHEETS = (".xls", ".xlsb", ".xltx", ".ods", ".fods", ".numbers", ".gsheet")
_SYSTEM_FILES = ("thumbs.db", "desktop.ini")


def decode(data: bytes) -> str:
    """Text as editors and spreadsheets save it, with plain line ends."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    with suppress(UnicodeError):  # a spreadsheet may have opened UTF-8 as Windows-1252, and made Ã¤ of ä
        text = text.encode("cp1252").decode("utf-8")
    return plain_lines(text).replace("\ufeff", "")


def _table_name(stem: str) -> str:
    return "_".join(re.split(r"[\s_-]+", stem.strip().lower()))


class Skipped(NamedTuple):
    """A file or sheet that gives nothing."""

    table: str  # the one that it would be, going by its name
    message: str


class Box:
    def __init__(self, name: str, files: Mapping[str, bytes], image: Image | None = None) -> None:
        self.name = name
        self.texts: dict[str, str] = {}  # by the name that a pack would give each
        self.origins: dict[str, str] = {}  # and the file that it came in, or else its sheet
        self.sheets: set[str] = set()
        self.doubtful: set[str] = set()  # those that may only be the owner's notes
        self.skipped: list[Skipped] = []
        self.is_draft = False  # from the editor, where no spreadsheet has been, and a new pack is empty
        self.about: dict[str, object] = {}
        self.image = image
        self._images: dict[str, bytes] = {}
        if sum(map(len, files.values())) > MAX_BOX_BYTES:
            raise BadInput(f"{name} is larger than the limit of {MAX_BOX_BYTES // MB} MB.")
        for file, data in files.items():
            self._take(file, data, nested=False)
        if IMAGE in self.texts and image is None:
            self.image = self._the_image()
        for file in self._images:
            reason = "only a map's image is used, and only with an image table"
            self.skipped.append(Skipped("", f"{file} is not read: {reason}."))
        version = str(self.about.get("format", FORMAT))
        if version != str(FORMAT):
            raise BadInput(
                f"{name} is a pack of format {quoted(version)}. This hexfront reads format {FORMAT}."
            )

    @classmethod
    def at(cls, path: str | PathLike[str]) -> "Box":
        path = as_path(path)
        try:
            return cls(str(path), dict(_files_at(path)))
        except OSError as error:
            raise BadInput(f"Cannot read the pack {error.filename or path}: {error.strerror}.") from None

    def _take(self, file: str, data: bytes, *, nested: bool) -> None:
        path = PurePosixPath(file)
        suffix = path.suffix.lower()
        if _is_litter(path):
            return
        if suffix in _OTHER_SPREADSHEETS:
            raise BadInput(
                f"{path.name} is a kind of spreadsheet that cannot be read. Save it as .xlsx or .csv."
            )
        if suffix == ".zip" and nested:
            raise BadInput(f"{self.name} holds another zip, {quoted(file)}. The limit is one level.")
        if suffix == ".zip" and data and "/" not in file:  # one that was chosen, and not one in a folder
            self._unpack(file, data)
        elif not _is_wanted(path) or _lies_beside(path):
            table = _table_name(path.name.partition(".")[0]) + ".csv"
            reason = "a table must be a .csv file, or a sheet of an .xlsx workbook"
            self.skipped.append(Skipped(table, f"{file} is not read: {reason}."))
        elif suffix in IMAGES:
            self._images[file] = data
        elif suffix in _WORKBOOKS:
            self._take_workbook(path, data)
        elif len(data) > MAX_TABLE_BYTES:
            raise BadInput(f"{path.name} is larger than the limit of {MAX_TABLE_BYTES // MB} MB.")
        elif archives.is_zip(data) and b"[Content_Types].xml" in data:
            raise BadInput(f"{path.name} is a workbook. Give it a name that ends in .xlsx.")
        elif path.name.lower() == MANIFEST:
            self._describe(_manifest(decode(data)))
        else:
            name = _table_name(path.name.partition(".")[0]) + (".json" if suffix == ".json" else ".csv")
            self._add(name, file, decode(data))
            self.doubtful |= {name} if suffix not in (".csv", ".tsv") else set()

    def _the_image(self) -> Image:
        """Images in deeper folders count only if there is none above them."""
        top = min((name.count("/") for name in self._images), default=0)
        names = [name for name in self._images if name.count("/") == top]
        names = [name for name in names if PurePosixPath(name).stem.lower() == "map"] or names
        if len(names) != 1:
            raise BadInput(
                f"{self.name} has an image table, so it needs one image beside it, "
                f"named like map.jpg. It has {len(names)}."
            )
        return read_image(self._images.pop(names[0]), names[0])

    def _unpack(self, file: str, data: bytes) -> None:
        with archives.opened(data, file) as archive:
            wanted = [each for each in archive.entries if _is_wanted(PurePosixPath(each))]
            _check_count(file, wanted)
            for entry in archive.entries:
                self._take(entry, archive.read(entry) if entry in wanted else b"", nested=True)

    def _take_workbook(self, path: PurePosixPath, data: bytes) -> None:
        sheets = read_workbook(data, path.name, _may_be_a_table)
        filled = [title for title, text in sheets.items() if text]
        if not filled and all(map(_may_be_a_table, sheets)):
            raise BadInput(f"{path.name} is empty: none of its sheets has a cell with anything in it.")
        for title, text in sheets.items():
            # One sheet that still has a name like "Sheet1" is the table that its file is named for.
            unnamed = filled == [title] and re.fullmatch(r"[^\W\d_]+ ?1", title)
            name = _table_name(path.stem if unnamed else title.removesuffix(".csv")) + ".csv"
            if title.lower() == ABOUT.lower():
                self._describe(dict(re.findall(r"^(game|title|format),\"?'?(.*?)\"?,*$", text, re.MULTILINE)))
            elif text:
                self._add(name, title, text)
                self.sheets.add(name)
            elif not title.startswith("_"):
                reason = "it is empty" if _may_be_a_table(title) else "it is taken for notes"
                self.skipped.append(Skipped(name, f"Sheet {quoted(title)} is not read: {reason}."))

    def _describe(self, about: Mapping[str, object]) -> None:
        if "game" in about and self.about.get("game", about["game"]) != about["game"]:
            games = " and ".join(quoted(each["game"]) for each in (self.about, about))
            raise BadInput(f"{self.name} holds packs for two games, {games}.")
        self.about.update(about)

    def _add(self, name: str, origin: str, text: str) -> None:
        if name in self.texts:
            raise BadInput(
                f"{self.name} has one table twice, as {quoted(self.origins[name])} and {quoted(origin)}. "
                "Delete one, or begin the name of its sheet or folder with _."
            )
        self.texts[name], self.origins[name] = text, origin

    def rename(self, old: str, new: str) -> None:
        self.texts[new], self.origins[new] = self.texts.pop(old), self.origins.pop(old)
        self.sheets = {new if name == old else name for name in self.sheets}

    def place(self, message: str, numbering: Numbering | None = None) -> str:
        """A message about the pack's files, in terms of the owner's."""

        def rename(match: re.Match[str]) -> str:
            file, line = match[1], match[2]
            if file in self.sheets:
                return f"Sheet {quoted(self.origins[file])}" + (f", row {line}" if line else "")
            if file in self.origins:
                return match[0].replace(file, self.origins[file])
            return f"The house table {match[0]}"

        return re.sub(r"^(\w+\.(?:csv|json))(?:, line (\d+))?", rename, shown_text(message, numbering))


def _may_be_a_table(title: str) -> bool:
    return not title.lower().startswith(("notes", "_"))


def _is_litter(path: PurePosixPath) -> bool:
    """What systems and programs leave in a folder, and folders that the owner has set aside."""
    return (
        any(part.startswith((".", "~")) for part in path.parts)
        or any(part.startswith("_") for part in path.parent.parts)
        or path.name.lower() in _SYSTEM_FILES
    )


def _is_wanted(path: PurePosixPath) -> bool:
    suffixes = (*_TEXTS, *_WORKBOOKS, *_OTHER_SPREADSHEETS, *IMAGES, ".zip")
    return not _is_litter(path) and path.suffix.lower() in suffixes


def _lies_beside(path: PurePosixPath) -> bool:
    """In a folder there may be saves, and the zip that the tables came in."""
    return path.suffix.lower() in (".json", ".zip") and path.name.lower() != "art.json"


def _files_at(path: Path) -> Iterator[tuple[str, bytes]]:
    """A file that is not wanted is only named."""
    if path.is_dir():
        files = dict(_files_under(path))
    elif path.stat() and _is_wanted(PurePosixPath(f"pack{path.suffix}")):
        files = {path.name.lstrip(".~"): path}
    else:
        raise BadInput(f"{path} is not a folder, a workbook (.xlsx), a zip or a table (.csv).")
    wanted, left = [name for name in files if _is_wanted(PurePosixPath(name))], MAX_BOX_BYTES
    wanted = [name for name in wanted if files[name] == path or not _lies_beside(PurePosixPath(name))]
    _check_count(str(path), wanted)
    for name, file in files.items():
        if name in wanted and (left := left - file.stat().st_size) < 0:
            raise BadInput(f"{path} is larger than the limit of {MAX_BOX_BYTES // MB} MB.")
        yield name, file.read_bytes() if name in wanted else b""


def _files_under(folder: Path) -> Iterator[tuple[str, Path]]:
    def fail(error: OSError) -> NoReturn:
        raise error

    seen = 0
    for place, folders, names in os.walk(folder, onerror=fail, followlinks=True):
        folders[:] = sorted(each for each in folders if not _is_litter(PurePosixPath(each, "table")))
        if (seen := seen + len(folders) + len(names)) > archives.MAX_ENTRIES:
            raise BadInput(f"{folder} holds more than the limit of {MAX_FILES} files.")
        for file in sorted(Path(place, name) for name in names):
            if file.is_file():
                yield file.relative_to(folder).as_posix(), file


def _check_count(name: str, wanted: list[str]) -> None:
    if len(wanted) > MAX_FILES or any(each.count("/") > MAX_DEPTH for each in wanted):
        raise BadInput(f"{name} goes past the limit of {MAX_FILES} files, in folders {MAX_DEPTH} deep.")


def _manifest(text: str) -> dict[str, object]:
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise BadInput(f"{MANIFEST} cannot be read: {error}.") from None
    except RecursionError:
        raise BadInput(f"{MANIFEST} is nested too deeply.") from None
