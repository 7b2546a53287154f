"""What the search knows of this game: each player's turn is a stage, planned before any unit acts."""

from collections.abc import Hashable
from math import tanh

from msgspec.structs import replace

from hexfront.core.hexes import distance
from hexfront.core.strategy import Course, Strategy
from hexfront.games.freezing_inferno.actions import Actions
from hexfront.games.freezing_inferno.bots.appraisal import foes, loss_worth, nearest
from hexfront.games.freezing_inferno.bots.commander import Commander
from hexfront.games.freezing_inferno.bots.commander.fronts import fighters, march, soviet_prospects
from hexfront.games.freezing_inferno.bots.doctrine import Directive
from hexfront.games.freezing_inferno.control import (
    HOME_CITIES_TO_KEEP,
    KEY_CITIES_TO_WIN,
    capacity,
    home_cities_kept,
)
from hexfront.games.freezing_inferno.supply import supplied_area
from hexfront.games.freezing_inferno.terms import AIRCRAFT, FINNISH, ROUNDS, SIDES, SOVIET
from hexfront.games.freezing_inferno.war import War


class WarStrategy(Strategy[War, Directive]):
    start = Directive()
    exploits = {
        "rush": Directive(own_losses=0.2, key_city=300, least_attack=-4, distraction=3, exposure=0.001, hunger=0.5, hq_exposure=0.1, setback=1, depth=30),
        "raid": Directive(hq=400, key_city=10, town=3, distraction=0.001, exposure=0.05, hunger=1),
        "turtle": Directive(least_attack=999, town=0.001, depth=0.1, blocking=0.001, exposure=5, setback=30),
    }  # fmt: skip
    work = 1100
    lookahead = 1

    def script(self, seed: int, doctrine: Directive) -> Commander:
        return Commander(seed, doctrine)

    def stage(self, world: War) -> Hashable:
        state = world.state
        return state.round, state.side == FINNISH and state.phase not in ("league", "purchases")

    def courses(self, world: War, side: str, doctrine: Directive) -> list[Course[Directive]]:
        if not isinstance(world.steps[-1], Actions):
            return []
        bold = replace(
            doctrine,
            own_losses=doctrine.own_losses / 2,
            exposure=doctrine.exposure / 3,
            key_city=doctrine.key_city * 2,
        )
        wary = replace(
            doctrine,
            least_attack=doctrine.least_attack + 3,
            exposure=doctrine.exposure * 2.5,
            hq_exposure=doctrine.hq_exposure * 2,
        )
        keys = list(soviet_prospects(world))[:KEY_CITIES_TO_WIN]
        return [
            Course("share the army out among the Key Cities", doctrine),
            Course("press on, and accept the losses", bold),
            Course("keep out of harm's way, and attack only at the best odds", wary),
            *(Course(f"concentrate on {city.name}", replace(doctrine, focus=city.hex)) for city in keys),
        ]

    def features(self, world: War) -> dict[str, float]:
        found = {"finnish turn": float(world.state.side == FINNISH), **_key_cities(world)}
        found["soviet cities short"] = (
            min(1, max(0, HOME_CITIES_TO_KEEP + 1 - home_cities_kept(world)) / 2) ** 2
        )
        for side in SIDES:
            units, area, enemies = world.units_of(side), supplied_area(world, side), foes(world, side)
            troops, hqs = fighters(world, side), world.units_of(side, "hq")
            bought = sum(each.strength for each in world.state.waiting[side])
            found |= {
                f"{side} troops": sum(loss_worth(unit, unit.strength) for unit in troops) / 300 - 1.5,
                f"{side} aircraft": sum(unit.strength for unit in units if unit.kind in AIRCRAFT) / 20 - 1,
                f"{side} guns": len(world.units_of(side, "artillery")) / 4,
                f"{side} hqs": min(4, len(hqs)) / 3 - 1,
                f"{side} hqs exposed": sum(nearest(hq.hex, enemies) <= 4 for hq in hqs) / 3,
                f"{side} cut off": sum(
                    unit.strength for unit in troops if not area & world.grid.bit[unit.hex]
                )
                / 30,
                f"{side} stunned": sum(unit.strength for unit in troops if unit.nont_turn) / 20,
                f"{side} means": (world.state.funds[side] + 8 * bought) / 150,
                f"{side} income": capacity(world, side) / 15 - 2,
            }
        return found

    def progress(self, world: War) -> float:
        return max(0, world.turn - 2) / (2 * ROUNDS)

    def margin(self, world: War) -> float:
        assert world.state.result is not None
        if world.state.result.winner == SOVIET:
            return 0.6 + 0.8 * (ROUNDS - world.state.round) / ROUNDS
        return -1.1 + 0.7 * _key_cities(world)["deciding prospect"]


def _key_cities(war: War) -> dict[str, float]:
    """Of the Key City that the USSR can most easily take, of the one that decides, and of the next."""
    prospects, soviets, finns, found = (
        list(soviet_prospects(war).items()),
        fighters(war, SOVIET),
        fighters(war, FINNISH),
        {},
    )
    for rank, role in zip(
        range(KEY_CITIES_TO_WIN - 2, KEY_CITIES_TO_WIN + 1), ("easiest", "deciding", "spare"), strict=True
    ):
        figures = dict.fromkeys(("prospect", "taken", "distance", "besiegers", "defenders", "garrison"), 0.0)
        if 0 <= rank < len(prospects):
            city, figures["prospect"] = prospects[rank]
            garrison = war.ground.get(city.hex)
            ways = sorted(march(war, unit.hex, city) for unit in soviets)[:3]
            figures["taken"] = float(war.holder(city.hex) == SOVIET)
            figures["distance"] = tanh(sum(ways) / len(ways) / 25) if ways else 1
            figures["besiegers"] = tanh(
                sum(unit.strength for unit in soviets if distance(unit.hex, city.hex) <= 4) / 25
            )
            figures["defenders"] = tanh(
                sum(unit.strength for unit in finns if distance(unit.hex, city.hex) <= 4) / 25
            )
            figures["garrison"] = (
                garrison.strength * (0.1 if garrison.side == SOVIET else -0.1) if garrison else 0
            )
        found |= {f"{role} {name}": value for name, value in figures.items()}
    return found
