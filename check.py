"""Install all that the tests need, Chromium included, then run them: `python check.py [PYTEST ARGUMENTS]`."""

import os
import shutil
import sys
from pathlib import Path

from play import PYTHON, ROOT, hand_over, install, must, say

# The browser tests are slow and stand together, so a worker that is idle takes some from another.
SHARED_OUT = ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]


def install_chromium() -> None:
    if shutil.which("chromium") or shutil.which("chromium-browser"):
        return
    failure = "Could not install Chromium. Install it yourself, so that `chromium` is on PATH."
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    # Ubuntu's package is only a pointer to a snap, which a container cannot run.
    release = Path("/etc/os-release")
    if is_root and shutil.which("apt-get") and "ubuntu" not in release.read_text(encoding="utf-8"):
        say("Installing Chromium with apt.")
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        must(failure, "apt-get", "update", "-qq")
        must(failure, "apt-get", "install", "-qq", "-y", "--no-install-recommends", "chromium")
    else:
        must(failure, PYTHON, "-m", "playwright", "install", *(["--with-deps"] * is_root), "chromium")


if __name__ == "__main__":
    install("test,lint")
    install_chromium()
    os.chdir(ROOT)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the tests start many processes
    if "--install-only" not in sys.argv:
        hand_over("-m", "pytest", *(sys.argv[1:] or SHARED_OUT))
