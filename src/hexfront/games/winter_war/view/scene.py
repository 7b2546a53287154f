"""The pieces, markers and overlays that a side sees."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from hexfront.games.winter_war.components import Kit
from hexfront.games.winter_war.components.counters import Counter
from hexfront.games.winter_war.constants import FINNISH, NATION, SIDES, SOVIET, points
from hexfront.games.winter_war.phases.combat import Combat, Draft
from hexfront.games.winter_war.phases.losses import Losses
from hexfront.games.winter_war.phases.movement import Selection
from hexfront.games.winter_war.phases.rail_journey import Journey
from hexfront.games.winter_war.phases.unit_queue import Filing
from hexfront.games.winter_war.rules.logistics import depots, divisions
from hexfront.games.winter_war.rules.mandatory_attacks import owed, proposal
from hexfront.games.winter_war.rules.movement import allowance, refuse_moving
from hexfront.games.winter_war.rules.supply import finnish_area
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.view.panels import panels
from hexfront.games.winter_war.world import War
from hexfront.hexmap.coordinates import Hex, label
from hexfront.hexmap.paths_by_sets import union
from hexfront.view.scene import Badge, Fact, Marker, Overlay, Piece, Scene
from hexfront.view.symbols import SYMBOLS
from hexfront.view.words import sentence

_ECHELONS = {
    "corps": "XXX",
    "division": "XX",
    "brigade": "X",
    "regiment": "III",
    "battalion": "II",
    "detachment": "I",
}
_TINTS = {"volunteer": "#b9d3ee", "allied": "#c3d9ae", "swedish": "#f6e7a1"}
_TOKENS = {
    "strike": ("AIR", "Air attack"),
    "interdict": ("AIR", "Communications attack"),
    "bombard": ("NAVY", "Naval gunfire"),
}


def scene(war: War, side: str | None, *, reveal: bool) -> Scene:
    known = SIDES if reveal else (side,) if side else ()
    active = _active(war, known)
    draws = depots(war).forecast if SOVIET in known else {}
    # The first of a stack is drawn on top: the strongest, as far as the viewer knows.
    units = sorted(
        war.state.units.values(),
        key=lambda unit: -1 if war.concealed(unit) and unit.side not in known else -war.counter(unit).attack,
    )
    pieces = tuple(_piece(war, unit, unit.side in known, unit.id in active, draws) for unit in units)
    return Scene(
        _phase(war),
        pieces,
        tuple(_markers(war, known)),
        tuple(_overlays(war, known)),
        tuple(panels(war, known)),
    )


def _phase(war: War) -> str:
    state = war.state
    if state.result is not None:
        return f"Turn {state.turn}: game over"
    if state.phase == "set-up":
        return f"{sentence(state.side)} set-up"
    side = FINNISH if state.phase == "withdrawal" else state.side
    return f"Turn {state.turn} of {war.last_turn}: {sentence(side)} {state.phase}"


def _active(war: War, known: tuple[str, ...]) -> tuple[str, ...]:
    step = war.steps[-1] if war.steps else None
    if isinstance(step, Selection | Journey | Draft):
        return step.units
    if isinstance(step, Filing) and (step.side in known or not step.telling(war)):
        return tuple(unit.id for unit, _ in step.line(war)[:1])
    return ()


@lru_cache(maxsize=2048)
def _facts(kit: Kit, type_: str, left: int, needs_line: bool, city: Hex | None) -> tuple[Fact, ...]:
    counter = kit.counters[type_]
    facts = (
        Fact("Attack", str(counter.attack), "2.3"),
        Fact("Defence", str(counter.defence), "2.3"),
        Fact("Move", "by rail" if counter.arm == "train" else f"{points(left)} MP", "10.0"),
    )
    supply = (
        f"{divisions(counter.supply)} from {kit.board.places[city].name}" if city else "none, as things stand"
    )
    return (*facts, Fact("Supply", supply, "15.3")) if needs_line else facts


def _piece(war: War, unit: Unit, own: bool, active: bool, draws: dict[str, int | None]) -> Piece:
    state, counter, badges = war.state, war.counter(unit), tuple(_badges(war, unit, own))
    if war.concealed(unit) and not own:
        return Piece(
            unit.id,
            unit.side,
            label(unit.hex),
            f"{sentence(unit.side)} unit",
            "",
            "",
            active=active,
            badges=badges,
            facts=(Fact("Strength", "not known", "24.2"),),
        )
    left = allowance(war, unit) - unit.spent
    moving = state.phase == "movement" and state.side == unit.side and not counter.static
    return replace(
        counter_piece(counter),
        id=unit.id,
        hex=label(unit.hex),
        spent=(moving and refuse_moving(war, unit) is not None) or (unit.fought and unit.side == state.side),
        active=active,
        badges=badges,
        facts=_facts(war.kit, unit.type, left, unit.id in draws, draws.get(unit.id)),
    )


def counter_piece(counter: Counter) -> Piece:
    echelon = "" if counter.static or counter.arm == "hq" else _ECHELONS[counter.size]
    face = counter.title, SYMBOLS[counter.arm], counter.factors
    return Piece(counter.id, counter.side, "", *face, echelon=echelon, tint=_TINTS.get(counter.nation, ""))


def _badges(war: War, unit: Unit, own: bool) -> Iterator[Badge]:
    if unit.suppressed:
        yield Badge(
            "SUP", "Suppressed: half movement, no zone of control, two columns worse", "16.1", warning=True
        )
    if unit.id in war.state.short and (own or not war.fog):
        yield Badge("SHORT", "Is to go without supply", "15.3", warning=True)
    if unit.afloat:
        yield Badge("SEA", "Landing: it must clear this hex or be lost", "20.4", warning=True)
    if own and war.concealed(unit):
        yield Badge("?", "Face down: the enemy does not know what it is", "24.2")


def _markers(war: War, known: tuple[str, ...]) -> Iterator[Marker]:
    state = war.state
    for hex_, side in sorted(state.taken.items()):
        disputed = "" if war.controls(side, int(hex_)) else ", but disputed, so it scores nothing"
        yield Marker(hex_, "control", f"Taken by {NATION[side]}{disputed}", side)
    yield from (
        Marker(label(at), "token", "Interdicted: no trains or arrivals", SOVIET, "CUT")
        for at in state.interdicted
    )
    yield from (Marker(label(at), "token", "Laager", war.stack(at)[0].side, "LAAGER") for at in state.laagers)
    if war.steps and isinstance(step := war.steps[-1], Losses):
        for at in sorted({unit.hex for unit in step.victims(war)}):
            yield Marker(label(at), "battle", "Losses are owed here")
    if state.doubled:
        yield Marker(label(state.doubled), "token", "Supply capacity doubled", SOVIET, "×2")
    for mission in state.missions:
        yield Marker(
            label(mission.hex), "token", _TOKENS[mission.kind][1], state.side, _TOKENS[mission.kind][0]
        )
    if (
        (SOVIET in known or not war.fog)
        and war.steps
        and isinstance(war.steps[-1], Combat | Draft)
        and owed(war)
    ):
        for attack in proposal(war):
            for target in attack.targets:
                yield Marker(label(target), "token", "This hex must be attacked", SOVIET, "OWED")
                for origin in dict.fromkeys(state.units[id_].hex for id_ in attack.attackers):
                    yield Marker(
                        label(origin),
                        "token",
                        f"Proposed attack on {label(target)}",
                        SOVIET,
                        toward=label(target),
                    )


def _overlays(war: War, known: tuple[str, ...]) -> Iterator[Overlay]:
    for side in SIDES:
        yield Overlay(
            "Zones of control",
            f"{sentence(side)} zone of control",
            side,
            war.grid.labels(war.zone(side)),
            "9.0",
        )
        # Under fog of war, the reach of supply would show which units are HQs.
        if side in known or not war.fog:
            area = finnish_area(war) if side == FINNISH else union(list(depots(war).areas.values()))
            yield Overlay("Supply", f"{sentence(side)} supply", side, war.grid.labels(area), "15.0")
