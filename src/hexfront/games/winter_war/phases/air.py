"""Air attacks (12) and naval gunfire (20.1)."""

from collections.abc import Iterator

from hexfront.engine.dice import D6
from hexfront.engine.steps import Choice, Step
from hexfront.errors import Refusal
from hexfront.games.winter_war.constants import (
    AIR,
    ENEMY,
    FINNISH,
    GULF_OF_FINLAND,
    MANNERHEIM_LINE,
    SOVIET,
)
from hexfront.games.winter_war.phases.losses import Losses
from hexfront.games.winter_war.phases.retreat import Displace
from hexfront.games.winter_war.state import Arrival, Mission
from hexfront.games.winter_war.world import War
from hexfront.hexmap.coordinates import Hex, label, parse_hex
from hexfront.view.scene import Offer, Prompt
from hexfront.view.words import sentence
from hexfront.wargame.roll_luck import at_most, high

RECYCLING_TURNS = 2
GUNFIRE_HITS_UP_TO = 3
MEANINGS = {
    "ds": "suppressed",
    "d1": "one unit eliminated, the rest suppressed",
    "interdiction": "interdicted",
    "aa": "air unit lost",
    "ar": "air unit away for two turns",
    "hit": "coast defence eliminated",
    "-": "no effect",
}
_NAMES = {"strike": "air attack", "interdict": "communications attack", "bombard": "naval gunfire"}


def planes_free(war: War, side: str) -> int:
    return war.state.air[side] - sum(mission.kind != "bombard" for mission in war.state.missions)


def refuse_mission(war: War, side: str, mission: Mission) -> Refusal | None:
    state, hex_, place = war.state, mission.hex, war.board.places.get(mission.hex)
    if mission.kind == "bombard":
        if state.frozen:
            return Refusal("20.3", "The sea is frozen")
        if (
            side != SOVIET
            or "gunfire" not in state.naval
            or any(each.kind == "bombard" for each in state.missions)
        ):
            return Refusal("20.1", "No naval gunfire marker is free")
        coastal = GULF_OF_FINLAND in war.board.waters.get(hex_, ()) and not (
            place and place.name == MANNERHEIM_LINE
        )
        if not coastal or not any(
            unit.side == FINNISH and war.counter(unit).static for unit in war.stack(hex_)
        ):
            return Refusal(
                "20.1", "Ships fire on coast defences of the Gulf of Finland, outside the Mannerheim Line"
            )
        return None
    if state.blizzard_turn == state.turn:
        return Refusal("17.3/severe-climate", "Nothing flies in this turn")
    if planes_free(war, side) <= 0:
        return Refusal("12.0", "Every air unit has a mission")
    if any(each.hex == hex_ and each.kind != "bombard" for each in state.missions):
        return Refusal("12.0", "Only one air unit goes to a hex")
    if mission.kind == "interdict":
        if (
            side != SOVIET
            or not place
            or place.side != FINNISH
            or place.kind == "fortification"
            or war.holder(hex_) != FINNISH
        ):
            return Refusal("12.2", "Only the USSR attacks communications, at a Finnish city or town")
        return None
    if not war.occupied[ENEMY[side]] & war.grid.bit.get(hex_, 0):
        return Refusal("12.1", f"There is no enemy at {label(hex_)}")
    return (
        Refusal("18.2", "Leningrad cannot be attacked") if war.board.leningrad & war.grid.bit[hex_] else None
    )


def result(war: War, side: str, mission: Mission, die: int) -> str:
    """What this roll comes to, against what is in the hex."""
    if mission.kind == "bombard":
        return "hit" if die <= GUNFIRE_HITS_UP_TO else "-"
    code = war.kit.air[f"{side} {'tactical' if mission.kind == 'strike' else 'communications'}"][die]
    if code == "(ds)":
        bare = mission.hex not in war.board.places and war.board.ground(mission.hex, war.state.frozen) in (
            "clear",
            "ice",
        )
        code = "ds" if bare else "-"
    return "d1" if code == "ds" and all(unit.suppressed for unit in war.stack(mission.hex)) else code


