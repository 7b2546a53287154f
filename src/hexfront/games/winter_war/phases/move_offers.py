"""How the table shows a move, an airdrop and a landing."""

from hexfront.games.winter_war.constants import ENEMY, SOVIET, points
from hexfront.games.winter_war.rules.landings import contested
from hexfront.games.winter_war.rules.reach import Leg
from hexfront.games.winter_war.rules.routes import effect_text, way_text
from hexfront.games.winter_war.rules.stacking import has_room
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex, label, labels
from hexfront.view.scene import Offer

BOARD_OFFER = Offer(
    "board",
    "Go by rail in stages",
    detail="Choose the line, to retake places on the way. The whole journey costs 1 MP.",
    section="10.2",
)


def move_offer(
    world: WinterWarWorld, units: list[Unit], action: str, legs: list[Leg], one_of_several: bool
) -> Offer:
    unit, leg = max(zip(units, legs, strict=True), key=lambda each: each[1].cost)
    side, to, detail, section = unit.side, leg.path[-1], "", ""
    if not has_room(world, to, *map(world.counter, units)):
        detail, section = "Overstacked: move something out before the phase ends.", "7.1"
    elif world.zone(ENEMY[side]) & world.grid.bit[to]:
        duty = ", and obliges an attack" if side == SOVIET else ""
        detail, section = f"An enemy zone of control ends the move here{duty}.", "9.2"
    how = way_text(leg.path) if one_of_several and not leg.by_rail else ""
    return Offer(
        action,
        f"{'By rail' if leg.by_rail else 'Move'} to {world.board.place_name(to)}{how}: {points(leg.cost)} MP",
        "move",
        hex=label(to),
        path=labels(leg.path),
        cost=f"{'R' if leg.by_rail else ''}{points(leg.cost) if leg.cost else ''}",
        detail=f"{effect_text(world, unit, leg.path)} {detail}".strip(),
        section=section,
    )


def drop_offer(world: WinterWarWorld, to: Hex, action: str) -> Offer:
    risk = "Next to the enemy: 4 in 6 it lands, 1 in 6 it turns back, 1 in 6 it is lost."
    text, detail = f"Drop on {world.board.place_name(to)}", risk if contested(world, to) else ""
    return Offer(action, text, "move", hex=label(to), cost="air", detail=detail, section="19.2/paratroops")


def landing_offer(world: WinterWarWorld, to: Hex, action: str) -> Offer:
    text = f"Land from the sea at {world.board.place_name(to)}"
    detail = "It gets ashore 4 times in 6, and otherwise returns to port. The marker is spent either way."
    return Offer(action, text, "move", hex=label(to), cost="sea", detail=detail, section="20.2")
