"""The one place where the bytes of a user's file become text."""

import re
from math import inf
from typing import NamedTuple

from hexfront.errors import BadInput

_UNICODE = ["utf_8", "utf_16", "utf_32"]
_RARER = ["cp1251", "mac_roman"]
_NAMES = {"cp1252": "Windows-1252", "cp1251": "Windows-1251 (Cyrillic)", "mac_roman": "Mac Roman"}
# On a few words the library mistakes Windows-1252 for others, so it is offered those only for bytes that
# make no Western text.
_NOT_WINDOWS_1252 = re.compile(
    rb"[\x81\x8d\x8f\x90\x9d]"  # codes that it does not use
    rb"|(?<![A-Za-z\xc0-\xff])(?![\xc4-\xc6\xd6\xd8\xdc\xdf\xe4-\xe6\xe9\xf6\xf8\xfc]{4})"
    rb"[\xc0-\xff]{4,}(?![A-Za-z\xc0-\xff])"  # "Âûáîðã", but not "åäöü"
    rb"|[a-z][\x8a\x8c\x8e\x9f]|[A-Z][\x8a\x8c\x8e\x9f]+[a-z]|\x9a\x9a"  # "KŠkisalmi", "Tššlš"
)
_BYTES_SEARCHED = 2**18
_MOST_CHAOS = 0.2  # the library's own limit for text that makes sense


class Decoded(NamedTuple):
    text: str
    guess: str  # the name of the encoding that was taken; empty for Unicode


def decode(data: bytes, name: str) -> Decoded:
    from charset_normalizer import from_bytes

    if b"\0" in data[:4]:
        others = ["utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]
    elif _NOT_WINDOWS_1252.search(data, 0, _BYTES_SEARCHED):
        others = _RARER
    else:
        others = ["cp1252"]
    matches = from_bytes(data, cp_isolation=_UNICODE + others, threshold=inf, preemptive_behaviour=False)
    # Unicode comes first, however odd its text.
    best, *rest = [*sorted(matches, key=lambda match: (match.encoding in _NAMES, match.chaos)), None]
    if best is None or (
        best.encoding in _RARER and (best.chaos > _MOST_CHAOS or (rest[0] and rest[0].chaos == best.chaos))
    ):
        raise BadInput(
            f"{name} is damaged, or its encoding is not clear. Save it as UTF-8: in a spreadsheet, "
            "choose the type “CSV UTF-8”."
        )
    return Decoded(str(best), _NAMES.get(best.encoding, ""))
