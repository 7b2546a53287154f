"""The map sheet and the charts, for the table."""

from hexfront.games.fighting_formations.components.board import HEXSIDES
from hexfront.games.fighting_formations.view.landscape import landscape
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import label
from hexfront.packs.read.tables import Table
from hexfront.view.board import Art, Place, Sheet, SideStyle
from hexfront.view.map_data import MapDetails

# File, a column that it must have, title, section and note.
_CHARTS = (
    ("terrain", "cover", "Terrain", "24.1", ""),
    ("matrix", "row", "Order Matrix", "1.1", ""),
    ("units", "unit", "Units", "3.2", ""),
    ("hits", "count", "Hit markers", "5.2", "F bars fire, and M bars movement."),
    ("american_melee", "firer", "American melee", "34.21", "The number to reach. A dash means no chance."),
    ("german_melee", "firer", "German melee", "34.21", "The number to reach. A dash means no chance."),
    ("barrage", "weapon", "Barrages", "26.3", "The number to reach on 2d20, before cover."),
    ("barrage_terrain", "terrain", "Terrain under a barrage", "26.4", "Added to the number."),
    (
        "accuracy",
        "roll",
        "Accuracy",
        "26.2",
        "The steps that the round drifts. Higher rolls use the last row.",
    ),
    ("fortifications", "cover", "Fortifications", "aid/shelters", ""),
    ("cards", "card", "Asset decks", "10", ""),
    ("values", "name", "Other values", "aid/bog", ""),
)


def sheet(world: FormationsWorld, title: str, sides: tuple[SideStyle, ...]) -> Sheet:
    pack, scenario = world.components.pack, world.scenario
    cells, routes, edges, names = landscape(world.board)
    places = [
        Place(label(at), each.name, "objective", None, each.points)
        for at, each in scenario.objectives.items()
    ]
    places += [
        Place(label(at), "Exit", "exit", side)
        for side, brief in scenario.briefs.items()
        for at in brief.exits
    ]
    places += [name for name in names if int(name.hex) not in scenario.objectives]
    charts = tuple(Table(pack, f"{file}.csv", (column,)).chart(*rest) for file, column, *rest in _CHARTS)
    return Sheet(
        title,
        sides,
        pack.sources["hexes.csv"],
        tuple(cells),
        tuple(routes),
        tuple(places),
        Art(),
        charts,
        tuple(edges),
        close_up=True,
    )


def map_details(world: FormationsWorld) -> MapDetails:
    board = world.board
    return MapDetails(
        {at: {"level": level, "solid": at in board.solid} for at, level in board.level.items()},
        {pair: kinds.intersection(HEXSIDES) for pair, kinds in board.sides.items()},
    )
