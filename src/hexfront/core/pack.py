"""A pack is the text of all that a game prints on cardboard. `hexfront.packs` reads and checks them."""

from functools import cached_property
from hashlib import sha256

import msgspec

from hexfront.core.scene import Source


def plain_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


class Pack(msgspec.Struct, frozen=True, dict=True):
    files: dict[str, str]  # by name, such as "cities.csv"
    sources: dict[str, Source]  # where each file's values come from

    @cached_property
    def digest(self) -> str:
        return sha256(msgspec.json.encode(self, order="deterministic")).hexdigest()

    def __hash__(self) -> int:
        return hash(self.digest)

    def replacing(self, files: dict[str, str], source: Source = "owner") -> "Pack":
        """This pack with some files replaced. One that is the same as before keeps its source."""
        changed = {name: text for name, text in files.items() if self.files.get(name) != text}
        return Pack(self.files | changed, self.sources | dict.fromkeys(changed, source))
