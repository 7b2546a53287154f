"""The combat phase as the player goes through it (13): who attacks what."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from hexfront.engine.decision import HEX, WORD, Command, Verb, Verbs
from hexfront.engine.steps import Choice, Step
from hexfront.errors import Refusal
from hexfront.games.winter_war.constants import ENEMY, FINNISH, SOVIET
from hexfront.games.winter_war.phases.battle import fight
from hexfront.games.winter_war.rules.combat import fronts, odds, refuse_attacker, refuse_reach, refuse_target
from hexfront.games.winter_war.rules.landings import land_or_lose
from hexfront.games.winter_war.rules.mandatory_attacks import fix_duties, owed, proposal, refuse_missed_duty
from hexfront.games.winter_war.state import Unit
from hexfront.games.winter_war.world import WinterWarWorld
from hexfront.hexmap.coordinates import Hex, label
from hexfront.view.scene import Offer, Prompt
from hexfront.view.text import token, tokens
from hexfront.view.words import counted
from hexfront.wargame.mandatory_attacks import Attack
from hexfront.wargame.verbs import button, stack_offers, unit_offer


def _attack_offer(world: WinterWarWorld, action: str, attack: Attack[str], hex_: Hex) -> Offer:
    units = [world.state.units[id_] for id_ in attack.attackers]
    preview, strength = odds(world, units, attack.targets), sum(world.counter(unit).attack for unit in units)
    force = f"{counted(len(units), 'unit')}, strength {strength}"
    text = f"Attack {', '.join(tokens(attack.targets))} with {force}"
    detail = "" if preview else "The odds stay unknown until you commit and the defenders are turned up."
    return Offer(
        action, text, "attack", hex=label(hex_), odds=preview, detail=detail, involves=tuple(attack.attackers)
    )


def _accept_offer(world: WinterWarWorld, action: str) -> Offer:
    return Offer(
        action,
        "Make all owed attacks as proposed",
        detail="The arrows on the map show them.",
        involves=tuple(id_ for attack in proposal(world) for id_ in attack.attackers),
        section="13.2",
    )


def _owed_hexes(world: WinterWarWorld) -> str:
    return ", ".join(sorted({token(hex_) for _, hex_ in owed(world)}))


def _stack_offers(world: WinterWarWorld, ids: Iterable[str], opening: str) -> Iterator[Offer]:
    """Only for stacks of one army with the same targets, which can always attack together."""
    units = [world.state.units[id_] for id_ in ids]
    kinds = [(unit.hex, world.counter(unit).army, fronts(world, unit.side)[unit.id]) for unit in units]
    hexes = [hex_ for hex_, _, _ in set(kinds)]
    return stack_offers([unit for unit in units if hexes.count(unit.hex) == 1 and not unit.afloat], opening)


def _aim_at_enemy(side: str, world: WinterWarWorld, hex_: Hex) -> Hex | None:
    return hex_ if any(unit.side != side for unit in world.stack(hex_)) else None


def _unit_meant(stack: Iterable[Unit], side: str, legal: Collection[str]) -> str | None:
    """The side's unit that a click on this stack means: one that can be picked, if any can."""
    return max((unit.id for unit in stack if unit.side == side), key=legal.__contains__, default=None)


class BeginCombat(Step[WinterWarWorld], frozen=True, tag="begin-combat"):
    side: str

    def run(self, world: WinterWarWorld) -> None:
        if self.side == SOVIET and world.state.phase == "combat":
            fix_duties(world)
        world.then(Combat(self.side), EndCombat())


class EndCombat(Step[WinterWarWorld], frozen=True, tag="end-combat"):
    def run(self, world: WinterWarWorld) -> None:
        land_or_lose(world, [unit for unit in world.state.units.values() if unit.afloat])
        world.state.duties = ()
        for unit in [unit for unit in world.state.units.values() if unit.fought]:
            world.update(unit, fought=False)
        if world.state.side == FINNISH:
            world.state.interdicted = ()  # 12.2.2


