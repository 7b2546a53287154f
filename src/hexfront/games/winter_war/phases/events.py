"""Random events (17), with Timoshenko (22) and Finnish morale (23)."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from hexfront.engine.dice import D6
from hexfront.engine.steps import Choice, Step
from hexfront.games.winter_war.constants import AIR, FINNISH, MANNERHEIM_LINE, PARATROOPS, SIDES, SOVIET
from hexfront.games.winter_war.phases import event_choices as choices
from hexfront.games.winter_war.phases.losses import Losses
from hexfront.games.winter_war.phases.movement import EndMovement, Movement
from hexfront.games.winter_war.phases.retreat import Displace
from hexfront.games.winter_war.rules import pool
from hexfront.games.winter_war.rules.stacking import Overstack
from hexfront.games.winter_war.rules.victory import end_game, level_for, scores
from hexfront.games.winter_war.state import Arrival
from hexfront.games.winter_war.world import War
from hexfront.view.scene import Luck, Offer, Prompt
from hexfront.view.words import listed, sentence
from hexfront.wargame.roll_luck import high

LAST_TURN_FOR_TIMOSHENKO = 5
CLIMATE_VICTIMS = 3
STACKS_EXAMINED = 5
ALLIES_BY_SEA_UP_TO = 3


def section_of(side: str, event: str) -> str:
    return f"{'17.2' if side == FINNISH else '17.3'}/{event.replace(' ', '-')}"


def appoint_timoshenko(war: War) -> None:
    if not war.state.timoshenko:
        war.state.timoshenko = True
        war.say(
            "Timoshenko takes command: shock corps, second waves and the bracketed reinforcements.",
            "22.0",
            SOVIET,
        )


def _once(war: War, event: str) -> bool:
    if event in war.state.happened:
        return False
    war.state.happened += (event,)
    return True


def _allied_intervention(war: War) -> None:
    if _once(war, "allied intervention"):
        count = war.roll(D6, "the number of Allied units")
        _report(
            war,
            f"The Allies roll {count} for the number of their units.",
            "17.2/allied-intervention",
            FINNISH,
            count,
            high(FINNISH, count, D6),
        )
        war.then(choices.ChooseAllies(FINNISH, count), AlliedRoute())


class AlliedRoute(Step[War], frozen=True, tag="allied-route"):
    def run(self, world: War) -> None:
        die, track = world.roll(D6, "the Allies' route"), world.state.track[FINNISH]
        by_sea = die <= ALLIES_BY_SEA_UP_TO
        text = f"The Allies roll {die}, and will come {'by sea' if by_sea else 'through Scandinavia'}."
        _report(world, text, "17.2/allied-intervention", FINNISH, die)
        world.state.track[FINNISH] = tuple(
            replace(each, entry="sea" if by_sea else "land")
            if each.type != AIR and world.counters[each.type].nation == "allied"
            else each
            for each in track
        )


def _freeze(war: War) -> None:
    if not war.state.frozen:
        war.freeze()


def _germany_looks_north(war: War) -> None:
    war.state.held_turn = war.state.turn + 1


def _morale_check(war: War) -> None:
    places = [place for place in war.board.places.values() if place.side == FINNISH]
    line = [war.controls(SOVIET, place.hex) for place in places if place.name == MANNERHEIM_LINE]
    city = any(war.controls(SOVIET, place.hex) for place in places if place.kind == "city")
    if not war.state.low_morale and (city or (line and all(line))):
        war.state.low_morale = True
        war.say(
            "Finnish morale gives way: no more withdrawals, infiltration or bracketed reinforcements.",
            "23.0",
            FINNISH,
        )


def _radio_intelligence(war: War) -> None:
    war.then(choices.Examine(FINNISH, STACKS_EXAMINED), Movement(FINNISH), EndMovement(), Overstack(FINNISH))


def _accelerated_mobilization(war: War) -> None:
    state = war.state
    state.held_turn = 0
    for side in SIDES:
        state.track[side] = tuple(
            replace(each, due=state.turn + 1) if each.due == state.turn + 2 else each
            for each in state.track[side]
        )


def _paratroop_operation(war: War) -> None:
    if _once(war, "paratroop operation") and pool.in_pool(war, SOVIET, [PARATROOPS]):
        war.state.track[SOVIET] += (Arrival(PARATROOPS, war.state.turn + 1, reserved=True),)


def _severe_climate(war: War) -> None:
    state = war.state
    if not _once(war, "severe climate"):
        return
    state.blizzard_turn, state.naval = state.turn + 1, ()
    war.say("The fleet is recalled, and next turn nothing flies or goes by rail.", "17.3/severe-climate")
    for side in SIDES:
        if state.turn + 2 <= war.last_turn:
            state.track[side] += (Arrival(AIR, state.turn + 2),) * state.air[side]
        state.air[side] = 0
    for unit in war.units_of(SOVIET):
        if unit.suppressed:
            war.update(unit, engaged=True, seen=war.fog)
    war.then(Losses(FINNISH, "regiment", CLIMATE_VICTIMS), Displace(SOVIET), Disengage())


class Disengage(Step[War], frozen=True, tag="disengage"):
    def run(self, world: War) -> None:
        for unit in world.engaged(SOVIET):
            world.update(unit, engaged=False)


def _timoshenko(war: War) -> None:
    if war.state.turn <= LAST_TURN_FOR_TIMOSHENKO:
        appoint_timoshenko(war)


def _asking(step: Step[War]) -> Callable[[War], None]:
    return lambda war: war.then(step)


class Ceasefire(Choice[War], frozen=True, tag="ceasefire"):
    def actions(self, world: War) -> tuple[str, ...]:
        return ("ceasefire", "decline")

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        if verb == "ceasefire":
            end_game(world, f"at the ceasefire of turn {world.state.turn}")
        else:
            world.say("Finland fights on.", "17.2/ceasefire", side)

    def prompt(self, world: War, side: str) -> Prompt:
        total = sum(scores(world).values())
        level = level_for(world, total)
        verdict = f"a {sentence(level.winner)} {level.name} victory"
        return Prompt(f"You may end the war now. On {total} points, that is {verdict}.", "17.2/ceasefire")

    def offers(self, world: War, side: str) -> Iterator[Offer]:
        yield Offer("ceasefire", "Call a ceasefire", confirm="This ends the game. Call the ceasefire?")
        yield Offer("decline", "Fight on", primary=True)


_EFFECTS: dict[str, Callable[[War], None]] = {
    "allied intervention": _allied_intervention,
    "ceasefire": _asking(Ceasefire(FINNISH)),
    "freeze": _freeze,
    "germany looks north": _germany_looks_north,
    "military support": _asking(choices.Gift(FINNISH, "military-support")),
    "morale check": _morale_check,
    "partisans": _asking(choices.Gift(FINNISH, "partisans")),
    "radio intelligence": _radio_intelligence,
    "volunteers": _asking(choices.Gift(FINNISH, "volunteers")),
    "accelerated mobilization": _accelerated_mobilization,
    "fifth column": _asking(choices.FifthColumn(SOVIET)),
    "enhanced logistics": _asking(choices.EnhanceLogistics(SOVIET)),
    "increased replacements": _asking(choices.Gift(SOVIET, "increased-replacements")),
    "paratroop operation": _paratroop_operation,
    "red fleet sorties": _asking(choices.FleetSorties(SOVIET)),
    "severe climate": _severe_climate,
    "timoshenko": _timoshenko,
}


def _report(war: War, text: str, section: str, side: str, die: int, luck: Luck | None = None) -> None:
    war.say(text, section, side, "roll", roll=die, luck=luck)
    war.state.news += (text,)


class RollEvents(Step[War], frozen=True, tag="roll-events"):
    side: str

    def run(self, world: War) -> None:
        table, die = world.kit.events[self.side], world.roll(D6, f"the {self.side.title()} event")
        events = table.cells[die][table.column(world.state.turn)]
        names = listed(event.title() for event in events) if events else "no event"
        text = f"{sentence(self.side)} event roll {die}: {names}."
        _report(world, text, section_of(self.side, events[0]) if events else "17.1", self.side, die)
        world.then(*map(Event, events))


class Event(Step[War], frozen=True, tag="event"):
    name: str

    def run(self, world: War) -> None:
        _EFFECTS[self.name](world)
