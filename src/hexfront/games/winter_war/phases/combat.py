"""The combat phase as the player goes through it (13): who attacks what."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from hexfront.engine.steps import Choice, Step
from hexfront.errors import Refusal
from hexfront.games.winter_war.constants import ENEMY, FINNISH, SOVIET
from hexfront.games.winter_war.phases.battle import fight, land_or_lose
from hexfront.games.winter_war.rules.combat import fronts, odds, refuse_attacker, refuse_reach, refuse_target
from hexfront.games.winter_war.rules.mandatory_attacks import fix_duties, owed, proposal, refuse_neglect
from hexfront.games.winter_war.rules.stacking import stack_offers
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import War
from hexfront.hexmap.coordinates import Hex, label, labels, parse_hex
from hexfront.view.scene import Offer, Prompt
from hexfront.wargame.mandatory_attacks import Attack


def _attack_offer(war: War, action: str, attack: Attack[str], hex_: Hex) -> Offer:
    units = [war.state.units[id_] for id_ in attack.attackers]
    preview, strength = odds(war, units, attack.targets), sum(war.counter(unit).attack for unit in units)
    force = f"{len(units)} unit{'s' * (len(units) > 1)}, strength {strength}"
    text = f"Attack {', '.join(labels(attack.targets))} with {force}"
    detail = "" if preview else "The odds stay unknown until you commit and the defenders are turned up."
    return Offer(
        action, text, "attack", hex=label(hex_), odds=preview, detail=detail, involves=tuple(attack.attackers)
    )


def _stack_offers(war: War, units: list[Unit], opening: str) -> Iterator[Offer]:
    """Only for stacks of one army with the same targets, which can always attack together."""
    kinds = [(unit.hex, war.counter(unit).army, fronts(war, unit.side)[unit.id]) for unit in units]
    hexes = [hex_ for hex_, _, _ in set(kinds)]
    return stack_offers([unit for unit in units if hexes.count(unit.hex) == 1], opening)


def _intent(war: War, side: str, verb: str, stack: Sequence[Unit]) -> str | None:
    """To attack an enemy stack, or to pick a unit of one's own: one that can be picked, if any can."""
    actions = [f"{verb} {unit.id}" if unit.side == side else f"attack {label(unit.hex)}" for unit in stack]
    return max(actions, key=war.legal(side).__contains__, default=None)


class BeginCombat(Step[War], frozen=True, tag="begin-combat"):
    side: str

    def run(self, world: War) -> None:
        if self.side == SOVIET and world.state.phase == "combat":
            fix_duties(world)
        world.then(Combat(self.side), EndCombat())


class EndCombat(Step[War], frozen=True, tag="end-combat"):
    def run(self, world: War) -> None:
        land_or_lose(world, [unit for unit in world.state.units.values() if unit.afloat])
        world.state.duties = ()
        for unit in [unit for unit in world.state.units.values() if unit.fought]:
            world.update(unit, fought=False)
        if world.state.side == FINNISH:
            world.state.interdicted = ()  # 12.2.2


