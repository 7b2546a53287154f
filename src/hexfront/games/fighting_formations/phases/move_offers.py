"""A moving group's choices, as the table shows them."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from hexfront.games.fighting_formations.components.terrain_costs import Way
from hexfront.games.fighting_formations.constants import COMPASS, FACINGS, points
from hexfront.games.fighting_formations.phases import marching
from hexfront.games.fighting_formations.rules import hands, movement
from hexfront.games.fighting_formations.rules.routes import Route, routes
from hexfront.games.fighting_formations.state import Unit
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import label, labels
from hexfront.view.scene import Offer

_FOR_A_UNIT = {
    "add": ("Move with the {}", "35", "Group"),
    "drop": ("Leave the {} here", "35", "Group"),
    "shield": ("Shelter the {} behind armor", "35.3", "Group"),
    "aim": ("Fire with the {} (1 MP)", "32.1", ""),
    "enter": ("Put the {} inside the fortification", "aid/shelters", ""),
    "unhook": ("Unhook the {} (6 MP)", "aid/unhook", ""),
}


def move_offers(world: FormationsWorld, side: str, choices: list[str]) -> Iterator[Offer]:
    state, group = world.state, world.among(world.state.group)
    begun = any(unit.party for unit in group)
    yield Offer("stop", "Stop here" if begun else "Stay put", primary=begun)
    if not begun:
        yield Offer("undo", "Back", cancel=True)
    for action in choices:
        verb, *args = action.split()
        if verb == "step":
            yield _step_offer(world, group, action)
        elif verb == "pivot":
            way, cost = FACINGS.index(args[0]), "" if state.order == "advance" else " (1 MP)"
            text, section = f"Pivot {COMPASS[way]}{cost}", "35.23" if cost else "31.1"
            yield Offer(action, text, hex=label(group[0].hex), facing=way, section=section)
        elif verb in _FOR_A_UNIT:
            text, section, caption = _FOR_A_UNIT[verb]
            unit = state.units[args[0]]
            name = f"{world.marker(unit).name} {world.name(unit.type)}".strip()
            yield Offer(action, text.format(name), section=section, group=caption, involves=(args[0],))
        elif verb in ("carry", "park"):
            kind = "Tactical" if state.commands[args[0]].tactical else "Mission"
            text = f"Take {kind} Command along" if verb == "carry" else f"Leave {kind} Command here"
            yield Offer(action, text, section="4.33")
        elif verb == "breach":
            text = f"Discard {hands.title(world, side, args[1])}"
            yield Offer(action, text, section="aid/breach", group=f"Breach towards {args[0]}")
        elif verb == "exit":
            yield Offer(action, "Leave the map", section="22.2")
    if state.order != "advance":
        yield from _route_offers(world, group, choices)


def _risks(world: FormationsWorld, group: list[Unit], path: list[int]) -> str:
    ways = [
        movement.passage(world, world.types[unit.type], at, to, world.state.order)
        for unit in group
        for at, to in pairwise(path)
    ]
    bog = any(isinstance(way, Way) and (way.bog_before or way.bog_after) for way in ways)
    mined = any(marching.mines(world, at) for at in path)
    return " ".join(["It may bog down."] * bog + ["Mines will attack."] * mined)


def _step_offer(world: FormationsWorld, group: list[Unit], action: str) -> Offer:
    _, to, *rest = action.split()
    turn, path = "".join(rest), [group[0].hex, int(to)]
    ways = [movement.step_cost(world, unit, int(to)) for unit in group]
    cost = (
        ""
        if world.state.order == "advance"
        else points(max(way.cost for way in ways if isinstance(way, Way)))
    )
    facing = next((unit.facing for unit in group if unit.facing is not None), None)
    text = f"{'Advance' if not cost else 'Move'} to {to}"
    if turn == marching.EACH:
        text += ", each turning its own way"
    elif facing is not None and cost:
        backing = movement.beside(group[0].hex, facing) != int(to)
        after = COMPASS[(facing + marching.TURNS[turn]) % 6]
        text = f"{'Reverse' if backing else 'Move'} to {to}, facing {after}"
    return Offer(
        action, text, "move", hex=to, path=labels(path), cost=cost, detail=_risks(world, group, path)
    )


def _route_offers(world: FormationsWorld, group: list[Unit], choices: list[str]) -> Iterator[Offer]:
    """For each further hex, the cheapest route, with each facing that its last free pivot can give."""
    direct = {int(action.split()[1]) for action in choices if action.startswith("step")} | {group[0].hex}
    found = routes(world, group)
    cheapest: dict[int, Route] = {}
    for route in found.values():
        cheapest.setdefault(route.hex, route)
    for at, route in cheapest.items():
        legs = route.legs()
        if legs and (at not in direct or len(legs) > 1):
            path = [hex_ for hex_, _ in groupby([group[0].hex, *(leg.hex for leg in legs)])]
            by, risks = f" by {label(path[1])}" * (at in direct and len(path) > 2), _risks(world, group, path)
            assert route.before is not None
            heading = route.before.facing
            for word, turn in marching.TURNS.items() if heading is not None else (("", 0),):
                first, *onward = (*(leg.action for leg in legs[:-1]), f"step {label(at)} {word}".strip())
                facing = "" if heading is None else f", facing {COMPASS[(heading + turn) % 6]}"
                yield Offer(
                    first,
                    f"Move to {label(at)}{by}{facing}",
                    "move",
                    hex=label(at),
                    path=labels(path),
                    cost=points(max(route.costs)),
                    detail=risks,
                    onward=tuple(onward),
                )
