"""An owner's files, from a folder, a workbook or a zip, before it is known what is in them."""

import codecs
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path, PurePosixPath

from hexfront.core.errors import BadInput, as_path, quoted
from hexfront.core.numbering import Numbering
from hexfront.core.pack import plain_lines
from hexfront.packs import archives
from hexfront.packs.archives import MB
from hexfront.packs.house import MANIFEST
from hexfront.packs.images import SUFFIXES as IMAGES
from hexfront.packs.images import Image, read_image
from hexfront.packs.layout import IMAGE
from hexfront.packs.workbook import read_workbook

FORMAT = 1
ABOUT = "About"  # the workbook's first sheet, which stands for the manifest
MAX_TABLE_BYTES = 4 * MB
MAX_BOX_BYTES = 48 * MB
MAX_FILES = 500
MAX_DEPTH = 4  # of folders in a zip
_TEXTS, _WORKBOOKS = (".csv", ".tsv", ".txt", ".json", ".toml"), (".xlsx", ".xlsm")
_OTHER_SPREADSHEETS = (".xls", ".ods", ".numbers")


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


class Box:
    def __init__(self, name: str, files: Mapping[str, bytes], image: Image | None = None) -> None:
        self.name = name
        self.texts: dict[str, str] = {}  # by the name that a pack would give each
        self.origins: dict[str, str] = {}  # and the file that it came in, or else its sheet
        self.sheets: set[str] = set()
        self.doubtful: set[str] = set()  # those that may only be the owner's notes
        self.about: dict[str, object] = {}
        self.image = image
        self._images: dict[str, bytes] = {}
        if sum(map(len, files.values())) > MAX_BOX_BYTES:
            raise BadInput(f"{name} is larger than the limit of {MAX_BOX_BYTES // MB} MB.")
        for file, data in files.items():
            self._take(file, data, nested=False)
        if IMAGE in self.texts and image is None:
            self.image = self._the_image()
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
        if not _is_wanted(path):
            return
        if suffix in _OTHER_SPREADSHEETS:
            raise BadInput(
                f"{path.name} is a kind of spreadsheet that cannot be read. Save it as .xlsx or .csv."
            )
        if suffix == ".zip" and nested:
            raise BadInput(f"{self.name} holds another zip, {quoted(file)}. The limit is one level.")
        if suffix == ".zip":
            self._unpack(file, data)
        elif suffix in IMAGES:
            self._images[path.name] = data
        elif suffix in _WORKBOOKS:
            self._take_workbook(path, data)
        elif len(data) > MAX_TABLE_BYTES:
            raise BadInput(f"{path.name} is larger than the limit of {MAX_TABLE_BYTES // MB} MB.")
        elif archives.is_zip(data) and b"[Content_Types].xml" in data:
            raise BadInput(f"{path.name} is a workbook. Give it a name that ends in .xlsx.")
        elif path.name.lower() == MANIFEST:
            self.about = _manifest(decode(data))
        else:
            name = _table_name(path.name.partition(".")[0]) + (".json" if suffix == ".json" else ".csv")
            self._add(name, path.name, decode(data))
            self.doubtful |= {name} if suffix not in (".csv", ".tsv") else set()

    def _the_image(self) -> Image:
        names = [name for name in self._images if name.lower().startswith("map.")] or list(self._images)
        if len(names) != 1:
            raise BadInput(
                f"{self.name} has an image table, so it needs one image beside it, "
                f"named like map.jpg. It has {len(names)}."
            )
        return read_image(self._images[names[0]], names[0])

    def _unpack(self, file: str, data: bytes) -> None:
        with archives.opened(data, file) as archive:
            wanted = [each for each in archive.entries if _is_wanted(PurePosixPath(each))]
            if len(wanted) > MAX_FILES or any(each.count("/") > MAX_DEPTH for each in wanted):
                raise BadInput(
                    f"{file} goes past the limit of {MAX_FILES} files, in folders {MAX_DEPTH} deep."
                )
            for entry in wanted:
                self._take(entry, archive.read(entry), nested=True)

    def _take_workbook(self, path: PurePosixPath, data: bytes) -> None:
        sheets = {title: text for title, text in read_workbook(data, path.name).items() if text.strip()}
        for title, text in sheets.items():
            if title.lower() == ABOUT.lower():
                self.about = dict(re.findall(r"^(game|title|format),\"?(.*?)\"?,*$", text, re.MULTILINE))
            elif not title.lower().startswith(("notes", "_")):
                # One sheet that still has a name like "Sheet1" is the table that its file is named for.
                unnamed = len(sheets) == 1 and re.fullmatch(r"[^\W\d_]+ ?1", title)
                name = _table_name(path.stem if unnamed else title.removesuffix(".csv")) + ".csv"
                self._add(name, title, text)
                self.sheets.add(name)

    def _add(self, name: str, origin: str, text: str) -> None:
        if name in self.texts:
            raise BadInput(
                f"{self.name} has one table twice, as {quoted(self.origins[name])} and {quoted(origin)}."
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

        if (
            numbering is not None
        ):  # a line's number, and what is quoted from a cell, are as the owner knows them
            parts = re.split(r"(line \d+|(?<!\w)'[^']*')", message)
            message = "".join(
                part if place % 2 else numbering.retold(part) for place, part in enumerate(parts)
            )
        return re.sub(r"^(\w+\.(?:csv|json))(?:, line (\d+))?", rename, message)


def _is_wanted(path: PurePosixPath) -> bool:
    litter = any(part.startswith((".", "~", "__MACOSX")) for part in path.parts)
    return not litter and path.suffix.lower() in (*_TEXTS, *_WORKBOOKS, *_OTHER_SPREADSHEETS, *IMAGES, ".zip")


def _files_at(path: Path) -> Iterator[tuple[str, bytes]]:
    folder, left = path.is_dir(), MAX_BOX_BYTES
    if not folder and path.stat() and not _is_wanted(PurePosixPath(f"pack{path.suffix}")):
        raise BadInput(f"{path} is not a folder, a workbook (.xlsx), a zip or a table (.csv).")
    files = (
        sorted(each for each in path.iterdir() if _is_wanted(PurePosixPath(each.name))) if folder else [path]
    )
    # Beside the tables there may be saves, and the zip that they came in.
    files = [
        each
        for each in files
        if not folder or each.suffix.lower() not in (".json", ".zip") or each.stem.lower() == "art"
    ]
    if len(files) > MAX_FILES:
        raise BadInput(f"{path} holds more than the limit of {MAX_FILES} files.")
    for file in filter(Path.is_file, files):
        if (left := left - file.stat().st_size) < 0:
            raise BadInput(f"{path} is larger than the limit of {MAX_BOX_BYTES // MB} MB.")
        yield file.name.lstrip(".~"), file.read_bytes()


def _manifest(text: str) -> dict[str, object]:
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise BadInput(f"{MANIFEST} cannot be read: {error}.") from None
    except RecursionError:
        raise BadInput(f"{MANIFEST} is nested too deeply.") from None