class Combat(Choice[War], frozen=True, tag="combat"):
    """`attack` uses the force that is proposed for a hex; `select` starts one of the player's own making."""

    def free(self, war: War) -> dict[str, tuple[Hex, ...]]:
        bound = {id_ for id_, _ in owed(war)}
        return {id_: hexes for id_, hexes in fronts(war, self.side).items() if id_ not in bound}

    def targets(self, war: War) -> list[Hex]:
        return sorted(
            {hex_ for _, hex_ in owed(war)} | {hex_ for hexes in self.free(war).values() for hex_ in hexes}
        )

    def proposed(self, war: War, hex_: Hex) -> Attack[str]:
        for attack in proposal(war):
            if hex_ in attack.targets:
                return attack
        armies: dict[str, list[Unit]] = {}
        for unit in (war.state.units[id_] for id_, hexes in self.free(war).items() if hex_ in hexes):
            armies.setdefault(war.counter(unit).army, []).append(unit)
        strongest = max(armies.values(), key=lambda units: sum(war.counter(unit).attack for unit in units))
        return Attack([unit.id for unit in strongest], [hex_])

    def _masked(self, war: War) -> bool:
        """Whether skipping the phase would tell the enemy that a face-down unit cannot attack."""
        front = war.occupied[self.side] & war.grid.around(war.occupied[ENEMY[self.side]]) if war.fog else 0
        return any(war.concealed(unit) for hex_ in war.grid.members(front) for unit in war.stack(hex_))

    def actions(self, world: War) -> list[str]:
        able = fronts(world, self.side)
        if not able and not self._masked(world):
            return []
        actions = [f"attack {label(hex_)}" for hex_ in self.targets(world)] + [
            f"select {id_}" for id_ in able
        ]
        return [*actions, "accept" if owed(world) else "end"]

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        if verb == "select":
            world.then(Draft(side, (args[0],)), self)
        elif verb == "accept":
            world.then(AsProposed(), self)
        elif verb == "attack":
            attack = self.proposed(world, int(args[0]))
            world.then(self)
            fight(world, attack.attackers, attack.targets)

    def refuse(self, world: War, side: str, verb: str, args: list[str]) -> Refusal | None:
        if verb == "end":
            return Refusal(
                "13.2", f"Attacks are still owed on {', '.join(sorted({label(at) for _, at in owed(world)}))}"
            )
        if verb == "attack" and args and (hex_ := parse_hex(args[0])):
            if refusal := refuse_target(world, side, hex_):
                return refusal
            near = [
                unit for at in world.grid.neighbours[hex_] for unit in world.stack(at) if unit.side == side
            ]
            reasons = [refuse_attacker(world, unit) or refuse_reach(world, unit, hex_) for unit in near]
            if None in reasons:
                return Refusal("13.2", "The units next to it owe attacks elsewhere")
            return reasons[0] if reasons else Refusal("13.0", f"None of your units is next to {label(hex_)}")
        unit = world.state.units.get(args[0]) if verb == "select" and args else None
        if unit and unit.side == side:
            return refuse_attacker(world, unit) or Refusal(
                "13.0", "This unit has no enemy next to it that it can attack"
            )
        return None

    def intent(self, world: War, side: str, hex_: Hex) -> str | None:
        return _intent(world, side, "select", world.stack(hex_))

    def prompt(self, world: War, side: str) -> Prompt:
        how = "Click a target, or pick its attackers first"
        if hexes := sorted({label(hex_) for _, hex_ in owed(world)}):
            return Prompt(f"Attacks are owed on {', '.join(hexes)}. {how}.", "13.2")
        if not fronts(world, side):
            return Prompt("No unit can attack.", "13.0")
        wave = world.state.phase == "second wave"
        return Prompt(
            f"{'Second wave' if wave else 'Combat'}: you may attack. {how}.", "13.3" if wave else "13.1"
        )

    def offers(self, world: War, side: str) -> Iterator[Offer]:
        for hex_ in self.targets(world):
            yield _attack_offer(world, f"attack {label(hex_)}", self.proposed(world, hex_), hex_)
        for id_ in fronts(world, side):
            yield Offer(
                f"select {id_}",
                f"Attack with the {world.name(world.state.units[id_])}",
                "select",
                id_,
                only_selects=True,
            )
        yield from _stack_offers(world, [world.state.units[id_] for id_ in fronts(world, side)], "select")
        if owed(world):
            yield Offer(
                "accept",
                "Make all owed attacks as proposed",
                detail="The arrows on the map show them.",
                involves=tuple(id_ for attack in proposal(world) for id_ in attack.attackers),
                section="13.2",
            )
        else:
            afloat = any(unit.afloat for unit in world.units_of(side))
            warning = "Allies that have not cleared their landing hex will be eliminated. End combat?"
            yield Offer("end", "End combat", confirm=warning * afloat, primary=True)


class AsProposed(Step[War], frozen=True, tag="as-proposed"):
    """The proposal that the player accepted, an attack at a time."""

    attacks: tuple[tuple[tuple[str, ...], tuple[Hex, ...]], ...] | None = None

    def run(self, world: War) -> None:
        attacks = self.attacks
        if attacks is None:
            attacks = tuple((tuple(attack.attackers), tuple(attack.targets)) for attack in proposal(world))
        if attacks:
            (units, targets), able = attacks[0], fronts(world, SOVIET)
            if all(set(targets) <= set(able.get(id_, ())) for id_ in units):
                world.then(AsProposed(attacks[1:]))
                fight(world, units, targets)


