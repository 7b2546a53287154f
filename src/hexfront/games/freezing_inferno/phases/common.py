"""What several decisions share."""

from hexfront.engine.decision import Form
from hexfront.games.freezing_inferno.components.cards import read_recruit
from hexfront.games.freezing_inferno.constants import Recruit
from hexfront.games.freezing_inferno.world import InfernoWorld
from hexfront.hexmap.coordinates import Hex, label
from hexfront.view.scene import Offer

CANCEL = Offer("undo", "Cancel", cancel=True)
RECRUIT = Form[Recruit](read_recruit, lambda recruit: recruit.notation)  # such as "infantry 5"


def place_offer(world: InfernoWorld, at: Hex, action: str) -> Offer:
    return Offer(action, f"Place it at {world.board.place_name(at)}", "place", hex=label(at))
