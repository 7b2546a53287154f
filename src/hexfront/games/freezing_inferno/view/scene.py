"""The pieces, markers and overlays that a side sees."""

from collections.abc import Iterator

from hexfront.games.freezing_inferno.constants import AIRCRAFT, ENEMY, NATION, SIDES, SINGLE
from hexfront.games.freezing_inferno.phases.battle import Resolve
from hexfront.games.freezing_inferno.rules.supply import supplied_area
from hexfront.games.freezing_inferno.rules.values import (
    allowance,
    fire_range,
    refuse_activation,
    supply_range,
    total_attack,
    total_defence,
)
from hexfront.games.freezing_inferno.rules.zones import zone_against
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.view.panels import panels
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import label
from hexfront.view.scene import Badge, Fact, Marker, Overlay, Piece, Scene
from hexfront.view.symbols import SYMBOLS
from hexfront.view.words import sentence

_PHASES = {
    "league": "the League decides",
    "purchases": "reinforcements",
    "actions": "turn",
    "placement": "new units",
}
_Drawing = tuple[tuple[Piece, ...], tuple[Marker, ...], tuple[Overlay, ...]]


def scene(world: InfernoWorld, side: str | None, *, reveal: bool) -> Scene:
    if world.setting_up_in_secret and not reveal:
        world = world.copy()
        world.memo = {}
        for unit in list(world.state.units.values()):
            if unit.side != side:
                world.remove(unit)
    active = getattr(world.steps[-1], "unit", None) if world.steps else None
    # After the set-up the map holds no secrets, so one drawing serves every viewer.
    drawn: _Drawing | None = world.memo.get("drawing")
    if drawn is None:
        pieces = tuple(piece_of(world, unit, active) for unit in world.state.units.values())
        drawn = world.memo["drawing"] = pieces, tuple(_markers(world)), tuple(_overlays(world))
    return Scene(_phase(world), *drawn, tuple(panels(world, side, reveal)))


def _phase(world: InfernoWorld) -> str:
    state = world.state
    if state.result is not None:
        return f"Round {state.round}: game over"
    if state.phase == "set-up":
        return "Set-up"
    who = "" if state.phase == "league" else f"{sentence(state.side)} "
    return f"Round {state.round} of {world.last_round}: {who}{_PHASES.get(state.phase, state.phase)}"


def piece_of(world: InfernoWorld, unit: Unit, active: str | None) -> Piece:
    state, flies = world.state, unit.kind in AIRCRAFT
    attack, defence = total_attack(world, unit), total_defence(world, unit)
    move = allowance(world, unit, special=unit.wheels)
    facts = (
        []
        if unit.kind in SINGLE
        else [Fact("Strength", str(unit.strength), "4.2"), Fact("Attack", str(attack), "4.3")]
    )
    facts += [
        Fact("Defence", str(defence), "4.3"),
        Fact("Move", f"{move} {'hexes' if flies else 'MP'}", "4.5"),
    ]
    if unit.kind in ("artillery", "aa"):
        facts.append(Fact("Range", f"{fire_range(world, unit)} hexes", "4"))
    if unit.kind == "hq":
        facts.append(Fact("Supplies", f"units within {supply_range(world, unit.side)} hexes", "4.7"))
    sortie = state.sortie if state.sortie and state.sortie.unit == unit.id else None
    acting = state.phase == "actions" and state.side == unit.side and state.result is None
    return Piece(
        unit.id,
        unit.side,
        label(sortie.at if sortie else unit.hex),
        unit.name,
        SYMBOLS[unit.kind],
        f"{0 if unit.kind in SINGLE else attack}-{defence}-{move}",
        None if unit.kind in SINGLE else unit.strength,
        aloft=flies,
        spent=acting and not sortie and refuse_activation(world, unit) is not None,
        active=unit.id == active or sortie is not None,
        badges=tuple(_badges(unit)),
        facts=tuple(facts),
    )


def _badges(unit: Unit) -> Iterator[Badge]:
    if not unit.supplied:
        yield Badge("OOS", "Out of supply: attack, defence and Move are halved", "4.7", warning=True)
    if unit.nont_turn:
        yield Badge("NONT", "No offensive next turn: it cannot move or attack", "6.2/NONT", warning=True)
    if unit.sabotaged:
        yield Badge("SAB", "Sabotaged: it misses its next turn", "11.3", warning=True)
    if unit.wheels:
        yield Badge("W", "On wheels: fast along roads, with attack and defence halved", "7.2")
    if unit.prize:
        yield Badge("NEW", "Just captured: ready in the next round", "7.1")
    if unit.intercepted:
        yield Badge("INT", "Has intercepted in this turn", "6.1.3")


def _markers(world: InfernoWorld) -> Iterator[Marker]:
    for hex_, side in sorted(world.state.control.items()):
        yield Marker(hex_, "control", f"Held by {NATION[side]}", side)
    for step in world.steps:
        if isinstance(step, Resolve):
            yield Marker(label(step.at), "battle", "Battle", step.side)


def _overlays(world: InfernoWorld) -> Iterator[Overlay]:
    grid = world.grid
    for side in SIDES:
        name, guns = sentence(side), {"aa": 0, "artillery": 0}
        for unit in world.units_of(side):
            if unit.kind in guns:
                guns[unit.kind] |= grid.disc(unit.hex, fire_range(world, unit))
        for group, title, hexes, section in (
            (
                "Zones of control",
                "zone of control",
                zone_against(world, ENEMY[side]) & world.board.airspace,
                "4.6",
            ),
            ("Supply", "supply", supplied_area(world, side), "4.7"),
            ("Artillery range", "artillery range", guns["artillery"], "4"),
            ("Anti-aircraft range", "anti-aircraft range", guns["aa"], "6.1.4"),
        ):
            yield Overlay(group, f"{name} {title}", side, grid.labels(hexes), section)
