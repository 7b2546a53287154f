"""What several decisions share."""

from hexfront.engine.decision import Form
from hexfront.games.freezing_inferno.components.cards import read_recruit
from hexfront.games.freezing_inferno.constants import Recruit
from hexfront.view.scene import Offer

CANCEL = Offer("undo", "Cancel", cancel=True)
RECRUIT = Form[Recruit](read_recruit, lambda recruit: recruit.notation)  # such as "infantry 5"
