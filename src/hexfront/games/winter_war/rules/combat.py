"""A battle worked out as data (13.0, 14.0, 14.1). The preview, the log and the bots all read this."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from hexfront.engine.dice import D6
from hexfront.errors import Refusal
from hexfront.games.winter_war.constants import ENEMY, FINNISH, shift_text
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import WinterWarWorld, cached
from hexfront.hexmap.coordinates import Hex, distance, step
from hexfront.view.scene import Fact, Odds, Outcome
from hexfront.view.text import token
from hexfront.view.words import sentence

SUPPRESSION_SHIFT = 2
CONCENTRIC_SHIFT = 1
MEANINGS = {
    "AE": "attackers eliminated",
    "AW": "attackers retreat one hex",
    "NE": "no effect",
    "DW": "defenders retreat one hex",
    "DP": "defenders retreat two hexes",
    "EX": "defenders eliminated; attackers lose as much",
    "HX": "defenders eliminated; attackers lose half as much",
    "DE": "defenders eliminated",
    "DZ": "defenders eliminated; attackers may advance two hexes",
}
FORT_EXCHANGE = "defenders lose half; attackers lose as much as all of them"


class Shift(Struct, frozen=True):
    columns: int  # to the right
    cause: str
    section: str


class Battle(Struct, frozen=True):
    attack: int
    defence: int
    percent: int | None  # none against a defence of 0
    shifts: tuple[Shift, ...]
    column: int
    fortified: bool
    results: tuple[str, ...]  # for each face

    def meaning(self, code: str) -> str:
        return FORT_EXCHANGE if code == "EX" and self.fortified else MEANINGS[code]


def refuse_attacker(world: WinterWarWorld, unit: Unit) -> Refusal | None:
    counter = world.counter(unit)
    if not counter.attack or counter.static:
        return Refusal("13.0", f"The {counter} cannot attack")
    if unit.fought:
        return Refusal("13.0", "A unit attacks once in a phase")
    if unit.hex in world.state.laagers and not unit.afloat:
        return Refusal("24.1", "Units in a laager cannot attack")
    if world.state.phase == "second wave" and not any(
        world.counter(each).arm == "shock" for each in world.stack(unit.hex)
    ):
        return Refusal("13.3", "Only a shock corps, and units stacked with it, attack in the second wave")
    return None


def refuse_target(world: WinterWarWorld, side: str, hex_: Hex) -> Refusal | None:
    bit = world.grid.bit.get(hex_, 0)
    if not world.occupied[ENEMY[side]] & bit:
        return Refusal("13.0", f"There is no enemy at {token(hex_)}")
    if all(unit.fought for unit in world.stack(hex_)):
        return Refusal("13.0", f"The units at {token(hex_)} have been attacked in this phase")
    if side == FINNISH and bit & world.board.leningrad:
        return Refusal("18.2", "Leningrad cannot be attacked")
    if world.state.phase == "second wave" and bit & world.board.arctic:
        return Refusal("13.3", "The second wave attacks only south of the A Line")
    return None


def refuse_reach(world: WinterWarWorld, unit: Unit, hex_: Hex) -> Refusal | None:
    """Why the ground keeps this unit from attacking this hex."""
    if unit.afloat:
        return (
            None
            if hex_ == unit.hex
            else Refusal("20.4", "A landing force attacks only the hex that it lands on")
        )
    if distance(unit.hex, hex_) != 1:
        return Refusal("13.0", f"The unit at {token(unit.hex)} is not next to {token(hex_)}")
    if world.board.parted(unit.hex, hex_, world.state.frozen):
        return Refusal("14.1", "No attack crosses open sea")
    if world.board.terrain[hex_] == "mountain" and world.counter(unit).gait not in ("ski", "climber"):
        return Refusal("10.1", "Only ski and mountain units attack into mountains")
    return None


@cached("laagers")
def fronts(world: WinterWarWorld, side: str) -> dict[str, tuple[Hex, ...]]:
    """Each unit that can attack now, with the hexes that it can."""
    enemy, grid, found = world.occupied[ENEMY[side]], world.grid, {}
    near = enemy | grid.around(enemy)
    for unit in world.state.units.values():
        if (
            unit.side == side
            and not unit.fought
            and near & grid.bit[unit.hex]
            and not refuse_attacker(world, unit)
        ):
            hexes = grid.members(enemy & grid.disc(unit.hex, 1))
            if open_ := [
                at for at in hexes if not (refuse_target(world, side, at) or refuse_reach(world, unit, at))
            ]:
                found[unit.id] = tuple(open_)
    return found


def defenders(world: WinterWarWorld, targets: Sequence[Hex]) -> list[Unit]:
    """Those that count. A unit that retreated here in this phase adds nothing, but shares the result."""
    return [unit for hex_ in targets for unit in world.stack(hex_) if not unit.fought]


def _terrain_shift(world: WinterWarWorld, attackers: Sequence[Unit], hex_: Hex) -> Shift:
    board, frozen, side = world.board, world.state.frozen, ENEMY[attackers[0].side]
    ground, place = board.ground(hex_, frozen) or "clear", board.places.get(hex_)
    if ground == "ice":
        return Shift(-board.chart["ice"].shift, "Defending on ice", "21.1")
    features = [ground, *([place.kind] if place else [])]
    if not frozen and all((unit.hex, hex_) in board.hexsides for unit in attackers):
        features.append("river")
    builder = "builder" if place and place.side == side else ""
    helping = [name for name in features if board.chart[name].helps in ("both", side, builder)]
    best = max(helping, key=lambda name: board.chart[name].shift, default=None)
    return Shift(-board.chart[best].shift, sentence(best), "14.1") if best else Shift(0, "", "")


def _concentric(attackers: Sequence[Unit], hex_: Hex) -> bool:
    hexes = {unit.hex for unit in attackers if not unit.afloat}
    ring = (step(hex_, way) for way in range(6))
    return len(hexes) > 1 and all(
        at is not None and any(distance(at, origin) <= 1 for origin in hexes) for at in ring
    )


def assess(
    world: WinterWarWorld, attackers: Sequence[Unit], targets: Sequence[Hex], defence: int | None = None
) -> Battle:
    """`defence` stands in for the true figure, where that is not known."""
    table, holding = world.components.combat, defenders(world, targets)
    attack = sum(world.counter(unit).attack for unit in attackers)
    if defence is None:
        defence = sum(world.counter(unit).defence for unit in holding)
    percent = 100 * attack // defence if defence else None
    shifts = [
        min((_terrain_shift(world, attackers, hex_) for hex_ in targets), key=lambda shift: shift.columns)
    ]
    if all(_concentric(attackers, hex_) for hex_ in targets):
        shifts.append(Shift(CONCENTRIC_SHIFT, "Concentric attack", "14.1"))
    if all(unit.suppressed for unit in holding):
        shifts.append(Shift(SUPPRESSION_SHIFT, "Defenders suppressed", "14.1"))
    if all(unit.suppressed for unit in attackers):
        shifts.append(Shift(-SUPPRESSION_SHIFT, "Attackers suppressed", "14.1"))
    last = len(table.floors) - 1
    column = (last if percent is None else table.column(percent)) + sum(shift.columns for shift in shifts)
    column = max(0, min(column, last))
    places = (world.board.places.get(hex_) for hex_ in targets)
    fortified = any(
        place and (place.kind, place.side) == ("fortification", ENEMY[attackers[0].side]) for place in places
    )
    results = tuple(table.cells[face][column][fortified] for face in D6)
    return Battle(
        attack,
        defence,
        percent,
        tuple(shift for shift in shifts if shift.columns),
        column,
        fortified,
        results,
    )


def facts(world: WinterWarWorld, battle: Battle) -> tuple[Fact, ...]:
    percent = "" if battle.percent is None else f" = {battle.percent}%"
    return (
        Fact("Attack to defence", f"{battle.attack}:{battle.defence}{percent}", "14.0"),
        *(Fact(each.cause, shift_text(each.columns), each.section) for each in battle.shifts),
        Fact(
            "Column",
            world.components.columns[battle.column] + (", bracketed results" if battle.fortified else ""),
            "14.2",
        ),
    )


def odds(world: WinterWarWorld, attackers: Sequence[Unit], targets: Sequence[Hex]) -> Odds | None:
    """None while a defender is face down (24.2)."""
    if any(map(world.concealed, defenders(world, targets))):
        return None
    battle, outcomes = assess(world, attackers, targets), dict[str, Outcome]()
    for face, code in zip(D6, battle.results, strict=True):
        fresh = Outcome(
            code,
            battle.meaning(code),
            0.0,
            (),
            "defender" if code[0] == "A" else "neither" if code in ("NE", "EX") else "attacker",
        )
        known = outcomes.get(code, fresh)
        outcomes[code] = replace(known, chance=known.chance + 1 / len(D6), faces=(*known.faces, face))
    origins = ", ".join(sorted({token(unit.hex) for unit in attackers}))
    return Odds(
        f"From {origins} against {', '.join(map(token, targets))}",
        facts(world, battle),
        tuple(outcomes.values()),
    )
