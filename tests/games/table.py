"""A player's way of looking at a position, in any game."""

import json

import pytest

import hexfront


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {toml(each)}" for key, each in value.items()) + "}"
    return json.dumps(value)


def game_from(document):
    return hexfront.from_position("\n".join(f"{key} = {toml(value)}" for key, value in document.items()))


def answers(table, **chosen):
    """What the standing orders of the side to move play, until it is asked or the other side is to move."""
    game, side, played = table.game.copy(), table.to_move, []
    orders = {order.name: next(iter(order.values)) for order in game.rules.standing_orders} | chosen
    while game.to_move == side and (action := game.rules.standing_answer(game.seat(side), orders)):
        game.apply(action)
        played.append(action)
    return played


class Table:
    passes = ("end", "done", "decline")

    def __init__(self, game):
        self.game = game
        self._check_offers()

    def play(self, actions):
        for action in actions.split("; "):
            self.game.apply(action)
            self._check_offers()
        return self

    def pass_until(self, phase):
        """Do nothing, until the heading of the view has these words."""
        while phase not in self.phase:
            self.play(next(verb for verb in self.passes if verb in self.legal))
        return self

    def refusal(self, action):
        """The reason, which ends with its section in brackets."""
        with pytest.raises(hexfront.IllegalAction) as refused:
            self.game.apply(action)
        return str(refused.value)

    def refused(self, action):
        """The section that forbids the action. It must be a rule's own reason, not the catch-all."""
        reason = self.refusal(action)
        assert "is not possible now" not in reason
        return reason[reason.rindex(" (") + 2 : -1]

    def why_not(self, hex_):
        refusal = self.game.why_not(self.to_move, hex_)
        return refusal and refusal.section

    @property
    def to_move(self):
        return self.game.to_move

    @property
    def legal(self):
        return set(self.game.legal_actions())

    def choices(self, verb):
        return {action.partition(" ")[2] for action in self.legal if action.split()[0] == verb}

    @property
    def view(self):
        return self.game.table_view(self.to_move)

    @property
    def phase(self):
        return self.view.scene.phase

    def piece(self, id_):
        return next(piece for piece in self.view.scene.pieces if piece.id == id_)

    def badges(self, id_):
        return {badge.text for badge in self.piece(id_).badges}

    def offer(self, action):
        return next(offer for offer in self.view.offers if offer.action == action)

    def odds(self, action):
        return {fact.label: fact.value for fact in self.offer(action).odds.facts}

    def panel(self, title, side=None):
        return next(panel for panel in self.game.scene(side).panels if panel.title.startswith(title))

    @property
    def captured(self):
        return {marker.hex: marker.side for marker in self.view.scene.markers if marker.kind == "control"}

    def log(self, side=None):
        return "\n".join(line.text for line in self.game.log(side))

    def _check_offers(self):
        """The table offers just what the rules allow, and the state is sound."""
        offered = {offer.action for offer in self.view.offers if ";" not in offer.action} - {"undo"}
        assert offered == self.legal
        assert self.game.rules.faults(self.game.world) == []
