"""An air strike from take-off to landing, through anti-aircraft fire (6.1.4) and interception (6.1.3)."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from hexfront.engine.steps import Choice, Step
from hexfront.errors import Refusal
from hexfront.games.freezing_inferno.constants import ENEMY
from hexfront.games.freezing_inferno.phases.battle import fight
from hexfront.games.freezing_inferno.phases.espionage import Rolled, roll_for
from hexfront.games.freezing_inferno.rules.airports import (
    flight_distance,
    free_airfields,
    refuse_airfield,
    refuse_distance,
)
from hexfront.games.freezing_inferno.rules.combat import assess, odds
from hexfront.games.freezing_inferno.rules.flight import (
    flak_warning,
    guns_against,
    guns_along,
    landing_fields,
    safe_route,
    straight_route,
    way_home,
    within_reach,
)
from hexfront.games.freezing_inferno.rules.values import allowance, move_left
from hexfront.games.freezing_inferno.state import Sortie, Unit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex, label, labels, parse_hex
from hexfront.view.scene import Luck, Offer, Prompt
from hexfront.wargame.roll_luck import at_most


def launch(world: InfernoWorld, plane: Unit, route: Sequence[Hex]) -> None:
    world.update(plane, done=True, attacked=True)
    world.state.sortie = Sortie(plane.id, plane.hex, 0, route[-1], tuple(route))
    world.then(Fly())


def _sortie(world: InfernoWorld) -> Sortie:
    assert world.state.sortie is not None
    return world.state.sortie


def _amend(world: InfernoWorld, **changes: Any) -> Sortie:
    sortie = world.state.sortie = replace(_sortie(world), **changes)
    return sortie


def _plane(world: InfernoWorld) -> Unit:
    return world.state.units[_sortie(world).unit]


def _attacking(world: InfernoWorld) -> bool:
    return _sortie(world).unit in world.state.units and _sortie(world).target is not None


class Fly(Step[InfernoWorld], frozen=True, tag="fly"):
    """Follows the route until something happens. It stays on the stack until the sortie is over."""

    def run(self, world: InfernoWorld) -> None:
        sortie = _sortie(world)
        plane = world.state.units.get(sortie.unit)
        if plane is None:
            world.state.sortie = None
            return
        guns = guns_against(world, plane.side, sortie.guns)
        path, gun = [sortie.at], None
        for onward in (*sortie.route, None):
            gun = next((gun for gun, cover in guns if cover & world.grid.bit[path[-1]]), None)
            if gun or onward is None or sortie.hit:
                break
            path.append(onward)
        flown = len(path) - 1
        sortie = _amend(world, at=path[-1], flown=sortie.flown + flown, route=sortie.route[flown:])
        lands = sortie.landing and not sortie.route and not gun
        if flown or lands:
            text = f"{plane.name} {'lands at' if lands else 'flies to'} {world.board.place_name(sortie.at)}."
            world.say(text, "4.5.2", plane.side, "move", piece=plane.id, path=path)
        if lands:
            world.update(plane, hex=sortie.at, spent=plane.spent + sortie.flown)
            world.state.sortie = None
        elif gun:
            _amend(world, guns=(*sortie.guns, gun.id))
            world.then(self)
            roll_for(world, Flak(gun.side, gun.id))
        elif sortie.hit:
            _amend(world, hit=False)
            world.then(PressOn(plane.side), self)
        elif sortie.target is None:
            world.then(Homeward(plane.side), self)
        else:
            world.then(Intercept(ENEMY[plane.side]), Strike(), self)


class Flak(Rolled, frozen=True, tag="flak"):
    purpose: ClassVar[str] = "AA fire"
    gun: str

    def _hits(self, world: InfernoWorld) -> bool:
        return world.state.die <= world.components.stats["aa"].attack

    def luck(self, world: InfernoWorld) -> Luck:
        return at_most(self.side, world.state.die, world.components.stats["aa"].attack, self.faces(world))

    def reading(self, world: InfernoWorld) -> str:
        return (
            f"for the AA gun firing at the {_plane(world).name}: a {'hit' if self._hits(world) else 'miss'}"
        )

    def run(self, world: InfernoWorld) -> None:
        plane, gun, die = _plane(world), world.state.units[self.gun], world.state.die
        outcome = "a miss"
        if self._hits(world):
            world.count_loss(plane.side)
            survivor = world.weaken(plane, 1)
            outcome = f"a hit, leaving Strength {survivor.strength}" if survivor else "it is shot down"
            _amend(world, hit=True)
        text = f"{gun} fires at the {plane.name} and rolls {die}: {outcome}."
        world.say(text, "6.1.4", self.side, "roll", path=[_sortie(world).at], roll=die, luck=self.luck(world))


class PressOn(Choice[InfernoWorld], frozen=True, tag="press-on"):
    def actions(self, world: InfernoWorld) -> tuple[str, ...]:
        return ("continue", "abort") if _attacking(world) else ()

    def apply(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "abort":
            _amend(world, target=None, route=())
            world.say(f"The {_plane(world).name} breaks off its attack.", "6.1.4", side)

    def prompt(self, world: InfernoWorld, side: str) -> Prompt:
        plane, target = _plane(world), world.ground[_sortie(world).target or 0]
        text = f"Your {plane.kind} has Strength {plane.strength}. Press on against the {target}?"
        return Prompt(text, "6.1.4", odds(world, assess(world, plane, target)))

    def offers(self, world: InfernoWorld, side: str) -> Iterator[Offer]:
        yield Offer("continue", "Press on", primary=True)
        yield Offer("abort", "Turn back")


def refuse_interceptor(world: InfernoWorld, unit: Unit, at: Hex) -> Refusal | None:
    if unit.kind != "fighter":
        return Refusal("6.1.3", "Only fighters intercept")
    if unit.intercepted:
        return Refusal("6.1.3", f"The {unit} has intercepted once in this turn")
    return refuse_distance(
        flight_distance(world, unit.hex, at) + way_home(world, unit, at), allowance(world, unit), "6.1.3"
    )


def interceptors(world: InfernoWorld, side: str, at: Hex) -> list[Unit]:
    return [unit for unit in world.units_of(side, "fighter") if not refuse_interceptor(world, unit, at)]


class Intercept(Choice[InfernoWorld], frozen=True, tag="intercept"):
    def actions(self, world: InfernoWorld) -> list[str]:
        fighters = interceptors(world, self.side, _sortie(world).at) if _attacking(world) else []
        return [*(f"intercept {fighter.id}" for fighter in fighters), "decline"] if fighters else []

    def apply(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "intercept":
            fighter, at = world.update(world.state.units[args[0]], intercepted=True), _sortie(world).at
            world.then(Recover(side, fighter.id), PressOn(ENEMY[side]), self)
            fight(world, fighter, _plane(world), at)

    def refuse(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        unit = world.state.units.get(args[0]) if verb == "intercept" and args else None
        return refuse_interceptor(world, unit, _sortie(world).at) if unit and unit.side == side else None

    def intent(self, world: InfernoWorld, side: str, hex_: Hex) -> str | None:
        unit = world.air.get(hex_)
        return f"intercept {unit.id}" if unit and unit.side == side else None

    def prompt(self, world: InfernoWorld, side: str) -> Prompt:
        plane, target = _plane(world), world.ground[_sortie(world).at]
        text = f"A {plane.name} of Strength {plane.strength} is about to strike the {target}. Intercept it?"
        return Prompt(
            text,
            "6.1.3",
            odds(world, assess(world, plane, target)),
            standing=world.standing_order(side, "intercept"),
        )

    def offers(self, world: InfernoWorld, side: str) -> Iterator[Offer]:
        for fighter in interceptors(world, side, _sortie(world).at):
            text = f"Intercept from {world.board.place_name(fighter.hex)}, Strength {fighter.strength}"
            preview = odds(world, assess(world, fighter, _plane(world)))
            yield Offer(f"intercept {fighter.id}", text, "attack", odds=preview)
        yield Offer("decline", "Let it through", primary=True)


class Recover(Choice[InfernoWorld], frozen=True, tag="recover"):
    """An interceptor lands."""

    unit: str

    def _refuse(self, world: InfernoWorld, fighter: Unit, field: Hex) -> Refusal | None:
        at = _sortie(world).at
        hexes = flight_distance(world, fighter.hex, at) + flight_distance(world, at, field)
        return refuse_airfield(world, self.side, field, fighter) or refuse_distance(
            hexes, allowance(world, fighter), "4.5.2"
        )

    def fields(self, world: InfernoWorld) -> list[Hex]:
        fighter = world.state.units.get(self.unit)
        return (
            [field for field in world.board.airport_at if not self._refuse(world, fighter, field)]
            if fighter
            else []
        )

    def actions(self, world: InfernoWorld) -> list[str]:
        fields = self.fields(world)
        return [f"land {label(field)}" for field in fields] if len(fields) > 1 else []

    def run(self, world: InfernoWorld) -> None:
        for field in self.fields(world):
            self.apply(world, self.side, "land", [label(field)])

    def apply(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> None:
        fighter, field, at = world.state.units[self.unit], int(args[0]), _sortie(world).at
        world.update(fighter, hex=field)
        path = [fighter.hex, *straight_route(world, fighter.hex, at), *straight_route(world, at, field)]
        text = f"The interceptor lands at {world.board.place_name(field)}."
        world.say(text, "4.5.2", side, "move", piece=fighter.id, path=path)

    def refuse(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        field = parse_hex(args[0]) if verb == "land" and args else None
        return self._refuse(world, world.state.units[self.unit], field) if field else None

    def intent(self, world: InfernoWorld, side: str, hex_: Hex) -> str | None:
        return f"land {label(hex_)}"

    def prompt(self, world: InfernoWorld, side: str) -> Prompt:
        return Prompt(
            "Choose where your interceptor lands.", "4.5.2", standing=world.standing_order(side, "landing")
        )

    def offers(self, world: InfernoWorld, side: str) -> Iterator[Offer]:
        for field in self.fields(world):
            yield Offer(
                f"land {label(field)}", f"Land at {world.board.place_name(field)}", "move", hex=label(field)
            )
            if field == world.state.units[self.unit].hex:
                yield Offer(f"land {label(field)}", "Return to base", primary=True)


class Strike(Step[InfernoWorld], frozen=True, tag="strike"):
    def run(self, world: InfernoWorld) -> None:
        if _attacking(world):
            at = _amend(world, target=None).at
            fight(world, _plane(world), world.ground[at], at)


def waypoint_offers(
    world: InfernoWorld, origin: Hex, plotted: Sequence[Hex], waypoints: Sequence[Hex]
) -> Iterator[Offer]:
    for hex_ in waypoints:
        path = labels([origin, *plotted, *straight_route(world, plotted[-1] if plotted else origin, hex_)])
        yield Offer(f"via {label(hex_)}", f"Fly by way of {label(hex_)}", "move", hex=label(hex_), path=path)


class Homeward(Choice[InfernoWorld], frozen=True, tag="homeward"):
    """The way back. The route plotted so far is in the sortie."""

    plotting: bool = False

    def _from(self, world: InfernoWorld) -> tuple[Hex, int]:
        """Where the plotted route ends, and how far the aircraft can go from there."""
        sortie = _sortie(world)
        return (sortie.at, *sortie.route)[-1], move_left(world, _plane(world)) - sortie.flown - len(
            sortie.route
        )

    def fields(self, world: InfernoWorld) -> list[Hex]:
        origin, left = self._from(world)
        fields = free_airfields(world, self.side, _plane(world))
        return [field for field in fields if flight_distance(world, field, origin) <= left]

    def _waypoints(self, world: InfernoWorld) -> int:
        """None, unless a gun is left that the choice of route could bring in or keep out."""
        origin, left = self._from(world)
        hexes = (
            within_reach(world, origin, landing_fields(world, _plane(world)), left) & ~world.grid.bit[origin]
        )
        guns = guns_against(world, self.side, _sortie(world).guns)
        return hexes if self.plotting or any(cover & hexes for _, cover in guns) else 0

    def route(self, world: InfernoWorld, field: Hex) -> list[Hex]:
        (origin, left), sortie = self._from(world), _sortie(world)
        return [
            *sortie.route,
            *safe_route(world, _plane(world), origin, field, left, world.grid.bit[field], sortie.guns),
        ]

    def actions(self, world: InfernoWorld) -> list[str]:
        actions = [f"land {label(field)}" for field in self.fields(world)]
        if waypoints := self._waypoints(world):
            actions += (
                [f"via {label(hex_)}" for hex_ in world.grid.members(waypoints)]
                if self.plotting
                else ["plot"]
            )
        return actions if len(actions) > 1 else []

    def run(self, world: InfernoWorld) -> None:
        _amend(world, route=tuple(self.route(world, *self.fields(world))), landing=True)

    def apply(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "land":
            _amend(world, route=tuple(self.route(world, int(args[0]))), landing=True)
            return
        if verb == "via":
            _amend(
                world,
                route=(*_sortie(world).route, *straight_route(world, self._from(world)[0], int(args[0]))),
            )
        world.then(Homeward(side, plotting=True))

    def refuse(self, world: InfernoWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        hex_ = parse_hex(args[0]) if args else None
        if hex_ is None:
            return None
        plane, (origin, left) = _plane(world), self._from(world)
        hexes = flight_distance(world, origin, hex_)
        if verb == "land":
            return refuse_airfield(world, side, hex_, plane) or refuse_distance(hexes, left, "4.5.2")
        return refuse_distance(hexes + way_home(world, plane, hex_), left, "4.5.2") if verb == "via" else None

    def intent(self, world: InfernoWorld, side: str, hex_: Hex) -> str | None:
        return f"{'via' if self.plotting and hex_ not in world.board.airport_at else 'land'} {label(hex_)}"

    def prompt(self, world: InfernoWorld, side: str) -> Prompt:
        ask = "Pick hexes to fly over, then an airfield" if self.plotting else "Choose where it lands"
        return Prompt(f"Your {_plane(world).kind} can fly {self._from(world)[1]} more hexes. {ask}.", "4.5.2")

    def offers(self, world: InfernoWorld, side: str) -> Iterator[Offer]:
        sortie = _sortie(world)
        for field in self.fields(world):
            path = [sortie.at, *self.route(world, field)]
            flak = flak_warning(world, guns_along(world, side, path, sortie.guns))
            text, detail = f"Land at {world.board.place_name(field)}", f"{flak.label}: {flak.value}."
            yield Offer(
                f"land {label(field)}", text, "move", hex=label(field), path=labels(path), detail=detail
            )
            if field == _plane(world).hex:
                yield Offer(
                    f"land {label(field)}", "Return to base", path=labels(path), detail=detail, primary=True
                )
        if self.plotting:
            yield from waypoint_offers(
                world, sortie.at, sortie.route, world.grid.members(self._waypoints(world))
            )
        elif self._waypoints(world):
            yield Offer("plot", "Plot my own route", section="6.1.4")
