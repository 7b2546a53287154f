"""Brings what an older hexfront stored up to today's schema of its game.

A game's migrations see whole snapshots, never the journal's differences. Those are taken again afterwards.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from hexfront.engine.rules import Rules
from hexfront.engine.world import dict_fields
from hexfront.errors import BadInput
from hexfront.record.journal import Entry, Snapshot, plain, shared_steps, snapshots_after, typed_parts

Schema = Annotated[int, Meta(ge=1)]


def upgraded(rules: Rules[Any], schema: int, snapshot: Snapshot) -> Snapshot:
    """A snapshot that was stored under this schema, as it would be stored today."""
    if schema > rules.schema:
        raise BadInput(
            f"This game of {rules.title} is stored in schema {schema}, from a newer hexfront; this one reads "
            f"up to schema {rules.schema}. Update hexfront to open it."
        )
    if schema == rules.schema:
        return snapshot
    stored = plain({"state": snapshot.state, "steps": snapshot.steps})  # a copy, which they may change
    for migration in rules.migrations[schema - 1 :]:
        stored = migration(stored)
    with_defaults = typed_parts(rules, Snapshot(stored["state"], stored["steps"], snapshot.dice))
    state, steps = plain(with_defaults)
    return Snapshot(state, steps, snapshot.dice)


def upgraded_journal(rules: Rules[Any], schema: int, start: Snapshot, entries: list[Entry]) -> list[Entry]:
    snapshots = (upgraded(rules, schema, each) for each in snapshots_after(start, entries))
    return list(_differences(rules, upgraded(rules, schema, start), zip(entries, snapshots, strict=True)))


def _differences(
    rules: Rules[Any], before: Snapshot, journal: Iterable[tuple[Entry, Snapshot]]
) -> Iterator[Entry]:
    keyed = dict_fields(rules.state_type)
    for entry, after in journal:
        if entry.event:  # a take-back may reorder the dicts
            yield replace(entry, keeps=0, steps=tuple(after.steps), changes=after.state, edits={})
        else:
            changes = {name: value for name, value in after.state.items() if value != before.state[name]}
            edits = {name: _edit(before.state[name], changes.pop(name)) for name in keyed if name in changes}
            keeps = shared_steps(before.steps, after.steps)
            yield replace(entry, keeps=keeps, steps=tuple(after.steps[keeps:]), changes=changes, edits=edits)
        before = after


def _edit(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    return {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}