class Draft(Choice[War], frozen=True, tag="draft"):
    units: tuple[str, ...]
    aimed: tuple[Hex, ...] = ()  # for an attack on several hexes: all but the last

    def common(self, war: War, units: Sequence[str]) -> list[Hex]:
        """The hexes that all of these can attack."""
        able = fronts(war, self.side)
        return sorted(set.intersection(*(set(able.get(id_, ())) for id_ in units)))

    def refuse_partner(self, war: War, unit: Unit) -> Refusal | None:
        if war.counter(unit).army != war.counter(war.state.units[self.units[0]]).army:
            return Refusal("19.1", "Finns, volunteers and Allies never attack together")
        if refusal := refuse_attacker(war, unit):
            return refusal
        if not set(self.common(war, (*self.units, unit.id))) > set(self.aimed):
            return Refusal("13.0", "Every attacker must be next to every hex that is attacked")
        return None

    def partners(self, war: War) -> list[Unit]:
        common = set(self.common(war, self.units))
        near = (id_ for id_, hexes in fronts(war, self.side).items() if not common.isdisjoint(hexes))
        units = (war.state.units[id_] for id_ in near if id_ not in self.units)
        return [unit for unit in units if not self.refuse_partner(war, unit)]

    def choices(self, war: War) -> list[Hex]:
        return [hex_ for hex_ in self.common(war, self.units) if hex_ not in self.aimed]

    def actions(self, world: War) -> list[str]:
        hexes = self.choices(world)
        actions = [
            f"attack {label(hex_)}"
            for hex_ in hexes
            if not refuse_neglect(world, self.units, (*self.aimed, hex_))
        ]
        if len(hexes) > 1 and world.state.phase != "second wave":  # 13.3
            actions += [f"aim {label(hex_)}" for hex_ in hexes]
        return [*actions, *(f"add {unit.id}" for unit in self.partners(world)), "drop"]

    def apply(self, world: War, side: str, verb: str, args: list[str]) -> None:
        if verb == "add":
            world.then(replace(self, units=(*self.units, args[0])))
        elif verb == "aim":
            world.then(replace(self, aimed=(*self.aimed, int(args[0]))))
        elif verb == "attack":
            fight(world, self.units, (*self.aimed, int(args[0])))

    def refuse(self, world: War, side: str, verb: str, args: list[str]) -> Refusal | None:
        if verb == "aim" and world.state.phase == "second wave":
            return Refusal("13.3", "A second-wave attack has one target")
        if verb in ("attack", "aim") and args and (hex_ := parse_hex(args[0])):
            reasons = (refuse_reach(world, world.state.units[id_], hex_) for id_ in self.units)
            refusal = refuse_target(world, side, hex_) or next(filter(None, reasons), None)
            return refusal or refuse_neglect(world, self.units, (*self.aimed, hex_))
        unit = world.state.units.get(args[0]) if verb == "add" and args else None
        return self.refuse_partner(world, unit) if unit and unit.side == side else None

    def intent(self, world: War, side: str, hex_: Hex) -> str | None:
        return _intent(world, side, "add", [unit for unit in world.stack(hex_) if unit.id not in self.units])

    def prompt(self, world: War, side: str) -> Prompt:
        strength = sum(world.counter(world.state.units[id_]).attack for id_ in self.units)
        also = f", aimed at {', '.join(labels(self.aimed))} too" * bool(self.aimed)
        if not any(action.startswith("attack") for action in world.legal(side)):
            refusal = refuse_neglect(world, self.units, (*self.aimed, self.choices(world)[0]))
            return Prompt(f"Attack strength {strength}{also}. {refusal.text if refusal else ''}.", "13.2")
        return Prompt(
            f"Attack strength {strength}{also}. Click more units to add them, then the hex to attack.", "13.0"
        )

    def offers(self, world: War, side: str) -> Iterator[Offer]:
        for action in world.legal(side)[:-1]:
            verb, what = action.split()
            if verb == "attack":
                yield _attack_offer(world, action, Attack([*self.units], [*self.aimed, int(what)]), int(what))
            elif verb == "aim":
                yield Offer(action, what, group="To attack several hexes at once, first add", section="13.0")
            else:
                yield Offer(action, f"Add the {world.name(world.state.units[what])}", "select", what)
        yield from _stack_offers(world, self.partners(world), "add")
        yield Offer("drop", "Start again", cancel=True)
