"""Packages that only some of the lab needs."""

from importlib import import_module
from typing import Any

from hexfront import BadInput


class MissingExtra(BadInput, ImportError):
    """An optional package is not installed."""


def extra(module: str, name: str, needed_by: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise MissingExtra(
            f"{needed_by} needs hexfront's {name!r} extra ({error}). "
            f'In a checkout, install it with: pip install ".[{name}]"'
        ) from None
