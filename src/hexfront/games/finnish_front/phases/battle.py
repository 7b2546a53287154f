"""One battle, from the look at both stacks to its result (10.2, 18.2, 19, 21.36, 22)."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexfront.engine.dice import D6
from hexfront.engine.steps import Choice, Step
from hexfront.errors import Refusal
from hexfront.games.finnish_front.components.counters import Counter
from hexfront.games.finnish_front.constants import AXIS, ENEMY, NAVAL, SIDE_NAME, SOVIET, STRIKE, TABLES
from hexfront.games.finnish_front.phases.infiltration import klabautermann
from hexfront.games.finnish_front.phases.losses import Bloodbath, Casualties, Destroy, Trial
from hexfront.games.finnish_front.phases.pursuit import Pursuit
from hexfront.games.finnish_front.phases.retreat import FallBack
from hexfront.games.finnish_front.rules import air, combat
from hexfront.games.finnish_front.rules.combat import battle_of, involved
from hexfront.games.finnish_front.rules.stacking import unit_offers
from hexfront.games.finnish_front.state import Attack, Battle, Unit
from hexfront.games.finnish_front.world import FinnishFrontWorld
from hexfront.hexmap.coordinates import Hex, label
from hexfront.view.scene import Offer, Prompt
from hexfront.view.words import listed
from hexfront.wargame.roll_luck import high

_SOFTENED = {"assault": ("AW", "DW"), "mobile": ("AP", "DP")}  # by morale (24.1)
CHAINING = ("BT", "DE", "MA")  # the results that allow pursuit combat


def fighters(world: FinnishFrontWorld, at: Hex) -> list[Unit]:
    """The units of a hex that have yet to attack."""
    return [unit for unit in world.stack(at) if world.is_activated(unit) and not unit.fought]


def open_battle(world: FinnishFrontWorld, attack: Attack) -> bool:
    """False if the attack has lapsed, for want of attackers or defenders."""
    side = world.state.side
    origins = tuple(at for at in attack.origins if fighters(world, at))
    targets = tuple(at for at in attack.targets if world.holds(ENEMY[side], at))
    if not (origins and targets):
        return False
    attackers = [
        world.update(unit, seen=True, fought=True, blocked=())
        for at in origins
        for unit in fighters(world, at)
    ]
    defenders = [world.update(unit, seen=True, fled=False) for at in targets for unit in world.stack(at)]
    battle = Battle(
        origins, targets, tuple(unit.id for unit in attackers), tuple(unit.id for unit in defenders)
    )
    world.state.battle = replace(battle, unsupplied=combat.unsupplied(world, battle))
    world.revealed = True
    names = [listed(map(world.counter, units)) for units in (attackers, defenders)]
    world.say(
        f"Attack {combat.attack_text(origins, targets)}: {names[0]} against {names[1]}.",
        "10.2",
        side,
        "battle",
        path=targets[:1],
    )
    world.then(Support(side))
    return True


def open_tables(world: FinnishFrontWorld, side: str) -> tuple[str, ...]:
    limited = side == SOVIET and world.month.year == 1941 and not world.plays("tactical-advantage")
    return TABLES[:1] if limited else TABLES


class Support(Choice[FinnishFrontWorld], frozen=True, tag="support"):
    def posts(self, world: FinnishFrontWorld, marker: Counter) -> list[Hex]:
        """The defending hexes for an air marker that differ in their patrols, the least guarded first."""
        found: dict[tuple[str, ...], Hex] = {}
        for at in battle_of(world).targets:
            if air.airspace(world, marker) & world.grid.bit[at]:
                found.setdefault(tuple(air.patrols(world, ENEMY[self.side], at)), at)
        return [found[guards] for guards in sorted(found, key=len)]

    def strikes(self, world: FinnishFrontWorld) -> list[Counter]:
        if battle_of(world).flown >= air.support_limit(world):
            return []
        return [
            each for each in air.flyable(world, self.side) if each.type == STRIKE and self.posts(world, each)
        ]

    def ship(self, world: FinnishFrontWorld) -> str | None:
        battle, waters, state = battle_of(world), world.board.waters, world.state
        coast = (
            waters["ladoga"] | waters["onega"] if self.side == AXIS else waters["barents"] | waters["white"]
        )
        if battle.naval or not coast & world.grid.set_of(battle.targets):
            return None
        if self.side == AXIS:
            return klabautermann(world)
        ready = (each.id for each in world.components.markers if (each.side, each.type) == (SOVIET, NAVAL))
        return next(
            (id_ for id_ in ready if state.units[id_].box == "ready" and {"n", "14th"} & set(state.commands)),
            None,
        )

    def actions(self, world: FinnishFrontWorld) -> list[str]:
        strikes = self.strikes(world)
        actions = [f"air {marker.id}" for marker in strikes] + ["bombard"] * bool(self.ship(world))
        actions += [f"air {each.id} {label(at)}" for each in strikes for at in self.posts(world, each)[1:]]
        if world.plays("tactical-advantage"):
            return actions and [*actions, "proceed"]
        return [*actions, *open_tables(world, self.side)]

    def run(self, world: FinnishFrontWorld) -> None:
        world.then(Lead(self.side), Lead(ENEMY[self.side]), Advantage())

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        battle = battle_of(world)
        if verb == "air":
            marker = world.counters[args[0]]
            at = int(args[1]) if args[1:] else self.posts(world, marker)[0]
            world.then(air.Patrol(ENEMY[side], marker.id, "support", at), self)
            air.take_off(world, marker)
            world.state.battle = replace(battle, flown=battle.flown + 1)
        elif verb == "bombard":
            world.stow(self.ship(world) or "", "used")
            world.state.battle = replace(battle, naval=True)
            world.say("Ships bombard the defenders.", "19.1" if side == SOVIET else "21.44", side)
            world.then(self)
        elif verb == "proceed":
            self.run(world)
        else:
            world.then(Resolve(verb))

    def refuse(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> Refusal | None:
        if verb == "mobile" and not args and not world.plays("tactical-advantage"):
            return Refusal("21.36", "In 1941 Soviet attacks use the Assault table")
        if verb == "bombard" and not args:
            where = (
                "the Barents or White Sea, with the Northern Front or 14th Army activated"
                if side == SOVIET
                else "Ladoga or Onega, in summer or thaw"
            )
            return Refusal(
                "19.3" if side == SOVIET else "21.44",
                f"It takes an unused naval marker, and a defender on the coast of {where}",
            )
        if verb == "air" and args and (marker := world.counters.get(args[0])) and marker.type == STRIKE:
            if battle_of(world).flown >= air.support_limit(world):
                return Refusal(
                    "18.2",
                    f"The activated commands allow {air.support_limit(world)} air markers in one attack",
                )
            if not self.posts(world, marker):
                return Refusal(
                    "21.29", "Finnish aircraft stay west and north of the Murmansk-Leningrad railway"
                )
            return air.refuse_flight(world, side, args[0])
        return None

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        battle, tables = battle_of(world), open_tables(world, side)
        if world.plays("tactical-advantage"):
            then = "name the lead units"
        else:
            then = "choose the table" if tables[1:] else "roll"
        task = (
            f"Add any support, then {then}" if self.strikes(world) or self.ship(world) else then.capitalize()
        )
        text = f"Attack {combat.attack_text(battle.origins, battle.targets)}. {task}."
        return Prompt(text, "10.2", compared=tuple(combat.odds(world, battle, table) for table in tables))

    def _strike_name(self, world: FinnishFrontWorld, action: str) -> str:
        _, id_, *where = action.split()
        marker = world.counters[id_]
        name, posts = f"{marker.nation.title()} air strike", self.posts(world, marker)
        if not posts[1:]:
            return name
        at = int(where[0]) if where else posts[0]
        guards = [label(world.state.units[each].hex) for each in air.patrols(world, ENEMY[self.side], at)]
        return f"{name} on {label(at)}, {f'patrolled from {listed(guards)}' if guards else 'with no patrol'}"

    def _waste(self, world: FinnishFrontWorld) -> str:
        battle = battle_of(world)
        now, aided = combat.assess(world, battle), combat.assess(world, replace(battle, air=battle.air + 1))
        if any(
            now.column(world, table) != aided.column(world, table) for table in open_tables(world, self.side)
        ):
            return ""
        return "This marker would not change the column. Use it anyway?"

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        for action in world.legal(side):
            if action in TABLES:
                yield _table_offer(world, action, primary=len(open_tables(world, side)) == 1)
            elif action == "proceed":
                yield Offer(action, "No more support", primary=True)
            else:
                name = "Naval bombardment" if action == "bombard" else self._strike_name(world, action)
                yield Offer(
                    action,
                    name,
                    section="19.1" if action == "bombard" else "18.2",
                    group="One column to the right",
                    confirm=self._waste(world),
                )


def _table_offer(world: FinnishFrontWorld, table: str, *, primary: bool = False) -> Offer:
    return Offer(
        table,
        f"Roll on the {table.title()} table",
        odds=combat.odds(world, battle_of(world), table),
        primary=primary,
    )


class Lead(Choice[FinnishFrontWorld], frozen=True, tag="lead"):
    def actions(self, world: FinnishFrontWorld) -> list[str]:
        units = involved(world, self.side)
        return [f"lead {unit.id}" for unit in units] if len(units) > 1 else []

    def run(self, world: FinnishFrontWorld) -> None:
        self.apply(world, self.side, "lead", [involved(world, self.side)[0].id])

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        world.state.battle = replace(battle_of(world), leads=(*battle_of(world).leads, args[0]))
        world.say(f"The {world.counters[args[0]]} leads.", "22.1", side)

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        return Prompt(
            "Choose your lead unit. Its rating goes to the roll for advantage, and it is lost first.",
            "22.1",
            standing=("lead",),
        )

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        return unit_offers(world, "lead", "Lead with", involved(world, self.side))


class Advantage(Step[FinnishFrontWorld], frozen=True, tag="advantage"):
    def run(self, world: FinnishFrontWorld) -> None:
        battle, totals = battle_of(world), {}
        for counter in (world.counters[id_] for id_ in battle.leads):
            totals[counter.side] = (
                roll := world.roll(D6, f"the {counter.side.title()} tactical advantage")
            ) + counter.tactical
            world.say(
                f"{SIDE_NAME[counter.side]} total for the advantage: {totals[counter.side]}.",
                "22.1",
                counter.side,
                "roll",
                roll=roll,
                luck=high(counter.side, roll, D6),
            )
        winner = max(totals, key=totals.__getitem__)  # the attacker comes first, and so wins a tie
        world.state.battle = replace(battle, advantage=winner)
        world.say(f"The {SIDE_NAME[winner]} player has the tactical advantage.", "22.1", winner)
        world.then(ChooseTable(winner))


class ChooseTable(Choice[FinnishFrontWorld], frozen=True, tag="choose-table"):
    def actions(self, world: FinnishFrontWorld) -> tuple[str, ...]:
        return TABLES

    def apply(self, world: FinnishFrontWorld, side: str, verb: str, args: list[str]) -> None:
        world.then(Resolve(verb))

    def prompt(self, world: FinnishFrontWorld, side: str) -> Prompt:
        compared = tuple(combat.odds(world, battle_of(world), table) for table in TABLES)
        return Prompt(
            "You have the tactical advantage. Choose the table.",
            "22.1",
            compared=compared,
            standing=("lead",),
        )

    def offers(self, world: FinnishFrontWorld, side: str) -> Iterator[Offer]:
        return (_table_offer(world, table) for table in TABLES)


class Resolve(Step[FinnishFrontWorld], frozen=True, tag="resolve"):
    table: str

    def run(self, world: FinnishFrontWorld) -> None:
        battle, side = battle_of(world), world.state.side
        figures, roll = combat.assess(world, battle), world.roll(D6, "the battle")
        column = figures.column(world, self.table)
        code = world.components.tables[self.table].cells[roll][column]
        shifts = "".join(
            f", {cause.lower()} {combat.shift_text(columns)}" for columns, cause, _ in figures.shifts
        )
        where = f"{self.table.title()} {world.components.columns[self.table][column]}"
        text = f"{combat.ratio_text(figures)}{shifts}: {where}. {code}: {combat.MEANINGS[code]}."
        world.say(
            text, f"10.23/{code}", side, "roll", roll=roll, path=battle.targets[:1], luck=high(side, roll, D6)
        )
        world.then(*consequences(code, side, world.plays("morale") and code in _SOFTENED[self.table]))


def consequences(code: str, attacker: str, tested: bool) -> list[Step[FinnishFrontWorld]]:
    defender = ENEMY[attacker]
    loser = attacker if code.startswith("A") else defender
    losses: dict[str, Step[FinnishFrontWorld]] = {
        **dict.fromkeys(("AE", "DE"), Destroy(loser, code)),
        **dict.fromkeys(("AD", "AT", "BT", "DD"), Trial(loser, code)),
        "BB": Bloodbath(),
        "MD": Casualties(attacker, code),
        "MA": Casualties(defender, code),
    }
    steps = [losses[code]] if code in losses else []
    if code not in ("AE", "DE", "BB"):
        steps.append(FallBack(loser, code in ("AP", "AT", "BT", "DP"), tested))
    if code not in ("AD", "AW"):
        steps.append(Pursuit(ENEMY[loser], ashore_only=code == "BB"))
    return [*steps, EndBattle(code in CHAINING)]


class EndBattle(Step[FinnishFrontWorld], frozen=True, tag="end-battle"):
    chaining: bool

    def run(self, world: FinnishFrontWorld) -> None:
        battle, state = battle_of(world), world.state
        state.pursuers = tuple(unit.id for unit in world.among(battle.pursuers)) if self.chaining else ()
        for unit in world.among(battle.attackers):
            world.update(unit, landed=False)  # a landing brings supply for one attack only (12.10, 17.3)
        state.battle = None
