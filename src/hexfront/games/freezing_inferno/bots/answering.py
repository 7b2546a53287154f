"""The bot's answers to the questions that battles and arrivals put to it."""

from collections.abc import Sequence

from hexfront.games.freezing_inferno.bots.appraisal import cover, expected_gain, foes, gain, nearest
from hexfront.games.freezing_inferno.bots.attacking import WORTH_A_TRY
from hexfront.games.freezing_inferno.bots.enemy import Enemy
from hexfront.games.freezing_inferno.bots.flying import best_base
from hexfront.games.freezing_inferno.bots.spending import Decision
from hexfront.games.freezing_inferno.constants import AIRCRAFT, ENEMY, FINNISH
from hexfront.games.freezing_inferno.phases import battle, research
from hexfront.games.freezing_inferno.phases.espionage import Rolled
from hexfront.games.freezing_inferno.phases.retreat import LineOfFire, Retreat
from hexfront.games.freezing_inferno.rules.combat import assess, effect_of
from hexfront.games.freezing_inferno.rules.interception import interceptors
from hexfront.games.freezing_inferno.rules.retreat import ways_out
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex, distance, label

_WORTH_A_MARKER = 6


def retreat(world: InfernoWorld, step: Retreat) -> Decision:
    unit = world.state.units[step.unit]
    if step.optional and (cover(world, unit, unit.hex) > 0 or unit.strength > 2):
        return "stay", ""
    friends = [
        each
        for each in world.units_of(unit.side)
        if each.supplied and each.id != unit.id and each.kind not in AIRCRAFT
    ]
    to = min(step.ways(world), key=lambda hex_: (nearest(hex_, friends), -cover(world, unit, hex_)))
    return f"retreat {label(to)}", "Fall back towards the nearest friend in supply."


def line_of_fire(world: InfernoWorld, step: LineOfFire, legal: Sequence[str]) -> Decision:
    room = [len(ways_out(world, world.state.units[step.unit], direction)) for direction in step.directions]
    return legal[room.index(min(room))], ""


def counterattack(world: InfernoWorld, step: battle.Counterattack) -> Decision:
    duel = step.battle(world)
    leaves_post = duel.attacker.kind != "artillery" and (
        duel.attacker.hex in world.board.cities or cover(world, duel.attacker, duel.attacker.hex) > 1
    )
    return (
        "counterattack" if not leaves_post and expected_gain(world, duel) >= WORTH_A_TRY else "decline"
    ), ""


def intercept(world: InfernoWorld, side: str) -> Decision:
    assert world.state.sortie is not None
    plane = world.state.units[world.state.sortie.unit]
    gains = {
        each.id: expected_gain(world, assess(world, each, plane))
        for each in interceptors(world, side, world.state.sortie.at)
    }
    best = max(gains, key=gains.__getitem__)
    return (f"intercept {best}" if gains[best] > 0 else "decline"), ""


def press_on(world: InfernoWorld) -> Decision:
    flight = world.state.sortie
    assert flight is not None and flight.target is not None
    strike = assess(world, world.state.units[flight.unit], world.ground[flight.target])
    return (
        ("continue", "") if expected_gain(world, strike) > 0 else ("abort", "No sacrifice without a purpose.")
    )


def land(world: InfernoWorld, side: str, legal: Sequence[str], verb: str, home: Hex | None) -> Decision:
    fields = world.legal_values(side, verb)
    return (f"{verb} {label(best_base(Enemy(world, side), fields, home))}" if fields else legal[0]), ""


def reroll(world: InfernoWorld, side: str) -> Decision:
    rolled = next(step for step in reversed(world.steps) if isinstance(step, Rolled))
    if isinstance(rolled, battle.Resolve):
        duel = rolled.battle(world)
        luck = gain(world, duel, effect_of(world, duel, duel.cell(world.state.die))) - expected_gain(
            world, duel
        )
        if (luck if rolled.side != side else -luck) >= _WORTH_A_MARKER:
            return "reroll", "Espionage is for rerolling lost battles."
    if (
        isinstance(rolled, research.ResearchRoll)
        and rolled.side == side
        and world.markers(side, "espionage") > 1
    ):
        return ("keep" if rolled.succeeds(world) else "reroll"), ""
    return "keep", ""


def sabotage(world: InfernoWorld, side: str) -> str | None:
    """The strongest enemy that is about to attack, if there is one."""
    ours = world.units_of(side)
    near = [
        foe
        for foe in foes(world, side)
        if not foe.sabotaged and not foe.nont_turn and nearest(foe.hex, ours) <= 3
    ]
    victim = max(near, key=lambda foe: world.components.stats[foe.kind].attack + foe.strength, default=None)
    return f"target {victim.id}" if victim else None


def place(world: InfernoWorld, side: str, legal: Sequence[str], *, fighting: bool) -> Decision:
    """Fighting units go where the Key Cities are most in question, and others a little way back."""
    hexes = world.legal_values(side, "place")
    if not hexes:
        return legal[0], ""
    enemies = world.units_of(ENEMY[side])
    keys = [city.hex for city in world.board.cities.values() if city.key]
    stakes = [key for key in keys if world.holder(key) == FINNISH] or keys
    attackers = foes(world, FINNISH)
    focus = min(stakes, key=lambda key: nearest(key, attackers), default=hexes[0])

    def fault(hex_: Hex) -> float:
        gap = nearest(hex_, enemies)
        return distance(hex_, focus) + (max(0, 2 - gap) if fighting else 3 * max(0, 4 - gap))

    return f"place {label(min(hexes, key=fault))}", ""


def choose_port(world: InfernoWorld, side: str) -> Decision:
    enemies = foes(world, side)
    city = min(world.legal_values(side, "choose"), key=lambda hex_: abs(nearest(hex_, enemies) - 4))
    return f"choose {label(city)}", ""


def disband(world: InfernoWorld, side: str) -> Decision:
    unit = min(
        world.units_of(side, "infantry"), key=lambda unit: (unit.hex in world.board.cities, unit.strength)
    )
    return f"remove {unit.id}", ""