class Missions(Choice[War], frozen=True, tag="missions"):
    """All are placed first, and then resolved in that order."""

    def possible(self, war: War) -> list[Mission]:
        missions = []
        if planes_free(war, self.side) > 0:
            missions += [Mission("strike", hex_) for hex_ in war.grid.members(war.occupied[ENEMY[self.side]])]
            towns = war.board.places.items() if self.side == SOVIET else ()
            missions += [Mission("interdict", hex_) for hex_, place in towns if place.side == FINNISH]
        if self.side == SOVIET and "gunfire" in war.state.naval:
            missions += [Mission("bombard", hex_) for hex_ in war.grid.members(war.occupied[FINNISH])]
        return [mission for mission in missions if not refuse_mission(war, self.side, mission)]

    def actions(self, world: War) -> list[str]:
        actions = [f"{mission.kind} {label(mission.hex)}" for mission in self.possible(world)]
        return [*actions, "done"] if actions or world.state.missions else []

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        if verb == "done":
            world.then(Raid(side))
        else:
            world.state.missions += (_mission(verb, int(args[0])),)
            world.then(self)

    def refuse(self, world: War, side: str, verb: str, args: list[str]) -> Refusal | None:
        hex_ = parse_hex(args[0]) if verb in _NAMES and args else None
        return refuse_mission(world, side, _mission(verb, hex_)) if hex_ else None

    def intent(self, world: War, side: str, hex_: Hex) -> str | None:
        possible = any(mission.hex == hex_ for mission in self.possible(world))
        return f"strike {label(hex_)}" if world.stack(hex_) and not possible else None

    def prompt(self, world: War, side: str) -> Prompt:
        missions = self.possible(world)
        if not missions:
            return Prompt("All missions are placed. Resolve them.", "12.0")
        free = planes_free(world, side) if any(mission.kind != "bombard" for mission in missions) else 0
        means = [f"{free} air unit{'s' * (free > 1)}"] * bool(free) + ["the fleet"] * any(
            each.kind == "bombard" for each in missions
        )
        return Prompt(f"Choose targets for {' and '.join(means)}, or finish.", "12.0")

    def offers(self, world: War, side: str) -> Iterator[Offer]:
        for mission in self.possible(world):
            results = [MEANINGS[result(world, side, mission, die)] for die in D6]
            detail = (
                "; ".join(f"{results.count(each)} in 6 {each}" for each in dict.fromkeys(reversed(results)))
                + "."
            )
            text = f"{sentence(_NAMES[mission.kind])} on {world.board.place_name(mission.hex)}"
            action = f"{mission.kind} {label(mission.hex)}"
            yield Offer(
                action,
                text,
                "attack",
                hex=label(mission.hex),
                detail=detail,
                section=_section(mission),
                confirm=_warning(world, side, mission),
            )
        yield Offer(
            "done", "Resolve the missions" if world.state.missions else "Fly no missions", primary=True
        )


def _warning(war: War, side: str, mission: Mission) -> str:
    """For a mission that can gain nothing."""
    if mission.kind == "interdict" and mission.hex in war.state.interdicted:
        return f"{war.board.place_name(mission.hex)} is interdicted already, so this gains nothing. Fly it?"
    if all(result(war, side, mission, die) in ("-", "aa", "ar") for die in D6):
        return "No roll can harm this target. Fly the mission?"
    return ""


def _mission(verb: str, hex_: Hex) -> Mission:
    return Mission("strike" if verb == "strike" else "interdict" if verb == "interdict" else "bombard", hex_)


def _section(mission: Mission) -> str:
    return {"strike": "12.1.1", "interdict": "12.2.1", "bombard": "20.1"}[mission.kind]


class Raid(Step[War], frozen=True, tag="raid"):
    """Resolves the first mission."""

    side: str

    def run(self, world: War) -> None:
        state, side = world.state, self.side
        for unit in world.engaged(ENEMY[side]):
            world.update(unit, engaged=False)
        if not state.missions:
            return
        mission, state.missions = state.missions[0], state.missions[1:]
        world.then(self)
        stack = world.stack(mission.hex)
        guns = [unit for unit in stack if world.counter(unit).static]
        if (mission.kind == "strike" and not stack) or (mission.kind == "bombard" and not guns):
            return  # an earlier mission has destroyed the target
        die = world.roll(D6, "the air mission")
        code = result(world, side, mission, die)
        what = f"{sentence(side)} {_NAMES[mission.kind]} on {world.board.place_name(mission.hex)}"
        text = f"{what} rolls {die}: {MEANINGS[code]}."
        luck = (
            at_most(side, die, GUNFIRE_HITS_UP_TO, D6) if mission.kind == "bombard" else high(side, die, D6)
        )
        world.say(text, _section(mission), side, "roll", path=[mission.hex], roll=die, luck=luck)
        state.news += (text,)
        if code == "hit":
            world.eliminate(guns[0], "is eliminated", "20.1")
        elif code == "interdiction":
            state.interdicted = tuple(sorted({*state.interdicted, mission.hex}))
        elif code in ("aa", "ar"):
            state.air[side] -= 1
            if code == "ar" and state.turn + RECYCLING_TURNS <= world.last_turn:  # 12.3
                state.track[side] += (Arrival(AIR, state.turn + RECYCLING_TURNS),)
        elif code != "-":
            for unit in stack:
                world.update(unit, suppressed=True, engaged=code == "d1")
            if code == "d1":
                world.then(Losses(ENEMY[side], "unit", 1), Displace(ENEMY[side]))
