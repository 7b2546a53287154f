"""The players of a batch: ours by name, and a user's own as `module:Class`.

Only the lab imports a class by name. The server takes names from the network, and must never do so.
"""

import sys
from collections.abc import Callable
from importlib import import_module
from inspect import signature
from pathlib import Path
from typing import Any

from hexfront.ai.players import make_player
from hexfront.engine.rules import Rules
from hexfront.engine.seat import Bot
from hexfront.errors import BadInput, quoted


def module_of(name: str) -> str | None:
    """None for one of our players, such as "strong:10"."""
    module, _, class_name = name.rpartition(":")
    return module if module and class_name.isidentifier() else None


def player_maker(name: str, rules: Rules[Any]) -> Callable[[int], Bot]:
    """What makes this player from a seed."""
    module, class_name = module_of(name), name.rpartition(":")[2]
    if module is None:
        make_player(name, rules, 0)
        return lambda seed: make_player(name, rules, seed)
    if module.endswith(".py") or not all(part.isidentifier() for part in module.split(".")):
        raise BadInput(f"Name the player {quoted(name)} by module, not by file: mybot:Class for mybot.py.")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        found: Any = getattr(import_module(module), class_name, None)
    except (Exception, SystemExit) as error:
        raise BadInput(f"Cannot import the player {quoted(name)}: {type(error).__name__}: {error}") from None
    if not isinstance(found, type):
        raise BadInput(f"The module {quoted(module)} has no class {quoted(class_name)}.")
    if not callable(getattr(found, "choose", None)):
        raise BadInput(f"The player {quoted(name)} needs a method choose(self, seat).")
    if _accepts(found, 0):
        return found
    if _accepts(found):
        return lambda seed: found()
    raise BadInput(f"The player {quoted(name)} must be made from a seed alone, or from nothing.")


def _accepts(maker: type, *arguments: object) -> bool:
    try:
        signature(maker).bind(*arguments)
    except (TypeError, ValueError):
        return False
    return True
