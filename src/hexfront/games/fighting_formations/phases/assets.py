"""The Asset order (33), and the cards that act on one hex or piece."""

from collections.abc import Iterator

from hexfront.engine.steps import Choice
from hexfront.errors import Refusal
from hexfront.games.fighting_formations.components.cards import ORDERS, Ability
from hexfront.games.fighting_formations.constants import FULL_SMOKE, NATION
from hexfront.games.fighting_formations.phases.anytime import Interruptible
from hexfront.games.fighting_formations.phases.fire_offers import smoke_warning
from hexfront.games.fighting_formations.phases.marching import open_breach
from hexfront.games.fighting_formations.phases.spotting import Spot, idle_barrage, spotted
from hexfront.games.fighting_formations.rules import hands
from hexfront.games.fighting_formations.rules.losses import destroy_fortification
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import label
from hexfront.view.scene import Offer, Prompt

_PROMPTS = {
    "demolish": "Click the fortification to remove.",
    "breach": "Click the hexside to breach.",
    "smoke": "Click the hex for the Smoke.",
    "entrench": "Click the unit that digs in.",
}


def sites(world: FormationsWorld, side: str, effect: str) -> list[str]:
    """Where a card can act, as its notation has it."""
    neighbours = world.board.grid.neighbours
    fresh = [unit for unit in world.units_of(side) if unit.hit is None]
    if effect == "entrench":
        return [
            unit.id
            for unit in fresh
            if world.types[unit.type].kind != "vehicle" and world.board.terrain[unit.hex] != "building"
            if not (world.shelter_at(unit.hex) or world.in_melee(unit) or world.sightings_at(unit.hex))
        ]
    hexes = sorted(
        {unit.hex for unit in fresh if effect == "smoke" or world.types[unit.type].kind == "infantry"}
    )
    if effect == "breach":
        pairs = [
            (at, to)
            for at in hexes
            for to in neighbours[at]
            if world.components.terrain_costs.barrier(at, to)
        ]
        return [f"{label(at)} {label(to)}" for at, to in pairs if not world.breached(at, to)]
    near = sorted({to for at in hexes for to in (at, *neighbours[at])})
    return (
        list(map(label, near))
        if effect == "smoke"
        else [work.id for at in near for work in world.works_at(at)]
    )


def refuse_ability(world: FormationsWorld, side: str, ability: Ability) -> Refusal | None:
    state, effect = world.state, ability.effect
    if effect not in ORDERS:
        return Refusal("10", "That ability is a reaction, not an order")
    if effect == "barrage":
        if ability.aircraft and state.air != side:
            return Refusal("1.4", "Aircraft come only while Air Support is on your side")
        if any(each.side == side for each in state.commands.values()) or spotted(world, side, ability):
            return None
        return Refusal("26.1", "There is no spotter: place a Command marker first")
    if effect == "air":
        return Refusal("1.4", "Air Support is yours already") if state.air == side else None
    if effect == "recall":
        return None if state.armies[side].pending else Refusal("4.4", "None of your Command is pending")
    return (
        None if sites(world, side, effect) else Refusal("33", "None of your fresh units is placed to use it")
    )


class PlayAsset(Interruptible, frozen=True, tag="play-asset"):
    def choices(self, world: FormationsWorld) -> list[str]:
        hand, deck = world.state.armies[self.side].hand, world.components.decks[self.side]
        actions = [
            f"play {card} {effect}"
            for card in dict.fromkeys(hand)
            for effect, ability in deck[card].abilities.items()
            if not refuse_ability(world, self.side, ability)
        ]
        return [*actions, "pass"] if hand else []

    def choose(self, world: FormationsWorld, verb: str, args: list[str]) -> None:
        if verb == "pass":
            return
        side, ability = self.side, hands.play(world, self.side, *args)
        if ability.effect == "barrage":
            world.then(Spot(side, ability))
        elif ability.effect == "air":
            world.state.air = side
        elif ability.effect == "recall":
            army = world.state.armies[side]
            world.change_army(side, pending=army.pending - 1, available=army.available + 1)
        else:
            world.then(PickSite(side, ability.effect))

    def objection(self, world: FormationsWorld, verb: str, args: list[str]) -> Refusal | None:
        if verb == "play" and len(args) == 2 and args[0] in world.state.armies[self.side].hand:
            ability = world.components.decks[self.side][args[0]].abilities.get(args[1])
            return refuse_ability(world, self.side, ability) if ability else None
        return None

    def ask(self, world: FormationsWorld) -> Prompt:
        able = len(self.choices(world)) > 1
        return Prompt(
            "Play one asset order." if able else "None of your cards has an order that you can play now.",
            "33",
        )

    def options(self, world: FormationsWorld) -> Iterator[Offer]:
        def warning(card: Ability) -> str:
            return idle_barrage(world, self.side, card) if card.effect == "barrage" else ""

        plays = list(hands.play_offers(world, self.side, self.choices(world), warning))
        yield from plays
        yield Offer("pass", "Play no card", confirm="End the order without playing a card?" if plays else "")


class PickSite(Choice[FormationsWorld], frozen=True, tag="pick-site"):
    effect: str

    def actions(self, world: FormationsWorld) -> list[str]:
        return [f"target {site}" for site in sites(world, self.side, self.effect)]

    def apply(self, world: FormationsWorld, side: str, verb: str, args: list[str]) -> None:
        if self.effect == "demolish":
            destroy_fortification(world, world.state.works[args[0]], "7")
        elif self.effect == "breach":
            open_breach(world, side, int(args[0]), int(args[1]))
        elif self.effect == "smoke":
            world.state.smoke[args[0]] = FULL_SMOKE
            world.say(f"The {NATION[side]}s put Smoke at {args[0]}.", "8.1", side, path=[int(args[0])])
        else:
            unit = world.state.units[args[0]]
            world.update(unit, inside=world.build("entrenchments", unit.hex).id)
            world.say(f"The {world.describe(unit)} digs in.", "7", side, path=[unit.hex])

    def prompt(self, world: FormationsWorld, side: str) -> Prompt:
        return Prompt(_PROMPTS[self.effect], "33")

    def offers(self, world: FormationsWorld, side: str) -> Iterator[Offer]:
        for site in sites(world, side, self.effect):
            action = f"target {site}"
            if self.effect == "demolish":
                work = world.state.works[site]
                manned = any(unit.inside == site for unit in world.units_of(side))
                warning = "Your own units are inside, and will lose its cover." if manned else ""
                yield Offer(action, f"Remove the {work.kind}", "attack", hex=label(work.hex), confirm=warning)
            elif self.effect == "breach":
                at, to = site.split()
                yield Offer(action, f"Breach between {at} and {to}", "place", hex=to, path=(at, to))
            elif self.effect == "smoke":
                yield Offer(action, f"Smoke at {site}", "place", hex=site, confirm=smoke_warning(world, site))
            else:
                yield Offer(
                    action, f"Dig in the {world.name(world.state.units[site].type)}", "select", piece=site
                )
