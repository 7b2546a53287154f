"""How the war went in saved games of Winter War or The Finnish Front: `python tools/war_summary.py DIR`."""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import hexfront
from hexfront.games.finnish_front.constants import AXIS
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.games.winter_war.constants import SOVIET
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import label
from hexfront.record.journal import snapshots_after

LINE = "Mannerheim Line"
PLACES = ("Viipuri", "Sortavala", "Helsinki", "Petsamo", "Salla", "Suomussalmi", "Kuhmo")
DEEP_NORTH = ("Rovaniemi", "Kemi", "Oulu", "Kajaani")  # what the northern armies aimed for and never reached
KARELIA = ("Viipuri", "Käkisalmi", "Sortavala", "Suojärvi")
FRONT = (
    "Salla",
    "Hango",
    "Petrozavodsk",
    "Alakurtti",
    "Kestenga",
    "Loukhi",
    "Kandalaksha",
    "Murmansk",
    "Volkhov",
)


def lost_before_timoshenko(game: hexfront.Game) -> set[str]:
    """The hexes that the USSR took at any time before he had command, even if Finland took them back."""
    lost: set[str] = set()
    for snapshot in snapshots_after(game.first_snapshot(), game.history()):
        if snapshot.state["timoshenko"]:
            break
        lost |= {hex_ for hex_, side in snapshot.state["taken"].items() if side == SOVIET}
    return lost


def winter_war(game: hexfront.Game, war: WinterWarWorld) -> Iterator[tuple[str, bool]]:
    places = war.board.places
    line = {label(hex_) for hex_, place in places.items() if place.name == LINE}
    early = len(line & lost_before_timoshenko(game))
    held = {place.name for hex_, place in places.items() if war.holder(hex_) == SOVIET}
    yield f"No hex of the {LINE} falls before Timoshenko", early == 0
    yield "At most one does", early <= 1
    yield "At the end, the USSR holds some of the Line", LINE in held
    for name in (*PLACES, *DEEP_NORTH):
        yield f"... {name}", name in held
    yield f"... any of the last {len(DEEP_NORTH)}", not held.isdisjoint(DEEP_NORTH)


def finnish_front(front: FinnishFrontWorld) -> Iterator[tuple[str, bool]]:
    held = {
        place.name for hex_, place in front.board.places.items() if front.state.control[label(hex_)] == AXIS
    }
    yield f"At the end, the Axis holds all of {', '.join(KARELIA)}", held.issuperset(KARELIA)
    for name in FRONT:
        yield f"... {name}", name in held


def main(folder: Path) -> None:
    saves = sorted(folder.glob("*.json"))
    if not saves:
        sys.exit(f"{folder} holds no saves. Make some with `hexfront simulate GAME --save-dir`.")
    counts: Counter[str] = Counter()
    for save in saves:
        try:
            game = hexfront.load(save)
        except hexfront.BadInput as error:
            sys.exit(str(error))
        if not isinstance(world := game.world, WinterWarWorld | FinnishFrontWorld) or game.result is None:
            sys.exit(f"{save} is not a finished game of Winter War or The Finnish Front.")
        for finding, found in (
            winter_war(game, world) if isinstance(world, WinterWarWorld) else finnish_front(world)
        ):
            counts[finding] += found
    print(f"{len(saves)} games")
    for finding, count in counts.items():
        print(f"{count:>6} {count / len(saves):>5.0%}  {finding}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("Usage: python tools/war_summary.py DIR")
    main(Path(sys.argv[1]))
