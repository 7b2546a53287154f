"""Players that misbehave, to be named as module:Class."""

import os

from hexfront.ai.players import RandomPlayer

QUICK = "fighting-formations"  # its default scenario is the shortest


class Cheat:
    def choose(self, seat):
        return "win now"


class DiesAsAttacker(RandomPlayer):
    def choose(self, seat):
        if seat.side == "american":
            os._exit(9)
        return super().choose(seat)


class Chatty(RandomPlayer):
    def choose(self, seat):
        print("Thinking")
        return super().choose(seat)


class Spiteful:
    def choose(self, seat):
        raise SystemExit("<script>alert(1)</script>;=1+1\n@SUM(A1)")
