"""The most memory that this process has taken."""

import re
import sys
from pathlib import Path


def peak_megabytes() -> float | None:
    """This process's peak resident memory. None on Windows."""
    if sys.platform == "win32":
        return None
    if sys.platform == "linux":  # where `getrusage` would count the parent's peak too
        status = Path("/proc/self/status").read_text(encoding="utf-8")
        if peak := re.search(r"VmHWM:\s*(\d+)", status):
            return round(int(peak[1]) / 1024, 1)
    import resource

    most = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return round(most / (2**20 if sys.platform == "darwin" else 1024), 1)
