"""The unit store, on a world of its own."""

import random

import pytest
from msgspec import Struct

from hexfront.engine.dice import Dice
from hexfront.engine.world import State
from hexfront.wargame.units import UnitWorld

SIDES = ("red", "blue")


class Unit(Struct, frozen=True):
    id: str
    side: str
    strength: int = 1


class Units(State):
    units: dict[str, Unit] = {}


class Skirmish(UnitWorld[Units, Unit]):
    def __init__(self, *units):
        super().__init__(Units(units={unit.id: unit for unit in units}), [], Dice.seeded(1))
        self.index_units(SIDES)


class Unsorted(Skirmish):
    sorted_by_id = False


def is_strong(world, unit):
    return unit.strength > 1


@pytest.mark.parametrize(("kind", "order"), [(Skirmish, "b1 b2 r1 r2"), (Unsorted, "r2 b2 r1 b1")])
def test_units_are_kept_by_id_or_as_they_came(kind, order):
    world = kind(Unit("r2", "red"), Unit("b2", "blue"))
    world.add(Unit("r1", "red"))
    world.add(Unit("b1", "blue"))
    world.update(world.state.units["r2"], strength=3)

    assert [*world.state.units] == order.split()
    assert world.units_of("red") == [unit for unit in world.state.units.values() if unit.side == "red"]


def test_a_copy_changes_apart_from_its_original():
    world = Skirmish(Unit("r1", "red", 2), Unit("r2", "red"))
    assert world.ids_where("red", is_strong) == ("r1",)
    twin = world.copy()
    twin.remove(twin.state.units["r1"])
    twin.update(twin.state.units["r2"], strength=2)
    world.add(Unit("b1", "blue"))

    assert twin.ids_where("red", is_strong) == ("r2",)
    assert world.ids_where("red", is_strong) == ("r1",)
    assert world.units_of("red") == [Unit("r1", "red", 2), Unit("r2", "red")]
    assert twin.units_of("blue") == []


def test_only_changed_units_are_asked_again_while_the_inputs_stay():
    world, asked = Skirmish(*(Unit(f"r{number}", "red") for number in range(5))), []

    def note(world, unit):
        asked.append(unit.id)

    world.ids_where("red", note, "rain")
    world.update(world.state.units["r3"], strength=2)
    world.ids_where("red", note, "rain")
    assert asked[5:] == ["r3"]

    world.ids_where("red", note, "snow")
    assert len(asked) == 11


@pytest.mark.parametrize("kind", [Skirmish, Unsorted])
def test_the_listed_ids_follow_any_run_of_changes(kind):
    world, rng = kind(), random.Random(1)
    for _ in range(100):
        for _ in range(rng.choice((1, 2, 40))):
            side = rng.choice(SIDES)
            unit = Unit(f"{side[0]}{rng.randrange(30)}", side, rng.randint(1, 2))
            change = rng.choice((world.put, world.remove)) if unit.id in world.state.units else world.add
            change(unit)
        strong = [unit.id for unit in world.state.units.values() if unit.side == "red" and unit.strength > 1]

        assert world.ids_where("red", is_strong) == tuple(sorted(strong))
