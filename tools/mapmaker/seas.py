"""Named seas and lakes, with their coasts."""

from collections import deque
from collections.abc import Mapping

from tools.mapmaker.survey import Survey
from tools.mapmaker.waters import LAKE, SEA, WATER


def name_waters(survey: Survey, seeds: Mapping[str, str]) -> dict[str, set[str]]:
    """Each name spreads over the water from its seeds, until it meets another, and takes in the coast."""
    grid, terrain = survey.grid, survey.terrain
    names = {grid.checked(hex_, name): name for name, hexes in seeds.items() for hex_ in hexes.split()}
    edge = deque(hex_ for hex_ in names if terrain[hex_] in WATER)
    while edge:
        here = edge.popleft()
        for there in grid.neighbours(here):
            same_water = terrain[there] in WATER and (terrain[there] == LAKE) == (terrain[here] == LAKE)
            if same_water and there not in names:
                names[there] = names[here]
                edge.append(there)

    areas = {name: {hex_ for hex_ in names if names[hex_] == name} for name in seeds}
    inlets = [set(side) for side, kind in survey.hexsides.items() if kind == SEA]
    for area in areas.values():
        shores = {near for hex_ in area if terrain[hex_] in WATER for near in grid.neighbours(hex_)}
        area.update(hex_ for hex_ in shores if terrain[hex_] not in WATER)
        while further := [inlet for inlet in inlets if len(inlet & area) == 1]:
            area.update(*further)
    return areas
