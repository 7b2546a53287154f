"""A world whose units are kept in `state.units`, with indexes that follow each change."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Generic, Self, TypeVar

from msgspec.structs import replace

from hexfront.engine.world import World

# Each game has its own classes. A state has `units` by id; a unit is a frozen Struct with `id` and `side`.
S = TypeVar("S", bound=Any)
U = TypeVar("U", bound=Any)

_FEW_CHANGES = 16  # after more, `ids_where` tests every unit again


class UnitWorld(World[S], Generic[S, U]):
    """Units must be changed through these methods. A game keeps its indexes in `_index` and `_unindex`."""

    # Otherwise units stay in the order in which they came. An id begins with the initial of its side.
    sorted_by_id: ClassVar[bool] = True

    def index_units(self, sides: Iterable[str]) -> None:
        """For the end of a game's `__init__`, once its indexes exist."""
        self.by_side: dict[str, dict[str, U]] = {side: {} for side in sorted(sides)}
        self._listed: tuple[object, tuple[str, ...]] = None, ()  # the last call of `ids_where`, and its ids
        self._changed: tuple[str, ...] = ()  # the ids of the units that have changed since then
        self._shared: tuple[str, ...] = ()  # the sides whose units have not changed since the last copy
        self.add_all([*self.state.units.values()])

    def copy(self) -> Self:
        """Copies share the indexes until a unit changes, since Undo keeps a world for each action."""
        self._shared = tuple(self.by_side)
        return super().copy()

    def units_of(self, side: str) -> list[U]:
        return [*self.by_side[side].values()]

    def among(self, ids: Iterable[str]) -> list[U]:
        """Those of these units that are still on the map."""
        units = self.state.units
        return [units[id_] for id_ in ids if id_ in units]

    def ids_where(self, side: str, test: Callable[[Self, U], object], *inputs: object) -> tuple[str, ...]:
        """The sorted ids of the side's units that pass a test. Only changed units are tested again.

        `inputs` are all that the test reads besides the unit, unless the game calls `_ask_again`.
        """
        changed, (question, ids), units = self._changed, self._listed, self.by_side[side]
        if question != (side, test, inputs) or len(changed) > _FEW_CHANGES:
            ids = tuple(sorted([id_ for id_, unit in units.items() if test(self, unit)]))
        elif not changed:
            return ids
        else:
            for id_ in changed:
                place = bisect_left(ids, id_)
                listed = place < len(ids) and ids[place] == id_
                if id_ in units and test(self, units[id_]):
                    if not listed:
                        ids = (*ids[:place], id_, *ids[place:])
                elif listed:
                    ids = ids[:place] + ids[place + 1 :]
        self._listed, self._changed = ((side, test, inputs), ids), ()
        return ids

    def add(self, unit: U) -> U:
        units = self._about_to_change(unit)
        last = not units or next(reversed(units)) < unit.id
        self.state.units[unit.id] = units[unit.id] = unit
        if self.sorted_by_id:
            self._sort(() if last else (unit.side,))
        self._index(unit)
        return unit

    def add_all(self, units: Iterable[U]) -> None:
        """Quicker than one by one, since it sorts only once."""
        for unit in units:
            self.state.units[unit.id] = self._about_to_change(unit)[unit.id] = unit
            self._index(unit)
        if self.sorted_by_id:
            self._sort(self.by_side)

    def put(self, unit: U) -> U:
        """In place of the unit that has the same id."""
        units = self.state.units
        old = units[unit.id]
        units[unit.id] = self._about_to_change(unit)[unit.id] = unit
        self._reindex(old, unit)
        return unit

    def update(self, unit: U, **changes: Any) -> U:
        """Change the unit that has this one's id."""
        changed: U = replace(self.state.units[unit.id], **changes)
        return self.put(changed)

    def remove(self, unit: U) -> None:
        del self._about_to_change(unit)[unit.id]
        self._unindex(self.state.units.pop(unit.id))

    def _about_to_change(self, unit: U) -> dict[str, U]:
        """Stop sharing the indexes with any copy, and give the units of this unit's side."""
        side = unit.side
        if side in self._shared:
            self._shared = tuple([each for each in self._shared if each != side])
            self.by_side = self.by_side | {side: self.by_side[side].copy()}
            self._copy_indexes()
        self._ask_again(unit.id)
        return self.by_side[side]

    def _sort(self, unsorted_sides: Iterable[str]) -> None:
        for side in unsorted_sides:
            units = self.by_side[side]
            self.by_side = self.by_side | {side: {id_: units[id_] for id_ in sorted(units)}}
        first, second = self.by_side.values()
        self.state.units = first | second

    def _ask_again(self, id_: str) -> None:
        if len(changed := self._changed) <= _FEW_CHANGES and id_ not in changed:
            self._changed = (*changed, id_)

    def _copy_indexes(self) -> None:
        """Copy the indexes that the game changes in place."""

    def _index(self, unit: U) -> None:
        """Add the unit to the game's indexes. It is already in the state."""

    def _unindex(self, unit: U) -> None:
        """Take the unit out of the game's indexes."""

    def _reindex(self, old: U, new: U) -> None:
        self._unindex(old)
        self._index(new)
