"""An air unit's turn (4.5.2): a strike, a flight to another airfield, an airlift, or regrouping."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.errors import Refusal
from hexfront.games.freezing_inferno.constants import ENEMY
from hexfront.games.freezing_inferno.phases.activation import Activation
from hexfront.games.freezing_inferno.phases.sortie import interceptors, launch, waypoint_offers
from hexfront.games.freezing_inferno.rules.airlift import (
    airlift,
    airlift_fields,
    airlift_offers,
    refuse_airlift,
)
from hexfront.games.freezing_inferno.rules.airports import flight_distance, refuse_airfield, refuse_distance
from hexfront.games.freezing_inferno.rules.combat import assess, odds
from hexfront.games.freezing_inferno.rules.flight import (
    flak_warning,
    guns_against,
    guns_along,
    landing_fields,
    safe_route,
    straight_route,
    strike_targets,
    way_home,
    waypoints_to_strike,
)
from hexfront.games.freezing_inferno.rules.regroup import join, split
from hexfront.games.freezing_inferno.rules.values import move_left
from hexfront.games.freezing_inferno.state import Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex, label, labels, parse_hex
from hexfront.view.scene import Fact, Offer, Prompt


class AirActivation(Activation, frozen=True, tag="air-activation"):
    plotted: tuple[Hex, ...] | None = None  # the start of a route, once the player has asked to choose it

    def _from(self, world: InfernoWorld, plane: Unit) -> tuple[Hex, int]:
        """Where the plotted route ends, and how far the aircraft can go from there."""
        plotted = self.plotted or ()
        return (plane.hex, *plotted)[-1], move_left(world, plane) - len(plotted)

    def reachable(self, world: InfernoWorld, unit: Unit, *, whole: bool) -> tuple[list[Hex], list[Hex]]:
        found: tuple[list[Hex], list[Hex]] | None = world.memo.get("airfields")
        if found is None:
            left, board = move_left(world, unit), world.board
            near = [at for at in board.airport_at if 0 < flight_distance(world, unit.hex, at) <= left]
            found = world.memo["airfields"] = (
                near,
                [at for at in near if not refuse_airfield(world, unit.side, at)],
            )
        return found

    def shares(self, world: InfernoWorld, unit: Unit) -> list[int]:
        return super().shares(world, unit) if self.plotted is None else []

    def targets(self, world: InfernoWorld, plane: Unit) -> list[Hex]:
        return (
            []
            if plane.attacked
            else world.grid.members(strike_targets(world, plane, *self._from(world, plane)))
        )

    def _waypoints(self, world: InfernoWorld, plane: Unit) -> list[Hex]:
        return world.grid.members(waypoints_to_strike(world, plane, *self._from(world, plane)))

    def route(self, world: InfernoWorld, plane: Unit, target: Hex) -> list[Hex]:
        origin, left = self._from(world, plane)
        plotted = self.plotted or ()
        passed = [gun.id for gun in guns_along(world, plane.side, (plane.hex, *plotted))]
        return [
            *plotted,
            *safe_route(world, plane, origin, target, left, landing_fields(world, plane), passed),
        ]

    def own_actions(self, world: InfernoWorld, unit: Unit) -> list[str]:
        actions = [f"strike {label(hex_)}" for hex_ in self.targets(world, unit)]
        if self.plotted is not None:
            return actions + [f"via {label(hex_)}" for hex_ in self._waypoints(world, unit)]
        if actions and guns_against(world, unit.side):
            actions.append("plot")
        actions += [f"fly {label(hex_)}" for hex_ in self.reachable(world, unit, whole=True)[1]]
        return actions + [f"airlift {label(hex_)}" for hex_ in airlift_fields(world, unit.hex)]

    def apply(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> None:
        plane = world.state.units[self.unit]
        if verb == "done":
            self.run(world)
        elif verb == "send":
            world.then(replace(self, fresh=False, sending=int(args[0])))
        elif verb == "plot":
            world.then(replace(self, fresh=False, plotted=()))
        elif verb == "via":
            leg = straight_route(world, self._from(world, plane)[0], int(args[0]))
            world.then(replace(self, plotted=(*(self.plotted or ()), *leg)))
        elif verb == "strike":
            launch(world, plane, self.route(world, plane, int(args[0])))
        elif verb == "airlift":
            airlift(world, plane.hex, int(args[0]))
        else:
            self._transfer(world, plane, verb, int(args[0]))

    def _transfer(self, world: InfernoWorld, plane: Unit, verb: str, to: Hex) -> None:
        path = [plane.hex, *straight_route(world, plane.hex, to)]
        travel = {"spent": plane.spent + len(path) - 1, "moved": True}
        if verb == "join":
            join(world, plane, self.sending, path, travel)
        elif verb == "split":
            # The part keeps the rest of its Move (4.4), and can be selected like any unit.
            split(world, plane, self.sending, path, travel | {"done": len(path) > move_left(world, plane)})
        else:
            world.update(plane, hex=to, done=True, **travel)
            text = f"{plane} flies to {world.board.place_name(to)}."
            world.say(text, "4.5.2", plane.side, "move", piece=plane.id, path=path)

    def refuse(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        plane = world.state.units[self.unit]
        hex_ = parse_hex(args[0]) if args else None
        if refusal := self.refuse_regrouping(world, plane, verb, args, hex_):
            return refusal
        if verb in ("select", "end"):
            return Refusal("4.5", f"The {plane} is active: finish its turn with 'done' first")
        if hex_ is None:
            return None
        origin, left = self._from(world, plane)
        hexes = flight_distance(world, origin, hex_)
        if verb == "strike":
            return self._refuse_strike(world, plane, hex_)
        if verb == "via" and self.plotted is not None and hex_ != origin:
            return Refusal(
                "4.5.2", f"By way of {label(hex_)}, the aircraft could not strike a target and land"
            )
        if verb == "airlift":
            return refuse_airlift(world, plane.hex, hex_)
        if verb in ("fly", "split") and (refusal := refuse_airfield(world, side, hex_)):
            return refusal
        return refuse_distance(hexes, left, "4.5.2") if verb in ("fly", "split", "join") else None

    def _refuse_strike(self, world: InfernoWorld, plane: Unit, hex_: Hex) -> Refusal | None:
        defender = world.defender_at(hex_)
        if defender is None or defender.side == plane.side:
            return Refusal("6.1.2", f"There is no enemy unit at {label(hex_)}")
        if hex_ not in world.ground:
            return Refusal("6.1.3", "Aircraft cannot attack aircraft that are on the ground")
        origin, left = self._from(world, plane)
        out, back = flight_distance(world, origin, hex_), way_home(world, plane, hex_)
        if out + back <= left:
            return None
        return Refusal(
            "4.5.2", f"It is {out} hexes out and {back} back to land, and the aircraft can fly {left}"
        )

    def intent(self, world: InfernoWorld, side: str, hex_: Hex) -> str | None:
        plane, other = world.state.units[self.unit], world.defender_at(hex_)
        if hex_ == plane.hex:
            return None
        if self.sending:
            return self.regrouping_intent(world, plane, hex_)
        verb = "strike" if other and other.side != side else "fly" if self.plotted is None else "via"
        return f"{verb} {label(hex_)}"

    def prompt(self, world: InfernoWorld, side: str) -> Prompt:
        plane = world.state.units[self.unit]
        if self.sending:
            return Prompt(self.regrouping_prompt(plane), "4.4")
        if self.plotted is not None:
            ask = "Pick hexes to fly over, then the target"
        else:
            ask = "Choose a target or an airfield" if self.targets(world, plane) else "No target is in range"
        return Prompt(f"{plane} can fly {max(0, self._from(world, plane)[1])} hexes in all. {ask}.", "4.5.2")

    def offers(self, world: InfernoWorld, side: str) -> Iterator[Offer]:
        plane = world.state.units[self.unit]
        if self.sending:
            hosts, ends = self.sendings(world, plane, self.sending)
            yield from (_flight_offer(world, plane, "join", "Join the unit at", hex_) for hex_ in hosts)
            yield from (_flight_offer(world, plane, "split", "Form a new unit at", hex_) for hex_ in ends)
        else:
            yield from self._own_offers(world, plane)
        yield from self.closing_offers(world, plane)

    def _own_offers(self, world: InfernoWorld, plane: Unit) -> Iterator[Offer]:
        targets = self.targets(world, plane)
        yield from (self._strike_offer(world, plane, hex_) for hex_ in targets)
        if self.plotted is not None:
            yield from waypoint_offers(world, plane.hex, self.plotted, self._waypoints(world, plane))
            return
        if targets and guns_against(world, plane.side):
            detail = "A strike otherwise takes the route shown, which goes round the guns where it can."
            yield Offer("plot", "Plot my own route", detail=detail, section="6.1.4")
        for hex_ in self.reachable(world, plane, whole=True)[1]:
            yield _flight_offer(world, plane, "fly", "Fly to", hex_)
        yield from airlift_offers(world, plane.hex)

    def _strike_offer(self, world: InfernoWorld, plane: Unit, hex_: Hex) -> Offer:
        path, target = [plane.hex, *self.route(world, plane, hex_)], world.ground[hex_]
        fighters = labels(fighter.hex for fighter in interceptors(world, ENEMY[plane.side], hex_))
        notes = (
            flak_warning(world, guns_along(world, plane.side, path)),
            Fact(
                "Interception",
                f"possible from {', '.join(fighters)}" if fighters else "none possible",
                "6.1.3",
            ),
        )
        preview = replace(odds(world, assess(world, plane, target)), notes=notes)
        text = f"Strike the {target}"
        return Offer(
            f"strike {label(hex_)}", text, "attack", hex=label(hex_), path=labels(path), odds=preview
        )


def _flight_offer(world: InfernoWorld, plane: Unit, verb: str, text: str, to: Hex) -> Offer:
    path = labels([plane.hex, *straight_route(world, plane.hex, to)])
    text = f"{text} {world.board.place_name(to)}"
    return Offer(f"{verb} {label(to)}", text, "move", hex=label(to), path=path, cost=str(len(path) - 1))
