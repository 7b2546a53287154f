"""The one place where the bytes of a user's file become text."""

import logging
import re
from collections.abc import Callable
from contextlib import suppress
from math import inf

from hexfront.errors import BadInput

Warn = Callable[[str], object]

_UNICODE = ["utf_8", "utf_16", "utf_32"]
_UNMARKED_UNICODE = ["utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]
_NAMES = {"cp1252": "Windows-1252", "cp1251": "Windows-1251 (Cyrillic)", "mac_roman": "Mac Roman"}
# In a short file the library mistakes Windows-1252 for other encodings. So it is offered another only if the
# bytes, read as Windows-1252, show a sign of that one.
_SIGNS = {
    "cp1251": re.compile(
        rb"(?<![A-Za-z\xc0-\xff])(?![\xc4-\xc6\xd6\xd8\xdc\xdf\xe4-\xe6\xe9\xf6\xf8\xfc]{4})"  # not "Åäöü"
        rb"[\xc0-\xdf][\xe0-\xff][\xc0-\xff]*[\xe0-\xff]{2}(?![A-Za-z\xc0-\xff])"  # a name such as "Âûáîðã"
    ),
    "mac_roman": re.compile(
        rb"(?s)\A(?!.*[\xe0-\xff])"  # none of Windows-1252's small letters, from à to ÿ
        rb".*?(?:[\x81\x8d\x8f\x90\x9d]"  # and a code that it does not use, or a word such as these:
        rb"|[a-z][\x8a\x8c\x8e\x9f]|[A-Z][\x8a\x8c\x8e\x9f]+[a-z]|[A-Za-z]\x9a\x9a)"  # "KŠkisalmi", "Tššlš"
    ),
}
_BYTES_SEARCHED = 2**18
_MOST_CHAOS = 0.2  # the library's own limit for text that makes sense
_log = logging.getLogger("hexfront")


def decode(data: bytes, name: str, warn: Warn = _log.warning) -> str:
    """If the bytes are not Unicode, `warn` is told which encoding was taken."""
    from charset_normalizer import from_bytes

    signs = [encoding for encoding, sign in _SIGNS.items() if sign.search(data, 0, _BYTES_SEARCHED)]
    others = _UNMARKED_UNICODE if b"\0" in data[:4] else signs or ["cp1252"]
    matches = from_bytes(data, cp_isolation=_UNICODE + others, threshold=inf, preemptive_behaviour=False)
    # Unicode comes first, however odd its text.
    best = min(matches, key=lambda match: (match.encoding in _NAMES, match.chaos), default=None)
    if best is None or (best.encoding in _SIGNS and best.chaos > _MOST_CHAOS):
        raise BadInput(
            f"{name} is damaged, or its encoding is not clear. Save it as UTF-8: in a spreadsheet, "
            "choose the type “CSV UTF-8”."
        )
    if best.encoding in _NAMES:
        warn(
            f"{name} is not Unicode, so it is read as {_NAMES[best.encoding]}. "
            "If its letters look wrong, save it as UTF-8."
        )
    return str(best)


def decode_edited(data: bytes, name: str, warn: Warn = _log.warning) -> str:
    """For a file that people edit. An editor may have opened UTF-8 as Windows-1252, and made "Ã¤" of "ä"."""
    text = decode(data, name, warn)
    with suppress(UnicodeError):
        text = text.encode("cp1252").decode("utf-8")
    return text.replace("\ufeff", "")
