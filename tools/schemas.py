"""Pins the form in which each game is stored. `python -m tools.schemas` writes those that are new.

It never changes a pinned file. To amend a schema that no release has had yet, delete its file first.
"""

import json
from pathlib import Path
from typing import Any

import msgspec

from hexfront.engine.registry import all_rules
from hexfront.engine.rules import Rules

PINNED = Path(__file__).parents[1] / "tests" / "released" / "schemas"


def pinned_path(rules: Rules[Any]) -> Path:
    return PINNED / f"{rules.id}-{rules.schema}.json"


def json_schemas(rules: Rules[Any]) -> dict[str, Any]:
    """Of the state, and of each step by its tag. It leaves out class names and docstrings."""
    steps = {f"step {kind.__struct_config__.tag}": kind for kind in rules.step_types}
    kinds = {"state": rules.state_type, **dict(sorted(steps.items()))}
    schemas, parts = msgspec.json.schema_components(kinds.values(), ref_template="{name}")

    def inlined(node: Any) -> Any:
        if isinstance(node, list):
            return [inlined(each) for each in node]
        if not isinstance(node, dict):
            return node
        node = {**parts[node["$ref"]], **node} if "$ref" in node else node
        labels = [key for key in ("$ref", "title", "description") if isinstance(node.get(key), str)]
        return {key: inlined(value) for key, value in node.items() if key not in labels}

    stored: dict[str, Any] = json.loads(json.dumps(dict(zip(kinds, map(inlined, schemas), strict=True))))
    return stored


if __name__ == "__main__":
    PINNED.mkdir(exist_ok=True)
    for game in all_rules().values():
        if not (path := pinned_path(game)).exists():
            lines = (f"{json.dumps(name)}: {json.dumps(each)}" for name, each in json_schemas(game).items())
            path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8", newline="\n")
            print(f"Wrote {path}")
