"""The air bridge (4.10)."""

from collections.abc import Iterator

from hexfront.errors import Refusal
from hexfront.games.freezing_inferno.rules.airports import flight_distance, refuse_airfield, refuse_distance
from hexfront.games.freezing_inferno.rules.flight import straight_route
from hexfront.games.freezing_inferno.rules.values import move_left, refuse_activation, refuse_idle
from hexfront.games.freezing_inferno.world import War
from hexfront.hexmap.coordinates import Hex, label
from hexfront.view.scene import Offer

BOMBER_STRENGTH_FOR_HQ = 3


def _refuse_boarding(war: War, hex_: Hex) -> Refusal | None:
    bomber, passenger = war.air.get(hex_), war.ground.get(hex_)
    if (
        bomber is None
        or bomber.kind != "bomber"
        or passenger is None
        or passenger.kind not in ("infantry", "hq")
    ):
        return Refusal("4.10", "An airlift needs a bomber, and infantry or an HQ in the same hex")
    needed = BOMBER_STRENGTH_FOR_HQ if passenger.kind == "hq" else passenger.strength
    if bomber.strength < needed:
        return Refusal(
            "4.10", f"The bomber has Strength {bomber.strength}, and needs {needed} for this passenger"
        )
    if passenger.attacked or passenger.halted:
        return Refusal("4.10", f"The {passenger} has attacked or been stopped, so it cannot board")
    return refuse_activation(war, bomber) or refuse_idle(war, passenger)


def refuse_airlift(war: War, origin: Hex, to: Hex) -> Refusal | None:
    if refusal := _refuse_boarding(war, origin):
        return refusal
    bomber = war.air[origin]
    if to in war.board.airport_at[origin].hexes:
        return Refusal("4.10", "An airlift goes to another airport")
    if refusal := refuse_airfield(war, bomber.side, to):
        return refusal
    if to in war.ground:
        return Refusal("4.9", f"The {war.ground[to]} leaves no room for the passenger")
    return refuse_distance(flight_distance(war, origin, to), move_left(war, bomber, special=True), "4.10")


def airlift_fields(war: War, origin: Hex) -> list[Hex]:
    if origin not in war.air or origin not in war.ground or _refuse_boarding(war, origin):
        return []
    return [field for field in war.board.airport_at if not refuse_airlift(war, origin, field)]


def airlift(war: War, origin: Hex, to: Hex) -> None:
    bomber, passenger = war.air[origin], war.ground[origin]
    war.update(bomber, hex=to, done=True, spent=bomber.spent + flight_distance(war, origin, to))
    # Its turn was ended by choosing the bomber, but it has a right to the rest of its Move.
    war.update(passenger, hex=to, moved=True, done=passenger.done and not move_left(war, passenger))
    text = f"{bomber} flies the {passenger.name} to {war.board.place_name(to)}."
    war.say(
        text, "4.10", bomber.side, "move", piece=bomber.id, path=[origin, *straight_route(war, origin, to)]
    )


def airlift_offers(war: War, origin: Hex) -> Iterator[Offer]:
    for field in airlift_fields(war, origin):
        text = f"Airlift the {war.ground[origin].name} to {war.board.place_name(field)}"
        path = (label(origin), label(field))
        yield Offer(
            f"airlift {label(field)}", text, "move", hex=label(field), path=path, cost="lift", section="4.10"
        )
