"""Guesses at what a side cannot see: the enemy's secret set-up (5), and the forecast (11.1)."""

from hexfront.games.freezing_inferno.constants import ENEMY
from hexfront.games.freezing_inferno.rules import forces
from hexfront.games.freezing_inferno.world import InfernoWorld


def has_secrets(world: InfernoWorld) -> bool:
    return world.setting_up_in_secret or len(world.state.forecast_for) == 1


def resample(world: InfernoWorld, side: str) -> None:
    state, enemy = world.state, ENEMY[side]
    if world.setting_up_in_secret:
        forces.clear(world, enemy)
        if enemy in state.ready:
            _set_up_by_chance(world, enemy)
    if side not in state.forecast_for:
        state.forecast = None  # so the next weather is rolled afresh


def _set_up_by_chance(world: InfernoWorld, side: str) -> None:
    if layouts := world.components.layouts[side]:
        forces.lay_out(world, side, layouts[world.roll(range(len(layouts)))])
    while available := forces.recruits(world, side):
        sites = forces.open_sites(world, side, available[0].kind)
        world.enlist(side, available[0], world.roll(world.grid.members(sites)))
