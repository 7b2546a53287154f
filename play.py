"""Install hexfront into .venv if need be, then run it: `python play.py [ARGUMENTS]`."""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def must(failure: str, *command: object) -> None:
    """Run a step of the installation. Standard output is kept free for the command that follows it."""
    if subprocess.call([str(part) for part in command], cwd=ROOT, stdout=sys.stderr) != 0:
        sys.exit(failure)


def fingerprint() -> str:
    """Changes with anything that calls for a new installation. Python source is used in place."""
    files = [ROOT / "pyproject.toml", ROOT / "constraints.txt"]
    for folder, subfolders, names in os.walk(ROOT / "web"):
        subfolders[:] = [name for name in subfolders if name != "node_modules"]
        files += [Path(folder, name) for name in names]
    digest = hashlib.sha256(os.fsencode(ROOT))
    for file in sorted(files):
        digest.update(file.read_bytes())
    return digest.hexdigest()


def install(extras: str = "") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is run before anything has checked)
        sys.exit("hexfront needs Python 3.11 or later. This is " + sys.version.split()[0] + ".")
    stamp = VENV / f"installed-{extras or 'play'}"
    wanted = fingerprint()
    built = (ROOT / "src/hexfront/server/static/index.html").exists()
    if built and PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="utf-8") == wanted:
        return
    say("Installing hexfront into .venv. This takes a minute or two, once.")
    if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
        failure = "Could not make .venv. On Debian or Ubuntu, install the package python3-venv."
        must(failure, sys.executable, "-m", "venv", "--clear", VENV)
    project = f".[{extras}]" if extras else "."
    failure = "The installation failed, as shown above. It needs a connection to the internet."
    # Most modules of the test tools are never imported, so compiling them all would waste time.
    flags = ["--quiet", "--no-compile"] if extras else ["--quiet"]
    must(failure, PYTHON, "-m", "pip", "install", *flags, "-c", "constraints.txt", "-e", project)
    stamp.write_text(wanted, encoding="utf-8")


def hand_over(*arguments: str) -> None:
    """Become the environment's Python, so that Ctrl-C and the exit status are its own."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    install()
    hand_over("-m", "hexfront", *sys.argv[1:])
