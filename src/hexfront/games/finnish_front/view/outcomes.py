"""What a battle did, read from the state, so that previews can be held to it."""

from hexfront.games.finnish_front.phases.battle import Resolve, consequences
from hexfront.games.finnish_front.rules.combat import MEANINGS
from hexfront.games.finnish_front.world import FinnishFrontWorld


def battle_outcome(before: FinnishFrontWorld, after: FinnishFrontWorld) -> str | None:
    if not isinstance(before.steps[-1], Resolve):
        return None
    follows = after.steps[len(before.steps) - 1 :][::-1]
    side = before.state.side
    return next(
        text
        for code, text in MEANINGS.items()
        if follows in (consequences(code, side, tested) for tested in (False, True))
    )
