"""Declaring one unit's shot: its target, ammunition, pivot, special actions and cards (34, player aid)."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.core.errors import Refusal
from hexfront.core.hexes import Hex, distance, label, parse_hex
from hexfront.core.scene import Offer, Prompt
from hexfront.games.fighting_formations import attacks, hands, shots
from hexfront.games.fighting_formations.anytime import Open
from hexfront.games.fighting_formations.barrage import Spot
from hexfront.games.fighting_formations.chances import percent
from hexfront.games.fighting_formations.field import Field
from hexfront.games.fighting_formations.kit.cards import FATE, REACTIONS, Ability
from hexfront.games.fighting_formations.shots import Extras, Mode, Shot
from hexfront.games.fighting_formations.state import Sighting, Unit
from hexfront.games.fighting_formations.terms import COMPASS, ENEMY, FACINGS, FULL_SMOKE, MP

Aimed = tuple[Hex, str, int | None]  # the target, the ammunition and any pivot
SPECIALS = {
    "apcr": "APCR: up to +8 AP firepower",
    "heat": "HEAT: +8 AP firepower",
    "lmg": "LMG: +1 range",
    "smoke": "Smoke instead of a shot",
    "flamethrower": "Flamethrower: a sure hit next door",
    "barrage": "Barrage",
}
_INSTEAD = ("smoke", "flamethrower", "barrage")  # of the shot, so that they go with nothing else
_RECOVERED = ("flamethrower", "lmg")  # the Fate card can bring their card back
_VERBS = {"fire": "fires", "assault": "fires in the assault", "return": "returns fire", "op": "takes Op Fire"}


def notation(aimed: Aimed) -> str:
    target, ammo, pivot = aimed
    return (
        f"fire {label(target)} {ammo}" if pivot is None else f"fire {label(target)} {ammo} {FACINGS[pivot]}"
    )


def suited(field: Field) -> list[str]:
    """The ammunition that can harm a unit that has just acted (34.31, 35.61)."""
    actors = field.among(field.state.actors)
    return [ammo for ammo in ("he", "ap") if any(ammo in field.types[unit.type].defence for unit in actors)]


class Aim(Open, frozen=True, tag="aim"):
    """Nothing is paid or shown until the shot is taken."""

    unit: str
    mode: Mode
    armed: tuple[tuple[str, str], ...] = ()  # each special action or reaction, and its card
    anywhere: bool = False  # empty hexes are listed too

    @property
    def reacting(self) -> bool:
        return self.mode in ("return", "op")

    def extras(self, field: Field) -> Extras:
        if not self.armed:
            return shots.PLAIN
        bonus = sum(
            hands.ability(field, self.side, card, use).amount for use, card in self.armed if use == "aim"
        )
        return Extras(tuple(use for use, _ in self.armed), bonus)

    def shot(self, field: Field, aimed: Aimed) -> Shot:
        target, ammo, pivot = aimed
        return shots.work_out(
            field, field.state.units[self.unit], target, ammo, self.mode, pivot, self.extras(field)
        )

    def cost(self, field: Field) -> int:
        return field.command_cost(self.side, field.state.units[self.unit].hex) if self.reacting else 0

    def victims(self, field: Field) -> list[Unit]:
        """Those among which a melee attack finds its target (34.21)."""
        unit = field.state.units[self.unit]
        enemies = [each for each in field.stack(unit.hex) if each.side != self.side]
        return [each for each in enemies if each.id in field.state.actors] if self.reacting else enemies

    def aims(self, field: Field) -> list[Aimed]:
        unit, extras = field.state.units[self.unit], self.extras(field)
        fire = field.types[unit.type].fire
        if "flamethrower" in extras.uses or not fire or field.in_melee(unit):
            return []
        sight, smoke = field.board.sight, "smoke" in extras.uses
        ammunition = [max(fire, key=lambda ammo: fire[ammo][1])] if smoke else list(fire)
        if "apcr" in extras.uses or "heat" in extras.uses:
            ammunition = ["ap"]
        if self.reacting:
            targets = [each.hex for each in field.among(field.state.actors)[:1]]
            ammunition = [ammo for ammo in ammunition if ammo in suited(field)]
        elif smoke or self.anywhere:
            targets = field.board.grid.members(sight.seen_from(unit.hex))
        else:
            pieces: list[Unit | Sighting] = [*field.state.units.values(), *field.state.sightings.values()]
            targets = sorted({piece.hex for piece in pieces if piece.side != self.side})
        aims = [
            (target, ammo, pivot)
            for ammo in ammunition
            for limit in (3 * shots.reach(field, unit, ammo, extras),)
            for target in targets
            if 0 < distance(unit.hex, target) <= limit and sight.sees(unit.hex, target)
            for pivot in shots.bearings_on(field, unit, target)
        ]
        return [aimed for aimed in aims if self.shot(field, aimed).size] if smoke else aims

    def scorchable(self, field: Field) -> list[Unit | Sighting]:
        unit = field.state.units[self.unit]
        near = [
            at for at in field.board.grid.neighbours[unit.hex] if None in shots.bearings_on(field, unit, at)
        ]
        hexes = [unit.hex] if field.in_melee(unit) else [unit.hex, *near]
        pieces: list[Unit | Sighting] = [each for at in hexes for each in field.stack(at)]
        pieces += [each for at in hexes for each in field.sightings_at(at)]
        return [piece for piece in pieces if piece.side != self.side]

    def choices(self, field: Field) -> list[str]:
        unit = field.state.units.get(self.unit)
        if unit is None:
            return []
        if shots.refuse_firer(field, unit) or not field.can_pay(self.side, self.cost(field)):
            return ["hold"]
        uses, in_melee = [use for use, _ in self.armed], field.in_melee(unit)
        if "flamethrower" in uses:
            return [*(f"flame {piece.id}" for piece in self.scorchable(field)), "hold"]
        actions = ["melee"] * bool(self.victims(field)) if in_melee else list(map(notation, self.aims(field)))
        if (
            not (in_melee or self.reacting or self.anywhere or "smoke" in uses)
            and field.types[unit.type].fire
        ):
            actions.append("area")
        if field.state.armies[self.side].hand and "smoke" not in uses:
            actions += self._arming(field, unit, uses, in_melee)
        return [*actions, "hold"]

    def _arming(self, field: Field, unit: Unit, uses: list[str], in_melee: bool) -> list[str]:
        paid = [card for _, card in self.armed]
        hand = hands.without(field.state.armies[self.side].hand, (card for card in paid if card != FATE))
        cards, type_ = list(dict.fromkeys(hand)), field.types[unit.type]
        actions = []
        for use in type_.specials if unit.hit is None and cards else ():
            if use not in SPECIALS or use in uses or (use in _INSTEAD and (uses or self.reacting)):
                continue
            if not (self.scorchable(field) if use == "flamethrower" else type_.fire and not in_melee):
                continue
            if use in ("apcr", "heat") and (
                "ap" not in type_.fire or (self.reacting and "ap" not in suited(field))
            ):
                continue
            if use != "barrage" or self.mode == "fire":
                recovered = use in _RECOVERED and field.state.fate == self.side and FATE not in paid
                actions += [f"use {use} {card}" for card in cards + [FATE] * recovered]
        if type_.fire and not in_melee:
            actions += hands.plays(field, self.side, "aim", hand)
        if self.reacting and "steady" not in uses:
            actions += hands.plays(field, self.side, "steady", hand)
        return actions

    def choose(self, field: Field, verb: str, args: list[str]) -> None:
        if verb == "area":
            field.then(replace(self, anywhere=True))
        elif verb in ("use", "play"):
            use, card = args if verb == "use" else args[::-1]
            armed = replace(self, armed=(*self.armed, (use, card)))
            if use == "barrage":
                armed._take(field, use, args)
            else:
                field.then(armed)
        elif verb != "hold":
            self._take(field, verb, args)
        elif self.reacting:
            field.state.reacted += (self.unit,)

    def _take(self, field: Field, verb: str, args: list[str]) -> None:
        state, unit, uses = field.state, field.state.units[self.unit], self.extras(field).uses
        victims, cost = self.victims(field), self.cost(field)
        field.pay(self.side, cost)
        price = f", for {cost} Initiative" * bool(cost)
        if self.reacting:
            state.reacted += (unit.id,)
            state.actors = () if self.mode == "return" else state.actors  # only one shot answers each (34.32)
        else:
            field.update(unit, fired=True, used=unit.used + MP * (self.mode == "assault"))
            state.actors = (unit.id,)
        self._pay_cards(field)
        rof = field.types[unit.type].rof if self.reacting and "steady" not in uses else 0
        if verb == "barrage":
            mortars = Ability("barrage", field.kit.values["unit barrage accuracy"], "mortars")
            field.then(Spot(self.side, mortars, unit.id))
        elif verb == "flame":
            victim = attacks.find(field, args[0])
            assert victim is not None
            text = f"The {field.told(unit)} turns a flamethrower on the {attacks.told(field, victim)}."
            field.say(text, "aid/flamethrower", self.side, "battle", path=[victim.hex])
            attacks.strike(field, victim)
        elif verb == "melee":
            field.say(
                f"The {field.told(unit)} attacks in melee{price}.",
                "34.2",
                self.side,
                "battle",
                path=[unit.hex],
            )
            field.then(attacks.PickVictim(ENEMY[self.side], unit.id, tuple(each.id for each in victims), rof))
        else:
            pivot = FACINGS.index(args[2]) if args[2:] else None
            self._fire(field, self.shot(field, (int(args[0]), args[1], pivot)), pivot, rof, price)

    def _pay_cards(self, field: Field) -> None:
        for use, card in self.armed:
            if use in REACTIONS:
                hands.play(field, self.side, card, use)
            elif card == FATE:
                field.hand_over_fate()
                field.say(f"{SPECIALS[use]}. The Fate card brings the asset back.", f"aid/{use}", self.side)
            else:
                hands.discard(field, self.side, card)
                field.say(
                    f"{SPECIALS[use]}, paid with {hands.title(field, self.side, card)}.",
                    f"aid/{use}",
                    self.side,
                )

    def _fire(self, field: Field, shot: Shot, pivot: int | None, rof: int, price: str) -> None:
        unit, at = shot.firer, label(shot.target)
        if pivot is not None:
            field.update(unit, facing=pivot)
        turning = "" if pivot is None else f"pivots {COMPASS[pivot]} and "
        smoke = any(use == "smoke" for use, _ in self.armed)
        text = f"The {field.told(unit)} {turning}{_VERBS[self.mode]}: {'Smoke' if smoke else shot.ammo.upper()} at {at}{price}."
        section = {"return": "34.3", "op": "35.6"}.get(self.mode, "34.1")
        field.say(text, section, self.side, "battle", path=[shot.target])
        if smoke:
            field.state.smoke[at] = FULL_SMOKE
        elif not shot.size:
            field.say("With no dice left on the ladder, the shot misses.", "34.13", self.side)
        else:
            field.then(
                attacks.DirectFire(
                    side=self.side,
                    firer=unit.id,
                    size=shot.size,
                    hindrance=shot.hindrance[0],
                    rof=rof,
                    target=shot.target,
                    ammo=shot.ammo,
                    firepower=shot.firepower,
                    op=shot.op,
                )
            )

    def objection(self, field: Field, verb: str, args: list[str]) -> Refusal | None:
        unit, target = field.state.units[self.unit], parse_hex(args[0]) if args else None
        if verb == "use" and unit.hit is not None:
            return Refusal("3.27", "Only a fresh unit can take a special action")
        if verb not in ("fire", "melee"):
            return None
        if refusal := shots.refuse_firer(field, unit):
            return refusal
        if verb == "melee":
            return None if field.in_melee(unit) else Refusal("34.2", "No enemy unit shares this hex")
        if field.in_melee(unit):
            return Refusal("34.2", "A unit in melee can attack only in its own hex")
        if (
            target is None
            or target not in field.board.terrain
            or len(args) < 2
            or args[1] not in ("he", "ap")
        ):
            return None
        if self.reacting:
            section = "34.31" if self.mode == "return" else "35.61"
            if all(each.hex != target for each in field.among(field.state.actors)):
                return Refusal(section, "Only the hex of the unit that has just acted can be fired on")
            if args[1] not in suited(field):
                return Refusal(section, f"{args[1].upper()} cannot harm the unit that has just acted")
        if refusal := shots.refuse_shot(field, unit, target, args[1], self.extras(field)):
            return refusal
        if not args[2:] and None not in shots.bearings_on(field, unit, target):
            return Refusal("34.121", f"{label(target)} is in its flank, so it must pivot to fire")
        if "area" in self.choices(field) and not any(aimed[0] == target for aimed in self.aims(field)):
            return Refusal(
                "34.1", f"No enemy is at {label(target)}. To fire there, first choose 'Fire at any hex'"
            )
        return None

    def pointing(self, field: Field, at: Hex) -> str | None:
        unit, legal = field.state.units[self.unit], field.legal(self.side)
        if any(offer.hex == label(at) for offer in self._attack_offers(field, legal, priced=False)):
            return None
        fire = field.types[unit.type].fire
        ammo = max(fire, key=lambda ammo: fire[ammo][1], default="he")
        return None if at == unit.hex or field.holds(self.side, at) else notation((at, ammo, None))

    def ask(self, field: Field) -> Prompt:
        unit = field.state.units[self.unit]
        extras = "".join(
            f" {SPECIALS.get(use) or hands.title(field, self.side, card)}." for use, card in self.armed
        )
        cost = f" It costs {self.cost(field)} Initiative." * bool(self.cost(field))
        targeted = any(action.startswith(("fire", "melee", "flame")) for action in field.legal(self.side))
        text = (
            f"{field.name(unit.type)} at {label(unit.hex)}: {'click a target' if targeted else 'no target'}."
        )
        return Prompt(f"{text}{extras}{cost}", "34.2" if field.in_melee(unit) else "34.1")

    def options(self, field: Field) -> Iterator[Offer]:
        legal = field.legal(self.side)
        yield from self._attack_offers(field, legal, priced=True)
        yield from hands.play_offers(field, self.side, legal)
        for action in legal:
            if action.startswith("use "):
                _, use, card = action.split()
                text = "Give up Fate" if card == FATE else f"Discard {hands.title(field, self.side, card)}"
                yield Offer(action, text, section=f"aid/{use}", group=SPECIALS[use])
        if "area" in legal:
            yield Offer(
                "area",
                "Fire at any hex",
                detail="A shot at an empty hex still allows a pivot.",
                section="34.1",
            )
        yield Offer("hold", "Hold fire")
        yield Offer("undo", "Back", cancel=True)

    def _attack_offers(self, field: Field, legal: tuple[str, ...], *, priced: bool) -> Iterator[Offer]:
        unit, smoke = field.state.units[self.unit], "smoke" in self.extras(field).uses
        for action in legal:
            verb, *args = action.split()
            if verb == "flame" and (victim := attacks.find(field, args[0])):
                yield Offer(
                    action,
                    f"Flame the {attacks.told(field, victim)}",
                    "attack",
                    hex=label(victim.hex),
                    cost="100%",
                )
            elif verb == "melee":
                yield self._melee_offer(field, unit)
            elif verb == "fire" and (smoke or not priced):
                turning = f", pivoting {COMPASS[FACINGS.index(args[2])]}" if args[2:] else ""
                yield Offer(action, f"Smoke at {args[0]}{turning}", "place", hex=args[0])
            elif verb == "fire":
                yield self.shot_offer(
                    field, (int(args[0]), args[1], FACINGS.index(args[2]) if args[2:] else None)
                )

    def _melee_offer(self, field: Field, unit: Unit) -> Offer:
        every = [shots.melee_odds(field, unit, victim) for victim in self.victims(field)]
        low, high = (percent(pick(odds.outcomes[0].chance for odds in every)) for pick in (min, max))
        chances = " ".join(f"{odds.title}: {percent(odds.outcomes[0].chance)}." for odds in every)
        return Offer(
            "melee",
            "Attack in melee",
            "attack",
            hex=label(unit.hex),
            cost=low if low == high else f"{low[:-1]}-{high}",
            detail=f"The enemy picks the target. {chances}" * (len(every) > 1),
            odds=every[0] if len(every) == 1 else None,
        )

    def shot_offer(self, field: Field, aimed: Aimed) -> Offer:
        (target, ammo, pivot), shot = aimed, self.shot(field, aimed)
        odds = shots.odds(field, shot)
        friends = any(piece.side == self.side and chance for piece, chance in shots.chances(field, shot))
        return Offer(
            notation(aimed),
            f"Fire {ammo.upper()} at {label(target)}{'' if pivot is None else f', pivoting {COMPASS[pivot]}'}",
            "attack",
            hex=label(target),
            cost=percent(odds.outcomes[0].chance),
            odds=odds,
            confirm="Your own pieces in that hex must roll as well." * friends,
        )