class Combat(Choice[WinterWarWorld], frozen=True, tag="combat"):
    """`attack` uses the force that is proposed for a hex; `select` starts one of the player's own making."""

    def verbs(self, side: str) -> Verbs[WinterWarWorld]:
        yield Verb(
            "attack",
            HEX,
            self.targets,
            self.attack,
            lambda world, hex_, action: _attack_offer(world, action, self.proposed(world, hex_), hex_),
            refuse=self.refuse_hex,
            aimed=partial(_aim_at_enemy, side),
        )
        yield Verb(
            "select",
            WORD,
            lambda world: fronts(world, side),
            lambda world, id_: world.then(Draft(side, (id_,)), self),
            unit_offer("Attack with the {}", only_selects=True),
            refuse=self.refuse_unit,
            aimed=lambda world, at: _unit_meant(world.stack(at), side, fronts(world, side)),
        )
        yield Command("accept", lambda world: world.then(AsProposed(), self), _accept_offer, when=owed)
        yield Command(
            "end",
            None,
            self.end_offer,
            when=self.may_end,
            refuse=lambda world: Refusal("13.2", f"Attacks are still owed on {_owed_hexes(world)}"),
        )

    def free(self, world: WinterWarWorld) -> dict[str, tuple[Hex, ...]]:
        bound = {id_ for id_, _ in owed(world)}
        return {id_: hexes for id_, hexes in fronts(world, self.side).items() if id_ not in bound}

    def targets(self, world: WinterWarWorld) -> list[Hex]:
        return sorted({hex_ for _, hex_ in owed(world)}.union(*self.free(world).values()))

    def proposed(self, world: WinterWarWorld, hex_: Hex) -> Attack[str]:
        for attack in proposal(world):
            if hex_ in attack.targets:
                return attack
        armies: dict[str, list[Unit]] = {}
        for unit in (world.state.units[id_] for id_, hexes in self.free(world).items() if hex_ in hexes):
            armies.setdefault(world.counter(unit).army, []).append(unit)
        strongest = max(armies.values(), key=lambda units: sum(world.counter(unit).attack for unit in units))
        return Attack([unit.id for unit in strongest], [hex_])

    def _masked(self, world: WinterWarWorld) -> bool:
        """Whether skipping the phase would tell the enemy that a face-down unit cannot attack."""
        front = (
            world.occupied[self.side] & world.grid.around(world.occupied[ENEMY[self.side]])
            if world.fog
            else 0
        )
        return any(world.concealed(unit) for hex_ in world.grid.members(front) for unit in world.stack(hex_))

    def may_end(self, world: WinterWarWorld) -> bool:
        return not owed(world) and (bool(fronts(world, self.side)) or self._masked(world))

    def attack(self, world: WinterWarWorld, hex_: Hex) -> None:
        attack = self.proposed(world, hex_)
        world.then(self)
        fight(world, attack.attackers, attack.targets)

    def refuse_hex(self, world: WinterWarWorld, hex_: Hex) -> Refusal | None:
        if refusal := refuse_target(world, self.side, hex_):
            return refusal
        near = [
            unit for at in world.grid.neighbours[hex_] for unit in world.stack(at) if unit.side == self.side
        ]
        reasons = [refuse_attacker(world, unit) or refuse_reach(world, unit, hex_) for unit in near]
        if None in reasons:
            return Refusal("13.2", "The units next to it owe attacks elsewhere")
        return reasons[0] if reasons else Refusal("13.0", f"None of your units is next to {token(hex_)}")

    def refuse_unit(self, world: WinterWarWorld, id_: str) -> Refusal | None:
        unit = world.state.units.get(id_)
        if unit is None or unit.side != self.side:
            return None
        return refuse_attacker(world, unit) or Refusal(
            "13.0", "This unit has no enemy next to it that it can attack"
        )

    def end_offer(self, world: WinterWarWorld, action: str) -> Offer:
        afloat = any(unit.afloat for unit in world.units_of(self.side))
        warning = "Allies that have not cleared their landing hex will be eliminated. End combat?"
        return Offer(action, "End combat", confirm=warning if afloat else "", primary=True)

    def shortcuts(self, world: WinterWarWorld, side: str) -> Iterator[Offer]:
        return _stack_offers(world, fronts(world, side), "select")

    def prompt(self, world: WinterWarWorld, side: str) -> Prompt:
        how = "Click a target, or pick its attackers first"
        if owed(world):
            return Prompt(f"Attacks are owed on {_owed_hexes(world)}. {how}.", "13.2")
        if not fronts(world, side):
            return Prompt("No unit can attack.", "13.0")
        wave = world.state.phase == "second wave"
        return Prompt(
            f"{'Second wave' if wave else 'Combat'}: you may attack. {how}.", "13.3" if wave else "13.1"
        )


class AsProposed(Step[WinterWarWorld], frozen=True, tag="as-proposed"):
    """The proposal that the player accepted, an attack at a time."""

    attacks: tuple[tuple[tuple[str, ...], tuple[Hex, ...]], ...] | None = None

    def run(self, world: WinterWarWorld) -> None:
        attacks = self.attacks
        if attacks is None:
            attacks = tuple((tuple(attack.attackers), tuple(attack.targets)) for attack in proposal(world))
        if attacks:
            (units, targets), able = attacks[0], fronts(world, SOVIET)
            if all(set(targets) <= set(able.get(id_, ())) for id_ in units):
                world.then(AsProposed(attacks[1:]))
                fight(world, units, targets)


