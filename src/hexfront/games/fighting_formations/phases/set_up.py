"""Setting up, at the start or with reinforcements. The enemy sees nothing of it until it is complete."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.engine.steps import Choice, Step
from hexfront.errors import BadInput, Refusal
from hexfront.games.fighting_formations.constants import (
    COMMAND,
    COMPASS,
    FACINGS,
    HIDDEN,
    NATION,
)
from hexfront.games.fighting_formations.phases.sightings import Uncover
from hexfront.games.fighting_formations.rules import hands, placement
from hexfront.games.fighting_formations.rules.suggested_set_up import suggest
from hexfront.games.fighting_formations.world import FormationsWorld
from hexfront.hexmap.coordinates import Hex, label, parse_hex
from hexfront.view.scene import Offer, Prompt


class Deploy(Step[FormationsWorld], frozen=True, tag="deploy"):
    side: str
    turn: int  # 0 at the start

    def run(self, world: FormationsWorld) -> None:
        if not self.turn and not world.scenario.forces:  # a position may do without, but not a set-up
            raise BadInput(f"forces.csv: there is no row for {world.scenario.id}.")
        forces = [each for each in world.scenario.forces if (each.side, each.turn) == (self.side, self.turn)]
        if not self.turn and world.scenario.decks and (cards := world.scenario.briefs[self.side].cards):
            hands.draw(world, self.side, cards)
        if command := sum(each.count for each in forces if each.what == COMMAND):
            world.change_army(self.side, available=world.state.armies[self.side].available + command)
            if self.turn:
                world.say(
                    f"The {NATION[self.side]}s gain {command} Command.", "21.12/reinforcements", self.side
                )
        if any(each.what != COMMAND for each in forces):
            world.state.placing = self.side
            world.then(SetUp(self.side, self.turn), Uncover())


class SetUp(Choice[FormationsWorld], frozen=True, tag="set-up"):
    turn: int

    @property
    def section(self) -> str:
        return "21.12/reinforcements" if self.turn else "scenarios"

    def owed(self, world: FormationsWorld) -> dict[int, int]:
        return placement.owed(world, self.side, self.turn)

    def actions(self, world: FormationsWorld) -> list[str]:
        state = world.state
        if state.in_hand is not None:
            force = world.scenario.forces[state.in_hand]
            actions = [f"place {label(at)}" for at in placement.sites(world, force)]
            return [*actions, *(f"hide {label(at)}" for at in placement.hideouts(world, force)), "drop"]
        actions = [f"take {number}" for number in self.owed(world)]
        if not actions and not placement.empty_hideouts(world):
            actions.append("ready")
        actions += ["suggest", *(f"lift p{number}" for number in range(len(state.placed)))]
        if state.placed and not (last := state.placed[-1]).hidden:
            work = placement.shelters(world, state.placed).get(len(state.placed) - 1)
            actions += ["outside"] * bool(work)
            if last.facing is not None and (work is None or work.facing is None):
                actions += [f"face {name}" for way, name in enumerate(FACINGS) if way != last.facing]
        return actions

    def apply(self, world: FormationsWorld, side: str, verb: str, args: list[str]) -> None:
        state, hand = world.state, world.state.in_hand
        if verb == "ready":
            placement.commit(world, side)
            world.revealed = True
            world.say(
                f"The {NATION[side]}{' reinforcements arrive' if self.turn else 's are set up'}.",
                self.section,
                side,
            )
            return
        world.then(self)
        state.in_hand = None
        if verb == "take":
            state.in_hand = int(args[0])
        elif verb == "lift":
            self._lift(world, int(args[0][1:]))
        elif verb == "suggest":
            suggest(world, side, self.turn)
        elif verb == "face":
            state.placed = (*state.placed[:-1], replace(state.placed[-1], facing=FACINGS.index(args[0])))
        elif verb == "outside":
            state.placed = (*state.placed[:-1], replace(state.placed[-1], outside=True))
        elif verb != "drop" and hand is not None:
            placement.place(world, hand, int(args[0]), hidden=verb == "hide")

    def _lift(self, world: FormationsWorld, number: int) -> None:
        """What lay under a Hidden marker goes back to the pool with it."""
        placed = list(world.state.placed)
        lifted = placed.pop(number)
        uncovered = placement.what_is(world, lifted) == HIDDEN
        world.state.placed = tuple(
            each for each in placed if not (uncovered and each.hidden and each.hex == lifted.hex)
        )
        world.state.in_hand = lifted.force

    def refuse(self, world: FormationsWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        hand, at = world.state.in_hand, parse_hex(args[0]) if args else None
        if verb == "ready" and hand is None:
            if self.owed(world):
                return Refusal(self.section, "Some pieces have yet to be placed")
            if empty := placement.empty_hideouts(world):
                return Refusal(
                    "6.51", f"The Hidden marker at {label(empty[0])} needs at least one unit under it"
                )
        if verb == "hide" and hand is not None and at is not None and at in world.board.terrain:
            return placement.refuse_site(world, world.scenario.forces[hand], at) or Refusal(
                "6.51", "A unit or a beneficial fortification hides under a Hidden marker in its set-up area"
            )
        if verb == "place" and hand is not None and at is not None and at in world.board.terrain:
            outside = Refusal(self.section, f"{label(at)} is outside the area where this piece sets up")
            force = world.scenario.forces[hand]
            return (at in force.area and placement.refuse_site(world, force, at)) or outside
        return None

    def intent(self, world: FormationsWorld, side: str, hex_: Hex) -> str | None:
        return (
            f"place {label(hex_)}"
            if world.state.in_hand is not None and hex_ in world.board.terrain
            else None
        )

    def prompt(self, world: FormationsWorld, side: str) -> Prompt:
        if (hand := world.state.in_hand) is not None:
            return Prompt(
                f"Click a hex for the {placement.title(world, world.scenario.forces[hand].what)}.",
                self.section,
            )
        if self.owed(world):
            task = "Bring on your reinforcements" if self.turn else "Set up your forces"
            return Prompt(f"{task}, or take a suggestion.", self.section)
        refusal = self.refuse(world, side, "ready", [])
        return Prompt(
            f"{refusal.text}." if refusal else "Click a piece to move it, or say that you are ready.",
            self.section,
        )

    def offers(self, world: FormationsWorld, side: str) -> Iterator[Offer]:
        state, forces = world.state, world.scenario.forces
        owed = self.owed(world)
        for action in self.actions(world):
            verb, _, word = action.partition(" ")
            if verb in ("place", "hide"):
                text = f"Place it at {word}" if verb == "place" else "Put it under the Hidden marker"
                yield Offer(action, text, "place", hex=word)
            elif verb == "take":
                yield Offer(
                    action,
                    f"{owed[int(word)]} × {placement.title(world, forces[int(word)].what)}",
                    group="To place",
                )
            elif verb == "lift":
                name = placement.title(world, placement.what_is(world, state.placed[int(word[1:])]))
                yield Offer(action, f"Pick up the {name}", "select", piece=word)
            elif verb == "face":
                way = FACINGS.index(word)
                yield Offer(action, f"Face {COMPASS[way]}", hex=label(state.placed[-1].hex), facing=way)
            elif verb == "suggest":
                text = (
                    "Suggest another set-up"
                    if not owed
                    else "Suggest the rest"
                    if state.placed
                    else "Suggest a set-up"
                )
                yield Offer(action, text, primary=bool(owed))
            else:
                text = {
                    "ready": "Ready",
                    "drop": "Put it back",
                    "outside": "Keep it outside the fortification",
                }[verb]
                yield Offer(action, text, primary=verb == "ready", cancel=verb == "drop")
