"""What a battle did, read from the state, so that previews can be held to it."""

from hexfront.games.winter_war.constants import ENEMY
from hexfront.games.winter_war.phases.advance import Advance
from hexfront.games.winter_war.phases.battle import Resolve, Rout
from hexfront.games.winter_war.phases.losses import Losses
from hexfront.games.winter_war.rules.combat import FORT_EXCHANGE, MEANINGS
from hexfront.games.winter_war.world import WinterWarWorld


def battle_outcome(before: WinterWarWorld, after: WinterWarWorld) -> str | None:
    step = before.steps[-1]
    if not isinstance(step, Resolve):
        return None
    follows = after.steps[len(before.steps) - 1 :]
    routs = {each.side: each.hexes for each in follows if isinstance(each, Rout)}
    owed = {each.side: each.owed for each in follows if isinstance(each, Losses)}
    if len(owed) > 1:
        return FORT_EXCHANGE
    if owed:
        defence = sum(before.counter(unit).defence for unit in before.engaged(ENEMY[step.side]))
        # Against a defence of 0 or 1 the two exchanges are the same, so only the log tells them apart.
        whole = owed[step.side] == defence if defence > 1 else after.lines[-1].section == "14.2/EX"
        return MEANINGS["EX" if whole else "HX"]
    if step.side in routs:
        return MEANINGS["AW" if routs[step.side] else "AE"]
    far = any(isinstance(each, Advance) and each.hexes == 2 for each in follows)
    return MEANINGS[next((("DZ" if far else "DE", "DW", "DP")[hexes] for hexes in routs.values()), "NE")]