class Draft(Choice[WinterWarWorld], frozen=True, tag="draft"):
    units: tuple[str, ...]
    aimed: tuple[Hex, ...] = ()  # for an attack on several hexes: all but the last

    def verbs(self, side: str) -> Verbs[WinterWarWorld]:
        yield Verb(
            "attack",
            HEX,
            self.targets,
            lambda world, at: fight(world, self.units, (*self.aimed, at)),
            lambda world, at, action: _attack_offer(
                world, action, Attack([*self.units], [*self.aimed, at]), at
            ),
            refuse=self.refuse_hex,
            aimed=partial(_aim_at_enemy, side),
        )
        yield Verb(
            "aim",
            HEX,
            self.further_targets,
            lambda world, at: world.then(replace(self, aimed=(*self.aimed, at))),
            lambda world, at, action: Offer(
                action, token(at), group="To attack several hexes at once, first add", section="13.0"
            ),
            refuse=self.refuse_aiming,
        )
        yield Verb(
            "add",
            WORD,
            self.partners,
            lambda world, id_: world.then(replace(self, units=(*self.units, id_))),
            unit_offer("Add the {}"),
            refuse=self.refuse_partner,
            aimed=lambda world, at: _unit_meant(
                (unit for unit in world.stack(at) if unit.id not in self.units), side, self.partners(world)
            ),
        )
        yield button("drop", "Start again", cancel=True)

    def common(self, world: WinterWarWorld, units: Sequence[str]) -> list[Hex]:
        """The hexes that all of these can attack."""
        able = fronts(world, self.side)
        return sorted(set.intersection(*(set(able.get(id_, ())) for id_ in units)))

    def refuse_partner(self, world: WinterWarWorld, id_: str) -> Refusal | None:
        unit = world.state.units.get(id_)
        if unit is None or unit.side != self.side:
            return None
        if world.counter(unit).army != world.counter(world.state.units[self.units[0]]).army:
            return Refusal("19.1", "Finns, volunteers and Allies never attack together")
        if refusal := refuse_attacker(world, unit):
            return refusal
        if not set(self.common(world, (*self.units, unit.id))) > set(self.aimed):
            return Refusal("13.0", "Every attacker must be next to every hex that is attacked")
        return None

    def partners(self, world: WinterWarWorld) -> list[str]:
        common = set(self.common(world, self.units))
        near = [id_ for id_, hexes in fronts(world, self.side).items() if not common.isdisjoint(hexes)]
        return [id_ for id_ in near if id_ not in self.units and not self.refuse_partner(world, id_)]

    def open_hexes(self, world: WinterWarWorld) -> list[Hex]:
        return [hex_ for hex_ in self.common(world, self.units) if hex_ not in self.aimed]

    def targets(self, world: WinterWarWorld) -> list[Hex]:
        """The hexes that could complete the attack."""
        return [
            at
            for at in self.open_hexes(world)
            if not refuse_missed_duty(world, self.units, (*self.aimed, at))
        ]

    def further_targets(self, world: WinterWarWorld) -> list[Hex]:
        hexes = self.open_hexes(world)
        return hexes if len(hexes) > 1 and world.state.phase != "second wave" else []  # 13.3

    def refuse_hex(self, world: WinterWarWorld, hex_: Hex) -> Refusal | None:
        reasons = (refuse_reach(world, world.state.units[id_], hex_) for id_ in self.units)
        refusal = refuse_target(world, self.side, hex_) or next(filter(None, reasons), None)
        return refusal or refuse_missed_duty(world, self.units, (*self.aimed, hex_))

    def refuse_aiming(self, world: WinterWarWorld, hex_: Hex) -> Refusal | None:
        if world.state.phase == "second wave":
            return Refusal("13.3", "A second-wave attack has one target")
        return self.refuse_hex(world, hex_)

    def shortcuts(self, world: WinterWarWorld, side: str) -> Iterator[Offer]:
        return _stack_offers(world, self.partners(world), "add")

    def prompt(self, world: WinterWarWorld, side: str) -> Prompt:
        strength = sum(world.counter(world.state.units[id_]).attack for id_ in self.units)
        also = f", aimed at {', '.join(tokens(self.aimed))} too" if self.aimed else ""
        if not self.targets(world):
            refusal = refuse_missed_duty(world, self.units, (*self.aimed, self.open_hexes(world)[0]))
            return Prompt(f"Attack strength {strength}{also}. {refusal.text if refusal else ''}.", "13.2")
        return Prompt(
            f"Attack strength {strength}{also}. Click more units to add them, then the hex to attack.", "13.0"
        )
