"""Airdrops (19.2) and amphibious moves (20.2)."""

from collections.abc import Iterator

from hexfront.engine.dice import D6
from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.winter_war.constants import FINNISH, SOVIET
from hexfront.games.winter_war.rules.movement import refuse_moving, travel
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import War
from hexfront.hexmap.coordinates import Hex, label
from hexfront.hexmap.hex_sets import HexSet
from hexfront.view.scene import Offer, Prompt
from hexfront.wargame.roll_luck import at_most, high

DROP_RANGE = 6
SAILING_RANGE = 10
LANDS_UP_TO = 4
DROP_LOST_ON = 6


def _open_ground(war: War, unit: Unit) -> HexSet:
    return (
        war.board.ways(war.counter(unit).gait, war.state.frozen).enterable
        & ~war.occupied[FINNISH]
        & ~war.grid.bit[unit.hex]
    )


def _refuse_fresh(war: War, unit: Unit, section: str) -> Refusal | None:
    return refuse_moving(war, unit) or (
        Refusal(section, "The unit has moved already") if unit.spent else None
    )


def refuse_drop(war: War, unit: Unit) -> Refusal | None:
    if war.counter(unit).arm != "paratroop" or not war.board.leningrad & war.grid.bit[unit.hex]:
        return Refusal("19.2/paratroops", "Only paratroops drop, and only from Leningrad")
    if war.state.blizzard_turn == war.state.turn:
        return Refusal("17.3/severe-climate", "Nothing flies in this turn")
    return _refuse_fresh(war, unit, "19.2/paratroops")


def drop_zones(war: War, unit: Unit) -> HexSet:
    return 0 if refuse_drop(war, unit) else war.grid.disc(unit.hex, DROP_RANGE) & _open_ground(war, unit)


def contested(war: War, hex_: Hex) -> bool:
    return bool(war.grid.around(war.grid.bit[hex_]) & war.occupied[FINNISH])


def drop(war: War, unit: Unit, to: Hex) -> None:
    die = war.roll(D6, "the parachute drop") if contested(war, to) else 0
    if die:
        worths = [(face <= LANDS_UP_TO) - (face == DROP_LOST_ON) for face in D6]
        text, luck = f"An airdrop on {label(to)} rolls {die}.", high(SOVIET, worths[die - 1], worths)
        war.say(text, "19.2/paratroops", SOVIET, "roll", path=[to], roll=die, luck=luck)
    if die <= LANDS_UP_TO:
        travel(war, unit, [unit.hex, to], "drops on", "19.2/paratroops", halted=True)
    elif die == DROP_LOST_ON:
        war.eliminate(unit, "is lost in the drop", "19.2/paratroops")
    else:
        war.update(unit, halted=True)
        war.say("The drop is called off.", "19.2/paratroops", SOVIET)


def refuse_sailing(war: War, unit: Unit) -> Refusal | None:
    place = war.board.places.get(unit.hex)
    if not war.counter(unit).amphibious or not (place and place.port):
        return Refusal("20.2", "Only a rifle regiment or naval brigade in a port can embark")
    if war.state.frozen:
        return Refusal("20.3", "The sea is frozen")
    if "amphibious" not in war.state.naval:
        return Refusal("20.2", "The USSR has no amphibious marker")
    return _refuse_fresh(war, unit, "20.2")


def beaches(war: War, unit: Unit) -> HexSet:
    hexes = 0
    for waters in () if refuse_sailing(war, unit) else war.board.waters[unit.hex]:
        hexes |= war.grid.spread(war.grid.bit[unit.hex], war.board.shore(waters), SAILING_RANGE)[-1]
    return hexes and hexes & _open_ground(war, unit)


def sail(war: War, unit: Unit, to: Hex) -> None:
    war.state.naval = tuple(marker for marker in war.state.naval if marker != "amphibious")
    die = war.roll(D6, "the landing")
    lands = die <= LANDS_UP_TO
    outcome = "gets ashore" if lands else "is called off"
    text = f"A landing at {war.board.place_name(to)} rolls {die}, and {outcome}."
    war.say(text, "20.2", SOVIET, "roll", path=[to], roll=die, luck=at_most(SOVIET, die, LANDS_UP_TO, D6))
    if lands:
        travel(war, unit, [unit.hex, to], "lands at", "20.2", halted=True, suppressed=False)
    else:
        war.update(unit, halted=True)
        war.then(ReturnToPort(SOVIET, unit.id, to))


class ReturnToPort(Choice[War], frozen=True, tag="return-to-port"):
    unit: str
    beach: Hex

    def actions(self, world: War) -> list[str]:
        board, origin = world.board, world.state.units[self.unit].hex
        seas = set(board.waters[origin]) & set(board.waters[self.beach])
        ports = [at for at, place in board.places.items() if place.port and seas & set(board.waters[at])]
        ports = [at for at in ports if at == origin or world.controls(SOVIET, at)]
        return [f"land {label(at)}" for at in ports] if len(ports) > 1 else []

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        unit = world.state.units[self.unit]
        travel(world, unit, [unit.hex, int(args[0])], "puts in at", "20.2")

    def refuse(self, world: War, side: str, verb: str, args: list[str]) -> Refusal | None:
        return (
            Refusal("20.2", "The unit returns to a friendly port of the same sea") if verb == "land" else None
        )

    def prompt(self, world: War, side: str) -> Prompt:
        return Prompt("The landing is called off. Choose a port to return to.", "20.2")

    def offers(self, world: War, side: str) -> Iterator[Offer]:
        for action in world.legal(side):
            hex_ = action.split()[1]
            yield Offer(action, f"Return to {world.board.place_name(int(hex_))}", "move", hex=hex_)
