"""What a battle did, read from the state, so that previews can be held to it."""

from collections.abc import Sequence

from hexfront.games.freezing_inferno.phases.battle import Counterattack, Resolve, Scramble
from hexfront.games.freezing_inferno.phases.evacuation import Evacuate
from hexfront.games.freezing_inferno.phases.retreat import LineOfFire, Retreat
from hexfront.games.freezing_inferno.phases.sortie import Fly
from hexfront.games.freezing_inferno.rules.combat import Effect, meaning
from hexfront.games.freezing_inferno.world import InfernoWorld


def battle_outcome(before: InfernoWorld, after: InfernoWorld) -> str | None:
    step = before.steps[-1]
    if not isinstance(step, Resolve):
        return None
    attacker, defender = before.state.units[step.attacker], before.state.units[step.defender]
    winner, loser = after.state.units.get(attacker.id), after.state.units.get(defender.id)
    follows = after.steps[len(before.steps) - 1 :]
    optional = [
        isinstance(then, Scramble) or (not isinstance(then, Evacuate) and then.optional)
        for then in follows
        if isinstance(then, Retreat | LineOfFire | Scramble | Evacuate)
    ]
    flight, flight_now = before.state.sortie, after.state.sortie
    # A second NONT leaves the same mark as the first, so it shows only on a defender that has none.
    unmarked = before.copy()
    unmarked.update(defender, nont_turn=0)
    unmarked.steps.pop().run(unmarked)
    effect = Effect(
        attacker_loss=attacker.strength - (winner.strength if winner else 0),
        defender_loss=defender.strength - (loser.strength if loser else 0),
        retreat="may" if any(optional) else "must" if optional else "no",
        nont=loser is not None and unmarked.state.units[defender.id].nont_turn > 0,
        counterattack=any(isinstance(then, Counterattack) for then in follows),
        turns_back=bool(flight and flight_now and flight.target and not flight_now.target),
    )
    return meaning(step.battle(before), effect)


def harmless_face(world: InfernoWorld, faces: Sequence[int]) -> int | None:
    flight = world.state.sortie
    under_fire = flight is not None and flight.target is not None and isinstance(world.steps[-1], Fly)
    return max(faces) if under_fire else None  # 6.1.4: low rolls hit
