"""Barrages (26)."""

from hexfront.games.fighting_formations.barrage.drift import landing
from hexfront.games.fighting_formations.barrage.impact import (
    Bombard,
    Impact,
    Swoop,
    Target,
    pieces_at,
    target_number,
)
from hexfront.games.fighting_formations.barrage.spotting import (
    Accuracy,
    Call,
    Disrupt,
    Spot,
    idle_barrage,
    spotted,
)

__all__ = [
    "Accuracy",
    "Bombard",
    "Call",
    "Disrupt",
    "Impact",
    "Spot",
    "Swoop",
    "Target",
    "idle_barrage",
    "landing",
    "pieces_at",
    "spotted",
    "target_number",
]
