"""The asset decks (10). A card has a row for each of its one or two abilities."""

import re
from collections.abc import Mapping

from msgspec import Struct

from hexfront.engine.pack import Pack
from hexfront.engine.pack_columns import PackColumns, Range
from hexfront.games.fighting_formations.components.charts import Weapon
from hexfront.games.fighting_formations.constants import SIDES
from hexfront.packs.read.tables import Row, names_in, read_table

ORDERS = {
    "barrage": "{aircraft}call a barrage of {weapon}{smoke}, at accuracy {amount:+}{plotted}.{spotter}",
    "air": "turn Air Support to your side.",
    "demolish": "remove a fortification in or next to the hex of your fresh infantry.",
    "breach": "breach a hedgerow or tank obstacle on a side of your fresh infantry's hex.",
    "smoke": "put Smoke in or next to the hex of one of your fresh units.",
    "entrench": "dig in your fresh infantry or gun, in a hex with no building, shelter, Sighting or enemy.",
    "recall": "make one of your pending Command markers available.",
}
REACTIONS = {
    "aim": "as you declare direct fire, add {amount} to its firepower.",
    "steady": "as you declare Return or Op Fire, that shot cannot make the unit Spent.",
    "rally": "just before your rally roll, add {amount}D.",
    "cover": "before your infantry and guns roll against direct fire, add {amount} to each total.",
    "disrupt": "before the accuracy roll of an enemy barrage, take {amount} from it.",
}
_WITH_AMOUNT = ("barrage", "aim", "rally", "cover", "disrupt")
FATE = "fate"  # stands for a card that the Fate card brings back
COLUMNS: PackColumns = {
    "cards.csv": {
        "side": SIDES,
        "card": "text",
        "count": Range(1, 50),
        "effect": (*ORDERS, *REACTIONS),
        "amount": Range(0, 20),
        "weapon": (names_in("barrage.csv", "weapon"),),
        "pre-plotted": Range(0, 20),
        "smoke": "flag",
        "infantry spots": "flag",
    }
}


class Ability(Struct, frozen=True):
    effect: str
    amount: int = 0
    weapon: str = ""
    plotted: int | None = None  # the accuracy for which the Fate card can be given up (26.22)
    smoke: bool = False
    infantry_spots: bool = False
    aircraft: bool = False

    @property
    def text(self) -> str:
        kind, texts = ("Order", ORDERS) if self.effect in ORDERS else ("Reaction", REACTIONS)
        return f"{kind}: " + texts[self.effect].format(
            amount=self.amount,
            weapon=f"aircraft ({self.weapon})" if self.aircraft else self.weapon,
            aircraft="with Air Support, " if self.aircraft else "",
            smoke=" or Smoke" if self.smoke else "",
            plotted="" if self.plotted is None else f" ({self.plotted:+} for the Fate card)",
            spotter=" Fresh infantry may spot." if self.infantry_spots else "",
        )


class Asset(Struct, frozen=True):
    title: str
    count: int
    abilities: dict[str, Ability]


def read_decks(pack: Pack, weapons: Mapping[str, Weapon]) -> dict[str, dict[str, Asset]]:
    decks: dict[str, dict[str, Asset]] = {side: {} for side in SIDES}
    for row in read_table(pack, "cards.csv", COLUMNS):
        deck, ability = decks[row.choice("side")], _ability(row, weapons)
        id_ = "-".join(re.findall("[a-z0-9]+", row.text("card").lower()))
        if id_ in ("", FATE) or id_.isdigit():
            raise row.error("card", "Give the card a name with letters from A to Z, other than Fate.")
        if id_ not in deck:
            deck[id_] = Asset(row.text("card"), row.whole("count"), {})
        elif not row.blank("count") and row.whole("count") != deck[id_].count:
            raise row.error("count", "The card's first row gives another count.")
        if ability.effect in deck[id_].abilities or len(deck[id_].abilities) == 2:
            raise row.error("effect", "A card has one ability, or two different ones.")
        deck[id_].abilities[ability.effect] = ability
    return decks


def _ability(row: Row, weapons: Mapping[str, Weapon]) -> Ability:
    effect = row.choice("effect")
    amount = row.whole("amount") if effect in _WITH_AMOUNT else 0
    if effect != "barrage":
        return Ability(effect, amount)
    weapon = row.choice("weapon", weapons)
    plotted = None if row.blank("pre-plotted") else row.whole("pre-plotted")
    flags = row.flag("smoke"), row.flag("infantry spots"), weapons[weapon].aircraft
    return Ability(effect, amount, weapon, plotted, *flags)
