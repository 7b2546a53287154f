"""The Combat Sub-Phase: declaring attacks (10.4), their order, and those added later (11.7, 12.6 to 12.8)."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from hexfront.engine.steps import Choice, Step
from hexfront.errors import Refusal
from hexfront.games.finnish_front.constants import ENEMY, SIDES
from hexfront.games.finnish_front.phases.battle import fighters, open_battle
from hexfront.games.finnish_front.rules import combat, mandatory_attacks
from hexfront.games.finnish_front.rules.supply import eliminate_together
from hexfront.games.finnish_front.state import Attack, Unit
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, label, labels, parse_hex
from hexfront.view.scene import Offer, Prompt
from hexfront.view.words import fraction, listed


def declare(world: FinnishFrontWorld, attack: Attack) -> None:
    world.state.attacks += (attack,)
    world.say(
        f"An attack is declared {combat.attack_text(attack.origins, attack.targets)}.",
        "10.4",
        world.state.side,
    )


def describe(world: FinnishFrontWorld, attack: Attack, pursuing: Hex = 0) -> str:
    """Its strength, with that of any pursuers in this hex, against as much as can be seen."""
    units = [unit for at in attack.origins for unit in fighters(world, at)]
    units += [unit for unit in world.among(world.state.pursuers) if unit.hex == pursuing]
    own = fraction(combat.strength(world, units), 2)
    enemies = [unit for at in attack.targets for unit in world.stack(at)]
    seen = [world.counter(unit).combat for unit in enemies if world.shown(unit)]
    hidden = len(enemies) - len(seen)
    parts = [f"{sum(seen)}"] * bool(seen) + [f"{hidden} hidden unit{'s' * (hidden > 1)}"] * bool(hidden)
    shifts = [
        f"{cause.lower()} {combat.shift_text(columns)}"
        for columns, cause, _ in combat.ground_shifts(world, attack.origins, attack.targets)
        if columns
    ]
    shifts += ["entrenchment 1 left"] * any(map(world.dug_in, attack.targets))
    return f"Strength {own} against {listed(parts)}{''.join(f'; {shift}' for shift in shifts)}."


def _involves(world: FinnishFrontWorld, attack: Attack) -> tuple[str, ...]:
    return tuple(unit.id for at in attack.origins for unit in fighters(world, at))


class BeginCombat(Step[FinnishFrontWorld], frozen=True, tag="begin-combat"):
    def run(self, world: FinnishFrontWorld) -> None:
        world.state.stage = "combat"
        doomed = [
            unit
            for side in SIDES
            for unit in world.among(world.components.unarmed[side])
            if self._helpless(world, unit)
        ]
        eliminate_together(world, doomed, "is caught without an escort and eliminated", "10.1")
        world.then(Declare(world.state.side), Battles(world.state.side), EndCombat())

    def _helpless(self, world: FinnishFrontWorld, unit: Unit) -> bool:
        posts = world.watchers(ENEMY[world.counter(unit).side], unit.hex)
        engaged = posts and any(
            map(world.is_activated, [unit, *(each for at in posts for each in world.stack(at))])
        )
        return bool(engaged) and not any(world.counter(each).combat for each in world.stack(unit.hex))


class Declare(Choice[FinnishFrontWorld], frozen=True, tag="declare"):
    def choices(self, world: FinnishFrontWorld) -> list[tuple[Hex, Hex]]:
        """The duties that can be met in more than one way."""
        owed = mandatory_attacks.owed(world)
        origins, targets = [origin for origin, _ in owed], [at for _, at in owed]
        return [(origin, at) for origin, at in owed if origins.count(origin) > 1 and targets.count(at) > 1]

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        if not self.choices(world):
            return []
        owed = mandatory_attacks.owed(world)
        stacks, targets = dict.fromkeys(origin for origin, _ in owed), sorted({at for _, at in owed})
        return [
            "accept",
            *(f"attack {label(at)}" for at in targets),
            *(f"select {label(at)}" for at in stacks),
        ]

    def run(self, world: FinnishFrontWorld) -> None:
        for attack in mandatory_attacks.proposal(world):
            declare(world, attack)

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "accept":
            self.run(world)
        elif verb == "select":
            world.then(Draft(side, "duty", (int(args[0]),)), self)
        else:
            declare(
                world,
                next(each for each in mandatory_attacks.proposal(world) if int(args[0]) in each.targets),
            )
            world.then(self)

    def refuse(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        if verb in ("done", "end"):
            return Refusal("10.5", "Every activated stack in an enemy zone of control must attack")
        if verb in ("select", "attack") and args and parse_hex(args[0]):
            return Refusal(
                "10.3", "Only activated units attack, each stack once, and only the enemy next to them"
            )
        return None

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        targets = listed(labels(sorted({at for _, at in mandatory_attacks.owed(world)})))
        return Prompt(
            f"Declare the attacks on {targets}. Click a target, or a stack to plan its attack.",
            "10.4",
        )

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        yield Offer("accept", "Declare all as proposed", primary=True)
        for attack in mandatory_attacks.proposal(world):
            for at in labels(attack.targets):
                text = f"Attack {combat.attack_text(attack.origins, attack.targets)}"
                yield Offer(
                    f"attack {at}",
                    text,
                    "attack",
                    hex=at,
                    detail=describe(world, attack),
                    involves=_involves(world, attack),
                )
            for at in labels(attack.origins):
                yield Offer(f"select {at}", "Plan this stack's attack", "place", hex=at)


class Draft(Choice[FinnishFrontWorld], frozen=True, tag="draft"):
    """An attack that is being put together: one that is owed, one on units that fled, or by pursuers."""

    kind: Literal["duty", "fugitives", "pursuit"]
    origins: tuple[Hex, ...]
    targets: tuple[Hex, ...] = ()

    def open_targets(self, world: FinnishFrontWorld) -> list[Hex]:
        taken, lists = (
            mandatory_attacks.declared_targets(world),
            [mandatory_attacks.reachable(world, at) for at in self.origins],
        )
        hexes = [
            at
            for at in lists[0]
            if at not in taken and at not in self.targets and all(at in each for each in lists)
        ]
        return [at for at in hexes if self.kind != "fugitives" or any(unit.fled for unit in world.stack(at))]

    def partners(self, world: FinnishFrontWorld) -> list[Hex]:
        others = [at for at in mandatory_attacks.free_stacks(world) if at not in self.origins]
        if self.targets:
            return [at for at in others if set(self.targets) <= set(mandatory_attacks.reachable(world, at))]
        return [
            at for at in others if set(self.open_targets(world)) & set(mandatory_attacks.reachable(world, at))
        ]

    def objection(self, world: FinnishFrontWorld) -> Refusal | None:
        if not self.targets:
            return Refusal("10.4", "Choose a target first")
        return (
            mandatory_attacks.refuse_unmet_duty(world, self.origins, self.targets)
            if self.kind == "duty"
            else None
        )

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        actions = [f"add {label(at)}" for at in (*self.partners(world), *self.open_targets(world))]
        return [*actions, *["declare"] * (not self.objection(world)), "cancel"]

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "add":
            at, own = int(args[0]), world.holds(side, int(args[0]))
            world.then(
                replace(self, origins=(*self.origins, at))
                if own
                else replace(self, targets=(*self.targets, at))
            )
        elif verb == "declare":
            attack = Attack(tuple(sorted(self.origins)), tuple(sorted(self.targets)))
            if self.kind == "duty":
                declare(world, attack)
            else:
                commit_pursuers(world, self.origins[0] if self.kind == "pursuit" else 0)
                open_battle(world, attack)

    def refuse(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        if verb == "add" and args and parse_hex(args[0]):
            return Refusal(
                "10.9", "Every attacking stack must touch every target, and each takes part in one attack"
            )
        return self.objection(world) if verb == "declare" else None

    def intent(self, world: FinnishFrontWorld, side: str, hex_: Hex) -> str | None:
        return (
            f"add {label(hex_)}" if world.stack(hex_) and hex_ not in (*self.origins, *self.targets) else None
        )

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        if not self.targets:
            return Prompt(
                f"Attack from {listed(labels(self.origins))}: click a target, or more of your stacks.", "10.9"
            )
        refusal = self.objection(world)
        advice = refusal.text if refusal else "Add hexes, or declare it"
        return Prompt(
            f"Attack {combat.attack_text(self.origins, self.targets)}. {advice}.",
            "10.5" if refusal else "10.9",
        )

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        for at in labels(self.partners(world)):
            yield Offer(f"add {at}", "Add this stack", "place", hex=at)
        for at in labels(self.open_targets(world)):
            yield Offer(f"add {at}", f"Attack {at}", "attack", hex=at)
        if not self.objection(world):
            pursuing = self.origins[0] if self.kind == "pursuit" else 0
            detail = describe(world, Attack(self.origins, self.targets), pursuing)
            yield Offer("declare", "Declare this attack", detail=detail, primary=True)
        yield Offer("cancel", "Start again", cancel=True)


def commit_pursuers(world: FinnishFrontWorld, at: Hex) -> None:
    """The pursuers in this hex may attack again, and all others have had their chance (12.8)."""
    for unit in world.among(world.state.pursuers):
        if unit.hex == at:
            world.update(unit, fought=False)
    world.state.pursuers = ()


class Battles(Choice[FinnishFrontWorld], frozen=True, tag="battles"):
    """Which battle is next. Choosing any other than a pursuit combat gives that up (12.7)."""

    def pursuits(self, world: FinnishFrontWorld) -> list[str]:
        actions, pending = [], world.state.attacks
        for at in sorted({unit.hex for unit in world.among(world.state.pursuers)}):
            near = set(mandatory_attacks.reachable(world, at))
            own = [attack for attack in pending if at in attack.origins and fighters(world, at)]
            actions += [
                f"join {label(at)} {label(each.targets[0])}"
                for each in own or pending
                if set(each.targets) <= near
            ]
            if not own and near - mandatory_attacks.declared_targets(world):
                actions.append(f"press {label(at)}")
        return actions

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        pending, extra = world.state.attacks, self.pursuits(world)
        if any(
            unit.fled
            for at in world.grid.members(world.occupied[ENEMY[self.side]])
            for unit in world.stack(at)
        ):
            extra += [
                f"select {label(at)}"
                for at in mandatory_attacks.free_stacks(world)
                if Draft(self.side, "fugitives", (at,)).open_targets(world)
            ]
        if not extra and len(pending) < 2:
            return []
        return [
            *(f"fight {label(attack.targets[0])}" for attack in pending),
            *extra,
            *["done"] * (not pending),
        ]

    def run(self, world: FinnishFrontWorld) -> None:
        for attack in world.state.attacks:
            self.apply(world, self.side, "fight", [label(attack.targets[0])])

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        if verb == "done":
            return
        world.then(self)
        state, at = world.state, int(args[0])
        if verb in ("press", "select"):
            world.then(Draft(side, "pursuit" if verb == "press" else "fugitives", (at,)))
            return
        attack = next(each for each in state.attacks if each.targets[0] == int(args[-1]))
        state.attacks = tuple(each for each in state.attacks if each != attack)
        commit_pursuers(world, at if verb == "join" else 0)
        origins = tuple(sorted({*attack.origins, at})) if verb == "join" else attack.origins
        if not open_battle(world, Attack(origins, attack.targets)):
            world.say(
                f"The attack {combat.attack_text(attack.origins, attack.targets)} lapses.", "10.4", side
            )

    def refuse(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        return (
            Refusal("15.1", "A declared attack cannot be called off") if verb == "done" and not args else None
        )

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        if self.pursuits(world):
            return Prompt("One stack of your pursuers may attack again at once.", "12.6")
        if not world.state.attacks:
            return Prompt(
                "Units that have not fought may attack the enemy who retreated next to them.", "11.7"
            )
        return Prompt("Click the battle to fight next.", "10.4")

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        for number, attack in enumerate(world.state.attacks):
            action, text = (
                f"fight {label(attack.targets[0])}",
                f"Fight the attack {combat.attack_text(attack.origins, attack.targets)}",
            )
            about = Offer(action, text, detail=describe(world, attack), involves=_involves(world, attack))
            yield from (replace(about, kind="attack", hex=at) for at in labels(attack.targets))
            if not number:
                yield replace(about, label="Next battle", primary=True)
        for action in world.legal(side):
            verb, *args = action.split()
            if verb == "join":
                yield Offer(action, f"Pursuers at {args[0]} join the attack on {args[1]}", section="12.6")
            elif verb in ("press", "select"):
                yield Offer(
                    action,
                    f"Attack {'again ' * (verb == 'press')}from {args[0]}",
                    section="12.6" if verb == "press" else "11.7",
                )
            elif verb == "done":
                yield Offer(action, "End combat", primary=True)


class EndCombat(Step[FinnishFrontWorld], frozen=True, tag="end-combat"):
    def run(self, world: FinnishFrontWorld) -> None:
        world.state.pursuers = ()
        afloat = [unit for unit in world.activated() if unit.storming]
        eliminate_together(world, afloat, "has failed to get ashore and is eliminated", "17.3")
